"""Areas that scroll. `rows`, `listbox` and `feed` touch only what is in sight, so their length costs nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

import pygame
from msgspec import Struct
from pygame import Rect

from game.ui import theme
from game.ui.widgets.box import Box
from game.ui.widgets.buttons import Buttons
from game.ui.widgets.canvas import Text
from game.ui.widgets.focus import PAGING, Id, Spot

T = TypeVar("T")
_BAR, _NOTCH, _RING = 14, 54, 4  # the bar's room, a notch of the wheel, and the room that a focus ring needs
_ENDLESS = 2**24
_UP_AND_DOWN = (pygame.K_UP, pygame.K_DOWN, pygame.K_HOME, pygame.K_END, *PAGING)


class _Position(Struct):
    offset: float = 0
    length: int = 0
    size: tuple[int, int] = (0, 0)
    grip: float = 0.5  # where the thumb is held, as a share of its length
    selected: int = -1
    following: bool = True


class Picked(NamedTuple):
    selected: int
    opened: bool  # by Enter, or by a click on the row that was already selected


class Scrolling(Buttons):
    def __init__(self) -> None:
        super().__init__()
        self._positions: dict[Id, _Position] = {}

    def scroll_to_top(self, name: str) -> None:
        self._positions.pop((name, 0), None)

    def scroll_to(self, name: str, offset: int) -> None:
        self._positions.setdefault((name, 0), _Position()).offset = offset

    @contextmanager
    def scroll(self, box: Rect, name: str) -> Iterator[Box]:
        """Gives a column without end. What is cut off its top is the content."""
        spot, position = self._area_spot(box, name)
        first = len(self.spots)
        if position.size != box.size:
            # A bar left over from other content would narrow this, and so keep itself needed.
            position.size, position.length = box.size, position.length * bool(position.offset)
        with self._scrolled(box, spot, position) as column:
            top = column.y
            yield column
        length = max(0, column.y - top - theme.GAP)
        self.unsettled |= length != position.length
        position.length = length
        # A first page of text alone has nothing to take the focus, so the area does, for the arrow keys to scroll it.
        fold = self.px(top + box.h)
        spot.focusable = length > box.h and not any(
            each.focusable and each.rect.y < fold for each in self.spots[first:]
        )
        spot.keys = _scrolling_keys(position.offset > 0, position.offset < length - box.h)
        self.ring(box, spot)

    def rows(self, box: Rect, name: str, count: int, height: int, gap: int = 4) -> Iterator[tuple[int, Box]]:
        """The number and box of each row in sight, and of one more at each end for the focus to move to."""
        spot, position = self._area_spot(box, name)
        yield from self._rows(box, spot, position, count, height, gap)

    def listbox(
        self,
        box: Rect,
        name: str,
        items: Sequence[T],
        selected: int,
        draw: Callable[[Box, T], object] | None = None,
        height: int = 34,
    ) -> Picked:
        """One item is selected, by a click or the arrow keys. Without `draw`, items are shown as text."""
        spot, position = self._area_spot(box, name)
        spot.focusable = spot.default = bool(items)
        spot.keys = _scrolling_keys(selected > 0, selected < len(items) - 1)
        if spot.key:
            selected += _travel(spot.key, 1, max(1, box.h // (height + 2)))
            spot.event = None
        selected = max(0, min(len(items) - 1, selected))
        opened = bool(items) and self.by_keyboard and self.pressed(spot)
        if selected != position.selected:
            top = selected * (height + 2)
            position.offset, position.selected = max(top + height - box.h, min(top, position.offset)), selected
        for index, row in self._rows(box, spot, position, len(items), height, 2):
            part = self.spot(row, f"{name}: {index}")
            part.owner = spot.id
            if index == selected:
                self.plate(row, theme.SELECTED, theme.ACCENT)
                self.ring(row.inset(2), spot)
            elif self.is_hovered(part):
                self.plate(row, theme.HOVERED)
            if draw:
                draw(row.inset(10, 0), items[index])
            else:
                self.label(row.inset(10, 0), str(items[index]))
            if index == selected and self.by_keyboard:
                spot.tip = part.tip
            if self.pressed(part):
                selected, opened = index, index == selected
        return Picked(selected, opened)

    def feed(self, box: Rect, name: str, items: Sequence[T], words: Callable[[T], Text], size: int = 15) -> None:
        """A log, newest at the bottom, which follows new items unless it is scrolled back. It scrolls by items."""
        spot, position = self._area_spot(box, name)
        last = len(items) - 1
        if position.following:
            position.offset = last
        width = box.w - _BAR

        def height(index: int) -> int:
            return self.text_size(words(items[index]), width, size)[1] + 3

        first_page, used = -1, 0
        while first_page < last and (used := used + height(first_page + 1)) <= box.h + 3:
            first_page += 1
        first_page = max(first_page, min(0, last))
        position.offset += self._asked_travel(spot, 1, 4, notch=2) - first_page
        self._bar(box, spot, position, last - first_page, first_page + 1)
        position.offset += first_page
        index = round(position.offset)
        position.following = index >= last
        spot.focusable, spot.keys = first_page < last, _scrolling_keys(index > first_page, index < last)
        self.ring(box, spot)
        with self._clipped(box, spot):
            bottom = box.bottom + 3 if first_page < last else box.y + used
            # An item that only half fits is left out, unless it is the only one.
            while index >= 0 and ((top := bottom - height(index)) >= box.y or bottom > box.bottom):
                self.paragraph(Box(box.x, top, width, bottom - top), words(items[index]), size)
                bottom, index = top, index - 1

    def _area_spot(self, box: Rect, name: str) -> tuple[Spot, _Position]:
        spot = self.spot(box, name)
        spot.scrolls = True
        return spot, self._positions.setdefault(spot.id, _Position())

    def _rows(
        self, box: Rect, spot: Spot, position: _Position, count: int, height: int, gap: int
    ) -> Iterator[tuple[int, Box]]:
        pitch = height + gap
        position.length = count * pitch - gap
        with self._scrolled(box, spot, position) as column:
            offset = int(position.offset)
            for index in range(max(0, offset // pitch - 1), min(count, (offset + box.h) // pitch + 2)):
                yield index, Box(column.x, column.y + index * pitch, column.w, height)

    @contextmanager
    def _scrolled(self, box: Rect, spot: Spot, position: _Position) -> Iterator[Box]:
        position.offset += self._asked_travel(spot, 40, box.h - 40, _NOTCH)
        if self._reveal and self._reveal.area == spot.id:
            wanted, self._reveal = self._reveal.rect, None
            above, below = (wanted.top - spot.rect.top) / self.scale, (wanted.bottom - spot.rect.bottom) / self.scale
            margin = min(40, max(0, above - below) / 2)  # so that a heading above the widget shows too
            position.offset += min(above - margin, max(0, below + margin))
        self._bar(box, spot, position, position.length - box.h, box.h)
        with self._clipped(box, spot):
            yield Box(box.x, box.y - int(position.offset), box.w - _BAR * (position.length > box.h), _ENDLESS)

    @contextmanager
    def _clipped(self, box: Rect, spot: Spot) -> Iterator[None]:
        clip, area = self.clip, self._area
        self._set_clip(self.px(box.inflate(2 * _RING, 2 * _RING)).clip(clip))
        self._area = spot.id
        try:
            yield
        finally:
            self._set_clip(clip)
            self._area = area

    def _asked_travel(self, spot: Spot, line: int, page: int, notch: int) -> float:
        if spot.event and spot.event.type == pygame.MOUSEWHEEL:
            return float(-notch * getattr(spot.event, "precise_y", spot.event.y))
        return _travel(spot.key, line, page) if spot.key else 0

    def _bar(self, box: Rect, area: Spot, position: _Position, most: int, page: int) -> None:
        """Lets the bar be dragged, keeps the offset between 0 and `most`, and draws the bar."""
        position.offset = max(0, min(most, position.offset))
        if most <= 0:
            return
        track = Box(box).cut_right(_BAR - 4)
        spot = self.spot(track, f"{area.id[0]}: bar")
        length = min(track.h, max(28, track.h * page // (most + page)))
        travel = max(1, track.h - length)
        if spot.event and spot.dragged:
            y = self.pointer[1] / self.scale - track.y
            if spot.event.type == pygame.MOUSEBUTTONDOWN:
                grip = (y - travel * position.offset / most) / max(1, length)
                position.grip = grip if 0 <= grip <= 1 else 0.5
            position.offset = most * max(0, min(1, (y - position.grip * length) / travel))
        thumb = Box(track.x + 3, track.y + int(travel * position.offset / most), 6, length)
        self.plate(Box(thumb.x, track.y, 6, track.h), theme.WELL, radius=3)
        self.plate(thumb, theme.ACCENT if self.is_hovered(spot) or self.held == spot.id else "#8b7548", radius=3)


def _scrolling_keys(can_rise: bool, can_sink: bool) -> list[int]:
    """At either end the arrow key is left free, to move the focus on."""
    return [key for key, able in zip(_UP_AND_DOWN, (can_rise, can_sink, 1, 1, 1, 1), strict=True) if able]


def _travel(key: int, line: int, page: int) -> int:
    return dict(zip(_UP_AND_DOWN, (-line, line, -_ENDLESS, _ENDLESS, -page, page), strict=True)).get(key, 0)
