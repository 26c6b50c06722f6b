"""A line above the action bar: the level's tip, a hint, or what is left to do."""

from game.ui import theme
from game.ui.widgets import Box, Ui

_WIDEST, _BUTTON = 640, 28


def place(ui: Ui, above: Box, words: str, dismissable: bool) -> Box:
    padding, widest, tallest = (6, above.w, 76) if ui.cramped else (10, _WIDEST, 130)
    extra = 2 * padding + 4 + (_BUTTON + theme.GAP) * dismissable
    width, height = ui.text_size(words, min(above.w, widest) - extra - 4, 16)
    height = min(max(height + 1, _BUTTON) + 2 * padding, tallest)
    return Box(above).cut_bottom(height).centred(width + extra + 4, height)


def draw_cue(ui: Ui, box: Box, words: str, dismissable: bool) -> bool:
    """Gives whether it is dismissed."""
    inside = ui.panel(box, padding=6 if ui.cramped else 10).inset(2, 0)
    dismissed = dismissable and ui.button(inside.cut_right(_BUTTON).centred(_BUTTON, _BUTTON), "Dismiss", mark="cross")
    with ui.scroll(inside.centred(inside.w, ui.text_size(words, inside.w, 16)[1] + 1), "cue") as column:
        ui.paragraph(column, words, 16, theme.ACTIVE)
    return dismissed
