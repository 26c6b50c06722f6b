"""The parts of a map that the party does not know of at the start."""

from collections.abc import Sequence

from game.content.level import PARTY, Level
from game.grid.grid import SIDES, Grid
from game.grid.terrain import Cell, Tile


def _region(grid: Grid, starts: Sequence[Tile], known: set[Tile]) -> set[Tile]:
    found = {tile for tile in starts if tile not in known}
    queue = list(found)
    for x, y in queue:
        for dx, dy in SIDES:
            tile = (x + dx, y + dy)
            terrain = grid[tile].terrain
            if (
                tile not in found
                and tile not in known
                and terrain.name != "void"
                and not (terrain.wall and terrain.blocks)
            ):
                found.add(tile)
                queue.append(tile)
    return found


def walled_up(level: Level, grid: Grid) -> tuple[tuple[Tile, Cell], ...]:
    """The party knows the map, but what only a secret door leads to looks like solid wall until it is seen."""
    party = [
        *level.starts,
        *(unit.at for unit in level.units if unit.side == PARTY and not (unit.bound or unit.reserve)),
    ]
    doors = [thing.at for thing in level.things if thing.kind == "secret_door"]
    known = _region(grid, party, set()) if doors and party else None
    if known is None:
        return ()
    walled = {tile: grid[door] for door in doors for tile in _region(grid, [door], known) if tile != door}
    return tuple(sorted(walled.items(), key=lambda change: change[0]))
