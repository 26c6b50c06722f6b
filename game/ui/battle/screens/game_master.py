"""The game master's table: one person plays every side, and may move, add and wound units, and roll real dice."""

import re
from typing import TYPE_CHECKING

from game.battle import commands as c
from game.battle.commands import RefusedError
from game.battle.words import percent
from game.content.kinds import KINDS
from game.content.level import ENEMY, NEUTRAL, PARTY, Placement
from game.rules.character import SKILLS
from game.rules.sheet import title
from game.ui import theme
from game.ui.keys import BATTLE
from game.ui.scenes.message import confirm
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui

if TYPE_CHECKING:
    from game.ui.battle.scene import BattleScene


def sit_down(battle: "BattleScene") -> None:
    director = battle.director

    def open_table() -> None:
        director.sees_all |= not director.gm
        director.gm = True
        director.look_again()
        battle.app.push(GameMaster(battle))

    if director.gm:
        open_table()
    else:
        confirm(
            battle.app,
            "Become the game master?",
            "You will play every side, and see all that is hidden.",
            "Sit down",
            open_table,
        )


class GameMaster(Page):
    overlay = True
    key_groups = (BATTLE,)

    def __init__(self, battle: "BattleScene") -> None:
        self.battle, self.director = battle, battle.director
        view = self.director.show.view
        pointed = battle.pointing.tile and view.anyone_on(battle.pointing.tile)
        self.unit = next((unit.name for unit in (pointed, view.active, *view.units) if unit), "")
        self.points, self.skill, self.dr = 1, "awareness", 7
        self.kind, self.side = "goblin", ENEMY
        self.faces = ""

    def enter(self) -> None:
        self.ui.give_focus("Back")

    def act(self, action: str) -> None:
        super().act("cancel" if action == "game_master" else action)

    def _rule(self, command: c.Command) -> None:
        self.close()
        self.director.order([command])

    def _hurt(self, name: str, points: int) -> None:
        """The table stays open, for the next ruling."""
        self.director.play_at_once(c.Hurt(name, points))
        view = self.director.show.view
        if (unit := view.named(name)) and not unit.kit.secret:
            self.app.toast(f"{name}: {view.rules.point_names[0]} {unit.health.body}.")
        if view.winner or self.director.show.busy:
            self.close()

    def draw(self, ui: Ui) -> None:
        director = self.director
        panes, foot = self.frame_panes(ui, "Game master's table", 940, 600, {"Units": 1, "Table": 1}, gap=30)
        if ui.button(foot.cut_right(250), "Stop being game master"):
            director.gm = director.sees_all = False
            director.look_again()
            self.close()
        for name, box in panes.items():
            with ui.scroll(box, name) as column:
                self._unit(ui, column) if name == "Units" else self._table(ui, column)

    def _table(self, ui: Ui, column: Box) -> None:
        director = self.director
        sees_all = not ui.toggle(column.cut_top(theme.ROW), "Show only what the players see", not director.sees_all)
        if sees_all != director.sees_all:
            director.sees_all = sees_all
            director.look_again()
        self._dice(ui, column)
        self._newcomer(ui, column)

    def _unit(self, ui: Ui, column: Box) -> None:
        names = [unit.name for unit in self.director.battle.view(self.director.viewer).units]
        name = self.unit = ui.choice(
            column.cut_top(theme.ROW),
            "Unit",
            names,
            self.unit if self.unit in names else "".join(names[:1]),
            caption=0.25,
        )
        if ui.button(column.cut_top(theme.ROW, 18), "Move it anywhere"):
            self.close()
            self.battle.pointing.errand = (f"Put {name} here", lambda tile: self.director.order([c.Put(name, tile)]))
        self.points = ui.stepper(
            column.cut_top(theme.ROW),
            "Points",
            self.points,
            1,
            99,
            caption=0.25,
            tip="To wound or heal by.",
            topic="damage",
        )
        wound, heal = column.cut_top(theme.ROW, 18).columns(2)
        if ui.button(wound, "Wound"):
            self._hurt(name, self.points)
        if ui.button(heal, "Heal"):
            self._hurt(name, -self.points)
        self.skill = ui.choice(
            column.cut_top(theme.ROW), "Skill", {skill: title(skill) for skill in SKILLS}, self.skill, caption=0.25
        )
        self.dr = ui.stepper(
            column.cut_top(theme.ROW), "DR", self.dr, 0, 99, caption=0.25, tip="The number to reach.", topic="dice"
        )
        call = c.Call(name, self.skill, self.dr)
        try:
            chance, reason = f" ({percent(self.director.battle.forecast(call, all_seeing=True).chance)})", ""
        except RefusedError as error:
            chance, reason = "", error.reason
        if ui.button(column.cut_top(theme.ROW), f"Call for the check{chance}", reason=reason, topic="dice"):
            self._rule(call)

    def _dice(self, ui: Ui, column: Box) -> None:
        ui.heading(column.cut_top(28, 2), "Dice from the table", 19)
        waiting = " ".join(map(str, self.director.battle.state.dice.waiting[:40]))
        order = "They are used before the game's own, in the order of the rules: attack, block, damage."
        ui.paragraph(column, f"Waiting: {waiting}" if waiting else order, 15, theme.DIM)
        largest = self.director.show.view.rules.largest_die
        for first in range(1, largest + 1, 10):
            for face, cell in zip(range(first, largest + 1), column.cut_top(30, 4).columns(10, 4), strict=False):
                if ui.button(cell, str(face), size=14):
                    self.faces = f"{self.faces} {face}".strip()
        row = column.cut_top(theme.ROW, 18)
        button = row.cut_right(110)
        self.faces = ui.text_field(row, "Faces", self.faces, hint="5 2 3", caption=0)
        sound = re.fullmatch(r"[\s,]*([0-9]{1,2}([\s,]+|$))*", self.faces)
        if ui.button(button, "Use these", reason="" if sound else "Type the faces as numbers, such as 5 2 3."):
            self._rule(c.SetDice(tuple(map(int, re.findall("[0-9]+", self.faces)))))

    def _newcomer(self, ui: Ui, column: Box) -> None:
        ui.heading(column.cut_top(28, 2), "Add a unit", 19)
        self.kind = ui.choice(
            column.cut_top(theme.ROW), "Kind", {key: kind.kind for key, kind in KINDS.items()}, self.kind, caption=0.2
        )
        known = list(dict.fromkeys((PARTY, ENEMY, NEUTRAL, *self.director.battle.state.knowledge)))
        side = self.side = ui.choice(column.cut_top(theme.ROW), "Side", known, self.side, caption=0.2)
        if ui.button(column.cut_top(theme.ROW), "Place it"):
            kind = KINDS[self.kind]
            self.close()
            self.battle.pointing.errand = (
                f"Add {kind.kind} here",
                lambda tile: self.director.order([c.Add(Placement(kind.kind, side, tile, kind))]),
            )
