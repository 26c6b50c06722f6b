"""The dry tiles that a unit can move to this turn, as arrays, so that all of them are judged at once."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.ai.ranges import CODES, METRES, RADIUS, Spots, Values, apart
from game.battle import movement
from game.battle.commands import Move
from game.battle.components import Unit
from game.battle.view import View
from game.grid.caches import map_cache
from game.grid.grid import EPSILON, Grid
from game.grid.paths import Way, flood
from game.grid.terrain import TILE_METRES, Tile

LONGEST_MOVE = 24  # metres; whoever is faster moves twice


class Ground(Spots):
    """Tiles around a unit, the first being its own. Shared through a cache: never change the arrays."""

    def __init__(self, grid: Grid, ways: dict[Tile, Way]) -> None:
        self.ways = list(ways.values())
        self.index = {tile: number for number, tile in enumerate(ways)}
        xs, ys = [x for x, _ in ways], [y for _, y in ways]
        self.xs, self.ys = np.array(xs), np.array(ys)
        self.box = min(xs), min(ys), max(xs), max(ys)
        super().__init__(self.xs, self.ys)
        self._flat: tuple[int, NDArray[np.intp]] = 0, self.xs
        self._beyond: dict[Tile, list[int]] | None = None
        self.metres = np.array([way.metres for way in self.ways])
        # What moving costs when nothing else decides, so that nobody shuffles about.
        self.effort = self.metres * -1e-3
        covered = [tile for tile in ways if grid[tile].terrain.cover] if grid.has_cover else ()
        self.cover = self.where(covered) if covered else None
        x, y = self.ways[0].tile
        self.tiles = max(x - self.box[0], y - self.box[1], self.box[2] - x, self.box[3] - y)  # to the farthest

    def beyond(self, tiles: Iterable[Tile]) -> list[int]:
        """Where the ways that lead through these tiles go on to."""
        if self._beyond is None:
            found: dict[Tile, list[int]] = {}
            for number, way in enumerate(self.ways):
                for tile in way.path[:-1]:
                    found.setdefault(tile, []).append(number)
            self._beyond = found
        return [number for tile in tiles for number in self._beyond.get(tile, ())]

    def places(self, width: int) -> NDArray[np.intp]:
        """Where its tiles are in a flat array with rows of that width."""
        flat = self._flat
        if width != flat[0]:
            flat = self._flat = width, self.ys * width + self.xs
        return flat[1]

    def where(self, tiles: Iterable[Tile], value: float = 1) -> Values:
        """`value` on those tiles, and 0 on the others."""
        values, index = np.zeros(len(self.ways)), self.index
        for tile in tiles:
            if tile in index:
                values[index[tile]] = value
        return values

    def metres_to(self, tile: Tile) -> Values:
        """In a straight line, heights aside."""
        if apart(tile, self.ways[0].tile) + self.tiles <= RADIUS:
            return self.read(METRES, tile)
        return np.asarray(np.sqrt((self.xs - tile[0]) ** 2 + (self.ys - tile[1]) ** 2) * TILE_METRES)


class Reach:
    """A ground, and who stands in the way on it."""

    __slots__ = ("engaged", "ground", "taken")

    def __init__(self, ground: Ground, taken: list[int], engaged: Iterable[Tile]) -> None:
        self.ground = ground
        self.taken = taken  # the tiles that a move cannot end on
        # Added to codes, this turns to the second half of a duel's table.
        self.engaged = ground.where(engaged, CODES).astype(np.intp) if engaged else None

    def best(self, values: Values) -> int:
        """The free tile with the highest value."""
        best = int(values.argmax())
        return int(self.free(values).argmax()) if best in self.taken else best

    def free(self, values: Values) -> Values:
        """The values, with none worse than that of a tile that a move cannot end on."""
        values = values.copy()
        values.put(self.taken, -np.inf)
        return values

    def move(self, number: int, wary: bool = False) -> Move:
        way = self.ground.ways[number]
        return Move(way.tile, way.path, wary)


def reach(view: View, unit: Unit, metres: float, rough: bool = False) -> Reach:
    """The same tiles as `movement.destinations` without swimming, but remembered wherever nothing is in the way.

    With `rough`, it looks for no way round foes who bar the straight one.
    """
    grid, start, enemies = view.grid, unit.position.tile, view.enemies[unit.identity.side]
    metres = min(metres, LONGEST_MOVE) if metres + EPSILON >= TILE_METRES else 0
    ground = open_ground(grid, start, metres)
    left, top, right, bottom = ground.box
    others, foes = [], []
    for other in view.known:
        x, y = tile = other.position.tile
        if left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1 and other is not unit and other.up:
            others.append(tile)
            if other.identity.side in enemies:
                foes.append(other)
    danger: dict[Tile, int] = {}
    cut: list[int] = []
    if foes:
        danger = movement.threat(view, unit, [foe for foe in foes if foe.able])
        danger = {tile: bits for tile, bits in danger.items() if tile in ground.index}
    if metres and (foes or view.props or view.heard or "beast" in unit.kit.sheet.traits):
        barred = movement.obstacles(view, unit) | (danger.keys() & others)
        if view.props:
            barred |= movement.traps(view)
        barred = {tile for tile in barred if tile in ground.index and tile != start}
        cut = ground.beyond((*barred, *danger)) if barred or danger else []
        if cut and not (rough and danger and not view.props and start not in danger):
            ground = Ground(grid, flood(grid, start, metres, barred, danger, swim=False, halt=True))
            cut = []
        others += barred
    index = ground.index
    return Reach(ground, cut + [index[tile] for tile in others if tile in index and tile != start], danger)


def standing_still(view: View, unit: Unit) -> Reach:
    tile = unit.position.tile
    return Reach(open_ground(view.grid, tile, 0), [], (tile,) if movement.engaged_by(view, unit) else ())


@map_cache(1024)
def open_ground(grid: Grid, start: Tile, metres: float) -> Ground:
    return Ground(grid, flood(grid, start, metres, (), {}, swim=False, halt=False))
