"""The frames of what moves: ripples, currents and flames. Each loop ends where it began."""

import math
from random import Random

from game.bake.brush import line, moved, oval, path


def ripple(frame: int, frames: int) -> str:
    t = frame / frames
    wave = line("M-20 0Q-10 5 0 0Q10 5 20 0M-6 9Q2 13 12 9", "#dcf6f4", 2.6, math.sin(t * math.pi) ** 2 * 0.62)
    return moved(wave, t * 10 - 5, t * 8 - 8, 0.7 + t * 0.5)


def surge(frame: int, frames: int) -> str:
    """Streaks that run south."""
    dice, shapes = Random(3), ""
    for n, x in enumerate((-24, 2, 24)):
        t = (frame / frames + n * 0.37) % 1
        streak = path("M0 -26Q5 0 0 16Q-4 0 0 -26Z", "#e8fcfc") + path("M9 -8Q12 6 8 20Q7 6 9 -8Z", "#e8fcfc")
        streak += oval(dice.uniform(-8, -4), 16, 2.2, 3, "#ffffff")
        shapes += f'<g opacity="{math.sin(t * math.pi) * 0.7:.2f}">{moved(streak, x, t * 76 - 38)}</g>'
    return shapes


def flame(frame: int, frames: int) -> str:
    """Tongues and sparks, to lie over the still flame of a prop."""
    dice, shapes = Random(5), ""
    for x in (-7.0, 6.0, 0.0):
        t = (frame / frames * 2 + dice.random()) * math.tau
        sway, tall = math.sin(t) * 6, 30 - abs(x) * 1.4 + math.cos(t + frame) * 7
        for colour, size in (("#ff8a24", 1), ("#ffe070", 0.62)):
            tongue = path(f"M0 8Q-15 2 -4 {-tall / 2}L{sway} {-tall}L6 {-tall / 2.4}Q14 2 0 8Z", colour, opacity=0.8)
            shapes += moved(tongue, x, 0, size)
    for _ in range(4):
        t, x = (frame / frames + dice.random()) % 1, dice.uniform(-12, 12)
        shapes += oval(x * (1 + t) + math.sin(t * 7) * 4, -20 - t * 48, 2.2, 2.6, "#ffd070", 1 - t * t)
    return shapes
