"""Whole battles on the mirror map, played by the computer."""

import statistics

from game.ai.lab import Trial, play
from game.grid.grid import Grid
from tests.benchmarks import levels
from tests.benchmarks.baselines import bare_battle
from tests.benchmarks.measuring import Row, timed
from tests.benchmarks.window import level_of


def rows(folder):
    level = level_of(levels.mirror())
    trial, grid, baseline = Trial(level), Grid(level.layout), bare_battle()
    median = statistics.median(timed(play, trial, number, grid) for number in range(200))
    yield Row("A simulated battle at normal, median of 200", median, baseline=baseline, goal=15)
