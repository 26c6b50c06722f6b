"""Keeps what each side sees and remembers in step with the truth."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.battle import events
from game.battle.components import Unit
from game.battle.sightlines import bits
from game.battle.state import Prop
from game.battle.world import World
from game.content.level import PARTY
from game.grid import sight
from game.grid.caches import map_cache
from game.grid.grid import Grid
from game.grid.terrain import TILE_METRES, Cell, Tile

SEARCHED_METRES = 4  # a lead is dropped by whoever comes this near and sees the place
_SEARCHED_TILES = SEARCHED_METRES // TILE_METRES


def take_stock(world: World) -> None:
    """Works out all that a saved state leaves implicit."""
    for unit in world.units:
        world.sightlines.update(world.grid, world.units, unit)
    sides = world.state.knowledge
    world.enemies = {side: frozenset(other for other in sides if world.hostile(side, other)) for side in sides}
    for side, known in sides.items():
        world.stale_tiles[side] = set(_differences(world.grid, world.remembered(side)))
        world.stale_props[side] = {n for n, prop in world.props.items() if _as_known(prop, side) != known.props.get(n)}
    _count_heads(world)
    world.seen = {side: _seen_by(world, side) for side in world.eyes}


@map_cache(8)
def _differences(a: Grid, b: Grid) -> frozenset[Tile]:
    return frozenset(tile for tile in {*a.changes, *b.changes} if a[tile] != b[tile])


def _count_heads(world: World) -> None:
    world.eyes = {side: [] for side in world.state.knowledge}
    world.own = dict.fromkeys(world.state.knowledge, 0)
    world.concealed, world.unalert = [], []
    world.lights_moved()  # one may have been shaded
    for unit in world.units:
        number, side = unit.identity.number, unit.identity.side
        if unit.position.reserve:
            continue
        if unit.stealth.sneaking or "invisibility" in unit.effects.last_round:
            world.concealed.append(unit)
        if not unit.health.bound:
            world.own[side] |= 1 << number
            if unit.health.status == "up":
                world.eyes[side].append(number)
                if not unit.mind.alert:
                    world.unalert.append(unit)


def _seen_by(world: World, side: str) -> int:
    lines, eyes, seen = world.sightlines.lines, world.eyes[side], 0
    for number in eyes:
        seen |= lines[number]
    for unit in world.concealed:
        number = unit.identity.number
        noticed = any(eye in eyes and lines[number] >> eye & 1 for eye in unit.stealth.noticed_by)
        if unit.under("invisibility") or (world.hostile(side, unit.side) and not noticed):
            seen &= ~(1 << number)
    return seen | world.own[side]


def refresh(world: World) -> None:
    """After someone fell, woke, arrived, hid or came out of hiding."""
    _count_heads(world)
    look(world)
    for side in world.eyes:
        if world.stale_tiles[side] or world.stale_props[side]:
            for number in world.eyes[side]:
                _remember(world, world.units[number])


def look(world: World, mover: Unit | None = None, origin: Tile | None = None, step: events.Event | None = None) -> None:
    """A step is reported between those who lose sight of the mover and those who gain it."""
    before, now = world.seen, {}
    for side in world.eyes:
        now[side] = _seen_by(world, side)
    if now == before:
        if step:
            world.report(step)
        return
    if step:
        world.seen = {side: seen & before.get(side, 0) for side, seen in now.items()}
        world.report(step)
    world.seen = now
    for side, seen in now.items():
        leads, earlier = world.state.knowledge[side].leads, before.get(side, 0)
        if seen == earlier:
            continue
        for number in bits(earlier & ~seen):
            unit = world.units[number]
            world.report(events.Vanished(unit.name), only=side)
            if unit.able and world.hostile(side, unit.side):
                leads[unit.name] = origin if origin and unit is mover else unit.tile
        for number in bits(seen & ~earlier):
            unit = world.units[number]
            leads.pop(unit.name, None)
            world.report(
                events.Sighted(unit.name, unit.tile, unit.side, unit.identity.figure, unit.health.status), side
            )
            if unit.up and side == world.active_side:
                world.discoveries += 1
                world.alarming += world.hostile(side, unit.side)


def relocate(world: World, unit: Unit, tile: Tile, step: events.Event) -> None:
    origin, unit.position.tile = unit.position.tile, tile
    world.lights_moved()
    side, bit = unit.identity.side, 1 << unit.identity.number
    changed = world.sightlines.update(world.grid, world.units, unit)
    # Lines among a side's own change nothing that anyone sees.
    if changed and (changed | bit) & ~world.own[side]:
        look(world, unit, origin, step)
    else:
        world.report(step)
    if (world.stale_tiles[side] or world.stale_props[side]) and unit.able:
        _remember(world, unit)
    leads, (x, y) = world.state.knowledge[side].leads, tile
    for name, lead in list(leads.items()) if leads else ():
        near = abs(lead[0] - x) <= _SEARCHED_TILES and abs(lead[1] - y) <= _SEARCHED_TILES
        near = near and world.grid.metres(tile, lead) <= SEARCHED_METRES
        if near and unit.able and sight.sees(world.grid, tile, lead):
            del leads[name]


def _as_known(prop: Prop, side: str) -> Prop | None:
    if side != PARTY:
        return replace(prop, concealed=False)
    if prop.concealed:
        return None
    thing = replace(prop.thing, contains=(), silver=0, opens=(), trap=prop.thing.trap if prop.trap_spotted else None)
    shut = prop.thing.kind == "chest" and not prop.open
    return replace(prop, thing=thing, items=(), silver=0) if shut else replace(prop, thing=thing)


def _remember(world: World, unit: Unit) -> None:
    side = unit.identity.side
    known, field = world.state.knowledge[side], sight.field(world.grid, unit.tile)
    stale = world.stale_tiles[side]
    tiles = stale.intersection(sight.tiles_of(field)) if len(stale) > len(field.seen) else set(filter(field.has, stale))
    if tiles:
        world.stale_tiles[side] -= tiles
        known.changes = _merged(world, dict(known.changes), {tile: world.grid[tile] for tile in tiles})
        world.discoveries += side == world.active_side and len(tiles) > 1
    for name in sorted(name for name in world.stale_props[side] if field.has(world.props[name].tile)):
        world.stale_props[side].remove(name)
        if prop := _as_known(world.props[name], side):
            world.discoveries += side == world.active_side and name not in known.props and prop.thing.kind != "item"
            known.props[name] = prop


def _merged(world: World, old: dict[Tile, Cell], new: Mapping[Tile, Cell]) -> tuple[tuple[Tile, Cell], ...]:
    changes = ((tile, cell) for tile, cell in {**old, **new}.items() if cell != world.grid.base[tile])
    return tuple(sorted(changes, key=lambda change: change[0]))


def set_prop(world: World, prop: Prop) -> None:
    name = prop.thing.name
    world.props[name] = prop
    world.lights_moved()
    for side, known in world.state.knowledge.items():
        if _as_known(prop, side) != known.props.get(name):
            world.stale_props[side].add(name)
    refresh(world)


def set_cells(world: World, cells: Mapping[Tile, Cell]) -> None:
    world.state.changes = _merged(world, dict(world.state.changes), cells)
    world.grid = world.grid.changed(dict(world.state.changes))
    for side in world.state.knowledge:
        remembered = world.remembered(side)
        world.stale_tiles[side] -= cells.keys()
        world.stale_tiles[side] |= {tile for tile, cell in cells.items() if remembered[tile] != cell}
    margin = sight.SIGHT_METRES // TILE_METRES
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    across, down = range(min(xs) - margin, max(xs) + margin + 1), range(min(ys) - margin, max(ys) + margin + 1)
    for unit in world.units:
        if unit.tile[0] in across and unit.tile[1] in down:
            world.sightlines.update(world.grid, world.units, unit)
    refresh(world)
