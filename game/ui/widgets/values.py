"""Controls that are given a value and return it, changed or not. `caption` is the label's share of the width."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import pygame
from pygame import Rect

from game.ui import sound, theme
from game.ui.widgets.box import Box
from game.ui.widgets.buttons import Buttons
from game.ui.widgets.canvas import Text
from game.ui.widgets.focus import Spot
from game.ui.widgets.shapes import Mark

T = TypeVar("T")
CAPTION = 0.42
_SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}


class Values(Buttons):
    def toggle(self, box: Rect, label: str, on: bool, *, reason: str = "", tip: Text = "", topic: str = "") -> bool:
        spot = self.control(box, label, tip, topic, reason)
        on ^= self.pressed(spot)
        room = Box(box)
        tick = room.cut_left(24, 10).centred(24, 24)
        border = theme.ACTIVE if self.is_hovered(spot) and not reason else theme.FAINT
        self.plate(tick, (theme.FAINT if reason else theme.ACCENT) if on else theme.WELL, border)
        if on:
            self.mark(tick, "tick", theme.INK, 18)
        self.label(room, label, colour=theme.FAINT if reason else theme.TEXT)
        self.ring(box.inflate(2, 0), spot)
        return on

    def choice(
        self,
        box: Rect,
        label: str,
        options: Sequence[T] | Mapping[T, str],
        value: T,
        *,
        caption: float = CAPTION,
        tip: Text = "",
        topic: str = "",
    ) -> T:
        """Options, or a mapping from them to their names. They stand side by side if they fit; else arrows step."""
        names = dict(options) if isinstance(options, Mapping) else {each: str(each) for each in options}
        spot, room = self._captioned(box, label, caption, tip, topic)
        if not names:
            return value
        values = list(names)
        index = values.index(value) if value in names else -1
        way = _SIDEWAYS.get(spot.key or 0, 0) or (spot.fired and self.by_keyboard)
        share = room.w // len(names) - 16
        if share > 12 and all(self.text_width(name, style="bold") <= share for name in names.values()):
            for cell, each in zip(room.columns(len(names), 4), values, strict=True):
                part = self._part(cell, names[each], spot)
                colour = self._face(cell, part, selected=each == value)
                self.label(cell, names[each], colour=colour, style="bold", align="centre")
                if self.pressed(part):
                    return each
        else:
            way += self._between(room, spot, names.get(value, str(value)), ("left", "right"))
        return self._changed(value, values[(index + way) % len(values)] if way else value)

    def tabs(self, box: Rect, names: Sequence[str], chosen: str, label: str = "tabs", action: str | None = None) -> str:
        spot = self.spot(box, label)
        spot.focusable, spot.keys, spot.action = True, _SIDEWAYS, action
        if way := _SIDEWAYS.get(spot.key or 0, 0) or (spot.fired and self.by_keyboard):
            chosen = self._changed(chosen, names[(names.index(chosen) + way) % len(names)])
        self.divider(Box(box).cut_bottom(2), theme.BORDER)
        needs = [self.text_width(name, style="bold") + 12 for name in names]
        weights = [1] * len(names) if max(needs) * len(names) <= box.w else needs
        for cell, name in zip(Box(box).split(weights, 4), names, strict=True):
            part = self._part(cell, name, spot)
            chosen = name if self.pressed(part) else chosen
            if name == chosen:
                self.plate(cell, "#e9b95c00", fade_to="#e9b95c30", radius=0)
                self.plate(Box(cell).cut_bottom(3), theme.ACCENT, radius=1)
            colour = theme.ACTIVE if name == chosen else theme.TEXT if self.is_hovered(part) else theme.DIM
            self.label(cell.inset(3, 0), name, colour=colour, style="bold", align="centre")
        self.ring(box, spot)
        return chosen

    def stepper(
        self,
        box: Rect,
        label: str,
        value: int,
        low: int,
        high: int,
        *,
        step: int = 1,
        unit: str = "",
        caption: float = CAPTION,
        tip: Text = "",
        topic: str = "",
    ) -> int:
        """Shift makes a step ten times as long."""
        spot, room = self._captioned(box, label, caption, tip, topic)
        way = _SIDEWAYS.get(spot.key or 0, 0)
        way += self._between(room, spot, f"{value}{unit}", ("minus", "plus"), (value > low, value < high))
        step *= 10 if way and pygame.key.get_mods() & pygame.KMOD_SHIFT else 1
        return self._changed(value, max(low, min(high, value + way * step)) if way else value)

    def slider(
        self,
        box: Rect,
        label: str,
        value: int,
        low: int,
        high: int,
        *,
        step: int = 1,
        unit: str = "",
        caption: float = CAPTION,
        tip: Text = "",
    ) -> int:
        spot, room = self._captioned(box, label, caption, tip, "")
        number = room.cut_right(self.text_width(f"{high}{unit}", style="bold") + 6)
        grip = self._part(room, f"{label}: slider", spot)
        track = room.inset(9, 0).centred(room.w, 6)
        span = max(1, high - low)
        if grip.dragged:
            share = (self.pointer[0] / self.scale - track.x) / max(1, track.w)
            value = max(low, min(high, low + round(share * span / step) * step))
        elif way := _SIDEWAYS.get(spot.key or 0, 0):
            value = max(low, min(high, value + way * step))
        filled = track.w * (value - low) // span
        self.plate(track, theme.WELL, theme.LINE, 3)
        self.plate(Box(track).cut_left(filled), theme.ACCENT, radius=3)
        knob = theme.FOCUS if self.is_hovered(grip) else theme.ACTIVE
        self.plate(Box(track.x + filled - 9, track.centery - 9, 18, 18), knob, theme.INK, 9)
        self.label(number.inset(2, 0), f"{value}{unit}", style="bold", align="right")
        return value

    def caption(self, row: Box, label: str, share: float = CAPTION) -> None:
        """A control's label, cut off the left of its row."""
        if share:
            place = row.cut_left(int(row.w * share) - theme.GAP)
            self.label(place, label, self.fitting_size(label, place.w + 2, (theme.BODY, 15), "regular"))

    def _captioned(self, box: Rect, label: str, caption: float, tip: Text, topic: str) -> tuple[Spot, Box]:
        spot = self.control(box, label, tip, topic)
        spot.keys = _SIDEWAYS
        room = Box(box)
        self.caption(room, label, caption)
        self.ring(room, spot)
        return spot, room

    def _part(self, box: Rect, name: str, owner: Spot) -> Spot:
        part = self.spot(box, name)
        part.owner, part.tip, part.topic = owner.id, owner.tip, owner.topic
        return part

    def _between(
        self, room: Box, owner: Spot, text: str, marks: tuple[Mark, Mark], able: tuple[bool, bool] = (True, True)
    ) -> int:
        """Text between two small buttons. Returns -1 or 1 if one was pressed."""
        side, way = min(room.h, 32, room.w // 3), 0
        ends = (room.cut_left(side, 2), room.cut_right(side, 2))
        for end, mark, is_able, sign in zip(ends, marks, able, (-1, 1), strict=True):
            part = self._part(end, f"{owner.id[0]}: {mark}", owner)
            colour = self._face(end, part)
            self.mark(end, mark, colour if is_able else theme.LINE)
            way += sign * part.fired
        self.plate(room)
        self.label(room.inset(2, 0), text, style="bold", align="centre")
        return way

    def _changed(self, old: T, new: T) -> T:
        if new != old:
            sound.play("button")
        return new
