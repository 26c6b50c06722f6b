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
    ui.tip(head, "Each line gives the dice as they fell, what was added, and the number to beat.", "dice")
    ui.heading(head, "Dice Log", 19)
    die = ui.px(19 if view.rules.detail > 1 else 28)
    ui.feed(inside, "log", journal.main, lambda entry: journal.pieces(entry, die), 15)
    return whole


def draw_speech(ui: Ui, room: Box, said: Said, view: View) -> bool:
    """Gives whether it is dismissed."""
    inside = ui.panel(room, padding=10 if ui.cramped else 16)
    if said.figure:
        parts.face(ui, inside.cut_left(inside.h, 12 if ui.cramped else 18), view, said.figure, theme.ACCENT)
    corner = Box(inside).cut_top(28).cut_right(96) if ui.cramped else inside.cut_right(110).cut_bottom(36)
    dismissed = ui.button(corner, "Continue", primary=True)
    if said.who or ui.cramped:
        head = inside.cut_top(26, 6 if ui.cramped else 2)
        ui.heading(head.cut_left(corner.x - head.x - theme.GAP), said.who, 21)
    with ui.scroll(inside, "speech") as column:
        ui.paragraph(column, said.text, 19 if len(said.text) < 190 else 17)
    return dismissed
