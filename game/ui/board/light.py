"""Light and fog, which are folded into a painted chunk and can be redone without painting it again."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.grid.grid import Grid
from game.grid.sight import spread
from game.grid.terrain import TILE_METRES, Tile
from game.ui.board.canvases import CHUNK, canvas, from_pixels
from game.ui.board.looks import Colour
from game.ui.board.patch import Patch, Ramp, ramp, swatch
from game.ui.board.survey import Land, Mask, Values, grown, window

Lamp = tuple[Tile, float]  # where a light is, and how many metres it reaches

_NIGHT = np.array((0.5, 0.55, 0.68), np.float32)
_LAMPLIT = np.array((0.5, 0.35, 0.06), np.float32)  # added on every tile that a light reaches in the dark
_WARMTH = np.array((0.74, 0.42, 0.02), np.float32)  # added at the light itself, and less further off
_ROOF_TILES = 8  # the widest house that is all in sight or all in fog
_ROCK_IN_THE_DARK = np.float32(0.62)
_MOST_LAMPS = 400  # that reach one chunk
_BRIGHTEST = 1.48  # times the gain of the highest ground, this stays under 2
# Fog multiplies, as a shadow does, so that what lies in it keeps its contrast. It deepens late: a lone tile is faint.
_DAY_FOG = ramp((0.1, "#ffffff"), (0.5, "#d4d8e8"), (0.95, "#8c94c4"))
_NIGHT_FOG = ramp((0.1, "#ffffff"), (0.5, "#dcdfea"), (0.95, "#b0b2c8"))
_GLOOM_BY_CLEARANCE = np.array((0, 0.22, 0.12, 0.05, 0), np.float32)
_GLOOM_BY_DEPTH = np.array((0, 0.42, 0.54, 0.64, 0.72), np.float32)
_GLOOM_IN_ROCK = np.array((0, 0.08, 0.5, 0.66, 0.76), np.float32)


class Lighting:
    def __init__(self, land: Land, dark: bool) -> None:
        self.land, self.dark = land, dark
        self.carried: frozenset[Lamp] = frozenset()
        self.sight: Mask | None = None

    def hidden(self, area: Rect) -> Mask:
        return np.zeros((area.h, area.w), np.bool_) if self.sight is None else ~window(self.sight, area)

    def shade(self, patch: Patch) -> Surface:
        """A copy of the painted patch, lit and fogged."""
        half, lit = self._light_map(patch), canvas()
        half.blit(patch.surface, (0, 0), None, pygame.BLEND_RGB_MULT)
        # The light map holds half of each gain, so that it can brighten as well as darken.
        lit.fill(0)
        lit.fblits([(half, (0, 0))] * 2, pygame.BLEND_RGB_ADD)
        if self.sight is not None:
            self._fog(patch, lit)
        return lit

    def _fog(self, patch: Patch, lit: Surface) -> None:
        # Out in the surround nothing is seen or unseen, so the fog thins to an even haze.
        remote = (patch.around(patch.survey.remoteness) * np.float32(0.4)).clip(0, 1)
        hidden = self.hidden(patch.near) * (1 - remote) + remote * np.float32(0.5)
        if hidden.any():
            hidden *= self.land.lights[window(self.land.grid.codes, patch.near)] == 0  # a fire shines through
            fog = patch.coat(hidden, 1.2, _NIGHT_FOG if self.dark else _DAY_FOG)
            lit.blit(fog, (0, 0), None, pygame.BLEND_RGB_MULT)

    def gains(self, area: Rect) -> Values:
        """The light on each tile, as [y, x, red green blue]."""
        warmth = np.zeros((area.h, area.w), np.float32)
        for lamp in self._lamps(area):
            reach = reach_of(lamp)
            both = reach.clip(area)
            warmth[_part(both, area)] += _pool(self.land.grid, lamp)[_part(both, reach)]
        warm = warmth.clip(0, 1.1)[..., None] * _WARMTH
        if not self.dark:
            return np.asarray(warm + self.land.look.ambient, np.float32)
        reached = warmth > 0
        # Light stops at walls, but their faces catch it.
        walls = np.array([cell.terrain.wall for cell in self.land.grid.palette])[window(self.land.grid.codes, area)]
        share = np.maximum(reached, (walls & grown(reached)) * np.float32(0.7))
        return np.asarray(_NIGHT + share[..., None] * _LAMPLIT + warm * 0.5, np.float32)

    def _lamps(self, area: Rect) -> Iterable[Lamp]:
        land = self.land
        for tile, metres in self.carried:
            if area.colliderect(reach_of((tile, metres))):
                yield tile, metres
        if furthest := int(land.lights.max() // TILE_METRES):
            near = area.inflate(2 * furthest, 2 * furthest).clip(0, 0, land.grid.width, land.grid.height)
            lights = land.lights[land.grid.codes[near.top : near.bottom, near.left : near.right]]
            found = np.argwhere(lights)
            # So many lights flood the place whichever of them are counted.
            for y, x in found[:: len(found) // _MOST_LAMPS + 1].tolist():
                yield (near.left + x, near.top + y), float(lights[y, x])

    def _light_map(self, patch: Patch) -> Surface:
        halves = self.gains(patch.near).clip(0, _BRIGHTEST) * np.float32(127.3)
        heights = self.land.gains[window(self.land.grid.codes, patch.near)]
        if self.dark and self.land.look.wall == "rock":
            # The dark takes away the hues that tell rock from floor, so brightness has to.
            heights = heights * np.where(patch.around(patch.survey.walls), _ROCK_IN_THE_DARK, np.float32(1))
        even, level = (halves == halves[0, 0]).all(), (heights == heights[0, 0]).all()
        if even and level:
            red, green, blue = (halves[0, 0] * heights[0, 0]).astype(int).tolist()
            return swatch(f"#{red:02x}{green:02x}{blue:02x}")
        relief = heights[0, 0] if level else patch.field(heights, softness=0.45)
        pixels = np.empty((CHUNK, CHUNK, 4), np.uint8)
        for channel in range(3):
            light = halves[0, 0, channel] if even else patch.field(halves[..., channel], softness=1.1)
            pixels[..., 2 - channel] = light * relief
        return from_pixels(pixels)


def with_whole_roofs(land: Land, sight: Mask) -> Mask:
    """Whoever sees the side of a wall or a house is shown its top as well."""
    for _ in range(_ROOF_TILES if land.look.wall == "timber" else 1):
        wider = sight | (grown(sight & land.walls) & land.walls)
        if np.array_equal(wider, sight):
            break
        sight = wider
    return sight.copy()


def darken_surround(patch: Patch) -> None:
    survey = patch.survey
    gloom = _GLOOM_BY_DEPTH[patch.around(survey.remoteness)]
    if patch.look.wall == "rock":
        gloom = np.where(patch.around(survey.walls), _GLOOM_IN_ROCK[patch.around(survey.thickness)], gloom)
    # The ground darkens a little towards the woods.
    if patch.look.wilds != "stone":
        gloom = np.maximum(gloom, _GLOOM_BY_CLEARANCE[patch.around(survey.clearance)])
    if gloom.any():
        patch.surface.blit(patch.coat(gloom, 0.8, _gloom(patch.look.gloom)))


@lru_cache(maxsize=8)
def _gloom(colour: Colour) -> Ramp:
    return ramp(*((share, f"#{bytes((*colour, share * 255)).hex()}") for share in (0, 1)))


def reach_of(lamp: Lamp) -> Rect:
    """The tiles that a light can affect."""
    radius = int(lamp[1] // TILE_METRES) + 1
    return Rect(lamp[0], (1, 1)).inflate(2 * radius, 2 * radius)


def _part(part: Rect, whole: Rect) -> tuple[slice, slice]:
    """Where a part lies in an array of [y, x] that covers the whole."""
    part = part.move(-whole.left, -whole.top) if part else Rect()
    return np.s_[part.top : part.bottom, part.left : part.right]


@lru_cache(maxsize=1024)
def _pool(grid: Grid, lamp: Lamp) -> Values:
    """How warm a light makes each tile of its `reach_of`: above 0 on just those that the rules call lit."""
    (origin, metres), reach = lamp, reach_of(lamp)
    pool = np.zeros((reach.h, reach.w), np.float32)
    for tile in spread(grid, origin, metres):
        far = math.dist(tile, origin) * TILE_METRES / (metres + TILE_METRES / 2)
        pool[tile[1] - reach.top, tile[0] - reach.left] = max(0.02, (1 - far) ** 1.3)
    return pool
