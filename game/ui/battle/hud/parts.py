"""Small pieces that several panels have."""

from pygame import Surface

from game.battle.components import Unit
from game.battle.view import View
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle import sides
from game.ui.widgets import Box, Ui

_MOST_PIPS = 12


def glyph(ui: Ui, name: str, size: int, colour: str) -> Surface:
    return sprites.glyph(name, ui.px(size), colour)


def face(ui: Ui, box: Box, view: View, figure: str, colour: str, dimmed: bool = False) -> None:
    ui.plate(box, "#2b3346", radius=4, fade_to="#161a24")
    ui.image(box, sides.portrait(view.level, figure, ui.px(box.w - 4)))
    if dimmed:
        ui.plate(box, "#0c0e14a0")
    ui.plate(box, None, colour, 4, 2)


def pips(ui: Ui, box: Box, filled: int, count: int, colour: str) -> None:
    if count > _MOST_PIPS or box.w < 4 * count:
        ui.plate(box, "#3a3d48", radius=2)
        ui.plate(Box(box.x, box.y, box.w * max(0, filled) // max(1, count), box.h), colour, radius=2)
        return
    for number, pip in enumerate(box.columns(count, 1 if box.h < 8 else 3)):
        ui.plate(pip, colour if number < filled else "#3a3d48", radius=1 if box.h < 8 else 2)


def health(ui: Ui, box: Box, view: View, unit: Unit) -> None:
    if not unit.kit.secret:
        pips(ui, box, unit.health.body, view.rules.body(unit.kit.sheet), sides.colour(view, unit.side))


def side_mark(ui: Ui, box: Box, view: View, unit: Unit, warn: bool = False) -> None:
    """By shape as well as colour."""
    foe = view.level.standing(unit.side) == "foe"
    name, colour = (
        ("warning", theme.WARNING) if warn else ("diamond" if foe else "shield", sides.colour(view, unit.side))
    )
    ui.image(box, glyph(ui, name, 14, colour))
