"""Undo and redo."""

import zlib
from collections import deque
from collections.abc import Hashable

from game.content.editing.draft import Draft
from game.content.editing.source import Source

MOST_STEPS = 1000


class History:
    """Each step is the whole text, packed: a map of 512 x 512 takes a few kilobytes."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.undone: deque[bytes] = deque()
        self.done: deque[bytes] = deque(maxlen=MOST_STEPS)
        self._topic: Hashable = None

    def adopt(self, draft: Draft, topic: Hashable = None) -> None:
        """Edits on one topic in a row, such as the letters of a name, are undone together."""
        if draft.source.text != self.draft.source.text:
            if topic is None or topic != self._topic:
                self.done.append(self._packed())
            self.undone.clear()
            self._topic = topic
        self.draft = draft

    def undo(self) -> None:
        self._step(self.done, self.undone)

    def redo(self) -> None:
        self._step(self.undone, self.done)

    def _step(self, origin: deque[bytes], other: deque[bytes]) -> None:
        if origin:
            draft = self.draft.edited(Source(zlib.decompress(origin[-1]).decode()))
            origin.pop()
            other.append(self._packed())
            self.draft, self._topic = draft, None

    def _packed(self) -> bytes:
        return zlib.compress(self.draft.source.text.encode(), 1)
