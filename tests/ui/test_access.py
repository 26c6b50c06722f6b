"""Every screen at every interface scale, by keyboard alone and by mouse alone."""

import importlib
import pkgutil

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game.ui
from game.rules.spells import SPELLS
from game.rules.systems import RULESETS
from game.storage import slots
from game.storage.saves import Table
from game.ui import text, theme
from game.ui.battle.field import Field
from game.ui.battle.keeper import wait_for_writes
from game.ui.camp.story import StoryPage
from game.ui.editor.scene import Editor
from game.ui.rule_book.pages import book
from game.ui.rule_book.scene import RuleBook
from game.ui.scene import Scene
from game.ui.scenes.menu import MainMenu
from game.ui.scenes.page import Page
from game.ui.scenes.settings import SettingsPage
from game.ui.widgets import Box, shapes
from game.ui.window import Window
from tests.editor.author import Author
from tests.editor.samples import COMMENTED
from tests.scene import scene
from tests.ui.battlefield import Commander
from tests.ui.harness import EXTREMES, LONG_NAMES, MIDDLE, ODD_SHAPES, Player
from tests.ui.tours import SMALLEST, TOURS

CHAMPION = '{ kind = "Barghan", melee = 30, awareness = 30 }'
DUMMY = '{ kind = "goblin", behaviour = "hold", missile = 0 }'
NEVER_SHOWN = {"Page", "Field", "ShelfPage", "MapPage", "Opening"}  # bases, and a scene that only opens another
TOPICS = set.intersection(*(set(book(rules)) for rules in RULESETS.values()))
DOT = pygame.Surface((1, 1))
visited = {}


@given(st.integers(1280, 7680), st.integers(720, 4320), st.integers(100, 200))
def test_the_scale_is_exactly_what_is_asked_for(width, height, percent):
    scale = theme.scale_for((width, height), percent)
    assert scale == pytest.approx(theme.scale_for((width, height), 100) * percent / 100)
    assert int(width / scale) >= 711 and int(height / scale) >= 400


def check_keyboard(player):
    """Tab comes to every control, and brings it into sight."""
    ui, was = player.scene.ui, player.scene.ui.focus
    stops = {spot.id for spot in ui.spots if spot.focusable}
    reached = set()
    player.app.recording = False
    while not stops <= reached:
        player.press("tab")
        assert ui.focus is None or ui.focus not in reached, f"Tab never reaches {stops - reached}"
        if spot := ui.focused:
            assert spot.seen.h >= min(spot.rect.h // 2, ui.px(40)), f"{spot.id} has the focus out of sight"
            reached.add(spot.id)
    player.app.recording, ui.focus = True, was
    player.app.step()


def check_mouse(player):
    """Nothing lies over a control, and each tip's topic is in the rule book."""
    ui = player.scene.ui
    for number, spot in enumerate(ui.spots):
        assert not spot.topic or spot.topic in TOPICS, spot.id
        if spot.focusable and spot.seen and not (spot.scrolls or spot.id[0] == "tip"):
            over = [other for other in ui.spots[number + 1 :] if other.seen.collidepoint(spot.seen.center)]
            assert all(other.owner == spot.id for other in over), (spot.id, over)


@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_is_whole_and_can_be_worked(tour, tmp_path, monkeypatch):
    # Painting the ground and the plates anew at each size would take most of the time, and moves no widget.
    for kind in (Field, Editor, Page, StoryPage, MainMenu):
        monkeypatch.setattr(kind, "paint", lambda scene, surface: None)
    for shape in ("panel", "plate", "glow"):
        monkeypatch.setattr(shapes, shape, lambda *how: DOT)
    seen = set()
    for stop, player in tour(tmp_path):
        seen.add(type(player.scene).__name__)
        try:
            player.check_layout((*LONG_NAMES, str(tmp_path), "Kept in"), (*EXTREMES, MIDDLE, *ODD_SHAPES))
            for _ in player.each_pane():
                check_mouse(player)
                if type(player.scene).__name__ != "_NewKey":  # which takes any key as its answer
                    check_keyboard(player)
        except AssertionError as error:
            raise AssertionError(f"{stop}: {error}") from None
    visited[tour] = seen


def test_the_tours_visit_every_screen(tmp_path_factory, monkeypatch):
    def descendants(kind):
        return {kind}.union(*map(descendants, kind.__subclasses__()))

    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        importlib.import_module(module.name)
    for tour in set(TOURS) - set(visited):
        folder = tmp_path_factory.mktemp("tour")
        monkeypatch.setenv("AMAR_HOME", str(folder / "home"))
        visited[tour] = {type(player.scene).__name__ for _, player in tour(folder)}
    screens = {kind.__name__ for kind in descendants(Scene) - {Scene} if kind.__module__.startswith("game.")}
    assert screens - set().union(*visited.values()) == NEVER_SHOWN


def at_200(battle, size=SMALLEST[0], percent=200, **how):
    player = Commander(battle, size=size, **how)
    player.resize(size, percent)
    return player


def panels(player):
    return [each.rect for each in player.scene.ui.drawn if each.kind == "panel"]


@pytest.mark.parametrize(("size", "percent"), [SMALLEST, ((1280, 720), 100), ((1280, 720), 130), ((1920, 1080), 200)])
def test_the_forecast_never_hides_its_target_and_leaves_the_map_most_of_the_window(size, percent):
    rows = "\n".join(["g" + "." * 38 + "g"] * 4 + ["g" + "." * 17 + "g.B.g" + "." * 16 + "g"] + ["." * 40] * 4)
    player = at_200(scene(rows, B=CHAMPION, g=DUMMY), size, percent)
    player.keys("e")
    camera, target = player.field.show.camera, player.field.pointing.tile
    for x in range(camera.tile, size[0] - camera.tile, camera.tile):
        camera.pan(camera.rect_of(target).centerx - x, 0)
        player.app.step()
        panel = next(spot.rect for spot in player.scene.ui.spots if spot.id[0] == "forecast")
        assert not panel.colliderect(camera.rect_of(target))
        assert sum(rect.w * rect.h for rect in panels(player)) < size[0] * size[1] / 2


@pytest.mark.parametrize("percent", [100, 130, 200])
def test_the_minimap_is_at_most_one_key_away(percent):
    player = at_200(scene("B" + "." * 60 + "g", B=CHAMPION, g=DUMMY), percent=percent)
    if percent > 100:
        player.keys("n")
    before, minimap = player.field.show.camera.origin, next(s for s in player.scene.ui.spots if s.id[0] == "minimap")
    player.click((minimap.rect.right - 9, minimap.rect.centery))
    assert player.field.show.camera.origin[0] < before[0] - 1000


def test_a_level_is_won_by_mouse_alone_at_200_percent():
    player = at_200(scene("B...g", B=CHAMPION, g=DUMMY.replace("}", ", body_points = 1 }")))
    player.order([1, 0])
    player.click("Aids")
    player.order("Undo")
    assert player.unit("Barghan").tile == (0, 0)
    player.click("Aids")
    for _ in range(20):
        if player.scene is player.field:
            player.order([4, 0])
        if player.scene is player.field and player.field.director.waiting:
            player.order("END TURN")
    assert player.sees("Victory")


def test_a_long_forecast_scrolls_by_key_while_the_map_has_the_keys():
    player = at_200(scene("Bg", B=CHAMPION, g=DUMMY))
    player.keys("e")
    before = player.texts
    player.keys("page down")
    assert player.texts != before and player.field.pointing.tile == (1, 0)


def test_the_arrows_wrap_round_a_menu():
    player = Commander(scene("B#g", B=CHAMPION))
    for opening, first, last in (
        (lambda: player.press("escape"), "Resume", "Save and leave"),
        (lambda: player.open(MainMenu()), None, "Quit"),
    ):
        opening()
        first = first or player.scene.entries[0].label
        player.press("up")
        assert player.scene.ui.focus[0] == last
        player.press("down")
        assert player.scene.ui.focus[0] == first


def test_one_key_turns_to_the_next_pane_and_the_scale_can_be_brought_back():
    player = Player(SettingsPage(), *SMALLEST)
    player.press("f3")
    assert player.sees("Opponent") and not player.sees("Interface scale")
    player.press("f3")
    player.tab_to("Interface scale")
    player.press(*["left"] * 10)
    assert player.app.settings.interface_scale == 100 and player.sees("Opponent")


def test_the_scale_changes_when_the_mouse_lets_go_of_its_slider():
    player = Player(SettingsPage())
    start = player.hover("Interface scale: slider")
    player.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    player.send(pygame.MOUSEMOTION, pos=(1200, start[1]), rel=(0, 0), buttons=(1, 0, 0))
    assert player.sees("200%") and player.app.settings.interface_scale == 100
    player.send(pygame.MOUSEBUTTONUP, pos=(1200, start[1]), button=1)
    assert player.app.settings.interface_scale == 200


def test_a_topic_opens_at_its_page_which_the_arrows_scroll():
    player = Player(RuleBook("amar-lite", "melee"), *SMALLEST)
    player.press(*["down"] * 3)
    assert player.scene.topic == "melee" and not player.sees("Amar Lite  ·")
    player.press("f3")
    player.click("Cover")
    assert (player.scene.topic, player.scene.ui.pane) == ("cover", "Page")


def test_a_right_click_on_a_number_opens_the_rule_book_at_it():
    player = at_200(scene("B#g", B=CHAMPION))
    player.click("Barghan", pygame.BUTTON_RIGHT)
    assert (player.scene.topic, player.scene.ui.pane) == ("initiative", "Page")


def test_a_tool_picked_by_its_key_turns_the_bar_to_its_page():
    player = at_200(scene("E#g", E=f'{{ kind = "Endragoel", awareness = 30, spells = {list(SPELLS)} }}'))
    player.keys("0")
    assert any(spot.id[0] == player.field.pointing.tools[9].label for spot in player.scene.ui.spots)


def test_a_shortened_name_is_given_whole_on_hover():
    class Narrow(Scene):
        def draw(self, ui):
            ui.label(Box(10, 200, 90, 20), LONG_NAMES[0])

    player = Player(Narrow())
    player.hover(LONG_NAMES[0])
    assert " ".join(each.text for each in player.scene.ui.drawn if each.kind == "text") == LONG_NAMES[0]


def test_a_shortened_name_keeps_its_number():
    assert text.shorten(f"{LONG_NAMES[1]} 14", 120, 16).endswith("… 14")


def test_the_editor_s_panel_folds_away_and_a_click_on_a_piece_brings_it_back(tmp_path):
    author = Author(tmp_path / "a.toml", COMMENTED)
    author.resize(*SMALLEST)
    author.press("3", "h")
    assert not author.sees("Find a piece")
    author.click(author.at(*author.level.units[0].at))
    assert author.sees("Delete") and author.text == COMMENTED


def test_the_editor_says_that_its_file_is_broken_for_as_long_as_it_is(tmp_path):
    author = Author(tmp_path / "a.toml", COMMENTED)
    author.path.write_text("map = ")
    author.wait(15)
    assert author.sees("has broken") and author.text == COMMENTED
    author.path.write_text(COMMENTED + "\n")
    author.wait(1.2)
    assert not author.sees("has broken")


def test_a_trial_from_the_editor_leaves_the_quick_save_alone():
    player = Commander(scene("B#g", B=CHAMPION), Table(trial=True))
    player.keys("f5", "escape")
    wait_for_writes()
    assert not slots.quick_save().exists() and "Load" not in player.texts


def test_on_a_dense_screen_clicks_and_drags_land_where_they_are_aimed(monkeypatch):
    """The window is 1280 x 720 points and its surface twice that in pixels. Events come in points."""
    dense = pygame.Surface((2560, 1440))
    monkeypatch.setattr(Window, "surface", dense)

    class InPoints(Commander):
        def send(self, kind, **details):
            halved = {key: (details[key][0] // 2, details[key][1] // 2) for key in ("pos", "rel") if key in details}
            super().send(kind, **details | halved)

    player = InPoints(scene("\n".join(["B" + "." * 38 + "g"] + ["." * 40] * 20), B=CHAMPION, g=DUMMY), size=(1280, 720))
    assert player.app.scale == pytest.approx(1.44) and not player.layout_faults()
    player.order([2, 1])
    assert player.unit("Barghan").tile == (2, 1)
    before = player.field.show.camera.origin
    player.drag((1400, 700), (1200, 600))
    assert player.field.show.camera.origin == (before[0] - 200, before[1] - 100)
    player.order("END TURN")
    assert player.battle.state.round == 2
