"""The checker's findings, kept up to date. Those that take a search of the map are worked out in the background."""

from concurrent.futures import Future, ThreadPoolExecutor

from game.content.editing.draft import Draft
from game.content.faults import Fault, Reading
from game.content.reader import parse_level

_PAUSE_SECONDS = 0.25  # a search waits for so long after an edit, in case another follows


class Checker:
    def __init__(self, draft: Draft) -> None:
        self.errors: tuple[Fault, ...] = draft.errors
        self.warnings: tuple[Fault, ...] = draft.warnings
        self._draft, self._checked, self._due = draft, "", 0.0
        self._worker = ThreadPoolExecutor(1)
        self._job: tuple[Draft, Future[Reading]] | None = None

    @property
    def busy(self) -> bool:
        return self._checked != self._draft.source.text

    def update(self, draft: Draft, seconds: float) -> None:
        if draft is not self._draft:
            self._draft, self.errors, self._due = draft, draft.errors, seconds + _PAUSE_SECONDS
        if self._job and self._job[1].done():
            (searched, job), self._job = self._job, None
            if searched is draft:
                self.warnings, self._checked = job.result().warnings, draft.source.text
        if self.busy and self._job is None and seconds >= self._due:
            self._job = draft, self._worker.submit(parse_level, draft.source.text, draft.path)
