"""The initiative strip, with the round and the clock."""

from game.battle import status
from game.battle.components import Unit
from game.battle.view import View
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle import sides
from game.ui.battle.hud import parts
from game.ui.widgets import Box, Ui

ROUND_SECONDS = 6
_CLOCK, _FACE, _ACTIVE, _SPACE, _MORE = 104, 50, 66, 5, 32


def draw_strip(ui: Ui, room: Box, view: View) -> Unit | None:
    """Gives the unit whose portrait is clicked."""
    order = [unit for unit in view.order if unit.able]
    fits = max(2, (room.w - _CLOCK - _MORE - 36 - _ACTIVE) // (_FACE + _SPACE) + 1)
    now = order.index(view.active) if view.active in order else len(order) - len(view.still_to_act)
    first = max(0, min(now - 1, len(order) - fits))
    shown = order[first : first + fits]
    more = len(order) - first - len(shown)
    width = (
        _CLOCK + 30 + _MORE * bool(more) + len(shown) * (_FACE + _SPACE) + (_ACTIVE - _FACE) * (view.active in shown)
    )
    inside = ui.panel(room.centred(width, room.h), padding=9)
    _clock(ui, inside.cut_left(_CLOCK, 4), view)
    ui.divider(inside.cut_left(2, 8).inset(0, 4))
    clicked = None
    for place, unit in enumerate(shown, first):
        box = inside.cut_left(_ACTIVE if unit is view.active else _FACE, _SPACE)
        if _portrait(ui, box, view, unit, done=place < now):
            clicked = unit
    if more:
        ui.label(inside, f"+{more}", 14, theme.DIM, "bold", "centre")
    return clicked


def _clock(ui: Ui, box: Box, view: View) -> None:
    ui.tip(box, f"A round is {ROUND_SECONDS} seconds. The order is rolled anew for each.", "initiative")
    top, bottom = box.inset(4, 2).rows(2, 0)
    name = f"Round {view.round}"
    ui.heading(top, name, next((size for size in (20, 18, 16) if ui.text_width(name, size, "heading") < top.w), 13))
    ui.image(bottom.cut_left(22, 4), sprites.icon("hourglass", ui.px(24)))
    minutes, seconds = divmod(max(0, view.round - 1) * ROUND_SECONDS, 60)
    ui.label(bottom, f"{minutes}:{seconds:02}", 21, style="bold")


def _portrait(ui: Ui, box: Box, view: View, unit: Unit, done: bool) -> bool:
    active, colour = unit is view.active, sides.colour(view, unit.side)
    facts = ", ".join([f"initiative {unit.turn.initiative}", *status.conditions(view, unit), *["has acted"] * done])
    clicked = ui.hotspot(box, unit.name, tip=f"{unit.name}: {facts}")
    square = Box(box.x, box.y + (0 if active else 4), box.w, box.w)
    if active:
        ui.glow(square)
    parts.face(ui, square, view, unit.identity.figure, theme.ACTIVE if active else colour, done)
    if not active:
        parts.health(ui, Box(box.x + 1, square.bottom + 4, box.w - 2, 5), view, unit)
    badge = Box(square.x - 2, square.y - 3, 22, 19)
    round_badge = view.level.standing(unit.side) != "foe"
    ui.plate(badge, theme.ACTIVE if active else colour, theme.INK, 9 if round_badge else 2)
    ui.label(badge, str(unit.turn.initiative), 14 if unit.turn.initiative < 100 else 11, theme.INK, "bold", "centre")
    if status.reloading(view, unit):
        corner = Box(square.right - 23, square.bottom - 23, 24, 24)
        ui.plate(corner, theme.ACCENT, theme.INK, 12)
        ui.image(corner, parts.glyph(ui, "reload", 17, theme.INK))
    return clicked
