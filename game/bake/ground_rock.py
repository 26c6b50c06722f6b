"""The pieces that cliffs and rock walls are built from. Those for an edge are drawn for a drop to the south."""

import math
from random import Random

from game.bake.brush import INK, Point, fade, line, moved, oval, path, polygon, tone
from game.bake.ground_growth import stone
from game.ui.board.baked import BAKED_TILE
from game.ui.board.looks import PILLARS

ROCKS = {"mossy": ("#86828a", "#988a78", "#8c8680"), "bare": ("#6c697c", "#7e7476", "#74707a")}


def pillar(dice: Random, rock: str, kind: str) -> str:
    """A column of rock with a lit cap, drawn round the middle of its shaft."""
    length, half = (size * BAKED_TILE for size in PILLARS[kind])
    colour = tone(dice.choice(ROCKS[rock]), dice.uniform(0.86, 1.1) * (0.76 if kind == "flank" else 1))
    half *= dice.uniform(0.8, 1.2)
    tilt, ridge, kink = dice.uniform(-0.28, 0.28), dice.uniform(-0.35, 0.3), dice.uniform(0.3, 0.6)

    def rim(across: float, down: float) -> Point:
        return across * half * 0.92, (down * 0.42 + across * tilt) * half + dice.uniform(-2, 2)

    tops = (rim(-1, 0.15), rim(ridge, 1), rim(0.72, 0.62), rim(1, -0.1))
    cap = (*tops, rim(0.5, -0.9), rim(-0.1, -1.1), rim(-0.72, -0.66))
    edges = [
        [(x, y), (x * 1.08 + dice.uniform(-3, 3), y + length * kink), (x * 1.1, y * 0.7 + length + dice.uniform(-4, 4))]
        for x, y in tops
    ]
    outline = (*edges[0], edges[1][-1], edges[2][-1], *edges[3][::-1], *cap[4:])
    shapes = polygon(outline, INK, 4.5, 0.7)
    for n, gain in enumerate((1, 0.74, 0.58)):
        shapes += polygon((*edges[n], *edges[n + 1][::-1]), tone(colour, gain))
    shapes += _weathering(dice, colour, half, length)
    shapes += fade(outline, "#1c1828", (length * 0.1, 0), (length + 10, min(0.62, length / 100)))
    shapes += polygon(cap, tone(colour, 1.3)) + polygon((cap[0], cap[1], cap[5], cap[6]), tone(colour, 1.42), 0, 0.8)
    if rock == "mossy" and dice.random() < 0.6:
        shapes += _moss(dice, half, 0.76 if kind == "flank" else 1)
    return moved(shapes, 0, -length / 2)


def _weathering(dice: Random, colour: str, half: float, length: float) -> str:
    shapes = ""
    for _ in range(int(length / 14)):
        x, y = dice.uniform(-0.75, 0.6) * half, dice.uniform(0.15, 0.7) * length
        streak = f"M{x} {y}v{dice.uniform(0.1, 0.28) * length}"
        shapes += line(streak, tone(colour, dice.choice((0.6, 1.25))), dice.uniform(2, 7), 0.2)
    for _ in range(int(length / 60 + dice.random())):
        y, slant = dice.uniform(0.3, 0.8) * length + 6, dice.uniform(-5, 7)
        crack = f"M{-half * 0.9} {y}L{-half * 0.1} {y + 6 + slant}L{half * dice.uniform(0.2, 0.8)} {y + slant}"
        shapes += moved(line(crack, tone(colour, 1.25), 1.6, 0.5), 0, 2) + line(crack, INK, 1.8, 0.45)
    return shapes


def _moss(dice: Random, half: float, gain: float) -> str:
    clumps = [(dice.uniform(-0.7, 0.45) * half, dice.uniform(-0.25, 0.3) * half, dice.uniform(4, 9)) for _ in range(14)]
    drips = "".join(line(f"M{x} {y}v{r * 2.2}", tone("#46663a", gain), r * 0.7, 0.8) for x, y, r in clumps[:3])
    coats = (("#44623a", 2.5, 1), ("#66884a", 0, 1), ("#88a456", -1.5, 0.45))
    return drips + "".join(
        oval(x, y + dy, r * k, r * k * 0.6, tone(c, gain)) for c, dy, k in coats for x, y, r in clumps
    )


def lip(dice: Random, hanging: bool) -> str:
    """The turf at a cliff's edge, in white: the landscape dyes it with the ground that it belongs to."""
    teeth, phase = (7 if hanging else 2), dice.uniform(0, math.tau)
    rim = [
        (x, 4 + n % 2 * teeth * dice.random() + math.sin(x / 19 + phase) * 3.5 - (x / 70) ** 6 * 10)
        for n, x in enumerate(range(-70, 71, 7))
    ]

    def band(down: float, colour: str, opacity: float) -> str:
        return polygon((*((x, y + down) for x, y in rim), (60, -6), (-60, -6)), colour, opacity=opacity)

    shapes = band(9, "#000010", 0.4) + band(4, "#8890a0", 1) if hanging else band(3, "#303040", 0.8)
    return shapes + fade((*rim, (62, -34), (-62, -34)), "#ffffff", (-34, 0), (-18, 1))


def rise(dice: Random) -> str:
    """A gentle bank, as light above and shade below. It meets the next tile's at both ends."""
    bend, twist = dice.uniform(-7, 7), dice.uniform(-4, 4)
    xs = range(-64, 65, 8)
    crest = [(x, math.cos(x * math.pi / 128) * bend + math.sin(x * math.pi / 64) * twist) for x in xs]
    bands = [("#f4f0b0", -depth, 0.07) for depth in (4, 9, 16)] + [
        ("#141c2c", depth, 0.085) for depth in (4, 8, 13, 19, 27)
    ]
    return "".join(
        polygon((*crest, *((x * (1 - abs(depth) / 400), y + depth) for x, y in crest[::-1])), colour, opacity=opacity)
        for colour, depth, opacity in bands
    )


def slope(dice: Random) -> str:
    """Bare earth and scree, which thin out into the ground below."""
    foot = [(x, 44 + dice.uniform(-5, 5) - (x / 72) ** 4 * 18) for x in range(72, -73, -12)]
    face = ((-68, -30), (68, -30), *foot)
    shapes = fade(face, "#7c684c", (22, 1), (46, 0)) + fade(face, "#2c2430", (-30, 0.5), (20, 0))
    for _ in range(16):
        x, y = dice.uniform(-60, 60), dice.uniform(-18, 16)
        slide = f"M{x} {y}q{dice.uniform(-4, 4)} 8 {dice.uniform(-5, 5)} {dice.uniform(10, 22)}"
        shapes += line(slide, dice.choice(("#54402f", "#a88e64")), dice.uniform(3, 9), 0.32)
    for _ in range(8):
        shapes += moved(stone(dice, dice.uniform(3.5, 8), "#948c88", 1), dice.uniform(-58, 58), dice.uniform(0, 38))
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
        shapes += line(f"M{x} {top}v{dice.uniform(14, 50)}", "#e0f6fa", dice.uniform(4, 10), 0.4)
        shapes += line(
            f"M{x + 3} {top + 12}V44", dice.choice(("#e6f8f8", "#a8dcec", "#2f7498")), dice.uniform(2, 6), 0.6
        )
    shapes += line("M-62 -24" + "q10 -6 20.6 0" * 6, "#e6f8f8", 4, 0.6)
    return shapes + _spray(dice, 34, 0)


def brow(dice: Random) -> str:
    """Where a river bends over the top of a tall fall: smooth and dark, then drawn out into threads."""
    shapes = fade(((-64, -62), (64, -62), (64, -30), (-64, -30)), "#2c7098", (-62, 0), (-40, 1))
    shapes += fade(((-64, -31), (64, -31), (64, 60), (-64, 60)), "#2c7098", (-30, 1), (60, 0))
    for x in range(-58, 62, 13):
        top, wide = dice.uniform(-34, -20), dice.uniform(3, 7)
        thread = ((x - wide, top + 5), (x, top), (x + wide, top + 5), (x + 1, top + dice.uniform(50, 84)))
        shapes += polygon(thread, "#e6f8fc", opacity=0.8)
    return shapes + line("M-62 -30" + "q10 -7 20.6 0" * 6, "#e6f8f8", 3.5, 0.7)


def spray(dice: Random) -> str:
    mist = fade(((-64, -70), (64, -70), (64, 20), (-64, 20)), "#eaf8fc", (-70, 0), (10, 0.85))
    return mist + "".join(moved(_spray(dice, 22, 0), 0, y) for y in (-44, -26, -10))


def plunge(dice: Random) -> str:
    """The rings of foam that spread below a waterfall."""
    shapes = fade(((-64, -56), (64, -56), (58, 30), (-58, 30)), "#b8e4ea", (-50, 0.6), (30, 0))
    for row, y in enumerate((-28, -10, 10, 30)):
        for _ in range(4 - row // 2):
            x, wide = dice.uniform(-44, 44), dice.uniform(12, 22)
            arc = f"M{x - wide} {y}q{wide} 9 {2 * wide} 0q{-wide} {20 - row * 2} {-2 * wide} 0Z"
            shapes += moved(path(arc, "#dcf4f6", opacity=0.7 - row * 0.14), 0, dice.uniform(-5, 5))
    return shapes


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
    swollen = [(x, y, r * (0.8 + 0.3 * math.sin((phase + time) * math.tau))) for x, y, r, phase in puffs]
    coats = (("#a8d4e2", 3, 1), ("#f6ffff", -1, 0.85))
    return "".join(oval(x, y + dy, r * k, r * k * 0.75, c, 0.92) for c, dy, k in coats for x, y, r in swollen)
