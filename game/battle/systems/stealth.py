"""Noticing, sneaking, surprise, noise and the alarm."""

from game.battle import events
from game.battle.commands import Sneak
from game.battle.components import Unit
from game.battle.situation import EARSHOT_METRES
from game.battle.systems import perception
from game.battle.systems.intents import Happened, Judge, Noise
from game.battle.systems.rolling import learn
from game.battle.world import NOBODY, World
from game.content.level import NEUTRAL, PARTY, Level
from game.grid.grid import EPSILON
from game.grid.terrain import Tile
from game.rules.dice import RealDice
from game.rules.odds import odds


def sneak(world: World, unit: Unit, command: Sneak) -> None:
    if not command.on:
        come_out(world, unit)
        return
    # The check knew nothing of hidden foes, who go on seeing what they saw.
    unit.stealth.noticed_by = [
        foe.identity.number for foe in _foes_in_line(world, unit) if world.has_noticed(foe, unit)
    ]
    unit.stealth.sneaking = True
    world.report(events.EffectChanged(unit.name, "sneaking", True))
    perception.refresh(world)


def come_out(world: World, unit: Unit) -> None:
    if unit.stealth.sneaking:
        unit.stealth.sneaking, unit.stealth.noticed_by = False, []
        world.report(events.EffectChanged(unit.name, "sneaking", False))
        perception.refresh(world)
        notice(world, unit)


def give_away(world: World, unit: Unit, to: Unit) -> None:
    """The unit is bumped into, heard or caught in the act."""
    if unit.under("invisibility"):
        unit.stealth.exposed = True
        world.discoveries += to.side == world.active_side
    if unit.stealth.sneaking and to.identity.number not in unit.stealth.noticed_by:
        unit.stealth.noticed_by.append(to.identity.number)
    rouse(world, to, noticed=True)
    perception.look(world)


def rouse(world: World, unit: Unit, noticed: bool = False) -> None:
    if noticed:
        unit.mind.must_shout = True
    if not unit.mind.alert:
        unit.mind.alert = True
        world.report(events.Alerted(unit.name))
        world.discoveries += world.sees(world.active_side or unit.side, unit)
        perception.refresh(world)
    if noticed and world.active_side and unit is world.active:
        shout(world, unit)


def surprise(world: World, unit: Unit) -> None:
    """For someone who is attacked."""
    if not unit.mind.alert and unit.able:
        unit.effects.last_round["surprised"] = world.round
        world.report(events.EffectChanged(unit.name, "surprised", True))
        rouse(world, unit, noticed=True)


def _foes_in_line(world: World, unit: Unit) -> list[Unit]:
    line, enemies = world.sightlines.lines[unit.identity.number], world.enemies[unit.identity.side]
    return [u for u in world.units if u.identity.side in enemies and line >> u.identity.number & 1 and u.able]


def notice(world: World, unit: Unit, moving: bool = False) -> None:
    """Settles who notices the unit, and whom it notices, where it now is."""
    if not (world.unalert or world.concealed) or not unit.able:
        return
    # The invisible are noticed only as they themselves move.
    if not (world.unalert or any(u is unit or (u.stealth.sneaking and u.side != unit.side) for u in world.concealed)):
        return
    foes = _foes_in_line(world, unit)
    _watched(world, unit, foes, moving)
    for foe in foes:
        _watched(world, foe, [unit], moving=False)


def notice_openly(world: World) -> None:
    """After the map or the lines of sight changed: the unalert notice whoever is in plain sight."""
    for watcher in world.unalert[:]:
        if any(foe not in world.concealed for foe in _foes_in_line(world, watcher)):
            rouse(world, watcher, noticed=True)


def _watched(world: World, unit: Unit, foes: list[Unit], moving: bool) -> None:
    stealth = unit.stealth
    watchers = [f for f in foes if not world.has_noticed(f, unit) and world.could_notice(f, unit, unit.tile, moving)]
    if not stealth.sneaking:
        for foe in watchers:
            give_away(world, unit, foe)
        return
    watchers = [foe for foe in watchers if foe.identity.number not in stealth.rolled]
    if not watchers:
        return
    fighter, known = world.fighter(unit), any(world.sees(unit.side, foe) for foe in watchers)
    if stealth.dr is None:
        dice = RealDice(world.state.dice)
        stealth.dr, stealth.untold = world.rules.sets_dr(dice, fighter, "sneaking"), tuple(dice.rolls)
        if not known:
            world.report(events.Tried(unit.name, (), stealth.untold, True, "sneak"), NOBODY)
    # Being told of the roll would give away a watcher who is hidden too, so it waits for one who is seen.
    if first := known and bool(stealth.untold):
        world.report(events.Tried(unit.name, (), stealth.untold, True, "sneak"))
        stealth.untold = ()
    risky, unnoticed = False, True
    for foe in watchers:
        stealth.rolled.append(foe.identity.number)
        dice, watching, distraction = RealDice(world.state.dice), world.fighter(foe), world.distraction(foe)
        # Experience would give away a watcher who is hidden.
        seen = world.sees(unit.side, foe)
        risky |= seen and odds(world.rules.contest(fighter, "sneaking", watching, distraction)).chance < 1
        success = world.rules.succeeds(dice, 0, watching, "awareness", stealth.dr, distraction)
        world.report(events.Tried(foe.name, (unit.name,), tuple(dice.rolls), success, "notice"))
        learn(world, (foe,), dice.earned)
        if success:
            unnoticed &= not seen
            world.alarming += seen
            give_away(world, unit, foe)
    if first and risky and unnoticed:
        learn(world, (unit,), [(0, "sneaking")])


def shout(world: World, unit: Unit) -> None:
    """On its own turn, by whoever has noticed a foe. The party keeps quiet."""
    mind, side, mission = unit.mind, unit.identity.side, world.state.mission
    if side in (PARTY, NEUTRAL) or (mission.alarm and not world.unalert and not world.concealed):
        mind.must_shout = False
        return
    if not mind.alert or unit.under("silence") or unit.stealth.sneaking:
        return
    noticed = [foe for foe in _foes_in_line(world, unit) if world.has_noticed(unit, foe)]
    if not (noticed or mind.must_shout):
        return
    mind.must_shout = False
    world.intend(unit, Noise(unit.tile))
    if not mission.alarm and world.hostile(side, PARTY):
        mission.alarm = True
        if _stealth_matters(world.level):
            world.report(events.AlarmRaised())
        world.intend(unit, Happened("alarm"))
        world.intend(unit, Judge())
    for foe in noticed:
        come_out(world, foe)


def _stealth_matters(level: Level) -> bool:
    """In an open battle, an alarm is no news."""
    cares = any(goal.goal == "unnoticed" for goal in level.objectives) or any(t.on == "alarm" for t in level.triggers)
    return cares or level.hidden_start or any(unit.hidden and unit.side == PARTY for unit in level.units)


def noise(world: World, maker: Unit, intent: Noise) -> None:
    for unit in world.unalert[:]:
        if world.grid.metres(unit.tile, intent.at) <= EARSHOT_METRES + EPSILON:
            rouse(world, unit)
    for side, eyes in world.eyes.items():
        if not world.sees(side, maker) and any(
            world.grid.metres(world.units[number].tile, intent.at) <= EARSHOT_METRES + EPSILON for number in eyes
        ):
            world.state.knowledge[side].leads[""] = intent.at


def join_fight(world: World, unit: Unit, targets: tuple[Unit, ...]) -> None:
    """What attacking does before any die falls."""
    for target in targets:
        if target is not unit:
            surprise(world, target)
    unit.stealth.exposed = unit.under("invisibility")
    come_out(world, unit)


def din(world: World, unit: Unit, other: Unit | None, at: Tile) -> None:
    if not (unit.under("silence") or (other and other.under("silence"))):
        world.intend(unit, Noise(at))
