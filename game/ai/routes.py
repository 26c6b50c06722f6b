"""The way to a far goal. Only a window around the goal is searched, and it grows only if no way is found in it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.ai.legs import PER_METRE, Costs, Legs, step_costs
from game.ai.ranges import Values
from game.ai.reach import Ground
from game.content.level import MAX_TILES_ACROSS, Area, inside
from game.grid.caches import map_cache
from game.grid.grid import AROUND, Grid
from game.grid.libtcod import CustomGraph, Pathfinder
from game.grid.terrain import Tile

NO_WAY = 1e6  # metres
_MARGINS = tuple(2**power for power in range(5, MAX_TILES_ACROSS.bit_length()))  # tiles, from 32
_SMALL_WINDOW = 70 * 70


class Route:
    """The metres from each tile of a window to the goal, or from the start to each tile."""

    def __init__(self, grid: Grid, legs: Legs, window: Area, metres: NDArray[np.float32]) -> None:
        self.grid, self.legs, self.window, self.metres = grid, legs, window, metres
        self._flat = metres.ravel()

    def at(self, tile: Tile) -> float:
        left, top, right, bottom = self.window
        x, y = tile
        return self.metres.item(y - top, x - left) if left <= x <= right and top <= y <= bottom else NO_WAY

    def over(self, ground: Ground) -> Values:
        left, top, right, bottom = self.window
        box = ground.box
        if left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom:
            width = right - left + 1
            places = ground.places(width)
            return self._flat[places - (top * width + left) if top or left else places].astype(np.float64)
        return np.array([self.at(tile) for tile in ground.index])

    def onward(self, tile: Tile) -> Iterator[Tile]:
        """The tiles from this one to the goal."""
        left, top = self.window[:2]
        costs = _costs(self.grid, self.legs, self.window)
        while 0 < self.at(tile) < NO_WAY:
            x, y = tile
            steps = zip(costs[:, y - top, x - left].tolist(), AROUND, strict=True)
            totals = ((cost, (x + dx, y + dy)) for cost, (dx, dy) in steps if cost)
            tile = min(totals, key=lambda step: step[0] + round(self.at(step[1]) * PER_METRE))[1]
            yield tile

    @property
    def enclosed(self) -> bool:
        """No way leads out of the window, so a wider one would add nothing."""
        left, top, right, bottom = self.window
        metres, grid = self.metres, self.grid
        edges = (
            (left > 0, metres[:, 0]),
            (top > 0, metres[0]),
            (right < grid.width - 1, metres[:, -1]),
            (bottom < grid.height - 1, metres[-1]),
        )
        return not any(cut and edge.min() < NO_WAY for cut, edge in edges)


def route(
    grid: Grid, legs: Legs, start: Tile, goal: Area, beside: bool = False, widest: int = MAX_TILES_ACROSS
) -> Route | None:
    """To any tile of the goal or, with `beside`, within reach of its first. None if there is no way."""
    for window in _windows(grid, goal, widest):
        if inside(window, start):
            found = _flooded(grid, legs, window, goal, beside, False)
            if found.at(start) < NO_WAY:
                return found
            if found.enclosed or next(surroundings(grid, legs, start)).walls_off(goal):
                break
    return None


class Surroundings(Route):
    def walls_off(self, goal: Area) -> bool:
        """Whether the start is shut in, with the goal nowhere near where it can go."""
        left, top = self.window[:2]
        near = self.metres[max(0, goal[1] - 1 - top) : max(0, goal[3] + 2 - top)]
        near = near[:, max(0, goal[0] - 1 - left) : max(0, goal[2] + 2 - left)]
        return self.enclosed and not (near < NO_WAY).any()


def surroundings(grid: Grid, legs: Legs, start: Tile, widest: int = MAX_TILES_ACROSS) -> Iterator[Surroundings]:
    """Where one can go from the start, in ever wider windows."""
    for window in _windows(grid, only(start), widest):
        found = Surroundings(grid, legs, window, _flooded(grid, legs, window, only(start), False, True).metres)
        yield found
        if found.enclosed:
            return


def only(tile: Tile) -> Area:
    return tile + tile


@map_cache(1024)
def _windows(grid: Grid, around: Area, widest: int) -> list[Area]:
    (left, top, right, bottom), last_x, last_y = around, grid.width - 1, grid.height - 1
    return [
        (max(0, left - margin), max(0, top - margin), min(last_x, right + margin), min(last_y, bottom + margin))
        for margin in _MARGINS
        if margin <= widest
    ]


def _flood(grid: Grid, legs: Legs, window: Area, source: Area, beside: bool, outward: bool) -> Route:
    costs = _costs(grid, legs, window)
    left, top = window[:2]
    graph = CustomGraph(costs.shape[1:])
    for cost, (dx, dy) in zip(costs, AROUND, strict=True):
        # tcod charges for the tile that is entered. Flooding from the goal enters the tile that a step leaves.
        if outward:
            graph.add_edge((dy, dx), cost=np.roll(cost, (dy, dx), (0, 1)))
        else:
            graph.add_edge((-dy, -dx), cost=cost)
    finder = Pathfinder(graph)
    tiles = [(x, y) for y in range(source[1], source[3] + 1) for x in range(source[0], source[2] + 1)]
    for x, y in sorted(grid.reach(tiles[0])) if beside else tiles:
        if inside(window, (x, y)):
            finder.add_root((y - top, x - left))
    finder.resolve()
    return Route(grid, legs, window, np.minimum(finder.distance / PER_METRE, NO_WAY).astype(np.float32))


# Many small windows are remembered, and a few large ones.
_small_floods, _large_floods = map_cache(512)(_flood), map_cache(32)(_flood)
_small_costs, _large_costs = map_cache(64)(step_costs), map_cache(8)(step_costs)


def _is_small(window: Area) -> bool:
    return (window[2] - window[0]) * (window[3] - window[1]) <= _SMALL_WINDOW


def _flooded(grid: Grid, legs: Legs, window: Area, source: Area, beside: bool, outward: bool) -> Route:
    return (_small_floods if _is_small(window) else _large_floods)(grid, legs, window, source, beside, outward)


def _costs(grid: Grid, legs: Legs, window: Area) -> Costs:
    return (_small_costs if _is_small(window) else _large_costs)(grid, legs, window)
