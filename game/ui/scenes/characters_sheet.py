"""A character's sheet under one rule system, as the screens before a battle show it."""

from collections import Counter

from game.rules.character import Character
from game.rules.protocol import Ruleset
from game.rules.sheet import Fighter, Sheet, title
from game.rules.spells import SPELLS
from game.ui import theme
from game.ui.art import sprites
from game.ui.meanings import BURDEN, POINTS, Meaning, gear
from game.ui.widgets import Box, Span, Ui

SHEET = "#12151d", theme.LINE, 6  # fill, border and radius
_WIDE = 520  # from this width on, the scores and the gear stand side by side


def portrait(ui: Ui, box: Box, figure: str, border: theme.Colour = theme.BORDER) -> None:
    square = box.centred(min(box.size), min(box.size))
    ui.image(square, sprites.portrait(figure, ui.px(square.w - 2)))
    ui.plate(square, None, border, 3)


def stand(ui: Ui, foot: tuple[float, float], character: Character, rules: Ruleset, side: str, tile: int) -> None:
    """The figure on its base, with its best weapon. `foot` and `tile` are in pixels."""
    weapon = max(rules.weapons(rules.sheet(character)), key=lambda each: (not each.hindrance, each.name != "unarmed"))
    figure = sprites.figure(character.figure, tile, weapon.item.model, side == "foe")
    for image, (x, y) in (sprites.base(side, tile), figure):
        ui.image(Box(ui.units((foot[0] + image.width / 2 - x, foot[1] + image.height / 2 - y)), (0, 0)), image)


def draw_sheet(ui: Ui, box: Box, name: str, character: Character, rules: Ruleset) -> None:
    sheet = rules.sheet(character)
    ui.plate(box, *SHEET)
    with ui.scroll(box.inset(8 if ui.cramped else 14), "sheet") as column:
        ui.heading(column.cut_top(28, 0), name)
        ui.label(column.cut_top(20), character.description, 15, theme.DIM)
        height = 72 if ui.cramped else 150 if box.h > 520 and box.w > 380 else 112
        _head(ui, column.cut_top(height, 12), character, rules, sheet)
        if column.w < _WIDE:
            _scores(ui, column, rules, sheet)
            _kit(ui, column, rules, sheet)
        else:
            left, right = column.columns(2, 24)
            _scores(ui, left, rules, sheet)
            _kit(ui, right, rules, sheet)
            column.cut_top(max(left.y, right.y) - column.y, 0)


def _head(ui: Ui, box: Box, character: Character, rules: Ruleset, sheet: Sheet) -> None:
    stage, tile = box.cut_left(box.h * 5 // 6, 12), ui.px(box.h * 0.53)
    ui.plate(stage, "#222c44", theme.BORDER, 6, fade_to="#33482f")
    stand(ui, ui.px(stage.cut_bottom(stage.h // 7)).midtop, character, rules, "friend", tile)
    points = (rules.body(sheet), rules.magic(sheet))
    for label, value, colour, meaning in zip(
        rules.point_names, points, (theme.FRIEND, theme.MAGIC), POINTS, strict=True
    ):
        if value:
            row = box.cut_top(30, 4).cut_left(min(box.w, 220))
            ui.tip(row, *meaning)
            ui.divider(Box(row).cut_bottom(1))
            ui.label(row.cut_right(34), str(value), theme.LARGE, colour, "bold", "right")
            ui.label(row, label)


def _scores(ui: Ui, column: Box, rules: Ruleset, sheet: Sheet) -> None:
    rows = rules.rows(Fighter(sheet))
    # A few scores get a line each, and large figures.
    across, height, size = (1, 36, theme.LARGE) if len(rows) <= 6 else (1 + (column.w >= 290), 26, 15)
    down = -(-len(rows) // across)
    stacks = column.cut_top(down * (height + 2), 10).columns(across, 6)
    for number, row in enumerate(rows):
        cell = stacks[number // down].cut_top(height, 2)
        ui.plate(cell, "#ffffff0a")
        ui.tip(cell, row.meaning, "sheet")
        cell, colour = cell.inset(6, 0), theme.FAINT if row.value == "0" else theme.TEXT
        value = cell.cut_right(ui.text_width(row.value, size + 2, "bold"), 2)
        ui.label(value, row.value, size + 2, colour, "bold", "right")
        ui.label(cell, row.label, size, theme.DIM)


def _kit(ui: Ui, column: Box, rules: Ruleset, sheet: Sheet) -> None:
    for item, count in Counter(sheet.gear).items():
        name, facts = title(item.name) + (f" × {count}" if count > 1 else ""), rules.describe(item)
        _thing(ui, column, item.model, name, facts, gear(facts))
    if (burden := rules.burden(sheet)) and burden not in map(rules.describe, sheet.gear):
        ui.tip(ui.paragraph(column, burden[0].upper() + burden[1:], 15, theme.ACTIVE), *BURDEN)
    for spell in (SPELLS[key] for key in sheet.spells):
        _thing(ui, column, spell.key, spell.name, rules.difficulty(spell.dr), Meaning(spell.effect, spell.key))


def _thing(ui: Ui, column: Box, icon: str, name: str, facts: str, meaning: Meaning) -> None:
    words = [Span(name, None, "bold"), Span(f"  {facts}", theme.DIM)]
    height = ui.text_size(words, column.w - 36, 15)[1]
    row = column.cut_top(max(28, height), 4)
    ui.tip(row, *meaning)
    ui.image(row.cut_left(28), sprites.icon(icon, ui.px(28)))
    ui.paragraph(row.centred(row.w, height), words, 15)
