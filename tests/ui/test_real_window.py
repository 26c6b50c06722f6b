"""The installed path from end to end: a process, an X server, and real mouse and key events."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.battle.battle import Battle
from game.content.reader import read_level
from game.storage import saves, slots
from tests.ui.battlefield import Commander

LEVEL = """
map = '''
B..g...
.......
.....g.
'''
[legend]
B = { kind = "Barghan", melee = 30, awareness = 30, gear = ["great axe"] }
g = { kind = "goblin", behaviour = "hold", missile = 0, body_points = 1 }
"""
SIZE = (1280, 720)
PATIENCE_SECONDS = 60

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("Xvfb") and shutil.which("xdotool"))), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*SIZE), "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def saved_when(condition, path, nudge=lambda: None):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        nudge()
        time.sleep(0.15)
        if path.exists() and condition(state := saves.read(path).state):
            return state
    raise AssertionError("the game never got there")


def test_a_level_is_won_in_a_real_window(display, tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(LEVEL)
    goblin = Commander(Battle.start(read_level(path).level, seed=1), size=SIZE).field.show.camera.rect_of((3, 0)).center
    environment = os.environ | {
        "DISPLAY": display,
        "SDL_VIDEODRIVER": "x11",
        "SDL_VIDEO_WINDOW_POS": "0,0",
        "AMAR_HOME": str(tmp_path / "real"),
    }
    autosave, quick = (tmp_path / "real" / "saves" / slot.name for slot in (slots.autosave(), slots.quick_save()))

    def xdotool(*words):
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True)

    command = [sys.executable, "-m", "game", "play", str(path), "--seed", "1", "--size", "{}x{}".format(*SIZE)]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as game:
        try:
            saved_when(lambda state: True, autosave)
            assert "libGL" not in Path(f"/proc/{game.pid}/maps").read_text()
            xdotool("mousemove", *goblin, "sleep", 0.3, "click", 1)
            saved_when(lambda state: not state.units[1].up, quick, lambda: xdotool("key", "F5"))
            saved_when(lambda state: state.round > 1, autosave, lambda: xdotool("key", "space", "sleep", 0.5))
            state = saved_when(lambda state: state.winner, autosave, lambda: xdotool("key", "e", "Return", "sleep", 1))
        finally:
            game.terminate()
        assert "Traceback" not in game.stderr.read()
    assert state.winner == "party"
    assert state.units[0].deeds.felled == 2
