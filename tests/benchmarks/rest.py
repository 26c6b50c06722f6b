"""The share of one core that a waiting window takes, in the real loop. The sound's thread is included."""

import time

import pygame
from pygame import Event

from game.content.library import find_level
from game.content.reader import read_level
from game.ui.editor.start import edit_file
from game.ui.scenes.menu import MainMenu
from tests.benchmarks.measuring import Row
from tests.benchmarks.window import Session

_SETTLING, _SECONDS = 1, 3


def _share(prepare, *events):
    session, samples = Session(), []
    prepare(session)
    session.settle()
    pygame.event.clear()
    wait, start = session.app.window.wait, time.perf_counter()

    def watched(last_frame, patience, drowsy):
        """Wakes the loop at the two moments at which the clocks are read."""
        due = start + _SETTLING + _SECONDS * len(samples)
        if time.perf_counter() >= due:
            samples.append((time.process_time(), time.perf_counter()))
            return [Event(pygame.QUIT)] if len(samples) == 2 else []
        return wait(last_frame, min(patience or _SECONDS, due - last_frame), drowsy)

    session.app.window.wait = watched
    session.app.step(events)
    session.app.run()
    (used_before, began), (used, ended) = samples
    return 100 * (used - used_before) / (ended - began)


def _menu(session):
    session.app.push(MainMenu())


def _battle(session):
    session.fight(read_level(find_level("cave-mouth")).level)


def _left_alone(session):
    _battle(session)
    session.app.seconds += 60


def rows(folder):
    yield Row("The main menu, in its first minute", _share(_menu), "%")
    yield Row("A battle that waits for the player", _share(_battle), "%")
    yield Row("The same, left alone for a minute", _share(_left_alone), "%")
    yield Row("The same, minimised", _share(_battle, Event(pygame.WINDOWMINIMIZED)), "%")
    yield Row("The editor", _share(lambda session: edit_file(session.app, find_level("cave-mouth"))), "%")
