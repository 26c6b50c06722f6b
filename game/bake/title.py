"""The title's backdrop: the heroes round a fire at dusk. Places are given on a stage of 1600 x 900."""

import random
from functools import cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.bake.brush import line, oval, polygon
from game.bake.drawing import Drawing, View, rasterise
from game.bake.painter import paint
from game.bake.sprites import SOURCES, at_rest
from game.ui.scenes.page import BACKDROP_HEIGHTS, BACKDROPS
from game.ui.widgets.shapes import gradient

STAGE = View(0, 0, 1600, 900)
ZOOM = BACKDROP_HEIGHTS[-1] / STAGE.height
SIZE = (round(STAGE.width * ZOOM), round(STAGE.height * ZOOM))
FIRE = (1105, 812)
SKY = {0: "#10132e", 170: "#222453", 320: "#53407a", 430: "#b5627a", 510: "#f29b68", 580: "#ffd594", 900: "#ffd594"}
# Each ridge: its height on the stage, how jagged it is, its colour and that of the mist at its foot.
RIDGES = ((505, 230, "#6f5088", "#e2907e"), (560, 170, "#4b3d74", "#a86a80"), (600, 70, "#302f5e", "#6a527e"))
# A source, where it stands, and its size, which is negative if it faces left. The farthest come first.
CAST = (
    ("props/pine-2", 1585, 700, 2.3),
    ("props/pine-1", 1480, 672, 1.5),
    ("figures/goblin_archer", 1530, 640, -1.1),
    ("props/bush-3", 1528, 672, 1.5),
    ("props/tent", 590, 712, 1.45),
    ("props/barrel", 512, 734, 1.0),
    ("figures/endragoel", 1030, 738, -2.3),
    ("figures/alathriel", 1165, 740, 2.2),
    ("figures/tharian", 865, 772, -2.3),
    ("figures/barghan", 1305, 790, 2.35),
    ("props/campfire", *FIRE, 2.0),
    ("figures/aleena", 728, 846, -2.45),
    ("figures/sivirda", 1425, 872, 2.35),
    ("props/log", 1235, 872, 1.6),
    ("props/mushrooms-1", 925, 876, 1.2),
    ("props/boulder-2", 545, 880, 1.7),
    ("props/flowers-1", 612, 892, 1.1),
    ("props/bush-1", 1590, 925, 2.3),
)
Field = NDArray[np.float32]


def bake() -> None:
    chance = random.Random(6)
    picture = _sky(chance)
    for number, (height, jagged, colour, mist) in enumerate(RIDGES):
        _ridge(picture, random.Random(number + 31), height, jagged, colour, mist)
    _castle(picture)
    for foot, size, colour in ((640, 0.3, "#262a50"), (675, 0.45, "#1a2440")):
        _forest(picture, chance, foot, size, colour)
    camp = _meadow(chance)
    shadows = [(x, y, abs(size) * radius) for _, x, y, size in CAST for radius in range(18, 36, 4)]
    _shapes(camp, "".join(oval(x, y, radius, radius / 4, "#10101c", 0.13) for x, y, radius in shadows))
    for source, x, y, size in CAST:
        _stand(camp, _painted(source, abs(size)), x, y, size < 0)
    for x, y, size in ((30, 800, 3.6), (190, 770, 2.3), (-30, 960, 4.4), (330, 735, 1.3), (455, 715, 0.9)):
        _stand(camp, _painted("props/pine-3", size), x, y)
    _tint(camp, np.array([0.42, 0.45, 0.66]) + _pool(*FIRE, 620, 400) * np.array([0.72, 0.56, 0.24]))
    picture.blit(camp)
    _finish(picture)
    BACKDROPS.mkdir(parents=True, exist_ok=True)
    for height in BACKDROP_HEIGHTS:
        sized = pygame.transform.smoothscale(picture, (height * 16 // 9, height))
        pygame.image.save(sized, BACKDROPS / f"backdrop_{height}.jpg")


def _shapes(picture: Surface, svg: str) -> None:
    picture.blit(rasterise(svg, STAGE, SIZE))


def _pool(x: float, y: float, across: float, down: float) -> Field:
    """A round patch of light: 1 in its middle, fading to 0. Indexed as a surface's pixels are."""
    dx, dy = (np.arange(SIZE[0]) / ZOOM - x) / across, (np.arange(SIZE[1]) / ZOOM - y) / down
    return np.outer(np.exp(-(dx**2)), np.exp(-(dy**2))).astype(np.float32)[..., None]


def _tint(picture: Surface, gain: NDArray[np.floating] | float, added: NDArray[np.floating] | float = 0) -> None:
    pixels = pygame.surfarray.pixels3d(picture)
    pixels[:] = np.clip(pixels * np.asarray(gain, np.float32) + added, 0, 255)


def _sky(chance: random.Random) -> Surface:
    picture = Surface(SIZE, depth=32)
    heights, colours = np.arange(SIZE[1]) / ZOOM, np.array([pygame.Color(each)[:3] for each in SKY.values()])
    column = np.stack([np.interp(heights, list(SKY), channel) for channel in colours.T], axis=1)
    _tint(picture, 0, column + _pool(1290, 170, 150, 150) * np.array([52, 52, 64]))
    stars = [(chance.uniform(0, 1600), chance.uniform(0, 1) ** 1.6 * 360, chance.uniform(0.5, 1.4)) for _ in range(260)]
    svg = "".join(oval(x, y, r, r, "#fff6e0", (1 - y / 380) * chance.uniform(0.4, 1)) for x, y, r in stars)
    svg += oval(1290, 170, 54, 54, "#fdf0d0")
    svg += "".join(
        oval(1290 + x, 170 + y, r, r, "#c9b9b4", 0.35) for x, y, r in ((-18, -14, 13), (19, 12, 9), (-6, 27, 7))
    )
    for _ in range(16):
        x, y = chance.uniform(450, 1650), chance.uniform(215, 450)
        colour = "#ffb896" if y > 350 else "#9a78a8"
        for _ in range(9):
            svg += oval(
                chance.gauss(x, 50), chance.gauss(y, 5), chance.uniform(40, 130), chance.uniform(2, 7), colour, 0.09
            )
    _shapes(picture, svg)
    return picture


def _ridge(picture: Surface, chance: random.Random, height: float, jagged: float, colour: str, mist: str) -> None:
    outline = [(x, height - jagged * chance.uniform(0.55, 1) * (n % 2)) for n, x in enumerate(range(-200, 1900, 190))]
    points = [(x + chance.uniform(-50, 50), y + jagged / 6) for x, y in outline]
    peaks = points[1::2]
    for depth in range(4):
        rough = jagged / 9 / 1.9**depth
        middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2 + chance.uniform(-rough, rough)) for a, b in pairwise(points)]
        points = [point for pair in zip(points, middles, strict=False) for point in pair]
    layer = rasterise(polygon([*points, (1900, 900), (-200, 900)], colour), STAGE, SIZE)
    faces = ""
    for x, y in peaks:
        spine = [(x + chance.uniform(-14, 14) * (n > 0) + n * 7, y - 1 + n * jagged / 7) for n in range(8)]
        faces += polygon(
            [*spine, (x + 190, y + jagged), (x + 150, y - 40), (x, y - 40)], "#ffc0a8", opacity=jagged / 1300
        )
    shading = rasterise(faces, STAGE, SIZE)
    top = round((height - jagged / 3) * ZOOM)
    shading.blit(gradient((SIZE[0], round(150 * ZOOM)), mist + "00", mist + "ff"), (0, top))
    shading.fill(mist, (0, top + round(150 * ZOOM), *SIZE))
    outline_alpha = pygame.surfarray.array_alpha(layer)
    layer.blit(shading)
    pygame.surfarray.pixels_alpha(layer)[:] = outline_alpha
    picture.blit(layer)


def _castle(picture: Surface) -> None:
    stone, svg = "#2c2c58", ""
    svg += polygon(
        [(620, 640), (690, 560), (716, 508), (735, 492), (850, 492), (872, 520), (900, 570), (980, 640)], stone
    )
    for x, width, top in (
        (742, 20, 440),
        (768, 14, 412),
        (795, 30, 388),
        (822, 14, 424),
        (843, 20, 448),
        (792, 100, 464),
    ):
        left, right = x - width / 2, x + width / 2
        svg += polygon([(left, 496), (left, top), (right, top), (right, 496)], stone)
        if width < 50:
            svg += polygon([(left - 3, top + 1), (x, top - width * 1.5), (right + 3, top + 1)], stone)
            svg += oval(x, top + 15, 1.6, 3.6, "#ffcf78")
    _shapes(picture, svg + line("M795 345V328", stone, 1.2) + polygon([(795, 328), (811, 332), (795, 336)], stone))


def _forest(picture: Surface, chance: random.Random, foot: float, size: float, colour: str) -> None:
    layer = Surface(SIZE, pygame.SRCALPHA)
    for x in range(-20, 1640, round(size * 46)):
        tree = _painted(f"props/pine-{chance.randint(1, 3)}", size * chance.choice((0.8, 1, 1.25)))
        _stand(layer, tree, x + chance.uniform(-8, 8), foot + 12 * np.sin(x / 130 + foot) + chance.uniform(0, 16))
    layer.fill("#204038", (0, (foot - 8) * ZOOM, *SIZE))
    _tint(layer, 0.16, np.array(pygame.Color(colour)[:3]) * 0.9)
    picture.blit(layer)


def _meadow(chance: random.Random) -> Surface:
    def edge(x: float) -> float:
        return 664 + ((x - 1180) / 1000) ** 2 * 52

    svg = polygon([*((x, edge(x)) for x in range(-20, 1640, 20)), (1620, 900), (-20, 900)], "#4f7640")
    greens = ("#44693c", "#5c8444", "#6d9148", "#3b5e3a")
    for _ in range(900):
        x = chance.uniform(0, 1600)
        svg += oval(
            x,
            chance.uniform(edge(x) + 8, 900),
            chance.uniform(12, 46),
            chance.uniform(2, 7),
            chance.choice(greens),
            0.5,
        )
    for _ in range(420):
        x, y = chance.gauss(FIRE[0], 105), chance.gauss(FIRE[1] - 4, 21)
        svg += oval(
            x, y, chance.uniform(10, 44), chance.uniform(2, 8), chance.choice(("#8a6e50", "#9c8060", "#7a6048")), 0.5
        )
    for _ in range(1100):
        x = chance.uniform(0, 1600)
        y = chance.uniform(edge(x), 905) if chance.random() < 0.7 else edge(x) + 3
        if ((x - FIRE[0]) / 230) ** 2 + ((y - FIRE[1]) / 52) ** 2 > 1:
            tall, colour = (y - 590) / 17 * chance.uniform(0.6, 1.1), chance.choice((*greens, "#7c9a4a"))
            for lean in (-0.55, 0.05, 0.6):
                svg += polygon(
                    [(x + lean * 4 - 1.6, y), (x + lean * tall, y - tall * (1 - lean**2)), (x + lean * 4 + 1.6, y)],
                    colour,
                )
    return rasterise(svg, STAGE, SIZE)


@cache
def _painted(source: str, size: float) -> tuple[Surface, tuple[float, float]]:
    """Painted afresh at this size, where the baked sprite would blur. Returns the picture and its anchor."""
    drawing, scale = Drawing(SOURCES / f"{source}.svg"), size * ZOOM
    parts = at_rest(drawing) if source.startswith("figures/") else drawing.parts
    image = paint(parts, drawing.view, scale, min(1.3, 3 / size))
    return image, (-drawing.view.left * scale, -drawing.view.top * scale)


def _stand(layer: Surface, sprite: tuple[Surface, tuple[float, float]], x: float, y: float, flip: bool = False) -> None:
    image, (left, top) = sprite
    left = image.width - left if flip else left
    layer.blit(pygame.transform.flip(image, flip, False), (x * ZOOM - left, y * ZOOM - top))


def _finish(picture: Surface) -> None:
    """The fire's glow, shade behind the menu, and a little grain, without which the sky shows bands."""
    glow = _pool(FIRE[0], FIRE[1] - 60, 130, 130) * np.array([84, 44, 8], np.float32)
    shade = (1 - 0.62 * _pool(170, 480, 420, 900)) * (0.7 + 0.3 * _pool(1050, 520, 1100, 620))
    grain = np.random.default_rng(1).uniform(-1, 1, (*SIZE, 1)).astype(np.float32)
    _tint(picture, shade, glow + grain)
