import json
import re
import shutil
from pathlib import Path

import pytest

from game.cli.loading import load_level
from game.cli.main import main
from game.content import definitions, mission, things, units
from game.content.kinds import BUILT_IN_GEAR, KINDS
from game.content.library import find_level, levels
from game.content.reader import parse_level
from game.content.table import TOP_KEYS
from game.folders import LEVELS
from game.grid.terrain import TERRAINS
from game.names import keyword
from game.rules.systems import RULESETS
from tests.content.samples import YARD, png

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = [
    example
    for page in ("levels.md", "tiled.md")
    for example in re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
]


@pytest.fixture
def own(home):
    folder = home / "levels"
    folder.mkdir(parents=True)
    (folder / "my-yard.toml").write_text(YARD)
    (folder / "broken.toml").write_text(YARD.replace("melee", "mele"))
    return folder


def test_check_in_text(own, capsys):
    assert main(["check", "My Yard"]) == 0
    assert main(["check", str(own / "broken.toml"), "my-yard"]) == 1
    summary = f'{own / "my-yard.toml"}: "The Yard" is sound: 8 x 5 tiles, 22 walls, 3 units.'
    fault = f'{own / "broken.toml"}:19: unit: the key "mele" is unknown. Did you mean "melee"?'
    assert capsys.readouterr().out.splitlines() == [summary, fault, summary]


def test_check_in_json(own, capsys):
    assert main(["check", "--json", "my-yard", "broken", "my-yrad", str(own), "x" * 300]) == 1
    good, broken, unknown, folder, long = map(json.loads, capsys.readouterr().out.splitlines())
    expected = {"ok": True, "name": "The Yard", "width": 8, "height": 5, "walls": 22, "units": 3, "errors": []}
    assert good.items() >= (expected | {"warnings": []}).items()
    assert (broken["ok"], broken["errors"][0]["line"], long["ok"]) == (False, 19, False)
    assert 'Did you mean "my-yard"?' in unknown["errors"][0]["message"]
    assert "folder" in folder["errors"][0]["message"]


def test_other_commands_get_a_level_or_status_1(own, capsys):
    assert load_level("The Yard").name == "The Yard"
    with pytest.raises(SystemExit) as stop:
        load_level("broken")
    assert (stop.value.code, capsys.readouterr().err.split(": ")[0]) == (1, f"{own / 'broken.toml'}:19")


def test_the_users_folder(own, capsys):
    pack = shutil.copytree(LEVELS / "tiled-example", own / "pack")
    shutil.copy(pack / "toll-bridge.tmx", pack / "loose.tmx")
    for name in ("campaign.toml", "shared.toml", "tileset.json"):
        (pack / name).write_text("")
    found = [(entry.id, entry.pack, entry.fault and entry.fault.line) for entry in levels() if not entry.shipped]
    assert found == [("broken", None, 19), ("my-yard", None, None), ("toll-bridge", pack, None), ("loose", pack, None)]
    assert find_level("toll-bridge").is_relative_to(LEVELS)
    assert main(["levels", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert {"id": "my-yard", "name": "The Yard", "path": str(own / "my-yard.toml")} in listed


def test_every_shipped_level_is_sound():
    assert [(entry.id, entry.fault) for entry in levels() if entry.fault] == []


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_in_the_docs_loads_without_a_warning(example, tmp_path):
    folder = shutil.copytree(LEVELS / "tiled-example", tmp_path / "example")
    (folder / "orc.png").write_bytes(png(64, 64))
    reading = parse_level(example, folder / "example.toml")
    assert reading.errors + reading.warnings == ()


def test_the_reference_names_every_key_and_keyword():
    named = {keyword(word) for word in re.findall(r"`([^`\n]+)`", (DOCS / "levels.md").read_text("utf-8"))}
    keys = (*TOP_KEYS, *units.UNIT_KEYS, *things.THING_KEYS, *definitions.CELL_KEYS, *mission.TRIGGER_KEYS)
    fields = (field for rules in RULESETS.values() for field in rules.fields if field != "specialty")
    assert {*keys, *fields, *KINDS, *BUILT_IN_GEAR, *TERRAINS} - named == set()
