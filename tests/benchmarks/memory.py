"""Resident memory of a process that plays in the real loop at 1920 x 1080, with sound."""

import random

import pygame
from pygame import Event

from game.battle.battle import Battle
from game.battle.history import History
from game.cli.main import tune_process
from game.content.library import find_level, level_files
from game.content.reader import read_level
from game.folders import LEVELS
from game.storage.saves import Table
from game.ui.battle.scene import BattleScene
from game.ui.scene import Scene
from tests.benchmarks import levels
from tests.benchmarks.measuring import Row, apart, megabytes
from tests.benchmarks.window import Session, level_of, motion

_ZOOMS = (4, 9, -9, -9, 7)  # steps, which reach both ends of the range


def _battle(app, level, seed, frames, zooms=()):
    """Each frame's events. The computer plays all sides, while the pointer roams and the view pans."""
    chance = random.Random(seed)
    app.push(scene := BattleScene(History(Battle.start(level, seed=seed)), Table()))
    scene.director.finishing = True
    for steps in (0, *zooms):
        scene.show.camera.zoom(steps)
        for _ in range(frames):
            scene.show.speech = None
            scene.show.camera.pan(chance.randint(-60, 60), chance.randint(-60, 60))
            yield [motion(tuple(chance.randrange(side) for side in app.surface.size))]
    scene.close()
    del scene
    while app.patience():
        yield []


def _play(battles, frames, zooms=()):
    """Gives the peak, and the megabytes after each battle. Frames follow each other at once."""
    tune_process()
    app, after = Session().app, []
    app.change_settings(animation_speed="instant")

    def script():
        for seed, level in enumerate(battles):
            yield from _battle(app, level, seed, frames, zooms)
            after.append(megabytes("VmRSS"))

    events = script()
    app.window.wait = lambda *_, **__: next(events, [Event(pygame.QUIT)])
    assert app.run(Scene()) == 0
    return megabytes("VmHWM"), *after


def shipped(name, battles=1, frames=60, zooms=()):
    return _play([read_level(find_level(name), advise=False).level] * battles, frames, zooms)


def largest():
    return _play([level_of(levels.country(levels.LARGEST, dark=True))], 100, _ZOOMS)


def rows(folder):
    peak, name = max((apart(shipped, path.stem)[0], path.stem) for path in level_files(LEVELS))
    yield Row(f"The highest peak of a shipped level: {name}", peak, "MB", goal=250)
    yield Row(
        "The peak of cave-mouth through every zoom", apart(shipped, "cave-mouth", 1, 60, _ZOOMS)[0], "MB", goal=250
    )
    _, *after = apart(shipped, "cave-mouth", 12, 200)
    yield Row("Held after 4 battles on cave-mouth", after[3], "MB")
    yield Row("Held after 8", after[7], "MB")
    yield Row("Held after 12", after[11], "MB")
    yield Row(f"The peak on {levels.LARGEST}, through every zoom", apart(largest)[0], "MB", goal=500)
