"""Passing pictures on the map. Each is a function of its age, from 0 to 1, and has chance of its own to draw on."""

import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from game.rules.dice import Roll
from game.ui.art import sprites
from game.ui.battle.stage import strokes
from game.ui.board.camera import Camera, Point

chance = random.Random(1)


class Effect(NamedTuple):
    seconds: float
    paint: Callable[[Surface, Camera, float], None]
    tells: bool = False  # it carries information, and so stays when motion is reduced
    grounded: bool = False  # it lies under the figures
    slot: tuple[str, str | int] | None = None  # whose and which: it puts out an older effect in the same one


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


def arc(start: Point, end: Point, t: float, rise: float) -> Point:
    x, y = Vector2(start).lerp(end, t)
    return x, y - rise * 4 * t * (1 - t)


def _fading(surface: Surface, image: Surface, centre: Point, t: float) -> None:
    if t > 0.75:
        image = image.copy()
        image.set_alpha(round(1020 * (1 - t)))
    surface.blit(image, image.get_rect(center=centre))


def floating(at: Point, words: str, colour: str, size: float = 0.36) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        image = strokes.inked(words, max(15, round(camera.tile * size)), colour)
        _fading(surface, image, camera.to_screen(at[0], at[1] + 0.2 - 0.45 * ease_out(t)), t)

    return Effect(1.3, paint, tells=True)


def tumbling(at: Point, rolls: Sequence[Roll], colour: str, large: bool) -> Effect:
    dice = [(face, roll.sides) for roll in rolls for face in roll.faces][:5]

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        side = max(20, round(camera.tile * (0.62 if large else 0.38)))
        x, y = camera.to_screen(*at)
        for place, (face, sides) in enumerate(dice):
            rest = max(0, 1 - t / (0.22 + 0.05 * place))
            image = sprites.die((face + int(rest * 7) * 3 - 1) % sides + 1, sides, side, colour)
            image = pygame.transform.rotozoom(image, 400 * rest**2, 1) if rest else image
            hop = abs(math.sin(rest * 6)) * rest * side
            _fading(surface, image, (x + (place - (len(dice) - 1) / 2) * side * 1.12, y - side / 2 - hop), t)

    return Effect(1.3, paint, tells=True)


def missile(start: Point, end: Point, name: str, seconds: float) -> Effect:
    rise = 0.06 * math.dist(start, end) * (0.3 if name == "bolt" else 1)

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        here, behind = (
            camera.to_screen(*arc(start, end, max(0, age), rise)) for age in (t + 0.001 * (t == 0), t - 0.14)
        )
        angle = 900 * t if name in ("knife", "hatchet") else -(Vector2(here) - behind).as_polar()[1]
        pygame.draw.aaline(surface, "#f1e8d4", behind, here)
        image = pygame.transform.rotozoom(sprites.prop(name, 0, camera.tile).image, angle, 1)
        surface.blit(image, image.get_rect(center=here))

    return Effect(seconds, paint)


def sparks(at: Point, colours: Sequence[str], count: int, reach: float, seconds: float = 0.45) -> Effect:
    """They fly out and fall."""
    flights = [
        (Vector2(reach * chance.uniform(0.4, 1), 0).rotate(chance.uniform(0, 360)), chance.choice(colours))
        for _ in range(count)
    ]

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        origin, tile = Vector2(camera.to_screen(*at)), camera.tile
        for way, colour in flights:
            head, tail = (
                origin + (way * ease_out(age) + (0, reach * age * (0.8 * age - 0.5))) * tile
                for age in (t, max(0, t - 0.12))
            )
            strokes.streak(surface, colour, tail, head, tile * 0.05 * (1 - t))

    return Effect(seconds, paint)


def ripple(at: Point, colour: str, start: float, end: float, rings: int = 1, squash: float = 0.5) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        for age in (t * (1 + 0.25 * (rings - 1)) - 0.25 * ring for ring in range(rings)):
            if 0 < age < 1:
                width = 2 * camera.tile * (start + (end - start) * ease_out(age))
                box = pygame.Rect(0, 0, width, width * squash).move_to(center=camera.to_screen(*at))
                pygame.draw.ellipse(surface, colour, box, max(1, round(camera.tile * 0.05 * (1 - age))))

    return Effect(0.45 + 0.15 * rings, paint, grounded=squash < 1)


def flare(at: Point, colour: str, radius: float, seconds: float = 0.6) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        strokes.glow(surface, camera.to_screen(*at), camera.tile * radius, colour, min(8 * t, 1.15 * (1 - t)))

    return Effect(seconds, paint)


def emblem(at: Point, glyph: str, colour: str) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        image = sprites.glyph(
            glyph, max(8, round(camera.tile * (0.2 + 0.35 * ease_out(min(1, 3 * t))) / 4) * 4), colour
        )
        _fading(surface, image, camera.to_screen(at[0], at[1] - 0.75 - 0.3 * t), t)

    return Effect(0.7, paint)


def slash(at: Point, flipped: bool) -> Effect:
    """A crescent that thins away."""

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        way, edge = (
            -1 if flipped else 1,
            [Vector2(1, 0).rotate(-80 + 50 * t + (120 - 40 * t) * n / 8) for n in range(9)],
        )
        inner = [point * (1 - 0.22 * (1 - t) * math.sin(n * math.pi / 8)) for n, point in enumerate(edge)]
        points = [camera.to_screen(at[0] + way * (0.8 * x - 0.62), at[1] + 0.7 * y) for x, y in edge + inner[::-1]]
        strokes.shape(surface, "#fff6e0", points)

    return Effect(0.16, paint)
