import random

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ui import cache, text
from game.ui.art import store
from game.ui.keys import BATTLE, MAP
from game.ui.scene import Scene
from game.ui.scenes.message import Prompt
from game.ui.widgets import Box, Span
from tests.ui.harness import LONG_NAMES, Player


class Form(Scene):
    def __init__(self):
        self.on, self.pick, self.volume, self.count, self.tab = False, "a", 50, 1, "One"
        self.name, self.story, self.row, self.far = "", "", 0, LONG_NAMES[0]
        self.log, self.pressed, self.touched = list(range(3)), [], set()

    def draw(self, ui):
        left, middle, right = (ui.panel(box) for box in ui.screen.inset(12).columns(3))
        self.tab = ui.tabs(left.cut_top(36), ["One", "Two"], self.tab)
        self.on = ui.toggle(left.cut_top(36), "On", self.on)
        self.pick = ui.choice(left.cut_top(36), "Pick", "abc", self.pick)
        self.far = ui.choice(left.cut_top(36), "Far", LONG_NAMES, self.far)
        self.volume = ui.slider(left.cut_top(36), "Volume", self.volume, 0, 100, step=5)
        self.count = ui.stepper(left.cut_top(36), "Count", self.count, 0, 2)
        self.name = ui.text_field(left.cut_top(36), "Name", self.name, limit=60)
        self.story = ui.text_area(left.cut_top(90), "Story", self.story)
        if ui.button(left.cut_top(36), "Barred", reason="The door is barred."):
            self.pressed.append("Barred")
        ui.tip(left.cut_top(20), "A die and your skill.", "melee")
        self.row, opened = ui.listbox(middle, "list", range(10**6), self.row, lambda box, n: self.touched.add(n))
        self.pressed += [self.row] * opened
        ui.feed(right.cut_top(150), "log", self.log, lambda n: [Span("Line ", "#4db5ff", "bold"), f"<{n}>"])
        with ui.scroll(right, "buttons") as column:
            self.pressed += [n for n in range(30) if ui.button(column.cut_top(36), f"Button {n}")]


class Field(Scene):
    keeps_keys, key_groups = True, (MAP, BATTLE)

    def __init__(self):
        self.heard = []

    def draw(self, ui):
        inside = ui.panel(Box(0, 0, 300, 150))
        if ui.button(inside.cut_top(40), "End", action="end_turn"):
            self.heard.append("End")
        if ui.icon_button(inside.cut_left(70), "Bow", pygame.Surface((8, 8)), action="action_1", reason="No arrows."):
            self.heard.append("Bow")

    def act(self, action):
        self.heard.append(action)

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.heard.append(event.pos)


@pytest.fixture
def player():
    return Player(Form())


def values(form):
    return form.tab, form.on, form.pick, form.far, form.volume, form.count


def test_controls_by_mouse_alone(player):
    for target in ("Two", "On", "b", "Far: right", "Count: plus", "Count: plus", "Button 25"):
        player.click(target)
    player.drag("Volume: slider", (1279, 0))
    assert values(player.scene) == ("Two", True, "b", LONG_NAMES[1], 100, 2)
    assert player.scene.pressed == [25]


def test_controls_by_keyboard_alone(player):
    player.tab_to("tabs")
    player.press("right", "down", "space", "down", "right", "down", "return", "down", "left", "down", "right", "right")
    assert values(player.scene) == ("Two", True, "b", LONG_NAMES[1], 45, 2)
    player.tab_to("Button 0")
    player.press(*["down"] * 25, "return")
    assert player.scene.pressed == [25]
    assert player.scene.ui.focused.seen == player.scene.ui.focused.rect


def test_a_press_that_is_dragged_off_a_button_does_nothing(player):
    player.drag("Button 0", "Button 1")
    assert player.scene.pressed == []


def test_a_disabled_button_says_why(player):
    player.click("Barred")
    assert player.scene.pressed == []
    assert list(player.app.toasts) == ["The door is barred."]


def test_a_tip_shows_on_focus_and_leads_to_the_rule_book(player):
    topics = []
    player.app.rule_book = lambda app, topic: topics.append(topic)
    player.press("f1")
    player.tab_to("tip")
    assert player.sees("A die and your skill.")
    player.press("f1")
    player.click("tip")
    assert topics == ["", "melee", "melee"]


def test_a_long_list_touches_only_the_rows_in_sight(player):
    player.tab_to("list")
    player.press("end", "up", "return")
    assert player.scene.pressed == [10**6 - 2]
    assert len(player.scene.touched) < 50
    player.click("list: 999995")
    assert player.scene.pressed == [10**6 - 2]
    player.click("list: 999995")
    assert player.scene.pressed == [10**6 - 2, 999995]


def test_a_log_follows_new_lines_unless_scrolled_back(player):
    assert player.sees("<0>")
    player.scene.log += range(3, 100)
    player.app.step()
    assert player.sees("<99>")
    player.wheel("log", 500)
    player.scene.log.append(100)
    player.app.step()
    assert player.sees("<0>")
    assert not player.sees("<100>")
    player.wheel("log", -500)
    assert player.sees("<100>")


def test_editing_a_line(player):
    player.click("Name")
    player.type("Жук и ме\u0301д")
    player.press("home", "delete", "ctrl+right", "shift+end", "ctrl+x", "home", "ctrl+v", "?", "space")
    assert player.scene.name == " и ме\u0301дук"
    player.press("ctrl+a", "backspace")
    assert player.scene.name == ""
    player.press("ctrl+z")
    player.type("x" * 60)
    assert player.scene.name == " и ме\u0301дук"
    assert player.sees("room for 60 characters")


def test_editing_many_lines(player):
    player.click("Story")
    player.type("one\r\ntwo")
    player.press("return", "up", "up", "end")
    player.type("!")
    assert player.scene.story == "one!\ntwo\n"


def test_a_battlefield_keeps_its_keys_until_tab():
    player = Player(Field())
    player.press("left", "return", "space", "1", "tab", "return", "escape", "escape", "+")
    assert player.scene.heard == ["pan_left", "confirm", "End", "End", "cancel", "zoom_in"]
    assert player.sees("No arrows.")


def test_clicks_on_panels_do_not_reach_the_field_or_take_its_keys():
    player = Player(Field())
    player.click((5, 5))
    assert player.scene.ui.has_pointer
    player.click("End")
    player.press("return")
    player.click((600, 600))
    assert not player.scene.ui.has_pointer
    assert player.scene.heard == ["End", "confirm", (600, 600)]


def test_a_held_key_repeats_the_cursor_but_does_not_end_turn_after_turn():
    player = Player(Field())
    for key in "  ww":
        player.send(pygame.KEYDOWN, key=ord(key), mod=0, unicode=key)
    assert player.scene.heard == ["End", "cursor_up", "cursor_up"]
    assert player.app.is_held("cursor_up")
    player.send(pygame.WINDOWFOCUSLOST)
    assert not player.app.is_held("cursor_up")


def test_a_hotkey_does_not_type_into_the_field_that_it_opens():
    player = Player(Field())
    player.scene.act = lambda action: player.app.push(Prompt("Name", "", print))
    player.send(pygame.KEYDOWN, key=pygame.K_i, mod=0, unicode="i")
    player.type("i")
    player.send(pygame.KEYUP, key=pygame.K_i, mod=0, unicode="i")
    player.type("Grik")
    assert player.scene.text == "Grik"


def test_the_kit_is_whole_at_every_size(player):
    player.scene.name, player.scene.story = LONG_NAMES[1], " ".join(LONG_NAMES * 9)
    player.check_layout(cases=[((1280, 720), 130), ((3840, 2160), 100)])  # its form does not scroll


def test_the_layout_check_finds_faults():
    class Careless(Scene):
        def draw(self, ui):
            ui.button(Box(10, 10, 100, 40), "One")
            ui.button(Box(90, 10, 100, 40), "Two")
            ui.label(Box(10, 99, 40, 20), "Far too long")
            ui.label(Box(ui.screen.w - 10, 99, 99, 20), "Outside")

    assert set(Player(Careless()).layout_faults()) == {
        "control 'One' overlaps control 'Two'",
        "'Far too long' is shortened",
        "text 'Outside' is clipped",
    }


def test_random_input_keeps_values_in_range(player):
    chance, form = random.Random(3), player.scene
    player.app.recording = False
    for _ in range(80):
        place = (chance.randrange(450), chance.randrange(500))
        player.drag(place, chance.choice([place, (chance.randrange(-50, 1400), chance.randrange(-50, 800))]))
        player.press(chance.choice(["tab", "up", "down", "shift+left", "end", "page down", "backspace", "ctrl+z"]))
        player.type(chance.choice(["word ", "\n", "\0", "Ω" * 40, "\u200b", "😀"]))
        assert 0 <= form.volume <= 100
        assert 0 <= form.count <= 2
        assert len(form.name) <= 60


@given(st.text(st.sampled_from("ab Жω\n\0\u0301\u200b"), max_size=120), st.integers(20, 300))
def test_wrapping_loses_nothing_and_fits(words, room):
    lines = text.wrap((words,), room, 17)
    assert "".join(run.text for line in lines for _, run in line.runs) == words
    assert all(line.width <= room for line in lines)


@given(st.text(max_size=80), st.integers(30, 300), st.sampled_from(["regular", "heading"]))
def test_any_text_can_be_shortened_and_drawn(words, room, style):
    assert text.render(text.shorten(words, room, 17, style), 17, "#ffffff", style).width <= room


@pytest.mark.parametrize("words", ["d6 + 3 Melee \N{MINUS SIGN} 1 darkness", " two  spaces ", "Åke jumps"])
def test_a_line_made_of_remembered_words_has_the_ink_and_size_of_a_whole_one(words):
    made, whole = text.render(words, 16, "#ffffff"), text.font(16).render(words, True, "#ffffff")
    assert made.size == (text.width(words, 16), whole.height)
    assert made.width == pytest.approx(whole.width, abs=3)
    assert pygame.surfarray.array_alpha(made).sum() == pytest.approx(pygame.surfarray.array_alpha(whole).sum(), 0.01)


def test_headings_fall_back_for_letters_that_cinzel_lacks():
    assert text.width("Жук", 20, "heading") == text.width("Жук", 20, "bold")
    assert text.width("Zoë", 20, "heading") != text.width("Zoë", 20, "bold")


def test_cached_pictures_share_one_allowance_and_the_longest_unused_goes():
    cache.fit_to(pygame.Surface((1280, 720)))
    make, other = (cache.interface_cache(lambda n: pygame.Surface((1920, 500), depth=8)) for _ in range(2))
    first, second = make(1), other(1)
    assert second is not first
    assert make(1) is first
    make(2)
    assert make(1) is first
    assert other(1) is not second


def test_bounded_reckonings_are_forgotten_but_not_what_is_kept_for_good():
    text.width("Aleena", 17)
    index = store.index()
    cache.forget_reckonings()
    assert text.width.cache_info().currsize == 0
    assert store.index() is index


def test_a_line_never_breaks_inside_a_distance_or_a_difficulty():
    for room in range(60, 260, 5):
        lines = [line.runs[0][1].text for line in text.wrap(("A shot at 12.0 m must match DR 10 to hit",), room, 16)]
        assert any("12.0 m" in line for line in lines) and any("DR 10" in line for line in lines)
