"""The line under the map: what a click or a key would do, and what is on the tile that is pointed at."""

from game.grid.terrain import Tile
from game.names import spoken
from game.ui import theme
from game.ui.editor.bands import banded
from game.ui.editor.desk import TOOLS, Desk
from game.ui.widgets import Box, Ui

_CLICKS = {
    "pieces": "Click to place. Click a piece to change it, or drag it.",
    "mission": "Click an area to change what it belongs to.",
    "sight": "Click a tile to look from it.",
}


def draw_help(ui: Ui, box: Box, desk: Desk, pointed: Tile | None) -> None:
    ui.plate(box, "#12151cd8", theme.LINE)
    row, grid = box.inset(10, 0), desk.draft.grid
    if pointed and pointed in grid:
        cell = grid[pointed]
        faults = [fault for fault in (*desk.checker.errors, *desk.checker.warnings) if fault.at == pointed]
        words = [str(list(pointed)), spoken(cell.terrain.name if cell.current == "calm" else cell.current)]
        words += [f"{cell.height:g} m, {spoken(cell.climb)}"] * bool(cell.height)
        if desk.mode == "sight" and desk.eye:
            seen = "in sight" if pointed in banded(grid, desk.eye) else "out of sight"
            words.append(f"{grid.metres(desk.eye, pointed):.1f} m away, {seen}")
        place = "  ·  ".join(words)
        ui.label(row.cut_right(min(row.w, ui.text_width(place, 15)), 16), place, 15)
        if faults:
            ui.label(row, faults[0].message, 15, theme.WARNING)
            return
    doing, more = _keys(ui, desk) if desk.app.by_keyboard else (_click(desk), "Right-drag pans, the wheel zooms.")
    fitting = (words for words in (f"{doing} {more}".strip(), doing) if ui.text_width(words, 15) <= row.w)
    ui.label(row, next(fitting, ""), 15, theme.DIM)


def _click(desk: Desk) -> str:
    if desk.errand:
        return "A right click ends this." if desk.errand.shape == "route" else "A right click cancels."
    if desk.painting:
        return TOOLS[desk.tool]
    if desk.selected and desk.mode == "pieces":
        return "Drag a piece to move it. Click bare ground to close the form."
    return _CLICKS.get(desk.mode, "")


def _keys(ui: Ui, desk: Desk) -> tuple[str, str]:
    if ui.focus:
        return "Esc goes back to the map.", "Tab goes to the next control."
    key = desk.app.keymap.label
    ways = "".join(key(f"cursor_{way}") for way in ("up", "left", "down", "right"))
    return f"{ways} moves the cursor, {key('confirm')} clicks.", "Tab goes to the panel, Esc back."
