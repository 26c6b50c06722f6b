import json

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.storage.settings import Settings, load_settings, save_settings, settings_path
from game.ui.keys import ACTIONS, BATTLE, MAP, Keymap
from game.ui.scenes.settings import SettingsPage
from tests.ui.harness import Player


def write(data):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(data)


def test_settings_come_back():
    assert load_settings() == (Settings(), "")
    chosen = Settings(interface_scale=150, opponent="hard", keys={"hint": ["ctrl+j"]})
    assert save_settings(chosen) == ""
    assert load_settings() == (chosen, "")


def test_a_byte_order_mark_does_no_harm():
    write(b'\xef\xbb\xbf{"version": 1,\r\n"opponent": "easy"}')
    assert load_settings() == (Settings(opponent="easy"), "")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n"opponent": ', "Line 2"),
        (b"\xff\xfe\xfd", "not a settings file"),
        (b"[" * 50_000, "not a settings file"),
        (b" " * 70_000, "larger than 64 kB"),
        (b'{"version": 2}', "another version"),
        (b'{"music_volume": true}', "from 0 to 100"),
        (b'{"oponent": "easy"}', 'Did you mean "opponent"'),
        (b'{"keys": {"hint": 3}}', "list of keys"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_gives_its_cause_and_is_never_destroyed(data, cause, home):
    write(data)
    settings, message = load_settings()
    assert settings == Settings()
    assert cause in message
    assert "settings-kept-1.json" in save_settings(settings)
    assert (home / "settings-kept-1.json").read_bytes() == data


@given(
    st.dictionaries(
        st.sampled_from([*vars(Settings()), "version"]),
        st.recursive(st.none() | st.booleans() | st.integers(-5, 300) | st.floats() | st.text(), st.lists),
    )
)
def test_any_values_give_usable_settings(stored):
    write(json.dumps(stored).encode())
    settings, _ = load_settings()
    assert 100 <= settings.interface_scale <= 200
    assert 0 <= settings.pace <= 2


def test_the_window_tells_of_a_fault_and_keeps_the_good_values():
    write(b'{"opponent": "hard", "music_volume": 900}')
    player = Player(SettingsPage())
    assert player.sees('"music_volume" must be a whole number')
    assert player.app.settings.opponent == "hard"


def test_settings_that_cannot_be_saved_still_hold(home):
    home.write_text("a file where the folder should be")
    player = Player(SettingsPage())
    player.click("Hard")
    assert player.sees("cannot be saved")
    assert player.app.settings.opponent == "hard"


def test_the_screen_changes_and_saves():
    player = Player(SettingsPage())
    for label in ("Instant", "Allow rewinding", "Interface scale: slider"):
        player.click(label)
    player.tab_to("Music")
    player.press("left")
    saved, _ = load_settings()
    assert (saved.pace, saved.rewind_allowed, saved.interface_scale, saved.music_volume) == (0, False, 150, 45)


def test_rebinding_to_a_taken_key_swaps_the_two():
    player = Player(SettingsPage())
    player.press("?")
    player.click("Hint")
    player.press("r")
    assert player.sees('"Ruler" had R, and now has H.')
    assert load_settings()[0].keys == {"hint": ["r"], "ruler": ["h"]}
    player.click("Restore the usual keys")
    player.click("Restore")
    assert load_settings()[0].keys == {}


@given(st.lists(st.tuples(st.sampled_from(list(ACTIONS)), st.sampled_from(["r", "h", "f2", "+", "up"])), max_size=6))
def test_no_rebinding_leaves_a_conflict(changes):
    keymap = Keymap({})
    for name, key in changes:
        keymap = Keymap(keymap.rebound(name, key))
        assert keymap.keys[name] == (key,)
    assert not [name for name, keys in keymap.keys.items() for key in keys if keymap.rivals(name, key)]


@pytest.mark.parametrize(
    ("key", "mod", "typed", "action"),
    [
        (pygame.K_SLASH, pygame.KMOD_LSHIFT, "?", "show_keys"),
        (pygame.K_KP_PLUS, 0, "+", "zoom_in"),
        (pygame.K_KP_ENTER, 0, "\r", "confirm"),
        (pygame.K_e, pygame.KMOD_CAPS | pygame.KMOD_NUM, "E", "next_target"),
        (pygame.K_0, 0, "à", "action_10"),
        (pygame.K_f, pygame.KMOD_LCTRL, "", None),
    ],
)
def test_keys_as_real_keyboards_send_them(key, mod, typed, action):
    assert Keymap({}).action(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=typed), (MAP, BATTLE)) == action
