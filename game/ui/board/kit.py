"""The baked textures and pieces, scaled to one tile size when first asked for."""

from collections.abc import Iterable

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.ui.ahead import Ahead
from game.ui.art import sprites
from game.ui.art.sprites import Sprite
from game.ui.art.store import with_alpha
from game.ui.board import baked
from game.ui.board.baked import BAKED_TILE, PERIOD
from game.ui.board.canvases import CHUNK, from_pixels, opaque
from game.ui.board.looks import SOILS

_TEXTURE_PIXELS = 3_000_000  # beyond which only those that are needed are kept
_PIECE_PIXELS = 1_700_000  # beyond which the pieces are made afresh; only close up are there so many
_MOST_VARIANTS = 12  # a multiple of every prop's number of pictures
# These have no lines that follow the tiles, and enlarging them would only blur them and take memory.
_GRAINS = frozenset((*SOILS, "mere", "bog", "rapids", "torrent", "crag_mossy", "crag_bare"))


def scaled(sprite: Sprite, factor: float) -> Sprite:
    width, height = sprite.image.get_size()
    image = pygame.transform.smoothscale(sprite.image, (max(1, round(width * factor)), max(1, round(height * factor))))
    return Sprite(image, (round(sprite.anchor[0] * factor), round(sprite.anchor[1] * factor)))


def _resized(part: Surface, side: int) -> Surface:
    whole = opaque(part.size)  # in which form it is scaled several times sooner
    whole.blit(part)
    return pygame.transform.smoothscale(whole, (side, side))


def _scaled_texture(name: str, tile: int) -> Surface:
    """At its full size it stays as it was decoded, in three bytes to a pixel."""
    return baked.texture(name) if tile >= BAKED_TILE else _resized(baked.texture(name), PERIOD * tile)


def _scaled_noise(name: str, tile: int) -> NDArray[np.int8]:
    """From -128 to 127, and a chunk larger than its period so that any chunk's share is one slice."""
    grey = np.pad(pygame.surfarray.pixels_green(_resized(baked.texture(name), PERIOD * tile)).T, (0, CHUNK), "wrap")
    return np.ascontiguousarray(grey ^ 128).view(np.int8)


class Kit:
    def __init__(self, tile: int) -> None:
        self.tile = tile
        self._textures: dict[str, Surface] = {}
        self._coming = Ahead(lambda name: _scaled_texture(name, tile))
        self._noise: NDArray[np.int8] | None = None
        self._coming_noise = Ahead(lambda name: _scaled_noise(name, tile))
        self._pieces: dict[object, Sprite] = {}
        self._piece_pixels = 0

    def warm_up(self, names: Iterable[str]) -> None:
        """Scales these textures on another thread, since each takes half a frame. Others may be let go for them."""
        needed, side = dict.fromkeys(names), PERIOD * min(self.tile, BAKED_TILE)
        self._textures |= self._coming.take_finished()
        unused = [name for name in self._textures if name not in needed]
        while unused and (len(needed) + len(unused)) * side**2 > _TEXTURE_PIXELS:
            del self._textures[unused.pop(0)]
        self._coming_noise.expect([baked.NOISE] if needed and self._noise is None else [])
        self._coming.expect(name for name in needed if name not in self._textures)

    @property
    def warming(self) -> bool:
        return self._coming.busy or self._coming_noise.busy

    def _texture(self, name: str) -> Surface:
        if name not in self._textures:
            self._textures[name] = self._coming.take(name)
        return self._textures[name]

    def lay(self, name: str, target: Surface, corner: tuple[int, int], blend: int = 0) -> None:
        """Over the target's clip. `corner` is the pixel of the map at the target's top left."""
        (left, top), clip = corner, target.get_clip()
        side = self.tile if self._enlarges(name) else self._texture(name).width
        for y in range((clip.top + top) // side, (clip.bottom - 1 + top) // side + 1):
            for x in range((clip.left + left) // side, (clip.right - 1 + left) // side + 1):
                target.blit(self._square(name, x, y), (x * side - left, y * side - top), None, blend)

    def _square(self, name: str, x: int, y: int) -> Surface:
        """Enlarged whole, a castle's textures would take 60 MB, so that is done a tile at a time."""
        if not self._enlarges(name):
            return self._texture(name)
        part = self._texture(name).subsurface(x % PERIOD * BAKED_TILE, y % PERIOD * BAKED_TILE, BAKED_TILE, BAKED_TILE)
        return _resized(part, self.tile)

    def _enlarges(self, name: str) -> bool:
        return self.tile > BAKED_TILE and name not in _GRAINS

    @property
    def noise(self) -> NDArray[np.int8]:
        if self._noise is None:
            self._noise = self._coming_noise.take(baked.NOISE)
        return self._noise

    def piece(self, name: str, variant: int = 0, size: float = 1, turns: int = 0) -> Sprite:
        """A cell of a baked sheet, turned anticlockwise by quarters."""
        sheet = baked.sheet(name)
        key = (name, variant % len(sheet), size, turns)
        if key not in self._pieces:
            image, (x, y) = scaled(sheet[key[1]], size * self.tile / BAKED_TILE)
            for _ in range(turns):
                image, x, y = pygame.transform.rotate(image, 90), y, image.get_width() - x
            self._keep(key, Sprite(with_alpha(image), (x, y)))
        return self._pieces[key]

    def dyed(self, name: str, variant: int, turns: int, texture: str) -> Sprite:
        """A white piece, filled with a texture."""
        key = (f"{name} of {texture}", variant, 1, turns)
        if key not in self._pieces:
            image, anchor = self.piece(name, variant, turns=turns)
            self._keep(key, Sprite(image.copy(), anchor))
            self.lay(texture, self._pieces[key].image, (variant * self.tile, 0), pygame.BLEND_RGB_MULT)
        return self._pieces[key]

    def loop(self, name: str, size: float = 1, turns: int = 0) -> tuple[Sprite, ...]:
        return tuple(self.piece(name, frame, size, turns) for frame in range(len(baked.sheet(name))))

    def prop(self, name: str, variant: int, size: float = 1) -> Sprite:
        key = (f"prop {name}", variant % _MOST_VARIANTS, size, 0)
        if key not in self._pieces:
            self._keep(key, sprites.prop(name, key[1], round(self.tile * size)))
        return self._pieces[key]

    def _keep(self, key: object, sprite: Sprite) -> None:
        if self._piece_pixels > _PIECE_PIXELS:
            self._pieces, self._piece_pixels = {}, 0
        self._pieces[key] = sprite
        self._piece_pixels += sprite.image.width * sprite.image.height

    def shadow(self, width: float, height: float, softness: float, oval: bool = False) -> Sprite:
        """A cool shadow on white, anchored in its middle. Sizes are in tiles."""
        key = ("shadow", width, height, softness, oval)
        if key not in self._pieces:
            across, down = (max(2, round((side + softness) * self.tile)) for side in (width, height))
            x, y = (np.abs(np.arange(n, dtype=np.float32) + 0.5 - n / 2) / self.tile for n in (across, down))
            if oval:
                depth = ((1 - np.hypot(x * 2 / width, y[:, None] * 2 / height)) * height / 2 / softness + 0.5).clip(
                    0, 1
                )
            else:
                depth = np.outer(
                    *(((side / 2 - n) / softness + 0.5).clip(0, 1) for side, n in ((height, y), (width, x)))
                )
            depth = depth * depth * (3 - 2 * depth)
            pixels = (255 - depth[..., None] * np.array([78, 112, 122, 0], np.float32)).astype(np.uint8)
            self._keep(key, Sprite(from_pixels(pixels), (across // 2, down // 2)))
        return self._pieces[key]
