"""The surfaces that the landscape is painted on."""

import weakref
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

CHUNK = 256  # the side, in pixels, of the squares that are painted at a time


def opaque(size: tuple[int, int]) -> Surface:
    """In the pixel format of windows, whether or not there is one, so that blits take the fast path."""
    return Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


def from_pixels(pixels: NDArray[np.uint8] | NDArray[np.uint32]) -> Surface:
    """A surface on the memory of an array of [y, x] pixels, each of them blue, green, red and alpha."""
    return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")


def canvas() -> Surface:
    """For a chunk. It is not blank, since one that is let go is given out again."""
    spare = _spare()
    try:
        whole = spare.pop()
    except IndexError:
        # SDL copies rows of an odd length through the cache, in half the time of its aligned path.
        whole = opaque((CHUNK + 1, CHUNK))
    weakref.finalize(part := whole.subsurface(0, 0, CHUNK, CHUNK), spare.append, whole)
    return part


@lru_cache(maxsize=1)
def _spare() -> list[Surface]:
    """They go with `cache.forget_reckonings`."""
    return []
