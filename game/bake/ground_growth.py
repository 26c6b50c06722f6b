"""The small things that are strewn on the ground. Each is drawn round the point where it lies."""

import math
from random import Random

from game.bake.brush import line, moved, oval, path, polygon, tone


def tuft(dice: Random) -> str:
    shapes = oval(2, 1, 13, 4, "#14301f", 0.22)
    for colour, count, tall in (("#33593a", 5, 19), ("#86ac54", 3, 16)):
        for n in range(count):
            x = (n - (count - 1) / 2) * 3.6
            tip, height = x * 2 + dice.uniform(-3, 3), tall * dice.uniform(0.65, 1.1) - abs(x) * 0.6
            shapes += path(
                f"M{x - 2.4} 2Q{x - 2} {-height / 2} {tip} {-height}Q{x + 2} {-height / 2} {x + 2.4} 2Z", colour
            )
    return moved(shapes, 0, 0, dice.uniform(0.7, 1.15))


def blossom(dice: Random) -> str:
    colour, shapes = dice.choice(("#f2ecd0", "#f2ecd0", "#bca8ee", "#f0d470")), ""
    for _ in range(dice.randint(3, 7)):
        x, y = dice.gauss(0, 10), dice.gauss(0, 7)
        shapes += oval(x + 0.6, y + 2.6, 3.8, 2.6, "#1c3c28", 0.5) + oval(x, y, 3.3, 2.8, colour)
        shapes += oval(x, y, 1.1, 1, "#d89830")
    return shapes


def stone(dice: Random, radius: float, colour: str, ink: float) -> str:
    angles = [(n + dice.uniform(-0.3, 0.3)) * math.tau / 7 for n in range(7)]
    rim = [(math.cos(a) * radius * dice.uniform(0.85, 1.1), math.sin(a) * radius * 0.75) for a in angles]
    top = [(x * 0.74 - radius * 0.08, y * 0.62 - radius * 0.22) for x, y in rim]
    shadow = oval(radius * 0.25, radius * 0.4, radius * 1.1, radius * 0.66, "#181428", 0.35)
    return shadow + polygon(rim, tone(colour, 0.72), ink) + polygon(top, tone(colour, 1.14))


def grit(dice: Random) -> str:
    return "".join(
        moved(stone(dice, dice.uniform(3, 6.5), "#a49a90", 0), dice.gauss(0, 9), dice.gauss(0, 7))
        for _ in range(dice.randint(1, 3))
    )


def rubble(dice: Random) -> str:
    places = ((-16, -9, 8), (15, -6, 7), (0, 0, 18), (-14, 12, 7), (17, 11, 9))
    return "".join(
        moved(stone(dice, r * dice.uniform(0.7, 1.15), dice.choice(("#8e8a94", "#9a8e82")), 1.5), x, y)
        for x, y, r in places
        if r > 10 or dice.random() < 0.6
    )


def puddle(dice: Random) -> str:
    pools = [(dice.gauss(0, 8), dice.gauss(0, 3), dice.uniform(11, 20)) for _ in range(3)]
    coats = (("#2c2620", 2.5, -1), ("#4c6468", 0, 0.6))
    shapes = "".join(oval(x, y + dy, r + more, r * 0.48 + more, c) for c, more, dy in coats for x, y, r in pools)
    return shapes + line("M-9 -1L3 -1M-1 4L10 4", "#a8c4c4", 1.5, 0.6)


def fern(dice: Random) -> str:
    shapes, green = oval(3, 4, 30, 13, "#0c2018", 0.4), dice.choice(("#5a9446", "#4c8a4c", "#6c9c44"))
    for degrees in (-98, 98, -66, 66, -32, 32, 0):
        length = dice.uniform(32, 42)
        side = [((8.5 if n % 2 else 4) * math.sin(math.pi * (n / 12) ** 0.8), -length * n / 12) for n in range(13)]
        colour = tone(green, dice.uniform(0.9, 1.15) - abs(degrees) / 420)
        outline = [*side, *((-x, y) for x, y in reversed(side))]
        frond = moved(polygon(outline, "#16301f"), 0, 1.5, 1.1) + polygon(outline, colour)
        shapes += moved(
            frond + line(f"M0 0V{-length * 0.85}", tone(colour, 1.35), 1.2), 0, 0, 1, degrees + dice.gauss(0, 7)
        )
    return shapes


def scuff(dice: Random) -> str:
    """A spot where the turf has worn thin."""
    spots = [(dice.uniform(-30, 30), dice.uniform(-14, 14), dice.uniform(9, 22)) for _ in range(12)]
    return "".join(oval(x, y, r, r * 0.55, "#94845a", 0.22) for x, y, r in spots) + grit(dice)


def clover(dice: Random) -> str:
    leaves = [
        (dice.uniform(-26, 26) * dice.random() ** 0.4, dice.uniform(-14, 14), dice.uniform(3.5, 6)) for _ in range(16)
    ]
    shapes = "".join(oval(x + 1, y + 2.5, r + 1, r * 0.8, "#1c3c2c", 0.4) for x, y, r in leaves)
    return shapes + "".join(oval(x, y, r, r * 0.72, tone("#5e9450", dice.uniform(0.85, 1.2))) for x, y, r in leaves)


def glowcap(dice: Random) -> str:
    shapes = "".join(oval(0, 0, r, r * 0.7, "#60d8d0", 0.05) for r in range(12, 38, 4))
    for x, y, r in ((-9, -2, 5), (8, 0, 4), (0, 6, 6.5)):
        cap = path(f"M{-r} -7Q0 {-7 - r * 1.9} {r} -7Z", "#84e4dc", 1.2)
        shapes += moved(line("M0 0V-7", "#c8e0d8", 2.4) + cap, x, y, 1, dice.uniform(-14, 14))
    return shapes


def roots(dice: Random) -> str:
    """The bare ground under a tree, which marks the tile that it blocks."""
    shapes = "".join(oval(0, 6, r, r * 0.68, "#3e3428", 0.16) for r in range(34, 60, 5))
    for _ in range(22):
        angle, far = dice.uniform(0, math.tau), dice.uniform(22, 52)
        fleck = oval(0, 0, 4.5, 2.2, dice.choice(("#8c7a48", "#6c6a3c", "#5c5048")), 0.8)
        shapes += moved(fleck, math.cos(angle) * far, 6 + math.sin(angle) * far * 0.66, 1, dice.uniform(0, 180))
    return shapes


def thicket(dice: Random) -> str:
    """Tall stems behind a fern: high enough to hide in."""
    shapes = ""
    for x in dice.sample(range(-22, 23, 5), 9):
        tip, tall = x * 1.5 + dice.uniform(-7, 7), dice.uniform(38, 54) - abs(x) * 0.5
        blade = f"M{x - 4} 2Q{x - 4} {-tall * 0.6} {tip} {-tall}Q{x + 3} {-tall * 0.55} {x + 4} 2Z"
        shapes += path(blade, tone("#7ca84c", dice.uniform(0.7, 1.2)), 1.3)
    return shapes + moved(fern(dice), 0, 6, 0.9)
