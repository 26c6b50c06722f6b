"""Columns that become tabs on a cramped canvas."""

from collections.abc import Mapping

from game.ui.widgets.box import Box
from game.ui.widgets.values import Values


class Panes(Values):
    def __init__(self) -> None:
        super().__init__()
        self.pane = ""  # the one in front; a scene may set it

    def panes(self, head: Box, body: Box, weights: Mapping[str, int], gap: int = 20) -> dict[str, Box]:
        """The box of each pane that is to be drawn: all, side by side, or one, with tabs cut off the head's right."""
        names = list(weights)
        if not self.cramped:
            return dict(zip(names, body.split(list(weights.values()), gap), strict=True))
        strip = head.cut_right(min(head.w, sum(self.text_width(name, style="bold") + 36 for name in names)))
        self.pane = self.tabs(strip, names, self.pane if self.pane in names else names[0], "panes", "next_pane")
        return {self.pane: body}
