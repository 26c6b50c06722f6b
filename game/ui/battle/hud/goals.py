"""The level's name and objectives."""

from game.battle.objectives import so_far, wording
from game.battle.view import View
from game.ui import theme
from game.ui.battle.hud import parts
from game.ui.widgets import Box, Ui

_MARKS = {"open": ("diamond", theme.ACCENT), "met": ("check", theme.GOOD), "failed": ("cross", theme.BAD)}


def _goals(view: View) -> list[tuple[str, str]]:
    goals: list[tuple[str, str]] = []
    for objective, progress in zip(view.level.objectives, view.progress, strict=True):
        progress_note = so_far(view, objective) if progress == "open" else ""
        notes = ", ".join(filter(None, (progress_note, "optional" * objective.optional)))
        goals.append((wording(objective) + f" ({notes})" * bool(notes), progress))
    return goals or [("Be the last side standing", "open")]


def draw_goals(ui: Ui, room: Box, view: View) -> None:
    heights = [ui.text_size(text, room.w - 28 - 22, 16)[1] + 3 for text, _ in _goals(view)]
    list_goals(ui, ui.panel(Box(room).cut_top(min(room.h, 58 + sum(heights))), padding=14), view)


def list_goals(ui: Ui, box: Box, view: View) -> None:
    name = view.level.name
    ui.heading(box.cut_top(26, 4), name, ui.fitting_size(name, box.w, (21, 17, 14)))
    with ui.scroll(box, "objectives") as column:
        for text, progress in _goals(view):
            glyph, colour = _MARKS[progress]
            ui.image(Box(column.x, column.y, 14, 21), parts.glyph(ui, glyph, 13, colour))
            line = Box(column.x + 22, column.y, column.w - 22, column.h)
            column.cut_top(ui.paragraph(line, text, 16, theme.TEXT if progress == "open" else theme.DIM).h, 3)
