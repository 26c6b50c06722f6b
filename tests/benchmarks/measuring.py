"""Clocks, child processes, and the rows that are printed."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Baseline(NamedTuple):
    name: str
    ms: float


class Row(NamedTuple):
    work: str
    figure: float
    unit: str = "ms"
    baseline: Baseline | None = None
    goal: float | None = None  # the most that is allowed: of the ratio if there is a baseline, else of the figure

    def __str__(self):
        score = self.figure / self.baseline.ms if self.baseline else self.figure
        beside = f"{score:6.2f} x {self.baseline.name} ({self.baseline.ms:.2f} ms)" if self.baseline else ""
        verdict = "" if self.goal is None else f"goal {self.goal:<4g} {'met' if score <= self.goal else 'MISSED'}"
        return f"{self.work:<58}{self.figure:9.2f} {self.unit:<3}{beside:<38}{verdict}".rstrip()


def timed(work, *arguments):
    """Milliseconds."""
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def median_of(runs, work):
    return statistics.median(timed(work) for _ in range(runs))


def percentile(times, share):
    return sorted(times)[int(len(times) * share)]


def python(*arguments, typed="", **variables):
    """Runs a process to its end, with bytecode cached as in an installed game. Gives what it printed."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=environment | variables, input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def apart(function, *arguments):
    """Calls a function in a new process, so that memory and caches start empty. It gives numbers."""
    call = f"from {function.__module__} import {function.__name__} as work; print(*work(*{arguments!r}))"
    return [float(word) for word in python("-c", call).split()]


def megabytes(field):
    """Of this process, on Linux: "VmRSS" now, or "VmHWM" at its peak."""
    line = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith(field))
    return int(line.split()[1]) / 1024
