"""What is shown in a chunk's place until it has been painted."""

import pygame
from pygame import Rect, Surface

from game.ui.board.canvases import canvas, opaque
from game.ui.board.chunks import Chunks, Key, keys
from game.ui.board.light import Lighting
from game.ui.board.minimap import sketch
from game.ui.board.patch import squares_under

_COARSENESS = 4  # every tile size of the camera is a multiple


class Sketch:
    """A rectangle of chunks, with one colour to a tile."""

    def __init__(self, lighting: Lighting, chunks: Chunks, span: Rect) -> None:
        tile = chunks.tile
        area = squares_under(chunks.pixels(span.topleft, span.size), tile)
        colours = opaque(area.size)
        colours.blit(sketch(lighting.land, area, lighting.hidden(area), 0.4 if lighting.dark else 0.85))
        self._chunks, self._corner = chunks, (area.x * tile, area.y * tile)
        self._small = pygame.transform.scale(colours, [-(-side * tile // _COARSENESS) for side in area.size])

    def of(self, key: Key) -> Surface:
        pixels = self._chunks.pixels(key)
        part = [n // _COARSENESS for n in pixels.move(-self._corner[0], -self._corner[1])]
        return pygame.transform.scale(self._small.subsurface(part), pixels.size, canvas())

    def stretched_from(self, old: Chunks, key: Key) -> Surface:
        """With the pictures from before a zoom, as far as they reach."""
        pixels, ratio = self._chunks.pixels(key), self._chunks.tile / old.tile
        sources = keys(old.under(_stretched(pixels, 1 / ratio)))
        known = [(shown, old.pixels(each)) for each in sources if each in old.kept and (shown := old.kept[each].shown)]
        stand_in = canvas() if len(known) == len(sources) else self.of(key)
        for image, showed in known:
            place = _stretched(showed, ratio).clip(pixels)
            if part := _stretched(place, 1 / ratio).clip(showed):
                target = stand_in.subsurface(place.move(-pixels.x, -pixels.y))
                pygame.transform.scale(image.subsurface(part.move(-showed.x, -showed.y)), place.size, target)
        return stand_in


def _stretched(rect: Rect, ratio: float) -> Rect:
    left, top = round(rect.left * ratio), round(rect.top * ratio)
    return Rect(left, top, round(rect.right * ratio) - left, round(rect.bottom * ratio) - top)
