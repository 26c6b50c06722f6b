"""A panel that is repeated looks and answers as one that is drawn afresh."""

import gc
import random
from concurrent.futures import Future

import pygame

from game.battle.battle import Battle
from game.battle.history import History
from game.content.library import find_level
from game.content.reader import read_level
from game.storage.saves import Table
from game.ui import pacing
from game.ui.battle.scene import BattleScene
from game.ui.scene import Scene
from game.ui.widgets import Box
from tests.ui.harness import Player


class Counter(Scene):
    def __init__(self):
        self.draws = self.presses = 0

    def panel(self, ui, box, presses):
        self.draws += 1
        return ui.button(ui.panel(box, f"{presses} presses").cut_top(40), "Press")

    def draw(self, ui):
        self.presses += bool(ui.still(self.panel, ui, Box(50, 50, 300, 200), self.presses))


def test_an_unchanged_panel_is_not_drawn_again_but_still_answers():
    player = Player(scene := Counter())
    player.app.recording = False
    player.wait(0.5)
    draws = scene.draws
    player.wait(1)
    assert scene.draws == draws
    player.click("Press")
    player.wait(1)
    assert scene.presses == 1


def test_in_late_frames_a_changed_panel_keeps_its_old_picture_but_not_for_long(monkeypatch):
    player = Player(scene := Counter())
    player.app.recording = False
    player.wait(0.5)
    before = pygame.image.tobytes(player.app.surface, "RGB")
    monkeypatch.setattr(pacing, "spent", lambda: 1)
    scene.presses = 5
    player.app.step()
    assert pygame.image.tobytes(player.app.surface, "RGB") == before
    assert player.app.patience() == 1 / 60
    player.wait(0.6)
    assert pygame.image.tobytes(player.app.surface, "RGB") != before
    player.click("Press")
    assert scene.presses == 6


def test_a_new_panel_keeps_the_keyboards_focus_through_late_frames(monkeypatch):
    player = Player(Counter())
    player.app.recording = False
    monkeypatch.setattr(pacing, "spent", lambda: 1)
    player.press("tab")
    assert player.scene.ui.focused.id[0] == "Press"


def test_a_changed_panel_waits_while_another_thread_thinks(monkeypatch):
    player = Player(scene := Counter())
    player.app.recording = False
    player.wait(0.5)
    monkeypatch.setattr(pacing, "spent", lambda: 0)
    monkeypatch.setattr(pacing, "_rivals", set())
    thought, draws, scene.presses = pacing.rival(Future()), scene.draws, 5
    player.app.step()
    assert scene.draws == draws
    thought.set_result(None)
    player.app.step()
    assert scene.draws == draws + 1


def test_other_threads_are_started_once_the_frame_is_drawn():
    done = []
    with pacing.frame(whole=False):
        pacing.afterwards(lambda: done.append("started"))
        done.append("drawn")
    assert done == ["drawn", "started"]


def test_garbage_is_collected_in_small_lots_even_if_every_frame_is_late(monkeypatch):
    monkeypatch.setattr(pacing, "spent", lambda: 0.015)
    kept, most = [], 0
    with pacing.smooth_frames():
        gc.collect()
        for _ in range(100):
            with pacing.frame(whole=False):
                kept += [[] for _ in range(200)]
            most = max(most, gc.get_count()[0])
    assert 2000 < most < 4000


def panels(player, afresh):
    player.app.recording = afresh
    player.app.surface.fill("#406040")
    player.scene.ui.begin_frame()
    player.app.display.lay_out(player.scene, showing=True)
    spots = [(spot.id, spot.rect, spot.tip, spot.reason) for spot in player.scene.ui.spots]
    player.app.recording = False
    return spots, pygame.surfarray.array3d(player.app.surface).astype("int16")


def test_the_battles_panels_never_go_stale():
    battle = Battle.start(read_level(find_level("cave-mouth")).level, seed=1)
    player, chance = Player(scene := BattleScene(History(battle), Table()), (1600, 900)), random.Random(1)
    player.app.recording = False
    for key in ["return", "space", "2", "e", "space", "r", "e", "return", "space", "g", "1", "space"]:
        player.hover(chance.choice(scene.ui.spots).rect.center)
        player.press(key)
        player.wait(1)
        (spots, repeated), (fresh_spots, fresh) = panels(player, afresh=False), panels(player, afresh=True)
        assert spots == fresh_spots
        # A glow that spills over a shadow blends a little differently. A stale letter would differ by far more.
        assert abs(repeated - fresh).max() <= 32
