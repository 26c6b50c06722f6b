"""The cheapest ways to the tiles that one turn's movement reaches."""

from collections.abc import Container, Mapping
from heapq import heappop, heappush
from math import inf

from msgspec import Struct

from game.grid.grid import EPSILON, Grid
from game.grid.terrain import TILE_METRES, Tile

# Too small to outweigh any real difference between two sums of steps.
_TIE_BREAK = 1e-6
_NEW_FOE = 100 * _TIE_BREAK  # coming into another foe's reach ends a move; staying in one's reach does not


class Way(Struct, frozen=True, gc=False):
    metres: float
    tile: Tile
    before: "Way | None"

    @property
    def path(self) -> tuple[Tile, ...]:
        """The tiles stepped on, without the start."""
        tiles, way = [], self
        while way.before:
            tiles.append(way.tile)
            way = way.before
        return tuple(reversed(tiles))


def flood(
    grid: Grid,
    start: Tile,
    metres: float,
    barred: Container[Tile],
    threat: Mapping[Tile, int],
    *,
    swim: bool,
    halt: bool,
) -> dict[Tile, Way]:
    """`threat` gives, as bits, the foes that reach each tile.

    With `halt`, a way ends where it comes into the reach of another foe. Without, it only prefers not to.
    """
    ways = {start: Way(0.0, start, None)}
    best = {start: 0.0}
    queue = [(0.0, start)]
    limit = metres + EPSILON
    steps = grid.steps
    while queue:
        score, tile = heappop(queue)
        if score > best[tile]:
            continue
        way = ways[tile]
        walked, engaged = way.metres, threat.get(tile, 0)
        if halt and engaged and way.before and engaged & ~threat.get(way.before.tile, 0):
            continue
        if walked + TILE_METRES > limit:
            continue
        for other, cost, cell in steps(tile):
            if walked + cost > limit:
                continue
            rank = score + cost
            if other in threat:
                rank += _NEW_FOE if threat[other] & ~engaged else _TIE_BREAK
            if rank < best.get(other, inf) - EPSILON and other not in barred and (swim or not cell.terrain.deep):
                best[other] = rank
                ways[other] = Way(walked + cost, other, way)
                heappush(queue, (rank, other))
    return ways
