"""Whole battles on the mirror map, played by the computer."""

import statistics

from game.ai.lab import Trial, play
from game.content.level import ENEMY, PARTY
from game.grid.grid import Grid
from tests.benchmarks import levels
from tests.benchmarks.baselines import bare_battle
from tests.benchmarks.measuring import Baseline, Row, python, timed
from tests.benchmarks.window import level_of

_BATTLES = 1000


def rows(folder):
    level = level_of(levels.mirror())
    grid, turns, times = Grid(level.layout), [], []
    for first in range(0, 400, 80):  # in turns with the baseline, so that drift touches both alike
        turns.append(bare_battle())
        times += [timed(play, Trial(level), number, grid) for number in range(first, first + 80)]
    normal, baseline = statistics.median(times), statistics.median_low(turns)
    yield Row("A simulated battle at normal, median of 400", normal, baseline=baseline, goal=15)
    trial = Trial(level, players={PARTY: "hard", ENEMY: "hard"})
    hard = statistics.median(timed(play, trial, number, grid) for number in range(100))
    yield Row("The same at hard, median of 100", hard, baseline=Baseline("normal", normal), goal=10)
    (path := folder / "mirror.toml").write_text(levels.mirror())
    before = bare_battle()
    whole = timed(python, "-m", "game", "simulate", path, "-n", _BATTLES, "--jobs", 1)
    baseline = statistics.median_low((before, bare_battle(), bare_battle()))
    yield Row("The mean in `amar simulate`, with its start", whole / _BATTLES, baseline=baseline, goal=15)
