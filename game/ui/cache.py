"""A cache for surfaces, bounded by memory: a count says little when one may be a letter and the next a 4K panel."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import ParamSpec, TypeVar

from pygame import Surface

P = ParamSpec("P")
Picture = TypeVar("Picture", bound=Surface | tuple[Surface, object])  # alone, or with such a thing as its anchor


def surface_cache(megabytes: int) -> Callable[[Callable[P, Picture]], Callable[P, Picture]]:
    def decorate(make: Callable[P, Picture]) -> Callable[P, Picture]:
        kept: OrderedDict[object, Picture] = OrderedDict()
        used, lock = 0, Lock()  # previews are painted on a thread of their own

        def cached(*args: P.args, **named: P.kwargs) -> Picture:
            nonlocal used
            key = (args, *named.items()) if named else args
            with lock:
                if (surface := kept.get(key)) is not None:
                    kept.move_to_end(key)
                    return surface
            surface = make(*args, **named)
            with lock:
                if kept.setdefault(key, surface) is surface:
                    used += _weight(surface)
                while used > megabytes * 2**20 and len(kept) > 1:
                    used -= _weight(kept.popitem(last=False)[1])
            return surface

        return cached

    return decorate


def _weight(picture: Surface | tuple[Surface, object]) -> int:
    surface = picture[0] if isinstance(picture, tuple) else picture
    return 4 * surface.width * surface.height + 500
