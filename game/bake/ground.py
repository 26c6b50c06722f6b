"""Bakes the landscape's textures and sheets into assets/ground."""

from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
import pygame

from game.bake import ground_growth as growth
from game.bake.ground_brush import moved, rastered
from game.bake.ground_textures import TEXTURES
from game.ui.board.kit import FOLDER

# For each sheet: how to draw a variant, how many there are, and the side of a cell in pixels.
SHEETS: dict[str, tuple[Callable[[Random], str], int, int]] = {
    "tuft": (growth.tuft, 8, 64),
    "blossom": (growth.blossom, 8, 80),
    "grit": (growth.grit, 8, 64),
    "rubble": (growth.rubble, 8, 64),
    "puddle": (growth.puddle, 4, 96),
    "fern": (growth.fern, 6, 104),
}


def bake(folder: Path = FOLDER) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in TEXTURES:
        bake_texture(name, folder)
    for name in SHEETS:
        bake_sheet(name, folder)


def bake_texture(name: str, folder: Path) -> None:
    pixels = (TEXTURES[name]().clip(0, 1) * 255).round().astype(np.uint8)
    pygame.image.save(pygame.surfarray.make_surface(pixels.swapaxes(0, 1)), folder / f"{name}.jpg")


def bake_sheet(name: str, folder: Path) -> None:
    draw, count, side = SHEETS[name]
    sheet = pygame.Surface((side * count, side), pygame.SRCALPHA)
    for n in range(count):
        sheet.blit(rastered(moved(draw(Random(n)), side / 2, side / 2), side, side), (n * side, 0))
    pygame.image.save(sheet, folder / f"{name}.png")
