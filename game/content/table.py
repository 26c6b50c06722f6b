"""Typed values out of a file's tables. A bad value is reported and gives the default, so that the reading goes on."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from game.content.faults import Address, Report
from game.content.level import Area
from game.content.spelling import match
from game.grid.terrain import Tile
from game.names import did_you_mean, keyword, spoken

# A Tiled map can give these as its properties. Each is also the name of a field of Level.
SETTINGS = ("name", "description", "rules", "options", "theme", "dark", "hidden_start", "own_tiles")
# These belong to the level as a whole, and TOML gives them to whichever table they stand under.
TOP_KEYS = (*SETTINGS, "alliances", "map", "tiled")
MAX_NAME, MAX_TEXT, MAX_ENTRIES = 80, 4000, 1000
_MOST_LISTED = 14
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

Size = tuple[int, int]


def shown(value: object) -> str:
    """A value much as it was typed."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else f"{text[:57]}..."


def hint(text: str, keywords: Collection[str], otherwise: str = "", speak: bool = True) -> str:
    """The cure for an unknown word: the nearest choice, or else the choices."""
    choices = [spoken(word) if speak else word for word in keywords]
    listed = f" Use one of: {', '.join(choices)}." if 0 < len(choices) <= _MOST_LISTED else ""
    return did_you_mean(text, choices) or listed or f" {otherwise or 'See docs/levels.md for the choices.'}"


class Value:
    """One value of a file. If it is missing, it is false and each reader gives its default."""

    def __init__(self, report: Report, address: Address, raw: Any, label: str) -> None:
        self.report, self.address, self.raw, self.label = report, address, raw, label

    def __bool__(self) -> bool:
        return self.raw is not None

    def error(self, message: str, at: Tile | None = None) -> None:
        self.report.error(self.address, f"{self.label}: {message}", at)

    def warn(self, message: str, at: Tile | None = None) -> None:
        self.report.warn(self.address, f"{self.label}: {message}", at)

    def refuse(self, wanted: str) -> None:
        if self:
            self.error(f"{shown(self.raw)} is not {wanted}.")

    def text(self, default: str = "", longest: int = MAX_TEXT) -> str:
        if not isinstance(self.raw, str):
            self.refuse('text. Write it in quotes, "like this"')
        elif len(self.raw) > longest:
            self.error(f"{shown(self.raw)} is longer than the limit of {longest} characters.")
        elif _CONTROL.search(self.raw):
            self.error(f"{shown(self.raw)} holds a control character. Delete it, or double the backslash.")
        else:
            return self.raw.strip()
        return default

    def name(self, default: str = "") -> str:
        if isinstance(self.raw, str) and not self.raw.strip():
            self.refuse("a name. Write one, or remove the line")
        return unicodedata.normalize("NFC", " ".join(self.text(longest=MAX_NAME).split())) or default

    def flag(self, default: bool = False) -> bool:
        if isinstance(self.raw, bool):
            return self.raw
        self.refuse("true or false, written without quotes")
        return default

    def whole(self, default: int = 0, low: int = 0, high: int = 99) -> int:
        if type(self.raw) is int and low <= self.raw <= high:
            return self.raw
        self.refuse(f"a whole number from {low} to {high}{self._unquote()}")
        return default

    def metres(self, default: float, low: int, high: int) -> float:
        if type(self.raw) in (int, float) and low <= self.raw <= high:
            return int(self.raw) if self.raw == int(self.raw) else float(self.raw)
        self.refuse(f"a number of metres from {low} to {high}{self._unquote()}")
        return default

    def _unquote(self) -> str:
        return ". Write just the number, without quotes" if isinstance(self.raw, str) else ""

    def choice(self, keywords: Collection[str], default: str = "", otherwise: str = "") -> str:
        if not isinstance(self.raw, str):
            self.text()
        elif found := match(self.raw, keywords):
            return found
        else:
            self.error(f"{shown(self.raw)} is unknown.{hint(self.raw, keywords, otherwise)}")
        return default

    def each(self) -> list["Value"]:
        """The members of a list. A single value counts as a list of one."""
        if not isinstance(self.raw, list):
            return [self] if self else []
        if len(self.raw) > MAX_ENTRIES:
            self.error(f"the list has {len(self.raw)} entries, and the limit is {MAX_ENTRIES}.")
            return []
        return [Value(self.report, (*self.address, n), raw, self.label) for n, raw in enumerate(self.raw)]

    def choices(self, keywords: Collection[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (value.choice(keywords) for value in self.each()))))

    def tile(self, size: Size) -> Tile | None:
        if not _is_numbers(self.raw, 2):
            self.refuse("a tile. Write [column, row] in whole numbers, counted from 0 at the top left")
            return None
        x, y = self.raw
        if 0 <= x < size[0] and 0 <= y < size[1]:
            return x, y
        self.error(f"{shown(self.raw)} is outside the map, which runs from [0, 0] to [{size[0] - 1}, {size[1] - 1}].")
        return None

    def tiles(self) -> list["Value"]:
        return [self] if _is_numbers(self.raw, 2) else self.each()

    def area(self, size: Size) -> Area | None:
        corners = self.tiles()
        if _is_numbers(self.raw, 4):
            corners = [Value(self.report, self.address, raw, self.label) for raw in (self.raw[:2], self.raw[2:])]
        if len(corners) not in (1, 2):
            self.refuse("an area. Write one tile, [3, 4], or two corners, [[3, 4], [6, 8]]")
            return None
        tiles = [tile for corner in corners if (tile := corner.tile(size))]
        if len(tiles) < len(corners):
            return None
        columns, rows = zip(*tiles, strict=True)
        return min(columns), min(rows), max(columns), max(rows)

    def entries(self) -> Iterator[tuple[str, "Value"]]:
        """The members of a table whose keys are the author's own."""
        if not isinstance(self.raw, dict):
            self.refuse(f"a table. Write [{self.label}] on a line of its own, and its entries below")
        elif len(self.raw) > MAX_ENTRIES:
            self.error(f"the table has {len(self.raw)} entries, and the limit is {MAX_ENTRIES}.")
        else:
            for key, raw in self.raw.items():
                value = Value(self.report, (*self.address, key), raw, f"{self.label} {shown(key)}")
                if isinstance(raw, dict) or not value.misplaced(key):
                    yield key, value

    def misplaced(self, key: str) -> bool:
        """Reports a key of the level's own that has slipped under a heading."""
        if keyword(key) not in TOP_KEYS or len(self.address) < 2:
            return False
        top, below = self.address[:2]
        heading = f"[[{top}]]" if isinstance(below, int) else f"[{'.'.join(map(str, self.address[:-1]))}]"
        self.report.error(self.address, f"{key} must stand above {heading}, before the first heading of the file.")
        return True

    def table(self, keys: Collection[str]) -> "Table":
        if not isinstance(self.raw, dict):
            self.refuse(f"a table. Write {{ {next(iter(keys))} = ... }}")
        return Table(self.report, self.address, self.raw if isinstance(self.raw, dict) else {}, keys, self.label)

    def tables(self, keys: Collection[str]) -> list["Table"]:
        """What is not a table is reported and left out."""
        tables = [(value, value.table(keys)) for value in self.each()]
        return [table for value, table in tables if isinstance(value.raw, dict)]


class Table:
    """A table with known keys. Unknown ones are reported at once."""

    def __init__(
        self, report: Report, address: Address, data: Mapping[str, Any], keys: Collection[str], label: str
    ) -> None:
        self.report, self.address, self.data, self.label = report, address, data, label
        self._typed: dict[str, str] = {}
        self._hints = ""
        for typed in data:
            key = match(typed, keys)
            if key is None:
                self._unknown(typed, keys)
            elif key in self._typed:
                self.error(f"{typed} is given twice, the first time as {self._typed[key]}. Remove one.", typed)
            else:
                self._typed[key] = typed

    def _unknown(self, typed: str, keys: Collection[str]) -> None:
        if not Value(self.report, (*self.address, typed), None, typed).misplaced(typed):
            cure = hint(typed, keys, "See docs/levels.md for the keys.", speak=False)
            self._hints += cure
            self.error(f"the key {shown(typed)} is unknown.{cure}", typed)

    def __contains__(self, key: str) -> bool:
        return key in self._typed

    def __getitem__(self, key: str) -> Value:
        typed = self._typed.get(key)
        return Value(self.report, (*self.address, typed or key), self.data[typed] if typed else None, key)

    def need(self, key: str, example: str) -> Value:
        """A key that is only misspelt is not reported again as missing."""
        if key not in self and f'"{key}"' not in self._hints:
            self.error(f"{key} is missing. Add a line such as: {key} = {example}")
        return self[key]

    def error(self, message: str, *keys: str) -> None:
        self.report.error((*self.address, *keys), f"{self.label}: {message}")

    def warn(self, message: str, at: Tile | None = None) -> None:
        self.report.warn(self.address, message, at)


def _is_numbers(raw: object, count: int) -> bool:
    return isinstance(raw, list) and len(raw) == count and all(type(number) is int for number in raw)
