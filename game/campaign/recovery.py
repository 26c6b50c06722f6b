"""The calendar: a night's sleep, a week's rest and a month's training; and healing, which takes no time."""

from game.campaign import trade
from game.campaign.career import Career, Member
from game.campaign.choices import Choice, days, too_dear
from game.campaign.growth import course
from game.names import keyword
from game.rules.dice import RealDice
from game.rules.gear import Item
from game.rules.odds import odds
from game.rules.plan import Plan
from game.rules.sheet import Fighter
from game.rules.spells import SPELLS

WEEK = 7
HEALING = SPELLS["healing"]


def wounds(career: Career, member: Member) -> int:
    return career.rules.body(member.sheet) - member.body


def sleep(career: Career) -> Choice:
    return _wait(career, "Sleep", 1, f"Restores all {career.rules.point_names[1]}.", "The party sleeps.")


def rest(career: Career) -> Choice:
    return _wait(career, "Rest a week", WEEK, "Heals 1 point for everyone.", "A quiet week goes by.")


def _wait(career: Career, name: str, count: int, detail: str, told: str) -> Choice:
    def wait() -> str:
        _pass(career, count, [])
        return told

    return Choice(name, wait, detail, days(count), _too_long(career, count), "hourglass")


def train(career: Career) -> Choice | None:
    """Nothing under rules in which growth takes no time."""
    company, rules = career.company, career.rules
    lengths = [each.days for m in company.members for each in rules.advances(m.sheet, m.experience) if each.days]
    if not lengths:
        return None
    pupils = {member: advance for member in company.members if (advance := course(career, member))}
    length, fee = max(lengths), career.campaign.fees.tutor * len(pupils)

    def study() -> str:
        company.silver -= fee
        for member, advance in pupils.items():
            member.sheet, member.experience, member.course = advance.sheet, advance.experience, ""
        _pass(career, length, list(pupils))
        return " ".join(f"{member.name} now has {advance.label}." for member, advance in pupils.items())

    hindrance = _too_long(career, length) or too_dear(company, fee)
    hindrance = hindrance or ("" if pupils else "First choose, under Learn, what each is to train.")
    detail = f"{len(pupils)} will train, for {fee} silver. The others rest."
    return Choice("Train a month", study, detail, days(length), hindrance, "book")


def _too_long(career: Career, count: int) -> str:
    left = career.company.days_left
    return f"That takes {days(count)}, and you have {days(left)} in hand." if count > left else ""


def _pass(career: Career, count: int, pupils: list[Member]) -> None:
    company = career.company
    company.day, company.days_left = company.day + count, company.days_left - count
    for member in company.members:
        member.magic = career.rules.magic(member.sheet)
        if member not in pupils and wounds(career, member):
            weeks, member.rested = divmod(member.rested + count, WEEK)
            _mend(career, member, weeks)


def _mend(career: Career, member: Member, points: int) -> int:
    """Whoever wakes takes a free place in the party."""
    points, awake = min(points, wounds(career, member)), member.awake
    member.body += points
    if member.awake and not awake:
        member.going = len(career.party) < career.places
    return points


def spell_cures(career: Career, patient: Member) -> list[Choice]:
    return [_spell(career, healer, patient) for healer in career.company.members if HEALING.key in healer.sheet.spells]


def cures(career: Career, patient: Member) -> list[Choice]:
    """Each healer's spell, and then a potion."""
    company, found = career.company, spell_cures(career, patient)
    holders: list[trade.Holder] = [None, patient, *company.members]
    potions = ((holder, item) for holder in holders for item in trade.held(company, holder) if item.potion)
    if potion := next(potions, None):
        found.append(_potion(career, *potion, patient))
    return found


def _spell(career: Career, healer: Member, patient: Member) -> Choice:
    rules, cost = career.rules, career.rules.cost(HEALING)
    plan = rules.cast(Fighter(healer.sheet, magic=healer.magic), HEALING, (Fighter(patient.sheet),))

    def cast() -> str:
        healer.magic -= cost
        return _heal(career, patient, plan)

    if not healer.awake:
        hindrance = f"{healer.name} is unconscious."
    elif inability := rules.inability(healer.sheet, "spell_casting"):
        hindrance = f"{healer.name} {inability}."
    else:
        hindrance = f"{healer.name} must sleep first." if healer.magic < cost else ""
    detail = f"{float(odds(plan).chance):.0%} to work. {healer.magic} {rules.point_names[1]} left."
    price = f"{cost} {rules.point_names[1]}"
    return Choice(f"{healer.name}'s Healing", cast, detail, price, _unhurt(career, patient) or hindrance, HEALING.key)


def _potion(career: Career, holder: trade.Holder, item: Item, patient: Member) -> Choice:
    def drink() -> str:
        trade.remove(career.company, holder, item)
        return _heal(career, patient, career.rules.potion())

    detail = f"From {holder.name}'s pack." if holder else "From the baggage."
    return Choice(item.name, drink, detail, "Drink", _unhurt(career, patient), keyword(item.model))


def _unhurt(career: Career, member: Member) -> str:
    return "" if wounds(career, member) else f"{member.name} is unhurt."


def _heal(career: Career, patient: Member, plan: Plan) -> str:
    outcome = plan[0].roll(RealDice(career.company.dice))
    if not outcome.success:
        return "The spell fails."
    return f"{patient.name} is healed by {_mend(career, patient, -sum(outcome.harm))}."
