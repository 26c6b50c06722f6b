"""Decoding and scaling pictures on another thread, before they are asked for. Both let go of the interpreter."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

Made = TypeVar("Made")
WORKER = ThreadPoolExecutor(1)


class Ahead(Generic[Made]):
    def __init__(self, make: Callable[[str], Made]) -> None:
        self._make = make
        self._coming: dict[str, Future[Made]] = {}

    @property
    def busy(self) -> bool:
        return not all(future.done() for future in self._coming.values())

    def expect(self, names: Iterable[str]) -> None:
        """Whatever was expected before, and is not among these, is let go."""
        before, self._coming = self._coming, {}
        for name in dict.fromkeys(names):
            self._coming[name] = before.pop(name) if name in before else WORKER.submit(self._make, name)
        for future in before.values():
            future.cancel()

    def take_finished(self) -> dict[str, Made]:
        return {name: self.take(name) for name, future in list(self._coming.items()) if future.done()}

    def take(self, name: str) -> Made:
        """Made here and now, if the other thread has not yet come to it."""
        future = self._coming.pop(name, None)
        return future.result() if future and not future.cancel() else self._make(name)
