"""Pictures of levels, for backdrops and for the next mission's card."""

import math

import pygame
from pygame import Rect, Surface

from game.content.level import Level
from game.ui.board.picture import level_picture, preview

Size = tuple[int, int]
_LARGEST_TILE, _SMALLEST_TILE = 80, 16
_MOST_PIXELS = 3_000_000  # painting more would hold the window up


class Picture:
    """Keeps the last one made, since a level cannot be a cache's key."""

    def __init__(self, level: Level, figures: bool = False) -> None:
        self.level, self.figures = level, figures
        self._whole: Surface | None = None
        self._shown = Surface((0, 0))

    def fitted(self, size: Size) -> Surface:
        """The whole map, within the size."""
        if self._shown.size != size:
            self._shown = preview(self.level, size)
        return self._shown

    def covering(self, size: Size) -> Surface:
        """The middle of the map, filling the size."""
        if self._shown.size != size:
            whole = self._whole = self._whole or self._paint()
            part = whole.subsurface(Rect((0, 0), size).fit(whole.get_rect()).clip(whole.get_rect()))
            self._shown = pygame.transform.smoothscale(part, size)
        return self._shown

    def _paint(self) -> Surface:
        rows = self.level.layout.rows
        tile = min(_LARGEST_TILE, math.isqrt(_MOST_PIXELS // (len(rows) * len(rows[0]))))
        if tile < _SMALLEST_TILE:
            return preview(self.level, (1600, 900))
        return level_picture(self.level, tile, self.figures)
