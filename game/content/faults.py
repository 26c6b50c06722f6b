"""What reading a file finds wrong with it."""

import copy
from collections.abc import Callable
from typing import NamedTuple

from game.content.level import Level
from game.grid.terrain import Tile

MAX_FAULTS = 100

Address = tuple[str | int, ...]  # the keys and indices that lead to a value


class Fault(NamedTuple):
    line: int
    message: str
    at: Tile | None = None  # the tile that it is about, if there is one

    def located(self, file: object) -> str:
        return f"{file}:{self.line}: {self.message}"


class Reading(NamedTuple):
    """There is a level exactly when there are no errors."""

    level: Level | None
    errors: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()
    notes: tuple[str, ...] = ()  # what was inferred from a Tiled map


class Unreadable(Exception):
    """Ends the reading. The report already says why."""


class Report:
    """Gathers faults. `locate` gives the line of a value, and is not called for a sound file."""

    def __init__(self) -> None:
        self.errors: list[Fault] = []
        self.warnings: list[Fault] = []
        self.notes: list[str] = []
        self._lenient = False
        self.locate: Callable[[Address], int] = lambda _: 1
        self._place: Callable[[Fault], Fault] = lambda fault: fault

    def of_file(self, name: str, where: Address | int) -> "Report":
        """For a file that this one draws in: its faults are reported here, with their own file and line."""
        other = Report()
        other.errors, other.warnings, other.notes = self.errors, self.warnings, self.notes
        other._place = lambda fault: self._fault(where, f"In {name}, line {fault.line}: {fault.message}", fault.at)
        return other

    def lenient(self) -> "Report":
        """For a Tiled map's properties: errors are only warnings, and an address starts with its line."""
        other = copy.copy(self)
        other._lenient, other.locate = True, lambda address: int(address[0])
        return other

    def error(self, where: Address | int, message: str, at: Tile | None = None) -> None:
        if self._lenient:
            self.warn(where, message, at)
        elif len(self.errors) >= MAX_FAULTS:
            raise self.fatal(where, f"The check stops here, after {MAX_FAULTS} faults. Mend those first.")
        elif (fault := self._fault(where, message, at)) not in self.errors:
            self.errors.append(fault)

    def warn(self, where: Address | int, message: str, at: Tile | None = None) -> None:
        if not self.enough_warnings and (fault := self._fault(where, message, at)) not in self.warnings:
            self.warnings.append(fault)

    @property
    def enough_warnings(self) -> bool:
        return len(self.warnings) >= MAX_FAULTS

    def fatal(self, where: Address | int, message: str) -> Unreadable:
        """To be raised."""
        self.errors.append(self._fault(where, message, None))
        return Unreadable()

    def reading(self, level: Level | None) -> Reading:
        return Reading(None if self.errors else level, _by_line(self.errors), _by_line(self.warnings), (*self.notes,))

    def _fault(self, where: Address | int, message: str, at: Tile | None) -> Fault:
        return self._place(Fault(where if isinstance(where, int) else self.locate(where), printable(message), at))


def printable(text: str) -> str:
    """Users' text goes to terminals, where a control character would be obeyed, and where a fault is one line."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _by_line(faults: list[Fault]) -> tuple[Fault, ...]:
    return tuple(sorted(faults, key=lambda fault: fault.line))
