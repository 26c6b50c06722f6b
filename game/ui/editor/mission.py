"""The panel that lists the objectives and triggers, and adds to them."""

from functools import partial

from game.content.editing import pieces, shapes
from game.content.editing.draft import Draft, Sort, Subject
from game.content.editing.fields import CAUSES, GOALS
from game.content.editing.source import listed
from game.grid.terrain import Tile
from game.names import keyword
from game.ui import theme
from game.ui.editor.chooser import Chooser
from game.ui.editor.desk import Desk
from game.ui.editor.forms import ROW, ROW_FILL, area_errand
from game.ui.editor.inspector import go_to, title
from game.ui.widgets import Box, Ui

_KINDS: dict[Sort, dict[str, str]] = {"objective": GOALS, "trigger": CAUSES}


def mission_panel(ui: Ui, body: Box, desk: Desk) -> None:
    draft = desk.draft
    empty = {"objective": "With none, the last side standing wins.", "trigger": "They bring dialogue and surprises."}
    with ui.scroll(body, "mission") as column:
        for sort, label in zip(_KINDS, ("Add an objective", "Add a trigger"), strict=True):
            ui.label(column.cut_top(24, 2), f"{sort.capitalize()}s", style="bold")
            if not draft.subjects(sort):
                ui.paragraph(column, empty[sort], 15, theme.DIM)
            for subject in draft.subjects(sort):
                row = column.cut_top(46, 3)
                ui.plate(row, ROW_FILL)
                if ui.hotspot(row, title(draft, subject)):
                    go_to(desk, subject)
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
        desk.ask(area_errand(add))
    else:
        add()
