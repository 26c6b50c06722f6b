"""The processes in which the lab's battles are played. Unlike a pool's, they can be ended in the middle of a battle."""

import multiprocessing
import os
import signal
from contextlib import suppress
from typing import TYPE_CHECKING

from game.ai.lab import Outcome, Result, Trial, cores, play
from game.battle.battle import UnplayableError
from game.content.level import Level
from game.grid.grid import Grid

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_MOST_WORKERS = 8


class Run:
    def __init__(self, level: Level, battles: int) -> None:
        self.battles, self.result, self.fault = battles, Result(), ""
        # Forking would copy the window and its threads. One core is left to the window.
        context, jobs = multiprocessing.get_context("spawn"), min(max(1, cores() - 1), _MOST_WORKERS)
        self._workers = {}
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(theirs, level, range(job, battles, jobs)), daemon=True)
            worker.start()
            theirs.close()
            self._workers[ours] = worker

    @property
    def running(self) -> bool:
        return bool(self._workers)

    def gather(self) -> None:
        """Adds up the battles that have ended, without waiting."""
        for pipe in list(self._workers):
            try:
                while pipe.poll():
                    news: Outcome | str = pipe.recv()
                    if isinstance(news, str):
                        self.fault = news
                    else:
                        self.result.add(news)
            except (EOFError, OSError):
                self._end(pipe)
                if not self.running and self.result.battles < self.battles:
                    self.fault = self.fault or "The lab stopped before all its battles were played."

    def stop(self) -> None:
        for pipe in list(self._workers):
            self._end(pipe)

    def _end(self, pipe: "Connection") -> None:
        worker = self._workers.pop(pipe)
        worker.kill()
        worker.join()
        pipe.close()


def _work(pipe: "Connection", level: Level, numbers: range) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(2)
    trial, grid = Trial(level), Grid(level.layout)
    with suppress(BrokenPipeError):  # the editor has gone
        try:
            for number in numbers:
                pipe.send(play(trial, number, grid))
        except UnplayableError as error:
            pipe.send(str(error))
