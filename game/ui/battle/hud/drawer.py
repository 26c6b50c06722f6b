"""The buttons that unfold, one at a time, the panels for which the canvas has no room."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui import theme
from game.ui.art import sprites
from game.ui.battle.hud import parts
from game.ui.battle.hud.layout import HANDLE
from game.ui.widgets import Box, Ui


class _Handle(NamedTuple):
    label: str
    icon: str
    key: str = ""  # the action whose key does the same


_HANDLES = {
    "goals": _Handle("Objectives", "flag", "goals"),
    "minimap": _Handle("Minimap", "move", "minimap"),
    "dice": _Handle("Dice log", "die"),
    "aids": _Handle("Aids", "hint"),
    "pause": _Handle("Menu", "menu"),
}


class Drawer:
    def __init__(self) -> None:
        self.open = "goals"
        self._asked = False  # the objectives show unasked, until the player has something else to read

    def toggle(self, name: str) -> None:
        self.open, self._asked = "" if name == self.open else name, True

    def make_way(self) -> None:
        if not self._asked:
            self.open = ""


def draw_handles(ui: Ui, box: Box, names: Sequence[str], lit: str) -> str:
    """Gives the name of the one that is pressed."""
    row, pressed = ui.panel(Box(box).cut_right(len(names) * HANDLE + 8), padding=6), ""
    for name, cell in zip(names, row.columns(len(names), 4), strict=True):
        label, icon, key = _HANDLES[name]
        if icon == "die":
            picture = sprites.die(5, 6, ui.px(24), theme.TEXT)
        else:
            picture = parts.glyph(ui, icon, 22, theme.ACCENT) if icon == "flag" else sprites.icon(icon, ui.px(30))
        if ui.icon_button(cell, label, picture, caption=False, selected=name == lit, action=key or None):
            pressed = name
    return pressed
