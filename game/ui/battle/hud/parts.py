"""Small pieces that several panels have."""

import pygame
from pygame import Surface

from game.battle.components import Unit
from game.battle.view import View
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle import sides
from game.ui.cache import interface_cache
from game.ui.widgets import Box, Ui
from game.ui.widgets.canvas import Canvas

_MOST_PIPS, _EMPTY = 12, "#3a3d48"


def glyph(ui: Ui, name: str, size: int, colour: str) -> Surface:
    return sprites.glyph(name, ui.px(size), colour)


def face(ui: Ui, box: Box, view: View, figure: str, colour: str, dimmed: bool = False) -> None:
    ui.plate(box, "#2b3346", radius=4, fade_to="#161a24")
    ui.image(box, sides.portrait(view.level, figure, ui.px(box.w - 4)))
    if dimmed:
        ui.plate(box, f"{theme.WELL}a0")
    ui.plate(box, None, colour, 4, 2)


def pips(ui: Ui, box: Box, filled: int, count: int, colour: str, cost: int = 0) -> None:
    """The last of the filled ones are lit up, if they are about to be spent."""
    if ui.showing and box.w > 0:
        ui.image(box, _pips(box.size, ui.scale, filled, count, colour, cost))


@interface_cache
def _pips(size: tuple[int, int], scale: float, filled: int, count: int, colour: str, cost: int) -> Surface:
    canvas, box = Canvas(), Box((0, 0), size)
    canvas.scale, canvas.showing = scale, True
    canvas.clip = canvas.px(box)
    canvas.surface = Surface(canvas.clip.size, pygame.SRCALPHA)
    if count > _MOST_PIPS or box.w < 4 * count:
        canvas.plate(box, _EMPTY, radius=2)
        for upto, paint in ((filled if cost else 0, theme.ACCENT), (filled - cost, colour)):
            canvas.plate(Box(0, 0, box.w * max(0, upto) // max(1, count), box.h), paint, radius=2)
    else:
        for number, pip in enumerate(box.columns(count, 1 if box.h < 8 else 3)):
            paint = colour if number < filled - cost else theme.ACCENT if number < filled else _EMPTY
            canvas.plate(pip, paint, radius=1 if box.h < 8 else 2)
    return canvas.surface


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
