"""The buttons that unfold, one at a time, the panels for which the canvas has no room."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Surface

from game.ui import theme
from game.ui.art import sprites
from game.ui.battle.hud.layout import HANDLE
from game.ui.widgets import Box, Ui, shapes


class _Handle(NamedTuple):
    label: str
    picture: Callable[[int], Surface]  # given the side in pixels
    action: str | None = None  # whose key does the same


_HANDLES = {
    "goals": _Handle("Objectives", lambda px: sprites.glyph("flag", px * 3 // 4, theme.ACCENT), "goals"),
    "minimap": _Handle("Minimap", lambda px: shapes.mark("map", px * 3 // 4, theme.GOOD), "minimap"),
    "dice": _Handle("Dice log", lambda px: sprites.die(5, 6, px * 4 // 5, theme.TEXT)),
    "aids": _Handle("Aids", partial(sprites.icon, "hint")),
    "pause": _Handle("Menu", partial(sprites.icon, "menu")),
}


class Drawer:
    def __init__(self) -> None:
        self.open = "goals"
        self._asked = False  # the objectives show unasked, until the player has something else to read

    @property
    def is_tall(self) -> bool:
        """Whether the cue and the camera have to keep clear of it."""
        return self.open in ("minimap", "dice", "aids")

    def toggle(self, name: str) -> None:
        self.open, self._asked = "" if name == self.open else name, True

    def make_way(self) -> None:
        if not self._asked:
            self.open = ""


def draw_handles(ui: Ui, box: Box, names: Sequence[str], lit: str) -> str:
    """Gives the name of the one that is pressed."""
    row, pressed = ui.panel(Box(box).cut_right(len(names) * HANDLE + 8), padding=6), ""
    for name, cell in zip(names, row.columns(len(names), 4), strict=True):
        label, picture, action = _HANDLES[name]
        if ui.icon_button(cell, label, picture(ui.px(30)), caption=False, selected=name == lit, action=action):
            pressed = name
    return pressed
