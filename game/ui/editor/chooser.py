"""A dialog in which one of many things is chosen, by pointing or by typing part of its name."""

from collections.abc import Callable, Mapping
from typing import Any

import pygame
from pygame import Event, Surface

from game.content.table import MAX_NAME
from game.names import keyword
from game.ui import theme
from game.ui.scene import Scene
from game.ui.scenes.message import dialog
from game.ui.widgets import Box, Ui

Picture = Callable[[Any, int], Surface | None]
_ROW, _GAP, _MOST_ROWS = 38, 2, 11
_SEARCH = "Search"


class Chooser(Scene):
    """With `free`, what is typed can be chosen as it stands."""

    overlay = True

    def __init__(
        self,
        title: str,
        options: Mapping[Any, str],
        accept: Callable[[Any], object],
        picture: Picture = lambda value, px: None,
        free: bool = False,
    ) -> None:
        self.title, self.options, self.accept, self.picture, self.free = title, options, accept, picture, free
        self.typed = ""

    def enter(self) -> None:
        self.ui.give_focus(_SEARCH)

    def intercept(self, event: Event) -> bool:
        if event.key == pygame.K_DOWN and self.ui.focus == (_SEARCH, 0) and (found := self._found()):
            self.ui.give_focus(found[0][1])
            return True
        return False

    def draw(self, ui: Ui) -> None:
        rows = min(_MOST_ROWS, max(2, len(self.options) + self.free))
        body, foot = dialog(ui, self.title, 480, theme.ROW + theme.GAP + rows * (_ROW + _GAP))
        hint = "Type to search, or a word of your own" if self.free else "Type to search"
        self.typed = ui.text_field(body.cut_top(theme.ROW), _SEARCH, self.typed, hint=hint, caption=0, limit=MAX_NAME)
        found = self._found()
        if not found:
            ui.paragraph(body, "Nothing matches." if self.options else "The level has none yet.", colour=theme.DIM)
        for index, row in ui.rows(body, "options", len(found), _ROW, _GAP):
            value, label = found[index]
            if ui.hotspot(row, label, selected=index == 0 and bool(self.typed)):
                self._choose(value)
            option_row(ui, row.inset(6, 0), label, self.picture(value, ui.px(_ROW - 6)), _ROW - 6)
        if ui.button(foot.cut_right(120), "Cancel", action="cancel"):
            self.close()

    def act(self, action: str) -> None:
        if action == "confirm" and self.typed and (found := self._found()):
            self._choose(found[0][0])

    def _found(self) -> list[tuple[Any, str]]:
        """Those that begin with what is typed come first, the shortest before the others."""
        typed, word = self.typed.strip(), keyword(self.typed)
        found = [(value, label) for value, label in self.options.items() if word in keyword(label)]
        if word:
            found.sort(key=lambda option: (not keyword(option[1]).startswith(word), len(option[1])))
        if self.free and typed and not any(keyword(label) == word for _, label in found):
            found.append((typed, f"“{typed}”"))
        return found

    def _choose(self, value: Any) -> None:
        self.close()
        self.accept(value)


def option_row(ui: Ui, row: Box, label: str, picture: Surface | None, side: int) -> None:
    if picture:
        ui.image(row.cut_left(side), picture)
    ui.label(row, label)
