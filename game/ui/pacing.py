"""Keeps frames short: tells work that can wait how late the frame is, and keeps the interpreter's own pauses out."""

import gc
import math
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
_TURN_SECONDS = 0.0005  # the longest that a thinking or saving thread keeps the window's thread waiting
_YOUNG, _YOUNG_OVERDUE = 1200, 30_000  # new objects between two collections of garbage
_EARLY = 0.006  # seconds; a frame that ends sooner has time for one
_DUE, _OVERDUE = 20, 2000  # collections of the middle generation since the last full one
_began = math.inf
_deferred: list[Callable[[], object]] = []
_rivals: set[Future[Any]] = set()


@contextmanager
def frame(whole: bool) -> Iterator[None]:
    """A `whole` frame is never late, so nothing in it is put off."""
    global _began
    _began = math.inf if whole else time.perf_counter()
    try:
        yield
        while _deferred:
            _deferred.pop(0)()
        # The more garbage has gathered, the later a frame may be, or on a slow machine it would all wait for one.
        if (due := gc.get_count()[0] / _YOUNG) > 1 and spent() < _EARLY * due:
            gc.collect(min(1, gc.get_count()[1] // 2))
    finally:
        _began = math.inf
        _deferred.clear()


def afterwards(start: Callable[[], object]) -> None:
    """Starts another thread's work once the frame is drawn, since until then the two would share the interpreter."""
    start() if _began == math.inf else _deferred.append(start)


def rival(work: Future[T]) -> Future[T]:
    """Notes another thread's work in Python, which halves the pace of any frame that it lasts into."""
    _rivals.add(work)
    work.add_done_callback(_rivals.discard)
    return work


def crowded() -> bool:
    return bool(_rivals) and _began != math.inf


def spent() -> float:
    """The seconds that this frame has taken so far."""
    return max(0.0, time.perf_counter() - _began)


def ready(future: Future[Any], by: float) -> bool:
    """Waits for it until so many seconds into the frame."""
    return future.done() or bool(wait([future], None if _began == math.inf else max(0.0, by - spent())).done)


@contextmanager
def smooth_frames() -> Iterator[None]:
    """Unless it is long overdue, young garbage is left to a quick frame, and a full collection to `tidy`."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_TURN_SECONDS)
    gc.set_threshold(_YOUNG_OVERDUE, 2, _OVERDUE)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


def tidy() -> None:
    """For a moment at which nothing moves."""
    if gc.get_count()[2] >= _DUE:
        gc.collect()
