"""What is shown in a chunk's place until it has been painted."""

from collections.abc import Iterable

import pygame
from pygame import Rect, Surface

from game.ui.board.kit import opaque
from game.ui.board.light import Lighting
from game.ui.board.minimap import sketch
from game.ui.board.patch import squares_under

_COARSENESS = 4  # every tile size of the camera is a multiple


class Sketch:
    """Some pixels of the map, with one colour to a tile."""

    def __init__(self, lighting: Lighting, tile: int, pixels: Rect) -> None:
        area = squares_under(pixels, tile)
        colours = opaque(area.size)
        colours.blit(sketch(lighting.land, area, lighting.hidden(area), 0.4 if lighting.dark else 0.85))
        self._corner = area.x * tile, area.y * tile
        self._small = pygame.transform.scale(colours, [-(-side * tile // _COARSENESS) for side in area.size])

    def of(self, pixels: Rect) -> Surface:
        part = [n // _COARSENESS for n in pixels.move(-self._corner[0], -self._corner[1])]
        return pygame.transform.scale(self._small.subsurface(part), pixels.size)


def stretched(rect: Rect, ratio: float) -> Rect:
    left, top = round(rect.left * ratio), round(rect.top * ratio)
    return Rect(left, top, round(rect.right * ratio) - left, round(rect.bottom * ratio) - top)


def stretch_onto(stand_in: Surface, pixels: Rect, old: Iterable[tuple[Surface, Rect]], ratio: float) -> None:
    """Lays pictures from before a zoom, each with the pixels of the map that it showed then, over these pixels."""
    for image, showed in old:
        place = stretched(showed, ratio).clip(pixels)
        if part := stretched(place, 1 / ratio).clip(showed):
            target = stand_in.subsurface(place.move(-pixels.x, -pixels.y))
            pygame.transform.scale(image.subsurface(part.move(-showed.x, -showed.y)), place.size, target)
