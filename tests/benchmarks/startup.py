"""From the start of a process to its first whole frame, with no settings or saves yet."""

import statistics
import tempfile
from functools import partial

from tests.benchmarks import levels
from tests.benchmarks.baselines import BARE_WINDOW
from tests.benchmarks.measuring import Baseline, Row, python, timed

_UNTIL_SHOWN = """
import os, sys
from game.cli.main import main
from game.ui.window import Window
flip = Window.flip
Window.flip = lambda window: (flip(window), os._exit(0))
main(sys.argv[1:])
"""
_RUNS = 9


def until_shown(folder, *arguments):
    return timed(partial(python, "-c", _UNTIL_SHOWN, *arguments, AMAR_HOME=tempfile.mkdtemp(dir=folder)))


def rows(folder):
    (mirror := folder / "mirror.toml").write_text(levels.mirror())
    play = partial(until_shown, folder, "play", "--size", "1600x900", "--seed", "1")
    works = {
        "Start to the main menu": (partial(until_shown, folder), 2.2),
        "Start to the battlefield: the mirror map": (partial(play, mirror), 6),
        "Start to the battlefield: cave-mouth": (partial(play, "cave-mouth"), 6),
    }
    # They take turns, so that drift touches all alike. The first turn writes the bytecode, and does not count.
    turns = [[timed(python, "-c", BARE_WINDOW), *(work() for work, _ in works.values())] for _ in range(1 + _RUNS)]
    bare, *medians = map(statistics.median, zip(*turns[1:], strict=True))
    for (name, (_, goal)), median in zip(works.items(), medians, strict=True):
        yield Row(name, median, baseline=Baseline("bare_window", bare), goal=goal)
