"""Where it is light on a dark level."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from game.battle.components import Unit
from game.battle.state import Prop
from game.grid import sight
from game.grid.caches import map_cache
from game.grid.grid import EPSILON, Grid
from game.grid.terrain import TILE_METRES, Tile
from game.rules.sheet import Sheet

Lamp = tuple[Tile, float]  # where it is, and how many metres it lights


@lru_cache(maxsize=1024)
def brightest(sheet: Sheet) -> float:
    return max((item.light for item in sheet.gear), default=0)


def carried(units: Iterable[Unit]) -> list[Lamp]:
    """Whoever hides shades their light, or it would give them away through other people's rolls."""
    return [
        (unit.position.tile, metres)
        for unit in units
        if (metres := brightest(unit.kit.sheet))
        and not (unit.position.reserve or unit.stealth.sneaking or unit.under("invisibility"))
    ]


def dropped(props: Iterable[Prop]) -> list[Lamp]:
    lying = (prop for prop in props if prop.thing.kind == "item")
    return [(prop.tile, item.light) for prop in lying for item in prop.items if item.light]


def shines(grid: Grid, lamp: Lamp, tile: Tile) -> bool:
    at, metres = lamp
    return grid.metres(at, tile) <= metres + EPSILON and tile in sight.spread(grid, at, metres)


@map_cache(8192)
def lit_by_terrain(grid: Grid, tile: Tile) -> bool:
    radius = int(max(cell.terrain.light for cell in grid.palette) // TILE_METRES)
    near = product(range(tile[0] - radius, tile[0] + radius + 1), range(tile[1] - radius, tile[1] + radius + 1))
    return any(shines(grid, (at, metres), tile) for at in near if (metres := grid[at].terrain.light))
