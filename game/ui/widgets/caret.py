"""Editing a string with the keyboard: the cursor, the selection, the clipboard and undo."""

import re
import unicodedata
from collections import deque
from contextlib import suppress

import pygame

_WORD_AHEAD, _WORD_BEHIND = re.compile(r"\W*\w*"), re.compile(r"\w*\W*\Z")


class Caret:
    def __init__(self, text: str, limit: int, multiline: bool) -> None:
        self.text, self.limit, self.multiline = text, limit, multiline
        self.at = self.anchor = len(text)
        self.first = 0  # the first line in sight or, in a single line, the first character
        self.overflowed = False
        self._history: deque[tuple[str, int]] = deque(maxlen=200)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.at, self.anchor), max(self.at, self.anchor)

    def move(self, to: int, selecting: bool = False) -> None:
        self.at = max(0, min(len(self.text), to))
        self.anchor = self.anchor if selecting else self.at

    def insert(self, typed: str) -> None:
        """Replaces the selection. What would pass the limit is refused whole."""
        typed = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", typed)).replace("\t", " ")
        typed = typed if self.multiline else typed.strip("\n").replace("\n", " ")
        typed = re.sub("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]", "", typed)
        start, end = self.selection
        text = self.text[:start] + typed + self.text[end:]
        self.overflowed = len(text) > max(self.limit, len(self.text))
        if not self.overflowed and (typed or start < end):
            self._history.append((self.text, self.at))
            self.text = text
            self.move(start + len(typed))

    def press(self, key: int, mod: int, line: tuple[int, int]) -> None:
        """`line` gives where the cursor's line starts and ends."""
        shift = bool(mod & pygame.KMOD_SHIFT)
        chord = bool(mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not mod & pygame.KMOD_ALT
        start, end = self.selection
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            ahead = key == pygame.K_RIGHT
            self.move((end if ahead else start) if start < end and not shift else self._next(ahead, chord), shift)
        elif key in (pygame.K_HOME, pygame.K_END):
            self.move(((0, len(self.text)) if chord else line)[key == pygame.K_END], shift)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.move(self._next(key == pygame.K_DELETE, chord), selecting=True)
            self.insert("")
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.insert("\n")
        elif chord:
            with suppress(pygame.error, UnicodeError):  # there may be no clipboard, or no text on it
                self._chord(key)

    def _next(self, ahead: bool, by_word: bool) -> int:
        if not by_word:
            return self.at + (1 if ahead else -1)
        behind = max(0, self.at - 200)
        word = _WORD_AHEAD.match(self.text, self.at) if ahead else _WORD_BEHIND.search(self.text, behind, self.at)
        return word.span()[ahead] if word else self.at

    def _chord(self, key: int) -> None:
        start, end = self.selection
        if key == pygame.K_a:
            self.anchor, self.at = 0, len(self.text)
        elif key in (pygame.K_c, pygame.K_x) and start < end:
            pygame.scrap.put_text(self.text[start:end])
            if key == pygame.K_x:
                self.insert("")
        elif key == pygame.K_v and (pasted := pygame.scrap.get_text()):
            self.insert(pasted)
        elif key == pygame.K_z and self._history:
            self.text, at = self._history.pop()
            self.move(at)
