"""The list of all keys, in which a click on one rebinds it."""

import pygame
from pygame import Event

from game.ui import theme
from game.ui.app import App
from game.ui.keys import ACTIONS, Action, key_label, spellings
from game.ui.scene import Scene
from game.ui.scenes.message import confirm, dialog
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui

_FIXED = "In menus and panels, Tab and the arrows move, Page Up and Down scroll, Enter presses and Esc goes back."


def toggle_keys(app: App) -> None:
    if isinstance(app.scenes[-1], KeysPage):
        app.scenes[-1].close()
    else:
        app.push(KeysPage(app.scenes[-1].key_groups))


class KeysPage(Page):
    overlay = True

    def __init__(self, first: tuple[str, ...] = ()) -> None:
        self._first = first

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "Keys", 1300, 760)
        with ui.scroll(body, "keys") as column:
            ui.paragraph(column, f"{_FIXED} Choose an action to change its key.", colour=theme.DIM)
            across = column.w // 300
            groups = dict.fromkeys(action.group for action in ACTIONS.values())
            # Those of the screen that it was opened from come first.
            for group in sorted(groups, key=lambda group: group not in self._first):
                ui.heading(column.cut_top(28, 2), group, theme.LARGE)
                actions = [action for action in ACTIONS.values() if action.group == group]
                down = -(-len(actions) // across)
                cells = column.cut_top(down * 34, 12).columns(across, 16)
                for index, action in enumerate(actions):
                    self._row(ui, cells[index // down].cut_top(32, 2), action)
        reason = "" if self.app.settings.keys else "No key has been changed."
        if ui.button(foot.cut_right(220), "Restore the usual keys", reason=reason):
            text = "The keys that you chose will be forgotten."
            confirm(self.app, "Restore the usual keys?", text, "Restore", lambda: self.app.change_settings(keys={}))

    def _row(self, ui: Ui, row: Box, action: Action) -> None:
        if ui.hotspot(row, action.description):
            self.app.push(_NewKey(action))
        row = row.inset(6, 4)
        keys = " or ".join(map(key_label, self.app.keymap.keys[action.name]))
        width = min(150, max(row.h, ui.text_width(keys, theme.SMALL, "bold") + 8))
        place = row.cut_left(max(76, width), 10)
        if keys:
            ui.key_badge(place.cut_right(width), keys)
        else:
            ui.label(place, "no key", theme.SMALL, theme.WARNING, align="right")
        ui.label(row, action.description, 16)


class _NewKey(Scene):
    overlay = True

    def __init__(self, action: Action) -> None:
        self.action = action

    def draw(self, ui: Ui) -> None:
        body, foot = dialog(ui, self.action.description, 560, 54)
        ui.paragraph(body, "Press the new key, with Ctrl, Alt or Shift if you like. Esc keeps the old one.")
        if ui.button(foot.cut_right(120), "Cancel"):
            self.close()

    def intercept(self, event: Event) -> bool:
        names = spellings(event)
        if event.key == pygame.K_TAB:
            self.app.refuse("Tab always moves between buttons.")
        elif event.key == pygame.K_ESCAPE and self.action.name != "cancel":
            self.close()
        elif names:
            self._bind(names[0])
        return True

    def _bind(self, key: str) -> None:
        app = self.app
        rivals = app.keymap.rivals(self.action.name, key)
        app.change_settings(keys=app.keymap.rebound(self.action.name, key))
        self.close()
        for rival in rivals:
            now = app.keymap.label(rival)
            app.toast(f'"{ACTIONS[rival].description}" had {key_label(key)}, and now has {now or "no key"}.')
