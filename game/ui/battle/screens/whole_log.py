"""The whole log, with moves, speech and initiative."""

from game.ui.battle.journal import Journal
from game.ui.keys import BATTLE
from game.ui.scenes.page import Page
from game.ui.widgets import Ui


class WholeLog(Page):
    overlay = True
    key_groups = (BATTLE,)

    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    def draw(self, ui: Ui) -> None:
        body, _ = self.frame(ui, "Dice Log", 760, 820)
        ui.feed(
            body, "log", self.journal.all, lambda entry: self.journal.pieces(entry.with_keys(ui.keymap), ui.px(22)), 17
        )

    def act(self, action: str) -> None:
        super().act("cancel" if action == "log" else action)
