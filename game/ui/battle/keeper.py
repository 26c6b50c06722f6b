"""Saving from the window, without holding up a frame."""

import io
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from game.battle.history import History
from game.storage import saves
from game.storage.envelope import StorageError

PICTURE_SIZE = (384, 216)
# One thread, so that writes keep their order. The interpreter waits for it before it exits.
_WRITER = ThreadPoolExecutor(1)


def wait_for_writes() -> None:
    _WRITER.submit(int).result()


def _write(write: Callable[[bytes], None], save: saves.Frozen, screen: Surface) -> None:
    picture = io.BytesIO()
    pygame.image.save(pygame.transform.smoothscale(screen, PICTURE_SIZE), picture, "jpg")
    write(save.encoded(picture.getvalue()))


class Keeper:
    def __init__(self, history: History, table: saves.Table) -> None:
        self.history, self.table = history, table
        self.screen = Surface(PICTURE_SIZE, depth=32)
        self._writes: list[tuple[Future[None], str]] = []
        self._autosave_fault = ""

    @property
    def busy(self) -> bool:
        return bool(self._writes)

    def photograph(self, surface: Surface) -> None:
        part = pygame.Rect((0, 0), PICTURE_SIZE).fit(surface.get_rect())
        self.screen = pygame.transform.scale(surface.subsurface(part), (2 * PICTURE_SIZE[0], 2 * PICTURE_SIZE[1]))

    def autosave(self) -> None:
        if not self.table.trial:
            self._begin(partial(saves.write_autosave, self.table), "", "")

    def forget_autosaves(self) -> None:
        wait_for_writes()
        saves.forget_autosaves(self.table, self.history.battle.level)

    def save(self, path: Path, name: str, done: str = "") -> None:
        self._begin(partial(saves.write, path), name, done)

    def _begin(self, write: Callable[[bytes], None], name: str, done: str) -> None:
        self._writes.append(
            (_WRITER.submit(_write, write, saves.Frozen(self.history, self.table, name), self.screen), done)
        )

    def news(self) -> list[str]:
        """What to tell the player of the writes that have ended. An autosave's fault is told once, not each turn."""
        told = []
        while self._writes and self._writes[0][0].done():
            write, done = self._writes.pop(0)
            try:
                write.result()
                told.append(done)
            except StorageError as error:
                if done or str(error) != self._autosave_fault:
                    told.append(f"{error} The battle goes on, but is not saved.")
                self._autosave_fault = self._autosave_fault if done else str(error)
        return [text for text in told if text]
