"""The action bar, and the small bar of aids above the card."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.ui.art import sprites
from game.ui.battle.tools import Tool
from game.ui.widgets import Box, Ui

_SLOT, _END, _MORE, _SPACE, _WIDEST = 64, 104, 30, 4, 850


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
            tip=f"{aid.label}. {aid.tip}",
        ):
            asked = aid.action
    return asked


class ActionBar:
    def __init__(self) -> None:
        self.page = 0

    def draw(self, ui: Ui, room: Box, tools: Sequence[Tool], chosen: Tool | None, urge: bool) -> Tool | str | None:
        """Gives the tool that is picked, or "end_turn". With `urge`, there is little left to do but end."""
        spare = min(room.w, _WIDEST) - 20 - _END - 8
        fits = len(tools) if len(tools) * (_SLOT + _SPACE) <= spare else (spare - _MORE - _SPACE) // (_SLOT + _SPACE)
        paged = fits < len(tools)
        width = 20 + _END + 8 + fits * (_SLOT + _SPACE) + paged * (_MORE + _SPACE)
        # The end stays put from hero to hero, so that a second click on it never meets an action.
        inside = ui.panel(room.centred(_WIDEST, room.h).cut_right(width), padding=10)
        picked: Tool | str | None = None
        first = self.page % -(-len(tools) // max(1, fits)) * fits if paged else 0
        for number, tool in list(enumerate(tools, 1))[first : first + fits]:
            if ui.icon_button(
                inside.cut_left(_SLOT, _SPACE),
                tool.label,
                sprites.icon(tool.icon, ui.px(46)),
                note=tool.note,
                selected=tool == chosen,
                action=f"action_{number}" if number <= 10 else None,
                reason=tool.reason,
                tip=tool.tip,
                topic=tool.topic,
            ):
                picked = tool
        end = inside.cut_right(_END)
        if paged and ui.button(inside.cut_right(_MORE).cut_top(56), "More actions", mark="right"):
            self.page += 1
        ui.label(end.cut_bottom(18, 4), ui.keymap.label("end_turn"), 14, "#a9a69f", align="centre")
        if urge:
            ui.glow(end)
        return "end_turn" if ui.button(end, "END TURN", primary=True, size=18, action="end_turn") else picked
