"""What surrounds the map: the bar above, the rail of modes, the panel and the line of help."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from game.ui import theme
from game.ui.art import sprites
from game.ui.battle import sides
from game.ui.board.minimap import Dot
from game.ui.editor import inspector, mission, palettes, panels, pictures, saving
from game.ui.editor.desk import Desk, Mode
from game.ui.editor.help_line import draw_help
from game.ui.widgets import Box, Ui

if TYPE_CHECKING:
    from game.ui.editor.scene import Editor

_RAIL_MODES: tuple[Mode, ...] = ("terrain", "heights", "pieces", "mission", "level", "sight")
_ICONS = {"heights": "climb", "pieces": "party", "mission": "book", "level": "menu", "sight": "search"}
_PANELS: dict[Mode, Callable[[Ui, Box, Desk], None]] = {
    "terrain": palettes.terrain_panel,
    "heights": palettes.heights_panel,
    "pieces": panels.pieces_panel,
    "mission": mission.mission_panel,
    "level": panels.level_panel,
    "sight": panels.sight_panel,
    "findings": panels.findings_panel,
}


class Regions(NamedTuple):
    bar: Box
    rail: Box
    panel: Box
    help: Box
    map: Box


def regions(screen: Box, folded: bool) -> Regions:
    if theme.is_cramped(screen.size):
        room = screen.inset(3)
        bar, help_line, rail = room.cut_top(42, 3), room.cut_bottom(24, 3), room.cut_left(72, 3)
        return Regions(bar, rail, Box() if folded else room.cut_right(310, 3), help_line, room)
    room = screen.inset(8)
    bar, rail, panel = room.cut_top(52), room.cut_left(76), Box() if folded else room.cut_right(340)
    return Regions(bar, rail, panel, room.cut_bottom(30), room)


def draw_frame(ui: Ui, editor: "Editor") -> None:
    """The panel comes first, so that Tab goes straight to it."""
    desk, places = editor.desk, regions(ui.screen, editor.desk.folded)
    if places.panel:
        _panel(ui, places.panel, editor)
    corner = Box(places.map)
    _notice(ui, corner, desk)
    _errand(ui, corner, desk)
    _rail(ui, places.rail, desk)
    _bar(ui, places.bar, editor)
    _navigator(ui, places.map, editor)
    draw_help(ui, places.help, desk, editor.pointed)


def _panel(ui: Ui, box: Box, editor: "Editor") -> None:
    desk, body = editor.desk, ui.panel(box, padding=9 if ui.cramped else 14)
    title = inspector.title(desk.draft, desk.selected) if desk.selected else desk.mode.title()
    ui.heading(body.cut_top(22, 4) if ui.cramped else body.cut_top(26, 6), title, 19 if ui.cramped else 21)
    if desk.selected:
        inspector.inspect(ui, body, desk, desk.selected)
    elif desk.mode == "lab":
        editor.lab.panel(ui, body)
    else:
        _PANELS[desk.mode](ui, body, desk)


def _rail(ui: Ui, box: Box, desk: Desk) -> None:
    """On a cramped canvas there is room for the names alone."""
    pitch = min(78, (box.h - 16) // len(_RAIL_MODES))
    column = ui.panel(box.cut_top(pitch * len(_RAIL_MODES) + 14), padding=4 if ui.cramped else 6)
    column.cut_top(0, 5)
    for mode in _RAIL_MODES:
        cell, name, chosen, action = column.cut_top(pitch - 6, 6), mode.title(), mode == desk.mode, f"mode_{mode}"
        if ui.cramped:
            pressed = ui.button(cell, name, selected=chosen, size=15, action=action, tip=name)
        else:
            px = ui.px(pitch - 38)
            icon = sprites.icon(_ICONS[mode], px) if mode in _ICONS else pictures.terrain(desk.draft, "tree", px)
            pressed = ui.icon_button(cell, name, icon, selected=chosen, action=action)
        if pressed:
            desk.turn_to(mode)
            ui.give_focus(None)


def _bar(ui: Ui, box: Box, editor: "Editor") -> None:
    desk, row = editor.desk, ui.panel(box, padding=6 if ui.cramped else 8)
    history, checker, key = desk.history, desk.checker, desk.app.keymap.label
    if ui.button(row.cut_left(ui.button_width("Close"), 14), "Close", tip="Leaves the editor."):
        editor.ask_to_close()
    widths = (54, 54, 52, 106, 46, 54) if ui.cramped else (68, 68, 68, 122, 92, 120)
    undo, redo, save, findings, lab, play = row.cut_right(sum(widths) + 30).split(widths, 6)
    if ui.button(undo, "Undo", action="undo_edit", tip="Undo", reason=_unless(history.done, "undo")):
        desk.travel(back=True)
    if ui.button(redo, "Redo", action="redo_edit", tip="Redo", reason=_unless(history.undone, "redo")):
        desk.travel(back=False)
    if ui.button(save, "Save", action="save_level", tip=f"Saves {desk.file.path}"):
        saving.save(desk)
    count, sort = (len(checker.errors), "fault") if checker.errors else (len(checker.warnings), "warning")
    label, tip = f"{count or 'No'} {sort if count else 'fault'}{'s' * (count != 1)}", "The checker's findings."
    if ui.button(findings, label, selected=desk.mode == "findings", action="mode_findings", tip=tip):
        desk.turn_to("findings")
    if count:
        ui.plate(findings, None, theme.BAD if checker.errors else theme.WARNING, 5, 2)
    label, tip = "Lab" if ui.cramped else f"Lab  {key('run_lab')}", "Lets the computer play the level many times."
    if ui.button(lab, label, selected=desk.mode == "lab", action="run_lab", tip=tip):
        editor.run_lab()
    label = "Play" if ui.cramped else f"Play  {key('play_level')}"
    if ui.button(play, label, primary=True, action="play_level", tip="Your edits are kept."):
        editor.play()
    _title(ui, row, desk)


def _title(ui: Ui, row: Box, desk: Desk) -> None:
    name = desk.draft.level.name
    state = "Unsaved changes" if desk.unsaved else "Saved" if desk.file.based_on else "New"
    state = "The game's own" if desk.file.shipped and not desk.unsaved else state
    if ui.cramped:
        ui.heading(row.cut_top(row.h // 2 + 1, 0).move(0, -1), name, 15)
    else:
        wide = ui.text_width(state, 15)
        ui.heading(row.cut_left(min(row.w - wide - 12, ui.text_width(name, theme.HEADING, "heading")), 12), name)
    ui.label(row, state, 15, theme.WARNING if desk.unsaved else theme.DIM)


def _unless(steps: object, verb: str) -> str:
    return "" if steps else f"There is nothing to {verb}."


def _banner(ui: Ui, room: Box, words: str, colour: theme.Colour, verb: str) -> bool:
    """Words and a button, cut off the top of the room. Gives whether the button is pressed."""
    button = ui.button_width(verb)
    width, height = ui.text_size(words, min(room.w, 760) - button - 34)
    strip = room.cut_top(max(32, height) + 18, 4)
    row = ui.panel(strip.centred(width + button + 34, strip.h), padding=9)
    pressed = ui.button(row.cut_right(button).centred(button, 32), verb)
    ui.paragraph(row.inset(4, 0).centred(row.w, height), words, colour=colour)
    return pressed


def _notice(ui: Ui, room: Box, desk: Desk) -> None:
    if desk.disk_fault and _banner(ui, room, desk.disk_fault, theme.WARNING, "Dismiss"):
        desk.disk_fault = ""


def _errand(ui: Ui, room: Box, desk: Desk) -> None:
    errand = desk.errand
    if errand and _banner(ui, room, errand.prompt, theme.ACTIVE, "Done" if errand.shape == "route" else "Cancel"):
        desk.errand = None


def _navigator(ui: Ui, box: Box, editor: "Editor") -> None:
    """The buttons that zoom and that fold the panel and, while some of the map is out of sight, the minimap."""
    camera, level, corner = editor.view.camera, editor.desk.draft.level, Box(box)
    row, desk = corner.cut_bottom(30, 4), editor.desk
    label = "Unfold the panel" if desk.folded else "Fold the panel away"
    if ui.button(row.cut_right(40), label, mark="left" if desk.folded else "right", action="fold_panel"):
        desk.folded = not desk.folded
    row = row.cut_left(150)
    if ui.button(row.cut_left(40, 4), "Zoom out", mark="minus", action="zoom_out"):
        camera.zoom(-1)
    if ui.button(row.cut_left(40, 4), "Zoom in", mark="plus", action="zoom_in"):
        camera.zoom(1)
    if ui.button(row, "Fit", size=15, action="centre", tip="Shows as much of the map as can be."):
        editor.fit()
    whole = camera.rect_of((0, 0)).union(camera.rect_of((camera.size[0] - 1, camera.size[1] - 1)))
    if camera.clear.contains(whole) and ui.held != ("minimap", 0):
        return
    inside = ui.panel(
        corner.cut_bottom(76).cut_left(102) if ui.cramped else corner.cut_bottom(112).cut_left(150), padding=5
    )
    if ui.spot(inside, "minimap").dragged:
        camera.centre(editor.view.minimap.tile_at(ui.px(inside), ui.pointer))
    if ui.showing:
        dots: list[Dot] = [(at, theme.FRIEND, "square") for at in level.starts]
        standings = [(unit.at, level.standing(unit.side)) for unit in level.units]
        dots += [(at, sides.COLOURS[standing], sides.SHAPES[standing]) for at, standing in standings]
        editor.view.minimap.draw(ui.surface, ui.px(inside), camera, dots)
