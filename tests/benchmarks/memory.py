"""Resident memory of a process that plays in the real loop at 1920 x 1080, with sound."""

import random

import pygame
from pygame import Event

from game.battle.battle import Battle
from game.battle.history import History
from game.cli.main import tune_process
from game.content.library import level_files
from game.content.reader import read_level
from game.folders import LEVELS
from game.storage.saves import Table
from game.ui.battle.scene import BattleScene
from tests.benchmarks import levels
from tests.benchmarks.measuring import Row, apart, megabytes
from tests.benchmarks.window import Session, level_of, motion


def _play(session, level, seed, frames):
    """The computer plays both sides, while the pointer roams and the view pans and zooms."""
    app, chance = session.app, random.Random(seed)
    app.reset(scene := BattleScene(History(Battle.start(level, seed=seed)), Table()))
    scene.director.finishing = True
    for frame in range(frames):
        scene.show.speech = None
        scene.show.camera.pan(chance.randint(-60, 60), chance.randint(-60, 60))
        notches = (4, 5, -9, -9, 9)[5 * frame // frames] * (frame % (frames // 5) == frames // 10)
        place = tuple(chance.randrange(side) for side in app.surface.size)
        yield [motion(place), Event(pygame.MOUSEWHEEL, x=0, y=notches)]
        if app.scenes[-1] is not scene:
            break
    scene.director.interrupt()
    scene.director.table.players.update(dict.fromkeys(scene.director.battle.state.knowledge, "human"))
    while app.patience() and app.patience() <= 1 / 60:
        yield []


def _run(battles, frames):
    """Gives the megabytes after each battle. Frames follow each other at once."""
    tune_process()
    session, after = Session(), []
    session.app.change_settings(animation_speed="instant")

    def script():
        for seed, level in enumerate(battles):
            yield from _play(session, level, seed, frames)
            after.append(megabytes("VmRSS"))

    events = script()
    session.app.window.wait = lambda *_, **__: next(events, [Event(pygame.QUIT)])
    session.app.run(BattleScene(History(Battle.start(battles[0])), Table()))
    return after


def shipped(tours):
    """Gives the peak, and the most that is held after a battle in the second tour of all levels and in the last."""
    battles = [read_level(path, advise=False).level for path in level_files(LEVELS)]
    after = _run(battles * tours, frames=100)
    held = [max(after[tour * len(battles) :][: len(battles)]) for tour in range(tours)]
    return megabytes("VmHWM"), held[1], held[-1]


def largest():
    _run([level_of(levels.country(levels.LARGEST, dark=True))], frames=600)
    return [megabytes("VmHWM")]


def rows(folder):
    peak, early, late = apart(shipped, 3)
    yield Row("The peak over every shipped level, three times", peak, "MB", goal=250)
    yield Row("Growth from the second time to the third", late - early, "MB")
    yield Row(f"The peak on {levels.LARGEST}", *apart(largest), "MB", goal=500)
