"""Tooltips and toasts, which float above everything else."""

from collections.abc import Sequence

from pygame import Rect

from game.ui import theme
from game.ui.text import Piece, Span
from game.ui.widgets.box import Box
from game.ui.widgets.canvas import Text
from game.ui.widgets.focus import Focus, Spot


class Notices(Focus):
    def tip(self, box: Rect, text: Text, topic: str = "", *, focusable: bool = True) -> None:
        """Explains whatever is drawn in the box. A click or the rule book's key opens the topic."""
        spot = self.spot(box, "tip")
        spot.tip, spot.topic, spot.focusable = text, topic, focusable
        self.ring(box, spot)
        if spot.fired:
            self.asked_topic = topic

    def float_notices(self, toasts: Sequence[str], has_rule_book: bool) -> None:
        self.raise_layer()
        top = self.screen.h // 7
        for toast in toasts:
            width, height = self.text_size(toast, 620)
            box = Box((self.screen.w - width) // 2 - 16, top, width + 32, height + 18)
            self._bubble(box, toast, theme.BODY, theme.ACCENT)
            top = box.bottom + 6
        spot = self.pointed_at
        if spot and spot.seen and self.held is None and (words := self._tooltip_words(spot, has_rule_book)):
            self.raise_layer()
            width, height = self.text_size(words, 340, 15)
            if height > self.screen.h // 3:
                width, height = self.text_size(words, 640, 15)
            self._bubble(self._beside(spot, width + 32, height + 18), words, 15, theme.BORDER)

    def _tooltip_words(self, spot: Spot, has_rule_book: bool) -> list[Piece]:
        words: list[Piece] = [*([spot.tip] if isinstance(spot.tip, str) else spot.tip), "\n"] if spot.tip else []
        if spot.reason:
            words += [Span(spot.reason, theme.WARNING), "\n"]
        if words and spot.action and (key := self.keymap.label(spot.action)):
            words += [Span(f"Key: {key}", theme.DIM), "\n"]
        if spot.topic and has_rule_book:
            how = ["A right click"] * (not self.by_keyboard) + [self.keymap.label("rule_book")]
            words += [Span(f"{' or '.join(filter(None, how))} opens the rule book", theme.DIM, "italic"), "\n"]
        return words[:-1]

    def _beside(self, spot: Spot, width: int, height: int) -> Box:
        (x, top), (_, bottom) = self.units(spot.seen.midtop), self.units(spot.seen.midbottom)
        above = top - height - 8
        box = Box(x - width // 2, above if above >= 4 else bottom + 8, width, height)
        return box.clamp(self.screen.inset(4))

    def _bubble(self, box: Box, words: Text, size: int, border: theme.Colour) -> None:
        self.glow(box, "#000000a0")
        self.plate(box, "#1b1f2a", border, 6, fade_to=theme.WELL)
        self.paragraph(box.inset(16, 9), words, size)
