"""Pieces that the camp's panels share."""

from pygame import Surface

from game.campaign.choices import Choice
from game.campaign.opposition import DIFFICULTIES
from game.names import capitalised
from game.ui import meanings, theme
from game.ui.art import sprites
from game.ui.widgets import Box, Ui

_ICON, _CHIP = 38, 112


def portrait(ui: Ui, box: Box, figure: str, dimmed: bool = False) -> None:
    ui.plate(box, "#2c3550", theme.BORDER, 4, 1, theme.WELL)
    ui.image(box, sprites.portrait(figure, ui.px(box.w - 2)))
    if dimmed:
        ui.plate(box.inset(1), "#12151ca0")


def gauge(ui: Ui, box: Box, value: int, most: int, colour: theme.Colour) -> None:
    ui.label(box.cut_right(44, 4), f"{value}/{most}".replace("-", "−"), theme.SMALL, align="right")
    bar = box.centred(box.w, 8)
    ui.plate(bar, theme.WELL, theme.LINE, 3)
    ui.plate(bar.cut_left(bar.w * max(0, min(value, most)) // max(1, most)), colour, radius=3)


def section(ui: Ui, column: Box, title: str) -> None:
    ui.label(column.cut_top(24, 4), title, theme.BODY, theme.ACCENT, "heading")


def note(ui: Ui, column: Box, text: str) -> Box:
    return ui.paragraph(column, text, 15, theme.DIM)


def choose_difficulty(ui: Ui, box: Box, key: str, tip: str = "") -> str:
    return ui.choice(
        box, "Difficulty", {key: each.title for key, each in DIFFICULTIES.items()}, key, caption=0, tip=tip
    )


def offer(
    ui: Ui, column: Box, choice: Choice, picture: Surface | None = None, other: Choice | None = None
) -> Choice | None:
    """A row with a button for the choice, and perhaps one for another. Gives the one that was pressed."""
    choices = [choice, other] if other else [choice]
    chip = _CHIP if other is None else 92
    width = column.w - _ICON - 22 - (chip + 6) * len(choices)
    row = column.cut_top(max(_ICON + 10, 32 + ui.text_size(choice.detail, width, theme.SMALL)[1]), 4)
    ui.plate(row, theme.SELECTED if choice.chosen else f"{theme.WELL}70")
    ui.tip(row, *meanings.spelled_out(choice.detail), focusable=False)
    row = row.inset(6, 5)
    ui.image(row.cut_left(_ICON, 10), picture or sprites.icon(choice.icon, ui.px(_ICON)))
    cells = [row.cut_right(chip, 6).centred(chip, 32) for _ in choices]
    pressed = [each for each, cell in zip(choices, reversed(cells), strict=True) if _chip(ui, cell, each)]
    name = capitalised(choice.name)
    ui.label(row.cut_top(22, 0) if choice.detail else row, name, style="bold")
    if choice.detail:
        ui.paragraph(row, choice.detail, theme.SMALL, theme.DIM)
    return pressed[0] if pressed else None


def _chip(ui: Ui, box: Box, choice: Choice) -> bool:
    """Known by the choice's name, since many have the same price."""
    spot = ui.control(box, choice.name, *meanings.spelled_out(choice.detail), reason=choice.hindrance)
    lit = choice.chosen or (ui.is_hovered(spot) and not choice.hindrance)
    face = "#191c24" if choice.hindrance else "#465069" if lit else "#363d4e"
    ui.plate(box, face, theme.ACCENT if lit else theme.LINE, 5, 1, "#222734")
    ui.ring(box, spot)
    ui.label(box.inset(3, 0), choice.price, 15, theme.FAINT if choice.hindrance else theme.ACTIVE, "bold", "centre")
    return ui.pressed(spot)
