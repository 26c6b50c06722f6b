"""Figures, props, icons and dice at the size asked for. Results are cached and shared: copy one before changing it.

`tile` is a tile's side in pixels, and `px` a square picture's.
"""

import io
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import pygame
from pygame.transform import smoothscale
from pygame.typing import ColorLike

from game.names import keyword
from game.ui.art import store
from game.ui.cache import surface_cache

DARK_MARK, LIGHT_MARK = "#17111c", "#f1e8d4"
CUSTOM_TILES = (1.25, 1.75)  # the width and height into which a level's own picture is fitted


class Sprite(NamedTuple):
    image: pygame.Surface
    anchor: tuple[int, int]  # the pixel that stands on the ground


@surface_cache(megabytes=5)
def figure(name: str, tile: int, weapon: str | None = None, flipped: bool = False) -> Sprite:
    """Faces right, without a base. One that fights with fangs or claws looks the same whatever `weapon` is."""
    if flipped:
        image, (x, y) = figure(name, tile, weapon)
        return Sprite(pygame.transform.flip(image, True, False), (image.width - x, y))
    grip = store.index()[f"figures/{name}"].grip
    if weapon is None or grip is None or keyword(weapon) == grip.usual:
        return _sized(f"figures/{name}", tile)
    if f"weapons/{keyword(weapon)}" not in store.index():
        return _sized(f"free/{name}", tile)
    return _armed(name, keyword(weapon), grip, tile)


@lru_cache(maxsize=32)
def base(side: str, tile: int) -> Sprite:
    """`side` is "friend", "foe", "neutral" or "other"."""
    return _sized(f"bases/{side}", tile)


@lru_cache(maxsize=128)
def portrait(name: str, px: int) -> pygame.Surface:
    return smoothscale(store.load(f"portraits/{name}"), (px, px))


def prop(name: str, variant: int, tile: int) -> Sprite:
    """`variant` is any number: it wraps round the pictures that the prop has."""
    keys = _variants()[name]
    return _prop(keys[variant % len(keys)], tile)


@lru_cache(maxsize=256)
def icon(name: str, px: int) -> pygame.Surface:
    """A level's own gear that is like nothing printed has no icon, and is shown as a sack."""
    key = f"icons/{keyword(name)}"
    return smoothscale(store.load(key if key in store.index() else "icons/item"), (px, px))


def glyph(name: str, px: int, colour: ColorLike) -> pygame.Surface:
    return _tinted(f"glyphs/{name}", (px, px), int(pygame.Color(colour)))


def die(face: int, sides: int, px: int, colour: ColorLike) -> pygame.Surface:
    """A d6 shows pips. A d8, d10 or d20 shows a numeral."""
    return _die(face, sides, px, int(pygame.Color(colour)))


@lru_cache(maxsize=64)
def custom(png: bytes, tile: int) -> Sprite:
    """A level's own picture, standing on its bottom edge. One that cannot be read is shown as a warning sign."""
    try:
        image = store.with_alpha(pygame.image.load(io.BytesIO(png)))
    except pygame.error:
        image = glyph("warning", tile, "#ffe14d")
    image = image.subsurface(image.get_bounding_rect() or image.get_rect())
    image = _scaled(image, tile * min(CUSTOM_TILES[0] / image.width, CUSTOM_TILES[1] / image.height))
    return Sprite(image, (image.width // 2, image.height - min(tile // 10, image.height // 2)))


def read_ahead(props: Iterable[str], figures: Iterable[str]) -> None:
    """Those that are about to be asked for. Unknown names are passed over."""
    keys = [key for name in props for key in _variants().get(name, ())]
    store.read_ahead(keys + [f"{folder}/{name}" for name in figures for folder in ("figures", "portraits")])


def _scaled(image: pygame.Surface, factor: float) -> pygame.Surface:
    return smoothscale(image, (max(1, round(image.width * factor)), max(1, round(image.height * factor))))


def _resized(sprite: Sprite, factor: float) -> Sprite:
    image = _scaled(sprite.image, factor)
    x, y = sprite.anchor
    return Sprite(image, (round(x * image.width / sprite.image.width), round(y * image.height / sprite.image.height)))


def _sized(key: str, tile: float) -> Sprite:
    entry = store.index()[key]
    return _resized(Sprite(store.load(key), entry.anchor), tile / entry.tile)


_prop = surface_cache(megabytes=3)(_sized)


@cache
def _variants() -> dict[str, list[str]]:
    """Keys by prop. A prop with several pictures has them as NAME-1, NAME-2 and so on."""
    variants: dict[str, list[str]] = {}
    for name in store.names("props"):
        variants.setdefault(name.partition("-")[0], []).append(f"props/{name}")
    return variants


def _armed(name: str, weapon: str, grip: store.Grip, tile: int) -> Sprite:
    """Put together at the baked size, so that the weapon sits in the hand to a fraction of a pixel."""
    baked = store.index()[f"free/{name}"].tile
    unit = baked / store.TILE_UNITS
    held = _sized(f"weapons/{weapon}", baked * grip.size)
    held = held._replace(anchor=(held.anchor[0] - round(grip.x * unit), held.anchor[1] - round(grip.y * unit)))
    return _resized(stacked(_sized(f"free/{name}", baked), held, _sized(f"fists/{name}", baked)), tile / baked)


def stacked(*sprites: Sprite) -> Sprite:
    """With their anchors on one another, the first at the back."""
    places = [image.get_rect(topleft=(-x, -y)) for image, (x, y) in sprites]
    whole = places[0].unionall(places)
    stack = pygame.Surface(whole.size, pygame.SRCALPHA)
    for sprite, place in zip(sprites, places, strict=True):
        stack.blit(sprite.image, place.move(-whole.left, -whole.top))
    return Sprite(stack, (-whole.left, -whole.top))


@lru_cache(maxsize=512)
def _tinted(key: str, size: tuple[int, int], colour: int) -> pygame.Surface:
    image = smoothscale(store.load(key), size)
    image.fill(pygame.Color(colour), special_flags=pygame.BLEND_RGBA_MULT)
    return image


@lru_cache(maxsize=256)
def _die(face: int, sides: int, px: int, colour: int) -> pygame.Surface:
    if not 1 <= face <= sides:
        raise ValueError(f"a d{sides} has no face {face}")
    mark = DARK_MARK if pygame.Color(colour).grayscale().r > 110 else LIGHT_MARK
    image = _tinted(f"dice/d{sides}", (px, px), colour).copy()
    image.blit(_tinted(f"dice/{'pips' if sides == 6 else 'numeral'}_{face}", (px, px), int(pygame.Color(mark))))
    return image
