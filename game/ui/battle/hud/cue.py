"""A line above the action bar: the level's tip, a hint, or what is left to do."""

from typing import Literal, NamedTuple

from game.ui import theme
from game.ui.widgets import Box, Ui

_WIDEST, _BUTTON = 640, 28
_BUTTON_WIDTHS = {"Dismiss": _BUTTON, "Do it": 64}


class Cue(NamedTuple):
    words: str
    button: Literal["Dismiss", "Do it"] | None = None


def place(ui: Ui, above: Box, cue: Cue) -> Box:
    padding, widest, tallest = (6, above.w, 76) if ui.cramped else (10, _WIDEST, 130)
    extra = 2 * padding + 4 + (_BUTTON_WIDTHS[cue.button] + theme.GAP if cue.button else 0)
    width, height = ui.text_size(cue.words, min(above.w, widest) - extra - 4, 16)
    height = min(max(height + 1, _BUTTON) + 2 * padding, tallest)
    return Box(above).cut_bottom(height).centred(width + extra + 4, height)


def draw_cue(ui: Ui, box: Box, cue: Cue) -> bool:
    """Gives whether its button is pressed."""
    inside = ui.panel(box, padding=6 if ui.cramped else 10).inset(2, 0)
    pressed = False
    if cue.button:
        width, mark = _BUTTON_WIDTHS[cue.button], cue.button == "Dismiss"
        pressed = ui.button(inside.cut_right(width).centred(width, _BUTTON), cue.button, mark="cross" if mark else None)
    with ui.scroll(inside.centred(inside.w, ui.text_size(cue.words, inside.w, 16)[1] + 1), "cue") as column:
        ui.paragraph(column, cue.words, 16, theme.ACTIVE)
    return pressed
