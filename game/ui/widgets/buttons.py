"""Things to press. Each returns whether it was pressed; one with a `reason` is disabled, and gives that reason."""

from pygame import Rect, Surface

from game.ui import sound, theme
from game.ui.text import Span
from game.ui.widgets.box import Box
from game.ui.widgets.canvas import Text
from game.ui.widgets.focus import Focus, Spot
from game.ui.widgets.shapes import Mark

# The top, the bottom and the border of a face: at rest, under the pointer, and held down.
_PLAIN = (("#363d4e", "#222734", "#565d70"), ("#465069", "#2c3345", theme.ACCENT), ("#1c202b", "#282e3d", theme.ACCENT))
_GOLD = (("#f3cf7c", "#c8922f", "#ffe9a0"), ("#ffe29a", "#dda63f", "#fff6d6"), ("#c8922f", "#dfb45c", "#ffe9a0"))
_DISABLED = ("#20242e", "#191c24", "#343946")


class Buttons(Focus):
    def control(self, box: Rect, name: str, tip: Text = "", topic: str = "", reason: str = "") -> Spot:
        """A spot that takes the focus and draws nothing: the start of any widget, a scene's own included."""
        spot = self.spot(box, name)
        spot.focusable, spot.tip, spot.topic, spot.reason = True, tip, topic, reason
        self._record("control", name, spot.rect)
        if reason and spot.event:
            if spot.fired:
                self.refusal = reason
            spot.event = None
        return spot

    def pressed(self, spot: Spot) -> bool:
        if spot.fired:
            sound.play("button")
        return spot.fired

    def button(
        self,
        box: Rect,
        label: str,
        *,
        primary: bool = False,
        selected: bool = False,
        mark: Mark | None = None,
        size: int = theme.BODY,
        action: str | None = None,
        reason: str = "",
        tip: Text = "",
        topic: str = "",
    ) -> bool:
        """The first primary button starts with the focus. With a `mark`, that is drawn and the label is the tip."""
        spot = self.control(box, label, tip, topic, reason)
        spot.action, spot.default = action, primary and not reason
        colour = self._face(box, spot, primary, selected)
        if mark:
            self.mark(box, mark, colour)
            spot.tip = tip or label
        else:
            self.label(Box(box).inset(6, 0), label, size, colour, "bold", "centre")
        return self.pressed(spot)

    def button_width(self, label: str, size: int = theme.BODY) -> int:
        """What a button needs for its label to sit comfortably."""
        return self.text_width(label, size, "bold") + (18 if self.cramped else 28)

    def icon_button(
        self,
        box: Rect,
        label: str,
        icon: Surface,
        *,
        caption: bool = True,
        note: str = "",
        selected: bool = False,
        action: str | None = None,
        reason: str = "",
        tip: Text = "",
        topic: str = "",
    ) -> bool:
        """A square with the action's key on its corner and a note inside. A caption takes 22 of the box's height."""
        spot = self.control(box, label, tip, topic, reason)
        spot.action = action
        room = Box(box)
        colour = theme.FAINT if reason else theme.ACTIVE if selected else theme.TEXT
        named = caption and self.label(room.cut_bottom(18, 4), label, theme.SMALL, colour, "bold", "centre")
        if not named:
            spot.tip = [Span(label, style="bold"), "\n" * bool(tip), *([tip] if isinstance(tip, str) else tip)]
        square = room.centred(min(room.size), min(room.size))
        if selected:
            self.glow(square)
        border = theme.ACTIVE if selected else theme.ACCENT if self.is_hovered(spot) and not reason else theme.LINE
        self.plate(square, "#1d2636", border, 5, 2 if selected else 1, theme.WELL)
        self.image(square, icon)
        if reason:
            self.plate(square.inset(1), "#12151ca8")
        self.ring(square, spot)
        if note:
            strip = square.inset(2).cut_bottom(16).cut_right(min(square.w - 4, self.text_width(note, 13, "bold") + 4))
            self.plate(strip, f"{theme.WELL}c0", radius=3)
            self.label(strip, note, 13, theme.DIM if reason else theme.TEXT, "bold", "centre")
        if action and (key := self.keymap.label(action)):
            self.key_badge(Box(square.x - 3, square.y - 3, square.w, 19), key, selected)
        return self.pressed(spot)

    def key_badge(self, box: Rect, key: str, lit: bool = False) -> None:
        """A key's name on a small cap, at the left of the box."""
        cap = Box(box).cut_left(min(box.w, max(box.h, self.text_width(key, theme.SMALL, "bold") + 8)))
        self.plate(cap, theme.ACTIVE if lit else "#3b4252", theme.INK)
        self.label(cap, key, theme.SMALL, theme.INK if lit else theme.TEXT, "bold", "centre")

    def hotspot(
        self, box: Rect, name: str, *, selected: bool = False, reason: str = "", tip: Text = "", topic: str = ""
    ) -> bool:
        """Makes a button of whatever is drawn in the box afterwards, such as a portrait, a card or a row."""
        spot = self.control(box, name, tip, topic, reason)
        if selected or self.is_hovered(spot):
            self.plate(box, theme.SELECTED if selected else theme.HOVERED, theme.ACCENT if selected else None)
        self.ring(box, spot)
        return self.pressed(spot)

    def _face(self, box: Rect, spot: Spot, primary: bool = False, selected: bool = False) -> theme.Colour:
        """Draws a button's face, and returns the colour to write on it."""
        hovered = self.is_hovered(spot)
        top, bottom, border = (_GOLD if primary else _PLAIN)[hovered + (hovered and self.held == spot.id)]
        if spot.reason:
            top, bottom, border = _DISABLED
        elif selected:
            top, bottom, border = "#574c2c", theme.SELECTED, theme.ACTIVE
        self.plate(box, top, border, 5, 2 if selected else 1, bottom)
        self.ring(box, spot)
        return theme.FAINT if spot.reason else theme.INK if primary else theme.ACTIVE if selected else theme.TEXT
