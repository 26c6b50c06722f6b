"""What a level makes happen."""

from game.battle import attempts, events
from game.battle.components import Unit
from game.battle.systems import objects, perception, stealth
from game.battle.systems.intents import Happened, Judge
from game.battle.systems.placing import nearest_free
from game.battle.systems.rolling import roll, tried
from game.battle.world import World
from game.content.kinds import HEROES, KINDS
from game.content.level import PARTY, Change, Check, Line, Trigger, inside
from game.names import keyword
from game.rules.odds import odds


def happened(world: World, unit: Unit, intent: Happened) -> None:
    mission = world.state.mission
    for number, trigger in enumerate(world.level.triggers):
        if trigger.on == intent.cause and number not in mission.fired and _matches(world, trigger, unit, intent):
            mission.fired.append(number)
            if trigger.after:
                mission.delayed.append((world.round + trigger.after, number, unit.name))
            else:
                _fire(world, trigger, unit)
    if intent.cause == "round":
        due = [entry for entry in mission.delayed if entry[0] <= world.round]
        for entry in due:
            mission.delayed.remove(entry)
            _fire(world, world.level.triggers[entry[1]], world.named(entry[2]) or unit)


def _matches(world: World, trigger: Trigger, unit: Unit, intent: Happened) -> bool:
    if trigger.on == "round":
        return trigger.round == world.round
    if trigger.on in ("enter", "fall", "free"):
        anyone = trigger.on != "enter" or unit.side == PARTY
        concerned = unit.name in trigger.who if trigger.who else anyone
        return concerned and (trigger.area is None or inside(trigger.area, unit.tile))
    return trigger.of in ("", intent.of)


def _fire(world: World, trigger: Trigger, unit: Unit) -> None:
    world.discoveries += 1
    for change in trigger.change:
        _change(world, change)
    for name in trigger.open:
        objects.release(world, unit, world.props[name])
    for other in filter(None, map(world.named, trigger.reinforce)):
        if other.position.reserve:
            bring_on(world, other)
    for other in filter(None, map(world.named, trigger.alert)):
        other.mind.behaviour = "hunt"
        world.state.knowledge[other.side].leads[""] = unit.tile
        stealth.rouse(world, other)
    for line in trigger.say:
        _say(world, line)
    if trigger.silver:
        world.state.mission.silver += trigger.silver
        world.report(events.Paid(trigger.silver))
    if trigger.check:
        _check(world, trigger, trigger.check, unit)
    world.intend(unit, Judge())


def bring_on(world: World, unit: Unit) -> None:
    unit.position.tile, unit.position.reserve = nearest_free(world, unit.tile), False
    world.lights_moved()
    world.sightlines.update(world.grid, world.units, unit)
    perception.refresh(world)
    stealth.notice_openly(world)


def _change(world: World, change: Change) -> None:
    left, top, right, bottom = change.area
    tiles = [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
    perception.set_cells(world, dict.fromkeys(tiles, change.cell))
    for unit in world.units:
        if inside(change.area, unit.tile) and not unit.position.reserve:
            if change.cell.terrain.blocks or change.cell.shut:
                tile = nearest_free(world, unit.tile)
                perception.relocate(world, unit, tile, events.Placed(unit.name, tile))
            unit.swim.failed = False
    stealth.notice_openly(world)


def _say(world: World, line: Line) -> None:
    """A hero who is down, or was left behind, says nothing."""
    speaker, kind = world.named(line.who), KINDS.get(keyword(line.who))
    if speaker and speaker.side == PARTY and speaker.health.status != "up":
        return
    if not speaker and keyword(line.who) in map(keyword, HEROES):
        return
    world.report(events.Said(line.who, line.text, speaker.identity.figure if speaker else kind.figure if kind else ""))


def _check(world: World, trigger: Trigger, check: Check, cause: Unit) -> None:
    party = [unit for unit in world.units if unit.side == PARTY and unit.able]
    named = world.named(check.who)
    candidates = [named] if named and named.able else [cause] if trigger.on == "enter" else party
    tries = [attempts.check(world, unit, check.skill, check.dr) for unit in candidates]
    best = max(tries, key=lambda attempt: odds(attempt.plan).chance, default=None)
    passed = best is not None and roll(world, best, tried("check", check.skill)).success
    if trigger.name:
        world.intend(best.parties[0] if best else cause, Happened("passed" if passed else "failed", trigger.name))
