"""The parts of a rule system's form, drawn. Each gives back the draft that a press leads to, or nothing."""

from collections.abc import Sequence

from game.rules.character import Character
from game.rules.creation import Budget, Card, Cards, Numbers, Throw
from game.rules.dice import Roll, added
from game.ui import meanings, theme
from game.ui.art import sprites
from game.ui.rule_book.setting import picture
from game.ui.widgets import Box, Ui

TUMBLE_SECONDS = 1.3
_NUMBER_WIDTH = 360  # a number's label, stepper and note
CARD = "#222733", "#3a4050"  # fill and border


def subheading(ui: Ui, column: Box, text: str) -> None:
    if text:
        ui.label(column.cut_top(22, 4), text.upper(), theme.SMALL, theme.ACCENT, "bold")


def draw_budget(ui: Ui, box: Box, budget: Budget) -> None:
    over = budget.left < 0
    colour = theme.BAD if over else theme.ACTIVE
    words = f"{abs(budget.left)} {budget.unit} {'over' if over else 'left'}"
    ui.tip(box, f"{budget.spent} of {budget.total} {budget.unit} spent.", "sheet")
    ui.label(box.cut_top(24, 2), words, theme.LARGE, colour, "bold", "right")
    bar = box.cut_top(8)
    ui.plate(bar, theme.WELL, theme.LINE, 3)
    ui.plate(bar.cut_left(bar.w if over else bar.w * budget.left // max(1, budget.total)), colour, radius=3)


def draw_cards(ui: Ui, column: Box, part: Cards) -> Character | None:
    subheading(ui, column, part.title)
    count, answer = len(part.cards), None
    least, height = (340, 230 if count <= 4 else 108) if part.large else (270, 66)
    if part.large and (ui.cramped or column.w < 2 * least + theme.GAP):
        least, height = 280, 108
    for card, cell in zip(part.cards, column.cells(count, least, height), strict=True):
        ui.plate(cell, *CARD)
        tip, topic = meanings.spelled_out(card.note, card.price)
        if ui.hotspot(cell, card.label, selected=bool(card.held), reason=card.reason, tip=tip, topic=topic):
            answer = card.pressed
        _card(ui, cell, card, part.large)
    column.cut_top(0, 6)
    return answer


def _card(ui: Ui, cell: Box, card: Card, large: bool) -> None:
    inside = cell.inset(10, 6)
    side = min(inside.h - 2, cell.w // 4 + 8 * large)
    square = inside.cut_left(side, 12).centred(side, side)
    ui.image(square, picture(card.picture, ui.px(side)))
    if card.reason:
        ui.plate(square.inflate(2, 2), "#1d212bb0")
    if card.held:
        badge = Box(cell.x + 4, cell.y + 4, 20, 20)
        ui.plate(badge, theme.ACCENT, theme.INK, 10)
        if card.held > 1:
            ui.label(badge, str(card.held), theme.SMALL, theme.INK, "bold", "centre")
        else:
            ui.mark(badge, "tick", theme.INK, 14)
    name_size, note_size = (32, 20) if cell.h > 120 else (21, 16) if large else (theme.BODY, theme.SMALL)
    text = inside.centred(inside.w, name_size + 6 + ui.text_size(card.note, inside.w, note_size)[1])
    top = text.cut_top(name_size + 5, 0)
    if card.price:
        price = top.cut_right(ui.text_width(card.price, theme.SMALL), 4)
        ui.label(price, card.price, theme.SMALL, theme.FAINT if card.reason else theme.ACCENT, align="right")
    ui.label(
        top, card.label, name_size, theme.FAINT if card.reason else theme.ACTIVE if card.held else theme.TEXT, "bold"
    )
    ui.paragraph(text, card.note, note_size, theme.FAINT if card.reason else theme.DIM)


def draw_numbers(ui: Ui, column: Box, part: Numbers) -> Character | None:
    subheading(ui, column, part.title)
    answer = None
    for number in part.numbers:
        height = ui.text_size(number.meaning, column.w - _NUMBER_WIDTH, theme.SMALL)[1]
        row = column.cut_top(max(38, height + 2), 4)
        ui.plate(row.inflate(0, 2), "#ffffff08")
        meaning = row.cut_right(column.w - _NUMBER_WIDTH, 0)
        row = row.centred(row.w - 20, 34)
        span = number.value, number.low, number.high
        value = ui.stepper(row.cut_left(250, 10), number.label, *span, caption=0.56, topic="sheet")
        ui.label(
            row.cut_left(80), number.note, theme.SMALL, theme.ACCENT if number.value < number.high else theme.FAINT
        )
        ui.paragraph(meaning.centred(meaning.w, height), number.meaning, theme.SMALL, theme.DIM)
        if value != number.value:
            answer = number.changed(value)
    return answer


def draw_throw(ui: Ui, column: Box, part: Throw, rolls: Sequence[Roll], age: float) -> bool:
    """Returns whether to roll. The rows come to rest one after another, until `age` is TUMBLE_SECONDS."""
    again = ui.button(column.cut_top(42, 10).cut_left(220), "Roll the dice", primary=not part.thrown)
    by_label = {roll.purpose: roll for roll in rolls}
    for number, (label, value, follows) in enumerate(part.scores):
        row = column.cut_top(48 if ui.cramped else 62, 6)
        ui.tip(row, f"{label} is rolled. {follows}", "sheet", focusable=False)
        ui.plate(row, *CARD)
        row = row.inset(14, 0)
        ui.label(row.cut_left(110 if ui.cramped else 130), label, theme.LARGE, style="bold")
        tumbling = age < TUMBLE_SECONDS * (number + 2) / (len(part.scores) + 1)
        if roll := by_label.get(label):
            for place, face in enumerate(roll.faces):
                turn = int(age * 14) + 3 * number + 5 * place
                face, hop = (turn * 5 % roll.sides + 1, turn % 3 * -3) if tumbling else (face, 0)
                ui.image(row.cut_left(44, 6).move(0, hop), sprites.die(face, roll.sides, ui.px(44), theme.TEXT))
            ui.label(row.cut_left(56), f"+ {added(roll.terms)}  =", theme.LARGE, theme.DIM, align="centre")
        known = value and not (roll and tumbling)
        ui.label(row.cut_left(44, 16), str(value) if known else "?", 28, theme.ACTIVE if known else theme.FAINT, "bold")
        if known:
            ui.label(row, follows, 16, theme.DIM)
    return again
