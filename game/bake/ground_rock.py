"""The pieces that cliffs and rock walls are built from. Those for an edge are drawn for a drop to the south."""

import math
from random import Random

from game.bake.ground_brush import INK, Point, fade, line, moved, oval, path, polygon, tone

ROCKS = {"mossy": ("#7d7a8c", "#8e857e", "#837e86"), "bare": ("#6a6684", "#7a7080", "#726a80")}


def pillar(dice: Random, rock: str, length: float, wide: float = 29) -> str:
    """A column of rock, hung from the middle of its lit cap."""
    colour, half = tone(dice.choice(ROCKS[rock]), dice.uniform(0.88, 1.1)), wide * dice.uniform(0.85, 1.12)
    tilt, ridge = dice.uniform(-0.2, 0.2), dice.uniform(-0.35, 0.3)

    def rim(across: float, down: float) -> Point:
        return across * half, (down * 0.5 + across * tilt) * half + dice.uniform(-1.5, 1.5)

    left, front, bend, right = rim(-1, 0.15), rim(ridge, 1), rim(0.72, 0.62), rim(1, -0.1)
    cap = (left, front, bend, right, rim(0.5, -0.9), rim(-0.1, -1.05), rim(-0.72, -0.66))
    feet = [(x * dice.uniform(1, 1.12), y * 0.7 + length + dice.uniform(-3, 3)) for x, y in (left, front, bend, right)]
    outline = (left, *feet, right, *cap[4:])
    shapes = polygon(outline, INK, 5, 0.8) + polygon((left, front, feet[1], feet[0]), colour)
    shapes += polygon((front, bend, feet[2], feet[1]), tone(colour, 0.72))
    shapes += polygon((bend, right, feet[3], feet[2]), tone(colour, 0.56))
    for _ in range(int(length / 48 + dice.random())):
        y, slant = dice.uniform(0.3, 0.85) * length + 6, dice.uniform(-5, 7)
        crack = f"M{left[0] + 2} {y}L{front[0]} {y + 8 + slant}L{bend[0] * dice.uniform(0.4, 1.2)} {y + slant}"
        shapes += moved(line(crack, tone(colour, 1.25), 1.6, 0.5), 0, 2) + line(crack, INK, 1.8, 0.45)
    shapes += fade(outline, "#1c1830", (length * 0.15, 0), (length + 10, min(0.55, length / 110)))
    shapes += polygon(cap, tone(colour, 1.36))
    shapes += line(f"M{left[0] + 1} {left[1]}L{front[0]} {front[1]}L{bend[0]} {bend[1]}", tone(colour, 1.62), 2, 0.8)
    if rock == "mossy" and dice.random() < 0.55:
        moss = [
            (dice.uniform(-0.55, 0.4) * half, dice.uniform(-0.2, 0.35) * half, dice.uniform(5, 11)) for _ in range(6)
        ]
        for green, drop in (("#46663a", 2.5), ("#7a9c4c", 0)):
            shapes += "".join(oval(x, y + drop, r, r * 0.55, green) for x, y, r in moss)
    return shapes


def lip(dice: Random) -> str:
    """Turf that overhangs a cliff, in white: the landscape dyes it with the ground that it belongs to."""
    rim = [
        (x, (10 if n % 2 else 2) + dice.uniform(-3, 4) - (x / 70) ** 4 * 14) for n, x in enumerate(range(-70, 71, 10))
    ]
    under = [(x, y + 6) for x, y in rim]
    shapes = polygon((*under, (60, -6), (-60, -6)), "#000010", opacity=0.5)
    shapes += polygon((*((x, y + 2.5) for x, y in rim), (60, -8), (-60, -8)), "#8890a0")
    return shapes + fade((*rim, (66, -36), (-66, -36)), "#ffffff", (-36, 0), (-22, 1))


def slope(dice: Random) -> str:
    foot = [(x, 36 + dice.uniform(-4, 6) - (x / 72) ** 4 * 16) for x in range(72, -73, -12)]
    shapes = polygon(((-68, -26), (68, -26), *foot), "#8a7050")
    for x in range(-60, 64, 15):
        gully = f"M{x} -22Q{x + dice.uniform(-6, 6)} 4 {x + dice.uniform(-8, 8)} {dice.uniform(14, 32)}"
        shapes += line(gully, "#54402f", dice.uniform(3, 6), 0.55) + moved(line(gully, "#b89c6c", 3, 0.6), -5, 0)
    shapes += fade(((-68, -26), (68, -26), *foot), "#30242c", (-10, 0), (42, 0.45))
    for _ in range(7):
        x, y, r = dice.uniform(-58, 58), dice.uniform(4, 40), dice.uniform(3, 6)
        shapes += oval(x + 1, y + 1.5, r + 1, r * 0.8, INK, 0.55) + oval(x, y, r, r * 0.7, "#a09890")
    return shapes


def rope(_: Random) -> str:
    cord = "M0 -38Q5 -20 1 0T1 34Q0 46 12 46"
    shapes = moved(line(cord, INK, 7, 0.35), 5, 3) + line(cord, INK, 9) + line(cord, "#e0c080", 5.5)
    for x, y in ((2.5, -14), (-0.5, 6), (0, 26)):
        shapes += oval(x, y, 7, 5.5, INK) + oval(x, y - 0.5, 5.2, 3.8, "#f0d498")
    return shapes + oval(0, -40, 9, 8, INK) + oval(0, -40, 7, 6, "#7a5232") + oval(-0.5, -42, 5.5, 3.6, "#c09860")


def trunk(dice: Random) -> str:
    """A tree that leans on the cliff, with stubs to climb by."""
    limbs = "M0 -8L-24 -20M1 10L25 -2M0 26L-22 16M0 -26L20 -38"
    shapes = line(limbs, INK, 11) + line(limbs, "#7c5636", 6.5)
    shapes += path("M-7 -44Q-13 0 -11 34L-22 47L-4 44L3 50L9 43L22 46L11 33Q12 0 7 -44Z", "#7c5636", 3)
    shapes += line("M-4 -38Q-8 0 -6 36", "#a87c4c", 3.5) + line("M5 -30Q8 0 6 36", "#4c3228", 3.5)
    leaves = [(x + dice.gauss(0, 5), y + dice.gauss(0, 3)) for x, y in ((-27, -24), (0, -48), (23, -42), (29, -6)) * 3]
    for colour, r in ((INK, 9.5), ("#3f7040", 7.5), ("#76a850", 4)):
        shapes += "".join(oval(x - (8 - r) / 3, y - (8 - r) / 2, r, r * 0.8, colour) for x, y in leaves)
    return shapes


def waterfall(dice: Random) -> str:
    sheet = ((-65, -44), (65, -44), (65, 44), (-65, 44))
    shapes = fade(sheet, "#3f8aa8", (-44, 0), (-26, 1)) + fade(sheet, "#c8ecf4", (-10, 0), (44, 0.9))
    for x in range(-60, 64, 9):
        top = dice.uniform(-34, -20)
        shapes += line(f"M{x} {top}v{dice.uniform(8, 20)}", "#f0fcff", dice.uniform(3, 7), 0.8)
        shapes += line(
            f"M{x + 3} {top + 12}V44", dice.choice(("#e6f8f8", "#a8dcec", "#2f7498")), dice.uniform(2, 6), 0.6
        )
    return shapes + _spray(dice, 30, 0)


def falling(frame: int, frames: int) -> str:
    """A frame of the streaks and spray that move over a waterfall."""
    dice, shapes = Random(7), ""
    for x in range(-58, 60, 9):
        t = (dice.random() + frame / frames) % 1
        shapes += line(
            f"M{x} {-30 + t * t * 54}v{8 + t * 12}", "#ffffff", dice.uniform(2, 4.5), math.sin(t * math.pi) * 0.8
        )
    return shapes + _spray(dice, 12, frame / frames)


def _spray(dice: Random, count: int, time: float) -> str:
    puffs = [(dice.uniform(-62, 62), dice.gauss(46, 6), dice.uniform(7, 13), dice.random()) for _ in range(count)]
    puffs = [(x, y, r * (0.8 + 0.3 * math.sin((phase + time) * math.tau)), 0) for x, y, r, phase in puffs]
    coats = (("#a8d4e2", 3, 1), ("#f6ffff", -1, 0.85))
    return "".join(oval(x, y + dy, r * k, r * k * 0.75, c, 0.92) for c, dy, k in coats for x, y, r, _ in puffs)
