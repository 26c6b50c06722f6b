"""Light and fog, which are folded into a painted chunk and can be redone without painting it again."""

import math
from collections.abc import Iterable

import numpy as np
import pygame
from pygame import Rect, Surface

from game.grid.sight import spread
from game.grid.terrain import TILE_METRES, Tile
from game.ui.board.kit import CHUNK, from_pixels
from game.ui.board.patch import Patch, ramp
from game.ui.board.survey import Land, Mask, Values, grown, window

Lamp = tuple[Tile, float]  # where a light is, and how many metres it reaches

_NIGHT = np.array((0.3, 0.35, 0.52), np.float32)
_LAMPLIT = np.array((0.56, 0.44, 0.16), np.float32)  # added on every tile that a light reaches in the dark
_WARMTH = np.array((0.62, 0.36, 0.02), np.float32)  # added at the light itself, and less further off
_BRIGHTEST = 1.48  # times the gain of the highest ground, this stays under 2
_FOG = ramp((0.2, "#ffffff00"), (0.5, "#ffffff90"), (0.85, "#ffffffd0"))
_FOG_TINT, _FOG_HAZE = (118, 132, 164), (16, 20, 34)
_GLOOM_BY_DEPTH = np.array((0, 0.42, 0.54, 0.64, 0.72), np.float32)
_GLOOM_IN_ROCK = np.array((0, 0.04, 0.32, 0.56, 0.72), np.float32)


class Lighting:
    def __init__(self, land: Land, dark: bool) -> None:
        self.land, self.dark = land, dark
        self.carried: frozenset[Lamp] = frozenset()
        self.sight: Mask | None = None
        self._gloom = ramp(*((at, f"#{bytes((*land.look.gloom, round(at * 255))).hex()}") for at in (0, 1)))

    def hidden(self, area: Rect) -> Mask:
        return np.zeros((area.h, area.w), np.bool_) if self.sight is None else ~window(self.sight, area)

    def darken_surround(self, patch: Patch) -> None:
        survey = patch.survey
        gloom = _GLOOM_BY_DEPTH[patch.around(survey.remoteness)]
        if patch.look.wall == "rock":
            gloom = np.where(patch.around(survey.walls), _GLOOM_IN_ROCK[patch.around(survey.thickness)], gloom)
        # The ground darkens a little towards whatever hems it in.
        gloom = np.maximum(gloom, patch.around(survey.hemmed) * np.float32(0.13))
        if gloom.any():
            patch.wash(patch.field(gloom, softness=0.8), (self._gloom, None))

    def shade(self, patch: Patch) -> Surface:
        """A copy of the painted patch, lit and fogged."""
        lit = patch.surface.copy()
        lit.blit(self._light_map(patch), (0, 0), None, pygame.BLEND_RGB_MULT)
        # The light map holds half of each gain, so that it can brighten as well as darken.
        lit.blit(lit.copy(), (0, 0), None, pygame.BLEND_RGB_ADD)
        hidden = self.hidden(patch.near)
        if hidden.any():
            levels = (patch.field(hidden, softness=1.0, rag=0.5) * 255).astype(np.intp)
            fog = from_pixels(_FOG.take(levels, mode="clip"))
            fog.blit(pygame.transform.grayscale(lit), (0, 0), None, pygame.BLEND_RGB_MULT)
            fog.blit(_plain(_FOG_TINT), (0, 0), None, pygame.BLEND_RGB_MULT)
            fog.blit(_plain(_FOG_HAZE), (0, 0), None, pygame.BLEND_RGB_ADD)
            lit.blit(fog)
        return lit

    def gains(self, area: Rect) -> Values:
        """The light on each tile, as [y, x, red green blue]."""
        warmth = np.zeros((area.h, area.w), np.float32)
        for origin, metres in self._lamps(area):
            for tile in spread(self.land.grid, origin, metres):
                if area.collidepoint(tile):
                    far = math.dist(tile, origin) * TILE_METRES / (metres + TILE_METRES / 2)
                    warmth[tile[1] - area.top, tile[0] - area.left] += max(0.02, (1 - far) ** 1.3)
        warm = warmth.clip(0, 1.1)[..., None] * _WARMTH
        if not self.dark:
            return np.asarray(warm + self.land.look.ambient, np.float32)
        reached = warmth > 0
        # Light stops at walls, but their faces catch it.
        walls = np.array([cell.terrain.wall for cell in self.land.grid.palette])[window(self.land.grid.codes, area)]
        share = np.maximum(reached, (walls & grown(reached)) * np.float32(0.7))
        return np.asarray(_NIGHT + share[..., None] * _LAMPLIT + warm * 0.8, np.float32)

    def _lamps(self, area: Rect) -> Iterable[Lamp]:
        land = self.land
        for tile, metres in self.carried:
            if area.colliderect(reach_of((tile, metres))):
                yield tile, metres
        if furthest := int(land.lights.max() // TILE_METRES):
            near = area.inflate(2 * furthest, 2 * furthest).clip(0, 0, land.grid.width, land.grid.height)
            lights = land.lights[land.grid.codes[near.top : near.bottom, near.left : near.right]]
            for y, x in np.argwhere(lights).tolist():
                yield (near.left + x, near.top + y), float(lights[y, x])

    def _light_map(self, patch: Patch) -> Surface:
        halves = self.gains(patch.near).clip(0, _BRIGHTEST) * np.float32(127.3)
        heights = self.land.gains[window(self.land.grid.codes, patch.near)]
        even, level = (halves == halves[0, 0]).all(), (heights == heights[0, 0]).all()
        if even and level:
            red, green, blue = (halves[0, 0] * heights[0, 0]).astype(int).tolist()
            return _plain((red, green, blue))
        relief = heights[0, 0] if level else patch.field(heights, softness=0.45)
        pixels = np.empty((CHUNK, CHUNK, 4), np.uint8)
        for channel in range(3):
            light = halves[0, 0, channel] if even else patch.field(halves[..., channel], softness=1.1)
            pixels[..., 2 - channel] = light * relief
        return from_pixels(pixels)


def reach_of(lamp: Lamp) -> Rect:
    """The tiles that a light can affect."""
    radius = int(lamp[1] // TILE_METRES) + 1
    return Rect(lamp[0], (1, 1)).inflate(2 * radius, 2 * radius)


def _plain(colour: tuple[int, int, int]) -> Surface:
    surface = Surface((CHUNK, CHUNK), pygame.SRCALPHA)
    surface.fill(colour)
    return surface
