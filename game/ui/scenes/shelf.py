"""The levels and their pictures, read and painted in the background so that the list never freezes."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from pygame import Surface

from game.content.library import Entry, levels
from game.ui.scene import AT_REST
from game.ui.scenes.page import Page

Size = tuple[int, int]
TUTORIAL = "tutorial"
_KEPT_LARGE, _KEPT_SMALL = 6, 200
_LOADING_RATE = 30


class Shelf:
    """One job runs at a time. It returns a function, which puts its result in place on the window's thread."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._worker = ThreadPoolExecutor(1)
        self._job: Future[Callable[[], None]] | None = None
        self._outdated = True
        self._pictures: dict[bool, dict[tuple[Path, Size], Surface]] = {True: {}, False: {}}
        self._wanted: list[tuple[bool, Entry, Size]] = []

    @property
    def busy(self) -> bool:
        return self._job is not None or self._outdated or bool(self._wanted)

    def refresh(self) -> None:
        self._outdated = True

    def picture(self, entry: Entry, size: Size, urgent: bool) -> Surface | None:
        """Nothing until it has been painted: ask again each frame."""
        picture = self._pictures[urgent].get((entry.path, size))
        if picture is None:
            self._wanted.append((urgent, entry, size))
        return picture

    def work(self) -> None:
        wanted, self._wanted = self._wanted, []
        if self._job and self._job.done():
            job, self._job = self._job, None
            job.result()()
            wanted = [want for want in wanted if (want[1].path, want[2]) not in self._pictures[want[0]]]
        if self._job is None and self._outdated:
            self._job, self._outdated = self._worker.submit(self._read), False
        elif self._job is None and wanted:
            self._job = self._worker.submit(self._paint, *max(wanted, key=lambda want: want[0]))

    def rest(self) -> None:
        """Waits for the job in hand, since the next scene may paint with the same sprites."""
        if self._job:
            wait([self._job])

    def _read(self) -> Callable[[], None]:
        entries = sorted(levels(), key=lambda entry: (not entry.shipped, entry.id != TUTORIAL, entry.pack is not None))

        def adopt() -> None:
            if entries != self.entries:
                self.entries, self._pictures = entries, {True: {}, False: {}}

        return adopt

    def _paint(self, urgent: bool, entry: Entry, size: Size) -> Callable[[], None]:
        from game.ui.board.picture import preview

        assert entry.level
        picture = preview(entry.level, size)

        def adopt() -> None:
            if entry not in self.entries:
                return
            kept = self._pictures[urgent]
            kept[entry.path, size] = picture
            if len(kept) > (_KEPT_LARGE if urgent else _KEPT_SMALL):
                del kept[next(iter(kept))]

        return adopt


class ShelfPage(Page):
    """A screen that keeps its shelf at work."""

    shelf: Shelf

    def leave(self) -> None:
        self.shelf.rest()

    def frame_rate(self) -> int:
        return _LOADING_RATE if self.shelf.busy else AT_REST

    def update(self, dt: float) -> None:
        self.shelf.work()
