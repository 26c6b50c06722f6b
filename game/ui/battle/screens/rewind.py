"""Choosing an earlier turn to go back to."""

from game.battle.history import OutOfStepError
from game.ui import theme
from game.ui.battle.director import Director
from game.ui.scenes.page import Page
from game.ui.widgets import Ui


class Rewind(Page):
    overlay = True

    def __init__(self, director: Director) -> None:
        self.director, self.selected = director, 0
        record = director.history.record
        # Only the player's own turns: a list of the others would tell who is out there.
        own = (mark for mark in record.marks if director.gm or mark.side == director.side)
        self.marks = [mark for mark in own if mark.commands < len(record.commands)][::-1]
        self.names = [f"Round {mark.round}: {mark.unit}" for mark in self.marks]

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "Rewind", 520, 600)
        ui.paragraph(body, "Back to the start of a turn. The dice to come stay the same.", 16, theme.DIM)
        self.selected, opened = ui.listbox(body, "turns", self.names, self.selected)
        reason = "" if self.marks else "Nothing has happened yet."
        if ui.button(foot.cut_right(150), "Rewind", reason=reason) or (opened and ui.by_keyboard):
            try:
                self.director.rewind(self.marks[self.selected])
            except OutOfStepError as error:
                self.app.refuse(str(error))
            self.close()
