"""Rounds of 6 seconds: initiative, and one turn after another."""

from msgspec.structs import replace

from game.battle import events
from game.battle.commands import End
from game.battle.components import Turn, Unit
from game.battle.systems import magic, perception, stealth, swimming
from game.battle.systems.intents import Begin, BeginRound, BeginTurn, EndRound, Happened, Judge, RollInitiative
from game.battle.world import World
from game.rules.dice import RealDice


def begin(world: World, unit: Unit, intent: Begin) -> None:
    perception.refresh(world)
    stealth.notice_openly(world)
    world.intend(unit, Happened("start"))
    world.intend(unit, BeginRound())


def end_turn(world: World, unit: Unit, command: End) -> None:
    unit.mind.note = command.note
    if unit.stealth.sneaking or world.concealed:
        stealth.notice(world, unit)
    if unit.able:
        stealth.shout(world, unit)
    state = world.state
    for place in range(state.place + 1, len(state.order)):
        if (other := world.units[state.order[place]]).able:
            state.place = place
            world.intend(other, BeginTurn())
            return
    world.intend(unit, EndRound())


def end_round(world: World, unit: Unit, intent: EndRound) -> None:
    if not world.state.winner:
        swimming.sink(world)
        world.intend(unit, BeginRound())


def begin_round(world: World, unit: Unit, intent: BeginRound) -> None:
    if world.state.winner:
        return
    world.round = world.state.round = world.round + 1
    world.report(events.RoundBegan(world.round))
    magic.expire(world)
    if world.level.triggers:
        world.intend(unit, Happened("round"))
    if world.level.objectives:
        world.intend(unit, Judge())
    world.intend(unit, RollInitiative())


def roll_initiative(world: World, unit: Unit, intent: RollInitiative) -> None:
    able = [other for other, _ in world.each(Turn) if other.able]
    if world.state.winner:
        return
    if not able:
        # Only reserves are left, and a round has to pass to bring them on.
        world.intend(unit, EndRound())
        return
    for other in able:
        _draw(world, other)
    dice = RealDice(world.state.dice)
    places = world.rules.initiative(dice, [world.fighter(other) for other in able])
    rolls = {roll.who: (replace(roll, who=0),) for roll in dice.rolls}
    # The sort is stable, so equal ranks keep the level's order.
    ranked = sorted(range(len(able)), key=lambda who: places[who].rank, reverse=True)
    for who in ranked:
        able[who].turn.initiative = places[who].badge
        world.report(events.InitiativeRolled(able[who].name, rolls.get(who, ()), places[who].tie))
    world.state.order, world.state.place = [able[who].identity.number for who in ranked], 0
    world.intend(world.active, BeginTurn())


def _draw(world: World, unit: Unit) -> None:
    """Whoever starts a round engaged with a missile weapon in hand changes it for the best one for melee."""
    kit = unit.kit
    if kit.reloading:
        kit.reloading = [entry for entry in kit.reloading if entry[1] >= world.round]
    reach, side = world.grid.reach(unit.position.tile), unit.identity.side
    near = [u for u in world.units if u.position.tile in reach and u.identity.side in world.enemies[side] and u.able]
    if near and any(world.sees(side, other) for other in near):
        melee = [weapon.name for weapon in world.rules.weapons(kit.sheet) if not (weapon.bands or weapon.hindrance)]
        if kit.held not in melee:
            kit.held = melee[0]
    kit.drawn = kit.held


def begin_turn(world: World, unit: Unit, intent: BeginTurn) -> None:
    if world.state.winner:
        return
    turn, hiding = unit.turn, unit.stealth
    turn.moved, turn.acted, turn.halted, turn.moves = 0.0, False, False, 0
    hiding.dr, hiding.untold, hiding.rolled, hiding.exposed = None, (), [], False
    if hiding.noticed_by:
        # Whoever has lost sight of the sneak has to notice it anew.
        lines = world.sightlines.lines[unit.identity.number]
        hiding.noticed_by = [] if unit.under("invisibility") else [eye for eye in hiding.noticed_by if lines >> eye & 1]
    world.report(events.TurnBegan(unit.name))
    stealth.shout(world, unit)
    swimming.struggle(world, unit)
