"""Bakes the landscape's textures and sheets into assets/ground."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import msgspec
import numpy as np
import pygame

from game.bake import ground_built as built
from game.bake import ground_growth as growth
from game.bake import ground_motion as motion
from game.bake import ground_rock as rock
from game.bake.brush import moved, rastered
from game.bake.ground_textures import TEXTURES
from game.ui.board.baked import BAKED_TILE, FOLDER, INDEX, Cut
from game.ui.board.looks import PILLARS


def _varied(draw: Callable[[Random], str], count: int) -> list[str]:
    return [draw(Random(n)) for n in range(count)]


def _numbered(draw: Callable[[int], str], count: int) -> list[str]:
    return [draw(n) for n in range(count)]


def _loop(draw: Callable[[int, int], str], frames: int) -> list[str]:
    return [draw(n, frames) for n in range(frames)]


def sheets() -> dict[str, tuple[int, list[str]]]:
    """For each sheet, the side of a cell in pixels and the shapes in each cell."""
    pillars = {
        f"{kind}_{stone}": (
            2 * round((length / 2 + wide + 0.1) * BAKED_TILE),
            _varied(partial(rock.pillar, rock=stone, kind=kind), 8),
        )
        for stone in rock.ROCKS
        for kind, (length, wide) in PILLARS.items()
    }
    return pillars | {
        "tuft": (64, _varied(growth.tuft, 8)),
        "blossom": (80, _varied(growth.blossom, 8)),
        "grit": (64, _varied(growth.grit, 8)),
        "rubble": (64, _varied(growth.rubble, 8)),
        "puddle": (96, _varied(growth.puddle, 4)),
        "fern": (104, _varied(growth.fern, 6)),
        "scuff": (128, _varied(growth.scuff, 4)),
        "clover": (96, _varied(growth.clover, 4)),
        "glowcap": (80, _varied(growth.glowcap, 3)),
        "roots": (128, _varied(growth.roots, 3)),
        "roof_trim": (128, _numbered(built.roof_trim, 2)),
        "lip": (148, _varied(partial(rock.lip, hanging=True), 4)),
        "brink": (148, _varied(partial(rock.lip, hanging=False), 4)),
        "rise": (132, _varied(rock.rise, 4)),
        "thicket": (112, _varied(growth.thicket, 6)),
        "steep_slope": (152, _varied(rock.slope, 4)),
        "rope": (112, _varied(rock.rope, 1)),
        "tree": (136, _varied(rock.trunk, 2)),
        "waterfall": (160, _varied(rock.waterfall, 3)),
        "brow": (132, _varied(rock.brow, 3)),
        "spray": (160, _varied(rock.spray, 3)),
        "plunge": (136, _varied(rock.plunge, 3)),
        "house_front": (132, _numbered(built.house_front, 5)),
        "wall_trim": (128, _numbered(built.wall_trim, 2)),
        "door": (160, _numbered(built.door, 4)),
        "merlon": (64, _varied(built.merlon, 1)),
        "rail": (208, _numbered(built.rail, 2)),
        "falling": (160, _loop(rock.falling, 8)),
        "ripple": (64, _loop(motion.ripple, 16)),
        "surge": (112, _loop(motion.surge, 16)),
        "flame": (148, _loop(motion.flame, 16)),
    }


def bake(folder: Path = FOLDER) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in TEXTURES:
        bake_texture(name, folder)
    index = {name: bake_sheet(side, cells, folder / f"{name}.png") for name, (side, cells) in sheets().items()}
    (folder / INDEX).write_bytes(msgspec.json.encode(index))


def bake_texture(name: str, folder: Path) -> None:
    pixels = (TEXTURES[name]().clip(0, 1) * 255).round().astype(np.uint8)
    pygame.image.save(pygame.surfarray.make_surface(pixels.swapaxes(0, 1)), folder / f"{name}.jpg")


def bake_sheet(side: int, cells: list[str], path: Path) -> list[Cut]:
    """The pieces stand side by side, each cropped to what is drawn. Their anchor is the middle of their cell."""
    images = [rastered(moved(shapes, side / 2, side / 2), side, side) for shapes in cells]
    boxes = [image.get_bounding_rect().inflate(4, 4).clip(image.get_rect()) for image in images]
    sheet = pygame.Surface((sum(box.w for box in boxes), max(box.h for box in boxes)), pygame.SRCALPHA)
    cuts, left = [], 0
    for image, box in zip(images, boxes, strict=True):
        sheet.blit(image, (left, 0), box)
        cuts.append((left, box.w, box.h, side // 2 - box.x, side // 2 - box.y))
        left += box.w
    pygame.image.save(sheet, path)
    return cuts
