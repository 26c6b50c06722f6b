"""What is heard behind a battle in each theme."""

from collections.abc import Callable

import numpy as np

from game.bake.sound_effects import bubble
from game.bake.sound_synth import Loop, Wave, burst, clock, glide, knock, mix, noise, ring, shaped, wander

SECONDS = 24


def _air(loop: Loop, low: float, high: float, gain: float, pace: float = 0.25) -> None:
    for side in (0, 1):
        gusts = 0.3 + 0.7 * wander(SECONDS, pace, side + int(low)) ** 2
        loop.add(0, gain, noise(SECONDS, low, high, side) * gusts, 1.6 * side - 0.8)


def _now_and_then(loop: Loop, count: int, gain: float, make: Callable[[float], Wave], low: float, high: float) -> None:
    chance = np.random.default_rng([count, int(low)])
    for n in range(count):
        start, pan = (n + chance.uniform(0, 0.8)) * SECONDS / count, chance.uniform(-0.8, 0.8)
        loop.add(start, gain * chance.uniform(0.4, 1), make(chance.uniform(low, high)), pan)


def _bird(pitch: float) -> Wave:
    chance = np.random.default_rng(int(pitch))
    bend, apart = chance.uniform(0.7, 1.35), chance.uniform(0.1, 0.18)
    starts = pitch * chance.uniform(0.92, 1.08, chance.integers(2, 6))
    return mix(*((n * apart, 1, shaped(glide(0.09, at, at * bend), 0.02, 0.04)) for n, at in enumerate(starts)))


def _frog(pitch: float) -> Wave:
    croak = mix(*((n * 0.028, np.sin((n + 1) / 3), ring(pitch + 9 * n, 0.012, (1, 2.1))) for n in range(8)))
    return mix((0, 1, croak), (0.36, 0.8, croak))


def _cricket(pitch: float) -> Wave:
    time = clock(1.5)
    pulses = np.sin(np.pi * 30 * time) ** 2 * np.maximum(0, np.sin(2 * np.pi * 2.7 * time))
    return shaped(np.sin(2 * np.pi * pitch * time) * pulses, 0.3, 3)


def _bell(pitch: float) -> Wave:
    return ring(pitch, 1.3, (0.5, 1, 1.19, 1.5, 2, 2.5))


def forest() -> Wave:
    loop = Loop(SECONDS)
    _air(loop, 150, 700, 0.6)
    _air(loop, 1500, 5000, 0.14, 0.4)
    _now_and_then(loop, 9, 0.16, _bird, 2200, 3800)
    return loop.finished(1.2, 0.5)


def cave() -> Wave:
    loop = Loop(SECONDS)
    _air(loop, 55, 190, 0.7)
    _air(loop, 300, 420, 0.12)
    _now_and_then(loop, 15, 0.35, bubble, 650, 1500)
    return loop.finished(3, 1.3)


def town() -> Wave:
    loop = Loop(SECONDS)
    _air(loop, 120, 500, 0.4)
    _air(loop, 350, 1000, 0.2, 3)
    _now_and_then(loop, 4, 0.08, _bird, 2900, 3900)
    _now_and_then(loop, 3, 0.06, lambda pitch: mix(*((n * 0.55, 1, ring(pitch, 0.1)) for n in range(3))), 1150, 1200)
    _now_and_then(loop, 7, 0.1, knock, 250, 500)
    loop.add(9, 0.07, _bell(294), -0.4)
    return loop.finished(1.5, 0.8)


def castle() -> Wave:
    loop = Loop(SECONDS)
    _air(loop, 70, 260, 0.55)
    _air(loop, 480, 600, 0.2, 0.2)
    _now_and_then(loop, 80, 0.14, lambda pitch: burst(pitch, pitch * 3, 0.004), 700, 2000)
    _now_and_then(loop, 2, 0.14, lambda pitch: knock(pitch, 0.09), 95, 140)
    return loop.finished(2.4, 0.8)


def marsh() -> Wave:
    loop = Loop(SECONDS)
    _air(loop, 110, 520, 0.45)
    _now_and_then(loop, 11, 0.2, _frog, 330, 620)
    _now_and_then(loop, 13, 0.035, _cricket, 3900, 4400)
    _now_and_then(loop, 10, 0.14, bubble, 170, 400)
    return loop.finished(1.4, 0.6)


AMBIENCES = {make.__name__: make for make in (forest, cave, town, castle, marsh)}
