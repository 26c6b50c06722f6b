import random
import subprocess
import sys

import pygame
import pytest

from game.ui.failure import report_failure
from game.ui.scene import AMBIENT_RATE, Scene
from game.ui.scenes import menu
from game.ui.scenes.credits import Credits
from game.ui.scenes.files import FileBrowser
from game.ui.scenes.keys import KeysPage
from game.ui.scenes.levels import LevelList
from game.ui.scenes.menu import MainMenu
from game.ui.scenes.message import Prompt
from game.ui.scenes.settings import SettingsPage
from tests.ui.harness import LONG_NAMES, Player

SHELL_ENTRIES = ("Play a level", "Settings", "Credits")
LEVEL = 'name = "{}"\ndescription = "{}"\nmap = "A...g"\n[legend]\nA = "Aleena"\ng = "goblin"\n'


class Workshop(Scene):
    def __init__(self, folder):
        self.folder, self.broken = folder, False

    def unsaved(self):
        return "The level has changes."

    def update(self, dt):
        if self.broken:
            raise KeyError("goblin")

    def rescue(self):
        (self.folder / "work.toml").write_text("work")
        return [self.folder / "work.toml"]


@pytest.fixture
def own_levels(home, monkeypatch):
    folder = home / "levels"
    folder.mkdir(parents=True)
    monkeypatch.setattr("game.content.library.LEVELS", home / "none")
    (folder / "a.toml").write_text(LEVEL.format(LONG_NAMES[1], LONG_NAMES[0] * 9), encoding="utf-8")
    (folder / "b.toml").write_text('map = "..."\ntheme = "moon"\n')
    return folder


def spy_on_opening(player):
    opened = []
    player.app.open_file = lambda *details: opened.append(details)
    return opened


def await_levels(player):
    while player.scene.shelf.busy:
        player.scene.shelf.rest()
        player.app.step()


def test_the_menu_has_room_for_twelve_entries(monkeypatch):
    monkeypatch.setattr(menu, "ENTRIES", [menu.Entry("Play a level", "")] * 12)
    Player(MainMenu()).check_layout()


def test_every_entry_of_the_menu_names_something():
    assert all(callable(menu.named(name)) for entry in menu.ENTRIES for name in entry[1:] if name)


def test_the_menu_by_keyboard():
    player = Player(MainMenu())
    player.tab_to("Credits")
    player.press("return")
    for words in ("Geir Isene", "Bent Brakas", "Jonatan Isene", "d6gaming.org", "by-sa/4.0", "Changes were made"):
        assert player.sees(words)
    player.press("escape", "escape")
    assert isinstance(player.scene, MainMenu)
    player.press("return")
    assert player.app.scenes == []


def test_the_menu_is_drawn_without_the_heavy_libraries():
    code = (
        "import sys, game.cli.main; from game.ui.app import App; from game.ui.scenes.menu import MainMenu;"
        "app = App(); app.push(MainMenu()); app.step(); print({'numpy', 'tcod', 'esper'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_level_starts_with_the_chosen_rules(own_levels):
    player = Player(LevelList())
    opened = spy_on_opening(player)
    await_levels(player)
    assert player.sees("5 × 1 tiles")
    player.check_layout()
    player.press("return")
    player.tab_to("Rules")
    player.press("left")
    player.click("Play")
    assert opened == [(own_levels / "a.toml",), (own_levels / "a.toml", "d20", ())]


def test_a_broken_level_is_listed_with_file_line_and_cause(own_levels):
    player = Player(LevelList())
    await_levels(player)
    player.press("down")
    assert player.sees("Fault in line 2 of b.toml")
    assert player.sees("moon")


def test_browsing_for_a_file(own_levels, home):
    (own_levels / f"{LONG_NAMES[0]}.toml").touch()
    (own_levels / "notes.txt").touch()
    chosen = []
    player = Player(FileBrowser("Open", home, chosen.append))
    player.press("return", "down", "return")
    assert not player.sees("notes.txt")
    player.check_layout(may_shorten=[*LONG_NAMES, str(home)])
    player.click("Show all files")
    assert player.sees("notes.txt")
    for typed in ("x" * 900, "missing.toml", f'"{own_levels / "a.toml"}"'):
        player.click("Path")
        player.press("ctrl+a")
        player.type(typed)
        player.press("return")
    assert chosen == [own_levels / "b.toml", own_levels / "a.toml"]
    assert player.sees("There is no file or folder")


def test_closing_the_window_asks_once_about_unsaved_work(tmp_path):
    player = Player(Workshop(tmp_path))
    player.send(pygame.QUIT)
    player.send(pygame.QUIT)
    assert player.sees("The level has changes.")
    player.press("return")
    assert isinstance(player.scene, Workshop)
    player.send(pygame.QUIT)
    player.click("Quit")
    assert player.app.scenes == []


def test_a_dropped_file_waits_for_consent_if_work_is_unsaved(tmp_path):
    player = Player(Workshop(tmp_path))
    opened = spy_on_opening(player)
    player.send(pygame.DROPFILE, file=str(tmp_path / "a.toml"))
    assert opened == []
    player.click("Go on")
    assert opened == [(tmp_path / "a.toml",)]


def test_frames_are_drawn_only_when_wanted():
    player = Player(Scene())
    assert player.app.patience() is None
    player.app.toast("Saved.")
    assert 2 < player.app.patience() < 4
    player.wait(4)
    assert not player.sees("Saved.")
    player.scene.frame_rate = lambda: AMBIENT_RATE
    assert player.app.patience() == 1 / AMBIENT_RATE
    player.send(pygame.WINDOWMINIMIZED)
    assert player.app.patience() is None


def test_a_fade_ends():
    player = Player(MainMenu())
    player.app.change_settings(reduced_motion=False)
    player.open(Credits())
    assert player.app.patience() == 1 / 60
    player.wait(0.3)
    assert player.app.patience() is None


def test_a_failure_keeps_the_work_and_says_where(tmp_path, home, capsys):
    player = Player(Workshop(tmp_path))
    player.scene.broken = True
    assert player.app.run() == 1
    (report,) = (home / "reports").iterdir()
    said = capsys.readouterr().err
    assert str(report) in said
    assert str(tmp_path / "work.toml") in said
    assert "Traceback" not in said
    assert "KeyError: 'goblin'" in report.read_text()


def test_one_failed_rescue_does_not_stop_the_others(tmp_path):
    player = Player(report_failure(KeyError("goblin"), [Workshop(tmp_path), Workshop(tmp_path / "gone")]))
    assert (tmp_path / "work.toml").exists()
    assert player.sees("could not be kept")
    assert player.sees("Your work is kept in")


def test_random_clicks_keys_and_resizes_over_the_menus(own_levels, monkeypatch):
    monkeypatch.setattr(menu, "ENTRIES", [each for each in menu.ENTRIES if each.label in SHELL_ENTRIES])
    monkeypatch.setenv("HOME", str(own_levels))
    monkeypatch.chdir(own_levels)
    chance, player, seen = random.Random(5), Player(MainMenu()), set()
    spy_on_opening(player)
    player.app.recording = False
    for turn in range(150):
        player.click(chance.choice(player.scene.ui.spots).rect.center)
        player.press(chance.choice(["tab", "shift+tab", "up", "down", "left", "right", "return", "f2", "escape", "k"]))
        if turn % 60 == 0:
            player.resize((chance.randint(1280, 1700), chance.randint(720, 1300)), chance.randint(100, 200))
        seen.add(type(player.scene))
    assert {MainMenu, LevelList, SettingsPage, KeysPage, Credits} <= seen


def test_the_tutorial_stays_on_the_menu_once_something_has_been_played(monkeypatch):
    monkeypatch.setattr("game.storage.slots.last_played", lambda: True)
    assert {"Continue", "Tutorial"} <= set(Player(MainMenu()).texts)


def test_typing_replaces_what_a_prompt_suggests():
    player, named = Player(), []
    player.open(Prompt("Name the save", "Aleena's turn", named.append))
    player.type("Ford")
    player.press("return")
    assert named == ["Ford"]
