import math
import time

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai.player import choose
from game.battle.battle import Battle
from game.content.kinds import KINDS
from game.content.library import levels
from game.folders import LEVELS
from game.grid.paths import flood
from game.rules.systems import RULESETS
from game.storage import characters
from game.ui.scenes.characters import forms
from game.ui.scenes.skirmish import Skirmish
from game.ui.scenes.skirmish_field import LARGEST_PARTY, Field, skirmish
from game.ui.scenes.skirmish_pickers import recruit
from tests.scene import level
from tests.ui.harness import Player

HILL = '{ terrain = "ground", height = 4 }'
MEADOW = "\n".join(["." * 14] * 8)


def assert_sound(field, places):
    tiles = [*places[0], *places[1]]
    assert len(set(tiles)) == len(tiles)
    assert not any((cell := field.grid[tile]).terrain.blocks or cell.terrain.deep or cell.shut for tile in tiles)
    for start in (*places[0][:1], *places[1][-1:]):
        assert set(tiles) <= set(flood(field.grid, start, 400, (), {}, swim=False, halt=False))


@pytest.fixture
def player(monkeypatch, tmp_path):
    """At the skirmish screen, with one small map."""
    folder = tmp_path / "shipped"
    folder.mkdir()
    (folder / "meadow.toml").write_text(f"name = 'Meadow'\nmap = '''\n{MEADOW}\n'''")
    monkeypatch.setattr("game.content.library.LEVELS", folder)
    player = Player(Skirmish())
    while player.scene.shelf.busy:
        time.sleep(0.01)
        player.app.step()
    return player


@pytest.fixture
def launched(monkeypatch):
    calls = []
    monkeypatch.setattr("game.ui.launch.play_level", lambda app, level, table: calls.append((level, table)))
    return calls


def test_every_shipped_map_has_room_for_two_full_parties():
    for entry in levels():
        field = Field(entry.level)
        places = field.places(36)
        assert [len(side) for side in places] == [LARGEST_PARTY] * 2, entry.name
        assert_sound(field, places)


@given(st.lists(st.text(".....#~+T^", min_size=9, max_size=9), min_size=1, max_size=9), st.sampled_from([16, 36, 70]))
def test_on_any_map_the_parties_can_walk_to_each_other(rows, metres):
    field = Field(level("\n".join(rows), **{"^": HILL}))
    places = field.places(metres)
    assert_sound(field, places)
    assert abs(len(places[0]) - len(places[1])) <= 1


@pytest.mark.parametrize("metres", [16, 36, 70])
def test_the_distance_is_kept_where_there_is_room(metres):
    blue, orange = Field(level("\n".join(["." * 60] * 30))).places(metres)
    assert abs(2 * math.dist(blue[0], orange[0]) - metres) <= 2
    assert blue[0][0] < orange[0][0]


def test_the_ground_that_a_level_plays_on_is_preferred_to_scenery():
    blue, orange = Field(level("A....#........\n.....#........")).places(16)
    assert {x for x, _ in blue + orange} == {0, 1, 2, 3, 4}


def test_a_lone_room_in_the_largest_map_is_found():
    rows = ["#" * 512] * 512
    rows[500] = "#" * 3 + "." * 4 + "#" * 505
    assert [len(side) for side in Field(level("\n".join(rows))).places(36)] == [2, 2]


@pytest.mark.parametrize("key", RULESETS)
def test_a_character_from_each_form_fights_to_the_end_under_each_system(key):
    for form in forms():
        characters.keep(form.rules.title, form.blank())
    ground = level(MEADOW)
    parties = {"party": characters.stored(), "enemy": [recruit("goblin"), recruit("goblin")]}
    battle = Battle.start(skirmish(ground, parties, Field(ground).places(16)), key, seed=3)
    assert [unit.name for unit in battle.state.units][3:] == ["Goblin 1", "Goblin 2"]
    while not battle.state.winner and battle.state.round < 60:
        battle.do(choose(battle.view(battle.side_to_act), "normal"))
    assert battle.state.winner


def test_two_people_with_their_own_parties_and_rules(player, launched):
    characters.keep("Ada", KINDS["aleena"])
    labels = ("Clear", "Add…", "Ada", "Troll", "Troll", "Done", "Remove Knight", "The d20 prototype")
    for label in (*labels, "Critical hits", "Darkness", *["Orange side: player: left"] * 2):
        player.click(label)
    assert player.sees("Two people take turns")
    player.click("Fight")
    ((made, table),) = launched
    assert table.players == {"party": "human", "enemy": "human"}
    assert (made.rules, made.options, made.dark) == ("d20", ("critical_hits",), True)
    assert [unit.name for unit in made.units if unit.side == "party"] == ["Ada", "Troll 1", "Troll 2"]
    assert sum(unit.side == "enemy" for unit in made.units) == 7


def test_an_empty_side_and_a_cramped_map_are_refused(player, launched, tmp_path):
    (path := tmp_path / "cell.toml").write_text("map = '....'")
    player.send(pygame.DROPFILE, file=str(path))
    player.click("Fight")
    assert player.sees("This map has room for 2 on the blue side.")
    player.click("Clear")
    player.click("Fight")
    assert player.sees("The blue side has nobody on it.") and not launched


def test_a_tiled_map_is_taken_and_a_faulty_file_is_explained(player, launched, tmp_path):
    player.click("Change map")
    (path := tmp_path / "bad.toml").write_text("name = 'No map'")
    player.send(pygame.DROPFILE, file=str(path))
    assert player.sees("bad.toml:1:")
    player.click("OK")
    player.send(pygame.DROPFILE, file=str(next(LEVELS.rglob("*.tm[xj]"))))
    player.click("Fight")
    assert launched[0][0].tiled and len(launched[0][0].units) == 14


def test_a_broken_character_is_reported_among_the_recruits(player):
    characters.keep("Ada", KINDS["aleena"]).write_text("[kind.Ada]\nmelee = -1\n")
    player.click("Add…")
    assert player.sees("A character is left out. ada.toml:2:")


def test_two_people_reach_the_battlefield_and_can_point_at_anyone(player):
    for label in ("Start close", *["Orange side: player: left"] * 2, "Fight"):
        player.click(label)
    player.wait(1)
    player.press("return")
    for x in range(200, 1100, 40):
        player.hover((x, 340))
    assert player.sees("Round 1")


def test_a_skirmish_does_not_open_on_the_tutorials_map():
    player = Player(Skirmish())
    while player.scene.entry is None:
        time.sleep(0.01)
        player.app.step()
    assert player.scene.entry.id == "cave-mouth"
