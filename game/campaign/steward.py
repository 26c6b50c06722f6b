"""A plain, sensible way to use a camp, for campaigns that the computer plays."""

from collections.abc import Iterable

from game.campaign import growth, recovery, roster, trade
from game.campaign.career import Career, Member
from game.campaign.choices import Choice
from game.rules.odds import odds
from game.rules.sheet import Fighter, Sheet

_FIGHTING = ("melee", "missile", "spell_casting")
_NIGHTS_OF_HEALING = 3
_KEPT_FOR_FEES = 90
_POTIONS = 3


def keep_camp(career: Career) -> None:
    """Heals, rests, hires, trains when there is a month to spare, and spends what is left on potions."""
    _nurse(career)
    while roster.short_handed(career) and _revive(career):
        _nurse(career)
    while roster.short_handed(career) and _take_first(roster.hirelings(career)):
        _nurse(career)
    for member in career.company.members:
        while _grow(career, member):
            pass
    if month := recovery.train(career):
        _take_first([month])
    if any(member.magic < career.rules.magic(member.sheet) for member in career.company.members):
        _take_first([recovery.sleep(career)])
    _buy_potions(career)
    for member in career.company.members:
        member.going = False
    career.fill_party()


def _take_first(choices: Iterable[Choice]) -> bool:
    choice = next((each for each in choices if not each.hindrance), None)
    if choice:
        choice.take()
    return choice is not None


def _nurse(career: Career) -> None:
    """The healers first, so that they can help with the rest."""
    members = sorted(career.company.members, key=lambda member: recovery.HEALING.key not in member.sheet.spells)
    for _ in range(_NIGHTS_OF_HEALING):
        for member in members:
            while _take_first(recovery.spell_cures(career, member)):
                pass
            while not member.awake and _take_first(recovery.cures(career, member)):
                pass
        if not any(recovery.wounds(career, member) for member in members) or not _take_first([recovery.sleep(career)]):
            return


def _revive(career: Career) -> bool:
    """A potion, or else a week, for a healer who cannot heal themselves."""
    for member in career.company.members:
        if not member.awake and recovery.HEALING.key in member.sheet.spells:
            return _buy_potion(career, member) or _take_first([recovery.rest(career)])
    return False


def _prowess(career: Career, member: Member, sheet: Sheet) -> float:
    """The chances of middling and hard rolls, weighted towards what the character is best at."""
    return sum(
        member.character.score(skill) ** 2 * float(odds(career.rules.check(Fighter(sheet), skill, dr)).chance)
        for skill in _FIGHTING
        for dr in (7, 9, 11, 13)
    )


def _grow(career: Career, member: Member) -> bool:
    """Whether something was gained at once. What takes time is only chosen."""
    advances = career.rules.advances(member.sheet, member.experience)
    best = max(advances, key=lambda advance: _prowess(career, member, advance.sheet), default=None)
    if best is None or _prowess(career, member, best.sheet) <= _prowess(career, member, member.sheet):
        return False
    choices = (each for each in growth.advances(career, member) if each.name == best.label and not each.chosen)
    return _take_first(choices) and not best.days


def _buy_potion(career: Career, member: Member) -> bool:
    potions = {item.name for item in career.campaign.shop if item.potion}
    return _take_first(each for each in trade.wares(career, member) if each.name in potions)


def _buy_potions(career: Career) -> None:
    for member in career.company.members[:_POTIONS]:
        if career.company.silver > _KEPT_FOR_FEES and not any(item.potion for item in member.sheet.gear):
            _buy_potion(career, member)
