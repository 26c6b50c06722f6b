"""Sight from a tile, in bands of distance."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.grid.grid import EPSILON, SIDES, Grid
from game.grid.sight import SIGHT_METRES, field
from game.grid.terrain import Tile
from game.rules.gear import LARGE, MEDIUM, NORMAL_RANGE, SMALL
from game.rules.spells import SPELLS
from game.ui import theme
from game.ui.editor.marks import Marks

BANDS = (
    (max(spell.reach for spell in SPELLS.values()), theme.MAGIC, "Spells"),
    (NORMAL_RANGE[SMALL], theme.FRIEND, "Slings, thrown weapons"),
    (NORMAL_RANGE[MEDIUM], theme.GOOD, "Bows, light crossbows"),
    (NORMAL_RANGE[LARGE], theme.WARNING, "Large bows, heavy crossbows"),
    (SIGHT_METRES, theme.FOE, "The limit of sight"),
)


@lru_cache(maxsize=2)
def banded(grid: Grid, eye: Tile) -> dict[Tile, int]:
    """Each tile in sight, with the number of the nearest band that holds it."""
    left, top, width, _, seen = field(grid, eye)
    tiles = ((left + n % width, top + n // width) for n, shown in enumerate(seen) if shown)
    return {tile: sum(grid.metres(eye, tile) > metres + EPSILON for metres, _, _ in BANDS[:-1]) for tile in tiles}


def draw_bands(marks: Marks, grid: Grid, eye: Tile) -> None:
    bands, camera = banded(grid, eye), marks.camera
    view = camera.visible()
    if not view:
        return
    veil, shown = Surface(view.size, pygame.SRCALPHA), [tile for tile in bands if view.collidepoint(tile)]
    veil.fill("#080a14a8")
    for x, y in shown:
        veil.set_at((x - view.x, y - view.y), BANDS[bands[x, y]][1] + "38")
    marks.surface.blit(pygame.transform.scale_by(veil, camera.tile), camera.to_screen(*view.topleft))
    for x, y in shown:
        for dx, dy in SIDES:
            if bands.get((x + dx, y + dy), len(BANDS)) > bands[x, y]:
                start = camera.to_screen(x + (dx > 0), y + (dy > 0))
                end = camera.to_screen(x + (dx >= 0), y + (dy >= 0))
                pygame.draw.line(marks.surface, BANDS[bands[x, y]][1], start, end, marks.stroke)
