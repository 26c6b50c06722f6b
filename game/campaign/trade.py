"""Buying, selling and sharing out gear. A holder is a member, or None for the baggage."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.campaign.career import Career, Company, Member
from game.campaign.choices import Choice, too_dear
from game.content.definitions import MAX_GEAR
from game.names import keyword
from game.rules.gear import Item
from game.rules.sheet import Fighter

Holder = Member | None


def held(company: Company, holder: Holder) -> Sequence[Item]:
    return holder.sheet.gear if holder else company.baggage


def resale(item: Item) -> int:
    return item.price // 2


def wares(career: Career, buyer: Member) -> list[Choice]:
    """Two printed items may be one in another rule system; it then has the higher price."""
    stock: dict[str, Item] = {}
    for item in map(career.rules.counterpart, career.campaign.shop):
        if item.name not in stock or item.price > stock[item.name].price:
            stock[item.name] = item
    return [_buying(career, buyer, item) for item in stock.values()]


def _buying(career: Career, buyer: Member, item: Item) -> Choice:
    company = career.company

    def buy() -> str:
        company.silver -= item.price
        _add(company, buyer, item)
        return f"{buyer.name} buys the {item.name}."

    hindrance = too_dear(company, item.price) or _full(buyer)
    return Choice(item.name, buy, _with(career, buyer, item), f"{item.price} silver", hindrance, keyword(item.model))


def selling(career: Career, holder: Holder, item: Item) -> Choice:
    def sell() -> str:
        remove(career.company, holder, item)
        career.company.silver += resale(item)
        return f"The {item.name} fetches {resale(item)} silver."

    hindrance = "" if item.price else f"Nobody will pay for the {item.name}."
    return Choice(f"Sell {item.name}", sell, price=f"Sell for {resale(item)}", hindrance=hindrance)


def handing(career: Career, giver: Holder, taker: Holder, item: Item) -> Choice:
    def hand() -> str:
        remove(career.company, giver, item)
        _add(career.company, taker, item)
        return f"{taker.name} takes the {item.name}." if taker else f"The {item.name} goes in the baggage."

    detail = _with(career, taker, item) if taker else career.rules.describe(item)
    return Choice(item.name, hand, detail, "Take" if taker else "Stow", _full(taker), keyword(item.model))


def _with(career: Career, member: Member, item: Item) -> str:
    """What the item is, and what carrying it would mean."""
    rules, sheet = career.rules, replace(member.sheet, gear=(*member.sheet.gear, item))
    hindrance = next((weapon.hindrance for weapon in rules.weapons(sheet) if weapon.item == item), "")
    burden = rules.burden(sheet)
    change = hindrance or (f"then {burden}" if burden != rules.burden(member.sheet) else "")
    useless = item.ap and not item.shield and rules.armor(Fighter(sheet)) == rules.armor(Fighter(member.sheet))
    return "; ".join(filter(None, ("Adds no armor" if useless else rules.describe(item), change)))


def _full(holder: Holder) -> str:
    return f"{holder.name} has {MAX_GEAR} things already." if holder and len(holder.sheet.gear) >= MAX_GEAR else ""


def _add(company: Company, holder: Holder, item: Item) -> None:
    if holder:
        holder.carry((*holder.sheet.gear, item))
    else:
        company.baggage.append(item)


def remove(company: Company, holder: Holder, item: Item) -> None:
    rest = list(held(company, holder))
    rest.remove(item)
    if holder:
        holder.carry(rest)
    else:
        company.baggage = rest
