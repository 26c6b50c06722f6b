"""Memory over an hour of play at 1920 x 1080: 216,000 frames, one after another, through all shipped levels."""

import random
from itertools import count, islice

from game.content.library import level_files
from game.content.reader import read_level
from game.folders import LEVELS
from tests.benchmarks.measuring import Row, megabytes
from tests.benchmarks.memory import roam, run
from tests.benchmarks.window import FRAME, Session, battle_scene

_MINUTES, _STRETCH = 60, 10
_A_MINUTE = round(60 / FRAME)


def _battles(app):
    """At most a minute of each. The player looks round for two seconds, and the computer plays all sides for four."""
    paths = list(level_files(LEVELS))
    for seed in count():
        chance = random.Random(seed)
        app.push(scene := battle_scene(read_level(paths[seed % len(paths)], advise=False).level, seed))
        for frame in range(_A_MINUTE):
            if scene.director.over:
                break
            if frame % 120 == 0:
                scene.director.finishing = frame % 360 > 0
            if chance.random() < 0.002:
                scene.show.camera.zoom(chance.randint(-3, 3))
            yield roam(scene, chance) if frame % 6 == 0 else []
        scene.close()
        del scene
        yield from [[]] * 60


def rows(folder):
    app, highest = Session().app, [0] * (_MINUTES // _STRETCH)
    step = app.step
    app.step = lambda events=(), dt=0: step(events, FRAME)

    def script():
        for frame, events in enumerate(islice(_battles(app), _MINUTES * _A_MINUTE)):
            if frame % 60 == 0:
                stretch = frame // (_STRETCH * _A_MINUTE)
                highest[stretch] = max(highest[stretch], megabytes("VmRSS"))
            yield events

    run(app, script())
    for stretch, most in enumerate(highest):
        yield Row(f"The most held in minutes {stretch * _STRETCH} to {(stretch + 1) * _STRETCH}", most, "MB")
    yield Row("The peak of the hour", megabytes("VmHWM"), "MB", goal=250)
