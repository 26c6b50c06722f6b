"""The minimap's panel, with a north mark and a scale bar."""

from pygame import Rect

from game.grid.terrain import TILE_METRES
from game.ui import theme
from game.ui.battle import sides
from game.ui.battle.show import Show
from game.ui.board.minimap import fitted, scale_bar
from game.ui.widgets import Box, Ui

_SIDE, _BAND = 7, 17  # the margins beside the map, and above and below it


def _frame(ui: Ui, box: Box, shown: Rect, tiles_across: int) -> None:
    ui.panel(box)
    ui.label(Box(box.x, shown.y - 15, box.w, 14), "N", 12, theme.ACCENT, "bold", "centre")
    metres, length = scale_bar(tiles_across, shown.w)
    foot = Box(box.x + _SIDE, shown.bottom + 1, box.w - 2 * _SIDE - 4, 14).cut_right(length + 40)
    ui.tip(foot, f"The bar is {metres} m long. A tile is {TILE_METRES} m across.", "sight")
    bar = foot.cut_right(length, 4).inset(0, 4)
    for stroke in (Box(bar).cut_left(1), Box(bar).cut_bottom(1), Box(bar).cut_right(1)):
        ui.divider(stroke, theme.DIM)
    ui.label(foot, f"{metres} m", 12, theme.DIM, align="right")


def draw_minimap(ui: Ui, box: Box, show: Show) -> None:
    view = show.view
    size = view.grid.width, view.grid.height
    shown = fitted(size, box.inset(_SIDE, _BAND))
    ui.still(_frame, ui, box, shown, size[0])
    spot = ui.spot(shown, "minimap")
    if spot.dragged:
        show.camera.centre(show.minimap.tile_at(spot.rect, ui.pointer))
    if ui.showing:
        active = view.active.name if view.active else ""
        dots = [
            (
                (p.x, p.y),
                theme.ACTIVE if p.name == active else sides.COLOURS[p.look.standing],
                sides.SHAPES[p.look.standing],
            )
            for p in show.stage.puppets.values()
            if p.look.status == "up"
        ]
        show.minimap.draw(ui.surface, spot.rect, show.camera, dots)
