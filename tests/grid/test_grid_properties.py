"""Sight and paths on random maps."""

import math
import random
from itertools import pairwise, product

import pytest
from msgspec.structs import replace

from game.grid import sight
from game.grid.grid import Grid, Layout
from game.grid.paths import flood
from game.grid.terrain import TERRAINS, Cell

GROUND = TERRAINS["ground"]
CELLS = {
    ".": Cell(GROUND),
    "#": Cell(TERRAINS["wall"]),
    "T": Cell(TERRAINS["tree"]),
    "+": Cell(TERRAINS["door"]),
    "o": Cell(TERRAINS["boulder"]),
    ":": Cell(TERRAINS["rough"]),
    "~": Cell(TERRAINS["water"]),
    "1": Cell(GROUND, 1),
    "2": Cell(GROUND, 2),
    "7": Cell(GROUND, 7.5),
    "v": Cell(GROUND, -3),
    "*": Cell(replace(GROUND, name="smoke", opaque=True)),
}


def grid_of(*rows):
    return Grid(Layout(rows, {letter: CELLS[letter] for letter in sorted(set("".join(rows)))}))


def random_grid(seed, letters, width, height):
    rng = random.Random(seed)
    return grid_of(*("".join(rng.choices(letters, k=width)) for _ in range(height)))


def floor(grid):
    tiles = product(range(grid.width), range(grid.height))
    return [tile for tile in tiles if not (grid[tile].terrain.blocks or grid[tile].shut)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("letters", ["......#T+o", "....1127v#", "......**#2"])
def test_sight_and_reach_are_symmetric(letters, seed):
    grid = random_grid(seed, letters, 11, 9)
    for a, b in product(floor(grid), repeat=2):
        assert sight.sees(grid, a, b) == sight.sees(grid, b, a)
        assert (a in grid.reach(b)) == (b in grid.reach(a))
        assert sight.sees(grid, a, b) or b not in grid.reach(a)


@pytest.mark.parametrize("letters", ["." * 60 + "T", "." * 60 + "127v"])
def test_sight_is_symmetric_at_long_range_too(letters):
    grid = random_grid(1, letters, 48, 48)
    tiles = random.Random(1).sample(floor(grid), 200)
    seen = {(a, b) for a, b in product(tiles, repeat=2) if sight.sees(grid, a, b)}
    assert seen == {(b, a) for a, b in seen}
    assert 78 < max(grid.metres(a, b) for a, b in seen) <= 80


def test_sight_reaches_eighty_metres_with_height_included():
    assert [sight.sees(grid_of("." * 42), (0, 0), (x, 0)) for x in (40, 41)] == [True, False]
    assert not sight.sees(grid_of("." * 40 + "1"), (0, 0), (40, 0))


def test_sight_slips_between_touching_walls_but_a_blast_does_not():
    grid = grid_of(".#", "#.")
    assert sight.sees(grid, (0, 0), (1, 1))
    assert sight.spread(grid, (0, 0), 3) == {(0, 0)}


def test_a_blast_of_three_metres_is_three_by_three():
    assert sight.spread(grid_of(*["....."] * 5), (2, 2), 3) == set(product((1, 2, 3), repeat=2))


def step_cost(grid, a, b):
    """The rulings, written out a second time."""
    corners = [grid[a[0], b[1]], grid[b[0], a[1]]] if a[0] != b[0] and a[1] != b[1] else []
    top = max(grid[a].height, grid[b].height)
    cut = any(corner.terrain.blocks or corner.shut or corner.height > top + 1 for corner in corners)
    if not 0 < math.dist(a, b) < 2 or cut or grid[b].terrain.blocks or abs(grid[a].height - grid[b].height) > 1:
        return math.inf
    return 2 * math.dist(a, b) * (2 if grid[b].terrain.rough else 1)


@pytest.mark.parametrize("seed", range(25))
def test_paths_are_the_cheapest_whatever_threatens_them(seed):
    grid, rng = random_grid(seed, "......::~#T+12", 7, 7), random.Random(seed)
    tiles = list(product(range(7), repeat=2))
    start, threat = rng.choice(floor(grid)), {tile: rng.randint(1, 7) for tile in rng.sample(tiles, 20)}
    steps = [(a, b, cost) for a, b in product(tiles, repeat=2) if (cost := step_cost(grid, a, b)) < math.inf]
    least = dict.fromkeys(tiles, math.inf) | {start: 0}
    for _, (a, b, cost) in product(range(6), steps):
        least[b] = min(least[b], least[a] + cost)
    ways = flood(grid, start, 12, (), threat, swim=True, halt=False)
    assert {tile: way.metres for tile, way in ways.items()} == pytest.approx(
        {t: m for t, m in least.items() if m <= 12}
    )
    for way in ways.values():
        assert sum(step_cost(grid, a, b) for a, b in pairwise((start, *way.path))) == pytest.approx(way.metres)


def test_a_changed_map_leaves_the_original_alone():
    grid = grid_of(".+.")
    opened = grid.changed({(1, 0): CELLS["."]})
    assert (sight.sees(grid, (0, 0), (2, 0)), sight.sees(opened, (0, 0), (2, 0))) == (False, True)
    assert opened.changed({}) is grid
