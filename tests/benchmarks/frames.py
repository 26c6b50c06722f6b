"""Frames of the battle screen: a dark map of 128 x 128 with fog, fires, 60 figures and all panels."""

import statistics

import pygame
from pygame import Event

from game.battle.commands import End
from tests.benchmarks import levels
from tests.benchmarks.baselines import FRAMES, PAN_PIXELS, pyscroll_frame
from tests.benchmarks.measuring import Row, median_of, percentile, timed
from tests.benchmarks.window import FRAME, key, level_of, motion, opened, tap

CROWD = levels.Size(128, 128, 60)
_PASSES = 5  # in turns with the baseline, so that drift touches both alike


def panning(session, draw):
    """As in the baseline: diagonally, over new ground, with all 60 figures kept in sight."""
    show = session.scene.show
    figures, times = list(show.stage.puppets.values()), []
    assert len(figures) == CROWD.units
    places, (middle_x, middle_y) = [(figure.x, figure.y) for figure in figures], show.view.active.tile
    show.camera.centre((30, 30))
    session.settle()
    for _ in range(FRAMES):
        show.camera.pan(PAN_PIXELS, PAN_PIXELS)
        x, y = show.camera.tile_at(show.camera.clear.center)
        for figure, (home_x, home_y) in zip(figures, places, strict=True):
            figure.x, figure.y = home_x + x - CROWD.width // 2, home_y + y - CROWD.height // 2
        times.append(draw())
    show.stage.adopt(show.view)
    show.camera.centre((middle_x, middle_y))
    session.settle()
    return times


def map_and_figures(session):
    show, app = session.scene.show, session.app
    app.seconds += FRAME
    show.stage.update(FRAME)
    return timed(show.landscape.draw, app.surface, show.camera, app.seconds) + timed(
        show.stage.draw, app.surface, show.camera, {}
    )


def steering(session):
    """An arrow key held, and then its opposite."""
    times = []
    for arrow in (pygame.K_RIGHT, pygame.K_LEFT):
        times += [session.frame(key(arrow)), *(session.frame() for _ in range(120)), session.frame(key(arrow, False))]
    return times + session.settle()


def hovering(session):
    """Over every unit and the tile beside it, with each of the first tools in hand."""
    show, times = session.scene.show, []
    for number in (pygame.K_1, pygame.K_2, pygame.K_3):
        times.append(session.frame(*tap(number)))
        for x, y in (unit.tile for unit in show.view.units):
            times += [session.frame(motion(show.camera.to_screen(x + step, y + 0.5))) for step in (-0.5, 0.5)]
    return [*times, session.frame(*tap(pygame.K_1))]


def zooming(session):
    times = []
    for notches in (*[1] * 6, *[-1] * 14, *[1] * 8):
        times += [session.paced(Event(pygame.MOUSEWHEEL, x=0, y=notches)), *(session.paced() for _ in range(5))]
    return times + session.settle()


def saving(session):
    return [spent for _ in range(10) for spent in session.settle(*tap(pygame.K_F5))]


def waiting(session):
    """A round in which the party only ends its turns."""
    director, times = session.scene.director, []
    session.app.change_settings(animation_speed="fast")
    while director.battle.state.round < 2 and not director.over:
        if director.waiting:
            director.order([End()])
        times.append(session.paced())
    return times


def rows(folder):
    with opened() as session:
        session.fight(level_of(levels.country(CROWD, met=CROWD.units, dark=True)))
        screen = session.app.surface
        picture, whole, alone, turns = screen.copy(), [], [], []
        for _ in range(_PASSES):
            turns.append(pyscroll_frame(screen))
            whole += panning(session, session.frame)
            alone += panning(session, lambda: map_and_figures(session))
        baseline = statistics.median_low(turns)
        yield Row("One blit of the whole screen", median_of(FRAMES, lambda: screen.blit(picture)), baseline=baseline)
        yield Row("A whole panning frame, median", statistics.median(whole), baseline=baseline, goal=1)
        yield Row("A whole panning frame, 99th percentile", percentile(whole, 0.99), baseline=baseline, goal=4)
        yield Row("A whole panning frame, mean", statistics.mean(whole), baseline=baseline)
        yield Row("Its map and figures alone, median", statistics.median(alone), baseline=baseline, goal=0.5)
        yield Row("A frame with the camera still, median", median_of(200, session.frame), baseline=baseline)
        works = {
            "panning by key": steering,
            "hovering": hovering,
            "zooming": zooming,
            "saving": saving,
            "waiting for 30 enemies": waiting,
        }
        for name, work in works.items():
            baseline = pyscroll_frame(screen)
            yield Row(f"The longest frame while {name}", max(work(session)), baseline=baseline, goal=8)
