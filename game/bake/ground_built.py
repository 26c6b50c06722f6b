"""The pieces that hands have made: house fronts, doors, rails and merlons. Each is drawn round its tile's middle."""

from random import Random

from game.bake.brush import INK, box, line, moved, oval, path, tone

_BEAM, _OAK, _IRON, _STONE = "#54392a", "#a8703a", "#3a3846", "#b4aeb0"
_FACE_TOP = -18  # where a wall's top ends and its face begins


def house_front(variant: int) -> str:
    shapes = box(-65, _FACE_TOP, 130, 82, "#d8c8a4")
    dice = Random(variant)
    shapes += "".join(oval(dice.uniform(-44, 44), dice.uniform(0, 40), 18, 8, "#b8a484", 0.35) for _ in range(5))
    braces = ("M-60 46L-4 -10M60 46L4 -10", "M0 -12V46M-60 18H60", "M-60 -10L-6 46M0 -12V46", "", "")[variant]
    shapes += line(braces, _BEAM, 7) if braces else _window(variant == 3)
    shapes += box(-65, _FACE_TOP, 130, 11, _BEAM) + box(-65, 43, 130, 7, _BEAM)
    shapes += box(-65, _FACE_TOP, 6, 66, _BEAM) + box(59, _FACE_TOP, 6, 66, _BEAM) + box(-65, 50, 130, 14, "#4a4450")
    return shapes + "".join(box(x, 51.5, 23, 11, tone("#8a8488", dice.uniform(0.85, 1.1))) for x in range(-63, 60, 26))


def _window(lit: bool) -> str:
    shutters = box(-35, 3, 14, 31, "#4c6e62", 2) + box(21, 3, 14, 31, "#4c6e62", 2)
    panes = box(-19, 2, 38, 32, "#ffd478" if lit else "#4a6484", 2.5) + line("M0 3V33M-18 18H18", _BEAM, 3.5)
    return shutters + panes + box(-24, 34, 48, 5, _OAK, 1.5)


def wall_trim(variant: int) -> str:
    """An arrow slit or a banner, for a face of masonry."""
    if variant == 0:
        return path("M-12 44V8Q0 -8 12 8V44Z", "#9a949c", 2) + path("M-5 39V10Q0 2 5 10V39Z", INK)
    cloth = "M-19 -12H19V38L0 52L-19 38Z"
    shapes = moved(path(cloth, INK, opacity=0.4), 4, 3) + path(cloth, "#9c2c38", 2.5)
    shapes += line("M-14 -8V35L0 45L14 35V-8", "#e0b050", 2) + path("M0 4L9 17L0 30L-9 17Z", "#e9b95c")
    return shapes + line("M-24 -12H24", INK, 7) + line("M-24 -12H24", _OAK, 3.5)


def _leaf(left: float, top: float, width: float, height: float, boards: int) -> str:
    board = width / boards
    shapes = box(left, top, width, height, INK, 4)
    for n in range(boards):
        shapes += box(left + n * board + 0.7, top, board - 1.4, height, tone(_OAK, (1, 0.88, 1.08)[n % 3]))
    for y in (top + height * 0.24, top + height * 0.76):
        shapes += box(left, y - 4, width, 8, _IRON)
        shapes += "".join(oval(left + (n + 0.5) * board, y, 1.8, 1.8, "#b8b8c8") for n in range(boards))
    return shapes


def _ring(x: float, y: float) -> str:
    circle = f"M{x - 6} {y}a6 6 0 1 0 12 0a6 6 0 1 0 -12 0"
    return line(circle, INK, 6) + line(circle, "#f0c860", 2.8)


def _block(left: float, top: float, width: float, deep: float, tall: float) -> str:
    shapes = box(left, top, width, deep + tall, tone(_STONE, 0.62), 3.5) + box(
        left + 1, top + 1, width - 2, deep, _STONE
    )
    shapes += "".join(
        line(f"M{left + 1} {top + deep + y}h{width - 2}", INK, 1.6, 0.5) for y in range(24, int(tall), 24)
    )
    return shapes + line(f"M{left + 3} {top + deep}h{width - 6}", tone(_STONE, 1.25), 2)


def door(variant: int) -> str:
    """Shut and open in a wall that runs east and west, then shut and open in one that runs north and south."""
    if variant < 2:
        posts = _block(-64, -58, 18, 30, 90) + _block(46, -58, 18, 30, 90)
        if variant == 0:
            return _leaf(-45, -36, 90, 96, 6) + _ring(26, 14) + _block(-48, -58, 96, 14, 10) + posts
        return box(-46, 44, 92, 16, "#8a8488", 2) + posts + moved(_leaf(0, 0, 20, 88, 2), -46, -22, 1, -5)
    north, south = _block(-42, -72, 84, 12, 16), _block(-42, 50, 84, 12, 4)
    if variant == 2:
        leaf = _leaf(-30, -46, 60, 98, 4) + box(-30, -46, 7, 98, "#ffe0a0", opacity=0.3)
        return box(28, -44, 18, 96, INK, opacity=0.3) + north + leaf + _ring(0, 4) + south
    return box(-10, -46, 20, 96, "#8a8488", 2) + north + _leaf(-4, -66, 66, 40, 4) + south


def merlon(_: Random) -> str:
    return box(-14, -4, 40, 26, INK, opacity=0.25) + _block(-19, -26, 38, 20, 22)


def _post(x: float, y: float) -> str:
    shapes = box(x - 7, y - 32, 14, 36, "#6e4a2e", 3) + box(x - 5, y - 30, 4, 32, "#946a40")
    return (
        shapes
        + oval(x, y - 32, 8.5, 6, INK)
        + oval(x, y - 32, 6.5, 4.2, "#c8a06a")
        + line(f"M{x - 6} {y - 18}h12", "#d8c090", 3)
    )


def rail(variant: int) -> str:
    """A tile's length of a bridge's rail: east and west, then north and south."""
    bars = ("M-64 -22Q0 -17 64 -22M-64 0H64", "M0 -84Q3 -20 0 44")[variant]
    beams = line(bars, INK, 12) + line(bars, "#805834", 8) + moved(line(bars, "#b08650", 2.5), -variant * 2, -2)
    return beams + (_post(-64, 4) + _post(64, 4) if variant == 0 else _post(0, -60) + _post(0, 68))


def roof_trim(variant: int) -> str:
    """A chimney or a dormer."""
    if variant == 0:
        return (
            box(-8, -14, 44, 52, INK, opacity=0.3)
            + _block(-20, -30, 40, 10, 50)
            + _block(-25, -42, 50, 24, 9)
            + box(-14, -35, 28, 12, INK)
        )
    gable = "M-36 4L0 -32L36 4"
    shapes = path("M-20 -24H30L44 8V46H-20Z", INK, opacity=0.28) + path("M-27 40V0L0 -26L27 0V40Z", "#d8c8a4", 3)
    shapes += box(-13, 4, 26, 28, "#ffd478", 2.5) + line("M0 5V31M-12 18H12", _BEAM, 3)
    return shapes + line(gable, INK, 13) + line(gable, "#b8704c", 8)
