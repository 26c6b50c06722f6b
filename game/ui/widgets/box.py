"""Layout by cutting strips off rectangles."""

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


def _shares(length: int, count: int, gap: int) -> list[tuple[int, int]]:
    edges = [n * (length + gap) // max(count, 1) for n in range(count + 1)]
    return [(edges[n], max(0, edges[n + 1] - edges[n] - gap)) for n in range(count)]
