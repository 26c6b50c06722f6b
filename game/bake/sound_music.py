"""Three tunes for lute, flute and drum. Each is played twice: first on the strings, then with the flute."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from game.bake.sound_synth import Loop, Wave, blown, burst, mix, pad, pluck, thump

DORIAN, AEOLIAN, MIXOLYDIAN = (0, 2, 3, 5, 7, 9, 10), (0, 2, 3, 5, 7, 8, 10), (0, 2, 4, 5, 7, 9, 10)
_DEGREES = "efg12345678"  # from the fifth below the key note (1) to its octave


class Tune(NamedTuple):
    """A bar is a word with a character to a beat: a degree of the scale, "-" to hold it, or "." for a rest."""

    key: int
    mode: tuple[int, ...]
    beat: float  # seconds
    melody: str
    chords: str  # the degree of each bar's root
    picking: tuple[int, ...]  # for each beat, the steps of the scale above the root
    drum: str = ""  # "X" for a deep stroke, "x" for a tap

    def note(self, step: int) -> int:
        return self.key + 12 * (step // 7) + self.mode[step % 7]


TUNES = {
    "title": Tune(
        62,
        DORIAN,
        0.36,
        "1--5-4 3-21-- g-12-4 2----. 1--5-6 7-85-3 4-32-g 1----. "
        "8--7-5 6-54-- 5-75-3 2----. 3-45-8 7-54-2 4-32-g 1----.",
        "1 1 g e 1 3 g 1 3 4 3 g 1 g g 1",
        (0, 4, 7, 9, 7, 4),
    ),
    "battle": Tune(
        57,
        AEOLIAN,
        0.25,
        "1--1-35- 4-3-2-3- 1-----.. ........ 6--6-58- 7-5-4-2- 5-----.. ........ "
        "8--8-75- 6-5-4-6- 5--3-1-3 2-----.. 3--4-56- 4--2-g-2 1-----.. ........",
        "1 g 1 1 f g e e 1 4 1 g f g 1 1",
        (0, 7, 4, 0, 7, 4, 7, 4),
        "X..x..x.",
    ),
    "camp": Tune(
        67,
        MIXOLYDIAN,
        0.44,
        "3---21 2-g--- f-1-4- 3----. 5---43 4-6-4- 2-1-g- 1----. "
        "f-1-3- 4---6- 5-3-1- 2----. 3-5-3- 4-1-f- g---2- 1----.",
        "1 g 4 1 1 4 g 1 f 4 1 g 1 4 g 1",
        (0, 4, 9, 7, 9, 4),
    ),
}
_pluck = cache(pluck)


def _step(degree: str) -> int:
    return _DEGREES.index(degree) - 3


def perform(tune: Tune) -> Wave:
    bars = [_step(degree) for degree in tune.chords.split()] * 2
    bar = len(tune.picking) * tune.beat
    loop, chance = Loop(len(bars) * bar), np.random.default_rng(tune.key)
    strokes = {"X": thump(72, 0.13), "x": mix((0, 0.35, thump(135, 0.05)), (0, 0.12, burst(500, 2500, 0.02)))}
    for number, step in enumerate(bars):
        root = step - (14 if tune.note(step - 14) >= 41 else 7)
        loop.add((number - 0.4) * bar, 0.16, pad(tuple(tune.note(step - 7 + n) for n in (0, 2, 4)), bar * 1.8))
        for beat, above in enumerate(tune.picking):
            # No hand is exact, and one that is sounds like a machine.
            start, gain = number * bar + beat * tune.beat + chance.normal(0, 0.005), chance.uniform(0.8, 1)
            loop.add(start, gain * (0.3 if beat else 0.46), _pluck(tune.note(root + above), 7 * tune.beat), -0.35)
            if tune.drum[beat : beat + 1] in strokes:
                loop.add(start, 0.4 * gain, strokes[tune.drum[beat]])
    for found in re.finditer(r"[^.-]-*", tune.melody.replace(" ", "")):
        note, start, length = tune.note(_step(found[0][0])), found.start() * tune.beat, len(found[0]) * tune.beat
        loop.add(start, 0.62 * chance.uniform(0.85, 1), _pluck(note, 2.4, 1.5), 0.3)
        loop.add(start + loop.seconds / 2, 0.17, blown(note + 12 * (tune.key < 65), length), 0.25)
    return loop.finished(2.6, 0.7)
