"""The lines of the log."""

from typing import NamedTuple

from game.battle import events, words
from game.battle.tips import is_tip, is_told_in
from game.battle.view import View
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle import sides
from game.ui.keys import Keymap
from game.ui.text import Piece, Span

_ROUTINE = (events.InitiativeRolled, events.Moved, events.Sighted, events.Said)
_TONES = {"plain": None, "good": theme.GOOD, "bad": theme.BAD, "heading": theme.ACCENT, "speech": theme.TEXT}
_FOR_A_FOE = {"good": "bad", "bad": "good"}


class Entry(NamedTuple):
    commands: int
    phrase: words.Phrase

    def with_keys(self, keymap: Keymap) -> "Entry":
        """A tip names the keys as they are bound now."""
        if not is_tip(self.phrase[0].unit):
            return self
        return self._replace(phrase=[word._replace(text=keymap.filled_in(word.text)) for word in self.phrase])


class Journal:
    def __init__(self) -> None:
        self.all: list[Entry] = []
        self.main: list[Entry] = []  # without the routine, which would push the blows off the small panel
        self.tip = ""  # stays on the screen while the player acts
        self._colours: dict[str, str] = {}

    def add(self, event: events.Event, view: View, commands: int) -> None:
        if not is_told_in("window", event):
            return
        if isinstance(event, events.Sighted):
            self._colours[event.unit] = sides.colour(view, event.side)
        if isinstance(event, events.Said) and is_tip(event.who):
            self.tip = event.text
        if isinstance(event, events.RoundBegan) and self.main and self.main[-1].phrase[0].tone == "heading":
            self.main.pop()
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
            return sprites.die(int(word.text), word.sides, die_px, sides.die_colour(colour))
        if word.tone == "unit":
            return Span(word.text, colour, "bold")
        tone = _FOR_A_FOE.get(word.tone, word.tone) if colour == theme.FOE else word.tone
        return Span(word.text, _TONES[tone], "regular" if tone in ("plain", "speech") else "bold")
