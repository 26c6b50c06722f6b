"""A character's card."""

import re
from functools import lru_cache

from game.battle import status
from game.battle.components import Unit
from game.battle.view import View
from game.rules.protocol import Ruleset
from game.rules.sheet import Fighter, Row
from game.ui import meanings, theme
from game.ui.battle import sides
from game.ui.battle.hud import parts
from game.ui.widgets import Box, Ui


@lru_cache(maxsize=64)
def _figures(rules: Ruleset, fighter: Fighter) -> list[Row]:
    return [row for row in rules.rows(fighter) if row.short]


def draw_card(ui: Ui, box: Box, view: View, unit: Unit, compact: bool, cost: int = 0) -> None:
    """`cost` is the magic that the chosen spell would take."""
    inside = ui.panel(box, padding=10)
    if not compact:
        parts.face(
            ui, inside.cut_left(108, 12).centred(108, 108), view, unit.identity.figure, sides.colour(view, unit.side)
        )
    name = inside.cut_top(24 if compact else 28, 0)
    description = unit.identity.description
    if (wide := ui.text_width(description, theme.SMALL)) + ui.text_width(unit.name, 21, "heading") + 8 < name.w:
        ui.label(name.cut_right(wide), description, theme.SMALL, theme.DIM, align="right")
    ui.heading(name, unit.name, ui.fitting_size(unit.name, name.w, (21, 16)))
    if unit.kit.secret:
        facts = ", ".join(status.conditions(view, unit)).capitalize()
        ui.paragraph(inside, f"{facts}{'. ' * bool(facts)}How hard this foe is, nobody knows.", 15, theme.DIM)
        return
    figures = inside.cut_bottom(36 if compact else 42, 2)
    _state(ui, inside, view, unit, cost)
    rows = _figures(view.rules, view.fighter(unit))
    for cell, row in zip(figures.columns(len(rows), 3), rows, strict=True):
        ui.plate(cell)
        ui.tip(cell, f"{row.label}: {row.meaning}", "encumbrance" if row.short == "Load" else "sheet")
        ui.label(cell.cut_bottom(16, 0).move(0, -2), row.short, 12, theme.DIM, align="centre")
        ui.label(cell, row.value, 17 if compact else 19, style="bold", align="centre")


def draw_small_card(ui: Ui, box: Box, view: View, unit: Unit, lit: bool, cost: int = 0) -> bool:
    """The name and the points alone. Gives whether the whole card is asked for."""
    inside = ui.panel(box, padding=3)
    asked = ui.hotspot(inside, "Card", selected=lit, tip=f"{unit.name}. Unfolds the whole card.")
    inside = inside.inset(6, 0)
    ui.heading(inside.cut_top(18, 0), unit.name, 15)
    if not unit.kit.secret:
        _state(ui, inside, view, unit, cost, explained=False)
    return asked


def _state(ui: Ui, box: Box, view: View, unit: Unit, cost: int, explained: bool = True) -> None:
    """The points of the body, and below them those of magic or else the conditions."""
    body, magic = box.rows(2, 0)
    sheet, rules = unit.kit.sheet, view.rules
    facts = ", ".join(status.conditions(view, unit)).capitalize()
    if explained:
        ui.tip(body, *meanings.BODY)
        if sheet.spells or facts:
            ui.tip(magic, *(meanings.MAGIC if sheet.spells else (facts, "")))
    _points(ui, body, rules.point_names[0], unit.health.body, rules.body(sheet), sides.colour(view, unit.side))
    if sheet.spells:
        _points(ui, magic, rules.point_names[1], unit.health.magic, rules.magic(sheet), theme.MAGIC, cost)
    else:
        fits = ui.text_width(facts, theme.SMALL) < magic.w
        ui.label(magic, facts if fits else re.split(",| for | until ", facts)[0], theme.SMALL, theme.ACCENT)


def _points(ui: Ui, box: Box, name: str, left: int, full: int, colour: str, cost: int = 0) -> None:
    ui.label(box.cut_left(48, 0), name, 15, theme.DIM)
    ui.label(box.cut_right(58, 4), f"{left} / {full}".replace("-", "−"), 16, style="bold", align="right")
    parts.pips(ui, box.centred(box.w, 12), left, full, colour, cost)
