"""Panels that have not changed since the last frame are one blit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar, TypeVarTuple

import pygame
from pygame import Rect, Surface

from game.ui.widgets import shapes
from game.ui.widgets.focus import Focus, Spot

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


@dataclass
class _Still:
    key: object
    spots: list[Spot]
    result: Any
    shown: bool
    picture: tuple[Surface, Rect] | None = None


@lru_cache(maxsize=1)
def _film(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA)


class Stills(Focus):
    def __init__(self) -> None:
        super().__init__()
        self._stills: dict[str, _Still] = {}
        self._photographed = False

    def begin(self, surface: Surface, scale: float, showing: bool) -> None:
        if self._delivery:
            to = self._delivery[0]
            self._stills = {name: s for name, s in self._stills.items() if all(spot.id != to for spot in s.spots)}
        self._photographed = False
        super().begin(surface, scale, showing)

    def still(self, draw: Callable[[*Arguments], T], *arguments: *Arguments, state: object = None) -> T:
        """Calls `draw`, or repeats what it drew while its arguments, `state`, the pointer and the focus stay the same.

        It must draw within its panels, and depend on nothing else that changes without an event of its own widgets.
        """
        if self.drawn is not None:
            return draw(*arguments)
        attention = (self.hovered and self.hovered.id, self.focus, self.held, self.by_keyboard)
        given = [tuple(each) if isinstance(each, Rect) else each for each in arguments]
        key = (draw, given, state, attention, self.keymap, self.scale, self.surface.size, len(self.spots))
        still = self._stills.get(draw.__qualname__)
        if still is None or still.key != key:
            first, unsettled, self.unsettled = len(self.spots), self.unsettled, False
            result, spots = draw(*arguments), self.spots[first:]
            if spots and not (self.unsettled or result or any(spot.event for spot in spots)):
                self._stills[draw.__qualname__] = _Still(key, spots, result, self.showing)
            self.unsettled |= unsettled
            return result
        if self.showing and still.picture is None:
            # A picture costs more than drawing, so a frame takes one at most, and only of a panel that has lasted.
            if self._photographed or not still.shown:
                still.shown = True
                return draw(*arguments)
            self._photographed = True
            still.picture = self._photograph(still.spots, lambda: draw(*arguments))
        else:
            self.spots += still.spots
            self._names.update(spot.id[0] for spot in still.spots)
        if self.showing and still.picture:
            self.surface.blit(*still.picture)
        repeated: T = still.result
        return repeated

    def _photograph(self, spots: list[Spot], draw: Callable[[], object]) -> tuple[Surface, Rect]:
        margin = 2 * shapes.shadow_reach(self.scale)
        area = spots[0].seen.unionall([spot.seen for spot in spots if spot.seen]).inflate(margin, margin)
        window, area = self.surface, area.clip(self.clip)
        self.surface = _film(window.size)
        self.surface.fill(0, area)
        try:
            draw()
            picture = self.surface.subsurface(area).copy()
        finally:
            self.surface = window
        # Most of a panel is opaque, and run-length encoding copies that without blending.
        picture.set_alpha(255, pygame.RLEACCEL)
        return picture, area
