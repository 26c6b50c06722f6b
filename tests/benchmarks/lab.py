"""Memory over 10,000 simulated battles in one process."""

from game.ai.lab import Result, Trial, outcomes
from game.cli.main import tune_process
from tests.benchmarks import levels
from tests.benchmarks.measuring import Row, apart, megabytes
from tests.benchmarks.window import level_of

_COUNTS = (100, 1000, 2500, 5000, 7500, 10_000)


def held():
    tune_process()
    result = Result()
    for outcome in outcomes(Trial(level_of(levels.mirror())), _COUNTS[-1]):
        result.add(outcome)
        if result.battles in _COUNTS:
            yield megabytes("VmRSS")


def rows(folder):
    for battles, memory in zip(_COUNTS, apart(held), strict=True):
        yield Row(f"Held after {battles:,} battles", memory, "MB")
