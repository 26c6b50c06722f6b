"""Resident memory of a process that plays in the real loop at 1920 x 1080, with sound."""

import os
import random
from pathlib import Path

import pygame
from pygame import Event

from game.cli.main import tune_process
from game.content.library import find_level, level_files
from game.content.reader import read_level
from game.folders import LEVELS
from game.ui.scenes.menu import MainMenu
from tests.benchmarks import levels
from tests.benchmarks.measuring import Row, apart, megabytes
from tests.benchmarks.window import Session, battle_scene, level_of, motion

_ZOOMS = (0, 4, 9, -9, -9, 7)  # steps, which reach both ends of the range


def roam(scene, chance):
    """The view pans and the pointer moves. Gives the frame's events."""
    scene.show.speech = None
    scene.show.camera.pan(chance.randint(-60, 60), chance.randint(-60, 60))
    return [motion(tuple(chance.randrange(side) for side in scene.app.surface.size))]


def run(app, script):
    """The real loop, with each frame's events from the script. Frames follow each other at once."""
    app.window.wait = lambda *_, **__: next(script, [Event(pygame.QUIT)])
    assert app.run(MainMenu()) == 0, next(Path(os.environ["AMAR_HOME"]).glob("reports/*.txt")).read_text()[:4000]


def _peak(level, frames):
    """The computer plays all sides, for so many frames at each of six zooms."""
    tune_process()
    app, chance = Session().app, random.Random(0)
    app.change_settings(animation_speed="instant")

    def script():
        app.push(scene := battle_scene(level))
        scene.director.finishing = True
        for steps in _ZOOMS:
            scene.show.camera.zoom(steps)
            yield from (roam(scene, chance) for _ in range(frames))

    run(app, script())
    return [megabytes("VmHWM")]


def shipped(name):
    return _peak(read_level(find_level(name), advise=False).level, 60)


def largest():
    return _peak(level_of(levels.country(levels.LARGEST, dark=True)), 100)


def rows(folder):
    peak, name = max((apart(shipped, path.stem)[0], path.stem) for path in level_files(LEVELS))
    yield Row(f"The highest peak of a shipped level: {name}", peak, "MB", goal=250)
    yield Row(f"The peak on {levels.LARGEST}", apart(largest)[0], "MB", goal=500)
