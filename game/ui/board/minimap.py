"""The whole map drawn small, with one colour to a tile."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface
from pygame.typing import ColorLike, RectLike

from game.content.level import Level
from game.grid.grid import Grid
from game.grid.terrain import TILE_METRES, Tile
from game.ui.board.camera import Camera, Point
from game.ui.board.canvases import from_pixels
from game.ui.board.looks import LOOKS
from game.ui.board.survey import Land, Mask, window

Dot = tuple[Point, str, str]  # a tile, a colour, and "round", "diamond" or "square"
_INK, _VIEW = "#17111c", "#f1e8d4"
_RIM = 2  # pixels that a dot's ink reaches past its radius


def sketch(land: Land, area: Rect, hidden: Mask | None = None, brightness: float = 1) -> Surface:
    """A pixel for each tile of the area, with relief lit from the north-west."""
    codes = window(land.grid.codes, Rect(area.left - 1, area.top - 1, area.w + 1, area.h + 1))
    colours = land.colours.take(codes[1:, 1:], axis=0) * np.float32(brightness)
    if not land.grid.flat:
        heights = land.heights.take(codes)
        colours *= 1 + 0.07 * (2 * heights[1:, 1:] - heights[:-1, 1:] - heights[1:, :-1]).clip(-5, 1.5)[..., None]
    if hidden is not None:
        colours[hidden] = colours[hidden] * 0.42 + (12, 18, 34)
    pixels = np.full((area.h, area.w, 4), 255, np.uint8)
    pixels[..., 2::-1] = land.look.gloom
    inside = area.clip(0, 0, land.grid.width, land.grid.height).move(-area.left, -area.top)
    part = np.s_[inside.top : inside.bottom, inside.left : inside.right]
    pixels[..., 2::-1][part] = colours[part].clip(0, 255)
    return from_pixels(pixels)


def fitted(size: tuple[int, int], room: RectLike) -> Rect:
    """The largest rectangle of this shape in the middle of the room, never thinner than a pixel."""
    room = Rect(room)
    scale = min(room.w / size[0], room.h / size[1])
    rect = Rect(0, 0, max(1, round(size[0] * scale)), max(1, round(size[1] * scale)))
    return rect.move_to(center=room.center)


def scale_bar(tiles: int, width: int) -> tuple[int, int]:
    """A round number of metres and its length, at most a third of the width at which so many tiles are drawn."""
    across = tiles * TILE_METRES
    metres = max((each for each in (2, 5, 10, 20, 50, 100, 200) if 3 * each <= across), default=1)
    return metres, round(width * metres / across)


def enlarged(image: Surface, size: tuple[int, int]) -> Surface:
    """Scaled so that tiles stay square-edged but even."""
    return pygame.transform.smoothscale(pygame.transform.scale_by(image, size[0] // image.get_width() + 1), size)


class Minimap:
    def __init__(self, level: Level) -> None:
        self._land = Land(Grid(level.layout), LOOKS[level.theme])
        self._sight: Mask | None = None
        self._sketch: Surface | None = None  # a pixel to a tile
        self._image: Surface | None = None

    def set_grid(self, grid: Grid) -> None:
        if grid is not self._land.grid:
            if (grid.width, grid.height) != self._size:
                self._sight = None
            self._land, self._sketch, self._image = Land(grid, self._land.look), None, None

    def set_sight(self, mask: Mask | None) -> None:
        """Sketches again only the part in which it differs."""
        old, self._sight = self._sight, None if mask is None else mask.copy()
        changed = np.not_equal(True if old is None else old, True if mask is None else mask)
        if self._sketch and changed.any():
            xs, ys = (np.flatnonzero(changed.any(axis)).tolist() for axis in (0, 1))
            area = Rect(xs[0], ys[0], xs[-1] - xs[0] + 1, ys[-1] - ys[0] + 1)
            self._sketch.blit(self._sketched(area), area)
            self._image = None

    def _sketched(self, area: Rect) -> Surface:
        return sketch(self._land, area, None if self._sight is None else ~window(self._sight, area))

    def draw(self, surface: Surface, room: RectLike, camera: Camera | None = None, dots: Iterable[Dot] = ()) -> None:
        """Draws the map as large as fits in the room, with the camera's view outlined."""
        rect = fitted(self._size, room)
        if self._image is None or self._image.get_size() != rect.size:
            self._sketch = self._sketch or self._sketched(Rect((0, 0), self._size))
            self._image = enlarged(self._sketch, rect.size)
            self._image.set_alpha(None)
        surface.blit(self._image, rect)
        scale = rect.w / self._size[0], rect.h / self._size[1]
        if camera:
            x, y = camera.to_map(camera.viewport.topleft)
            width, height = (side / camera.tile for side in camera.viewport.size)
            view = Rect(rect.x + x * scale[0], rect.y + y * scale[1], width * scale[0] + 1, height * scale[1] + 1)
            pygame.draw.rect(surface, _VIEW, view.clip(rect), max(1, rect.w // 240))
        surface.fblits(_placed(tuple(dots), (rect.x, rect.y, rect.w, rect.h), scale))

    def tile_at(self, room: RectLike, pixel: Point) -> Tile:
        """The tile nearest to a pixel, for a minimap drawn in this room."""
        (width, height), rect = self._size, fitted(self._size, room)
        x, y = int((pixel[0] + 0.5 - rect.x) * width / rect.w), int((pixel[1] + 0.5 - rect.y) * height / rect.h)
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    @property
    def _size(self) -> tuple[int, int]:
        return self._land.grid.width, self._land.grid.height


@lru_cache(maxsize=1)
def _placed(
    dots: tuple[Dot, ...], rect: tuple[int, int, int, int], scale: Point
) -> list[tuple[Surface, tuple[int, int]]]:
    radius = max(2, round(max(rect[2:]) / 64))
    left, top = (side - radius - _RIM for side in rect[:2])
    return [
        (_dot(colour, radius, shape), (left + round((x + 0.5) * scale[0]), top + round((y + 0.5) * scale[1])))
        for (x, y), colour, shape in dots
    ]


@lru_cache(maxsize=64)
def _dot(colour: str, radius: int, shape: str) -> Surface:
    dot = Surface((2 * (radius + _RIM) + 1,) * 2, pygame.SRCALPHA)
    _mark(dot, _INK, dot.get_rect().center, radius + 1, shape)
    _mark(dot, colour, dot.get_rect().center, radius, shape)
    return dot


def _mark(surface: Surface, colour: ColorLike, centre: tuple[int, int], radius: int, shape: str) -> None:
    x, y = centre
    if shape == "diamond":
        reach = radius + 1
        pygame.draw.polygon(surface, colour, ((x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)))
    elif shape == "square":
        pygame.draw.rect(surface, colour, (x - radius, y - radius, 2 * radius, 2 * radius))
    else:
        pygame.draw.aacircle(surface, colour, centre, radius)
