"""The panels for pieces, the level's settings, sight and the checker's findings."""

from functools import partial

from game.content.editing.draft import LEVEL, Sort
from game.content.editing.painting import resize
from game.content.faults import Fault
from game.content.level import MAX_TILES_ACROSS
from game.ui import theme
from game.ui.editor.bands import BANDS
from game.ui.editor.chooser import Chooser
from game.ui.editor.desk import Desk
from game.ui.editor.forms import GAP, ROW, ROW_FILL, Form
from game.ui.editor.inspector import go_to, title
from game.ui.editor.palettes import stamps_panel
from game.ui.widgets import Box, Ui

_SIDES = ("West", "North", "East", "South")


def pieces_panel(ui: Ui, body: Box, desk: Desk) -> None:
    draft = desk.draft
    if ui.button(body.cut_bottom(ROW), "Find a piece…", size=15):
        sorts: tuple[Sort, ...] = ("unit", "object", "start")
        found = {subject: title(draft, subject) for sort in sorts for subject in draft.subjects(sort)}
        desk.app.push(Chooser("Find a piece", found, partial(go_to, desk)))
    stamps_panel(ui, body, desk)


def level_panel(ui: Ui, body: Box, desk: Desk) -> None:
    with ui.scroll(body, "level") as column:
        Form(ui, column, desk, LEVEL).draw()
        if not desk.draft.level.tiled:
            _resizer(ui, column, desk)


def _resizer(ui: Ui, column: Box, desk: Desk) -> None:
    size, margins = desk.draft.size, desk.margins
    column.cut_top(0, 6)
    ui.heading(column.cut_top(26, 3), f"Size: {size[0]} × {size[1]}", 18)
    desk.stride = ui.choice(column.cut_top(ROW, GAP), "In steps of", (1, 10, 100), desk.stride)
    for n, side in enumerate(_SIDES):
        rest, tip = size[n % 2] + margins[(n + 2) % 4], "Tiles to add on this side, or below 0 to cut off."
        row, span = column.cut_top(ROW, GAP), (1 - rest, MAX_TILES_ACROSS - rest)
        margins[n] = ui.stepper(row, side, margins[n], *span, step=desk.stride, tip=tip)
    left, top, right, bottom = margins
    label = f"Resize to {size[0] + left + right} × {size[1] + top + bottom}"
    pressed = ui.button(column.cut_top(ROW), label, size=15, reason="" if any(margins) else "Change a side first.")
    if pressed and desk.edit(lambda draft: resize(draft, *margins)):
        desk.margins = [0, 0, 0, 0]


def sight_panel(ui: Ui, body: Box, desk: Desk) -> None:
    with ui.scroll(body, "sight") as column:
        words = "Whoever stands in the coloured tiles sees the eye's tile, and is seen from it. The bands are the reach"
        ui.paragraph(column, f"{words} of spells and the normal range of missiles.", 15, theme.DIM)
        for metres, colour, label in BANDS:
            row = column.cut_top(28, 2)
            ui.tip(row, f"{label}: the band that ends {metres} m from the eye.", "missiles")
            ui.plate(row.cut_left(20).centred(20, 20), colour + "80", colour)
            ui.label(row.cut_left(40, 4), f"{metres} m", 16, style="bold")
            ui.label(row, label, 16)


def findings_panel(ui: Ui, body: Box, desk: Desk) -> None:
    checker = desk.checker
    with ui.scroll(body, "findings") as column:
        if not (checker.errors or checker.warnings):
            ui.paragraph(column, "The checker finds nothing wrong. It looks again after each change.", colour=theme.DIM)
        for faults, colour, sort in (
            (checker.errors, theme.BAD, "Fault"),
            (checker.warnings, theme.WARNING, "Warning"),
        ):
            for fault in faults:
                row = column.cut_top(ui.text_size(fault.message, column.w - 16, 15)[1] + 32, 4)
                ui.plate(row, ROW_FILL)
                if ui.hotspot(row, f"{sort} in line {fault.line}"):
                    _visit(desk, fault)
                inside = row.inset(8, 4)
                ui.label(inside.cut_top(20, 2), f"{sort} in line {fault.line}", 15, colour, "bold")
                ui.paragraph(inside, fault.message, 15)


def _visit(desk: Desk, fault: Fault) -> None:
    if subject := desk.draft.subject_of(fault):
        go_to(desk, subject)
    desk.show(fault.at)
