"""The real app at 1920 x 1080, with each frame timed."""

import math
import time
from contextlib import contextmanager
from pathlib import Path

import pygame
from pygame import Event

from game.battle.battle import Battle
from game.battle.history import History
from game.content.reader import parse_level
from game.storage.saves import Table
from game.ui import sound
from game.ui.app import App
from game.ui.battle.scene import BattleScene
from game.ui.pacing import smooth_frames
from game.ui.scene import FULL_RATE
from tests.benchmarks.baselines import SCREEN
from tests.benchmarks.measuring import timed

FRAME = 1 / 60


def level_of(text):
    level, errors, *_ = parse_level(text, Path("country.toml"))
    assert level, errors
    return level


def battle_scene(level, seed=1):
    return BattleScene(History(Battle.start(level, seed=seed)), Table())


def key(code, down=True, mod=0):
    return Event(pygame.KEYDOWN if down else pygame.KEYUP, key=code, mod=mod, unicode="")


def tap(code, mod=0):
    return [key(code, mod=mod), key(code, down=False)]


def motion(place, buttons=(0, 0, 0), moved=(0, 0)):
    return Event(pygame.MOUSEMOTION, pos=place, rel=moved, buttons=buttons)


def button(place, down=True, which=pygame.BUTTON_LEFT):
    return Event(pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP, pos=place, button=which)


@contextmanager
def opened():
    session = Session()
    with smooth_frames():
        yield session
    session.app.remove(session.app.scenes[0])
    session.app.window.close()


class Session:
    def __init__(self):
        self.app = App(SCREEN)
        sound.start()

    @property
    def scene(self):
        return self.app.scenes[-1]

    def frame(self, *events):
        return timed(self.app.step, events, FRAME)

    def paced(self, *events):
        """A frame, and then the rest of its sixtieth of a second, in which other threads work as they do in play."""
        spent = self.frame(*events)
        time.sleep(max(0.0, FRAME - spent / 1000))
        return spent

    def settle(self, *events):
        """The frames from these events until nothing moves."""
        times = [self.paced(*events)]
        while (self.app.patience() or math.inf) <= 1 / FULL_RATE and len(times) < 3000:
            times.append(self.paced())
        return times

    def fight(self, level):
        """Opens a battle, and skips to the player's first turn."""
        self.app.push(scene := battle_scene(level))
        while not scene.director.waiting:
            assert not scene.director.over
            scene.director.hurry()
            self.frame()
        self.settle()
        return scene
