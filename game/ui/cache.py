"""Pictures that are kept for use again, within allowances of memory that go by the window's size."""

import sys
from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from pygame import Surface

P = ParamSpec("P")
Picture = TypeVar("Picture", bound=Surface | tuple[Surface, object])  # alone, or with such a thing as its anchor
_LEAST_SCREEN = 1920 * 1080


class _Shelf:
    """Decorates a function that makes pictures. What that then gives is shared: copy it before drawing on it."""

    def __init__(self, screenfuls: float) -> None:
        self._kept: OrderedDict[object, Any] = OrderedDict()  # the longest unused first
        self._lock = Lock()  # other threads read ahead, and paint previews
        self._screenfuls, self._pixels, self.screen = screenfuls, 0, _LEAST_SCREEN

    def __call__(self, make: Callable[P, Picture]) -> Callable[P, Picture]:
        kept, lock = self._kept, self._lock

        def cached(*args: P.args, **named: P.kwargs) -> Picture:
            key = (make, args, *named.items()) if named else (make, args)
            with lock:
                picture: Picture | None = kept.get(key)
                if picture is not None:
                    kept.move_to_end(key)
                    return picture
            return self._keep(key, make(*args, **named))

        return cached

    def _keep(self, key: object, picture: Picture) -> Picture:
        with self._lock:
            if self._kept.setdefault(key, picture) is picture:
                self._pixels += _weight(picture)
            while self._pixels > self._screenfuls * self.screen and len(self._kept) > 1:
                self._pixels -= _weight(self._kept.popitem(last=False)[1])
        return picture


# Apart, so that zooming does not push out the panels' pieces.
interface_cache, scenery_cache = _Shelf(screenfuls=1), _Shelf(screenfuls=1.75)


def fit_to(window: Surface) -> None:
    interface_cache.screen = scenery_cache.screen = max(_LEAST_SCREEN, window.width * window.height)


def _weight(picture: Surface | tuple[Surface, object]) -> int:
    surface = picture[0] if isinstance(picture, tuple) else picture
    return surface.width * surface.height + 150  # for its key and its header


def forget_reckonings() -> None:
    """Empties the game's bounded `lru_cache`s, since the odds and routes of one battle seldom serve the next."""
    for name, module in list(sys.modules.items()):
        for each in list(vars(module).values()) if name.startswith("game.") else ():
            if hasattr(each, "cache_parameters") and each.cache_parameters()["maxsize"]:
                each.cache_clear()
