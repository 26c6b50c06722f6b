"""Remembering what is worked out from a map, for only as long as that map is in use."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from game.grid.grid import Grid

F = TypeVar("F", bound=Callable[..., Any])
_MOST_MAPS = 2  # one that is played, and one that is looked at meanwhile

_maps: set[Grid] = set()
_clearers: list[Callable[[], None]] = []


def map_cache(size: int) -> Callable[[F], F]:
    """An `lru_cache` for a function whose first argument is a grid. All of them start afresh with one map too many."""

    def decorate(function: F) -> F:
        # Only a miss comes here, so that a hit costs no call into Python.
        @wraps(function)
        def missed(grid: Grid, *arguments: Any) -> Any:
            _make_room(grid.base)
            return function(grid, *arguments)

        cached = lru_cache(size)(missed)
        _clearers.append(cached.cache_clear)
        return cast(F, cached)

    return decorate


def _make_room(base: Grid) -> None:
    if base not in _maps and len(_maps) >= _MOST_MAPS:
        _maps.clear()
        for clear in _clearers:
            clear()
    _maps.add(base)
