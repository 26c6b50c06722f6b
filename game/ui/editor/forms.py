"""Draws a subject's form, and turns each answer into an edit."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.content.editing import shapes
from game.content.editing.draft import Subject
from game.content.editing.fields import Field, fields, unknown_keys, value_of
from game.content.editing.pieces import area_value
from game.content.editing.source import listed, written
from game.content.spelling import match
from game.content.table import MAX_NAME, MAX_TEXT
from game.grid.terrain import Tile
from game.names import keyword
from game.ui import theme
from game.ui.editor import pictures
from game.ui.editor.chooser import Chooser, option_row
from game.ui.editor.desk import Desk, Errand, Take
from game.ui.widgets import Box, Ui

ROW, GAP, ROW_FILL = 32, 5, theme.WELL + "80"


class Form:
    """Lasts for one pass, and shows the level as it was when that began.

    Each `control` that a `Field` can name is the method of that name here, with an underscore before it.
    """

    def __init__(self, ui: Ui, column: Box, desk: Desk, subject: Subject) -> None:
        self._ui, self._column, self._desk, self._subject, self._draft = ui, column, desk, subject, desk.draft

    def draw(self) -> None:
        for key in unknown_keys(self._draft, self._subject):
            if self._removable(f"Unknown key: {key}", theme.BAD):
                self._desk.change(self._subject, (key,), None)
        for field in fields(self._draft, self._subject):
            value = value_of(self._draft, self._subject, field.keys)
            getattr(self, f"_{field.control}")(field, field.default if value is None else value)

    def _set(self, field: Field, value: Any, merging: bool = False) -> bool:
        return self._desk.change(self._subject, field.keys, None if value == field.default else value, merging)

    def _row(self) -> Box:
        return self._column.cut_top(ROW, GAP)

    def _captioned(self, field: Field) -> Box:
        row = self._row()
        self._ui.caption(row, field.label)
        return row

    def _heading(self, field: Field, _: Any = None) -> None:
        self._column.cut_top(0, 6)
        self._ui.heading(self._column.cut_top(26, 3), field.label, 18)

    def _name(self, field: Field, _: Any) -> None:
        old = str(value_of(self._draft, self._subject, field.keys) or "")
        new = self._ui.text_field(self._row(), field.label, old, hint=field.default, limit=MAX_NAME, tip=field.tip)
        if new != old:
            self._desk.change(self._subject, field.keys, new if new.strip() else None, merging=True)

    def _text(self, field: Field, value: Any) -> None:
        self._ui.label(self._column.cut_top(24, 2), field.label)
        old = str(value or "")
        if (new := self._ui.text_area(self._column.cut_top(76, GAP), field.label, old, hint=field.tip)) != old:
            self._set(field, new or None, merging=True)

    def _flag(self, field: Field, value: Any) -> None:
        if (on := self._ui.toggle(self._row(), field.label, value is True, tip=field.tip)) != (value is True):
            self._set(field, on)

    def _part(self, field: Field, value: Any) -> None:
        there = value not in (None, False)
        if self._ui.toggle(self._row(), field.label, there, tip=field.tip) != there:
            self._set(field, None if there else field.sample)

    def _whole(self, field: Field, value: Any) -> None:
        old = round(value) if type(value) in (int, float) and abs(value) < 1e6 else field.default or field.span[0]
        if (new := self._ui.stepper(self._row(), field.label, old, *field.span, caption=0.55, tip=field.tip)) != old:
            self._set(field, new, merging=True)

    def _add(self, field: Field, value: Any) -> None:
        if self._ui.button(self._row(), field.label, size=15, tip=field.tip):
            self._set(field, [*listed(value), field.sample])

    def _one(self, field: Field, value: Any) -> None:
        self._picker(self._captioned(field), field, value, partial(self._set, field))

    def _picker(self, box: Box, field: Field, value: Any, accept: Callable[[Any], object]) -> None:
        ui = self._ui
        spot = ui.control(box, field.label, field.tip)
        ui.plate(box, theme.HOVERED, theme.ACCENT if ui.is_hovered(spot) else theme.LINE)
        ui.ring(box, spot)
        inside = box.inset(6, 0)
        ui.mark(inside.cut_right(12, 2), "down", theme.DIM, 12)
        if not ui.label(inside, _shown(field, value), 16):
            spot.tip = _shown(field, value)
        if ui.pressed(spot):
            self._choose(field, accept)

    def _choose(self, field: Field, accept: Callable[[Any], object]) -> None:
        picture = partial(pictures.named, self._draft, field.pictures)
        self._desk.app.push(Chooser(field.label, field.options, accept, picture, field.free))

    def _list_head(self, field: Field, members: list[Any]) -> bool:
        row = self._row()
        adding = self._ui.button(row.cut_right(ROW), f"Add to {field.label.lower()}", mark="plus", tip=field.tip)
        self._ui.label(row.cut_left(self._ui.text_width(field.label, style="bold")), field.label, style="bold")
        self._ui.label(row, "" if members else field.empty, 15, theme.DIM, align="right")
        return adding

    def _removable(self, label: str, colour: str = theme.TEXT, field: Field | None = None, value: Any = None) -> bool:
        ui, row = self._ui, self._column.cut_top(28, 3)
        ui.plate(row, ROW_FILL)
        removing = ui.button(row.cut_right(28), f"Remove {label}", mark="cross")
        if field:
            option_row(ui, row.inset(6, 0), label, pictures.named(self._draft, field.pictures, value, ui.px(26)), 26)
        else:
            ui.label(row.inset(6, 0), label, colour=colour)
        return removing

    def _many(self, field: Field, value: Any) -> None:
        members = listed(value)
        if self._list_head(field, members):
            taken = set() if field.repeats else {keyword(str(member)) for member in members}
            left = {key: label for key, label in field.options.items() if keyword(key) not in taken}
            self._choose(field._replace(options=left), lambda new: self._set(field, [*members, new]))
        for index, member in enumerate(members):
            if self._removable(_shown(field, member), field=field, value=member):
                self._set(field, members[:index] + members[index + 1 :])

    def _area(self, field: Field, value: Any) -> None:
        area = self._draft.area_at(*self._draft.address(self._subject) or (), *field.keys)
        row = self._row()
        if area and field.default == [] and self._ui.button(row.cut_right(ROW, 4), "Remove the area", mark="cross"):
            self._set(field, None)
        words = " to ".join(map(str, map(list, dict.fromkeys((area[:2], area[2:]))))) if area else "pick on the map"
        if self._ui.button(row, f"Area: {words}", size=15, tip="Press, then drag on the map."):
            self._desk.show(area and area[:2])
            self._desk.ask(area_errand(lambda *ends: self._set(field, area_value(shapes.between(*ends)))))

    def _route(self, field: Field, value: Any) -> None:
        desk, address = self._desk, (*(self._draft.address(self._subject) or ()), *field.keys)
        row, route = self._captioned(field), self._draft.route_at(*address)

        def take(tile: Tile, _: Tile) -> bool:
            draft = desk.draft
            unit = draft.level.units[self._subject.number]
            if draft.grid[tile].terrain.blocks:
                desk.app.refuse("A patrol cannot go there.")
                return False
            stops = [stop for stop in unit.patrol or [unit.at] if stop != tile] + [tile] * (tile not in unit.patrol)
            return self._set(field, list(map(list, stops)))

        if route and self._ui.button(row.cut_right(ROW, 4), "Remove the patrol", mark="cross"):
            self._set(field, None)
        if self._ui.button(row, f"{len(route)} stops" if route else "Draw a route", size=15):
            desk.ask(Errand("Click each stop of the patrol. A second click removes one.", "route", take))

    def _lines(self, field: Field, value: Any) -> None:
        ui, lines = self._ui, listed(value)

        def rewrite(index: int, who: str, words: str, merging: bool = False) -> None:
            self._set(field, [*lines[:index], [who, words] if who else words, *lines[index + 1 :]], merging)

        if self._list_head(field, lines):
            lines = [*lines, ""]
            self._set(field, lines)
            ui.give_focus(f"Line {len(lines)}")
        for index, line in enumerate(lines):
            who, words = map(str, line if isinstance(line, list) and len(line) == 2 else ("", line))
            row = self._column.cut_top(28, 3)
            speaker = field._replace(label=f"Speaker {index + 1}")
            self._picker(row.cut_left(row.w - 64, 4), speaker, who, partial(rewrite, index, words=words))
            reason = "" if index else "It is the first."
            if ui.button(row.cut_left(28, 4), f"Say line {index + 1} earlier", mark="up", reason=reason):
                self._set(field, [*lines[: index - 1], line, lines[index - 1], *lines[index + 1 :]])
            if ui.button(row, f"Remove line {index + 1}", mark="cross"):
                self._set(field, lines[:index] + lines[index + 1 :])
            box = self._column.cut_top(76, GAP + 3)
            if (new := ui.text_area(box, f"Line {index + 1}", words, hint="What is said", limit=MAX_TEXT)) != words:
                rewrite(index, who, new, merging=True)


def area_errand(take: Take) -> Errand:
    return Errand("Drag over the area, or press Enter at two corners.", "area", take)


def _shown(field: Field, value: Any) -> str:
    if isinstance(value, str):
        labels = {keyword(key): label for key, label in field.options.items() if isinstance(key, str)}
        return labels.get(match(value, labels) or keyword(value), value)
    return field.options.get(None, "None") if value is None else written(value)
