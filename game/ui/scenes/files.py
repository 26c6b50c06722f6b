"""A file browser inside the game, since pygame has no system dialog."""

import os
import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from game.content.library import user_folder
from game.folders import LEVELS, home
from game.storage.slots import SUFFIX
from game.ui import theme
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui

PLAYABLE = (".toml", ".tmx", ".tmj", ".json", SUFFIX)


def levels_folder() -> Path:
    """Where to begin looking for a level."""
    return user_folder() if user_folder().is_dir() else Path.cwd()


class _Row(NamedTuple):
    path: Path
    is_folder: bool
    changed: float


class FileBrowser(Page):
    """Stays on the stack beneath whatever `choose` opens, so a faulty file leads back to it, unless `closes`."""

    def __init__(
        self,
        title: str,
        folder: Path,
        choose: Callable[[Path], object],
        suffixes: Collection[str] = PLAYABLE,
        newest_first: bool = False,
        closes: bool = False,
    ) -> None:
        self.title, self.choose, self.suffixes = title, choose, tuple(suffixes)
        self.newest_first, self.closes = newest_first, closes
        self.folder, self.typed = folder.absolute(), ""
        self.rows: list[_Row] = []
        self.selected, self.fault, self.all_files = 0, "", False

    def enter(self) -> None:
        self._show(self.folder, self.rows[self.selected].path if self.rows else None)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, self.title, 1100, 760)
        top = body.cut_top(theme.ROW, 12)
        at_root = "This is the top folder." if self.folder.parent == self.folder else ""
        if ui.button(top.cut_left(theme.ROW), "Up one folder", mark="up", reason=at_root):
            self._show(self.folder.parent, self.folder)
        self.typed = ui.text_field(top, "Path", self.typed, caption=0, limit=1000, tip="Type a path, then Enter.")
        self._places(ui, body.cut_left(140, 8) if ui.cramped else body.cut_left(170, 16))
        ui.plate(body, f"{theme.WELL}90")
        if self.rows:
            self.selected, opened = ui.listbox(body.inset(6), "files", self.rows, self.selected, self._row)
        else:
            opened = False
            ui.paragraph(body.inset(24), self.fault or "There is nothing to open here.", colour=theme.DIM)
        reason = "" if self.rows else "There is nothing to open here."
        if ui.button(foot.cut_right(160, 24), "Open", primary=True, reason=reason) or opened:
            self._open(self.rows[self.selected].path)
        if ui.toggle(foot.cut_right(170), "Show all files", self.all_files) != self.all_files:
            self.all_files = not self.all_files
            self.enter()

    def act(self, action: str) -> None:
        if action == "confirm":
            # Unlike Path.expanduser, this leaves an unknown "~name" as it is.
            self._open(self.folder / os.path.expanduser(self.typed.strip().strip("\"'")))  # noqa: PTH111
        else:
            super().act(action)

    def _places(self, ui: Ui, column: Box) -> None:
        places = {
            "Saves": home() / "saves",
            "My levels": home() / "levels",
            "Game's levels": LEVELS,
            "Home folder": Path.home(),
            "Current folder": Path.cwd(),
        }
        for label, folder in places.items():
            if ui.button(column.cut_top(theme.ROW), label, selected=folder == self.folder):
                self._show(folder)

    def _row(self, box: Box, row: _Row) -> None:
        ui = self.ui
        ui.mark(
            box.cut_left(22), "folder" if row.is_folder else "page", theme.ACCENT if row.is_folder else theme.DIM, 18
        )
        if not row.is_folder:
            changed = time.strftime("%Y-%m-%d  %H:%M", time.localtime(max(0, row.changed)))
            ui.label(box.cut_right(130), changed, theme.SMALL, theme.DIM, align="right")
        ui.label(box, row.path.name)

    def _open(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long or out of reach)
            self._show(path.resolve())
            self.ui.give_focus("files")
        elif not os.path.lexists(path):
            self.app.refuse(f"There is no file or folder {path}")
        else:
            if self.closes:
                self.close()
            self.choose(path)

    def _show(self, folder: Path, select: Path | None = None) -> None:
        self.folder, self.typed, self.rows, self.fault = folder, str(folder), [], ""
        try:
            with os.scandir(folder) as found:
                self.rows = [row for each in found if (row := self._listed(each))]
        except FileNotFoundError:
            self.fault = "Nothing has been put here yet."
        except OSError as error:
            self.fault = f"This folder cannot be read ({error.strerror})."
        self.rows.sort(key=lambda row: (not row.is_folder, -row.changed * self.newest_first, row.path.name.casefold()))
        self.selected = next((n for n, row in enumerate(self.rows) if row.path == select), 0)
        self.ui.scroll_to_top("files")

    def _listed(self, entry: os.DirEntry[str]) -> _Row | None:
        if entry.name.startswith(".") and not self.all_files:
            return None
        try:
            if entry.is_dir():
                return _Row(Path(entry), True, 0)
            wanted = entry.is_file() and (self.all_files or entry.name.lower().endswith(self.suffixes))
            return _Row(Path(entry), False, entry.stat().st_mtime) if wanted else None
        except OSError:
            return None
