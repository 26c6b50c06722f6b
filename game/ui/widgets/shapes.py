"""The smooth shapes that widgets are made of, in pixels. The surfaces are shared: do not draw on them."""

from itertools import pairwise, product
from typing import Literal

import pygame
from pygame import Rect, Surface

from game.ui import theme
from game.ui.cache import interface_cache
from game.ui.theme import Colour

Mark = Literal[
    "left", "right", "up", "down", "tick", "plus", "minus", "cross", "diamond", "folder", "page", "warning", "map"
]
_FINE = 4  # shapes are drawn this many times too large, then reduced
_MOST_SHADES = 64  # of a gradient; the colours of a large one differ by fewer levels
_STROKES: dict[Mark, list[list[tuple[float, float]]]] = {
    "left": [[(0.64, 0.2), (0.34, 0.5), (0.64, 0.8)]],
    "right": [[(0.36, 0.2), (0.66, 0.5), (0.36, 0.8)]],
    "up": [[(0.2, 0.64), (0.5, 0.34), (0.8, 0.64)]],
    "down": [[(0.2, 0.36), (0.5, 0.66), (0.8, 0.36)]],
    "tick": [[(0.16, 0.54), (0.4, 0.77), (0.85, 0.25)]],
    "plus": [[(0.2, 0.5), (0.8, 0.5)], [(0.5, 0.2), (0.5, 0.8)]],
    "minus": [[(0.2, 0.5), (0.8, 0.5)]],
    "cross": [[(0.24, 0.24), (0.76, 0.76)], [(0.76, 0.24), (0.24, 0.76)]],
    "diamond": [[(0.5, 0.14), (0.86, 0.5), (0.5, 0.86), (0.14, 0.5), (0.5, 0.14)]],
    "folder": [[(0.08, 0.2), (0.4, 0.2), (0.5, 0.33), (0.92, 0.33), (0.92, 0.82), (0.08, 0.82), (0.08, 0.2)]],
    "map": [
        [
            (0.08, 0.22),
            (0.36, 0.12),
            (0.64, 0.22),
            (0.92, 0.12),
            (0.92, 0.78),
            (0.64, 0.88),
            (0.36, 0.78),
            (0.08, 0.88),
        ],
        [(0.08, 0.22), (0.08, 0.88)],
        [(0.36, 0.12), (0.36, 0.78)],
        [(0.64, 0.22), (0.64, 0.88)],
    ],
    "page": [[(0.2, 0.08), (0.58, 0.08), (0.8, 0.3), (0.8, 0.92), (0.2, 0.92), (0.2, 0.08)]],
    "warning": [[(0.5, 0.08), (0.94, 0.9), (0.06, 0.9), (0.5, 0.08)], [(0.5, 0.42), (0.5, 0.56)], [(0.5, 0.74)] * 2],
}


def _clear(size: tuple[int, int], colour: Colour) -> Surface:
    """Transparent, but of the right colour, so that reducing it leaves no dark fringe."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((*pygame.Color(colour)[:3], 0))
    return surface


def _strokes(side: int, lines: list[list[tuple[float, float]]], weight: float, colour: Colour) -> Surface:
    fine = _clear((side * _FINE, side * _FINE), colour)
    radius = weight * fine.width / 2
    for line in lines:
        points = [pygame.Vector2(point) * fine.width for point in line]
        for start, end in pairwise(points):
            steps = int(start.distance_to(end) / 2) + 1
            for step in range(steps + 1):
                pygame.draw.circle(fine, colour, start.lerp(end, step / steps), radius)
    return pygame.transform.smoothscale(fine, (side, side))


@interface_cache
def mark(name: Mark, side: int, colour: Colour) -> Surface:
    return _strokes(side, _STROKES[name], 0.1 if name in ("folder", "page", "warning", "map") else 0.14, colour)


def _rounded(size: tuple[int, int], radius: int, colour: Colour, stroke: int = 0) -> Surface:
    """Only the corners are drawn finely; the rest is their middle row and column, stretched."""
    corner = min(max(radius, stroke), (min(size) - 1) // 2)
    side = 2 * max(corner, 0) + 1
    fine = _clear((side * _FINE, side * _FINE), colour)
    pygame.draw.rect(fine, colour, fine.get_rect(), stroke * _FINE, min(radius, corner) * _FINE)
    return _stretched(pygame.transform.smoothscale(fine, (side, side)), size)


def _stretched(small: Surface, size: tuple[int, int]) -> Surface:
    corner = small.width // 2
    whole = Surface(size, pygame.SRCALPHA)
    across, down = (
        ((0, corner, 0, corner), (corner, 1, corner, full - 2 * corner), (corner + 1, corner, full - corner, corner))
        for full in size
    )
    for (x, w, to_x, to_w), (y, h, to_y, to_h) in product(across, down):
        if min(to_w, to_h) > 0:
            place = whole.subsurface(to_x, to_y, to_w, to_h)
            pygame.transform.scale(small.subsurface(x, y, w, h), place.size, place)
    return whole


def gradient(size: tuple[int, int], top: Colour, bottom: Colour) -> Surface:
    first, last = pygame.Color(top), pygame.Color(bottom)
    strip = Surface((1, shades := min(size[1], _MOST_SHADES)), pygame.SRCALPHA)
    for y in range(shades):
        strip.set_at((0, y), first.lerp(last, y / shades))
    return pygame.transform.scale(strip, size)


@interface_cache
def plate(
    size: tuple[int, int], top: Colour | None, bottom: Colour | None, border: Colour | None, radius: int, stroke: int
) -> Surface:
    """A rounded rectangle, shaded from top to bottom."""
    if top is None:
        return _rounded(size, radius, border or theme.LINE, stroke)
    surface = _rounded(size, radius, "#ffffff" if bottom else top)
    if bottom:
        surface.blit(gradient(size, top, bottom), special_flags=pygame.BLEND_RGBA_MULT)
    if border:
        surface.blit(_rounded(size, radius, border, stroke))
    return surface


@interface_cache
def glow(size: tuple[int, int], reach: int, colour: Colour) -> Surface:
    """A soft halo for a rectangle of this size, larger than it by the reach on every side."""
    return _halo(size, reach, colour)


@interface_cache
def _blot(side: int, colour: Colour) -> Surface:
    small = _clear((25, 25), colour)
    small.fill(colour, (6, 6, 13, 13))
    return pygame.transform.smoothscale(pygame.transform.gaussian_blur(small, 5), (side, side))


def _halo(size: tuple[int, int], reach: int, colour: Colour) -> Surface:
    side = 2 * min(2 * reach, reach + (min(size) - 1) // 2) + 1
    return _stretched(_blot(side, colour), (size[0] + 2 * reach, size[1] + 2 * reach))


@interface_cache
def _gold_corner(side: int) -> Surface:
    return _strokes(side, [[(0.08, 0.9), (0.08, 0.34), (0.34, 0.08), (0.9, 0.08)]], 0.12, theme.ACCENT)


def shadow_reach(scale: float) -> int:
    return round(10 * scale)


@interface_cache
def panel(size: tuple[int, int], scale: float) -> Surface:
    """The dark plate with gold corners, in the middle of its shadow."""
    reach, stroke, side = shadow_reach(scale), max(1, round(scale)), round(16 * scale)
    surface = _halo(size, reach, "#000000a0")
    body = Rect((reach, reach), size)
    face = _rounded(size, round(6 * scale), "#ffffff")
    face.blit(gradient(size, theme.PANEL_TOP, theme.PANEL_BOTTOM), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(face, body)
    surface.blit(_rounded(size, round(6 * scale), theme.BORDER, stroke), body)
    frame = body.inflate(stroke, stroke)
    for right, low in product((False, True), repeat=2):
        place = (frame.right - side if right else frame.x, frame.bottom - side if low else frame.y)
        surface.blit(pygame.transform.flip(_gold_corner(side), right, low), place)
    return surface
