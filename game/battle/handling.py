"""Whether gear, doors, chests and pockets can be handled."""

from typing import NamedTuple

from game.battle.arms import check_action, check_skill, find_unit
from game.battle.commands import SILVER, Drink, Drop, Force, Give, Pick, RefusedError, Take, Use, Wield
from game.battle.components import Unit
from game.battle.movement import locked_out
from game.battle.situation import Situation
from game.battle.state import Prop
from game.battle.view import View
from game.grid.terrain import Tile
from game.names import did_you_mean, keyword, spoken
from game.rules.gear import Item


class Hoard(NamedTuple):
    """Things that can be taken."""

    name: str
    owner: Prop | Unit
    items: tuple[Item, ...]
    silver: int


def hoards(field: Situation, unit: Unit) -> list[Hoard]:
    found = [
        Hoard(name, prop, prop.items, prop.silver)
        for name, prop in field.props.items()
        if (prop.open or prop.thing.kind == "item") and not prop.concealed and field.within_reach(unit, prop.tile)
    ]
    found += [
        Hoard(other.name, other, other.kit.sheet.gear, other.kit.silver)
        for other in field.units
        if other.health.status != "up"
        and "beast" not in other.kit.sheet.traits
        and field.within_reach(unit, other.tile)
    ]
    return [hoard for hoard in found if hoard.items or hoard.silver]


def carried(unit: Unit, name: str) -> Item:
    gear = unit.kit.sheet.gear
    for item in gear:
        if keyword(item.name) == keyword(name):
            return item
    raise RefusedError("no_item", f'{unit.name} carries no "{name}".{did_you_mean(name, (item.name for item in gear))}')


def _check_hands(unit: Unit) -> None:
    if "beast" in unit.kit.sheet.traits:
        raise RefusedError("beast", f"{unit.name} has no hands.")


def _check_reach(view: View, unit: Unit, tile: Tile, what: str) -> None:
    _check_hands(unit)
    if not view.within_reach(unit, tile):
        raise RefusedError("out_of_reach", f"{what} is out of {unit.name}'s reach.")


def checked_wield(view: View, unit: Unit, wield: Wield) -> Wield:
    name = "unarmed" if keyword(wield.weapon) == "unarmed" else carried(unit, wield.weapon).name
    weapon = next((weapon for weapon in view.rules.weapons(unit.kit.sheet) if weapon.name == name), None)
    if not weapon or weapon.hindrance:
        raise RefusedError("no_weapon", f"The {name} {weapon.hindrance if weapon else 'is no weapon'}.")
    return Wield(name)


def checked_drop(view: View, unit: Unit, drop: Drop) -> Drop:
    _check_hands(unit)
    return Drop(carried(unit, drop.item).name)


def checked_take(view: View, unit: Unit, take: Take) -> Take:
    _check_hands(unit)
    near = [hoard for hoard in hoards(view, unit) if not take.source or keyword(hoard.name) == keyword(take.source)]
    for hoard in near:
        if keyword(take.item) == SILVER and hoard.silver:
            return Take(SILVER, hoard.name)
        for item in hoard.items:
            if keyword(item.name) == keyword(take.item):
                return Take(item.name, hoard.name)
    hint = did_you_mean(take.item, (item.name for hoard in near for item in hoard.items))
    raise RefusedError("no_item", f'No "{take.item}" lies within {unit.name}\'s reach.{hint}')


def checked_give(view: View, unit: Unit, give: Give) -> Give:
    item, other = carried(unit, give.item), find_unit(view, give.target)
    if other is unit or not other.able or view.hostile(unit.side, other.side) or "beast" in other.kit.sheet.traits:
        raise RefusedError("no_target", f"{other.name} cannot be handed that.")
    _check_reach(view, unit, other.tile, other.name)
    return Give(item.name, other.name)


def checked_drink(view: View, unit: Unit, drink: Drink) -> Drink:
    if not any(item.potion for item in unit.kit.sheet.gear):
        raise RefusedError("no_item", f"{unit.name} carries no potion.")
    check_action(unit)
    other = find_unit(view, drink.target) if drink.target else unit
    if other.health.status == "dead":
        raise RefusedError("dead", f"{other.name} is dead.")
    _check_reach(view, unit, other.tile, other.name)
    return Drink(other.name)


def checked_use(view: View, unit: Unit, use: Use) -> Use:
    _check_reach(view, unit, use.at, "That")
    other, prop, cell = view.standing_on(use.at), view.prop_on(use.at), view.grid[use.at]
    if other and other.health.bound:
        check_action(unit)
    elif prop and not prop.open:
        if prop.thing.barred:
            raise RefusedError(
                "barred", f"The {spoken(prop.thing.kind)} is barred. It takes a lever, or some other way."
            )
        if locked_out(unit, prop):
            raise RefusedError("locked", f"The {spoken(prop.thing.kind)} is locked.")
    elif cell.terrain.name == "open_door":
        if there := view.anyone_on(use.at):
            raise RefusedError("occupied", f"{there.name} is in the doorway.")
    elif not cell.shut:
        raise RefusedError("nothing", "There is nothing there to open, pull or untie.")
    return use


def _lock(view: View, unit: Unit, tile: Tile) -> Prop:
    _check_reach(view, unit, tile, "That")
    prop = view.prop_on(tile)
    if not prop or not prop.locked:
        raise RefusedError("nothing", "There is no lock there.")
    return prop


def checked_pick(view: View, unit: Unit, pick: Pick) -> Pick:
    check_action(unit)
    check_skill(view, unit, "sleight")
    other = find_unit(view, pick.target) if isinstance(pick.target, str) else view.standing_on(pick.target)
    if other:
        if other.side == unit.side or not other.able or "beast" in other.kit.sheet.traits:
            raise RefusedError("no_target", f"{other.name} has no pocket to pick.")
        _check_reach(view, unit, other.tile, other.name)
        return Pick(other.name)
    assert not isinstance(pick.target, str)
    prop = _lock(view, unit, pick.target)
    if not prop.thing.lock:
        raise RefusedError("unpickable", "That lock cannot be picked.")
    if unit.name in prop.tried:
        raise RefusedError("tried", f"{unit.name} has had one try at that lock already.")
    return pick


def checked_force(view: View, unit: Unit, force: Force) -> Force:
    check_action(unit)
    check_skill(view, unit, "strength")
    if not _lock(view, unit, force.at).thing.force:
        raise RefusedError("unforceable", "That cannot be forced.")
    return force
