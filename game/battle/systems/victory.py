"""Objectives, and the end of the battle."""

from game.battle import events
from game.battle.components import Unit
from game.battle.objectives import wording
from game.battle.state import DRAW, Progress
from game.battle.systems.intents import Happened, Judge
from game.battle.world import World
from game.content.level import ENEMY, NEUTRAL, PARTY, Objective, inside
from game.rules.spells import SPELLS

# These are kept, not achieved: they count as met for as long as they have not failed.
_CONDITIONS = ("protect", "unnoticed")


def judge(world: World, unit: Unit, intent: Judge) -> None:
    state = world.state
    if state.winner:
        return
    for number, objective in enumerate(world.level.objectives):
        before = state.mission.progress[number]
        settled = before == "failed" or (before == "met" and objective.goal in ("reach", "defeat", "hold"))
        if not settled and (now := _progress(world, objective)) != before:
            state.mission.progress[number] = now
            world.report(events.ObjectiveChanged(wording(objective), now))
            if now == "met" and objective.name:
                world.intend(unit, Happened("objective", objective.name))
                world.intend(unit, Judge())
                return
    if winner := _winner(world):
        state.winner = winner
        for number, objective in enumerate(world.level.objectives):
            if winner == PARTY and objective.goal in _CONDITIONS and state.mission.progress[number] == "open":
                state.mission.progress[number] = "met"
        world.report(events.Ended(winner))


def _standing(world: World) -> list[Unit]:
    """The able, and the reserves that only time holds back."""
    mission = world.state.mission
    due = {number for _, number, _ in mission.delayed}
    awaited = {
        name
        for number, trigger in enumerate(world.level.triggers)
        if number in due or (trigger.on == "round" and number not in mission.fired)
        for name in trigger.reinforce
    }
    return [unit for unit in world.units if unit.able or (unit.position.reserve and unit.name in awaited)]


def _winner(world: World) -> str | None:
    standing = list(dict.fromkeys(unit.identity.side for unit in _standing(world) if unit.identity.side != NEUTRAL))
    entered = {
        unit.side
        for unit in world.units
        if unit.side != NEUTRAL and not unit.position.reserve and not unit.health.bound
    }
    required = [
        pair for pair in zip(world.level.objectives, world.state.mission.progress, strict=True) if not pair[0].optional
    ]
    foes = [side for side in standing if world.hostile(PARTY, side)]
    if any(progress == "failed" for _, progress in required):
        return foes[0] if foes else ENEMY
    if PARTY in entered and PARTY not in standing and required:
        return foes[0] if foes else DRAW
    if not standing and not any(unit.able for unit in world.units):
        return DRAW
    if goals := [progress for objective, progress in required if objective.goal not in _CONDITIONS]:
        return PARTY if all(progress == "met" for progress in goals) else None
    beaten = entered - set(standing)
    if not beaten or any(world.hostile(a, b) for a in standing for b in standing):
        return None
    if standing and not any(world.hostile(a, b) for a in standing for b in beaten):
        return None
    return DRAW if not standing else PARTY if PARTY in entered and not foes else standing[0]


def _beyond_help(world: World, unit: Unit) -> bool:
    if unit.health.status != "unconscious":
        return unit.health.status == "dead"
    cost = world.rules.cost(SPELLS["healing"])
    healers = (u for u in world.units if u.side == PARTY and u.able and "healing" in u.kit.sheet.spells)
    potions = (item for u in world.units for item in u.kit.sheet.gear if item.potion)
    stored = (item for prop in world.props.values() for item in prop.items if item.potion)
    return not (any(u.health.magic >= cost for u in healers) or any(potions) or any(stored))


def _foes_beaten(world: World) -> bool:
    """Not while all of them still lie in wait."""
    if any(world.hostile(PARTY, unit.side) for unit in _standing(world)):
        return False
    waiting = [unit.position.reserve for unit in world.units if world.hostile(PARTY, unit.side)]
    return not (waiting and all(waiting))


def _progress(world: World, objective: Objective) -> Progress:
    who = [unit for unit in world.units if unit.name in objective.who]
    party = [unit for unit in world.units if unit.identity.side == PARTY and unit.able]

    def there(unit: Unit) -> bool:
        return unit.able and (objective.area is None or inside(objective.area, unit.tile))

    match objective.goal:
        case "defeat":
            met = all(unit.health.status != "up" for unit in who) if who else _foes_beaten(world)
        case "reach" | "rescue":
            if any(_beyond_help(world, unit) for unit in who):
                return "failed"
            met = all(map(there, who)) if who else any(map(there, party))
        case "escape":
            met = bool(party) and all(map(there, party))
        case "fetch":
            met = any(there(unit) and item.name == objective.item for unit in party for item in unit.kit.sheet.gear)
        case "protect":
            return "failed" if any(unit.health.status == "dead" for unit in who) else "open"
        case "unnoticed":
            return "failed" if world.state.mission.alarm else "open"
        case _:  # hold
            met = world.round > objective.rounds
    return "met" if met else "open"
