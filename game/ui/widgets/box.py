"""Layout by cutting strips off rectangles."""

from collections.abc import Iterator, Sequence

import pygame

from game.ui.theme import GAP


class Box(pygame.Rect):
    """A rectangle in design units. Each `cut_` method returns a strip, and takes it and a gap off this box."""

    def cut_top(self, height: int, gap: int = GAP) -> "Box":
        strip = Box(self.x, self.y, self.w, height)
        self.update(self.x, self.y + height + gap, self.w, max(0, self.h - height - gap))
        return strip

    def cut_bottom(self, height: int, gap: int = GAP) -> "Box":
        strip = Box(self.x, self.bottom - height, self.w, height)
        self.h = max(0, self.h - height - gap)
        return strip

    def cut_left(self, width: int, gap: int = GAP) -> "Box":
        strip = Box(self.x, self.y, width, self.h)
        self.update(self.x + width + gap, self.y, max(0, self.w - width - gap), self.h)
        return strip

    def cut_right(self, width: int, gap: int = GAP) -> "Box":
        strip = Box(self.right - width, self.y, width, self.h)
        self.w = max(0, self.w - width - gap)
        return strip

    def inset(self, across: int, down: int | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, max(0, self.w - 2 * across), max(0, self.h - 2 * down))

    def centred(self, width: int, height: int) -> "Box":
        """A box in the middle of this one, and no larger."""
        width, height = min(width, self.w), min(height, self.h)
        return Box(self.x + (self.w - width) // 2, self.y + (self.h - height) // 2, width, height)

    def columns(self, count: int, gap: int = GAP) -> list["Box"]:
        return [Box(self.x + start, self.y, size, self.h) for start, size in _shares(self.w, count, gap)]

    def rows(self, count: int, gap: int = GAP) -> list["Box"]:
        return [Box(self.x, self.y + start, self.w, size) for start, size in _shares(self.h, count, gap)]

    def split(self, weights: Sequence[int], gap: int = GAP) -> list["Box"]:
        """Columns whose widths are in proportion to the weights."""
        room, rest = self.w - gap * (len(weights) - 1), Box(self)
        return [*(rest.cut_left(room * weight // sum(weights), gap) for weight in weights[:-1]), rest]

    def cells(self, count: int, least_width: int, height: int, gap: int = GAP) -> Iterator["Box"]:
        """A grid of as many columns as fit, cut off the top."""
        across = max(1, (self.w + GAP) // (least_width + GAP))
        for first in range(0, count, across):
            yield from self.cut_top(height, gap).columns(across)[: count - first]

    def flow(self, widths: Sequence[int], height: int, gap: int = GAP) -> Iterator["Box"]:
        """Boxes that wrap as words do, in rows cut off the top."""
        row = Box()
        for width in widths:
            row = row if width <= row.w else self.cut_top(height, gap)
            yield row.cut_left(min(width, row.w), gap)


def _shares(length: int, count: int, gap: int) -> list[tuple[int, int]]:
    edges = [n * (length + gap) // max(count, 1) for n in range(count + 1)]
    return [(edges[n], max(0, edges[n + 1] - edges[n] - gap)) for n in range(count)]
