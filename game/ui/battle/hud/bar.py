"""The action bar, and the aids: a small bar above the card, or a list in the drawer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.ui import theme
from game.ui.art import sprites
from game.ui.battle.tools import Tool
from game.ui.widgets import Box, Ui

_MORE, _SPACE, _WIDEST = 30, 4, 850


class Aid(NamedTuple):
    action: str
    icon: str
    label: str
    tip: str


AIDS = (
    Aid("inventory", "inventory", "Sheet and gear", "The whole sheet. Pick up, drop and hand over gear."),
    Aid("ruler", "ruler", "Ruler", "Measure between any two tiles."),
    Aid("range_rings", "bow", "Range rings", "Show the range bands."),
    Aid("threat", "threat", "Threats", "Show the points of harm to expect on each tile, if you end your turn there."),
    Aid("hint", "hint", "Hint", "What the computer would do."),
    Aid("undo", "undo", "Undo", "Take back a move that rolled and revealed nothing."),
    Aid("rewind", "rewind", "Rewind", "Go back to the start of an earlier turn."),
    Aid("pause", "menu", "Menu", "Save, load, settings and more."),
)


def draw_aids(ui: Ui, box: Box, lit: Mapping[str, bool], reasons: Mapping[str, str]) -> str:
    """Gives the action that is asked for."""
    asked = ""
    for cell, aid in zip(ui.panel(box, padding=6).columns(len(AIDS), 6), AIDS, strict=True):
        if ui.icon_button(
            cell,
            aid.label,
            sprites.icon(aid.icon, ui.px(30)),
            caption=False,
            selected=lit.get(aid.action, False),
            action=None if aid.action in ("pause", "rewind") else aid.action,
            reason=reasons.get(aid.action, ""),
            tip=aid.tip,
        ):
            asked = aid.action
    return asked


def list_aids(ui: Ui, room: Box, lit: Mapping[str, bool], reasons: Mapping[str, str]) -> str:
    """The same, with their names and keys. The menu has a button of its own."""
    aids, asked = [aid for aid in AIDS if aid.action != "pause"], ""
    column = ui.panel(Box(room).cut_top(34 * len(aids) + 14), padding=8)
    for aid in aids:
        row, reason, on = column.cut_top(32, 2), reasons.get(aid.action, ""), lit.get(aid.action, False)
        if ui.hotspot(row, aid.label, selected=on, reason=reason, tip=aid.tip):
            asked = aid.action
        ui.image(row.cut_left(34, 6), sprites.icon(aid.icon, ui.px(28)))
        if key := ui.keymap.label(aid.action):
            ui.key_badge(row.inset(5).cut_right(max(22, ui.text_width(key, theme.SMALL, "bold") + 8)), key, on)
        ui.label(row, aid.label, colour=theme.FAINT if reason else theme.TEXT)
    return asked


class ActionBar:
    def __init__(self) -> None:
        self.page = 0
        self._shown: Tool | None = None  # a tool that is picked by its key turns the page to itself, once

    def draw(self, ui: Ui, room: Box, tools: Sequence[Tool], chosen: Tool | None, urge: bool) -> Tool | str | None:
        """Gives the tool that is picked, or "end_turn". With `urge`, there is little left to do but end."""
        slot, end_width, padding = (44, 80, 6) if ui.cramped else (64, 104, 10)
        fixed = 2 * padding + end_width + padding - 2
        spare = min(room.w, _WIDEST) - fixed
        fits = len(tools) if len(tools) * (slot + _SPACE) <= spare else (spare - _MORE - _SPACE) // (slot + _SPACE)
        paged = fits < len(tools)
        width = fixed + fits * (slot + _SPACE) + paged * (_MORE + _SPACE)
        # The end stays put from hero to hero, so that a second click on it never meets an action.
        inside = ui.panel(room.centred(_WIDEST, room.h).cut_right(width), padding=padding)
        picked: Tool | str | None = None
        if chosen != self._shown and chosen in tools:
            self._shown, self.page = chosen, tools.index(chosen) // max(1, fits)
        first = self.page % -(-len(tools) // max(1, fits)) * fits if paged else 0
        for number, tool in list(enumerate(tools, 1))[first : first + fits]:
            if ui.icon_button(
                inside.cut_left(slot, _SPACE),
                tool.label,
                sprites.icon(tool.icon, ui.px(38 if ui.cramped else 46)),
                caption=not ui.cramped,
                note=tool.note,
                selected=tool == chosen,
                action=f"action_{number}" if number <= 10 else None,
                reason=tool.reason,
                tip=tool.tip,
                topic=tool.topic,
            ):
                picked = tool
        end = inside.cut_right(end_width, padding - 2)
        if paged and ui.button(inside.cut_right(_MORE).cut_top(min(56, end.h)), "More actions", mark="right"):
            self.page += 1
        if not ui.cramped:
            ui.label(end.cut_bottom(18, 4), ui.keymap.label("end_turn"), 14, theme.DIM, align="centre")
        if urge:
            ui.glow(end)
        size, tip = (15, "End the turn.") if ui.cramped else (18, "")
        return "end_turn" if ui.button(end, "END TURN", primary=True, size=size, action="end_turn", tip=tip) else picked
