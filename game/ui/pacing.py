"""Keeps the interpreter's own pauses out of frames that move."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_TURN_SECONDS = 0.0005  # the longest that a thinking or saving thread keeps the window's thread waiting
_DUE, _OVERDUE = 3, 300  # collections of the middle generation since the last full one


@contextmanager
def smooth_frames() -> Iterator[None]:
    """A full collection of garbage takes a frame or two, so it is left to `tidy` unless long overdue."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_TURN_SECONDS)
    gc.set_threshold(*thresholds[:2], _OVERDUE)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


def tidy(littered: bool) -> None:
    """For a moment at which nothing moves. A closed screen is few objects but many pixels, which `littered` tells."""
    if littered or gc.get_count()[2] >= _DUE:
        gc.collect()
