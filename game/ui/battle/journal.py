"""The lines of the log."""

from typing import NamedTuple

from game.battle import events, words
from game.battle.view import View
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle import sides
from game.ui.text import Piece, Span

_ROUTINE = (events.InitiativeRolled, events.Moved, events.Sighted, events.Said)
_TONES = {"plain": None, "good": theme.GOOD, "bad": theme.BAD, "heading": theme.ACCENT, "speech": theme.TEXT}
_DIE_COLOURS = {theme.FRIEND: "#bfe2ff", theme.FOE: "#ffbf94"}


class Entry(NamedTuple):
    commands: int
    phrase: words.Phrase


class Journal:
    def __init__(self) -> None:
        self.all: list[Entry] = []
        self.main: list[Entry] = []  # without the routine, which would push the blows off the small panel
        self._colours: dict[str, str] = {}

    def add(self, event: events.Event, view: View, commands: int) -> None:
        if isinstance(event, events.Sighted):
            self._colours[event.unit] = sides.colour(view, event.side)
        for phrase in words.phrases(event):
            for name in {word.unit for word in phrase if word.unit} - self._colours.keys():
                if unit := view.named(name):
                    self._colours[name] = sides.colour(view, unit.side)
            self.all.append(Entry(commands, phrase))
            if not isinstance(event, _ROUTINE):
                self.main.append(self.all[-1])

    def cut_back(self, commands: int) -> None:
        for entries in (self.all, self.main):
            while entries and entries[-1].commands > commands:
                entries.pop()

    def pieces(self, entry: Entry, die_px: int) -> list[Piece]:
        return [self._piece(word, die_px) for word in entry.phrase]

    def _piece(self, word: words.Word, die_px: int) -> Piece:
        colour = self._colours.get(word.unit, theme.TEXT)
        if word.tone == "die":
            return sprites.die(int(word.text), word.sides, die_px, _DIE_COLOURS.get(colour, theme.TEXT))
        if word.tone == "unit":
            return Span(word.text, colour, "bold")
        return Span(word.text, _TONES[word.tone], "regular" if word.tone in ("plain", "speech") else "bold")
