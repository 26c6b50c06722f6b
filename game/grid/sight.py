"""Which tiles can be seen from where, and which a blast reaches."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.grid.caches import map_cache
from game.grid.grid import EPSILON, SIDES, Grid
from game.grid.shadows import shadowcast
from game.grid.terrain import TILE_METRES, Cell, Tile

SIGHT_METRES = 80


class Field(NamedTuple):
    """The tiles in sight of one tile, as a window on the map."""

    left: int
    top: int
    width: int
    height: int
    seen: bytes

    def has(self, tile: Tile) -> bool:
        left, top, width, height, seen = self
        x, y = tile[0] - left, tile[1] - top
        return 0 <= x < width and 0 <= y < height and seen[y * width + x] == 1


@map_cache(2048)
def field(grid: Grid, origin: Tile) -> Field:
    """Sight is symmetric: whoever is in this field has `origin` in theirs."""
    found = _cast(grid, origin, SIGHT_METRES, walls_only=False)
    if not any(map(_thicket, grid.palette)):
        return found
    # Shadowcasting shows an opaque tile if any of it shows, but whoever stands in one looks out from its centre.
    seen = bytearray(found.seen)
    for number, tile in _numbered(found):
        if _thicket(grid[tile]) and not _cast(grid, tile, SIGHT_METRES, walls_only=False).has(origin):
            seen[number] = 0
    return found._replace(seen=bytes(seen))


def _thicket(cell: Cell) -> bool:
    """Stops sight, and yet can be stood in."""
    return cell.terrain.opaque and not (cell.terrain.blocks or cell.terrain.wall)


def _numbered(window: Field) -> list[tuple[int, Tile]]:
    left, top, width, _, seen = window
    return [(n, (left + n % width, top + n // width)) for n, lit in enumerate(seen) if lit]


def tiles_of(window: Field) -> list[Tile]:
    return [tile for _, tile in _numbered(window)]


def sees(grid: Grid, a: Tile, b: Tile) -> bool:
    return field(grid, a).has(b)


@map_cache(2048)
def spread(grid: Grid, origin: Tile, metres: float) -> frozenset[Tile]:
    """The tiles within `metres` that no wall shields: those that a blast or a light reaches."""
    in_line = tiles_of(_cast(grid, origin, metres, walls_only=True))
    # Sight slips between two walls that touch at a corner, but fire does not.
    radius, joined, queue = metres // TILE_METRES, {origin}, [origin]
    for x, y in queue:
        for tile in ((x + dx, y + dy) for dx, dy in SIDES):
            near = max(abs(tile[0] - origin[0]), abs(tile[1] - origin[1])) <= radius
            if near and tile not in joined and not grid[tile].terrain.wall:
                joined.add(tile)
                queue.append(tile)
    return frozenset(tile for tile in in_line if tile in joined and not grid[tile].terrain.wall)


def in_sight_of(grid: Grid, origins: Iterable[Tile]) -> NDArray[np.bool_]:
    """What is seen from any of the origins, as [y, x] over the whole map."""
    mask = np.zeros((grid.height, grid.width), np.bool_)
    for origin in origins:
        left, top, width, height, seen = field(grid, origin)
        mask[top : top + height, left : left + width] |= np.frombuffer(seen, np.bool_).reshape(height, width)
    return mask


@map_cache(32)
def _tables(grid: Grid, walls_only: bool) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    clear = [not (cell.terrain.wall if walls_only else cell.terrain.opaque) for cell in grid.palette]
    return np.array(clear), np.array([cell.height for cell in grid.palette], np.float64)


def _cast(grid: Grid, origin: Tile, metres: float, walls_only: bool) -> Field:
    x, y = origin
    radius = int(min(metres, SIGHT_METRES) // TILE_METRES)
    left, top = max(0, x - radius), max(0, y - radius)
    codes = grid.codes[top : y + radius + 1, left : x + radius + 1]
    clear_by_code, height_by_code = _tables(grid, walls_only)
    clear, heights = clear_by_code[codes], height_by_code[codes]
    eye = (y - top, x - left)
    own = heights[eye]
    if grid.flat or walls_only:
        seen = shadowcast(clear, eye)
    else:
        # Ground blocks only where it is higher than both ends, so each height of target has its own obstacles.
        seen = np.zeros(codes.shape, np.bool_)
        higher_end = np.maximum(heights, own)
        levels = np.maximum(height_by_code[np.flatnonzero(np.bincount(codes.ravel()))], own)
        for level in set(levels.tolist()):
            seen |= shadowcast(clear & (heights <= level), eye) & (higher_end == level)
    rows, columns = codes.shape
    across = (np.arange(rows)[:, None] - eye[0]) ** 2 + (np.arange(columns) - eye[1]) ** 2
    seen &= across * TILE_METRES**2 + (0 if grid.flat else (heights - own) ** 2) <= metres**2 + EPSILON
    return Field(left, top, columns, rows, seen.tobytes())
