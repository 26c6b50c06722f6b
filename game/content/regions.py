"""Who can get where: the map as regions that one can walk across, and what it takes to pass between them."""

import math
from collections.abc import Callable, Iterable, Mapping
from enum import IntFlag

from game.content.level import Area
from game.grid.grid import EPSILON, STEP_METRES, Layout
from game.grid.terrain import Cell, Tile

_STEP = STEP_METRES + EPSILON

# Whether a tile has to be swum, and its height. There is none where nobody can be.
Footing = tuple[bool, float] | None
ANY_HEIGHT: Footing = (False, math.nan)  # no difference from it is too great to step


class Means(IntFlag):
    WALK = 0
    CLIMB = 1
    SWIM = 2


def on_foot(cell: Cell) -> Footing:
    return None if cell.terrain.blocks else (cell.terrain.deep, cell.height)


def through_the_air(cell: Cell) -> Footing:
    return None if cell.terrain.blocks and cell.terrain.opaque else (False, 0)


class Regions:
    """Each region is explored when it is first asked for. `Grid.steps` would take seconds on the largest map."""

    def __init__(self, layout: Layout, footing: Callable[[Cell], Footing], but: Mapping[Tile, Footing]) -> None:
        # One flat list with a border, so that a neighbour is an addition and needs no test of bounds.
        self._stride = len(layout.rows[0]) + 1
        footings = {character: footing(cell) for character, cell in layout.cells.items()}
        border: list[Footing] = [None] * (self._stride + 1)
        self._tiles = [*border, *map(footings.get, "\n".join(layout.rows)), *border]
        for tile, special in but.items():
            self._tiles[self._index(tile)] = special
        self._region = [0] * len(self._tiles)
        self._sizes: dict[int, int] = {}
        self._exits: dict[int, list[tuple[int, int]]] = {}
        self._reached: dict[tuple[int, Means], frozenset[int]] = {}

    def reached(self, tile: Tile, means: Means = Means.WALK) -> frozenset[int]:
        """The regions that someone with these means gets to from the tile."""
        first = self._region_of(self._index(tile))
        if (first, means) not in self._reached:
            found, waiting, lacking = {first}, [first], int(~means)
            while waiting:
                for index, needs in self._exits.get(waiting.pop(), ()):
                    if not needs & lacking and (region := self._region_of(index)) not in found:
                        found.add(region)
                        waiting.append(region)
            self._reached[first, means] = frozenset(found - {0})
        return self._reached[first, means]

    def touches(self, regions: frozenset[int], area: Area) -> bool:
        """The area may overhang the map by a tile."""
        left, top, right, bottom = area
        rows = (self._region[self._index((left, y)) : self._index((right, y)) + 1] for y in range(top, bottom + 1))
        return any(not regions.isdisjoint(row) for row in rows)

    def size(self, regions: Iterable[int]) -> int:
        return sum(map(self._sizes.__getitem__, regions))

    def _index(self, tile: Tile) -> int:
        return (tile[1] + 1) * self._stride + tile[0] + 1

    def _region_of(self, index: int) -> int:
        if not self._region[index] and self._tiles[index]:
            self._explore(index)
        return self._region[index]

    def _explore(self, first: int) -> None:
        tiles, region, sides = self._tiles, self._region, (-1, 1, -self._stride, self._stride)
        exits = self._exits[first] = []
        region[first] = first
        members = [first]
        for index in members:
            here = tiles[index]
            assert here
            for side in sides:
                other = index + side
                if region[other] == first or not (there := tiles[other]):
                    continue
                if there is here or (there[0] == here[0] and not abs(there[1] - here[1]) > _STEP):
                    region[other] = first
                    members.append(other)
                else:
                    # Anyone may jump down, and anyone may wade ashore.
                    exits.append((other, (there[1] - here[1] > _STEP) + 2 * there[0]))
                    self._add_diagonal(index, side, exits)
        self._sizes[first] = len(members)

    def _add_diagonal(self, index: int, side: int, exits: list[tuple[int, int]]) -> None:
        """From stone to stone, past the corners of water or of a drop."""
        turned = side * self._stride if abs(side) == 1 else -side // self._stride
        tiles = self._tiles
        here, there, one, other = tiles[index], tiles[index + side + turned], tiles[index + side], tiles[index + turned]
        if here and there and one and other and not abs(there[1] - here[1]) > _STEP:
            highest = max(here[1], there[1]) + _STEP
            if not (one[1] > highest or other[1] > highest):
                exits.append((index + side + turned, 2 * there[0]))
