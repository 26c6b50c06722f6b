"""The system of docs/adding-a-rule-system.md, added to a copy of the game just as that page says."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from game.folders import ASSETS

ROOT = Path(__file__).parents[2]
LEVEL = """
rules = "pluck"
map = '''
A.......g
E...~...g
'''
[legend]
A = "Aleena"
E = "Endragoel"
g = { kind = "goblin", pluck = { nerve = 1 } }
"""
PLAY = """
import json
from pathlib import Path
from game.ai.player import choose
from game.battle.battle import Battle
from game.content.reader import read_level
from game.storage import characters
from game.ui.scenes.characters import CharacterList
from tests.ui.harness import Player

battle = Battle.start(read_level(Path("level.toml")).level, seed=1)
while not battle.state.winner and battle.state.round < 30:
    battle.do(choose(battle.view(battle.side_to_act), "normal"))
player = Player(CharacterList())
for label in ("Pluck", "Nerve: plus", "Next", "Suggest one", "Save"):
    player.click(label)
player.press("f1")
player.click("The character")
scores = [unit.kit.sheet["nerve"] for unit in battle.state.units]
print(json.dumps([battle.state.winner, scores, characters.stored()[0].character.own, player.sees("and 5 Body")]))
"""


def test_it_plays_a_level_makes_a_character_and_has_a_book(tmp_path):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/adding-a-rule-system.md").read_text("utf-8"), re.S))
    for folder in ("game", "tests/ui"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("svg", "sound", "ground"))
    (tmp_path / "game/rules/pluck.py").write_text(blocks["python"], "utf-8")
    (tmp_path / "assets/book/pluck.toml").write_text(blocks["toml"], "utf-8")
    with (tmp_path / "game/rules/systems.py").open("a") as systems:
        systems.write('from game.rules.pluck import Pluck\nRULESETS["pluck"] = Pluck()\n')
    (tmp_path / "tests/__init__.py").touch()
    (tmp_path / "level.toml").write_text(LEVEL)
    run = subprocess.run([sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    winner, *rest = json.loads(run.stdout)
    assert winner in ("party", "enemy")
    assert rest == [[4, 1, 3, 1], {"pluck": {"nerve": 4}}, True]
