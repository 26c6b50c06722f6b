"""The seamless textures of soils, water, pavings and walls."""

from collections.abc import Callable
from random import Random

import numpy as np

from game.bake.brush import (
    SIDE,
    Array,
    Cells,
    X,
    Y,
    cells,
    courses,
    line,
    mix,
    moved,
    noise,
    oval,
    path,
    shaded,
    step,
    strewn,
)

_BLADES = "M-7 2L-13 -9L-4 -3L-2 -17L3 -4L13 -11L8 2Z"
_PAD = "M0 0L12 -3A13 9 0 1 0 12 3Z"


def _dabbed(seed: int, dark: str, light: str) -> Array:
    """Noise cut into a few steps reads as strokes of a brush."""
    t = noise(seed, 130, 100) * 0.55 + noise(seed + 1, 52, 22) * 0.4 + noise(seed + 2, 14) * 0.1
    share = (step(-0.7, -0.58, t) + step(-0.05, 0.07, t) + step(0.6, 0.72, t)) * 0.2 + step(-1.8, 1.8, t) * 0.4
    return shaded(mix(dark, light, share), 1 + noise(seed + 3, 6) * 0.016)


def _laid(stones: Cells, dark: str, light: str, mortar: Array | str, gap: float = 2, bevel: float = 0.4) -> Array:
    rim = step(gap + 6, gap + 1, stones.edge)
    wear = noise(70, 60, 36)
    gain = 1 + stones.slope * rim * bevel + (step(0.3, 0.5, wear) - step(-0.7, -0.9, wear)) * 0.035
    faces = shaded(mix(dark, light, stones.luck), gain + noise(71, 6) * 0.016)
    return mix(mortar, faces, step(gap - 1, gap + 0.8, stones.edge))


def _turf(seed: int, dark: str, light: str, blades: int) -> Array:
    dice = Random(seed)
    shapes = (
        moved(path(_BLADES, colour, opacity=opacity), 0, 0, dice.uniform(0.5, 1), dice.uniform(-14, 14))
        for colour, opacity in (("#1f4030", 0.26), ("#b8d070", 0.2)) * blades
    )
    return strewn(_dabbed(seed, dark, light), seed, shapes)


def _stony(seed: int, soil: Array, dark: str, light: str, columns: int, rows: int, bare: float) -> Array:
    """Patches of flat stones, half sunk in the soil."""
    stones = cells(seed, columns, rows)
    there = step(bare, bare + 0.25, noise(seed + 5, 170) * 0.8 + stones.luck * 1.6 - 0.8)
    return mix(soil, _laid(stones, dark, light, soil * 0.8, 2.4, 0.3), there * step(0.2, 1.2, stones.edge) * 0.8)


def _cave_floor() -> Array:
    slabs = cells(31, 7, 10, warp=5)
    floor = shaded(_dabbed(30, "#7c6c5e", "#a08c72"), 0.96 + slabs.luck * 0.08 + slabs.slope * 0.05)
    cracks = step(2.2, 0.6, slabs.edge) * step(-0.6, 0.6, noise(33, 130))
    floor = shaded(floor, 1 - cracks * 0.36 + np.roll(cracks, 3, axis=0) * 0.12)
    return _stony(34, floor, "#8c8072", "#ac9e88", 24, 32, 0.9)


def _mud() -> Array:
    ruts = noise(42, 70, 26)
    sheen = np.roll(ruts, 3, axis=0) - ruts
    return mix(shaded(_dabbed(40, "#43332a", "#66503a"), 1 + sheen * 0.2), "#9a9490", step(0.62, 0.8, sheen) * 0.45)


def _caustics(seed: int) -> Array:
    return step(2.6, 0.5, cells(seed, 11, 19, warp=4.5).edge) * step(-1, 1.2, noise(seed + 3, 120))


def _water(dark: str, light: str, glint: str) -> Array:
    return mix(_dabbed(50, dark, light), glint, _caustics(51) * 0.24)


def _shallows(tint: str, glint: float) -> Array:
    bed = _stony(56, _dabbed(57, "#8a9070", "#b0ac80"), "#5c6662", "#c4c0a4", 26, 34, -0.3)
    return mix(mix(bed, tint, 0.62 + noise(58, 110, 60) * 0.04), "#dcfaf0", _caustics(59) * glint)


def _bog() -> Array:
    dice, weed = Random(64), step(0.9, 1.05, noise(65, 130, 90) * 0.8 + noise(66, 12) * 0.4)
    pad = moved(path(_PAD, "#1c382c", opacity=0.5), 1, 2.5) + path(_PAD, "#78a454")
    pads = (moved(pad, 0, 0, dice.uniform(0.6, 1.2), dice.uniform(-25, 25)) for _ in range(36))
    return strewn(mix(_shallows("#3a6c60", 0.12), "#7c9850", weed * 0.7), 67, pads)


def _rapids() -> Array:
    churn = noise(60, 60, 44) * 0.75 + noise(61, 18) * 0.35
    lace = step(4.5, 1.5, cells(62, 15, 19, warp=6).edge) * step(-0.8, 0.4, churn)
    return mix(
        "#2f7c9c", "#f0fcfc", np.maximum(lace * 0.8, step(0.35, 0.5, churn) * 0.55 + step(0.85, 1, churn) * 0.45)
    )


def _torrent() -> Array:
    streaks = noise(68, 16, 420) * 0.75 + noise(69, 6, 160) * 0.4
    return mix(mix("#3a86b0", "#8ccce4", step(-0.9, -0.1, streaks)), "#f0fcff", step(0.25, 0.8, streaks) * 0.9)


def _flagstones() -> Array:
    floor = _laid(courses(80, 64, (64, 96, 96, 128), 1.1), "#848086", "#a09890", "#4a4552", 1.8, 0.3)
    return shaded(floor, 1 - step(1.3, 0.4, cells(82, 6, 6, warp=6).edge) * step(0.5, 1, noise(83, 110)) * 0.3)


def _boards(seed: int, dark: str, light: str, lengths: tuple[int, ...]) -> Array:
    grain = noise(seed + 2, 170, 5)
    boards = _laid(courses(seed, 32, lengths, 0.4), dark, light, "#3a2a24", 1.3, 0.25)
    return shaded(boards, 1 + grain * 0.03 - step(1.3, 1.8, grain) * 0.1)


def _deck() -> Array:
    return _boards(85, "#a07850", "#c69c6c", (SIDE,))


def _carpet() -> Array:
    diamond = np.abs(X % 64 - 32) + np.abs(Y % 64 - 32)
    weave = mix(_dabbed(90, "#7c222e", "#942e36"), "#5a1628", step(3.5, 2, np.abs(diamond - 32)) * 0.6)
    return shaded(mix(weave, "#d0a050", step(7, 5.5, diamond) * 0.7), 1 + noise(91, 3) * 0.03)


def _roof() -> Array:
    row = Y // 32
    across, down = (X + row * 16) % 32 - 16, Y % 32
    luck = np.random.default_rng(95).random((SIDE // 32,) * 2)[
        row.astype(int), ((X + row * 16) % SIDE // 32).astype(int)
    ]
    lip = 31 - across**2 / 26 - down
    gain = (0.72 + step(0, 20, down) * 0.34) * (0.55 + 0.45 * step(-0.5, 2, np.minimum(lip, 16 - np.abs(across) + 1)))
    return shaded(mix("#8e4a3c", "#b8704c", luck), gain + noise(96, 140) * 0.035)


def _crag(dark: str, light: str, moss: float) -> Array:
    blocks = cells(100, 11, 14, warp=3)
    rock = shaded(_laid(blocks, dark, light, "#2c2836", 1.4, 0.4), 1 + blocks.slope * 0.14)
    growth = noise(102, 120) * 0.8 + noise(103, 22) * 0.35 + moss
    return mix(rock, _turf(104, "#34543a", "#4c7040", 160), step(0.3, 0.45, growth) * 0.92)


def _noise() -> Array:
    field = noise(1, 190) * 0.3 + noise(2, 70) * 0.2 + noise(3, 24) * 0.09 + noise(4, 8) * 0.05
    return np.repeat((0.5 + np.tanh(field * 1.3) / 2)[..., None], 3, axis=2)


def _thicket() -> Array:
    dice = Random(20)
    leaves = (moved(oval(0, 0, 9, 4, c, 0.6), 0, 0, 1, dice.uniform(0, 180)) for c in ("#1e3c2c", "#4c7a3e") * 500)
    return strewn(_dabbed(20, "#223e2c", "#345634"), 21, leaves)


def _yard() -> Array:
    dice = Random(25)
    straw = (moved(line("M-7 0L7 0", "#c8b070", 1.4, 0.5), 0, 0, 1, dice.uniform(-50, 50)) for _ in range(90))
    return strewn(_stony(26, _dabbed(25, "#80694a", "#9e835a"), "#8c7e68", "#a69678", 15, 20, 0.3), 27, straw)


TEXTURES: dict[str, Callable[[], Array]] = {
    "noise": _noise,
    "grass": lambda: _turf(10, "#466e3e", "#72944c", 110),
    "sedge": lambda: _turf(14, "#52663f", "#7c8650", 170),
    "undergrowth": _thicket,
    "dirt": lambda: _stony(18, _dabbed(17, "#92775a", "#ac916a"), "#9a8c78", "#b4a68c", 17, 24, 0.55),
    "rough": lambda: _stony(23, _dabbed(22, "#6a5c4a", "#85765a"), "#6e6a6c", "#968c82", 40, 50, 0),
    "yard": _yard,
    "cobbles": lambda: _laid(
        cells(28, 22, 28, 1.5, 0.6), "#8a8480", "#a2988a", _dabbed(29, "#6a6a52", "#80725e"), 1.6, 0.22
    ),
    "stone": _cave_floor,
    "mud": _mud,
    "water": lambda: _water("#1f5678", "#2a6a88", "#8fd0d8"),
    "shallows": lambda: _shallows("#4498a6", 0.32),
    "mere": lambda: _water("#173a44", "#20505a", "#5c9c98"),
    "bog": _bog,
    "slate": lambda: _laid(courses(89, 24, (32, 40, 48)), "#282a3a", "#343648", "#1e1e2a", 1.2, 0.3),
    "rapids": _rapids,
    "floor": _flagstones,
    "walkway": lambda: _laid(courses(81, 64, (64, 96, 128), 1.1), "#ac9e82", "#c2b496", "#7c7266", 1.6, 0.2),
    "torrent": _torrent,
    "planks": lambda: _boards(84, "#8a623e", "#a87c4e", (192, 256, 320)),
    "deck_ns": _deck,
    "deck_ew": lambda: _deck().swapaxes(0, 1),
    "carpet": _carpet,
    "roof": _roof,
    "masonry": lambda: _laid(courses(86, 24, (40, 52, 64)), "#545468", "#787684", "#282434", 1.6, 0.5),
    "coping": lambda: _laid(courses(88, 32, (48, 64, 80)), "#aeaab0", "#c6c0b8", "#787484", 1.3, 0.25),
    "crag_mossy": lambda: _crag("#5c5a6c", "#787478", 1.5),
    "crag_bare": lambda: _crag("#383648", "#484450", -9),
}
