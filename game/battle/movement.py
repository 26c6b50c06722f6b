"""Where a unit may walk or swim, as far as its side knows."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.battle.commands import Move, RefusedError
from game.battle.components import Unit
from game.battle.situation import Situation
from game.battle.state import Prop
from game.battle.view import View
from game.grid.grid import EPSILON, Grid
from game.grid.paths import Way, flood
from game.grid.terrain import CURRENTS, TERRAINS, TILE_METRES, Cell, Tile
from game.names import spoken
from game.rules.adventuring import SWIMMING_METRES


def threat(field: Situation, unit: Unit, foes: Iterable[Unit]) -> dict[Tile, int]:
    """The tiles on which the unit would be engaged, with the foes who would engage it as bits."""
    tiles: dict[Tile, int] = {}
    plain = _conspicuous(unit)
    for foe in foes:
        # Whoever is not yet alert notices anyone who walks up openly.
        if plain or field.has_noticed(foe, unit):
            bit = 1 << foe.identity.number
            for tile in field.grid.reach(foe.position.tile):
                tiles[tile] = tiles.get(tile, 0) | bit
    return tiles


def _conspicuous(unit: Unit) -> bool:
    """It cannot walk up to anyone without being seen or heard."""
    effects = unit.effects.last_round
    return not unit.stealth.sneaking and not ("invisibility" in effects and "silence" in effects)


def engaged_by(view: View, unit: Unit) -> list[Unit]:
    return engaging(view, unit, view.known)


def engaging(field: Situation, unit: Unit, others: Iterable[Unit]) -> list[Unit]:
    """Those of the others who keep the unit engaged."""
    reach, enemies, found = field.grid.reach(unit.position.tile), field.enemies[unit.identity.side], []
    for other in others:
        near = other.identity.side in enemies and other.position.tile in reach
        if near and other.able and field.has_noticed(other, unit):
            found.append(other)
    return found


def danger_to(view: View, unit: Unit) -> dict[Tile, int]:
    """The `threat` of all the foes whose tiles are known."""
    heard = [other for other in view.heard if other.able and view.hostile(unit.side, other.side)]
    return threat(view, unit, view.foes(unit) + heard)


def metres_left(view: View, unit: Unit, acting: bool = False) -> float:
    """How far it can still go; with `acting`, and have its action afterwards."""
    return allowances(view, unit)[acting]


def allowances(view: View, unit: Unit) -> tuple[float, float]:
    """The metres that it can still go in all, and those after which it could still act."""
    turn, engaged = unit.turn, engaging(view, unit, view.known)
    if turn.halted or (engaged and turn.acted):
        return 0, 0
    walk = max(0, unit.identity.walk - turn.moved)
    if engaged:
        return walk, 0
    return walk if turn.acted or unit.stealth.sneaking else max(0, unit.identity.run - turn.moved), walk


def can_swim(field: Situation, unit: Unit) -> bool:
    return unit.under("water_breathing") or not field.rules.inability(unit.kit.sheet, "swimming")


def locked_out(unit: Unit, prop: Prop) -> bool:
    """It is locked, and the unit has no key to it."""
    key = prop.thing.key
    return prop.locked and not (key and any(item.name == key for item in unit.kit.sheet.gear))


def obstacles(view: View, unit: Unit) -> set[Tile]:
    """The tiles that it cannot pass: those of strangers, chests, and doors that it cannot open."""
    enemies = view.enemies[unit.identity.side]
    tiles = {u.position.tile for u in view.units if u.identity.side in enemies and u.health.status == "up"}
    if view.heard:
        tiles.update(other.position.tile for other in view.heard)
    for prop in view.props.values():
        thing = prop.thing
        if thing.kind == "chest" or (not prop.open and (thing.barred or locked_out(unit, prop))):
            tiles.add(prop.tile)
    if "beast" in unit.kit.sheet.traits:
        tiles.update(tile for tile in _around(unit.tile, unit.identity.run) if view.grid[tile].shut)
    return tiles


def _around(tile: Tile, metres: float) -> Iterable[Tile]:
    radius = int(metres // TILE_METRES)
    return ((tile[0] + dx, tile[1] + dy) for dx in range(-radius, radius + 1) for dy in range(-radius, radius + 1))


def traps(view: View) -> set[Tile]:
    return armed(view.props)


def armed(props: Mapping[str, Prop]) -> set[Tile]:
    return {prop.tile for prop in props.values() if prop.armed}


def destinations(view: View, unit: Unit, metres: float | None = None, swim: bool = True) -> dict[Tile, Way]:
    """Each tile that a move can end on, its own included, by the safest way: dry, if a dry one is short enough."""
    metres = metres_left(view, unit) if metres is None else metres
    danger = danger_to(view, unit)
    taken = {other.position.tile for other in view.units if other.up and other is not unit}
    # Becoming engaged would end the move on a friend's tile.
    barred = obstacles(view, unit) | traps(view) | {tile for tile in taken if tile in danger}
    ways = flood(view.grid, unit.tile, metres, barred, danger, swim=False, halt=True)
    if swim and view.grid.has_deep_water and can_swim(view, unit):
        ways = flood(view.grid, unit.tile, metres, barred, danger, swim=True, halt=True) | ways
    for tile in taken:
        ways.pop(tile, None)
    return ways


def checked_move(view: View, unit: Unit, move: Move) -> Move:
    """The move with its path filled in."""
    metres, barred = metres_left(view, unit), obstacles(view, unit)
    swim = not view.grid.has_deep_water or can_swim(view, unit)
    check_free(view, unit, move.to, barred)
    if metres <= 0:
        raise RefusedError("no_movement", _why_still(view, unit))
    if not move.path:
        danger = danger_to(view, unit)
        barred |= traps(view) - {move.to}
        # Nobody can become engaged on a friend's tile, so a way round one is better, even if longer.
        engaged = danger.get(unit.tile, 0)
        crowded = {other.tile for other in view.units if other.up and danger.get(other.tile, 0) & ~engaged}
        ways = flood(view.grid, unit.tile, metres, barred | crowded, danger, swim=swim, halt=False)
        if crowded and move.to not in ways:
            ways = flood(view.grid, unit.tile, metres, barred, danger, swim=swim, halt=False)
        if move.to not in ways:
            raise RefusedError("too_far", _why_not_there(view, unit, move.to, metres, barred))
        return replace(move, path=ways[move.to].path)
    wet = not swim and any(view.grid[tile].terrain.deep for tile in move.path)
    if move.path[-1] != move.to or wet or not barred.isdisjoint(move.path):
        raise RefusedError("no_way", f"{unit.name} cannot go that way.")
    if path_metres(view.grid, unit.tile, move.path) > metres + EPSILON:
        raise RefusedError("too_far", f"{unit.name} cannot go that way with the {metres:.1f} m left.")
    return move


def check_free(view: View, unit: Unit, tile: Tile, barred: set[Tile] | None = None) -> None:
    """Refuses a tile on which the unit could not end up. `barred` is its `obstacles`, if they are at hand."""
    if tile not in view.grid:
        raise RefusedError("off_map", "That is off the map.")
    terrain = view.grid[tile].terrain
    if terrain.blocks:
        raise RefusedError("blocked", f"Nobody can stand there: {spoken(terrain.name)}.")
    if other := view.standing_on(tile):
        raise RefusedError("occupied", f"{other.name} is {'there already' if other is unit else 'standing there'}.")
    if tile in (obstacles(view, unit) if barred is None else barred):
        prop = view.prop_on(tile)
        state = "in the way" if not prop or prop.thing.kind == "chest" else "barred" if prop.thing.barred else "locked"
        raise RefusedError("blocked", f"{'The ' + spoken(prop.thing.kind) if prop else 'Something'} is {state}.")
    if terrain.deep and not can_swim(view, unit):
        raise RefusedError("cannot_swim", f"{unit.name} cannot swim.")


def path_metres(grid: Grid, start: Tile, path: Sequence[Tile]) -> float:
    """Infinite if some step cannot be taken."""
    metres = 0.0
    for tile in path:
        metres += grid.step_metres(start, tile)
        start = tile
    return metres


def _why_still(view: View, unit: Unit) -> str:
    if unit.turn.halted:
        return f"{unit.name} is struggling in the water, and cannot move again this turn."
    if unit.turn.acted and (foes := engaged_by(view, unit)):
        return f"{unit.name} is engaged with {view.called(foes[0])}. Moving away takes the action, which is spent."
    return f"{unit.name} has no movement left this turn."


class _Astray(Struct, frozen=True):
    """The tiles that are barred, or too far aside to lie on a way of so many metres."""

    barred: set[Tile]
    start: Tile
    end: Tile
    metres: float

    def __contains__(self, tile: Any) -> bool:
        detour = (math.dist(self.start, tile) + math.dist(tile, self.end)) * TILE_METRES
        return detour > self.metres + EPSILON or tile in self.barred


def _why_not_there(view: View, unit: Unit, tile: Tile, metres: float, barred: set[Tile]) -> str:
    if tile in view.grid.ledges(unit.tile):
        rise = view.grid[tile].height - view.grid[unit.tile].height
        return f"That tile is {abs(rise):g} m {'higher' if rise > 0 else 'lower'}, so it has to be climbed."
    far, straight = min(3 * unit.identity.run, 60), math.dist(unit.tile, tile) * TILE_METRES
    # The pointer asks this of every tile that it crosses, so the search widens only if it has to.
    for limit in sorted({min(far, 1.3 * straight), far}) if straight <= far + EPSILON else ():
        astray = _Astray(barred, unit.tile, tile, limit)
        ways = flood(view.grid, unit.tile, limit, astray, {}, swim=can_swim(view, unit), halt=False)
        if tile in ways:
            return f"That is {ways[tile].metres:.1f} m away, and {unit.name} has {metres:.1f} m left."
    return f"{unit.name} has no way there within the {metres:.1f} m left."


def stroke(grid: Grid, here: Tile, there: Tile, swum: float) -> tuple[float, bool]:
    """For one step: the metres swum since the last roll, and whether it calls for a new one."""
    before, after = grid[here], grid[there]
    if not after.terrain.deep:
        return 0, False
    swum += math.dist(here, there) * TILE_METRES
    harder = not before.terrain.deep or CURRENTS.index(after.current) > CURRENTS.index(before.current)
    return (0, True) if harder or swum >= SWIMMING_METRES - EPSILON else (swum, False)


def after_move(view: View, unit: Unit, way: Way) -> View:
    """The view as it would be with the unit at the end of that way, so that a forecast holds for the tile moved to."""
    if not way.before:
        return view
    turn = replace(unit.turn, moved=unit.turn.moved + way.metres, acted=unit.turn.acted or bool(engaged_by(view, unit)))
    mover, path = replace(unit, position=replace(unit.position, tile=way.tile), turn=turn), way.path
    if doors := {tile: opened(view.grid[tile]) for tile in path if view.grid[tile].shut}:
        view = view.with_units(view.units)
        view.grid = view.grid.changed(view.grid.changes | doors)
    changed, invisible = {unit.name: mover}, unit.under("invisibility")
    for foe in () if unit.stealth.sneaking else view.foes(unit):
        if (invisible or not foe.mind.alert) and any(view.could_notice(foe, unit, tile, moving=True) for tile in path):
            changed[foe.name] = replace(foe, mind=replace(foe.mind, alert=True))
            mover.stealth = replace(unit.stealth, exposed=invisible)
    return view.with_units([changed.get(other.identity.name, other) for other in view.units])


def opened(door: Cell) -> Cell:
    return replace(door, terrain=TERRAINS["open_door"])
