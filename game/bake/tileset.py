"""The two tilesets of the Tiled example, cut from the game's own ground and props."""

import numpy as np
import pygame
from pygame import Surface

from game.folders import LEVELS
from game.ui.art import sprites
from game.ui.board.canvases import opaque
from game.ui.board.kit import Kit
from game.ui.board.props import FOOT

FOLDER = LEVELS / "tiled-example"
# These sizes, and the order of the tiles, are also in the .tsx files.
_TILE, _PROP_CELL, _PROP_BELOW, _COLUMNS = 64, (160, 192), 16, 4
_PROPS = ("oak", "pine", "bush", "boulder", "barrel", "crate", "cart", "campfire")


def bake() -> None:
    kit = Kit(_TILE)
    natural = [_seamless(_laid(kit, name)) for name in ("grass", "dirt", "water", "shallows")]
    built = [_laid(kit, name).subsurface(0, 0, _TILE, _TILE) for name in ("planks", "deck_ew", "masonry")]
    _save("ground", [*natural, *built, _verge(natural[0])])
    _save("props", [_standing(name) for name in _PROPS])


def _laid(kit: Kit, texture: str) -> Surface:
    kit.lay(texture, ground := opaque((2 * _TILE, 2 * _TILE)), (0, 0))
    return ground


def _seamless(texture: Surface) -> Surface:
    """Each pixel is a mix of four that lie a tile apart, so that opposite edges meet."""
    pixels = pygame.surfarray.array3d(texture)[: 2 * _TILE, : 2 * _TILE].reshape(2, _TILE, 2, _TILE, 3)
    ramp = np.linspace(0, 1, _TILE, endpoint=False)
    shares = np.stack((ramp, 1 - ramp))
    return pygame.surfarray.make_surface(np.einsum("axbyc,ax,by->xyc", pixels, shares, shares).round().astype(np.uint8))


def _verge(grass: Surface) -> Surface:
    """Grass that hangs over the top edge of whatever it is laid on."""
    verge, turn = Surface(grass.size, pygame.SRCALPHA), np.linspace(0, 2 * np.pi, _TILE, endpoint=False)
    verge.blit(grass)
    depth = 11 + 2.5 * np.sin(2 * turn) + 1.5 * np.sin(5 * turn + 1) + np.sin(11 * turn)
    pygame.surfarray.pixels_alpha(verge)[:] = 255 * (depth[:, None] - np.arange(_TILE)).clip(0, 1)
    return verge


def _standing(name: str) -> Surface:
    cell, (image, (x, y)) = Surface(_PROP_CELL, pygame.SRCALPHA), sprites.prop(name, 0, _TILE)
    cell.blit(image, (cell.width // 2 - x, cell.height - _PROP_BELOW - round((1 - FOOT) * _TILE) - y))
    return cell


def _save(name: str, tiles: list[Surface]) -> None:
    width, height = tiles[0].size
    sheet = Surface((_COLUMNS * width, len(tiles) // _COLUMNS * height), pygame.SRCALPHA)
    sheet.fblits([(tile, (n % _COLUMNS * width, n // _COLUMNS * height)) for n, tile in enumerate(tiles)])
    pygame.image.save(sheet, FOLDER / f"{name}.png")
