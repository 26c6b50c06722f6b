"""Keeps glibc from holding on to the memory of freed pictures. Elsewhere these do nothing."""

import ctypes
import sys

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_GLIBC = _LIBC if hasattr(_LIBC, "malloc_trim") else None
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # from malloc.h


def tune() -> None:
    """One pool for all threads, and pages of its own for anything larger than two chunks of landscape."""
    if _GLIBC:
        for option, value in ((_ARENA_MAX, 1), (_MMAP_THRESHOLD, 530_000), (_TRIM_THRESHOLD, 8_000_000)):
            _GLIBC.mallopt(option, value)


def release() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
