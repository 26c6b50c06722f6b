"""Offers to reload the level when its file changes."""

from pathlib import Path

from game.storage.saves import Table
from game.ui.scene import Scene
from game.ui.scenes.message import Message

_SECONDS = 1


class LevelWatcher:
    def __init__(self, table: Table) -> None:
        self._path = Path(table.source) if table.source and not table.campaign else None
        self._stamp = self._read_stamp()
        self._next_look = 0.0

    def _read_stamp(self) -> int | None:
        try:
            return self._path.stat().st_mtime_ns if self._path else None
        except OSError:
            return None

    def check(self, scene: Scene, rules: str, options: tuple[str, ...]) -> None:
        app, path = scene.app, self._path
        if not path or app.seconds < self._next_look or app.scenes[-1] is not scene:
            return
        self._next_look = app.seconds + _SECONDS
        if (stamp := self._read_stamp()) not in (None, self._stamp):
            self._stamp = stamp
            answers = {"Reload": lambda: app.open_file(path, rules, options), "Play on": None}
            app.push(Message("The level has changed", f"{path.name} was saved again. Start it afresh?", answers))
