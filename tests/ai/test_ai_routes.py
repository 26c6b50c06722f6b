"""Routes, ranges and reach against the grid's own rules, and walking the party somewhere."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai import ranges, routes
from game.ai.legs import Legs
from game.ai.player import choose
from game.ai.reach import reach
from game.ai.travel import arrived, toward
from game.battle import movement
from game.battle.commands import Move, Search
from game.grid import sight
from game.grid.grid import Grid, Layout
from game.grid.paths import flood
from game.grid.terrain import TERRAINS, Cell
from tests.ai.playing import dummy, field, someone
from tests.scene import scene

CELLS = {
    ".": Cell(TERRAINS["ground"]),
    "#": Cell(TERRAINS["wall"]),
    "+": Cell(TERRAINS["door"]),
    "T": Cell(TERRAINS["tree"]),
    "~": Cell(TERRAINS["water"]),
    "m": Cell(TERRAINS["mud"]),
    "1": Cell(TERRAINS["ground"], 1),
    "2": Cell(TERRAINS["ground"], 2),
    "5": Cell(TERRAINS["ground"], 5),
}
TILES = [(x, y) for x in range(7) for y in range(7)]


def drawings(characters):
    rows = st.lists(st.text(characters, min_size=7, max_size=7), min_size=7, max_size=7)
    return rows.map(lambda rows: (*rows[:3], f"{rows[3][:3]}.{rows[3][4:]}", *rows[4:]))


@given(drawings("....#+T~m125"))
@settings(max_examples=40)
def test_routes_take_the_steps_that_the_grid_allows(rows):
    grid = Grid(Layout(rows, CELLS))
    ways = flood(grid, (3, 3), 1000, (), {}, swim=False, halt=False)
    around = next(routes.surroundings(grid, Legs(), (3, 3)))
    assert {tile for tile in TILES if around.at(tile) < routes.NO_WAY} == set(ways)
    for tile in list(ways)[-3:]:
        route = routes.route(grid, Legs(), (3, 3), routes.only(tile))
        walked = movement.path_metres(grid, (3, 3), list(route.onward((3, 3))))
        assert walked == pytest.approx(ways[tile].metres, rel=0.011)


@given(drawings("....#T125"))
@settings(max_examples=40)
def test_a_chart_holds_sight_reach_and_distance(rows):
    grid = Grid(Layout(rows, CELLS))
    chart = ranges.standing(grid, (3, 3))
    for tile in TILES:
        far = math.ceil(2 * grid.metres(tile, (3, 3)) - 1e-9) if sight.sees(grid, (3, 3), tile) else ranges.UNSEEN
        assert ranges.code(chart, (3, 3), tile) == (ranges.BESIDE if tile in grid.reach((3, 3)) else far)


@given(st.lists(st.sampled_from(TILES), min_size=5, max_size=5, unique=True), st.sampled_from([2, 6, 12]))
@settings(max_examples=40)
def test_reach_is_what_the_battle_allows(tiles, metres):
    units = "".join(someone(f"Unit {n}", at, "party" if n < 3 else "enemy") for n, at in enumerate(tiles))
    view = scene(field(7, 7), units).view(None)
    within = reach(view, view.active, metres)
    free = {tile for tile, number in within.ground.index.items() if number not in within.taken}
    assert free == set(movement.destinations(view, view.active, metres, swim=False))


def test_a_fight_searches_no_more_of_a_large_map_than_its_corner(monkeypatch):
    battle = scene(field(300, 300), someone("Axe", (0, 0), "party", melee=3) + dummy((12, 3)), turn="Axe")
    windows = []
    flooded = routes._flooded
    monkeypatch.setattr(routes, "_flooded", lambda *args: windows.append(args[2]) or flooded(*args))
    assert isinstance(choose(battle.view("party")), Move)
    assert windows == [(0, 0, 44, 35)]


def marched(battle, goal):
    """Gives every tile that was trodden."""
    trodden = set()
    for _ in range(200):
        view = battle.view("party")
        if all(arrived(view, unit, goal) for unit in view.units):
            return trodden
        command = toward(view, goal)
        trodden.update(getattr(command, "path", ()))
        battle.do(command)
    raise AssertionError("the party never arrived")


def test_the_party_gathers_round_a_far_goal_through_doors():
    battle = scene("AB.#" + "." * 90 + "\nHS.+" + "." * 90 + "\n...#" + "." * 90)
    marched(battle, (90, 1))
    assert all(ranges.apart(unit.tile, (90, 1)) <= 1 for unit in battle.state.units)


def test_a_march_keeps_out_of_water_and_known_traps():
    trap = '[[object]]\nkind = "trap"\nat = [2, 1]\ntrap = { spot = 1 }'
    battle = scene("A.~..\n.....\n.....", trap)
    battle.do(Search())
    assert marched(battle, (4, 0)).isdisjoint({(2, 0), (2, 1)})
    assert battle.state.units[0].tile == (4, 0)


@pytest.mark.parametrize("barrier", ["~", "#", "^"])
def test_a_march_stops_as_near_as_it_can_safely_get(barrier):
    battle = scene(f"A...{barrier}..", **{"^": '{ terrain = "ground", height = 3, climb = "steep slope" }'})
    marched(battle, (6, 0))
    assert battle.state.units[0].tile == (3, 0)
