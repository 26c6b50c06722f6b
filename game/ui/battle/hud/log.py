"""The dice log, and what someone is saying."""

from game.battle.events import Said
from game.battle.view import View
from game.ui import theme
from game.ui.battle.hud import parts
from game.ui.battle.journal import Journal
from game.ui.widgets import Box, Ui


def draw_log(ui: Ui, box: Box, journal: Journal, view: View) -> bool:
    """Gives whether the whole log is asked for."""
    inside = ui.panel(box, padding=12)
    head = inside.cut_top(26, 4)
    whole = ui.button(head.cut_right(54), "All", size=14, action="log", tip="The whole log, with moves and initiative.")
    ui.heading(head, "Dice Log", 19)
    die = ui.px(19 if view.rules.detail > 1 else 28)
    ui.feed(inside, "log", journal.main, lambda entry: journal.pieces(entry, die), 15)
    return whole


def draw_speech(ui: Ui, room: Box, said: Said, view: View) -> bool:
    """Gives whether it is dismissed."""
    ui.raise_layer()
    inside = ui.panel(room, padding=16)
    if said.figure:
        parts.face(ui, inside.cut_left(inside.h, 18), view, said.figure, theme.ACCENT)
    dismissed = ui.button(inside.cut_right(110).cut_bottom(36), "Continue", primary=True)
    if said.who:
        ui.heading(inside.cut_top(26, 2), said.who, 21)
    with ui.scroll(inside, "speech") as column:
        ui.paragraph(column, said.text, 19 if len(said.text) < 190 else 17)
    return dismissed
