"""Imports make many objects and no garbage, so the collector is kept from going through them again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    gc.disable()
    try:
        yield
    finally:
        # This makes all that exists now old, without looking at it.
        gc.freeze()
        gc.unfreeze()
        gc.enable()
