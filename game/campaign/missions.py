"""Setting out on a mission, and what is brought home from it."""

from typing import NamedTuple

from game.battle.battle import Battle
from game.battle.components import Unit
from game.battle.muster import Recruit, unused_name
from game.campaign.career import Career, Company, Member
from game.campaign.opposition import opened, opposed, thinned
from game.content.level import NEUTRAL, PARTY, Level
from game.rules.gear import Item
from game.rules.protocol import Ruleset
from game.rules.sheet import title


class Sortie(NamedTuple):
    level: Level
    party: list[Recruit]


def sortie(career: Career) -> Sortie:
    level = thinned(opened(career.mission.level), career.mission.fewer.get(career.system, 0))
    level = opposed(level, career.difficulty)
    party = [
        Recruit(name, each.character, None, each.sheet, each.body, each.magic * career.mission.magic, each.experience)
        for name, each in _named_in(level, career.company).items()
    ]
    return Sortie(level, party)


def set_out(career: Career) -> Sortie:
    career.departed = career.company.copy()
    return sortie(career)


def _named_in(level: Level, company: Company) -> dict[str, Member]:
    """Those who go, under names that nobody in the level has."""
    named: dict[str, Member] = {}
    for member in company.members:
        if member.going:
            named[unused_name(member.name, [*(unit.name for unit in level.units), *named])] = member
    return named


def awaits(career: Career, battle: Battle) -> bool:
    """Whether this is the end of the mission that the party set out on. An older save's battle is not."""
    if career.departed is None or battle.state.winner is None or battle.state.rules != career.system:
        return False
    level = career.mission.level
    fielded = {unit.name for unit in battle.state.units if unit.side == PARTY}
    same_level = (battle.level.name, battle.level.layout.rows) == (level.name, level.layout.rows)
    return same_level and fielded - {unit.name for unit in battle.level.units} == set(
        _named_in(battle.level, career.departed)
    )


def come_home(career: Career, battle: Battle) -> bool:
    """Enters a victory, once. A defeat changes nothing, so the mission can be tried again."""
    if not (career.departed and awaits(career, battle) and battle.state.winner == PARTY):
        return False
    # The battle began from this company, whatever was done in the camp while it lay saved.
    company = career.company = career.departed
    mission, news = career.mission, []
    units = {unit.name: unit for unit in battle.state.units}
    for name, member in _named_in(battle.level, company).items():
        news += _return(member, units[name], career.rules, mission.magic, battle.level)
        if units[name].health.status == "dead":
            company.lose(member)
    company.baggage += _left_lying(battle)
    found = _silver_found(battle)
    company.silver += mission.reward + found
    purse = ((mission.reward, "in pay"), (found, "found"))
    career.news = [f"{silver} silver {how}." for silver, how in purse if silver] + news
    career.won, career.departed, career.heard = career.won + 1, None, False
    if not company.members:
        # An ally can carry the day after the last of the party has died.
        heir = career.campaign.hirelings[0]
        career.news.append(f"{company.enlist(heir.kind, heir, career.rules).name} takes up the cause.")
    if not career.finished:
        career.pitch_camp()
    return True


def _return(member: Member, unit: Unit, rules: Ruleset, magic: bool, level: Level) -> list[str]:
    risen = [f"{title(name)} {score}" for name, score in unit.kit.sheet.scores if score > member.sheet[name]]
    member.sheet, member.body, member.rested = unit.kit.sheet, unit.health.body, 0
    member.magic = unit.health.magic if magic else member.magic
    member.experience = rules.after_mission(unit.kit.experience)
    member.carry(item for item in member.sheet.gear if not _spent(item, level))
    if unit.health.status == "dead":
        return [f"{member.name} is dead."]
    news = [f"{member.name} now has {' and '.join(risen)}."] if risen else []
    return news if member.awake else [*news, f"{member.name} was carried home unconscious."]


def _spent(item: Item, level: Level) -> bool:
    """Worthless, and wanted only by this level's own locks and objectives."""
    wanted = {goal.item for goal in level.objectives} | {thing.key for thing in level.things}
    return not item.price and item.name in wanted


def _left_lying(battle: Battle) -> list[Item]:
    """What was dropped, and what is still in the chests that were opened."""
    placed = {thing.name for thing in battle.level.things}
    piles = (prop for name, prop in battle.state.props.items() if prop.open or name not in placed)
    return [item for prop in piles for item in prop.items if not _spent(item, battle.level)]


def _silver_found(battle: Battle) -> int:
    """The party goes through the pockets of the fallen as it leaves."""
    state = battle.state
    purses = (u for u in state.units if u.side == PARTY or (u.side != NEUTRAL and u.health.status != "up"))
    return state.mission.silver + sum(unit.kit.silver for unit in purses)
