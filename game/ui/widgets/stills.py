"""Panels that have not changed since the last frame are one blit, and in a late frame a changed one may wait."""

import mmap
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, TypeVarTuple

import pygame
from msgspec import Struct
from pygame import Rect, Surface

from game.ui import pacing
from game.ui.widgets import shapes
from game.ui.widgets.focus import Focus, Id, Spot

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Seconds into a frame after which a changed panel waits if it can, before and after what lies behind it is painted.
_LATE_BEFORE, _LATE_AFTER = 0.003, 0.005
_MOST_WAITS = 6  # frames in a row


class _Still(Struct):
    key: object
    spots: list[Spot]
    names: Counter[str]  # of its spots
    before: dict[str, int]  # how many spots of each of those names came before its own
    attention: object
    picture: tuple[Surface, Rect]
    shown: int  # the last frame that it was seen in
    age: int = 0  # in frames


@lru_cache(maxsize=1)
def _film(size: tuple[int, int]) -> Surface:
    """Clear between uses. Mapped memory is taken only where a panel has been."""
    return pygame.image.frombuffer(mmap.mmap(-1, 4 * size[0] * size[1]), size, "BGRA")


class Stills(Focus):
    def __init__(self) -> None:
        super().__init__()
        self.behind = False  # some panel in this pass is out of date
        self._stills: dict[str, _Still] = {}
        self._waits: Counter[str] = Counter()
        self._frame = self._taken_in = 0
        self._for_frame = self._encoded = False

    def begin_frame(self) -> None:
        """The passes from now to the one that shows are for the eye, and not for an event."""
        self._frame, self._for_frame, self._encoded = self._frame + 1, True, False

    def begin(self, surface: Surface, scale: float, showing: bool) -> None:
        to = self._delivery and self._delivery[0]
        for still in self._stills.values() if to else ():
            if any(spot.id == to for spot in still.spots):
                still.key = None
        self.behind = False
        super().begin(surface, scale, showing)

    def end(self) -> None:
        self._for_frame &= not self.showing
        super().end()

    def still(self, draw: Callable[[*Arguments], T], *arguments: *Arguments, state: object = None) -> T | None:
        """Calls `draw`, or repeats what it drew while its arguments, `state` and the attention on it stay the same.

        It must draw within its panels, and depend on nothing else that changes without an event of its own widgets.
        It gives what `draw` does when it answers such an event, and may otherwise give None.
        """
        if self.drawn is not None or (self.showing and not self._for_frame):
            return draw(*arguments)
        name, given = draw.__qualname__, [tuple(each) if isinstance(each, Rect) else each for each in arguments]
        key = (draw, given, state, self.by_keyboard, self.keymap, self.scale, self.surface.size)
        still = self._stills.get(name)
        if still and still.key == key and still.attention == self._attention(still.names, self._names):
            self._repeat(still)
            return None
        if not self._for_frame:
            return draw(*arguments)
        # With no picture to repeat its spots would be missing, and one of them may have the keyboard's focus.
        last = still if still and still.shown == self._frame - 1 else None
        if (last or not self.by_keyboard) and self._must_wait(self._waits[name]):
            self.behind = True
            self._waits[name] += self.showing
            if last:
                self._repeat(last)
            return None
        self._waits[name], self._taken_in = 0, self._frame
        self._stills[name] = self._take(key, lambda: draw(*arguments), still.shown if still else -1)
        self._show(self._stills[name])
        return None

    def _must_wait(self, waited: int) -> bool:
        """On a machine whose every frame is late, each frame still draws one panel that is overdue."""
        overdue = waited >= _MOST_WAITS and self._taken_in != self._frame
        return not overdue and (pacing.crowded() or pacing.spent() > (_LATE_AFTER if self.showing else _LATE_BEFORE))

    def _attention(self, names: Counter[str], before: dict[str, int]) -> list[Id | None]:
        """Which of a panel's own spots is pointed at, has the focus, and is held."""
        ids = (self.hovered and self.hovered.id, self.focus, self.held)
        own = [(each[0], each[1] - before.get(each[0], 0)) if each else None for each in ids]
        return [each if each and 0 <= each[1] < names[each[0]] else None for each in own]

    def _take(self, key: object, draw: Callable[[], object], shown: int) -> _Still:
        first, before, unsettled, self.unsettled = len(self.spots), self._names.copy(), self.unsettled, False
        picture = self._photograph(draw)
        key, self.unsettled = None if self.unsettled else key, self.unsettled or unsettled
        names = Counter(spot.id[0] for spot in self.spots[first:])
        attention = self._attention(names, before)
        return _Still(key, self.spots[first:], names, {name: before[name] for name in names}, attention, picture, shown)

    def _photograph(self, draw: Callable[[], object]) -> tuple[Surface, Rect]:
        window, showing, first = self.surface, self.showing, len(self.spots)
        film = _film(window.size)
        film.set_clip(self.clip)
        self.surface, self.showing = film, True
        try:
            draw()
        finally:
            self.surface, self.showing = window, showing
        seen, margin = [spot.seen for spot in self.spots[first:] if spot.seen], 2 * shapes.shadow_reach(self.scale)
        area = seen[0].unionall(seen).inflate(margin, margin).clip(self.clip) if seen else Rect()
        picture = film.subsurface(area).copy()
        film.fill(0, area)
        return picture, area

    def _repeat(self, still: _Still) -> None:
        names = self._names
        if shifts := {name: by for name, count in still.before.items() if (by := names.get(name, 0) - count)}:

            def shifted(old: Id) -> Id:
                return old[0], old[1] + shifts.get(old[0], 0)

            for spot in still.spots:
                spot.id, spot.area, spot.owner = (
                    shifted(spot.id),
                    spot.area and shifted(spot.area),
                    spot.owner and shifted(spot.owner),
                )
            still.before = {name: names[name] for name in still.names}
        self.spots += still.spots
        self._names.update(still.names)
        self._show(still)

    def _show(self, still: _Still) -> None:
        if not self.showing:
            return
        still.shown, still.age = self._frame, still.age + 1
        if still.age > 2 and not self._encoded and not still.picture[0].get_flags() & pygame.RLEACCELOK:
            # Most of a panel is opaque, and run-length encoding copies that without blending. It takes a while.
            still.picture[0].set_alpha(255, pygame.RLEACCEL)
            self._encoded = True
        self.surface.blit(*still.picture)
