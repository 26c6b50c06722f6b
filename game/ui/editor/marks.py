"""Plain marks on the map: tints, frames, tags and routes."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.content.level import Area
from game.grid.terrain import Tile
from game.ui import text, theme
from game.ui.board.camera import Camera
from game.ui.theme import Colour
from game.ui.widgets import shapes


class Marks:
    def __init__(self, surface: Surface, camera: Camera, scale: float) -> None:
        self.surface, self.camera, self.scale = surface, camera, scale
        self.stroke = max(1, round(2 * scale))
        self.tags: list[tuple[Surface, Rect]] = []

    def rect_of(self, area: Area) -> Rect:
        return self.camera.rect_of(area[:2]).union(self.camera.rect_of(area[2:]))

    def tint(self, rect: Rect, colour: Colour) -> None:
        if rect := rect.clip(self.surface.get_rect()):
            veil = Surface(rect.size, pygame.SRCALPHA)
            veil.fill(colour)
            self.surface.blit(veil, rect)

    def frame(self, area: Area, colour: Colour, alpha: str = "") -> Rect:
        rect = self.rect_of(area)
        if alpha:
            self.tint(rect, colour + alpha)
        # Drawing takes time by the whole length of a side, however little of it shows.
        near = rect.clip(self.surface.get_rect().inflate(40, 40))
        pygame.draw.rect(self.surface, theme.INK, near.inflate(2, 2), self.stroke + 2, 4)
        pygame.draw.rect(self.surface, colour, near, self.stroke, 3)
        return rect

    def tag(self, words: str, colour: Colour = theme.TEXT, size: int = theme.SMALL, **place: tuple[int, int]) -> None:
        """`place` is one of a Rect's points, such as midbottom. It waits for `write_tags`, so nothing hides it."""
        px = round(size * self.scale)
        image = text.render(text.shorten(words, 18 * px, px, "bold"), px, colour, "bold")
        self.tags.append((image, image.get_rect().inflate(px * 2 // 3, 2).move_to(**place)))

    def caption(self, area: Rect, words: str, colour: Colour) -> None:
        """A tag above the area, and above the tags that are there already: areas often share a corner."""
        self.tag(words, colour, bottomleft=area.topleft)
        *others, rect = (rect for _, rect in self.tags)
        while (n := rect.collidelist(others)) >= 0:
            rect.bottom = others[n].top

    def write_tags(self) -> None:
        for image, rect in self.tags:
            self.surface.blit(shapes.plate(rect.size, "#12151ce0", None, None, rect.h // 4, 1), rect)
            self.surface.blit(image, image.get_rect(center=rect.center))

    def route(self, tiles: Sequence[Tile], colour: Colour, numbered: bool) -> None:
        points = [self.camera.rect_of(tile).center for tile in tiles]
        for start, end in pairwise([*points, *points[:1]]):
            if ends := self.surface.get_rect().clipline(start, end):
                pygame.draw.line(self.surface, theme.INK, *ends, self.stroke + 3)
                pygame.draw.line(self.surface, colour, *ends, self.stroke + numbered)
        for number, point in enumerate(points, 1):
            pygame.draw.aacircle(self.surface, colour, point, 2 * self.stroke + 1)
            if numbered:
                self.tag(str(number), colour, topleft=(point[0] + 3 * self.stroke, point[1]))  # beside a figure
