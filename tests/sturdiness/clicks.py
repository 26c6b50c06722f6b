"""Random clicks, keys and resizes, starting from each screen in turn."""

import os
import random
import shutil
from collections import Counter
from contextlib import ExitStack, chdir
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pygame
from pygame import Event

from game.ai.lab import Trial
from game.battle.battle import Battle
from game.battle.history import History
from game.campaign import saves as careers
from game.campaign.career import Career
from game.content.kinds import KINDS
from game.content.library import level_files, user_folder
from game.content.reader import read_level
from game.folders import LEVELS
from game.rules.systems import RULESETS
from game.storage import characters, saves, slots
from game.ui import launch
from game.ui.app import App
from game.ui.battle.scene import BattleScene
from game.ui.camp.journey import resume
from game.ui.editor.start import edit_file
from game.ui.keys import ACTIONS
from game.ui.rule_book.scene import RuleBook
from game.ui.scenes.files import FileBrowser
from game.ui.scenes.keys import KeysPage
from game.ui.scenes.menu import ENTRIES, MainMenu, named
from tests.campaign import packs
from tests.sturdiness.battles import PATHS
from tests.ui.harness import LONG_NAMES, key_events

INPUTS = 250
_BOUND = [key for action in ACTIONS.values() for key in action.keys if key not in ("escape", "f11")]
_FOR_WIDGETS = ["tab", "shift+tab", "return", "space", "up", "down", "left", "right", "home", "end", "page down"]
_FOR_TEXT = ["backspace", "delete", "ctrl+a", "ctrl+x", "ctrl+v", "shift+left", "page up"]
_TEXTS = ["a", "7", "-1", "99999", " ", '"', "\\", "'''", "é", "😀", "[0, 0]", "goblin", "x" * 300, *LONG_NAMES]
_SIZES = [(1024, 576), (1280, 720), (1280, 720), (1366, 768), (1600, 900), (720, 1280), (1900, 600), (320, 320)]


def _battle(chance, commands):
    """Some way into a battle on any level."""
    level = read_level(chance.choice(PATHS), advise=False).level
    history = History(Battle.start(level, chance.choice(list(RULESETS)), seed=chance.randrange(1000)))
    for _, command in zip(range(commands), Trial(level).commands(history.battle), strict=False):
        history.do(command)
    return history


def _fight(app, chance, commands=0, gm=False, players=None):
    app.push(BattleScene(_battle(chance, commands), saves.Table(players or {"party": saves.HUMAN}), gm))


def _enter(opener, app, chance):
    opener = named(opener)
    app.push(opener()) if isinstance(opener, type) else opener(app)


def _camp(app, chance):
    career = Career.begin(packs.shipped(), chance.choice(list(RULESETS)), seed=chance.randrange(1000))
    career.heard = True
    resume(app, careers.new_path(career), career)


def _edit(app, chance):
    edit_file(app, chance.choice([*level_files(user_folder()), user_folder() / "new.toml"]))


STARTS = {
    **{entry.label: partial(_enter, entry.opener) for entry in ENTRIES if entry.label != "Quit"},
    "muster": lambda app, chance: launch.play_file(app, chance.choice(PATHS)),
    "battle": _fight,
    "thick of battle": partial(_fight, commands=60),
    "end of battle": partial(_fight, commands=600),
    "game master": partial(_fight, commands=30, gm=True),
    "two players": partial(_fight, commands=30, players={"party": saves.HUMAN, "enemy": saves.HUMAN}),
    "replay": lambda app, chance: launch.watch_file(app, slots.autosave()),
    "camp": _camp,
    "editing": _edit,
    "more editing": _edit,
    "more camping": _camp,
}


def _confined(folder, chance):
    """The user's folders are all in this one, and the file browser does not leave it."""

    def inside(method):
        def guarded(browser, path, *rest):
            return method(browser, path if Path(os.path.realpath(path)).is_relative_to(folder) else folder, *rest)

        return guarded

    stack = ExitStack()
    for context in (
        chdir(folder),
        patch.dict(os.environ, AMAR_HOME=str(folder), HOME=str(folder), USERPROFILE=str(folder)),
        patch.multiple(FileBrowser, _show=inside(FileBrowser._show), _open=inside(FileBrowser._open)),
        patch("secrets.randbits", random.Random(chance.random()).getrandbits),
        patch("game.ui.editor.lab.BATTLES", (1, 2, 3)),
    ):
        stack.enter_context(context)
    return stack


def _furnish(folder, chance):
    shutil.copytree(LEVELS, user_folder(), ignore=shutil.ignore_patterns("campaign.toml"))
    (user_folder() / "broken.toml").write_text("map = '''\n.?.\n")
    saves.write_autosave(saves.Table(), saves.encoded(_battle(chance, 25), saves.Table()))
    (folder / "saves" / "cut-short.amar").write_bytes(slots.autosave().read_bytes()[:900])
    characters.keep(LONG_NAMES[0], KINDS["barghan"])


class _Hands:
    """Each method gives the events of one input."""

    def __init__(self, app, chance, files):
        self.app, self.chance, self.files = app, chance, files

    def any(self):
        weights = {self.click: 46, self.key: 32, self.hover: 4, self.drag: 6, self.wheel: 4, self.text: 5}
        # Most screens lead to the rule book and the keys, which would otherwise get most of the input.
        astray = len(self.app.scenes) > 2 and isinstance(self.app.scenes[-1], RuleBook | KeysPage)
        weights |= {self.escape: 100 if astray else 3, self.resize: 0.5, self.interruption: 0.7}
        return self.chance.choices(list(weights), list(weights.values()))[0]()

    def _place(self):
        """Mostly on something that can be pressed, or near a figure."""
        chance, scene, luck = self.chance, self.app.scenes[-1], self.chance.random()
        spots = [spot.seen for spot in scene.ui.spots if spot.seen and spot.action != "cancel"]
        area = chance.choice(spots) if spots and luck > (0.6 if scene.keeps_keys else 0.05) else None
        if not area and isinstance(scene, BattleScene) and scene.show.view.units and luck > 0.1:
            camera = scene.show.camera
            area = camera.rect_of(chance.choice(scene.show.view.units).tile).scale_by(chance.choice((1, 5)))
        area = area or self.app.surface.get_rect()
        return chance.randrange(area.left, area.right), chance.randrange(area.top, area.bottom)

    def hover(self):
        return [Event(pygame.MOUSEMOTION, pos=self._place(), rel=(0, 0), buttons=(0, 0, 0))]

    def click(self):
        (hover,), button = self.hover(), self.chance.choices((1, 2, 3), (18, 1, 2))[0]
        once = [Event(kind, pos=hover.pos, button=button) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]
        return [hover, *once * self.chance.choice((1, 1, 1, 2))]

    def drag(self):
        hover, down, *_ = self.click()
        end, held = self._place(), tuple(int(down.button == n) for n in (1, 2, 3))
        motion = Event(pygame.MOUSEMOTION, pos=end, rel=(end[0] - down.pos[0], end[1] - down.pos[1]), buttons=held)
        meanwhile = self.key() if self.chance.random() < 0.2 else []
        return [hover, down, motion, *meanwhile, Event(pygame.MOUSEBUTTONUP, pos=end, button=down.button)]

    def wheel(self):
        notches = self.chance.choice((-9, -2, -1, 1, 2, 9))
        return [*self.hover(), Event(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches))]

    def key(self):
        own = _BOUND if self.app.scenes[-1].keeps_keys else _FOR_WIDGETS
        return key_events(self.chance.choice(self.chance.choice((own, own, own, _BOUND, _FOR_WIDGETS, _FOR_TEXT))))

    def escape(self):
        return key_events("escape")

    def text(self):
        return [Event(pygame.TEXTINPUT, text=self.chance.choice(_TEXTS))]

    def resize(self):
        self.app.window.resize(self.chance.choice(_SIZES))
        self.app.change_settings(interface_scale=self.chance.choice((100, 100, 150, 200)))
        return []

    def interruption(self):
        dropped = Event(pygame.DROPFILE, file=str(self.chance.choice(self.files)))
        window = [[Event(kind)] for kind in (pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE, pygame.QUIT)]
        minimised = [Event(pygame.WINDOWMINIMIZED), *self.key(), Event(pygame.WINDOWRESTORED)]
        return self.chance.choice([*window, minimised, [dropped], [dropped]])


def trial(seed, folder, inputs=INPUTS):
    """The seed settles the inputs, but not how far the game's threads have come when each arrives."""
    chance, tally, start = random.Random(seed), Counter(), list(STARTS.values())[seed % len(STARTS)]
    with _confined(folder.resolve(), chance):
        _furnish(folder, chance)
        app = App((1280, 720))
        hands, events = _Hands(app, chance, sorted(folder.rglob("*"))), []
        app.change_settings(animation_speed=chance.choice(("normal", "fast", "instant")))
        try:
            for _ in range(inputs):
                if len(app.scenes) < 2 and (not app.scenes or chance.random() < 0.5):
                    app.reset(MainMenu())
                    start(app, chance)
                    app.step()
                tally.update(("inputs", type(app.scenes[-1]).__name__))
                events += hands.any()
                # After a slow frame, several inputs arrive together.
                if chance.random() < 0.6:
                    cut = chance.choice((len(events), chance.randint(0, len(events))))
                    app.step(events[:cut], chance.choice((0.016, 0.1)))
                    del events[:cut]
        finally:
            app.reset(MainMenu())
            app.window.close()
    return tally
