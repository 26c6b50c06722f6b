import subprocess
import sys

import pytest

from game.content.level import Change, Check, Line, Trap
from game.content.reader import read_level
from game.grid.terrain import TERRAINS, Cell
from tests.content.samples import YARD, grid_of, only_error, png, sound, text_of, warnings_of


def test_a_plain_level():
    level = sound(YARD)
    grid = grid_of(level)
    assert (level.name, grid.width, grid.height, warnings_of(YARD)) == ("The Yard", 8, 5, [])
    assert [(unit.name, unit.side, unit.at) for unit in level.units] == [
        ("Barghan", "party", (1, 2)),
        ("Goblin", "enemy", (6, 2)),
        ("Snag", "enemy", (4, 3)),
    ]
    assert [grid[tile].terrain.name for tile in ((0, 0), (1, 0), (1, 2), (3, 2))] == ["void", "wall", "ground", "tree"]


@pytest.mark.parametrize(
    "retyped",
    [
        "\ufeff" + YARD,
        YARD.replace("\n", "\r\n"),
        YARD.replace("\n", " \t\n"),
        YARD.replace("\n", "\n    "),
        YARD.replace("\n", "\n\t"),
        YARD.replace("'''", '"""'),
        YARD.replace("= '''", "= '''\n\n").replace("#\n'''", "#\n\n  \n'''"),
        YARD.replace('"goblin"', '"GOBLIN"').replace("short sword", "Short-Sword").replace("melee", "Melee"),
        YARD.replace("short sword", "shortsword").replace("leather", "leather armour").replace("melee", "melee_skill"),
        YARD.replace("[[unit]]", "[unit]"),
    ],
)
def test_the_same_level_as_people_type_it(retyped, tmp_path):
    (tmp_path / "yard.toml").write_bytes(retyped.encode())
    assert read_level(tmp_path / "yard.toml") == (sound(YARD), (), (), ())


def test_only_the_map_is_required():
    level = sound("map = '..'")
    assert (level.name, level.rules, level.units) == ("level", "amar-lite", ())
    assert warnings_of("map = '..'") == []


def test_an_accent_is_one_character_however_it_is_stored():
    assert len(sound(text_of("e\u0301.", '[legend]\n"é" = "goblin"')).layout.rows[0]) == 2


def test_equal_names_get_numbers_that_are_free():
    level = sound(text_of("gg.", '[legend]\ng = "goblin"\n[[unit]]\nname = "goblin 1"\nat = [2, 0]'))
    assert [unit.name for unit in level.units] == ["Goblin 2", "Goblin 3", "goblin 1"]


def test_a_unit_without_a_kind_is_a_bare_human():
    character = sound("map = '.'\n[[unit]]\nat = [0, 0]\nmelee = 2").units[0].character
    assert {key: score for key, score in character.scores.items() if score} == {"body_points": 6, "melee": 2}
    assert (character.race, character.gear) == ("human", ())


@pytest.mark.parametrize(
    ("lines", "items", "allowance"),
    [("", 3, 3), ('gear = "knives"', 2, 0), ("gear = []", 0, 0), ('gear = "great axe"\nencumbrance = 1', 1, 2)],
)
def test_gear_replaces_the_kit_and_its_printed_encumbrance(lines, items, allowance):
    character = sound(f"map = '.'\n[[unit]]\nkind = 'Barghan'\nat = [0, 0]\n{lines}").units[0].character
    assert (len(character.gear), character.allowance) == (items, allowance)


def test_sheets_for_other_rules_hold_keywords():
    lines = "lite-lite = { specialty = 'Magic' }\nd20 = { dodge = 6, armour = 'Studded Leather', weapon = 'long bow' }"
    assert sound(f"map = '.'\n[[unit]]\nat = [0, 0]\n{lines}").units[0].character.own == {
        "lite_lite": {"specialty": "magic"},
        "d20": {"dodge": 6, "armor": "studded_leather", "weapon": "longbow"},
    }


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        (",,,/,g./###", Cell(TERRAINS["dirt"])),
        ("^^^/^g./^~~", Cell(TERRAINS["floor"], 4)),
        ('"""/"g"/"""', Cell(TERRAINS["ground"])),
        ("ggg,/ggg,/ggg,", Cell(TERRAINS["dirt"])),
        ("###/#@#/###", Cell(TERRAINS["ground"])),
        (",,,/,h,/,,,", Cell(TERRAINS["dirt"], 7)),
        (",,,/,w,/,,,", Cell(TERRAINS["water"], current="rapids")),
    ],
)
def test_what_a_unit_stands_on(rows, cell):
    legend = """[legend]
        g = "goblin"
        "^" = { terrain = "floor", height = 4 }
        h = { kind = "goblin", height = 7 }
        w = { kind = "goblin", current = "rapids" }"""
    assert grid_of(sound(text_of(rows, legend)))[1, 1] == cell


def test_the_legend_may_redefine_anything():
    level = sound(text_of("#@~s", '[legend]\n"#" = "tree"\n"@" = "floor"\n"~" = "calm waters"\ns = { start = true }'))
    assert [grid_of(level)[x, 0].terrain.name for x in range(3)] == ["tree", "floor", "water"]
    assert level.starts == ((1, 0), (3, 0))


def test_objects():
    level = sound(
        text_of(
            "@.#..",
            """object = [
                { kind = "door", at = [1, 0], key = "Iron Key" },
                { kind = "secret door", at = [2, 0] },
                { kind = "trap", at = [3, 0], damage = 3 },
                { kind = "item", at = [0, 0], contains = "iron-key" },
                { kind = "lever", at = [4, 0], opens = ["DOOR"], trap = true },
            ]""",
        )
    )
    door, secret, trap, item, lever = level.things
    assert grid_of(level)[1, 0].shut
    assert (door.key, secret.find, trap.trap) == (item.contains[0].name, 7, Trap(damage=3))
    assert (lever.opens, lever.trap) == (("door",), Trap())


def test_a_trigger_in_its_short_forms():
    [trigger] = sound(
        text_of(
            "Agg.",
            """[legend]
            A = "Aleena"
            g = "goblin"
            [[trigger]]
            on = "enter"
            area = [[3, 0], [1, 0]]
            who = "aleena"
            say = [["ALEENA", "Hush."], "A twig snaps."]
            check = { skill = "Sneaking", dr = 8 }
            alert = "Goblin"
            change = { area = [3, 0], terrain = "mud" }""",
        )
    ).triggers
    assert (trigger.area, trigger.who, trigger.alert) == ((1, 0, 3, 0), ("Aleena",), ("Goblin 1", "Goblin 2"))
    assert trigger.say == (Line("Aleena", "Hush."), Line("", "A twig snaps."))
    assert (trigger.check, trigger.change) == (Check("sneaking", 8), (Change((3, 0, 3, 0), Cell(TERRAINS["mud"])),))


def test_a_pack_shares_definitions_and_pictures(tmp_path):
    (tmp_path / "shared.toml").write_text(
        '[gear.tusk]\nlike = "knife"\nmissile = false\n[kind.boar]\nlike = "wolf"\ngear = "tusk"\nfigure = "boar.png"\n'
        '[terrain.unused]\npicture = "other.png"'
    )
    for name in ("boar.png", "other.png"):
        (tmp_path / name).write_bytes(png(8, 8))
    level = sound(text_of("b", '[legend]\nb = "boar"'), tmp_path / "level.toml")
    [tusk] = level.units[0].character.gear
    assert (level.units[0].name, tusk.model, tusk.melee, tusk.missile) == ("Boar", "knife", 0, None)
    assert level.pictures == {"boar.png": png(8, 8)}


def test_a_fault_in_shared_definitions_names_that_file(tmp_path):
    (tmp_path / "shared.toml").write_text('\n[kind.boar]\nlike = "wolff"')
    assert only_error("map = '.'", tmp_path / "level.toml").message.startswith("In shared.toml, line 3: like:")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("../outside.png", "outside the level's folder"),
        ("link.png", "outside the level's folder"),
        ("ABSOLUTE", "outside the level's folder"),
        ("huge.png", "is 50000 x 50000 pixels"),
        ("photo.png", "not a PNG"),
        ("gone.png", "does not exist"),
    ],
)
def test_pictures_that_are_refused(tmp_path, name, words):
    pack = tmp_path / "pack"
    pack.mkdir()
    (tmp_path / "outside.png").write_bytes(png(8, 8))
    (pack / "link.png").symlink_to(tmp_path / "outside.png")
    (pack / "huge.png").write_bytes(png(50_000, 50_000))
    (pack / "photo.png").write_bytes(b"\xff\xd8\xff")
    name = name.replace("ABSOLUTE", (tmp_path / "outside.png").as_posix())
    assert words in only_error(f"map = '.'\n[kind.x]\nfigure = '{name}'", pack / "level.toml").message


def test_checking_imports_nothing_heavy():
    code = "import sys, game.cli.check; print({'numpy', 'tcod', 'pygame'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
