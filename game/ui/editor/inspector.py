"""The panel of the chosen piece, objective or trigger: its form, under the buttons that move, copy and delete it."""

from functools import partial

from game.content.editing import pieces
from game.content.editing.draft import Draft, Subject
from game.content.editing.references import names
from game.grid.terrain import Tile
from game.names import capitalised
from game.ui import theme
from game.ui.editor.desk import Desk, Errand
from game.ui.editor.forms import ROW, Form
from game.ui.widgets import Box, Ui


def title(draft: Draft, subject: Subject) -> str:
    if subject.sort in ("unit", "object"):
        name = names(draft, subject.sort)[subject.number]
        return capitalised(name)
    return f"{subject.sort.capitalize()} {subject.number + 1}"


def go_to(desk: Desk, subject: Subject) -> None:
    desk.select(subject)
    area = desk.draft.area_at(*desk.draft.address(subject) or (), "area")
    desk.show(desk.draft.tile_of(subject) or (area and area[:2]))


def inspect(ui: Ui, body: Box, desk: Desk, subject: Subject) -> None:
    draft = desk.draft
    back, *others = body.cut_top(ROW).columns(4 if desk.mode == "pieces" else 2, 4)
    fixed = pieces.FROM_TILED if draft.level.tiled and draft.is_drawn(subject) else ""
    leaving = ui.button(back, "Back", size=15)
    if desk.mode == "pieces":
        if ui.button(others[0], "Move", size=15, action="move_piece", reason=fixed, tip="Or drag it on the map."):
            desk.ask(Errand("Click where it is to go.", "tile", lambda tile, _: desk.move(subject, tile)))
        if ui.button(others[1], "Copy", size=15, action="copy_piece", tip="Places another like it."):
            desk.ask(Errand("Click where the copy is to go.", "tile", partial(_copy, desk, subject)))
    deleting = ui.button(others[-1], "Delete", size=15, action="delete_piece", reason=fixed, tip="It can be undone.")
    with ui.scroll(body, f"form of {subject}") as column:
        if subject.sort == "start":
            ui.paragraph(column, "The player places a hero here before the battle.", colour=theme.DIM)
        elif draft.address(subject) is None:
            ui.paragraph(
                column,
                "This is described in the Tiled map: change it there. A copy can be changed here.",
                colour=theme.DIM,
            )
        Form(ui, column, desk, subject).draw()
    if deleting:
        desk.delete(subject)
    elif leaving:
        desk.turn_to(desk.mode)


def _copy(desk: Desk, subject: Subject, tile: Tile, _: Tile) -> bool:
    return desk.edit(lambda draft: pieces.duplicate(draft, subject, tile))
