"""Moves, one step at a time."""

import math
from collections.abc import Iterable

from game.battle import events, movement
from game.battle.commands import Move
from game.battle.components import Unit
from game.battle.systems import objects, perception, stealth, swimming
from game.battle.systems.intents import Happened, Judge, Walk
from game.battle.systems.placing import nearest_free
from game.battle.world import World
from game.grid.grid import EPSILON
from game.grid.terrain import Tile


def set_out(world: World, unit: Unit, move: Move) -> None:
    unit.turn.moves += 1
    if _engaging(world, unit, world.units):
        unit.turn.acted = True
    walk(world, unit, Walk(move.path, move.wary, unit.position.tile, _traps(world, unit), world.alarming))


def _traps(world: World, unit: Unit) -> set[Tile]:
    return movement.armed(world.state.knowledge[unit.identity.side].props)


def _engaging(world: World, unit: Unit, others: Iterable[Unit]) -> list[Unit]:
    """A foe whose tile the unit's side does not know engages nobody."""
    foes = movement.engaging(world, unit, others)
    return foes and [foe for foe in foes if world.sees(unit.side, foe) or world.hears(unit.side, foe)]


def _along(world: World, unit: Unit, steps: int) -> dict[Tile, Unit]:
    """All who stand near enough to be met within so many steps."""
    (x, y), found = unit.position.tile, {}
    left, top, right, bottom = x - steps - 1, y - steps - 1, x + steps + 1, y + steps + 1
    for other in world.units:
        x, y = tile = other.position.tile
        if left <= x <= right and top <= y <= bottom and other is not unit and other.up:
            found[tile] = other
    return found


def walk(world: World, unit: Unit, intent: Walk) -> None:
    """Hands the rest of the move back whenever a step sets something off."""
    path, last_free = intent.path, intent.last_free
    others, enemies = _along(world, unit, len(path)), world.enemies[unit.identity.side]
    foes = [other for other in others.values() if other.identity.side in enemies]
    engaged, why = foes and _engaging(world, unit, foes), ""
    while path and unit.able and not world.state.winner and not unit.turn.halted:
        tile, path = path[0], path[1:]
        if intent.wary and world.alarming > intent.known and unit.tile not in others:
            why = "sees danger"
        elif world.alarming > intent.known and tile in _traps(world, unit) - intent.dared:
            why = "sees a trap ahead"
        else:
            why = _obstacle(world, unit, tile, others.get(tile)) or _step(world, unit, tile)
        if unit.position.tile not in others:
            last_free = unit.position.tile
        before, engaged = engaged, _engaging(world, unit, foes) if path and foes else []
        if engaged and not why and any(foe not in before for foe in engaged):
            why = events.ENGAGED
        if why:
            world.report(events.Stopped(unit.name, why), only=unit.side)
            break
        if world.waiting:
            world.intend(unit, Walk(path, intent.wary, last_free, intent.dared, intent.known))
            return
    if unit.up and unit.tile in others:
        # Cut short while passing through a friend. The metres stay spent, or the same move could be tried for ever.
        tile = last_free
        if world.standing_on(tile) or world.grid[tile].terrain.blocks or world.grid[tile].shut:
            tile = nearest_free(world, tile)
        perception.relocate(world, unit, tile, events.Moved(unit.name, (tile,), 0))
        unit.swim.failed &= world.grid[tile].terrain.deep


def _obstacle(world: World, unit: Unit, tile: Tile, other: Unit | None) -> str:
    """What the unit's side did not know of."""
    if other and not world.sees(unit.side, other):
        stealth.give_away(world, other, unit)
        stealth.give_away(world, unit, other)
        return "bumps into someone"
    if other and world.hostile(unit.side, other.side):
        return "finds the way blocked"
    cell, prop = world.grid[tile], world.prop_on(tile) if world.props else None
    if (prop and prop.thing.kind == "chest" and not prop.concealed) or (
        cell.terrain.deep and not movement.can_swim(world, unit)
    ):
        return "finds the way blocked"
    if cell.shut:
        if not objects.can_open(unit, prop):
            return "finds the door locked"
        objects.open_up(world, unit, tile)
    return ""


def _step(world: World, unit: Unit, tile: Tile) -> str:
    metres = world.grid.step_metres(unit.position.tile, tile)
    if metres == math.inf:
        return "finds the way blocked"
    slow = unit.turn.acted or unit.stealth.sneaking
    if unit.turn.moved + metres > (unit.identity.walk if slow else unit.identity.run) + EPSILON:
        return "finds the going harder than it was"
    unit.turn.moved += metres
    return "springs a trap" if arrive(world, unit, tile, events.Moved(unit.identity.name, (tile,), metres)) else ""


def arrive(world: World, unit: Unit, tile: Tile, step: events.Event) -> bool:
    """All that setting foot on a tile does. Gives whether it springs a trap."""
    origin = unit.position.tile
    perception.relocate(world, unit, tile, step)
    if unit.swim.metres or unit.swim.failed or (world.grid.has_deep_water and world.grid[tile].terrain.deep):
        swimming.entered(world, unit, origin)
    sprung = bool(world.props) and objects.tread(world, unit)
    stealth.notice(world, unit, moving=True)
    if world.level.triggers:
        world.intend(unit, Happened("enter"))
    if world.level.objectives:
        world.intend(unit, Judge())
    return sprung
