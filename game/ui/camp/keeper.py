"""A career in play: saved after every change, with changes that can be taken back."""

from pathlib import Path

from game.campaign import saves
from game.campaign.career import Career, Company
from game.campaign.choices import Choice
from game.storage.envelope import StorageError
from game.ui.app import App

_MOST_UNDONE = 100


class Keeper:
    def __init__(self, app: App, path: Path, career: Career) -> None:
        self.app, self.path, self.career = app, path, career
        self.fault = ""  # why the last save failed
        self.earlier: list[Company] = []

    def save(self) -> None:
        try:
            saves.write(self.path, self.career)
            self.fault = ""
        except StorageError as error:
            self.fault = f"The campaign is not saved. {error}"
            self.app.toast(self.fault)

    def take(self, choice: Choice) -> str:
        """As in battle, nothing before the last die can be undone."""
        before = self.career.company.copy()
        told = choice.take()
        rolled = before.dice != self.career.company.dice
        self.earlier = [] if rolled else [*self.earlier[-_MOST_UNDONE:], before]
        self.save()
        return told

    def undo(self) -> None:
        self.career.company = self.earlier.pop()
        self.save()
