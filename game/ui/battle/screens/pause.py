"""The pause menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.battle.history import History
from game.storage import slots
from game.ui import theme
from game.ui.battle.screens import game_master
from game.ui.scene import Scene
from game.ui.scenes.keys import toggle_keys
from game.ui.scenes.message import Prompt, confirm
from game.ui.scenes.saves import SaveList
from game.ui.scenes.settings import SettingsPage
from game.ui.widgets import Ui

if TYPE_CHECKING:
    from game.ui.battle.scene import BattleScene


def offer_to_finish(battle: "BattleScene") -> None:
    def finish() -> None:
        battle.director.finishing = True

    text = (
        "The computer plays your side too, with real dice, until the battle ends or you take over again. "
        "It leaves optional objectives alone."
    )
    confirm(battle.app, "Finish this fight?", text, "Finish it", finish)


def start_again(battle: "BattleScene") -> None:
    """With the same party in the same places, and new dice."""
    director = battle.director
    history = History(director.history.at_start().with_new_dice())
    battle.app.replace(battle, type(battle)(history, director.table, director.gm))


class Pause(Scene):
    overlay = True

    def __init__(self, battle: "BattleScene") -> None:
        self.battle = battle

    def _entries(self) -> dict[str, Callable[[], object]]:
        battle, app = self.battle, self.app
        again = partial(confirm, app, "Start again?", "The battle begins anew, with new dice.", "Start again")
        entries: dict[str, Callable[[], object]] = {
            "Resume": self.close,
            "Save": self._ask_name,
            "Load": lambda: self._over(SaveList()),
            "Finish this fight for me": lambda: self._then(offer_to_finish),
            "Game master's table": lambda: self._then(game_master.sit_down),
            "Rule book": lambda: app.rule_book and app.rule_book(app, ""),
            "Keys": lambda: toggle_keys(app),
            "Settings": lambda: self._over(SettingsPage()),
            "Start again": lambda: again(partial(start_again, battle)),
            "Back to the editor" if battle.director.table.trial else "Save and leave": self._leave,
        }
        if battle.director.table.trial:
            del entries["Save"], entries["Load"]
        return entries

    def _leave(self) -> None:
        """The autosave gives way to the next battle, so one outside a campaign gets a save of its own."""
        table, name = self.battle.director.table, self.battle.show.view.level.name
        if not (table.trial or table.campaign):
            self.battle.keeper.save(slots.new_save(name), "", "Saved. Continue or Load resumes it.")
        self.battle.close()

    def _over(self, page: Scene) -> None:
        page.overlay = True
        self.app.push(page)

    def _then(self, do: Callable[["BattleScene"], None]) -> None:
        self.close()
        do(self.battle)

    def _ask_name(self) -> None:
        def save(name: str) -> None:
            self.battle.keeper.save(slots.new_save(name), name, "Saved.")
            self.close()

        view = self.battle.show.view
        self.app.push(
            Prompt("Name the save", f"{view.active.name}'s turn" if view.active else "My battle", save, "Save")
        )

    def draw(self, ui: Ui) -> None:
        entries = self._entries()
        across = 1 + (ui.screen.h < theme.ROOMY_CANVAS[1])
        down = -(-len(entries) // across)
        body = ui.panel(ui.screen.centred(120 + 240 * across, 84 + down * (theme.ROW + 6)), padding=22)
        ui.heading(body.cut_top(34), "Paused", 28, "centre")
        columns = body.columns(across)
        for number, (label, do) in enumerate(entries.items()):
            if ui.button(columns[number // down].cut_top(theme.ROW, 6), label, primary=label == "Resume"):
                do()
