"""What moves in the landscape: a few small looping sprites, drawn over the still chunks."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.ui.art.sprites import Sprite
from game.ui.board import rock
from game.ui.board.canvases import CHUNK
from game.ui.board.light import Lighting
from game.ui.board.looks import painted_as
from game.ui.board.patch import Patch
from game.ui.board.props import FOOT
from game.ui.board.survey import EAST, NORTH, SOUTH, TURNS, WEST, chance

_SMALLEST_TILE = 32  # anything smaller is too small to be seen moving
_FLAMES = {"torch": 0.75, "campfire": 1.25, "brazier": 1.05}  # how large each one's flame is
_FRAMES_A_SECOND = (6, 7, 11, 17, 24)  # for each of CURRENTS
_SHARE_THAT_MOVES = (0.4, 0.5, 0.8, 1, 1)
_DIMMEST = 0.6  # water in less light than this would seem to glow


class Motion(NamedTuple):
    frames: tuple[Sprite, ...]
    x: int  # in pixels of the map
    y: int
    rate: float  # frames a second
    phase: int


def animate(surface: Surface, moving: Iterable[Motion], origin: tuple[int, int], seconds: float) -> None:
    left, top = origin
    blits = []
    for frames, x, y, rate, phase in moving:
        image, anchor = frames[(int(seconds * rate) + phase) % len(frames)]
        blits.append((image, (left + x - anchor[0], top + y - anchor[1])))
    surface.fblits(blits)


def motions(patch: Patch, lighting: Lighting) -> list[Motion]:
    """What moves on the tiles whose middle is in this patch, where it can be seen."""
    if patch.tile < _SMALLEST_TILE:
        return []
    found = [*_water(patch), *_waterfalls(patch), *_flames(patch)]
    if not found:
        return []
    area = patch.area
    seen = ~lighting.hidden(area)
    if lighting.dark:
        seen &= lighting.gains(area)[..., 0] > _DIMMEST
    return [
        motion
        for x, y, motion in found
        if all(0 <= n < CHUNK for n in patch.pixel(x + 0.5, y + 0.5)) and seen[y - area.top, x - area.left]
    ]


def _motion(patch: Patch, frames: tuple[Sprite, ...], x: float, y: float, rate: float, phase: int) -> Motion:
    return Motion(frames, round(x * patch.tile), round(y * patch.tile), rate, phase)


def _water(patch: Patch) -> Iterator[tuple[int, int, Motion]]:
    survey = patch.survey
    for x, y in survey.tiles(survey.named("water", "shallows"), patch.area):
        row, column = here = survey.index(x, y)
        current, luck = int(survey.land.currents[survey.codes[here]]), chance(x, y, 50)
        if survey.luck[here] > _SHARE_THAT_MOVES[current]:
            continue
        if not survey.open[row + 1 : row + 3, column].all() or survey.named("bridge")[row + 1, column]:
            continue  # something that stands there may cover this tile
        if current:
            north, west, east, south = (survey.run(survey.wet, x, y, side) for side in (NORTH, WEST, EAST, SOUTH))
            frames = patch.kit.loop(
                "surge", 0.7 + current * 0.1, TURNS[EAST if west + east > north + south + 1 else SOUTH]
            )
        else:
            frames = patch.kit.loop("ripple")
        across, down = x + 0.38 + (luck & 7) / 28, y + 0.38 + (luck >> 3 & 7) / 28
        yield x, y, _motion(patch, frames, across, down, _FRAMES_A_SECOND[current], luck >> 6)


def _waterfalls(patch: Patch) -> Iterator[tuple[int, int, Motion]]:
    survey = patch.survey
    for x, y in survey.tiles(survey.faces & survey.wet & survey.inside, patch.area):
        if not survey.faces[survey.index(x, y + 1)]:
            yield x, y, _motion(patch, patch.kit.loop("falling"), x + 0.5, y + 0.65, 14, chance(x, y))
    for x, y, side in rock.ledges(patch) if patch.around(survey.wet).any() else ():
        if survey.inside[survey.index(x, y)] and rock.face_of(survey, x, y, side) == "waterfall":
            frames = patch.kit.loop("falling", turns=TURNS[side])
            yield x, y, _motion(patch, frames, x + 0.5 + side[0] / 2, y + 0.5 + side[1] / 2, 14, chance(x, y))


def _flames(patch: Patch) -> Iterator[tuple[int, int, Motion]]:
    survey = patch.survey
    for x, y in survey.tiles(survey.named(*_FLAMES), patch.area):
        name, luck = painted_as(survey.cell(x, y)), chance(x, y)
        dx, dy = _heart(patch.kit.prop(name, luck))
        place = x + 0.5 + dx / patch.tile, y + FOOT + dy / patch.tile
        yield x, y, _motion(patch, _halo(patch.tile), *place, 9, luck)
        yield x, y, _motion(patch, patch.kit.loop("flame", _FLAMES[name]), *place, 14, luck)


@lru_cache(maxsize=8)
def _heart(prop: Sprite) -> tuple[int, int]:
    """Where a prop's fire is brightest, from its anchor."""
    x, y = pygame.mask.from_threshold(prop.image, (255, 225, 130), (14, 32, 110, 255)).centroid()
    return x - prop.anchor[0], y - prop.anchor[1]


@lru_cache(maxsize=1)
def _halo(tile: int) -> tuple[Sprite, ...]:
    radius = round(tile * 0.8)
    along = np.linspace(-1, 1, 2 * radius)
    glow = (1 - np.hypot(along, along[:, None])).clip(0, 1) ** 1.6
    levels = []
    for strength in (56, 70, 84, 100):
        image = Surface(glow.shape, pygame.SRCALPHA)
        image.fill((255, 186, 84))
        pygame.surfarray.pixels_alpha(image)[:] = glow * strength
        levels.append(Sprite(image, (radius, radius)))
    return tuple(levels[n] for n in (1, 2, 1, 0, 1, 3, 2, 2, 1, 2, 0, 1, 2, 3, 1))
