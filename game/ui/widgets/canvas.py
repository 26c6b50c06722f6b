"""The widgets that only show something, and the change from design units to pixels."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, overload

from pygame import Rect, Surface

from game.ui import text as type_
from game.ui import theme
from game.ui.text import Piece, Span, Style
from game.ui.theme import Colour
from game.ui.widgets import shapes
from game.ui.widgets.box import Box

Align = Literal["left", "centre", "right"]
Text = str | Sequence[Piece]
_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Drawn(NamedTuple):
    """A record of one thing on the screen, in pixels, for tests of layout."""

    kind: Literal["text", "shortened", "control", "panel"]
    text: str
    rect: Rect
    clip: Rect
    layer: int


class Canvas:
    def __init__(self) -> None:
        self.surface = Surface((1, 1))
        self.scale = 1.0
        self.cramped = False  # the interface scale leaves too little room to show everything side by side
        self.clip = Rect()
        self.showing = False  # passes that only hand an event to a widget draw nothing
        self.layer = 0
        self.drawn: list[Drawn] | None = None

    @property
    def screen(self) -> Box:
        """The whole window, as a new box to cut up."""
        return Box(0, 0, int(self.surface.width / self.scale), int(self.surface.height / self.scale))

    @overload
    def px(self, units: float) -> int: ...
    @overload
    def px(self, units: Rect) -> Rect: ...
    def px(self, units: float | Rect) -> int | Rect:
        """A length or a box in pixels. Boxes of one size get one size wherever they are, so they share surfaces."""
        scale = self.scale
        if isinstance(units, Rect):
            return Rect(round(units.x * scale), round(units.y * scale), int(units.w * scale), int(units.h * scale))
        return round(units * scale)

    def units(self, pixel: tuple[float, float]) -> tuple[int, int]:
        return round(pixel[0] / self.scale), round(pixel[1] / self.scale)

    def text_width(self, text: str, size: int = theme.BODY, style: Style = "regular") -> int:
        return math.ceil(type_.width(text, self.px(size), style) / self.scale) + 1

    def fitting_size(self, text: str, width: int, sizes: Sequence[int], style: Style = "heading") -> int:
        """The first of the sizes at which the text fits, or else the last."""
        return next((size for size in sizes if self.text_width(text, size, style) < width), sizes[-1])

    def text_size(self, text: Text, width: int, size: int = theme.BODY) -> tuple[int, int]:
        """The room that `paragraph` takes when it is given this width."""
        lines = self._wrap(text, width, size)
        across, down = max(line.width for line in lines), sum(line.height for line in lines)
        return min(width, math.ceil(across / self.scale) + 1), math.ceil(down / self.scale)

    def label(
        self,
        box: Rect,
        text: str,
        size: int = theme.BODY,
        colour: Colour = theme.TEXT,
        style: Style = "regular",
        align: Align = "left",
    ) -> bool:
        """One line, centred in the box's height. Returns whether it fitted without an ellipsis."""
        rect, px = self.px(box), self.px(size)
        shown = type_.shorten(text, rect.w, px, style)
        if text and self._is_written(rect.top, rect.bottom):
            image = type_.render(shown, px, colour, style)
            place = (rect.x + int((rect.w - image.width) * _SHARE[align]), rect.centery - image.height // 2)
            self._write(image, place, text, shown != text)
        if shown != text:
            self._shortened(box, text)
        return shown == text

    def heading(self, box: Rect, text: str, size: int = theme.HEADING, align: Align = "left") -> bool:
        return self.label(box, text, size, theme.ACCENT, "heading", align)

    def paragraph(
        self, box: Box, text: Text, size: int = theme.BODY, colour: Colour = theme.TEXT, align: Align = "left"
    ) -> Box:
        """Wrapped text: a string, or strings, spans and surfaces. Cuts its room off the box's top, and returns it."""
        rect, px = self.px(box), self.px(size)
        y = rect.y
        for line in self._wrap(text, box.w, size):
            if self._is_written(y, y + line.height):
                self._line(line, rect.x + int((rect.w - line.width) * _SHARE[align]), y, px, colour)
            y += line.height
        return box.cut_top(math.ceil((y - rect.y) / self.scale))

    def image(self, box: Rect, image: Surface) -> None:
        """Centres a surface, as it is, in the box. Ask for it at `ui.px(size)`."""
        self._blit(image, image.get_rect(center=self.px(box).center).topleft)

    def mark(self, box: Rect, name: shapes.Mark, colour: Colour = theme.TEXT, size: int = 16) -> None:
        self.image(box, shapes.mark(name, self.px(size), colour))

    def plate(
        self,
        box: Rect,
        fill: Colour | None = theme.WELL,
        border: Colour | None = None,
        radius: int = 4,
        stroke: int = 1,
        fade_to: Colour | None = None,
    ) -> None:
        """A rounded rectangle: a well, a bar, a pip, a badge or, with no fill, an outline."""
        rect = self.px(box)
        if self.showing and rect.w > 0 and rect.h > 0 and self.clip.colliderect(rect):
            image = shapes.plate(rect.size, fill, fade_to, border, self.px(radius), max(1, self.px(stroke)))
            self.surface.blit(image, rect)

    def glow(self, box: Rect, colour: Colour = "#ffd76ab0", reach: int = 9) -> None:
        if self.showing and box.w > 1 and box.h > 1:
            self.image(box, shapes.glow(self.px(box).size, self.px(reach), colour))

    def divider(self, box: Rect, colour: Colour = theme.LINE) -> None:
        """A hairline along the middle of the box's longer side."""
        rect, weight = self.px(box), max(1, self.px(1))
        line = (rect.x, rect.centery, rect.w, weight) if rect.w >= rect.h else (rect.centerx, rect.y, weight, rect.h)
        if self.showing:
            self.surface.fill(colour, self.clip.clip(line))

    def _is_written(self, top: int, bottom: int) -> bool:
        """Text that is scrolled out of sight is skipped, except for the record."""
        return self.showing and (self.drawn is not None or (self.clip.top < bottom and top < self.clip.bottom))

    def _shortened(self, box: Rect, text: str) -> None:
        """A label has ended in an ellipsis."""

    def _panel(self, box: Rect) -> None:
        rect = self.px(box)
        if self.showing and min(box.size) > 12:
            reach = shapes.shadow_reach(self.scale)
            self.surface.blit(shapes.panel(rect.size, self.scale), (rect.x - reach, rect.y - reach))
            self._record("panel", "", rect)

    def _set_clip(self, clip: Rect) -> None:
        self.clip = clip
        self.surface.set_clip(clip if self.showing else (0, 0, 0, 0))

    def _wrap(self, text: Text, width: int, size: int) -> tuple[type_.Line, ...]:
        return type_.wrap((text,) if isinstance(text, str) else tuple(text), int(width * self.scale), self.px(size))

    def _line(self, line: type_.Line, left: int, top: int, px: int, colour: Colour) -> None:
        for x, run in line.runs:
            if not isinstance(run, Span):
                self._blit(run, (left + x, top + (line.height - run.height) // 2))
            elif words := run.text.rstrip():
                image = type_.render(words, px, run.colour or colour, run.style)
                self._write(image, (left + x, top + (line.height - image.height) // 2), words)

    def _blit(self, image: Surface, place: tuple[int, int]) -> None:
        if self.showing:
            self.surface.blit(image, place)

    def _write(self, image: Surface, place: tuple[int, int], text: str, shortened: bool = False) -> None:
        self.surface.blit(image, place)
        if self.drawn is not None:
            self._record("shortened" if shortened else "text", text, image.get_bounding_rect(64).move(place))

    def _record(self, kind: Literal["text", "shortened", "control", "panel"], text: str, rect: Rect) -> None:
        if self.drawn is not None and self.showing:
            self.drawn.append(Drawn(kind, text, rect, self.clip, self.layer))
