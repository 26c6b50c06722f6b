"""The short sounds."""

from collections.abc import Callable, Sequence

import numpy as np

from game.bake.sound_synth import (
    Wave,
    blown,
    burst,
    glide,
    hertz,
    knock,
    mix,
    noise,
    oscillator,
    pad,
    pluck,
    ring,
    shaped,
    thump,
    wander,
    whoosh,
)

_HORN = (1, 0.8, 0.55, 0.35, 0.2, 0.1, 0.05)


def bubble(pitch: float) -> Wave:
    return shaped(glide(0.09, pitch, pitch * 2), 0.003, 0.022)


def _scatter(make: Callable[[float], Wave], count: int, seconds: float, low: float, high: float) -> Wave:
    """Little sounds of random pitch that thin out and fade."""
    chance = np.random.default_rng(count)
    starts = (np.arange(count) + chance.uniform(0, 0.7, count)) / count
    return mix(*((seconds * at**1.4, 1 - 0.75 * at, make(chance.uniform(low, high))) for at in starts))


def _run(make: Callable[[float], Wave], notes: Sequence[float], apart: float) -> Wave:
    return mix(*((n * apart, 1, make(note)) for n, note in enumerate(notes)))


def _chime(note: float) -> Wave:
    return ring(hertz(note), 0.28, (1, 2, 3.01))


def _creak(seconds: float, start: float, end: float) -> Wave:
    rate = np.geomspace(start, end, len(wobble := wander(seconds, 14, 3))) * (0.85 + 0.3 * wobble)
    body = tuple(float(np.exp(-(((n - 7) / 4) ** 2))) / 5 for n in range(1, 16))
    return shaped(oscillator(rate, body), seconds / 3, seconds)


def _click(pitch: float) -> Wave:
    return mix((0, 1, ring(pitch, 0.014)), (0, 0.7, burst(1500, 7000, 0.003)))


def _horn(*notes: tuple[float, float, float]) -> Wave:
    return mix(*((start, 0.4, blown(note, seconds, _HORN)) for start, note, seconds in notes))


def effects() -> dict[str, tuple[float, Wave]]:
    """Each sound with its loudness, in decibels below full scale. What is heard often is quiet."""
    return _blows() | _things() | _signals() | _spells()


def _blows() -> dict[str, tuple[float, Wave]]:
    string = shaped(glide(0.3, 190, 150, (1, 0.7, 0.5, 0.3, 0.2)), 0.002, 0.05)
    clang = mix((0, 1, ring(930, 0.16, (1, 1.47, 2.09, 2.76, 3.9, 5.4))), (0, 0.5, ring(1370, 0.1)))
    return {
        "step": (
            -27,
            mix(
                (0, 0.6, thump(110, 0.02)), (0, 0.8, burst(250, 1500, 0.02)), (0.04, 0.3, burst(900, 4000, 0.02, 0.01))
            ),
        ),
        "splash": (-23, mix((0, 1, burst(500, 5000, 0.11, 0.02)), (0.05, 0.4, _scatter(bubble, 11, 0.45, 350, 1100)))),
        "swing": (-23, whoosh(0.24, 450, 2000)),
        "hit": (-16, mix((0, 1, thump(130, 0.05)), (0, 1.3, burst(300, 2800, 0.03)), (0, 0.5, knock(310)))),
        "block": (-19, mix((0, 0.7, clang), (0, 1, burst(1200, 7000, 0.012)), (0, 0.5, thump(180, 0.02)))),
        "miss": (-26, whoosh(0.3, 2200, 500, 0.3)),
        "bow": (-21, mix((0, 0.7, string), (0, 0.4, knock(520, 0.012)), (0.02, 0.5, whoosh(0.3, 3600, 1400, 0.2)))),
        "crossbow": (
            -19,
            mix(
                (0, 0.6, _click(1500)),
                (0.03, 1, knock(240, 0.04)),
                (0.03, 0.6, string),
                (0.05, 0.5, whoosh(0.2, 4200, 1800, 0.2)),
            ),
        ),
        "crank": (
            -26,
            mix(
                (0, 0.6, _run(_click, range(1050, 1400, 45), 0.075)),
                (0, 0.25, _creak(0.6, 60, 110)),
                (0.66, 1, knock(420)),
            ),
        ),
        "throw": (
            -24,
            mix(
                (0, 1, whoosh(0.2, 600, 1500)),
                (0.13, 0.5, whoosh(0.15, 1400, 900)),
                (0.24, 0.25, whoosh(0.15, 1100, 700)),
            ),
        ),
        "fall": (
            -18,
            mix(
                (0, 0.6, thump(120, 0.04)),
                (0.3, 1, thump(85, 0.08)),
                (0.3, 0.9, burst(150, 1100, 0.07)),
                (0.33, 0.2, _scatter(_click, 4, 0.2, 900, 1900)),
            ),
        ),
    }


def _things() -> dict[str, tuple[float, Wave]]:
    coins = _scatter(lambda pitch: ring(pitch, 0.08, (1, 1.7, 2.4)), 5, 0.3, 2500, 3700)
    return {
        "dice": (-25, _scatter(lambda pitch: knock(pitch, 0.009), 9, 0.42, 1000, 1900)),
        "door": (-20, mix((0, 0.5, _click(800)), (0.06, 0.5, _creak(0.5, 70, 125)), (0.52, 1, knock(135, 0.06)))),
        "chest": (-21, mix((0, 0.7, _click(1100)), (0.05, 0.5, _creak(0.32, 120, 190)), (0.36, 1, knock(210, 0.04)))),
        "lock": (
            -25,
            mix((0, 0.4, _scatter(_click, 4, 0.25, 1900, 2900)), (0.34, 1, _click(1150)), (0.36, 0.7, knock(480))),
        ),
        "lever": (
            -20,
            mix(
                (0, 0.5, _run(_click, (700, 660, 620), 0.06)),
                (0.22, 1, knock(170, 0.06)),
                (0.25, 0.4, burst(70, 400, 0.12, 0.05)),
            ),
        ),
        "trap": (
            -17,
            mix(
                (0, 0.5, _click(1700)),
                (0.08, 1, ring(610, 0.09)),
                (0.08, 1.4, burst(700, 6000, 0.02)),
                (0.08, 1, thump(140, 0.04)),
            ),
        ),
        "drink": (-24, mix((0, 0.5, knock(700, 0.012)), (0.16, 1, _run(bubble, (230, 260, 300), 0.17)))),
        "coin": (-25, coins),
    }


def _signals() -> dict[str, tuple[float, Wave]]:
    fanfare = _horn(
        (0, 57, 0.16),
        (0.2, 62, 0.16),
        (0.4, 66, 0.16),
        (0.6, 69, 0.4),
        (1.05, 67, 0.16),
        (1.25, 69, 1.3),
        (1.25, 62, 1.3),
        (1.25, 66, 1.3),
    )
    lament = _run(lambda note: blown(note, 0.6), (69, 65, 64, 62), 0.55)
    return {
        "button": (-31, knock(760, 0.014)),
        "refuse": (-26, _run(lambda pitch: knock(pitch, 0.04), (240, 190), 0.1)),
        "turn": (-27, _run(lambda note: pluck(note, 0.7), (69, 74), 0.09)),
        "alarm": (-20, _horn((0, 50, 0.25), (0.28, 57, 0.75))),
        "victory": (
            -18,
            mix(
                (0, 1, fanfare),
                (1.25, 0.5, _run(pluck, (50, 57, 62, 66, 69, 74, 78), 0.06)),
                (1.25, 0.7, thump(80, 0.15)),
            ),
        ),
        "defeat": (
            -21,
            mix(
                (0, 0.5, lament), (0, 0.6, pad((50, 53, 57), 3.4)), (1.65, 0.8, pluck(38)), (1.65, 0.6, thump(65, 0.2))
            ),
        ),
    }


def _spells() -> dict[str, tuple[float, Wave]]:
    crackle = _scatter(lambda pitch: burst(pitch, pitch * 3, 0.004), 34, 1.0, 900, 2600)
    arc = shaped(noise(0.4, 900, 8000) * wander(0.4, 90, 1) ** 2, 0.002, 0.15)
    frost = _scatter(lambda pitch: ring(pitch, 0.07), 19, 0.7, 2000, 4600)
    return {
        "healing": (-22, mix((0, 0.5, _run(_chime, (74, 78, 81, 86), 0.1)), (0, 0.6, pad((62, 66, 69), 1.3)))),
        "fireball": (
            -14,
            mix(
                (0, 0.5, whoosh(0.5, 300, 1500, 0.8)),
                (0.42, 1, thump(75, 0.2)),
                (0.42, 1.5, burst(60, 700, 0.28, 0.01)),
                (0.42, 0.6, burst(600, 3500, 0.11)),
                (0.52, 0.35, crackle),
            ),
        ),
        "lightning_bolt": (
            -16,
            mix((0, 1.4, burst(500, 9000, 0.015)), (0, 2, arc), (0.08, 0.9, burst(55, 380, 0.25, 0.06))),
        ),
        "silence": (-27, mix((0, 1, whoosh(0.9, 5000, 400, 0.15)), (0, 0.2, shaped(glide(0.8, 660, 220), 0.05, 0.25)))),
        "invisibility": (
            -25,
            mix((0, 0.4, _run(_chime, (88, 86, 84, 82, 80, 78), 0.07)), (0, 0.5, whoosh(0.9, 1500, 6000))),
        ),
        "water_breathing": (-24, mix((0, 0.6, _scatter(bubble, 17, 0.8, 250, 900)), (0, 0.5, pad((57, 64, 71), 1.1)))),
        "freeze": (-22, mix((0, 0.7, whoosh(0.5, 1200, 6000, 0.6)), (0.22, 0.4, frost), (0.25, 0.4, crackle))),
        "magic_armor": (
            -22,
            mix(
                (0, 0.7, pad((50, 57, 62), 0.9)),
                (0, 0.4, whoosh(0.4, 400, 2400, 0.85)),
                (0.36, 0.6, ring(587, 0.3, (1, 1.5, 2, 3))),
            ),
        ),
    }
