"""The panels for pieces, the mission, the level's settings, sight and the checker's findings."""

from functools import partial

from game.content.editing import pieces, shapes
from game.content.editing.draft import LEVEL, Draft, Sort, Subject
from game.content.editing.fields import CAUSES, GOALS
from game.content.editing.painting import resize
from game.content.editing.references import names
from game.content.editing.source import listed
from game.content.faults import Fault
from game.content.level import MAX_TILES_ACROSS
from game.grid.terrain import Tile
from game.names import keyword
from game.ui import theme
from game.ui.editor.bands import BANDS
from game.ui.editor.chooser import Chooser
from game.ui.editor.desk import Desk, Errand, Take
from game.ui.editor.forms import GAP, ROW, Form, area_errand
from game.ui.editor.palettes import stamps_panel
from game.ui.widgets import Box, Ui

_KINDS: dict[Sort, dict[str, str]] = {"objective": GOALS, "trigger": CAUSES}
_SIDES = ("West", "North", "East", "South")


def title(draft: Draft, subject: Subject) -> str:
    if subject.sort in ("unit", "object"):
        name = names(draft, subject.sort)[subject.number]
        return name[:1].upper() + name[1:]
    return f"{subject.sort.capitalize()} {subject.number + 1}"


def pieces_panel(ui: Ui, body: Box, desk: Desk) -> None:
    if desk.selected:
        _inspector(ui, body, desk, desk.selected)
        return
    draft = desk.draft
    if ui.button(body.cut_bottom(ROW), "Find a piece…", size=15):
        sorts: tuple[Sort, ...] = ("unit", "object", "start")
        found = {subject: title(draft, subject) for sort in sorts for subject in draft.subjects(sort)}
        desk.app.push(Chooser("Find a piece", found, partial(_go_to, desk)))
    stamps_panel(ui, body, desk)


def _go_to(desk: Desk, subject: Subject) -> None:
    desk.select(subject)
    area = desk.draft.area_at(*desk.draft.address(subject) or (), "area")
    desk.show(desk.draft.tile_of(subject) or (area and area[:2]))


def _inspector(ui: Ui, body: Box, desk: Desk, subject: Subject) -> None:
    draft = desk.draft
    back, *others = body.cut_top(ROW).columns(4 if desk.mode == "pieces" else 2, 4)
    fixed = pieces.FROM_TILED if draft.level.tiled and draft.is_drawn(subject) else ""
    leaving = ui.button(back, "Back", size=15)
    if desk.mode == "pieces":
        if ui.button(others[0], "Move", size=15, action="move_piece", reason=fixed, tip="Or drag it on the map."):
            _ask_tile(ui, desk, "Click where it is to go.", lambda tile, _: desk.move(subject, tile))
        if ui.button(others[1], "Copy", size=15, action="copy_piece", tip="Places another like it."):
            _ask_tile(ui, desk, "Click where the copy is to go.", partial(_copy, desk, subject))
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


def _ask_tile(ui: Ui, desk: Desk, prompt: str, take: Take) -> None:
    desk.errand = Errand(prompt, "tile", take)
    ui.give_focus(None)


def mission_panel(ui: Ui, body: Box, desk: Desk) -> None:
    if desk.selected:
        _inspector(ui, body, desk, desk.selected)
        return
    draft = desk.draft
    empty = {"objective": "With none, the last side standing wins.", "trigger": "They bring dialogue and surprises."}
    with ui.scroll(body, "mission") as column:
        for sort, label in zip(_KINDS, ("Add an objective", "Add a trigger"), strict=True):
            ui.label(column.cut_top(24, 2), f"{sort.capitalize()}s", style="bold")
            if not draft.subjects(sort):
                ui.paragraph(column, empty[sort], 15, theme.DIM)
            for subject in draft.subjects(sort):
                row = column.cut_top(46, 3)
                ui.plate(row, "#0c0e1480")
                if ui.hotspot(row, title(draft, subject)):
                    _go_to(desk, subject)
                _summary(ui, row.inset(8, 3), draft, subject)
            if ui.button(column.cut_top(ROW, 16), label, size=15):
                desk.app.push(Chooser(label, _KINDS[sort], partial(_add, desk, sort)))


def _summary(ui: Ui, row: Box, draft: Draft, subject: Subject) -> None:
    get = partial(draft.source.get, *draft.address(subject) or ())
    kind = str(get(pieces.SORTING[subject.sort][0]))
    said = [listed(line)[-1] for line in listed(get("say")) if line]
    notes = [get("text"), *said, get("name"), *listed(get("who")), get("item"), get("of")]
    ui.label(row.cut_left(20, 2), str(subject.number + 1), colour=theme.ACCENT, style="bold")
    if note := " ".join(str(next(filter(None, notes), "")).split()):
        ui.label(row.cut_bottom(18, 0), note, theme.SMALL, theme.DIM)
    ui.label(row, _KINDS[subject.sort].get(keyword(kind), kind), 16)


def _add(desk: Desk, sort: Sort, kind: str) -> None:
    def add(*ends: Tile) -> bool:
        if added := desk.edit(lambda draft: pieces.add(draft, sort, kind, shapes.between(*ends) if ends else None)):
            desk.select(desk.draft.subjects(sort)[-1])
        return added

    if "area" in pieces.SORTING[sort][1][kind][0]:
        desk.errand = area_errand(add)
        desk.app.scenes[-1].ui.give_focus(None)
    else:
        add()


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
                ui.plate(row, "#0c0e1480")
                if ui.hotspot(row, f"{sort} in line {fault.line}"):
                    _visit(desk, fault)
                inside = row.inset(8, 4)
                ui.label(inside.cut_top(20, 2), f"{sort} in line {fault.line}", 15, colour, "bold")
                ui.paragraph(inside, fault.message, 15)


def _visit(desk: Desk, fault: Fault) -> None:
    if subject := desk.draft.subject_of(fault):
        _go_to(desk, subject)
    desk.show(fault.at)
