"""The baked pictures on disk. A picture's key is its path under assets/sprites, less the suffix."""

from collections.abc import Iterable
from functools import cache

import msgspec
import pygame

from game.folders import ASSETS
from game.ui.ahead import WORKER
from game.ui.art.rig import Rig
from game.ui.cache import scenery_cache

SPRITES = ASSETS / "sprites"
INDEX = "index.json"
TILE_UNITS = 80  # a tile's side in the units of the SVG sources
TILE_PIXELS = 160  # and in the baked pictures of all that stands on the map


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    anchor: tuple[int, int] = (0, 0)
    rig: Rig | None = None  # of a figure, whose picture is a sheet of its pieces


@cache
def index() -> dict[str, Entry]:
    return msgspec.json.decode((SPRITES / INDEX).read_bytes(), type=dict[str, Entry])


def names(folder: str) -> list[str]:
    return [key.removeprefix(f"{folder}/") for key in index() if key.startswith(f"{folder}/")]


@scenery_cache
def load(key: str) -> pygame.Surface:
    return with_alpha(pygame.image.load(SPRITES / f"{key}.png"))


def read_ahead(keys: Iterable[str]) -> None:
    """Decodes them on another thread, while the window's thread is busy with its first frame."""
    for key in dict.fromkeys(keys):
        if key in index():
            WORKER.submit(load, key)


def with_alpha(image: pygame.Surface) -> pygame.Surface:
    """Uses up the image for one in the pixel format that blits fastest. Unlike `convert_alpha`, it needs no window."""
    copy = pygame.Surface(image.size, pygame.SRCALPHA)
    if image.get_bitsize() == 32:
        # Unblended, the pixels are only reordered, which takes a quarter of the time.
        image.set_alpha(None)
    copy.blit(image)
    return copy
