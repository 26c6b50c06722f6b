"""Symmetric shadowcasting, exact at every range."""

import math
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.grid.libtcod import FOV_SYMMETRIC_SHADOWCAST, compute_fov

Mask = NDArray[np.bool_]
RADIUS = 40  # tiles; no window is larger
_SIDE = 2 * RADIUS + 1


def shadowcast(clear: Mask, eye: tuple[int, int]) -> Mask:
    """What is seen from the eye, as [y, x]."""
    seen = compute_fov(clear, eye, algorithm=FOV_SYMMETRIC_SHADOWCAST)
    nearest, targets, left, right = _grazing_lines()
    (rows, columns), (y, x) = clear.shape, eye
    if max(y, x, rows - 1 - y, columns - 1 - x) < nearest:
        return seen
    window = (slice(RADIUS - y, RADIUS - y + rows), slice(RADIUS - x, RADIUS - x + columns))
    free, shown = np.zeros((2, _SIDE, _SIDE), np.bool_)
    free[window], shown[window] = clear, seen
    free[RADIUS, RADIUS] = True
    passes = (free.take(left) | free.take(right)).all(axis=1)
    shown.put(targets, np.where(free.take(targets), passes, shown.take(targets)))
    return shown[window]


def _misjudged(depth: int, column: int) -> bool:
    """tcod reckons slopes in single precision, and so errs on a few long lines that just touch an obstacle."""
    grazes = depth // math.gcd(depth, column) % 2 == 0
    rows = (row for row in range(1, depth + 1) if 2 * row * column % depth == 0)
    return grazes and any(np.float32(column / depth) * np.float32(row) != row * column / depth for row in rows)


@cache
def _grazing_lines() -> tuple[int, NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The length of the shortest, their ends, and in each row that they cross, the tile on either side of them."""
    lines = [(depth, column) for depth in range(1, RADIUS + 1) for column in range(depth) if _misjudged(depth, column)]
    centre, targets, left, right = RADIUS * _SIDE + RADIUS, [], [], []
    octants = [pair for a, b in product((_SIDE, -_SIDE), (1, -1)) for pair in ((a, b), (b, a))]
    for (depth, column), (ahead, aside) in product(lines, octants):
        rows = [row * (row < depth) for row in range(RADIUS)]
        targets.append(centre + depth * ahead + column * aside)
        left.append([centre + row * ahead + (2 * row * column + depth - 1) // (2 * depth) * aside for row in rows])
        right.append([centre + row * ahead + (2 * row * column + depth) // (2 * depth) * aside for row in rows])
    return lines[0][0], np.array(targets), np.array(left), np.array(right)
