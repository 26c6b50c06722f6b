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
_SPACE, _MORE = 5, 32


def draw_strip(ui: Ui, room: Box, view: View) -> Unit | None:
    """Gives the unit whose portrait is clicked."""
    order = [unit for unit in view.order if unit.able]
    clock, face, large, padding = (76, 34, 38, 5) if ui.cramped else (104, 50, 66, 9)
    fixed = clock + 12 + 2 * padding
    fits = max(2, (room.w - fixed - _MORE - large - _SPACE) // (face + _SPACE) + 1)
    now = order.index(view.active) if view.active in order else len(order) - len(view.still_to_act)
    first = max(0, min(now - 1, len(order) - fits))
    shown = order[first : first + fits]
    more = order[first + fits :]
    width = fixed + _MORE * bool(more) + len(shown) * (face + _SPACE) + (large - face) * (view.active in shown)
    inside = ui.panel(Box(room).cut_left(width) if ui.cramped else room.centred(width, room.h), padding=padding)
    _clock(ui, inside.cut_left(clock, 4), view)
    ui.divider(inside.cut_left(2, 8).inset(0, 4))
    clicked = None
    for place, unit in enumerate(shown, first):
        box = inside.cut_left(large if unit is view.active else face, _SPACE)
        if _portrait(ui, box, view, unit, done=place < now):
            clicked = unit
    if more:
        ui.tip(
            inside,
            "Still to come: " + ", ".join(unit.name for unit in more[:12]) + "…" * (len(more) > 12),
            "initiative",
        )
        ui.label(inside, f"+{len(more)}", 14, theme.DIM, "bold", "centre")
    return clicked


def _clock(ui: Ui, box: Box, view: View) -> None:
    ui.tip(box, f"A round is {ROUND_SECONDS} seconds. The order is rolled anew for each.", "initiative")
    top, bottom = box.inset(4, 0 if ui.cramped else 2).rows(2, 0)
    name, size = f"Round {view.round}", min(21, bottom.h - 3)
    ui.heading(top, name, ui.fitting_size(name, top.w, (20, 18, 16, 14, 13, 11)))
    ui.image(bottom.cut_left(size + 1, 4), sprites.icon("hourglass", ui.px(size + 3)))
    minutes, seconds = divmod(max(0, view.round - 1) * ROUND_SECONDS, 60)
    ui.label(bottom, f"{minutes}:{seconds:02}", size, style="bold")


def _portrait(ui: Ui, box: Box, view: View, unit: Unit, done: bool) -> bool:
    active, colour = unit is view.active, sides.colour(view, unit.side)
    facts = ", ".join([f"initiative {unit.turn.initiative}", *status.conditions(view, unit), *["has acted"] * done])
    clicked = ui.hotspot(box, unit.name, tip=f"{unit.name}: {facts}", topic="initiative")
    square = Box(box.x, box.y + (0 if active or ui.cramped else 4), box.w, box.w)
    if active:
        ui.glow(square)
    parts.face(ui, square, view, unit.identity.figure, theme.ACTIVE if active else colour, done)
    if not active:
        parts.health(ui, Box(box.x + 1, square.bottom + (1 if ui.cramped else 4), box.w - 2, 5), view, unit)
    badge = Box(square.x - 3, square.y - 3, 19, 16) if ui.cramped else Box(square.x - 2, square.y - 3, 22, 19)
    round_badge = view.level.standing(unit.side) != "foe"
    ui.plate(badge, theme.ACTIVE if active else colour, theme.INK, 9 if round_badge else 2)
    ui.label(badge, str(unit.turn.initiative), 14 if unit.turn.initiative < 100 else 11, theme.INK, "bold", "centre")
    if status.reloading(view, unit):
        side = 17 if ui.cramped else 24
        corner = Box(square.right - side + 1, square.bottom - side + 1, side, side)
        ui.plate(corner, theme.ACCENT, theme.INK, 12)
        ui.image(corner, parts.glyph(ui, "reload", side * 17 // 24, theme.INK))
    return clicked
