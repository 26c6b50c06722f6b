"""The game and the editor are killed while they save, and what they leave has to open."""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pygame

from game.battle.history import repeat
from game.content.library import find_level
from game.content.reader import parse_level, read_level
from game.storage import saves, slots
from game.ui.app import App
from game.ui.battle.keeper import wait_for_writes
from game.ui.editor.keeping import recoveries
from game.ui.editor.start import edit_file
from game.ui.launch import play_level
from tests.benchmarks import levels
from tests.ui.harness import key_events

_PATIENCE = 60  # seconds


def _keep_playing(app, folder):
    """Ends turns, each of which autosaves, and quick-saves in between."""
    play_level(app, read_level(find_level("cave-mouth")).level, party=())
    while True:
        app.step([*key_events("space"), *key_events("f5")], 0.1)
        wait_for_writes()
        yield slots.autosave().exists()


def _keep_editing(app, folder):
    """Each dab writes the recovery draft, and every other one is saved."""
    edit_file(app, folder / "level.toml")
    editor = app.scenes[-1]
    for turn in count():
        editor.desk.terrain = ("mud", "dirt", "rough")[turn % 3]
        editor.hand.press((0, 0))
        editor.hand.release()
        app.step(key_events("ctrl+s") if turn % 2 else (), 0.1)
        yield turn > 0


def _kill_while_saving(work, folder, chance):
    """Gives whether a file was half written at that moment."""
    command = [sys.executable, "-m", __name__, work.__name__, str(folder)]
    options = {"cwd": Path(__file__).parents[2], "env": os.environ | {"AMAR_HOME": str(folder)}}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as victim:
        try:
            assert victim.stdout.readline() == "saved\n"
            time.sleep(chance.uniform(0, 0.1))
            deadline = time.monotonic() + _PATIENCE
            while not any(folder.rglob(".*.tmp")):
                assert victim.poll() is None and time.monotonic() < deadline, "It has stopped saving."
            time.sleep(chance.choice((0, 0, chance.uniform(0, 0.002))))
        finally:
            victim.kill()
    return any(folder.rglob(".*.tmp"))


def game_trial(seed, folder):
    torn = _kill_while_saving(_keep_playing, folder, random.Random(seed))
    with patch.dict(os.environ, AMAR_HOME=str(folder)):
        assert {slots.autosave(), slots.quick_save()} <= set(slots.saves())
        for path in slots.saves():
            history = saves.read(path).resumed()
            replay = history.at_start()
            for command, checksum in history.record.commands:
                repeat(replay, command, checksum)
            assert replay.checksum() == history.battle.checksum()
    return Counter({"kills": 1, "with a file half written": torn})


def editor_trial(seed, folder):
    (path := folder / "level.toml").write_text(levels.country(levels.SMALL))
    torn = _kill_while_saving(_keep_editing, folder, random.Random(seed))
    assert path.read_text() != levels.country(levels.SMALL)
    with patch.dict(os.environ, AMAR_HOME=str(folder)):
        drafts = recoveries()
    assert len(drafts) == len(list(folder.glob("drafts/*.json")))
    for text in (path.read_text(), *(draft.text for draft in drafts)):
        assert len(parse_level(text, path).level.units) == levels.SMALL.units
    return Counter({"kills": 1, "with a file half written": torn})


def _be_the_victim(work, folder):
    app, deadline = App((1024, 576)), time.monotonic() + 2 * _PATIENCE
    app.change_settings(animation_speed="instant")
    turns = work(app, folder)
    next(filter(None, turns))
    print("saved", flush=True)
    # It ends by itself, should its parent be gone.
    while time.monotonic() < deadline:
        next(turns)
    pygame.quit()


if __name__ == "__main__":
    _be_the_victim(globals()[sys.argv[1]], Path(sys.argv[2]))
