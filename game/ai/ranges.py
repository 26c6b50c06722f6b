"""How far each tile is from a unit, as a small code that indexes a table of values.

A code is the distance in half metres, rounded up, or one of BESIDE, CHARGE and UNSEEN. A chart holds the codes of a
fixed square around one tile, so its cost does not depend on the size of the map.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.grid import sight
from game.grid.caches import map_cache
from game.grid.grid import EPSILON, Grid
from game.grid.paths import flood
from game.grid.terrain import TILE_METRES, Tile

RADIUS = 46
SPAN = 2 * RADIUS + 1
BESIDE = 0  # within reach of a blow
CHARGE = 1  # within reach of a blow after a walk
NEAREST = 2 * TILE_METRES
UNSEEN = 2 * sight.SIGHT_METRES + 1
CODES = UNSEEN + 1
LONGEST_WALK = 16  # metres; the charts of faster creatures are drawn for this

T = TypeVar("T", bound=np.generic)
Chart = NDArray[np.uint8]
Codes = NDArray[np.integer]
Values = NDArray[np.float64]

_CENTRE = RADIUS * SPAN + RADIUS
_SQUARES = (np.arange(-RADIUS, RADIUS + 1) * float(TILE_METRES)) ** 2
_SQUARE_METRES = _SQUARES[:, None] + _SQUARES
METRES: Values = np.sqrt(_SQUARE_METRES).ravel()  # read like a chart, with neither heights nor walls


def spot(tile: Tile) -> int:
    """A tile as a number, such that differences between spots index any chart."""
    return tile[1] * SPAN + tile[0]


def apart(a: Tile, b: Tile) -> int:
    """In king's moves."""
    (ax, ay), (bx, by) = a, b
    across, down = ax - bx if ax > bx else bx - ax, ay - by if ay > by else by - ay
    return across if across > down else down


class Spots:
    """Tiles at which to read charts, all within RADIUS of any such chart's origin."""

    def __init__(self, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> None:
        spots = ys * SPAN + xs
        first = int(spots.min())
        self._start, self._offsets = first + _CENTRE, spots - first

    def read(self, chart: NDArray[T], origin: Tile) -> NDArray[T]:
        # Slicing the chart is several times quicker than adding to the offsets.
        return chart[self._start - origin[1] * SPAN - origin[0] :][self._offsets]


def code(chart: Chart, origin: Tile, tile: Tile) -> int:
    return chart.item(spot(tile) - spot(origin) + _CENTRE) if apart(origin, tile) <= RADIUS else UNSEEN


@map_cache(512)
def standing(grid: Grid, origin: Tile) -> Chart:
    """For whoever stays on the origin."""
    left, top, width, height, seen = sight.field(grid, origin)
    x, y = left - origin[0] + RADIUS, top - origin[1] + RADIUS
    window = np.s_[y : y + height, x : x + width]
    across = _SQUARE_METRES[window]
    if not grid.flat:
        heights = np.array([cell.height for cell in grid.palette])[grid.codes[top : top + height, left : left + width]]
        across = across + (heights - grid[origin].height) ** 2
    square = np.full((SPAN, SPAN), UNSEEN, np.uint8)
    in_sight = np.frombuffer(seen, np.bool_).reshape(height, width)
    square[window] = np.where(in_sight, np.ceil(2 * np.sqrt(across) - EPSILON), UNSEEN)
    return _marked(square.ravel(), origin, grid.reach(origin), BESIDE)


@map_cache(256)
def advancing(grid: Grid, origin: Tile, walk: float) -> Chart:
    """For whoever walks straight at what it sees from the origin, or up to what it can reach."""
    now = standing(grid, origin)
    stride = int(2 * min(walk, LONGEST_WALK))
    chart = np.where(now == UNSEEN, now, np.maximum(now, NEAREST + stride) - stride)
    charged = {tile for stop in stops(grid, origin, walk) for tile in grid.reach(stop)}
    return _marked(_marked(chart, origin, charged, CHARGE), origin, grid.reach(origin), BESIDE)


@map_cache(256)
def prowling(grid: Grid, origin: Tile, walk: float) -> Chart:
    """For whoever first walks to the best tile for each target, round corners too."""
    square = np.full((SPAN, SPAN), UNSEEN, np.uint8)
    for stop in stops(grid, origin, walk):
        dx, dy = stop[0] - origin[0], stop[1] - origin[1]
        into = square[max(dy, 0) : SPAN + min(dy, 0), max(dx, 0) : SPAN + min(dx, 0)]
        chart = standing(grid, stop).reshape(SPAN, SPAN)
        np.minimum(into, chart[max(-dy, 0) : SPAN + min(-dy, 0), max(-dx, 0) : SPAN + min(-dx, 0)], out=into)
    return _marked(np.maximum(square.ravel(), CHARGE), origin, grid.reach(origin), BESIDE)


@map_cache(2048)
def stops(grid: Grid, origin: Tile, walk: float) -> tuple[Tile, ...]:
    """Where a walk can end, with nobody in the way."""
    return tuple(flood(grid, origin, min(walk, LONGEST_WALK), (), {}, swim=False, halt=False))


def _marked(chart: Chart, origin: Tile, tiles: set[Tile] | frozenset[Tile], value: int) -> Chart:
    chart[[spot(tile) - spot(origin) + _CENTRE for tile in tiles]] = value
    return chart
