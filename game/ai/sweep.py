"""Searching the map. It is dotted with lookouts, and a side makes for the nearest that none of it has yet seen."""

import math

import numpy as np
from numpy.typing import NDArray

from game.ai.legs import Legs
from game.ai.memo import NOWHERE, Memo, recall
from game.ai.routes import NO_WAY, Route, only, route, surroundings
from game.battle.components import Unit
from game.battle.view import View
from game.grid import sight
from game.grid.caches import map_cache
from game.grid.grid import Grid
from game.grid.terrain import TILE_METRES, Tile

_MOST_LOOKOUTS = 1024
_LAYOUTS = 8  # each lap has other lookouts, so that no nook is missed for ever
_CLOSE_TILES = 1  # a close search has to come this near to each
_BEARING = 1.5  # the weight of a metre towards where foes are thought to be, against a metre's walk
_WIDEST = 128  # tiles


class Lookouts:
    """One tile that can be stood on in each block of the map."""

    def __init__(self, grid: Grid, layout: int) -> None:
        pitch = max(3, math.ceil(math.sqrt(grid.width * grid.height / _MOST_LOOKOUTS)))
        free = np.array([not (cell.terrain.blocks or cell.terrain.deep) for cell in grid.palette])[grid.codes]
        self.tiles: list[Tile] = []
        for top in range(0, grid.height, pitch):
            for left in range(0, grid.width, pitch):
                ys, xs = free[top : top + pitch, left : left + pitch].nonzero()
                choice = (len(xs) // 2 + layout * 37) % max(1, len(xs))
                self.tiles.append((left + int(xs[choice]), top + int(ys[choice])) if len(xs) else NOWHERE)
        self.xs, self.ys = np.array(self.tiles).T
        self.number = {tile: number for number, tile in enumerate(self.tiles)}

    def among(self, left: int, top: int, width: int, height: int) -> NDArray[np.intp]:
        return np.flatnonzero(
            (self.xs >= left) & (self.xs < left + width) & (self.ys >= top) & (self.ys < top + height)
        )


_lookouts = map_cache(2 * _LAYOUTS)(Lookouts)


@map_cache(1024)
def _seen_from(grid: Grid, layout: int, tile: Tile, close: bool) -> int:
    lookouts, field = _lookouts(grid, layout), sight.field(grid, tile)
    x, y = tile
    window = (x - _CLOSE_TILES, y - _CLOSE_TILES, 2 * _CLOSE_TILES + 1, 2 * _CLOSE_TILES + 1) if close else field[:4]
    near = lookouts.among(*window).tolist()
    return sum(1 << n for n in near if field.has(lookouts.tiles[n]) and lookouts.tiles[n] != NOWHERE)


def is_close(memo: Memo, secrets: bool) -> bool:
    """Whoever may be missing a secret door searches closely on most laps after the first."""
    return secrets and memo.lap % 3 != 0


def looked_about(view: View, unit: Unit, memo: Memo, secrets: bool) -> Memo:
    """With what the unit now sees, and what its friends have seen on the same lap."""
    swept = memo.swept | _seen_from(view.grid, memo.lap % _LAYOUTS, unit.position.tile, is_close(memo, secrets))
    side = unit.identity.side
    for other in view.units:
        if other.identity.side == side and other.mind.note and (theirs := recall(other.mind.note)).lap == memo.lap:
            swept |= theirs.swept
    return memo._replace(swept=swept)


def sweep(
    view: View, unit: Unit, legs: Legs, memo: Memo, bearing: Tile | None, secrets: bool
) -> tuple[Route | None, Memo]:
    """The way to the next lookout, preferring those towards `bearing`. A lap ends when none is left to reach."""
    grid, memo = view.grid, looked_about(view, unit, memo, secrets)
    layout = memo.lap % _LAYOUTS
    number = _lookouts(grid, layout).number.get(memo.aim) if memo.aim != NOWHERE else None
    if number is not None and not memo.swept >> number & 1:
        if way := route(grid, legs, unit.tile, only(memo.aim), widest=_WIDEST):
            return way, memo
        memo = memo._replace(swept=memo.swept | 1 << number)
    for aim in _ranked(grid, layout, legs, unit.tile, bearing):
        if not memo.swept >> aim & 1:
            return _bound_for(view, unit, legs, memo, _lookouts(grid, layout).tiles[aim])
    for around in surroundings(grid, legs, unit.tile, _WIDEST):
        for aim in _reachable(_lookouts(grid, layout), around, bearing):
            if not memo.swept >> aim & 1:
                return _bound_for(view, unit, legs, memo, _lookouts(grid, layout).tiles[aim])
    return None, memo._replace(aim=NOWHERE, lap=memo.lap + 1, swept=0)


def _bound_for(view: View, unit: Unit, legs: Legs, memo: Memo, aim: Tile) -> tuple[Route | None, Memo]:
    return route(view.grid, legs, unit.tile, only(aim), widest=2 * _WIDEST), memo._replace(aim=aim)


@map_cache(256)
def _ranked(grid: Grid, layout: int, legs: Legs, start: Tile, bearing: Tile | None) -> list[int]:
    return _reachable(_lookouts(grid, layout), next(surroundings(grid, legs, start)), bearing)


def _reachable(lookouts: Lookouts, around: Route, bearing: Tile | None) -> list[int]:
    """The best first."""
    left, top = around.window[:2]
    near = lookouts.among(left, top, around.metres.shape[1], around.metres.shape[0])
    xs, ys = lookouts.xs[near], lookouts.ys[near]
    metres = around.metres[ys - top, xs - left].astype(np.float64)
    if bearing:
        metres += np.sqrt((xs - bearing[0]) ** 2 + (ys - bearing[1]) ** 2) * (TILE_METRES * _BEARING)
    order = np.argsort(metres, kind="stable")
    found: list[int] = near[order[metres[order] < NO_WAY]].tolist()
    return found
