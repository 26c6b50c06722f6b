"""A unit as it is drawn: a figure on its base."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import Surface

from game.battle.components import Unit
from game.battle.view import View
from game.ui.art import sprites
from game.ui.art.sprites import Sprite
from game.ui.battle import sides
from game.ui.battle.stage import gauges
from game.ui.board.camera import Camera, Point
from game.ui.board.props import FOOT
from game.ui.cache import surface_cache

CHEST = 0.6  # how far above its feet a figure is hit, in tiles


class Look(NamedTuple):
    """All that decides a picture, so that it is composed once."""

    figure: str | bytes
    standing: str
    weapon: str | None = None
    flipped: bool = False
    status: str = "up"
    faint: bool = False
    bound: bool = False
    frozen: bool = False
    swimming: bool = False
    unlit: bool = False


@dataclass
class Puppet:
    name: str
    x: float
    y: float
    look: Look
    health: tuple[int, int] | None = None
    badges: tuple[gauges.Badge, ...] = ()
    lift: float = 0  # off its base, in tiles
    lunge: Point = (0, 0)
    tilt: float = 0  # degrees
    flash: float = 0

    @property
    def feet(self) -> Point:
        return self.x + 0.5, self.y + FOOT

    @property
    def chest(self) -> Point:
        return self.x + 0.5, self.y + FOOT - (CHEST if self.look.status == "up" else 0.15)

    def face(self, x: float) -> None:
        if x != self.x and self.look.status == "up":
            self.look = self.look._replace(flipped=x < self.x)


def look_of(view: View, unit: Unit, flipped: bool) -> Look:
    return Look(
        view.level.pictures.get(unit.identity.figure, unit.identity.figure),
        view.level.standing(unit.side),
        "unarmed" if unit.health.bound else sides.weapon_look(unit, unit.kit.held),
        flipped,
        unit.health.status,
        unit.stealth.sneaking or unit.under("invisibility"),
        unit.health.bound,
        unit.under("freeze"),
        view.grid[unit.tile].terrain.deep,
        view.in_darkness(unit),
    )


def puppet_of(view: View, unit: Unit, flipped: bool) -> Puppet:
    health = None if unit.kit.secret else (unit.health.body, view.rules.body(unit.kit.sheet))
    return Puppet(unit.name, *unit.tile, look_of(view, unit, flipped), health, gauges.badges(view, unit))


def gauges_of(
    puppet: Puppet, feet: tuple[int, int], tile: int, crowded: bool
) -> Iterator[tuple[Surface, tuple[int, int]]]:
    """If `crowded`, someone stands just in front, and the bar keeps off their face."""
    if puppet.health:
        bar = gauges.health_bar(*puppet.health, sides.COLOURS[puppet.look.standing], tile)
        yield bar, (feet[0] - bar.width // 2, feet[1] + (-tile * 3 // 10 if crowded else tile // 5))
    if puppet.badges:
        column = gauges.badge_column(puppet.badges, tile)
        yield column, (feet[0] - tile // 4 - column.width, feet[1] - tile // 10 - column.height)


def body_of(look: Look, tile: int) -> Sprite:
    if isinstance(look.figure, bytes):
        return sprites.custom(look.figure, tile)
    return sprites.figure(look.figure, tile, look.weapon, look.flipped)


def _turned(sprite: Sprite, degrees: float) -> Sprite:
    image = pygame.transform.rotozoom(sprite.image, degrees, 1)
    arm = (pygame.Vector2(sprite.anchor) - sprite.image.get_rect().center).rotate(-degrees)
    return Sprite(image, (round(image.width / 2 + arm.x), round(image.height / 2 + arm.y)))


def _tinted(look: Look, sprite: Sprite, flash: float) -> Sprite:
    image = sprite.image.copy()
    if look.status != "up":
        shade = (176, 160, 168, 255) if look.status == "dead" else (215, 210, 222, 255)
        image.fill(shade, special_flags=pygame.BLEND_RGBA_MULT)
    if look.unlit:
        image.fill((190, 196, 226), special_flags=pygame.BLEND_RGB_MULT)
    if look.frozen:
        image.fill((150, 190, 255), special_flags=pygame.BLEND_RGB_MULT)
        image.fill((20, 45, 70), special_flags=pygame.BLEND_RGB_ADD)
    if look.faint:
        image.fill((215, 220, 245, 205), special_flags=pygame.BLEND_RGBA_MULT)
    if flash:
        image.fill((round(255 * flash), round(190 * flash), round(170 * flash)), special_flags=pygame.BLEND_RGB_ADD)
    return sprite._replace(image=image)


def _put(canvas: Surface, sprite: Sprite, at: Point) -> None:
    canvas.blit(sprite.image, (round(at[0]) - sprite.anchor[0], round(at[1]) - sprite.anchor[1]))


def _ring(sprite: Sprite, colour: str, reach: int) -> Sprite:
    shape = pygame.mask.from_surface(sprite.image, 160).to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0))
    image = Surface((shape.width + 2 * reach, shape.height + 2 * reach), pygame.SRCALPHA)
    image.fblits(
        [(shape, pygame.Vector2(reach, 0).rotate(angle) + pygame.Vector2(reach)) for angle in range(0, 360, 45)]
    )
    return Sprite(image, (sprite.anchor[0] + reach, sprite.anchor[1] + reach))


def _composed(puppet: Puppet, tile: int, breath: int, ring: str) -> Sprite:
    look, below = puppet.look, []
    body = _tinted(look, body_of(look, tile), puppet.flash)
    at = (puppet.lunge[0] * tile, (puppet.lunge[1] - puppet.lift) * tile)
    if look.status != "up":
        way = -1 if look.flipped else 1
        body, at = _turned(body, 80 * way), (at[0] + way * tile * 0.42, at[1] - tile * 0.05)
    elif look.swimming:
        depth = tile * 2 // 5
        body = Sprite(body.image.subsurface(0, 0, body.image.width, max(1, body.anchor[1] - depth)), body.anchor)
        at = (at[0], at[1] + depth - breath)
        ripple = Surface((tile * 0.8 + 2 * breath, tile * 0.3), pygame.SRCALPHA)
        pygame.draw.ellipse(ripple, sides.COLOURS[look.standing], ripple.get_rect(), max(2, tile // 24))
        below = [Sprite(ripple, ripple.get_rect().center)]
    else:
        below = [sprites.base(look.standing, tile)]
        if puppet.tilt:
            body = _turned(body, puppet.tilt)
        elif breath:
            grown = breath * max(1, tile // 64)
            taller = pygame.transform.smoothscale(body.image, (body.image.width, body.image.height + grown))
            body = Sprite(taller, (body.anchor[0], body.anchor[1] + grown))
    layers = [_ring(body, ring, max(2, tile // 30)), body] if ring else [body]
    if look.bound:
        layers.append(sprites.prop("ropes", 0, tile))
    return sprites.stacked(*below, *(Sprite(image, (x - round(at[0]), y - round(at[1]))) for image, (x, y) in layers))


@surface_cache(megabytes=10)
def _still(look: Look, tile: int, breath: int, ring: str) -> Sprite:
    return _composed(Puppet("", 0, 0, look), tile, breath, ring)


def picture(
    puppet: Puppet, feet: tuple[int, int], tile: int, breath: int, ring: str
) -> tuple[Surface, tuple[int, int]]:
    """With the place at which to draw it."""
    moving = puppet.lift or puppet.tilt or puppet.flash or puppet.lunge != (0, 0)
    image, (x, y) = _composed(puppet, tile, 0, ring) if moving else _still(puppet.look, tile, breath, ring)
    return image, (feet[0] - x, feet[1] - y)


@surface_cache(megabytes=4)
def _ghost(look: Look, tile: int) -> Surface:
    image = body_of(look, tile).image.copy()
    image.fill((90, 140, 190, 150), special_flags=pygame.BLEND_RGBA_MULT)
    image.fill((60, 100, 130), special_flags=pygame.BLEND_RGB_ADD)
    return image


def draw_ghost(surface: Surface, camera: Camera, look: Look, tile: Point) -> None:
    ghost = Sprite(_ghost(look, camera.tile), body_of(look, camera.tile).anchor)
    _put(surface, ghost, camera.to_screen(tile[0] + 0.5, tile[1] + FOOT))
