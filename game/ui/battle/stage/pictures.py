"""The picture of a puppet in a pose, with its base, tint and outline, and the rationing of new ones.

All but a ghost's have their alpha premultiplied, which takes a quarter off the time of a blit.
"""

import math
from collections.abc import Callable
from functools import partial
from time import perf_counter

import pygame
from msgspec.structs import replace
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, BLEND_RGBA_MULT, Rect, Surface

from game.ui import pacing
from game.ui.art import sprites
from game.ui.art.rig import Pose
from game.ui.art.sprites import Sprite
from game.ui.battle import sides
from game.ui.battle.stage.puppets import Look, resting
from game.ui.cache import scenery_cache

# A new picture is begun only if the frame has spent less than this on them. Those who move come first.
_SECONDS_AT_REST, _SECONDS_MOVING = 0.0005, 0.0012
_LATE = 0.006
_GHOST = ""  # no unit has this name
_Taken = tuple[tuple[object, ...], Sprite]  # what a picture is of, and the picture


class Studio:
    """Keeps each puppet's last picture, and shows that for a frame or two more if there is no time for a new one."""

    def __init__(self) -> None:
        self.behind = False  # some picture in this frame is out of date
        self._shown: dict[str, _Taken] = {}
        self._before: dict[str, _Taken] = {}
        self._tile, self._spent = 0, 0.0

    def begin_frame(self) -> None:
        # A late frame makes none, unless the last one fell behind too.
        self._spent = math.inf if pacing.spent() > _LATE and not self.behind else 0
        self.behind = False

    def begin_sitting(self, tile: int) -> None:
        """Every picture that is still wanted is then asked for."""
        self._before, self._shown = self._shown, {}
        if not self._tile:
            self._spent = -math.inf  # the first frame has nothing older to show
        elif tile != self._tile:
            self._stretch(tile / self._tile)
        self._tile = tile

    def _stretch(self, factor: float) -> None:
        began, old = perf_counter(), {sprite for _, sprite in self._before.values()}
        rough = {sprite: sprites.resized(sprite, factor, pygame.transform.scale) for sprite in old}
        self._before = {name: ((), rough[sprite]) for name, (_, sprite) in self._before.items()}
        self._spent += perf_counter() - began

    def height(self, name: str) -> int:
        """Pixels from the feet to the top of the last picture."""
        return shown[1].anchor[1] if (shown := self._shown.get(name)) else 0

    def picture(self, name: str, look: Look, pose: Pose, ring: str, moving: bool) -> Sprite:
        """`ring` is the colour of its outline, if it has one."""
        wanted, taken = (look, pose, self._tile, ring), self._before.get(name)
        if not taken or taken[0] != wanted:
            new = self._rationed(_SECONDS_MOVING if moving else _SECONDS_AT_REST, partial(_composed, *wanted))
            taken = (wanted, new) if new else taken or ((), _premultiplied(sprites.base(look.standing, self._tile)))
        self._shown[name] = taken
        return taken[1]

    def ghost(self, look: Look) -> Sprite | None:
        """A pale likeness, to stand where a move would end."""
        wanted, taken = (replace(look, swimming=False), self._tile), self._shown.get(_GHOST) or self._before.get(_GHOST)
        if (not taken or taken[0] != wanted) and (new := self._rationed(_SECONDS_MOVING, partial(_ghost, *wanted))):
            taken = wanted, new
        if taken:
            self._shown[_GHOST] = taken
        return taken[1] if taken else None

    def _rationed(self, seconds: float, make: Callable[[], Sprite]) -> Sprite | None:
        if self._spent >= seconds:
            self.behind = True
            return None
        began, sprite = perf_counter(), make()
        self._spent += perf_counter() - began
        return sprite


@scenery_cache
def _composed(look: Look, pose: Pose, tile: int, ring: str) -> Sprite:
    body = sprites.posed(look.outfit, pose, tile, look.flipped)
    _tint(body.image, look, pose.flash)
    layers = [_outline(body, ring, max(2, tile // 30)), body] if ring else [body]
    if look.bound:
        layers.append(sprites.prop("ropes", 0, tile))
    if pose.wade:
        whole = _afloat(sprites.stacked(*layers), sides.COLOURS[look.standing], tile, pose.wade)
    elif look.status == "up" and not pose.aloft:
        whole = sprites.stacked(sprites.base(look.standing, tile), *layers)
    else:
        whole = sprites.stacked(*layers)
    return _premultiplied(_trimmed(whole))


@scenery_cache
def prop(name: str, tile: int) -> Sprite:
    return _premultiplied(sprites.prop(name, 0, tile))


def _premultiplied(sprite: Sprite) -> Sprite:
    return Sprite(sprite.image.premul_alpha(), sprite.anchor)


def _trimmed(sprite: Sprite) -> Sprite:
    box = sprite.image.get_bounding_rect(8)
    return Sprite(sprite.image.subsurface(box).copy(), (sprite.anchor[0] - box.x, sprite.anchor[1] - box.y))


def _tint(image: Surface, look: Look, flash: float) -> None:
    if look.status != "up":
        image.fill((176, 160, 168) if look.status == "dead" else (215, 210, 222), special_flags=BLEND_RGB_MULT)
    if look.unlit:
        image.fill((190, 196, 226), special_flags=BLEND_RGB_MULT)
    if look.frozen:
        image.fill((150, 190, 255), special_flags=BLEND_RGB_MULT)
        image.fill((20, 45, 70), special_flags=BLEND_RGB_ADD)
    if look.sneaking or look.invisible:
        image.fill((215, 220, 245, 150 if look.invisible else 215), special_flags=BLEND_RGBA_MULT)
    if flash:
        image.fill((round(255 * flash), round(190 * flash), round(170 * flash)), special_flags=BLEND_RGB_ADD)


def _outline(sprite: Sprite, colour: str, reach: int) -> Sprite:
    shape = pygame.mask.from_surface(sprite.image, 140).to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0))
    image = Surface((shape.width + 2 * reach, shape.height + 2 * reach), pygame.SRCALPHA)
    shifts = (pygame.Vector2(reach, 0).rotate(angle) + pygame.Vector2(reach) for angle in range(0, 360, 45))
    image.fblits([(shape, shift) for shift in shifts])
    return Sprite(image, (sprite.anchor[0] + reach, sprite.anchor[1] + reach))


def _afloat(body: Sprite, colour: str, tile: int, wade: float) -> Sprite:
    """What is under the water fades with depth. A ring in the side's colour takes the place of the base."""
    image, (_, surface) = body
    band = max(1, tile // 12)
    for top, alpha in zip(range(surface, image.height, band), range(125, -1000, -22), strict=False):
        image.fill((110, 175, 225, max(0, alpha)), (0, top, image.width, band), BLEND_RGBA_MULT)
    ripple = Surface((tile * (1.9 * wade - 1) if wade > 1 else tile * 0.9, tile * 0.3), pygame.SRCALPHA)
    box, weight = ripple.get_rect(), max(2, tile // 26)
    pygame.draw.ellipse(ripple, "#d8f2ee70", box.inflate(-box.w // 4, -box.h // 3), max(1, weight // 2))
    pygame.draw.ellipse(ripple, colour, box, weight)
    near = ripple.subsurface(Rect(0, box.centery, box.w, box.h - box.centery))
    return sprites.stacked(Sprite(ripple, box.center), body, Sprite(near, (box.centerx, 0)))


@scenery_cache
def _ghost(look: Look, tile: int) -> Sprite:
    body = _trimmed(sprites.posed(look.outfit, resting(look)[0], tile, look.flipped))
    body.image.fill((90, 140, 190, 150), special_flags=BLEND_RGBA_MULT)
    body.image.fill((60, 100, 130), special_flags=BLEND_RGB_ADD)
    return body
