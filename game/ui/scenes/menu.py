"""The title screen and its menu."""

import importlib
import math
import random
from typing import Any, NamedTuple

from pygame import Rect, Surface

from game.ui import sound, theme
from game.ui.app import App
from game.ui.scene import AT_REST, Scene
from game.ui.scenes.page import backdrop
from game.ui.widgets import Box, Ui, shapes


class Entry(NamedTuple):
    """`opener` is "module:name", imported when the entry is chosen: a scene's class, or a function given the app."""

    label: str
    opener: str
    shown: str = ""  # likewise a function, which says whether to list the entry; its module must be quick to import


ENTRIES = (
    Entry("Continue", "game.ui.launch:resume", "game.storage.slots:last_played"),
    Entry("Tutorial", "game.ui.launch:learn"),
    Entry("Campaign", "game.ui.camp.campaigns:CampaignList"),
    Entry("Play a level", "game.ui.scenes.levels:LevelList"),
    Entry("Skirmish", "game.ui.scenes.skirmish:Skirmish"),
    Entry("Characters", "game.ui.scenes.characters:CharacterList"),
    Entry("Load", "game.ui.scenes.saves:SaveList"),
    Entry("Editor", "game.ui.editor.start:Workshop"),
    Entry("Rule book", "game.ui.rule_book.scene:open_book"),
    Entry("Settings", "game.ui.scenes.settings:SettingsPage"),
    Entry("Credits", "game.ui.scenes.credits:Credits"),
    Entry("Quit", "game.ui.scenes.menu:leave_game"),
)
_FIREFLIES, _FIREFLY_RATE, _LIVELY_SECONDS = 26, 24, 60


def leave_game(app: App) -> None:
    app.quit()


def named(name: str) -> Any:
    module, _, attribute = name.partition(":")
    return getattr(importlib.import_module(module), attribute)


class MainMenu(Scene):
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.age = 0.0
        chance = random.Random(1)
        self.fireflies = [[chance.random() for _ in range(4)] for _ in range(_FIREFLIES)]

    def enter(self) -> None:
        self.entries = [entry for entry in ENTRIES if not entry.shown or named(entry.shown)()]
        self.age = 0.0
        sound.music("title")
        sound.ambience(None)

    def frame_rate(self) -> int:
        """A menu that has been left alone comes to rest."""
        return _FIREFLY_RATE if self.age < _LIVELY_SECONDS and not self.app.settings.reduced_motion else AT_REST

    def update(self, dt: float) -> None:
        self.age += dt

    def act(self, action: str) -> None:
        if action == "cancel":
            self.ui.give_focus("Quit")

    def paint(self, surface: Surface) -> None:
        surface.blit(backdrop(surface.size))
        strength = min(1, self.age, (_LIVELY_SECONDS - self.age) / 3) if self.frame_rate() else 0
        unit = surface.height / 900
        for across, down, phase, speed in self.fireflies:
            turn = self.age * (0.25 + 0.3 * speed) + 20 * phase
            if (alpha := int(8 * strength * math.sin(2.3 * turn))) > 0:
                x = surface.width * (0.36 + 0.62 * across) + 40 * unit * math.sin(turn)
                y = surface.height * (0.5 + 0.46 * down) + 26 * unit * math.sin(1.7 * turn)
                core, colour = Rect(x, y, max(3, 4 * unit), max(3, 4 * unit)), f"#ffeea0{alpha * 31:02x}"
                halo = shapes.glow(core.size, round(6 * unit), f"#ffd76a{alpha * 16:02x}")
                surface.blit(halo, halo.get_rect(center=core.center))
                surface.blit(shapes.plate(core.size, colour, None, None, core.w, 0), core)

    def draw(self, ui: Ui) -> None:
        screen = ui.screen
        across = 1 + (screen.h < theme.ROOMY_CANVAS[1])
        down = -(-len(self.entries) // across)
        big = min(112, screen.h // 8, screen.w // 14)
        title = big * 2 - 4
        pitch = min(54, (screen.h - title - 64) // down)
        room = Box(screen.w // 18 // across, 0, (big * 4 if across == 1 else 400), screen.h)
        room.cut_top((screen.h - title - pitch * down - 30) * 2 // 5 + 12 * (across - 1), 0)
        self._title(ui, room.cut_top(title, 10).centred(big * 4, title), big)
        columns = room.columns(across, 0)
        if across > 1:
            ui.plate(room.cut_top(pitch * down).inflate(0, 12), "#080812dc", radius=8)
        for number, entry in enumerate(self.entries):
            if self._entry(ui, columns[number // down].cut_top(pitch, 0), entry.label):
                self._open(named(entry.opener))
        hint = f"{self.app.keymap.label('show_keys')} shows the keys.  Drop a level or a save here to play it."
        corner = screen.inset(10).cut_top(22).cut_right(ui.text_width(hint, theme.SMALL) + 16)
        ui.plate(corner, "#0b0d22e6", radius=11)  # or stars pass for accents
        ui.label(corner, hint, theme.SMALL, theme.DIM, align="centre")

    def _open(self, opener: Any) -> None:
        if isinstance(opener, type):
            self.app.push(opener())
        else:
            opener(self.app)

    def _title(self, ui: Ui, box: Box, big: int) -> None:
        ui.label(box.cut_top(big, 0), "AMAR", big, "#f6cf78", "heading", "centre")
        ui.label(box.cut_top(big // 2, 0), "T A C T I C S", big * 2 // 5, theme.TEXT, "heading", "centre")
        left, right = box.inset(big // 3, 0).columns(2, 36)
        ui.divider(left, "#a8884a")
        ui.divider(right, "#a8884a")
        ui.mark(box, "diamond", theme.ACCENT)

    def _entry(self, ui: Ui, row: Box, label: str) -> bool:
        spot = ui.control(row, label)
        if ui.is_hovered(spot):
            ui.focus = spot.id
        lit, size = ui.focus == spot.id, min(27, row.h * 2 // 3, row.w // 9)
        if lit:
            margin = 4 if ui.cramped else 20
            ui.plate(row.inset(margin, 2), "#2a2438c0", theme.ACCENT, 6, fade_to="#12151cc0")
            for end in (row.inset(margin * 3 // 2, 0).cut_left(16), row.inset(margin * 3 // 2, 0).cut_right(16)):
                ui.mark(end, "diamond", theme.ACCENT, 13)
        ui.label(row, label, size, theme.ACTIVE if lit else theme.TEXT, "heading", "centre")
        return ui.pressed(spot)
