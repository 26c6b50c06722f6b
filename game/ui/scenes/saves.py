"""The saves and replays, each with its picture, level, round and date."""

import io
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Surface

from game.battle.words import result
from game.folders import home
from game.storage import saves, slots
from game.storage.envelope import StorageError
from game.ui import theme
from game.ui.battle.keeper import wait_for_writes
from game.ui.scenes.files import FileBrowser
from game.ui.scenes.message import confirm
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui

_ROW = 96
_TABS = {"Saves": slots.saves, "Replays": slots.replays}


@lru_cache(maxsize=24)
def _thumbnail(jpeg: bytes, size: tuple[int, int]) -> Surface | None:
    try:
        return pygame.transform.smoothscale(pygame.image.load(io.BytesIO(jpeg)), size)
    except (pygame.error, ValueError):
        return None


class SaveList(Page):
    def __init__(self) -> None:
        self.tab, self.selected = "Saves", 0
        self.paths: list[Path] = []
        self._read: dict[Path, saves.About | str] = {}

    def enter(self) -> None:
        wait_for_writes()
        self.paths, self._read = _TABS[self.tab](), {}

    def _about(self, path: Path) -> saves.About | str:
        """Read only when its row comes into sight."""
        if path not in self._read:
            try:
                self._read[path] = saves.about(path)
            except StorageError as error:
                self._read[path] = str(error).replace(str(path), "This file")
        return self._read[path]

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "Load", 940, 800)
        if (tab := ui.tabs(body.cut_top(30 if ui.cramped else theme.ROW), list(_TABS), self.tab)) != self.tab:
            self.tab, self.selected = tab, 0
            self.enter()
        self.selected, opened = ui.listbox(
            body,
            "saves",
            self.paths,
            self.selected,
            lambda row, path: self._row(ui, row, path),
            80 if ui.cramped else _ROW,
        )
        if not self.paths:
            ui.label(body, "Nothing is here yet.", colour=theme.DIM, align="centre")
        reason = "" if self.paths else "Nothing is here yet."
        if ui.button(foot.cut_left(130), "Open a file"):
            self.app.push(FileBrowser("Load", home(), self.app.open_file, newest_first=True))
        if ui.button(foot.cut_right(130), "Load", primary=True, reason=reason) or (opened and self.tab == "Saves"):
            self.app.open_file(self.paths[self.selected])
        if ui.button(foot.cut_right(130), "Watch", reason=reason) or (opened and self.tab == "Replays"):
            from game.ui.launch import watch_file

            watch_file(self.app, self.paths[self.selected])
        if ui.button(foot.cut_right(130), "Delete", reason=reason):
            path = self.paths[self.selected]
            confirm(self.app, "Delete it?", f"{path.name} will be gone for good.", "Delete", lambda: self._delete(path))

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.app.refuse(f"Could not delete {path}: {error.strerror}.")
        self.enter()

    def _row(self, ui: Ui, row: Box, path: Path) -> None:
        about, row = self._about(path), row.inset(0, 6)
        frame = row.cut_left(row.h * 16 // 9, 16)
        ui.plate(frame)
        if isinstance(about, str):
            ui.label(row.cut_top(28, 0), path.name, theme.LARGE, style="bold")
            ui.paragraph(row, about[: 110 if ui.cramped else 160], 15, theme.BAD)
            return
        if picture := _thumbnail(about.picture, ui.px(frame).size):
            ui.image(frame, picture)
        automatic = {slots.autosave(): "Autosave", slots.autosave(previous=True): "Previous autosave"}
        name, level, date = row.rows(3, 0)
        ui.label(name, about.name or automatic.get(path, about.level), theme.LARGE, style="bold")
        ui.label(level, f"{about.level}, round {about.round}" + (f". {result(about.winner)}" if about.winner else ""))
        ui.label(date, f"{about.date.astimezone():%d %B %Y, %H:%M}".lstrip("0"), 15, theme.DIM)
