"""A chunk being painted. Every stroke depends only on its place on the map, so chunks join without seams."""

from functools import lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.grid.terrain import Tile
from game.ui.art.sprites import Sprite
from game.ui.board.baked import PERIOD
from game.ui.board.canvases import CHUNK, canvas, from_pixels, opaque
from game.ui.board.kit import Kit
from game.ui.board.survey import Land, Mask, Values

Ramp = NDArray[np.uint32]
Box = tuple[float, float, float, float]  # left, top, width and height, in tiles
_STRIP = 8  # rows multiplied at a time: too few for the linear algebra library to wake its threads


def ramp(*stops: tuple[float, str]) -> Ramp:
    """The colour for each of a field's 256 levels, from stops such as (0.5, "#rrggbbaa")."""
    places = [place * 255 for place, _ in stops]
    colours = np.array([tuple(pygame.Color(colour)) for _, colour in stops])
    channels = [np.interp(np.arange(256), places, colours[:, channel]) for channel in (2, 1, 0, 3)]
    return np.stack(channels, axis=1).round().astype(np.uint8).view(np.uint32).ravel()


def coloured(field: Values, colours: Ramp) -> Surface:
    # Small integers keep the arrays in the processor's cache.
    return from_pixels(colours.take((field * 255).astype(np.int16), mode="clip"))


@lru_cache(maxsize=64)
def _weights(offset: int, count: int, tile: int, softness: float) -> Values:
    """The share that each of `count` tiles has in each pixel along a chunk that starts `offset` pixels into them."""
    past_edge = (np.arange(CHUNK)[:, None] + offset + 0.5) / tile - np.arange(count + 1)
    t = (past_edge / softness / 2 + 0.5).clip(0, 1)
    covered = t**3 * (10 + t * (6 * t - 15))
    return np.asarray(covered[:, :-1] - covered[:, 1:], np.float32)


def strip(x: int, y: int, side: Tile, inner: float, outer: float = 0) -> Box:
    """A band along one side of a tile, from `inner` tiles inside its edge to `outer` beyond."""
    start, width = (1 - inner if sum(side) > 0 else -outer), inner + outer
    return (x + start, y, width, 1) if side[0] else (x, y + start, 1, width)


def squares_under(pixels: Rect, side: int) -> Rect:
    """The tiles or chunks, of this many pixels a side, that a rectangle touches."""
    x, y = pixels.left // side, pixels.top // side
    return Rect(x, y, (pixels.right - 1) // side - x + 1, (pixels.bottom - 1) // side - y + 1)


class Patch:
    def __init__(self, land: Land, kit: Kit, left: int, top: int) -> None:
        self.kit, self.tile, self.left, self.top, self.look = kit, kit.tile, left, top, land.look
        self.area = squares_under(Rect(left, top, CHUNK, CHUNK), kit.tile)
        self.close = self.area.inflate(2, 2)  # the tiles that show in a field whose softness is at most 1
        self.near = self.area.inflate(4, 4)  # the tiles that a field is made from
        self.survey = land.survey(self.area)
        self.surface = canvas()
        self._standing: list[tuple[float, float, int, Surface, tuple[int, int]]] = []
        self._shadows: list[tuple[Surface, tuple[int, int]]] = []

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        return round(x * self.tile) - self.left, round(y * self.tile) - self.top

    def rect(self, box: Box) -> Rect:
        """At least a pixel each way, so that fine lines last when zoomed out."""
        left, top = self.pixel(box[0], box[1])
        right, bottom = self.pixel(box[0] + box[2], box[1] + box[3])
        return Rect(left, top, max(1, right - left), max(1, bottom - top))

    def around(self, array: NDArray[Any]) -> NDArray[Any]:
        """The part of a survey's array that `field` takes."""
        return self.survey.cut(array, self.near)

    def shows(self, mask: Mask) -> bool:
        """Whether a survey's mask would leave any trace in a field whose softness is at most 1."""
        return bool(self.survey.cut(mask, self.close).any())

    def field(self, values: Values | Mask, softness: float = 0.85, rag: float = 0) -> Values:
        """Spreads a value for each tile of `near` over the pixels, with edges that noise makes ragged."""
        down = _weights(self.top - self.near.top * self.tile, self.near.h, self.tile, softness)
        across = _weights(self.left - self.near.left * self.tile, self.near.w, self.tile, softness)
        field: Values = (down.reshape(-1, _STRIP, self.near.h) @ (values @ across.T)).reshape(CHUNK, CHUNK)
        if rag:
            warp = 1 - field
            warp *= field
            warp *= self.noise(rag)
            field += warp
        return field

    def coat(self, values: Values, softness: float, colours: Ramp) -> Surface:
        """A smooth field, coloured. Deep in fog or gloom it is one colour, and needs no spreading."""
        if values.min() == values.max():
            return from_pixels(np.full((CHUNK, CHUNK), colours.take(int(values.item(0) * 255), mode="clip")))
        return coloured(self.field(values, softness), colours)

    def noise(self, strength: float, shift: float = 0) -> Values:
        period, by = PERIOD * self.tile, round(shift * self.tile)
        left, top = (self.left + by) % period, (self.top + 2 * by) % period
        noise = self.kit.noise[top : top + CHUNK, left : left + CHUNK].astype(np.float32)
        noise *= strength / 128
        return noise

    def wash(self, field: Values, *coats: tuple[Ramp, str | None]) -> None:
        """Colours a field through each ramp in turn. With a texture, the ramp tints and masks that."""
        for colours, texture in coats:
            coat = coloured(field, colours)
            if texture:
                self.cover(texture, onto=coat, blend=pygame.BLEND_RGB_MULT)
            self.surface.blit(coat)

    def cover(self, texture: str, box: Box | None = None, onto: Surface | None = None, blend: int = 0) -> None:
        """Lays a texture over the box, or over everything."""
        target = onto or self.surface
        target.set_clip(self.rect(box) if box else None)
        self.kit.lay(texture, target, (self.left, self.top), blend)
        target.set_clip(None)

    def fill(self, colour: str, box: Box) -> None:
        """Paints a box in a colour, which may be translucent."""
        rect = self.rect(box).clip(0, 0, CHUNK, CHUNK)
        if rect:
            self.surface.blit(swatch(colour, rect.size), rect)

    def place(self, sprite: Sprite, x: float, y: float) -> tuple[int, int]:
        tile, (across, down) = self.tile, sprite.anchor
        return round(x * tile) - self.left - across, round(y * tile) - self.top - down

    def lay(self, sprite: Sprite, x: float, y: float) -> None:
        """Draws something flat on the ground, now."""
        self.surface.blit(sprite.image, self.place(sprite, x, y))

    def stand(self, sprite: Sprite, x: float, y: float, depth: float | None = None) -> None:
        """Keeps something upright for `raise_standing`, which draws from north to south."""
        order = y if depth is None else depth
        self._standing.append((order, x, len(self._standing), sprite.image, self.place(sprite, x, y)))

    def cast(self, shadow: Sprite, x: float, y: float) -> None:
        self._shadows.append((shadow.image, self.place(shadow, x, y)))

    def drop_shadows(self) -> None:
        """Where shadows overlap they are no darker than one."""
        if self._shadows:
            shade = opaque((CHUNK, CHUNK))
            shade.fill("white")
            shade.fblits(self._shadows, pygame.BLEND_RGB_MIN)
            self.surface.blit(shade, (0, 0), None, pygame.BLEND_RGB_MULT)
            self._shadows.clear()

    def raise_standing(self) -> None:
        self.surface.fblits([standing[3:] for standing in sorted(self._standing)])
        self._standing.clear()


def swatch(colour: str, size: tuple[int, int] = (CHUNK, CHUNK)) -> Surface:
    """Making one and blitting it is many times faster than filling with a blend."""
    plain = Surface(size, pygame.SRCALPHA)
    plain.fill(colour)
    return plain
