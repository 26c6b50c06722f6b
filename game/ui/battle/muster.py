"""Choosing the party, and placing it on the level's starts."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.muster import Recruit
from game.battle.view import View
from game.content.level import PARTY
from game.grid.terrain import Tile
from game.rules.sheet import Fighter
from game.ui import theme
from game.ui.battle.field import Field
from game.ui.battle.hud import goals, parts
from game.ui.battle.hud.layout import layout
from game.ui.battle.marks import Marks
from game.ui.battle.show import Show
from game.ui.battle.stage import strokes
from game.ui.keys import WAYS
from game.ui.widgets import Box, Ui

_PARTY, _WIDTH = "The party", 310  # the width is for a cramped canvas
_ROW = 54
Starter = Callable[[Sequence[Recruit]], Battle]


class Muster(Field):
    def __init__(
        self, start: Starter, roster: Sequence[Recruit], choose: bool, begin: Callable[[Battle], object]
    ) -> None:
        """Without `choose`, the party is settled and only its places are open."""
        self.start, self.roster, self.choose, self.begin = start, roster, choose, begin
        self.level = start(roster).level
        self.places: dict[int, Tile] = dict(zip(range(len(roster)), self.level.starts, strict=False))
        self.selected = 0
        super().__init__(Show(self._view()))

    def _party(self) -> list[Recruit]:
        return [replace(self.roster[number], at=tile) for number, tile in sorted(self.places.items())]

    def _view(self) -> View:
        """With no foes on it: moving heroes about is no way to scout."""
        view = self.start(self._party()).view(PARTY)
        return view.with_units([unit for unit in view.units if unit.side == PARTY and not unit.health.bound])

    def _put(self, number: int, tile: Tile | None) -> None:
        """Whoever stands there takes the other's place, or stays behind."""
        old = self.places.pop(number, None)
        for other in [other for other, place in self.places.items() if place == tile]:
            del self.places[other]
            self.places |= {other: old} if old else {}
        self.places |= {number: tile} if tile else {}
        self.show.cut_to(self._view())
        if tile and self.app.by_keyboard:
            self.show.camera.ensure_visible(tile, at_once=self.show.stage.calm)

    def clicked(self, button: int) -> None:
        tile = self.show.camera.tile_at(self.app.pointer)
        if tile in self.level.starts:
            self._put(self.selected, tile)
        else:
            self.app.refuse("Heroes can start only on the marked tiles.")

    def act(self, action: str) -> None:
        here = self.places.get(self.selected, self.level.starts[0])
        if action == "cancel":
            self.close()
        elif action in ("next_target", "previous_target"):
            self.selected = (self.selected + (1 if action == "next_target" else -1)) % len(self.roster)
            self.ui.scroll_to("roster", (self.selected - 1) * (_ROW + 4))
        elif action.startswith("cursor_"):
            dx, dy = WAYS[action.removeprefix("cursor_")]
            ahead = [tile for tile in self.level.starts if (tile[0] - here[0]) * dx + (tile[1] - here[1]) * dy > 0]
            self._put(self.selected, min(ahead, key=lambda tile: self.show.view.grid.metres(here, tile), default=here))
        elif action == "confirm":
            self._begin()
        elif action != "log":
            super().act(action)

    def _begin(self) -> None:
        battle = self.start(self._party())
        self.close()
        self.begin(battle)

    def mark_ground(self, marks: Marks) -> dict[str, str]:
        strokes.wash(marks.surface, marks.camera, self.level.starts, "#9fd8ff38")
        strokes.outline(marks.surface, marks.camera, self.level.starts, theme.MOVEMENT, marks.weight)
        chosen = self.show.view.standing_on(self.places.get(self.selected, (-1, -1)))
        return {chosen.name: theme.ACTIVE} if chosen else {}

    def draw(self, ui: Ui) -> None:
        if ui.cramped:
            body = ui.panel(ui.screen.inset(3).cut_right(_WIDTH), padding=10)
            foot = body.cut_bottom(34)
            party = _PARTY in ui.panes(body.cut_top(30), body, {_PARTY: 1, "Objectives": 1})
        else:
            goals.draw_goals(ui, layout(ui.screen).goals, self.show.view)
            room = ui.screen.inset(14).cut_right(320)
            body, party = ui.panel(room.cut_top(min(room.h, 226 + (_ROW + 4) * len(self.roster))), _PARTY), True
            foot = body.cut_bottom(42)
        back, begin = foot.columns(2)
        if ui.button(back, "Back"):
            self.close()
        if ui.button(begin, "Begin", primary=True, action="end_turn"):
            self._begin()
        self._roster(ui, body) if party else goals.list_goals(ui, body, self.show.view)

    def clear_part(self, screen: Box) -> Box:
        return screen.cut_left(screen.w - _WIDTH) if theme.is_cramped(screen.size) else super().clear_part(screen)

    def _roster(self, ui: Ui, body: Box) -> None:
        how = self.app.keymap.filled_in(
            "Pick a hero ({previous target}, {next target}), then a marked tile "
            "({cursor up} {cursor left} {cursor down} {cursor right})."
        )
        ui.paragraph(body, f"{how} There is room for {len(self.level.starts)}.", 15, theme.DIM)
        for number, row in ui.rows(body, "roster", len(self.roster), _ROW):
            self._row(ui, row, number)

    def _row(self, ui: Ui, row: Box, number: int) -> None:
        recruit, placed = self.roster[number], number in self.places
        if self.choose:
            free = [tile for tile in self.level.starts if tile not in self.places.values()]
            reason = (
                "Someone has to go."
                if placed and len(self.places) == 1
                else ""
                if placed or free
                else "There is no room."
            )
            if ui.button(row.cut_right(70).inset(0, 10), "Remove" if placed else "Add", size=15, reason=reason):
                self._put(number, None if placed else free[0])
        rules = self.show.view.rules
        figures = rules.rows(Fighter(recruit.sheet or rules.sheet(recruit.character)))
        tip = ", ".join(f"{figure.label} {figure.value}" for figure in figures)
        if ui.hotspot(row, recruit.name, selected=number == self.selected, tip=tip, topic="sheet"):
            self.selected = number
        inside = row.inset(3)
        parts.face(ui, inside.cut_left(48), self.show.view, recruit.character.figure, theme.FRIEND, not placed)
        name, about = inside.inset(0, 2).rows(2, 0)
        ui.label(name, recruit.name, colour=theme.TEXT if placed else theme.DIM, style="bold")
        ui.label(about, recruit.character.description, 14, theme.DIM)
