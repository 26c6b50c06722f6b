"""The map: which cell is where, how far apart tiles are, and where one step leads."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from game.grid.terrain import TILE_METRES, VOID, Cell, Tile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

STEP_METRES = 1  # a greater difference in height has to be climbed
REACH_METRES = 2
SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
AROUND = (*SIDES, (-1, -1), (1, -1), (-1, 1), (1, 1))
# Limits are inclusive, so sums of roots must not miss them by a rounding error.
EPSILON = 1e-9
_REMEMBERED_TILES = 50_000
_REMEMBERED_VARIANTS = 16

Step = tuple[Tile, float, Cell]


class Layout(Struct, frozen=True):
    """A map as data: rows of equal length, and the cell that each character stands for."""

    rows: tuple[str, ...]
    cells: dict[str, Cell]


class Grid:
    """Never changes, so that whatever is worked out from it can be remembered. `changed` gives another."""

    def __init__(self, layout: Layout, changes: Mapping[Tile, Cell] | None = None, base: "Grid | None" = None) -> None:
        self.layout = layout
        self.changes = dict(changes or {})
        self.width = len(layout.rows[0])
        self.height = len(layout.rows)
        self.base = base or self
        self._steps: dict[Tile, tuple[Step, ...]] = {}
        self._reach: dict[Tile, frozenset[Tile]] = {}
        self._variants: dict[frozenset[tuple[Tile, Cell]], Grid] = {}

    def __contains__(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def __getitem__(self, tile: Tile) -> Cell:
        x, y = tile
        if not (0 <= x < self.width and 0 <= y < self.height):
            return VOID
        return self.changes.get(tile) or self.layout.cells[self.layout.rows[y][x]]

    def changed(self, changes: Mapping[Tile, Cell]) -> "Grid":
        """The original map with just these cells replaced."""
        if not changes:
            return self.base
        variants, key = self.base._variants, frozenset(changes.items())
        if key not in variants:
            if len(variants) >= _REMEMBERED_VARIANTS:
                del variants[next(iter(variants))]
            variants[key] = Grid(self.layout, changes, self.base)
        return variants[key]

    @cached_property
    def palette(self) -> tuple[Cell, ...]:
        """The cells that `codes` numbers."""
        return (*self.layout.cells.values(), *dict.fromkeys(self.changes.values()))

    @cached_property
    def codes(self) -> "NDArray[np.uint16]":
        """Indices into `palette`, as [y, x]."""
        import numpy as np

        if self.base is self:
            numbers = {ord(character): number for number, character in enumerate(self.layout.cells)}
            text = "".join(self.layout.rows).translate(numbers).encode("utf-32-le", "surrogatepass")
            codes = np.frombuffer(text, "<u4").astype(np.uint16).reshape(self.height, self.width)
        else:
            codes = self.base.codes.copy()
        number_of = {cell: number for number, cell in enumerate(self.palette)}
        for (x, y), cell in self.changes.items():
            codes[y, x] = number_of[cell]
        return codes

    @cached_property
    def flat(self) -> bool:
        return len({cell.height for cell in self.palette if cell != VOID}) < 2

    @cached_property
    def has_deep_water(self) -> bool:
        return any(cell.terrain.deep for cell in self.palette)

    @cached_property
    def has_cover(self) -> bool:
        return any(cell.terrain.cover for cell in self.palette)

    def metres(self, a: Tile, b: Tile) -> float:
        """The one measure for the ruler, ranges and blasts: between tile centres, height included."""
        if self.flat:
            return math.dist(a, b) * TILE_METRES
        return math.hypot(math.dist(a, b) * TILE_METRES, self[a].height - self[b].height)

    def steps(self, tile: Tile) -> tuple[Step, ...]:
        """Each tile that one step leads to, with its cost in metres and its cell."""
        found = self._steps.get(tile)
        if found is None:
            if len(self._steps) > _REMEMBERED_TILES:
                self._steps.clear()
            found = self._steps[tile] = tuple(self._find_steps(*tile))
        return found

    def step_metres(self, here: Tile, there: Tile) -> float:
        """Infinite if one step does not lead there."""
        for tile, metres, _ in self._steps.get(here) or self.steps(here):
            if tile == there:
                return metres
        return math.inf

    def _find_steps(self, x: int, y: int) -> Iterator[Step]:
        height, rise = self[x, y].height, STEP_METRES + EPSILON
        tops: dict[Tile, float] = {}  # of the four sides, which come first and are the corners of the diagonals
        for dx, dy in AROUND:
            there = self[tile := (x + dx, y + dy)]
            terrain = there.terrain
            if not (dx and dy):
                tops[dx, dy] = math.inf if terrain.blocks or terrain.wall else there.height
            elif max(tops[dx, 0], tops[0, dy]) > max(height, there.height) + rise:
                continue
            if not terrain.blocks and abs(there.height - height) <= rise:
                yield tile, math.hypot(dx, dy) * TILE_METRES * (2 if terrain.rough else 1), there

    def ledges(self, tile: Tile) -> list[Tile]:
        """The side-by-side tiles that only climbing leads to."""
        beside = ((tile[0] + dx, tile[1] + dy) for dx, dy in SIDES)
        return [
            other
            for other in beside
            if not (self[other].terrain.blocks or self[other].shut)
            and abs(self[other].height - self[tile].height) > STEP_METRES + EPSILON
        ]

    def reach(self, tile: Tile) -> frozenset[Tile]:
        """The neighbours that a hand or a blow reaches: near in height, and not across a wall's corner."""
        found = self._reach.get(tile)
        if found is None:
            if len(self._reach) > _REMEMBERED_TILES:
                self._reach.clear()
            x, y = tile
            found = self._reach[tile] = frozenset(
                (x + dx, y + dy)
                for dx, dy in AROUND
                if abs(self[x + dx, y + dy].height - self[tile].height) <= REACH_METRES + EPSILON
                and not (dx and dy and (self[x + dx, y].terrain.wall or self[x, y + dy].terrain.wall))
            )
        return found
