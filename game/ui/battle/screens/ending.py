"""The end of a battle: who won, and each hero's deeds, experience and luck."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.battle.components import Unit
from game.battle.objectives import wording
from game.battle.state import DRAW
from game.names import spoken
from game.storage.saves import HUMAN
from game.ui import sound, theme
from game.ui.battle import sides
from game.ui.battle.hud import parts
from game.ui.battle.replay import ReplayScene
from game.ui.battle.screens.pause import start_again
from game.ui.battle.screens.rewind import Rewind
from game.ui.meanings import EXPERIENCE, Meaning
from game.ui.scene import Scene
from game.ui.widgets import Box, Ui

if TYPE_CHECKING:
    from game.ui.battle.scene import BattleScene

_COLUMNS = {
    "Dealt": Meaning("Damage dealt to foes.", "damage"),
    "Taken": Meaning("Damage taken.", "damage"),
    "Healed": Meaning("Points healed.", "healing"),
    "Felled": Meaning("Foes brought down.", "damage"),
    "Luck": Meaning(
        "Its successes, less the sum of the chances of all that it tried. Above 0, the dice were kind.", "dice"
    ),
}
_ROW = 52


class Ending(Scene):
    overlay = True

    def __init__(self, battle: "BattleScene") -> None:
        self.battle, director = battle, battle.director
        self.view = director.battle.view(None).frozen()
        self.winner = self.view.winner or DRAW
        alone = sum(player == HUMAN for player in director.table.players.values()) == 1 and not director.gm
        self.won = self.winner != DRAW and (not alone or self.winner == director.side)
        self.title = (
            "A Draw"
            if self.winner == DRAW
            else f"{sides.called(self.winner)} wins"
            if not alone
            else "Victory"
            if self.won
            else "Defeat"
        )
        heroes = [unit for unit in self.view.units if unit.side == director.side or not alone]
        self.heroes = sorted(heroes, key=lambda unit: (unit.side != self.winner, unit.side))
        self.alone = alone
        sound.music(None)
        sound.play("victory" if self.won else "defeat")

    def act(self, action: str) -> None:
        """Only the buttons lead on from here."""

    def draw(self, ui: Ui) -> None:
        view = self.view
        height = 236 + 24 * len(view.level.objectives) + (_ROW + 4) * len(self.heroes)
        margin, padding, size = (4, 12, 30) if ui.cramped else (14, 24, 46)
        body = ui.panel(ui.screen.inset(margin).centred(960, height), padding=padding)
        colour = theme.ACCENT if self.won else theme.BAD
        ui.label(body.cut_top(size + 6, 0), self.title, size, colour, "heading", "centre")
        ui.label(body.cut_top(24, 6), f"{view.level.name}, in round {view.round}", colour=theme.DIM, align="centre")
        self._buttons(ui, body.cut_bottom(34) if ui.cramped else body.cut_bottom(42, 14))
        with ui.scroll(body, "deeds") as column:
            for objective, progress in zip(view.level.objectives, view.progress, strict=True):
                done = progress == "met"
                line = f"{'Done' if done else 'Not done'}: {wording(objective)}"
                ui.paragraph(column, line, 16, theme.GOOD if done else theme.BAD, "centre")
                column.y -= 5
            head = column.cut_top(22, 2)
            for name, meaning in reversed(_COLUMNS.items()):
                cell = head.cut_right(70, 4)
                ui.tip(cell, *meaning)
                ui.label(cell, name.upper(), 13, theme.ACCENT, "bold", "centre")
            for unit in self.heroes:
                self._hero(ui, column.cut_top(_ROW, 4), unit)

    def _hero(self, ui: Ui, row: Box, unit: Unit) -> None:
        deeds, experience = unit.deeds, unit.kit.experience
        ui.plate(row, f"{theme.WELL}80")
        luck = f"{round(deeds.successes - deeds.expected, 1) + 0:+.1f}".replace("-", "−")
        values = (deeds.dealt, deeds.taken, deeds.healed, deeds.felled, luck)
        for value, meaning in reversed(list(zip(values, _COLUMNS.values(), strict=True))):
            cell = row.cut_right(70, 4)
            ui.tip(cell, *meaning, focusable=False)
            ui.label(cell, str(value), 19, style="bold", align="centre")
        parts.face(
            ui, row.cut_left(_ROW, 12), self.view, unit.identity.figure, sides.colour(self.view, unit.side), not unit.up
        )
        name, notes = row.inset(0, 3).rows(2, 0)
        ui.label(name, unit.name + ("" if unit.up else f" ({unit.health.status})"), 18, style="bold")
        raised = [f"{spoken(skill)} rose" for skill in experience.raised]
        total = sum(experience.points.values())
        earned = ", ".join(f"{spoken(skill)} {count}" for skill, count in experience.points.items()) or "none"
        ui.tip(notes, f"Experience: {earned}. {EXPERIENCE.words}", EXPERIENCE.topic)
        side = "" if self.alone else f"{sides.called(unit.side)}. "
        ui.label(notes, side + ", ".join([f"Experience {total}", *raised[:2]]), 14, theme.DIM)

    def _buttons(self, ui: Ui, foot: Box) -> None:
        battle, director = self.battle, self.battle.director
        replay, rewind, again, leave = foot.columns(4, 12)
        if ui.button(replay, "Watch the replay"):
            self.app.push(ReplayScene(director.history, director.table))
        if ui.button(rewind, "Rewind", reason="" if self.app.settings.rewind_allowed else "Rewinding is switched off."):
            self.close()
            battle.reopen()
            self.app.push(Rewind(director))
        if not director.table.campaign and ui.button(again, "Play again"):
            start_again(battle)
        onward = "Continue" if director.table.campaign else "Back to the editor" if director.table.trial else "Leave"
        if ui.button(leave, onward, primary=True):
            battle.close()
            if director.table.campaign:
                from game.ui.camp import mission_over

                mission_over(self.app, Path(director.table.campaign), director.battle)
            battle.keeper.forget_autosaves()
