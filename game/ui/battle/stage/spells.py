"""Each spell's own effects: as it is gathered, as it flies, and as it lands."""

import math
import random
from collections.abc import Sequence

import pygame
from pygame import Surface, Vector2

from game.ui import theme
from game.ui.battle.stage import strokes
from game.ui.battle.stage.effects import Effect, arc, chance, ease_out, emblem, flare, ripple, sparks
from game.ui.board.camera import Camera, Point

_FIRE = ("#fff3c0", "#ffc24a", "#ff7a1e", "#d8380e")
# The layers of a billow: colour, share of its size, and the age at which it has gone out.
_SMOKE = (("#2a2026", 1, 2), ("#4a3e44", 0.8, 2), ("#6a5c60", 0.45, 2))
_BILLOW = (*_SMOKE, (_FIRE[3], 0.94, 0.68), (_FIRE[2], 0.8, 0.58), (_FIRE[1], 0.64, 0.45), (_FIRE[0], 0.5, 0.3))
# From the brightest.
_COLOURS = {
    "fireball": _FIRE,
    "healing": ("#fff6c0", "#8fffb8", "#3fd080"),
    "lightning_bolt": ("#ffffff", "#8fb0ff", "#3a5cff"),
    "freeze": ("#ffffff", "#a8e4ff", "#58b8ff"),
    "magic_armor": ("#ffffff", "#e0d4ff", "#8a6cff"),
    "silence": ("#ffffff", "#cfd6e6", "#707890"),
    "invisibility": ("#ffffff", "#b79cff", "#7a58e0"),
    "water_breathing": ("#d8fbff", "#6fd8f0", "#2890c0"),
}


def gathering(key: str, hand: Point, feet: Point, seconds: float) -> list[Effect]:
    """Motes spiral in to a light above the caster's hand."""
    white, bright, deep = _COLOURS[key][:3]
    focus = Vector2(hand[0], hand[1] - 0.55)

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        for n in range(10):
            x, y = focus + Vector2(0.9 * (1 - t) * (0.6 + n % 3 / 4), 0).rotate(36 * n + 200 * t)
            strokes.star(surface, bright, camera.to_screen(x, y), camera.tile * 0.09 * min(1, 3 * t))
        strokes.glow(surface, camera.to_screen(*focus), camera.tile * 0.9, deep, t)
        strokes.glow(surface, camera.to_screen(*focus), camera.tile * 0.3, white, t)

    return [Effect(seconds, paint), ripple(feet, bright, 0.9, 0.4)]


def flight(key: str, start: Point, end: Point) -> tuple[Effect, float]:
    """With the seconds until it arrives."""
    if key == "lightning_bolt":
        return _lightning(start, end), 0.03
    seconds, size = (0.42, 0.26) if key == "fireball" else (0.2, 0.11)
    return _comet(start, end, seconds, _COLOURS[key], size), seconds


def _comet(start: Point, end: Point, seconds: float, colours: Sequence[str], size: float) -> Effect:
    rise = 0.22 * math.dist(start, end)

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        strokes.glow(surface, camera.to_screen(*arc(start, end, t, rise)), camera.tile * size * 5, colours[2], 0.5)
        for heat, colour in enumerate(reversed(colours)):
            for back in range(12 - 3 * heat):
                age = max(0, t - back * 0.028)
                x, y = arc(start, end, age, rise)
                place = camera.to_screen(x + 0.008 * back * math.sin(90 * age), y + 0.012 * back * math.cos(70 * age))
                radius = camera.tile * size * (0.7 + 0.4 * t) * (1 - 0.17 * heat - back / 14)
                pygame.draw.aacircle(surface, colour, place, radius)

    return Effect(seconds, paint)


def _explosion(at: Point, radius: float) -> Effect:
    """Billows that burn from the outside in, and go up in smoke. They are drawn, and so need no pictures made."""
    billows = [
        (Vector2(radius * math.sqrt(n / 28), 0).rotate(137.5 * n), chance.uniform(0.55, 1.35), chance.uniform(0, 0.25))
        for n in range(28)
    ]

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        spread, origin = ease_out(min(1, 4.5 * t)), Vector2(camera.to_screen(*at))
        # Layer by layer, so that the billows run together.
        for colour, share, out in _BILLOW:
            for way, size, haste in billows:
                age = t * (1 + haste + 0.5 * way.length() / radius)
                place = origin + (way * 0.82 * spread - (0, 0.25 * spread + 1.3 * age * age)) * camera.tile
                reach = camera.tile * size * (0.16 + 0.3 * spread) * min(1, 2 * (1 - age))
                if age < min(1, out) and (inner := reach * share * min(1, 4 * (out - age))) >= 1:
                    pygame.draw.circle(surface, colour, place - Vector2(0.3, 0.45) * (reach - inner), inner)
        strokes.glow(surface, camera.to_screen(*at), camera.tile * radius * 2, "#ff8a2a", 1 - 2.4 * t)

    return Effect(1.3, paint)


def _scorch(at: Point, radius: float) -> Effect:
    embers = [Vector2(radius * chance.uniform(0.2, 0.8), 0).rotate(137.5 * n) + at for n in range(10)]

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        strokes.glow(surface, camera.to_screen(*at), camera.tile * radius * 1.3, "#1a1210", min(0.75, 2 - 2 * t), True)
        for n, (x, y) in enumerate(embers):
            foot = Vector2(camera.to_screen(x, y))
            tall = camera.tile * (0.3 + 0.07 * math.sin(45 * t + 2 * n)) * min(1, 2.5 * (1 - t))
            for colour, share in ((_FIRE[3], 1), (_FIRE[1], 0.6)):
                tip = foot + Vector2(0.15 * math.sin(30 * t + n), -1) * tall * share
                strokes.streak(surface, colour, tip, foot, 0.3 * tall * share)

    return Effect(1.8, paint, grounded=True)


def _rising(feet: Point, colours: Sequence[str], turns: float = 0, bubbles: bool = False) -> Effect:
    """Stars or bubbles that go up round a figure."""

    def paint(surface: Surface, camera: Camera, t: float) -> None:
        for n in range(16):
            if 0 < (age := 1.6 * t - 0.04 * n) < 1:
                across = 0.45 * math.sin(2.4 * n + turns * math.tau * age)
                place, colour = camera.to_screen(feet[0] + across, feet[1] - 1.4 * age), colours[n % 2]
                radius = camera.tile * (0.08 + 0.025 * (n % 3)) * math.sin(age * math.pi) ** 0.5
                if bubbles:
                    pygame.draw.aacircle(surface, colour, place, radius, max(1, camera.tile // 32))
                else:
                    strokes.star(surface, colour, place, 1.3 * radius)

    return Effect(1, paint)


def _icicles(feet: Point) -> Effect:
    def paint(surface: Surface, camera: Camera, t: float) -> None:
        for across, tall in ((-0.36, 0.6), (0.36, 0.7), (-0.2, 0.85), (0.2, 0.75), (0, 0.5)):
            foot = Vector2(camera.to_screen(feet[0] + across, feet[1] + 0.14 - 0.3 * abs(across)))
            up = Vector2(0, -tall * camera.tile * min(1, 8 * t, 4 * (1 - t))).rotate(70 * across)
            for colour, side in (("#d8f4ff", -0.16), ("#62b0ee", 0.16)):
                strokes.shape(surface, colour, (foot, foot + up * 0.3 + up.rotate(90) * side, foot + up))

    return Effect(1, paint)


def _lightning(start: Point, end: Point) -> Effect:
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
                strokes.glow(surface, point, camera.tile * 0.6, "#3a5cff", 0.35 * (1 - t))
            strokes.line(surface, colour, points, camera.tile * width * (1.2 - t), inked=False)

    return Effect(0.42, paint)


def landing(key: str, chest: Point, feet: Point) -> list[Effect]:
    colours = _COLOURS[key]
    light = flare(chest, colours[2], 1.1)
    match key:
        case "healing":
            return [light, _rising(feet, colours), emblem(chest, "heart", theme.GOOD)]
        case "lightning_bolt":
            return [light, sparks(chest, colours[:2], 18, 1)]
        case "freeze":
            return [light, _icicles(feet), sparks(chest, colours, 14, 0.8), emblem(chest, key, colours[0])]
        case "magic_armor":
            return [light, ripple(chest, colours[1], 1, 0.6, 2, squash=1.25), emblem(chest, key, colours[1])]
        case "silence":
            return [ripple(chest, colours[1], 1.2, 0.1, 3, squash=1), emblem(chest, key, theme.TEXT)]
        case "invisibility":
            return [light, _rising(feet, colours, turns=1.5), ripple(feet, colours[1], 0.9, 0.4, 2)]
        case "water_breathing":
            return [light, _rising(feet, colours, 0.3, bubbles=True), ripple(feet, colours[1], 0.4, 0.9, 3)]
    shock = ripple(feet, "#ffe2a0", 0.4, 2.3, squash=0.85)
    return [_scorch(feet, 1.5), shock, _explosion(feet, 1.5), sparks(feet, _FIRE[:3], 36, 2.8, 0.9)]
