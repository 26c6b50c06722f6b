"""Passing pictures on the map. Each is a function of its age, from 0 to 1, and has chance of its own to draw on."""

import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from game.rules.dice import Roll
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle.stage import strokes
from game.ui.board.camera import Camera, Point

_chance = random.Random(1)
_FIRE = ("#fff3c0", "#ffc24a", "#ff7a1e", "#d8380e")


class Effect(NamedTuple):
    seconds: float
    paint: Callable[[Surface, Camera, float], None]
    tells: bool = False  # it carries information, and so stays when motion is reduced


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


def sparks(
    at: Point, colours: Sequence[str], count: int, reach: float, rise: float = -0.3, size: float = 0.09
) -> Effect:
    flights = [
        (
            Vector2(reach * _chance.uniform(0.3, 1), 0).rotate(_chance.uniform(0, 360)),
            _chance.choice(colours),
            _chance.uniform(0.6, 1.4),
        )
        for _ in range(count)
    ]

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        for way, colour, weight in flights:
            place = camera.to_screen(
                at[0] + way.x * ease_out(t), at[1] + way.y * ease_out(t) * 0.8 - rise * weight * t * t
            )
            strokes.glow(surface, place, camera.tile * size * weight * 1.6, colour, 1.6 * (1 - t))

    return Effect(0.75, paint)


def ripple(at: Point, colour: str, start: float, end: float, rings: int = 1, squash: float = 0.5) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        for age in (t * (1 + 0.25 * (rings - 1)) - 0.25 * ring for ring in range(rings)):
            if 0 < age < 1:
                width = 2 * camera.tile * (start + (end - start) * ease_out(age))
                box = pygame.Rect(0, 0, width, width * squash).move_to(center=camera.to_screen(*at))
                pygame.draw.ellipse(surface, colour, box, max(1, round(camera.tile * 0.07 * (1 - age))))

    return Effect(0.45 + 0.15 * rings, paint)


def flare(at: Point, colour: str, radius: float, seconds: float = 0.6) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        strokes.glow(surface, camera.to_screen(*at), camera.tile * radius, colour, min(8 * t, 1.15 * (1 - t)))

    return Effect(seconds, paint)


def emblem(at: Point, glyph: str, colour: str) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        image = sprites.glyph(glyph, max(8, round(camera.tile * (0.3 + 0.4 * ease_out(min(1, 3 * t))) / 4) * 4), colour)
        _fading(surface, image, camera.to_screen(at[0], at[1] - 0.2 * t), t)

    return Effect(0.7, paint)


def slash(at: Point, flipped: bool) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        way = -1 if flipped else 1
        angles = [math.radians(-95 + 150 * ease_out(t) * (0.3 + 0.1 * n)) for n in range(8)]
        points = [camera.to_screen(at[0] + way * (0.6 * math.cos(a) - 0.4), at[1] + 0.55 * math.sin(a)) for a in angles]
        strokes.line(surface, "#fff6e0", points, camera.tile * 0.08 * (1 - t) + 1, inked=False)

    return Effect(0.2, paint)


def comet(start: Point, end: Point, seconds: float, colours: Sequence[str] = _FIRE, size: float = 0.42) -> Effect:
    rise = 0.16 * math.dist(start, end)

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        for back in range(14, -1, -1):
            if (age := t - back * 0.028) >= 0:
                x, y = arc(start, end, age, rise)
                place = camera.to_screen(x + 0.004 * back * math.sin(90 * age), y + 0.006 * back * math.cos(70 * age))
                radius = camera.tile * size * (0.6 + 0.5 * t) * (1 - back / 20)
                strokes.glow(
                    surface,
                    place,
                    radius,
                    colours[min(len(colours) - 1, (back + 2) // 3)],
                    1 - back / 16,
                    soft=back > 1,
                )
        strokes.glow(surface, camera.to_screen(*arc(start, end, t, rise)), camera.tile * size * 3, colours[-2], 0.5)

    return Effect(seconds, paint)


def explosion(at: Point, radius: float) -> Effect:
    puffs = [
        (
            Vector2(radius * math.sqrt(n / 34), 0).rotate(137.5 * n),
            _chance.uniform(0.7, 1.25),
            _chance.uniform(0.75, 1.3),
        )
        for n in range(34, -1, -1)
    ]

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        spread = ease_out(min(1, 3.2 * t))
        for smoke in (True, False):
            for way, size, haste in puffs:
                age = t * haste
                place = camera.to_screen(at[0] + way.x * spread * 0.85, at[1] + way.y * spread * 0.75 - 0.9 * age * age)
                puff = camera.tile * size * (0.3 + 0.42 * spread)
                if smoke:
                    strokes.glow(
                        surface, place, puff * (1 + 0.4 * t), "#241a1c", min(2.4 * t, 0.9 * (1 - t)), soft=True
                    )
                elif age < 0.62:
                    heat = min(3, int(age * 4 + 2.2 * way.length() / radius))
                    strokes.glow(surface, place, puff * (1.1 - age), _FIRE[heat], (0.62 - age) * 4, soft=True)
        strokes.glow(surface, camera.to_screen(*at), camera.tile * radius * 2.4, "#ff9a3a", 1.1 - 2 * t)

    return Effect(1.25, paint)


def lightning(start: Point, end: Point) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        jitter = random.Random(int(t * 7))
        count = max(4, round(math.dist(start, end) * 3))
        for width, colour in ((0.035, "#9fc4ff"), (0.075, "#ffffff")):
            bends = (
                Vector2(start).lerp(end, n / count) + Vector2(jitter.gauss(0, 0.1), jitter.gauss(0, 0.15))
                for n in range(1, count)
            )
            points = [camera.to_screen(x, y) for x, y in (start, *bends, end)]
            for point in points[::2]:
                strokes.glow(surface, point, camera.tile * 0.7, "#3a5cff", 0.55 * (1 - t))
            strokes.line(surface, colour, points, camera.tile * width * (1.2 - t), inked=False)

    return Effect(0.42, paint)


def spell_landing(key: str, chest: Point, feet: Point) -> list[Effect]:
    match key:
        case "healing":
            return [
                flare(chest, "#3fd080", 1.2),
                sparks(feet, ("#8fffb8", "#fff6c0"), 20, 0.45, 1.4),
                emblem(chest, "heart", theme.GOOD),
            ]
        case "lightning_bolt":
            return [flare(chest, "#8fb0ff", 1.5, 0.35), sparks(chest, ("#ffffff", "#8fb0ff"), 16, 0.8)]
        case "freeze":
            return [
                flare(chest, "#58b8ff", 1.2),
                sparks(chest, ("#ffffff", "#a8e4ff"), 24, 0.7, -0.6),
                emblem(chest, key, "#e6f8ff"),
            ]
        case "magic_armor":
            return [
                flare(chest, "#8a6cff", 1.2),
                ripple(chest, "#e0d4ff", 1.1, 0.6, 2, squash=1.25),
                emblem(chest, key, "#e0d4ff"),
            ]
        case "silence":
            return [ripple(chest, "#cfd6e6", 1.3, 0.1, 3, squash=1), emblem(chest, key, theme.TEXT)]
        case "invisibility":
            return [sparks(chest, ("#b79cff", "#ffffff"), 34, 0.6, 0.7, 0.06), ripple(feet, theme.MAGIC, 0.7, 0.1, 2)]
        case "water_breathing":
            return [ripple(feet, "#9fe8f0", 0.2, 0.9, 3), sparks(feet, ("#6fd8f0", "#d8fbff"), 14, 0.4, 1.6, 0.12)]
    return [explosion(feet, 1.5), ripple(feet, "#ffe2a0", 0.4, 2.3, squash=0.85), sparks(feet, _FIRE, 46, 2.6, -0.2)]
