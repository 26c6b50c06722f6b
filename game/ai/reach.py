"""The dry tiles that a unit can move to this turn, as arrays, so that all of them are judged at once."""

from collections.abc import Container, Iterable
from functools import lru_cache

import numpy as np

from game.ai.ranges import CODES, SPAN, Values
from game.battle import movement
from game.battle.commands import Move
from game.battle.components import Unit
from game.battle.view import View
from game.grid.grid import EPSILON, Grid
from game.grid.paths import Way, flood
from game.grid.terrain import TILE_METRES, Tile

LONGEST_MOVE = 24  # metres; whoever is faster moves twice


class Ground:
    """Tiles around a unit, the first being its own. Shared through a cache: never change the arrays."""

    def __init__(self, grid: Grid, ways: dict[Tile, Way]) -> None:
        self.ways = list(ways.values())
        self.index = {tile: number for number, tile in enumerate(ways)}
        xs, ys = zip(*ways, strict=True)
        self.xs, self.ys = np.array(xs), np.array(ys)
        self.box = min(xs), min(ys), max(xs), max(ys)
        self.spots = self.ys * SPAN + self.xs
        self.metres = np.array([way.metres for way in self.ways])
        # What moving costs when nothing else decides, so that nobody shuffles about.
        self.effort = self.metres * -1e-3
        covered = [tile for tile in ways if grid[tile].terrain.cover] if _has_cover(grid) else ()
        self.cover = self.second_half(covered) if covered else None

    def where(self, tiles: Iterable[Tile], value: float = 1) -> Values:
        """`value` on those tiles, and 0 on the others."""
        values, index = np.zeros(len(self.ways)), self.index
        for tile in tiles:
            if tile in index:
                values[index[tile]] = value
        return values

    def second_half(self, tiles: Iterable[Tile]) -> np.typing.NDArray[np.intp]:
        """Added to codes, this turns those tiles to the second half of a table."""
        return self.where(tiles, CODES).astype(np.intp)

    def squares_to(self, tile: Tile) -> Values:
        """The squared straight distances, in tiles."""
        return np.asarray((self.xs - tile[0]) ** 2 + (self.ys - tile[1]) ** 2, np.float64)


class Reach:
    """A ground, and who stands in the way on it."""

    __slots__ = ("engaged", "ground", "taken")

    def __init__(self, ground: Ground, taken: list[int], engaged: Container[Tile] | None) -> None:
        self.ground = ground
        self.taken = taken  # tiles that can only be passed through
        self.engaged = ground.second_half(tile for tile in ground.index if tile in engaged) if engaged else None

    def best(self, values: Values) -> int:
        """The free tile with the highest value. Spoils the values of the others."""
        for number in self.taken:
            values[number] = -np.inf
        return int(values.argmax())

    def move(self, number: int, wary: bool = False) -> Move:
        way = self.ground.ways[number]
        return Move(way.tile, way.path, wary)


def reach(view: View, unit: Unit, metres: float) -> Reach:
    """The same tiles as `movement.destinations` without swimming, but remembered wherever nothing is in the way."""
    grid, start, side = view.grid, unit.position.tile, unit.identity.side
    metres = min(metres, LONGEST_MOVE) if metres + EPSILON >= TILE_METRES else 0
    ground = open_ground(grid, start, metres)
    left, top, right, bottom = ground.box
    others, foes = [], []
    for other in view.units:
        x, y = tile = other.position.tile
        if left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1 and other is not unit and other.up:
            others.append(tile)
            if view.hostile(side, other.identity.side):
                foes.append(other)
    danger: dict[Tile, int] = {}
    if foes:
        danger = movement.threat(view, unit, [foe for foe in foes if foe.able])
        danger = {tile: bits for tile, bits in danger.items() if tile in ground.index}
    if metres and (foes or view.props or view.heard or "beast" in unit.kit.sheet.traits):
        barred = movement.obstacles(view, unit) | movement.traps(view) | {tile for tile in others if tile in danger}
        if danger or not barred.isdisjoint(ground.index):
            ground = Ground(grid, flood(grid, start, metres, barred, danger, swim=False, halt=True))
    index = ground.index
    return Reach(ground, [index[tile] for tile in others if tile in index and tile != start], danger)


@lru_cache(maxsize=3072)
def open_ground(grid: Grid, start: Tile, metres: float) -> Ground:
    return Ground(grid, flood(grid, start, metres, (), {}, swim=False, halt=False))


@lru_cache(maxsize=32)
def _has_cover(grid: Grid) -> bool:
    return any(cell.terrain.cover for cell in grid.palette)
