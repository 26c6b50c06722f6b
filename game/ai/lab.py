"""The balance lab: the computer plays a level many times, and the results are added up."""

import math
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from multiprocessing.pool import Pool
from typing import NamedTuple

from game.ai.player import choose
from game.battle.battle import Battle
from game.battle.commands import Command
from game.battle.muster import Recruit
from game.battle.state import DRAW
from game.content.level import ENEMY, NEUTRAL, PARTY, Level
from game.grid.grid import Grid
from game.grid.terrain import Tile

ROUND_LIMIT = 100
_Z_95 = 1.959964
_SEED_STRIDE = 1_000_003  # so that runs with neighbouring seeds share no battles
_LARGEST_BATCH = 8


class Trial(NamedTuple):
    """All that decides a run's battles."""

    level: Level
    seed: int = 0
    rules: str | None = None
    players: Mapping[str, str] = {}  # by side; the others play at normal
    party: Sequence[Recruit] | None = None
    round_limit: int = ROUND_LIMIT

    def start(self, number: int, grid: Grid | None = None) -> Battle:
        """Raises UnplayableError."""
        return Battle.start(self.level, self.rules, None, self.seed * _SEED_STRIDE + number, self.party, grid)

    def commands(self, battle: Battle) -> Iterator[Command]:
        """Each has to be carried out before the next is asked for."""
        state = battle.state
        while not state.winner and state.round <= self.round_limit:
            side = battle.side_to_act
            yield choose(battle.view(side), self.players.get(side, "normal"))


class Fate(NamedTuple):
    name: str
    side: str
    dealt: int
    taken: int
    fell_at: Tile | None  # where it first went down, even if it was healed afterwards
    never_acted: bool  # it fell before its first turn
    died: bool


class Outcome(NamedTuple):
    number: int
    winner: str
    rounds: int
    timed_out: bool
    fates: tuple[Fate, ...]


@dataclass
class Figures:
    """One unit's totals over all battles."""

    side: str
    dealt: int = 0
    taken: int = 0
    fell: int = 0
    fell_before_acting: int = 0
    died: int = 0


@dataclass
class Result:
    """Totals, whose size does not grow with the number of battles and does not depend on their order."""

    battles: int = 0
    wins: dict[str, int] = field(default_factory=lambda: {PARTY: 0, ENEMY: 0})
    draws: int = 0
    timed_out: int = 0  # the draws that the round limit made
    lengths: Counter[tuple[str, int]] = field(default_factory=Counter)  # battles by winner (or DRAW) and rounds
    losses: Counter[tuple[str, int]] = field(default_factory=Counter)  # by winner, and how many of the party fell
    units: dict[str, Figures] = field(default_factory=dict)
    falls: dict[str, Counter[Tile]] = field(default_factory=dict)  # by side
    examples: dict[tuple[str, int, int], int] = field(default_factory=dict)  # the first battle of each kind

    def add(self, outcome: Outcome) -> None:
        self.battles += 1
        for fate in outcome.fates:
            figures = self.units.setdefault(fate.name, Figures(fate.side))
            figures.dealt += fate.dealt
            figures.taken += fate.taken
            figures.fell_before_acting += fate.never_acted
            figures.died += fate.died
            falls = self.falls.setdefault(fate.side, Counter())
            if fate.fell_at:
                figures.fell += 1
                falls[fate.fell_at] += 1
            if fate.side != NEUTRAL:
                self.wins.setdefault(fate.side, 0)
        if outcome.winner == DRAW:
            self.draws += 1
            self.timed_out += outcome.timed_out
        else:
            self.wins[outcome.winner] = self.wins.get(outcome.winner, 0) + 1
        fallen = sum(fate.side == PARTY and fate.fell_at is not None for fate in outcome.fates)
        self.lengths[outcome.winner, outcome.rounds] += 1
        self.losses[outcome.winner, fallen] += 1
        kind = (outcome.winner, outcome.rounds, fallen)
        self.examples[kind] = min(outcome.number, self.examples.get(kind, outcome.number))

    @property
    def sides(self) -> list[str]:
        """Those that fought or won."""
        return [side for side, wins in self.wins.items() if wins or side in self.falls]

    def rate(self, side: str = PARTY) -> float:
        return self.wins.get(side, 0) / max(1, self.battles)

    def interval(self, side: str = PARTY) -> tuple[float, float]:
        return wilson(self.wins.get(side, 0), self.battles)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for (_, rounds), count in self.lengths.items()) / max(1, self.battles)

    def rounds_at(self, share: float) -> int:
        """The length that this share of the battles do not exceed."""
        return _quantile(self.lengths, share)

    def typical(self, won: bool) -> int | None:
        """The number of the party's win, or loss, that is nearest to the middle in length and in the fallen."""

        def counts(winner: str) -> bool:
            return winner != DRAW and (winner == PARTY) == won

        rounds, fallen = (
            _quantile(Counter({key: count for key, count in tally.items() if counts(key[0])}), 0.5)
            for tally in (self.lengths, self.losses)
        )
        found = [(abs(r - rounds) + 2 * abs(f - fallen), n) for (w, r, f), n in self.examples.items() if counts(w)]
        return min(found)[1] if found else None


def _quantile(tally: Counter[tuple[str, int]], share: float) -> int:
    passed, total = 0, tally.total()
    for value, count in sorted((value, count) for (_, value), count in tally.items()):
        passed += count
        if passed >= share * total:
            return value
    return 0


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% score interval, which stays honest near 0 and 1."""
    if not trials:
        return 0, 1
    middle = successes + _Z_95**2 / 2
    half = _Z_95 * math.sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    return (middle - half) / scale if successes else 0, (middle + half) / scale if successes < trials else 1


def play(trial: Trial, number: int, grid: Grid | None = None) -> Outcome:
    battle = trial.start(number, grid)
    state = battle.state
    acted: set[int] = set()
    early: set[int] = set()
    falls: dict[int, Tile] = {}
    standing = [unit for unit in state.units if unit.health.status == "up"]
    for command in trial.commands(battle):
        acted.add(state.order[state.place])
        drawn = state.dice.drawn
        battle.do(command)
        for unit in standing if state.dice.drawn > drawn else ():
            if unit.health.status != "up" and unit.identity.number not in falls:
                falls[unit.identity.number] = unit.tile
                early |= {unit.identity.number} - acted
    fates = tuple(
        Fate(
            unit.name,
            unit.side,
            unit.deeds.dealt,
            unit.deeds.taken,
            falls.get(unit.identity.number),
            unit.identity.number in early,
            unit.health.status == "dead",
        )
        for unit in state.units
    )
    return Outcome(number, state.winner or DRAW, min(state.round, trial.round_limit), not state.winner, fates)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_work: tuple[Trial, Grid]


def _hire(trial: Trial) -> None:
    global _work
    # Ctrl-C reaches the whole process group, and only the parent should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _work = trial, Grid(trial.level.layout)


def _play_hired(number: int) -> Outcome:
    return play(_work[0], number, _work[1])


def outcomes(trial: Trial, battles: int, jobs: int = 1) -> Generator[Outcome, None, None]:
    """In order. With one job the battles are played here, as they are asked for; closing it ends any workers.

    esper's worlds are global, so a thread that runs beside another battle needs more than one job.
    """
    if jobs <= 1:
        grid = Grid(trial.level.layout)
        yield from (play(trial, number, grid) for number in range(battles))
        return
    jobs = max(1, min(jobs, battles))
    with _workers(trial, jobs) as pool:
        yield from pool.imap(_play_hired, range(battles), max(1, min(_LARGEST_BATCH, battles // (8 * jobs))))


def _workers(trial: Trial, jobs: int) -> Pool:
    # Forking would copy the window and its threads.
    context = multiprocessing.get_context("spawn")
    if threading.current_thread() is not threading.main_thread():
        return context.Pool(jobs, _hire, (trial,))
    # Workers inherit this, which covers them while they start up.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return context.Pool(jobs, _hire, (trial,))
    finally:
        signal.signal(signal.SIGINT, handler)
