"""What is remembered about a map goes when others take its place."""

import gc
import weakref

from game.grid import sight
from game.grid.caches import map_cache
from game.grid.grid import Grid, Layout
from game.grid.terrain import TERRAINS, Cell

GROUND, WALL = Cell(TERRAINS["ground"]), Cell(TERRAINS["wall"])


def looked_at():
    grid = Grid(Layout(("...",), {".": GROUND}))
    assert sight.sees(grid, (0, 0), (2, 0))
    return grid


def test_of_many_maps_no_more_than_two_are_kept():
    maps = [weakref.ref(looked_at()) for _ in range(9)]
    gc.collect()
    assert 1 <= sum(grid() is not None for grid in maps) <= 2


def test_a_map_and_its_changes_count_as_one():
    asked, grid = [], looked_at()
    note = map_cache(8)(asked.append)
    variants = [grid, *(grid.changed({(x, 0): WALL}) for x in range(3))]
    for variant in variants * 3:
        note(variant)
    assert asked == variants
