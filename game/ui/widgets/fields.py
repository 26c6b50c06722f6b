"""Text fields, of one line or of many."""

from bisect import bisect_right
from itertools import accumulate

import pygame
from pygame import Rect

from game.ui import text as type_
from game.ui import theme
from game.ui.widgets.box import Box
from game.ui.widgets.canvas import Text
from game.ui.widgets.caret import Caret
from game.ui.widgets.focus import ENTER, Id, Spot
from game.ui.widgets.values import CAPTION, Values


class Fields(Values):
    def __init__(self) -> None:
        super().__init__()
        self._carets: dict[Id, Caret] = {}

    def text_field(
        self,
        box: Rect,
        label: str,
        text: str,
        *,
        hint: str = "",
        limit: int = 200,
        caption: float = CAPTION,
        tip: Text = "",
        selected: bool = False,
    ) -> str:
        """Enter is left to the scene, as the action "confirm". Typing replaces a text that starts out `selected`."""
        spot = self.control(box, label, tip)
        room, fresh = Box(box), spot.id not in self._carets
        self.caption(room, label, caption)
        caret = self._field(room, spot, text, limit, multiline=False)
        if selected and fresh:
            caret.anchor = 0
        inside, px = self.px(room.inset(9, 0)), self.px(theme.BODY)
        if spot.dragged:
            self._point(spot, caret, caret.first - (self.pointer[0] < inside.x), caret.text, inside.x)
        self._edit(spot, caret, (0, len(text)))
        if spot.id != self.focus or not text:
            self.label(room.inset(9, 0), text or hint, colour=theme.TEXT if text else theme.FAINT)
        if spot.id == self.focus:
            earliest = caret.at - type_.fitting(caret.text[: caret.at][::-1], inside.w - px // 2, px)
            fits = type_.width(caret.text, px) < inside.w
            caret.first = 0 if fits else max(earliest, min(caret.first, caret.at))
            rest = caret.text[caret.first :]
            self._field_line(inside, spot, caret, caret.first, rest[: type_.fitting(rest, inside.w, px)], True)
        return caret.text

    def text_area(self, box: Rect, name: str, text: str, *, hint: str = "", limit: int = 4000) -> str:
        spot = self.control(box, name)
        caret = self._field(Box(box), spot, text, limit, multiline=True)
        inside, pitch = self.px(Box(box).inset(9, 6)), type_.line_height(self.px(theme.BODY))
        page = max(1, inside.h // pitch)
        if spot.event:
            self._edit_lines(spot, caret, inside, pitch, page)
        lines, starts, row = self._lines(caret, inside.w)
        spot.scrolls = len(lines) > page  # or else the wheel is left to the form around it
        spot.keys = [*ENTER, *[pygame.K_UP] * (row > 0), *[pygame.K_DOWN] * (row < len(lines) - 1)]
        if spot.event and spot.event.type != pygame.MOUSEWHEEL:
            caret.first = max(row - page + 1, min(row, caret.first))
        caret.first = max(0, min(len(lines) - page, caret.first))
        if not text:
            self.label(Box(box).inset(9, 6).cut_top(22), hint, colour=theme.FAINT)
        for n in range(caret.first, min(len(lines), caret.first + page)):
            place = Rect(inside.x, inside.y + (n - caret.first) * pitch, inside.w, pitch)
            self._field_line(place, spot, caret, starts[n], lines[n], n == row)
        if len(lines) > page:
            length = max(12, (box.h - 8) * page // len(lines))
            top = box.y + 4 + (box.h - 8 - length) * caret.first // (len(lines) - page)
            self.plate(Box(box.right - 7, top, 4, length), theme.BORDER, radius=2)
        return caret.text

    def _field(self, box: Box, spot: Spot, text: str, limit: int, multiline: bool) -> Caret:
        spot.typing = True
        caret = self._carets.get(spot.id)
        if caret is None or caret.text != text:
            caret = self._carets[spot.id] = Caret(text, limit, multiline)
        border = theme.ACCENT if spot.id == self.focus else theme.FAINT if self.is_hovered(spot) else theme.LINE
        self.plate(box, theme.WELL, border)
        self.ring(box, spot)
        return caret

    def _lines(self, caret: Caret, width: int) -> tuple[list[str], list[int], int]:
        """The wrapped lines, where each starts, and which has the cursor."""
        wrapped = type_.wrap((caret.text,), width, self.px(theme.BODY))
        lines = ["".join(run.text for _, run in line.runs if isinstance(run, type_.Span)) for line in wrapped]
        starts = [0, *accumulate(map(len, lines[:-1]))]
        return lines, starts, bisect_right(starts, caret.at) - 1

    def _edit(self, spot: Spot, caret: Caret, line: tuple[int, int]) -> None:
        if spot.event and spot.event.type == pygame.TEXTINPUT:
            caret.insert(spot.event.text)
        elif spot.event and spot.key:
            caret.press(spot.key, spot.event.mod, line)
        if caret.overflowed:
            self.refusal, caret.overflowed = f"There is room for {caret.limit} characters here.", False

    def _edit_lines(self, spot: Spot, caret: Caret, inside: Rect, pitch: int, page: int) -> None:
        assert spot.event
        lines, starts, row = self._lines(caret, inside.w)
        ends = [*(start - 1 for start in starts[1:]), len(caret.text)]
        leaps = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page}
        if spot.event.type == pygame.MOUSEWHEEL:
            caret.first -= 2 * spot.event.y
        elif spot.dragged:
            to = max(0, min(len(lines) - 1, caret.first + (self.pointer[1] - inside.y) // pitch))
            self._point(spot, caret, starts[to], caret.text[: ends[to]], inside.x)
        elif spot.key in leaps:
            to, px = max(0, min(len(lines) - 1, row + leaps[spot.key])), self.px(theme.BODY)
            column = type_.fitting(lines[to], type_.width(caret.text[starts[row] : caret.at], px) + px // 4, px)
            caret.move(min(ends[to], starts[to] + column), bool(spot.event.mod & pygame.KMOD_SHIFT))
        else:
            self._edit(spot, caret, (starts[row], ends[row]))

    def _point(self, spot: Spot, caret: Caret, start: int, text: str, left: int) -> None:
        px, start = self.px(theme.BODY), max(0, start)
        selecting = spot.event is not None and spot.event.type == pygame.MOUSEMOTION
        caret.move(start + type_.fitting(text[start:], self.pointer[0] - left + px // 4, px), selecting)

    def _field_line(self, rect: Rect, spot: Spot, caret: Caret, start: int, line: str, has_cursor: bool) -> None:
        if not self.showing:
            return
        px = self.px(theme.BODY)
        height = type_.line_height(px)
        top = rect.centery - height // 2

        def x_of(index: int) -> int:
            return rect.x + min(rect.w, type_.width(line[: max(0, index - start)], px))

        left, right = map(x_of, caret.selection)
        if spot.id == self.focus and left < right:
            self.surface.fill("#2f5580", self.clip.clip(left, top, right - left, height))
        image = type_.render(line.rstrip(), px, theme.TEXT)
        self._write(image, (rect.x, rect.centery - image.height // 2), line.rstrip())
        if spot.id == self.focus and has_cursor:
            self.surface.fill(theme.ACTIVE, self.clip.clip(x_of(caret.at), top, max(1, self.px(1.5)), height))
