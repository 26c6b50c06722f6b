"""Autosaves and the replay of a battle in text. They are written on another thread, so no turn waits for the disk."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from game.battle.history import History
from game.storage import saves, slots
from game.storage.envelope import StorageError


class Keeper:
    """Only for a person at a terminal, who is `attended`: a script must not write over their autosave."""

    def __init__(self, history: History, table: saves.Table, attended: bool) -> None:
        self._history, self._table, self._attended = history, table, attended
        self._writer = ThreadPoolExecutor(1)  # one, so that writes keep their order
        self._writes: list[Future[None]] = []
        self._start = self._kept = self._progress()
        self._fault = ""

    def __enter__(self) -> "Keeper":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Ctrl+C may have cut a command short. After a failure, the rescue keeps the battle."""
        if kind is KeyboardInterrupt and self._attended:
            self._history.recover()
        if kind in (None, KeyboardInterrupt):
            self._autosave()
            if self._progress() != self._start:
                self._begin(partial(saves.write, slots.new_replay(self._history.battle.level.name)))
        self._writer.shutdown()
        self._tell_faults()
        # A campaign takes in a mission's result only in the window, which needs the autosave for that.
        if self._attended and self._history.battle.state.winner and not self._table.campaign and not kind:
            saves.forget_autosaves(self._table, self._history.battle.level)

    def after_line(self) -> None:
        if self._progress()[0] != self._kept[0]:
            self._autosave()
        self._tell_faults()

    def _progress(self) -> tuple[object, object]:
        """The latest turn, and the latest command: after an undo, their number alone may be as it was."""
        record = self._history.record
        return (len(record.marks), record.marks[-1:]), (len(record.commands), record.commands[-1:])

    def _autosave(self) -> None:
        if self._progress() != self._kept and not self._history.battle.state.winner:
            self._begin(partial(saves.write_autosave, self._table))
        self._kept = self._progress()

    def _begin(self, write: Callable[[bytes], None]) -> None:
        if self._attended:
            save = saves.Frozen(self._history, self._table)
            self._writes.append(self._writer.submit(lambda: write(save.encoded())))

    def _tell_faults(self) -> None:
        """Each only once, and not every turn."""
        while self._writes and self._writes[0].done():
            try:
                self._writes.pop(0).result()
            except StorageError as error:
                if str(error) != self._fault:
                    print(error, file=sys.stderr)
                self._fault = str(error)
