"""Pictures that are kept for use again. They share one allowance of memory, which goes by the window's size."""

import sys
from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from pygame import Surface

P = ParamSpec("P")
Picture = TypeVar("Picture", bound=Surface | tuple[Surface, object])  # alone, or with such a thing as its anchor
_SCREENFULS = 3
_LEAST_PIXELS = _SCREENFULS * 1920 * 1080


class _Shelf:
    def __init__(self) -> None:
        self.kept: OrderedDict[object, Any] = OrderedDict()  # the longest unused first
        self.pixels, self.most_pixels = 0, _LEAST_PIXELS
        self.lock = Lock()  # other threads read ahead, and paint previews

    def keep(self, key: object, picture: Picture) -> Picture:
        with self.lock:
            if self.kept.setdefault(key, picture) is picture:
                self.pixels += _weight(picture)
            while self.pixels > self.most_pixels and len(self.kept) > 1:
                self.pixels -= _weight(self.kept.popitem(last=False)[1])
        return picture


_shelf = _Shelf()


def fit_to(window: Surface) -> None:
    _shelf.most_pixels = max(_LEAST_PIXELS, _SCREENFULS * window.width * window.height)


def surface_cache(make: Callable[P, Picture]) -> Callable[P, Picture]:
    """What it gives is shared: copy it before drawing on it."""
    kept, lock = _shelf.kept, _shelf.lock

    def cached(*args: P.args, **named: P.kwargs) -> Picture:
        key = (make, args, *named.items()) if named else (make, args)
        with lock:
            picture: Picture | None = kept.get(key)
            if picture is not None:
                kept.move_to_end(key)
                return picture
        return _shelf.keep(key, make(*args, **named))

    return cached


def _weight(picture: Surface | tuple[Surface, object]) -> int:
    surface = picture[0] if isinstance(picture, tuple) else picture
    return surface.width * surface.height + 150  # for its key and its header


def forget_reckonings() -> None:
    """Empties the game's bounded `lru_cache`s, since the odds and routes of one battle seldom serve the next."""
    for name, module in list(sys.modules.items()):
        for each in list(vars(module).values()) if name.startswith("game.") else ():
            if hasattr(each, "cache_parameters") and each.cache_parameters()["maxsize"]:
                each.cache_clear()
