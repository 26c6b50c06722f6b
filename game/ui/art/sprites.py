"""Figures, props, icons and dice at the size asked for. Results are cached and shared: copy one before changing it.

`tile` is a tile's side in pixels, and `px` a square picture's.
"""

import io
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import pygame
from pygame import Vector2
from pygame.transform import smoothscale
from pygame.typing import ColorLike

from game.names import keyword
from game.ui import theme
from game.ui.art import poses, store
from game.ui.art.rig import WHOLE, Piece, Pose, Rig
from game.ui.cache import interface_cache, scenery_cache

CUSTOM_TILES = (1.25, 1.75)  # the width and height into which a level's own picture is fitted


class Sprite(NamedTuple):
    image: pygame.Surface
    anchor: tuple[int, int]  # the pixel that stands on the ground


class Outfit(NamedTuple):
    """A figure and what it carries."""

    figure: str | bytes  # a name, or a level's own picture
    weapon: str | None = None  # None for its usual one
    shield: bool | None = None  # None for one only if it is drawn with one
    spent: bool = False  # its crossbow is being reloaded


@scenery_cache
def figure(name: str, tile: int, weapon: str | None = None, flipped: bool = False) -> Sprite:
    """At rest, facing right, without a base."""
    outfit = Outfit(name, weapon)
    return posed(outfit, poses.stance(style(outfit), False), tile, flipped)


def on_its_base(name: str, picture: bytes | None, side: str, tile: int) -> list[Sprite]:
    """As a level places it, from the back. `picture` is the level's own, if it has one of that name."""
    return [base(side, tile), custom(picture, tile) if picture else figure(name, tile, None, side != "friend")]


def start(tile: int) -> list[Sprite]:
    """The mark on a tile where the player may put a hero."""
    flag = glyph("flag", max(1, tile * 3 // 5), theme.MOVEMENT)
    return [base("friend", tile), Sprite(flag, (flag.width // 3, flag.height))]


def rig_of(figure: str | bytes) -> Rig:
    return WHOLE if isinstance(figure, bytes) else store.index()[f"figures/{figure}"].rig or WHOLE


def held(outfit: Outfit) -> str:
    """The weapon's keyword, or "" if the hand is empty, cannot hold one, or holds what is like nothing printed."""
    rig = rig_of(outfit.figure)
    weapon = rig.weapon if outfit.weapon is None else keyword(outfit.weapon)
    return weapon if rig.weapon and f"weapons/{weapon}" in store.index() else ""


def style(outfit: Outfit) -> str:
    return poses.style_of(rig_of(outfit.figure), held(outfit))


def posed(outfit: Outfit, pose: Pose, tile: int, flipped: bool) -> Sprite:
    """Not cached. A small one is put together at twice its size, so that a limb can move by half a pixel."""
    rig, fine = rig_of(outfit.figure), 2 * tile if 2 * tile <= store.TILE_PIXELS else tile
    unit, pieces = fine / store.TILE_UNITS, []
    for bone, piece, at, degrees, mirror in rig.arranged(pose):
        if sprite := _picture_of(outfit, bone, piece, fine, pose):
            # A level's own picture never turns round: it may have lettering.
            mirror |= flipped and rig is WHOLE
            pieces.append(_turned(_mirrored(sprite) if mirror else sprite, degrees, at * unit))
    whole = stacked(*pieces, grid=fine // tile)
    whole = whole if fine == tile else resized(whole, 0.5)
    return _mirrored(whole) if flipped else whole


def _picture_of(outfit: Outfit, bone: str, piece: Piece | None, tile: int, pose: Pose) -> Sprite | None:
    """`piece` is None for a weapon or shield that the figure is not drawn with."""
    if isinstance(outfit.figure, bytes):
        return custom(outfit.figure, tile)
    rig = rig_of(outfit.figure)
    if bone == "head" and pose.shut > 0.5 and f"shut/{outfit.figure}" in store.index():
        return _sized(f"shut/{outfit.figure}", tile)  # not on the sheet, so that it is read only after a fall
    if bone == "weapon" and not (piece and held(outfit) == rig.weapon):
        loaded = pose.loaded > 0.5 and not outfit.spent
        return _sized(_weapon_key(held(outfit), loaded), tile * rig.size) if held(outfit) else None
    if bone == "shield" and not (bool(piece) if outfit.shield is None else outfit.shield):
        return None
    return _sized(f"figures/{outfit.figure}", tile, piece) if piece else _sized("weapons/shield", tile * rig.size)


def _weapon_key(weapon: str, loaded: bool) -> str:
    return f"loaded/{weapon}" if loaded and f"loaded/{weapon}" in store.index() else f"weapons/{weapon}"


def base(side: str, tile: int) -> Sprite:
    """`side` is "friend", "foe", "neutral" or "other"."""
    return _sized(f"bases/{side}", tile)


@interface_cache
def portrait(name: str, px: int) -> pygame.Surface:
    return smoothscale(store.load(f"portraits/{name}"), (px, px))


def prop(name: str, variant: int, tile: int) -> Sprite:
    """`variant` is any number: it wraps round the pictures that the prop has."""
    keys = _variants()[name]
    return _sized(keys[variant % len(keys)], tile)


@interface_cache
def icon(name: str, px: int) -> pygame.Surface:
    """A level's own gear that is like nothing printed has no icon, and is shown as a sack."""
    key = f"icons/{keyword(name)}"
    return smoothscale(store.load(key if key in store.index() else "icons/item"), (px, px))


def glyph(name: str, px: int, colour: ColorLike) -> pygame.Surface:
    return _tinted(f"glyphs/{name}", (px, px), int(pygame.Color(colour)))


def die(face: int, sides: int, px: int, colour: ColorLike) -> pygame.Surface:
    """A d6 shows pips. A d8, d10 or d20 shows a numeral."""
    return _die(face, sides, px, int(pygame.Color(colour)))


@scenery_cache
def custom(png: bytes, tile: int) -> Sprite:
    """A level's own picture, standing on its bottom edge. One that cannot be read is shown as a warning sign."""
    try:
        image = store.with_alpha(pygame.image.load(io.BytesIO(png)))
    except pygame.error:
        image = glyph("warning", tile, theme.WARNING)
    image = image.subsurface(image.get_bounding_rect() or image.get_rect())
    factor = tile * min(CUSTOM_TILES[0] / image.width, CUSTOM_TILES[1] / image.height)
    image = resized(Sprite(image, (0, 0)), factor).image
    return Sprite(image, (image.width // 2, image.height - min(tile // 10, image.height // 2)))


def read_ahead(props: Iterable[str], figures: Iterable[str]) -> None:
    """Those that are about to be asked for, with what the figures usually hold. Unknown names are passed over."""
    keys = [key for name in props for key in _variants().get(name, ())]
    for name in figures:
        if f"figures/{name}" in store.index():
            keys += [f"figures/{name}", f"portraits/{name}", "bases/friend", "bases/foe"]
            if not (rig := rig_of(name)).piece("weapon"):
                keys.append(_weapon_key(rig.weapon, poses.stance(style(Outfit(name)), False).loaded > 0.5))
    store.read_ahead(keys)


def read_icons_ahead(names: Iterable[str]) -> None:
    store.read_ahead(f"icons/{keyword(name)}" for name in names)


def resized(
    sprite: Sprite, factor: float, scale: Callable[[pygame.Surface, tuple[int, int]], pygame.Surface] = smoothscale
) -> Sprite:
    (width, height), (x, y) = sprite.image.size, sprite.anchor
    image = scale(sprite.image, (max(1, round(width * factor)), max(1, round(height * factor))))
    return Sprite(image, (round(x * image.width / width), round(y * image.height / height)))


@scenery_cache
def _sized(key: str, tile: float, piece: Piece | None = None) -> Sprite:
    image = store.load(key)
    baked = Sprite(image.subsurface(piece.box), piece.anchor) if piece else Sprite(image, store.index()[key].anchor)
    return resized(baked, tile / store.TILE_PIXELS)


@cache
def _variants() -> dict[str, list[str]]:
    """Keys by prop. A prop with several pictures has them as NAME-1, NAME-2 and so on."""
    variants: dict[str, list[str]] = {}
    for name in store.names("props"):
        variants.setdefault(name.partition("-")[0], []).append(f"props/{name}")
    return variants


def _mirrored(sprite: Sprite) -> Sprite:
    image, (x, y) = sprite
    return Sprite(pygame.transform.flip(image, True, False), (image.width - x, y))


def _turned(sprite: Sprite, degrees: float, shift: Vector2) -> Sprite:
    """Clockwise about its anchor, and then moved away from it."""
    image, anchor = sprite.image, Vector2(sprite.anchor)
    if abs(degrees) >= 1:
        image = pygame.transform.rotozoom(sprite.image, -degrees, 1)
        anchor = (anchor - Vector2(sprite.image.size) / 2).rotate(degrees) + Vector2(image.size) / 2
    return Sprite(image, (round(anchor.x - shift.x), round(anchor.y - shift.y)))


def stacked(*sprites: Sprite, grid: int = 1) -> Sprite:
    """With their anchors on one another, the first at the back. Its size and anchor are multiples of `grid`."""
    places = [image.get_rect(topleft=(-x, -y)) for image, (x, y) in sprites]
    whole = places[0].unionall(places)
    x, y = -(whole.left // grid) * grid, -(whole.top // grid) * grid
    stack = pygame.Surface(
        (x + whole.right + -whole.right % grid, y + whole.bottom + -whole.bottom % grid), pygame.SRCALPHA
    )
    stack.blits([(sprite.image, place.move(x, y)) for sprite, place in zip(sprites, places, strict=True)], False)
    return Sprite(stack, (x, y))


@interface_cache
def _tinted(key: str, size: tuple[int, int], colour: int) -> pygame.Surface:
    image = smoothscale(store.load(key), size)
    image.fill(pygame.Color(colour), special_flags=pygame.BLEND_RGBA_MULT)
    return image


@interface_cache
def _die(face: int, sides: int, px: int, colour: int) -> pygame.Surface:
    if not 1 <= face <= sides:
        raise ValueError(f"a d{sides} has no face {face}")
    mark = theme.INK if pygame.Color(colour).grayscale().r > 110 else theme.TEXT
    image = _tinted(f"dice/d{sides}", (px, px), colour).copy()
    image.blit(_tinted(f"dice/{'pips' if sides == 6 else 'numeral'}_{face}", (px, px), int(pygame.Color(mark))))
    return image
