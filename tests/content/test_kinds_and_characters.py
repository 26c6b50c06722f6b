import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content.characters import read_character
from game.content.editing.characters import character_text
from game.content.figures import FIGURES
from game.content.kinds import HEROES, KINDS
from game.rules.gear import Item

# In the order of the printed sheets.
COLUMNS = "strength enc body_points ap awareness sneaking sleight climbing swimming melee missile"
PRINTED = {
    "aleena": (3, 3, 6, 1, 3, 6, 5, 5, 5, 4, 4, 0, 0),
    "endragoel": (2, 1, 6, 0, 1, 1, 1, 1, 1, 3, 1, 5, 5),
    "barghan": (6, 6, 8, 3, 1, 1, 1, 0, 0, 5, 2, 0, 0),
    "sivirda": (5, 5, 7, 2, 1, 2, 1, 1, 0, 3, 6, 0, 0),
    "tharian": (2, 2, 5, 1, 5, 5, 1, 3, 2, 3, 5, 0, 0),
    "alathriel": (1, 1, 4, 0, 3, 2, 1, 1, 0, 2, 1, 6, 5),
    "goblin_guard": (2, 2, 5, 1, 5, 5, 3, 3, 2, 3, 3, 0, 0),
    "goblin": (2, 2, 5, 1, 4, 3, 2, 3, 2, 3, 2, 0, 0),
    "goblin_chieftain": (3, 3, 6, 2, 4, 3, 2, 2, 2, 7, 4, 0, 0),
    "goblin_shaman": (1, 1, 4, 0, 4, 4, 3, 2, 1, 2, 2, 3, 4),
}


def encumbrance(character):
    return sum(item.enc for item in character.gear) - character.allowance


@pytest.mark.parametrize("kind", PRINTED)
def test_printed_sheets(kind):
    character = KINDS[kind]
    figures = character.scores | {"enc": encumbrance(character), "ap": sum(item.ap for item in character.gear)}
    assert tuple(figures[key] for key in (*COLUMNS.split(), "magical_aptitude", "spell_casting")) == PRINTED[kind]


def test_the_heroes_races_and_allowances():
    assert [KINDS[hero].race for hero in HEROES] == ["human", "human", "dwarf", "dwarf", "half_elf", "half_elf"]
    assert [KINDS[hero].allowance for hero in HEROES] == [0, 0, 3, 1, 2, 0]


def test_each_kind_has_its_own_figure_and_carries_its_gear_with_ease():
    assert {kind: character.figure for kind, character in KINDS.items()} == {figure: figure for figure in FIGURES}
    assert [kind for kind, character in KINDS.items() if encumbrance(character) > character.score("strength")] == []


def saved_and_read(folder, name, character):
    (folder / "hero.toml").write_text(character_text(name, character), "utf-8")
    return read_character(folder / "hero.toml")


@pytest.mark.parametrize("kind", KINDS)
def test_a_character_survives_its_file(tmp_path, kind):
    assert saved_and_read(tmp_path, "Ása the Bold", KINDS[kind]) == ("Ása the Bold", KINDS[kind], ())


@given(name=st.text(st.characters(categories=("L", "N", "P", "S")), min_size=1, max_size=20))
def test_any_name_and_own_gear_survive(tmp_path, name):
    gear = (Item("cleaver", "hatchet", enc=2, melee=1), Item("charm", healing=2))
    character = replace(KINDS["human"], description=name, gear=gear, own={"d20": {"class": "bard", "charisma": 14}})
    assert saved_and_read(tmp_path, name, character) == (name, character, ())


@pytest.mark.parametrize(("text", "line", "words"), [("", 1, "[kind.NAME]"), ("[kind.Ulf]\nmele = 3", 2, '"melee"')])
def test_a_faulty_character_file(tmp_path, text, line, words):
    (tmp_path / "ulf.toml").write_text(text)
    _, character, [error] = read_character(tmp_path / "ulf.toml")
    assert (character, error.line, words in error.message) == (None, line, True)


@pytest.mark.parametrize("typed", ["Half-Elf.", "halfelf", "\uff48alf\u00a0elf"])
def test_a_race_that_matters_in_the_dark_is_known_however_it_is_typed(tmp_path, typed):
    (tmp_path / "ada.toml").write_text(f'[kind.Ada]\nrace = "{typed}"', "utf-8")
    assert read_character(tmp_path / "ada.toml").character.race == "half_elf"
