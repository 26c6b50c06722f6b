"""A level's text with all that can be read from it, faults or no."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from game.content import reader
from game.content.drawing import Drawing
from game.content.editing.source import Source, listed
from game.content.faults import Address, Fault, Report, Unreadable
from game.content.ground import Mark
from game.content.legend import Meaning, read_legend
from game.content.level import Area, inside
from game.content.syntax import parse_toml
from game.content.table import Table, Value
from game.grid.grid import Grid
from game.grid.terrain import Tile

Sort = Literal["level", "start", "unit", "object", "objective", "trigger"]


class Subject(NamedTuple):
    """A part of the level that has a form: starts, units and objects are numbered as in Level, the rest as written."""

    sort: Sort
    number: int = 0


LEVEL = Subject("level")


class Refused(Exception):
    """Its message says why the edit was not made."""


class Faulty(Refused):
    """The text cannot be read as far as a map."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults[-1].message)


class Draft:
    """Never changes. Where there are `errors`, `level` has defaults in their place, and is only good for showing."""

    def __init__(self, source: Source, path: Path) -> None:
        self.source, self.path = source, path
        report = Report()
        try:
            data, lines = parse_toml(source.text, report)
            if report.errors:
                raise Unreadable
            top = Table(report, (), data, reader.LEVEL_KEYS, "level")
            self.definitions = reader.read_definitions(top, path.parent)
            settings = reader.read_settings(top, path)
            self._scene = reader.read_scene(top, lines, self.definitions)
            self.level = reader.assemble(settings, top, self._scene, self.definitions, advise=False)
            self.legend: dict[str, Meaning] = {} if self.level.tiled else read_legend(top["legend"], self.definitions)
            self.drawn_rows = [] if self.level.tiled else Drawing(top["map"], lines).rows
        except Unreadable:
            raise Faulty(report.errors) from None
        _, self.errors, self.warnings, _ = report.reading(None)
        self.grid = Grid(self.level.layout)
        self.size = self.grid.width, self.grid.height

    def edited(self, source: Source) -> "Draft":
        return self if source.text == self.source.text else Draft(source, self.path)

    def tables(self, heading: str) -> list[int]:
        """The indices of what is written under a heading such as [[unit]]."""
        return [n for n, table in enumerate(listed(self.source.get(heading))) if isinstance(table, dict)]

    def is_drawn(self, subject: Subject) -> bool:
        """Whether the map itself places it."""
        return subject.sort == "start" or subject.number < len(self._marks(subject.sort))

    def keys_of(self, subject: Subject) -> Mapping[str, Any]:
        """All that is written of a unit or an object, here or in a Tiled map."""
        if self.is_drawn(subject):
            return self._marks(subject.sort)[subject.number].table.data
        return dict(self.source.get(*self.address(subject) or ()))

    def address(self, subject: Subject) -> Address | None:
        """Where its keys are written, unless that is in a Tiled map. A legend's entry may stand for others too."""
        sort, number = subject
        if sort in ("level", "start"):
            return () if sort == "level" else None
        marks = self._marks(sort)
        if number >= len(marks):
            return sort, self._tables[sort][number - len(marks)]
        address = marks[number].table.address
        return address if address[:1] == self.source.typed(("legend",)) else None

    def subjects(self, sort: Sort) -> list[Subject]:
        level = self.level
        counts = {"level": 1, "start": len(level.starts), "unit": len(level.units), "object": len(level.things)}
        return [Subject(sort, n) for n in range(counts[sort] if sort in counts else len(self._tables[sort]))]

    def tile_of(self, subject: Subject) -> Tile | None:
        return self._tiles.get(subject)

    def pieces_at(self, tile: Tile) -> list[Subject]:
        return [subject for subject, at in self._tiles.items() if at == tile]

    def areas_at(self, tile: Tile) -> list[Subject]:
        """The objectives and triggers whose area holds the tile."""
        subjects = (*self.subjects("objective"), *self.subjects("trigger"))
        areas = ((subject, self.area_at(*self.address(subject) or (), "area")) for subject in subjects)
        return [subject for subject, area in areas if area and inside(area, tile)]

    def area_at(self, *address: str | int) -> Area | None:
        return Value(Report(), address, self.source.get(*address), "").area(self.size)

    def route_at(self, *address: str | int) -> list[Tile]:
        points = Value(Report(), address, self.source.get(*address), "").tiles()
        return [tile for point in points if (tile := point.tile(self.size))]

    def subject_of(self, fault: Fault) -> Subject | None:
        """What a finding is about, if that has a form."""
        for sort in ("unit", "object", "objective", "trigger"):
            for subject in self.subjects(sort):
                if (address := self.address(subject)) and fault.line in self.source.lines_of(address):
                    return subject
        return next(iter(self.pieces_at(fault.at)), None) if fault.at else None

    def _marks(self, sort: Sort) -> list[Mark]:
        return {"unit": self._scene.units, "object": self._scene.things}.get(sort, [])

    @cached_property
    def _tables(self) -> dict[str, list[int]]:
        return {sort: self.tables(sort) for sort in ("unit", "object", "objective", "trigger")}

    @cached_property
    def _tiles(self) -> dict[Subject, Tile]:
        level = self.level
        tiles = {Subject("unit", n): unit.at for n, unit in enumerate(level.units)}
        tiles |= {Subject("start", n): at for n, at in enumerate(level.starts)}
        tiles |= {Subject("object", n): thing.at for n, thing in enumerate(level.things)}
        return {subject: at for subject, at in tiles.items() if at in self.grid}
