import pytest

from game.content.reader import parse_level, read_level
from tests.content.samples import YARD, only_error, sound, text_of, warnings_of


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ('kind = "goblin"', 'kind = "golbin"', 17, ["kind", '"golbin"', 'Did you mean "goblin"?']),
        ("melee", "meele", 19, ['"meele"', 'Did you mean "melee"?']),
        ("at =", "att =", 18, ['Did you mean "at"?']),
        ("[[unit]]", "[[units]]", 15, ['Did you mean "unit"?']),
        ("map =", "mapp =", 3, ['Did you mean "map"?']),
        ('g = "goblin"', 'g = "tre"', 13, ['Did you mean "tree"?']),
        ('["leather", "short sword"]', '[\n"leather",\n"shrot sword",\n]', 22, ['Did you mean "short sword"?']),
        ('"The Yard"', "“The Yard”", 1, ["curly quotes"]),
        ('"The Yard"', '"The Yard”', 1, ["curly quotes"]),
        ('"The Yard"', '"The Yard', 1, ['closing "']),
        ('"The Yard"', "'The Yard", 1, ["closing '"]),
        ('"The Yard"', "The Yard", 1, ['name = "The Yard"']),
        ('"The Yard"', '"\\u001b[2J"', 1, ["control character"]),
        ("#......#", "#..\t...#", 7, ["tab"]),
        ("#......#", "#..\u00a0...#", 7, ["no-break space"]),
        ("#......#", "#..?...#", 7, ['"?"', "[legend]"]),
        ("#......#", "#..G...#", 7, ['Did you mean "g"?']),
        ("#\n'''", "#\n", 3, ["map", "'''", "missing"]),
        ("[4, 3]", "[7, 3]", 18, ["[7, 3]", "wall"]),
        ("[4, 3]", "[0, 0]", 18, ["void"]),
        ("[4, 3]", "[8, 3]", 18, ["outside", "[7, 4]"]),
        ("[4, 3]", "[6, 2]", 18, ["taken by Goblin"]),
        ("[4, 3]", '"4, 3"', 18, ["[column, row]"]),
        ("[4, 3]", "4, 3", 18, ["at = [4, 3]"]),
        ("[4, 3]", "[4 3]", 18, ["at = [4, 3]"]),
        ("[4, 3]", "[4, 3", 18, ["]"]),
        ("at = [4, 3]\n", "", 15, ["at is missing"]),
        ("= 5", "= 100", 19, ["melee", "100", "0 to 99"]),
        ("= 5", "= -1", 19, ["-1"]),
        ("= 5", "= 4.5", 19, ["4.5", "whole"]),
        ("= 5", "= true", 19, ["true", "whole"]),
        ("= 5", '= "5"', 19, ["without quotes"]),
        ("= 5", "= 05", 19, ["melee = 5"]),
        ("= 5", "=", 19, ["missing"]),
        ("melee = 5", "melee: 5", 19, ["melee = 5"]),
        ("melee = 5", "alert = False", 19, ["alert = false"]),
        ("melee = 5", "melee = 5\nmelee = 6", 20, ["melee", "twice"]),
        ("melee = 5", "melee = 5\nMelee = 6", 20, ["twice"]),
        ("melee = 5", "dark = true", 19, ["dark must stand above [[unit]]"]),
        ("melee = 5", "d20 = { dodge = 21 }", 19, ["dodge", "0 to 20"]),
        ("melee = 5", "d20 = { class = 'mage', intelligence = 8 }", 19, ["10"]),
        ("melee = 5", "follow = 'Bargan'", 19, ['Did you mean "Barghan"?']),
        ("melee = 5", "patrol = [[2, 2], [3, 2]]", 19, ["[3, 2]", "tree"]),
        ('"leather", "short', '"leather" "short', 20, ["comma"]),
        ('["leather", "short sword"]', "[leather, short sword]", 20, ['["leather", "short sword"]']),
        ('g = "goblin"', 'g = "goblin"\n^ = "tree"', 14, ['"^" = "tree"']),
        ('g = "goblin"', 'g = "goblin"\nxy = "tree"', 14, ["single character"]),
        ('g = "goblin"', 'g = "goblin"\nx = { height = nan }', 14, ["metres"]),
        ('g = "goblin"', 'g = "goblin"\nx = { terrain = "dirt", current = "rapids" }', 14, ["no current"]),
        ("[legend]", "rules = 'd21'\n[legend]", 11, ['Did you mean "d20"?']),
        ("[legend]", "[[object]]\nkind = 'secret door'\nat = [2, 2]\n[legend]", 13, ["needs a wall"]),
        ("[legend]", "[[objective]]\ngoal = 'reach'\n[legend]", 11, ["area is missing"]),
        ("[legend]", "[[trigger]]\non = 'start'\nround = 2\n[legend]", 13, ["does not apply"]),
    ],
)
def test_one_mistake_gives_one_fault_with_line_cause_and_cure(right, wrong, line, words):
    assert right in YARD
    error = only_error(YARD.replace(right, wrong))
    assert (error.line, [word for word in words if word not in error.message]) == (line, []), error.message


def test_all_faults_at_once_even_after_one_of_syntax():
    text = YARD.replace('"The Yard"', "“Yard”").replace("#......#", "#..?...#").replace("leather", "lether")
    errors = parse_level(text).errors
    assert [(error.line, error.at) for error in errors] == [(1, None), (7, (3, 3)), (20, None)]


def test_a_map_below_a_heading():
    assert only_error("[legend]\ng = 'goblin'\nmap = '''\ng.\n'''") == (
        3,
        "map must stand above [legend], before the first heading of the file.",
        None,
    )


def test_an_open_map_is_not_closed_by_the_next_text():
    assert only_error("map = '''\n..\n\ndescription = '''\nA field.\n'''").line == 1


@pytest.mark.parametrize(("encoding", "line"), [("latin-1", 16), ("utf-16", 1)])
def test_a_file_that_is_not_utf_8(tmp_path, encoding, line):
    (tmp_path / "yard.toml").write_bytes(YARD.replace("Snag", "Bjørn").encode(encoding))
    [error] = read_level(tmp_path / "yard.toml").errors
    assert (error.line, "UTF-8" in error.message) == (line, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (text_of("." * 513), "513 tiles wide"),
        (text_of("./" * 513), "513 tiles high"),
        (text_of("g" * 501, "[legend]\ng = 'goblin'"), "500 units"),
        ("map = '.'\n" + "[[unit]]\n" * 501, "500 units"),
        (text_of("g" * 500 + ".", "[legend]\ng = 'goblin'\n[[unit]]\nat = [500, 0]"), "501 units"),
        ("#" * (8 * 2**20 + 1), "8 MB"),
        ("a = " + "[" * 5000 + "]" * 5000, "nested"),
        ("a" + ".a" * 100_000 + " = 1", "nested"),
        ("a = 0x" + "f" * 5000, "digits"),
    ],
    ids=lambda value: value[:12],
)
def test_limits(text, words):
    assert words in only_error(text).message


def test_the_largest_level_is_allowed():
    level = sound(text_of("g" * 500 + "." * 12 + ("/" + "." * 512) * 511, "[legend]\ng = 'goblin'"))
    assert (len(level.units), len(level.layout.rows), len(level.layout.rows[0])) == (500, 512, 512)


CAST = """[legend]
A = "Aleena"
B = "Barghan"
g = "goblin"
L = { kind = "Leena", side = "party", bound = true }
"^" = { height = 6 }
"""
REACH, ESCAPE = (f"[[objective]]\ngoal = '{goal}'\narea = [3, 0]\n" for goal in ("reach", "escape"))
BARRED = "[[object]]\nkind = 'door'\nat = [2, 0]\nbarred = true\n"


@pytest.mark.parametrize(
    ("rows", "rest", "words"),
    [
        ("#####/#...#/#.../#####", "", "The row on line 4 ends early on open ground"),
        ("#####/#.#/#####", "", None),
        ("..", '# = "tree"', '"#" needs quotes'),
        ('#="./....', "", None),
        (".#/#.", "", "Sight slips between the walls at [1, 0] and [0, 1]"),
        ("#./.#", "", "[0, 0] and [1, 1]"),
        (".T/T.", "", None),
        ("B.~.", REACH, "nobody can get to [3, 0] without swimming"),
        ("BA~.", REACH, None),
        ("BA~.", ESCAPE, "Barghan cannot get to [3, 0] without swimming"),
        ("@.~.", ESCAPE, "without swimming"),
        ("B.^^", REACH, "without climbing"),
        ("^^../.^..", REACH + "[[unit]]\nkind = 'Barghan'\nat = [0, 1]", "Barghan is walled in"),
        ("^B^./^^^.", REACH, None),
        ("B~.~/~.~.", "[[objective]]\ngoal = 'reach'\narea = [3, 1]", None),
        ("B.~.", REACH + "[[trigger]]\non = 'start'\nchange = { area = [2, 0], terrain = 'bridge' }", None),
        ("B.#.", REACH + "[[object]]\nkind = 'secret door'\nat = [2, 0]", None),
        ("B...", REACH + BARRED, "Open a way"),
        ("B...", REACH + BARRED + "[[object]]\nkind = 'lever'\nat = [1, 0]\nopens = 'door'", None),
        ("B.~~L", "[[objective]]\ngoal = 'rescue'\nwho = 'Leena'", "nobody can get to Leena"),
        ("A.#B...g", "", "Aleena is walled in"),
        ("A...#g", "", "The foes cannot all be defeated"),
        ("B.~~g", "", None),
        ("A..", "[[objective]]\ngoal = 'fetch'\nitem = 'amulet'", 'there is no "amulet"'),
        ("A..", "[[unit]]\nkind = 'wolf'\nat = [2, 0]\nreserve = true", "Wolf never comes on"),
        ("A..", "[[unit]]\nkind = 'wolf'\nat = [2, 0]\nside = 'enemey'", 'Did you mean "enemy"?'),
        ("A.g", "[[trigger]]\non = 'start'\nsay = ['Aleena', 'Hello']", "read as narration"),
    ],
)
def test_warnings(rows, rest, words):
    found = warnings_of(text_of(rows, CAST + rest))
    assert words in found[0] if words else found == [], found


def test_references_to_nothing_are_left_out():
    triggers = """trigger = [
        { on = "start", alert = ["Gobiln", "Aleena"] },
        { on = "fall", name = "first", who = "Nobody", check = { skill = "melee", dr = 5 } },
        { on = "passed", of = "first" },
    ]
    """
    level, _, warnings, _ = parse_level(text_of("A.g", triggers + CAST))
    assert [(trigger.on, trigger.alert) for trigger in level.triggers] == [("start", ("Aleena",))]
    assert [warning.line for warning in warnings] == [5, 6, 7]
    assert 'Did you mean "Goblin"?' in warnings[0].message
