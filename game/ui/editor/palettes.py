"""The panels for painting the ground and for placing pieces."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar, get_args

from pygame import Surface

from game.content.definitions import MAX_HEIGHT
from game.content.editing.draft import Draft, Sort
from game.content.editing.lettering import IN_TILED
from game.content.kinds import HEROES
from game.content.level import ObjectKind
from game.grid.grid import STEP_METRES
from game.grid.terrain import SURFACES, Cell
from game.names import spoken
from game.rules.adventuring import CLIMBING_DR, SWIMMING_DR
from game.ui import theme
from game.ui.art import sprites
from game.ui.editor import pictures
from game.ui.editor.desk import LARGEST_BRUSH, TOOLS, Desk
from game.ui.editor.forms import GAP, ROW
from game.ui.widgets import Box, Span, Ui

T = TypeVar("T")
Stamp = tuple[Sort, str]
_SWATCH = 49


def effects(cell: Cell) -> str:
    terrain = cell.terrain
    found = (
        (terrain.blocks, "cannot be entered"),
        (cell.shut, "a wall until it is opened"),
        (terrain.opaque and not cell.shut, "stops sight"),
        (terrain.rough and not terrain.deep, "costs double"),
        (terrain.deep, f"swum at DR {SWIMMING_DR[cell.current]}"),
        (terrain.cover, "gives cover"),
        (terrain.light, f"lights {terrain.light:g} m"),
    )
    return ", ".join(words for holds, words in found if holds) or "open ground"


def stamps(draft: Draft) -> list[Stamp]:
    start: list[Stamp] = [] if draft.level.tiled else [("start", "start")]
    objects: list[Stamp] = [("object", kind) for kind in get_args(ObjectKind)]
    kinds = sorted(draft.definitions.kinds, key=lambda kind: kind not in HEROES)
    return [*start, *(("unit", kind) for kind in kinds), *objects]


def terrain_panel(ui: Ui, body: Box, desk: Desk) -> None:
    if not _tools(ui, body, desk):
        return
    draft, cell = desk.draft, desk.coat.over(desk.draft.grid[-1, -1])
    name = Span(spoken(desk.terrain).capitalize(), theme.ACTIVE, "bold")
    ui.paragraph(body.cut_top(38, 2), [name, f": {effects(cell)}"], 15)
    with ui.scroll(body, "terrains") as column:
        desk.terrain = _grid(
            ui,
            column,
            pictures.palette(draft),
            desk.terrain,
            lambda name, px: (spoken(name).capitalize(), pictures.terrain(draft, name, px)),
        )


def heights_panel(ui: Ui, body: Box, desk: Desk) -> None:
    if not _tools(ui, body, desk):
        return
    with ui.scroll(body, "heights") as column:
        old = round(desk.height)
        if (new := ui.stepper(column.cut_top(ROW), "Height", old, -MAX_HEIGHT, MAX_HEIGHT, unit=" m")) != old:
            desk.height = new
        words = f"A step of more than {STEP_METRES} m has to be climbed, or jumped down. The way up is:"
        ui.paragraph(column, words, 15, theme.DIM)
        for surface in SURFACES:
            label = f"{spoken(surface).capitalize()}, DR {CLIMBING_DR[surface]}"
            if ui.button(column.cut_top(ROW, GAP), label, selected=surface == desk.climb, size=15, topic="climbing"):
                desk.climb = surface


def stamps_panel(ui: Ui, body: Box, desk: Desk) -> None:
    draft = desk.draft

    def look(stamp: Stamp, px: int) -> tuple[str, Surface | None]:
        sort, kind = stamp
        if sort == "start":
            return "Start for a hero", sprites.glyph("flag", px * 2 // 3, theme.FRIEND)
        if sort == "object":
            return spoken(kind).capitalize(), pictures.thing(draft, kind, px)
        character = draft.definitions.kinds[kind]
        return character.kind, pictures.portrait(draft, character.figure, px)

    known = stamps(draft)
    desk.stamp = desk.stamp if desk.stamp in known else known[0]
    ui.label(body.cut_top(22, 4), look(desk.stamp, 8)[0], 16, theme.ACTIVE, "bold")
    with ui.scroll(body, "stamps") as column:
        for label, group in groupby(known, _group):
            ui.label(column.cut_top(20, 2), label, 15, theme.DIM)
            desk.stamp = _grid(ui, column, list(group), desk.stamp, look)


def _group(stamp: Stamp) -> str:
    sort, kind = stamp
    return "Objects" if sort == "object" else "The party" if sort == "start" or kind in HEROES else "Creatures"


def _tools(ui: Ui, body: Box, desk: Desk) -> bool:
    """Whether the map can be painted at all."""
    if desk.draft.level.tiled:
        ui.paragraph(body, IN_TILED, colour=theme.DIM)
        return False
    height = 26 if ui.cramped else ROW
    cells = [cell for _ in range(2) for cell in body.cut_top(height, 4).columns(3, 4)]
    for tool, cell in zip(TOOLS, cells, strict=True):
        action, tip = f"tool_{tool}", TOOLS[tool]
        if ui.button(cell, tool.capitalize(), selected=tool == desk.tool, size=15, action=action, tip=tip):
            desk.tool = tool
    desk.brush = ui.stepper(body.cut_top(height, height - 24), "Brush size", desk.brush, 1, LARGEST_BRUSH)
    return True


def _grid(
    ui: Ui, column: Box, items: Sequence[T], chosen: T, look: Callable[[T, int], tuple[str, Surface | None]]
) -> T:
    across = column.w // _SWATCH
    side = column.w // across
    for first in range(0, len(items), across):
        row = column.cut_top(side, 0)
        for item in items[first : first + across]:
            cell = row.cut_left(side, 0).inset(2)
            label, picture = look(item, ui.px(cell.w - 4))
            spot = ui.control(cell.inflate(4, 4), label, label)
            ui.plate(cell, "#1d2636", radius=3)
            if picture:
                ui.image(cell, picture)
            if item == chosen or ui.is_hovered(spot):
                ui.plate(cell.inflate(4, 4), None, theme.ACTIVE if item == chosen else theme.ACCENT, 5, 3)
            ui.ring(cell, spot)
            if ui.pressed(spot):
                chosen = item
                ui.give_focus(None)  # the next thing is to use it on the map
    column.cut_top(0)
    return chosen
