"""The map as it is drawn in a level's text."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cached_property

from game.content.faults import Unreadable
from game.content.ground import Ground, Mark, Scene
from game.content.legend import Meaning
from game.content.level import MAX_TILES_ACROSS, MAX_UNITS
from game.content.lines import Lines
from game.content.table import Value
from game.grid.terrain import Tile

_MOST_ALIKE = 5  # faults of one sort that are worth listing


class Drawing:
    """The rows of `map`, without the blank lines around them and the indentation that they share."""

    def __init__(self, value: Value, lines: Lines) -> None:
        self._value, self._lines, self._report = value, lines, value.report
        if not isinstance(value.raw, str):
            raise value.report.fatal(value.address, "map: write the rows as text, between two lines of '''.")
        body = value.raw.rstrip()
        self._blank_above = body.count("\n", 0, len(body) - len(body.lstrip()))
        if not body:
            raise value.report.fatal(value.address, "map: the map is empty. Draw it, with . for ground and # for wall.")
        height = body.count("\n") + 1 - self._blank_above
        if height > MAX_TILES_ACROSS:
            raise self._too_large(f"{height} tiles high", MAX_TILES_ACROSS)
        rows = [row.rstrip() for row in body.rsplit("\n", height)[-height:]]
        self._widest(rows, 8 * MAX_TILES_ACROSS)  # so that tidying takes no time
        self.rows = textwrap.dedent(unicodedata.normalize("NFC", "\n".join(rows))).split("\n")
        self.width = self._widest(self.rows, MAX_TILES_ACROSS)

    def _widest(self, rows: list[str], limit: int) -> int:
        widest = max(rows, key=len)
        if len(widest) > limit:
            raise self._too_large(f"{len(widest)} tiles wide", rows.index(widest))
        return len(widest)

    def _too_large(self, size: str, row: int) -> Unreadable:
        limit = f"{MAX_TILES_ACROSS} x {MAX_TILES_ACROSS}"
        return self._report.fatal(self.line(row), f"map: the map is {size}, and the limit is {limit}.")

    def line(self, row: int) -> int:
        return self._first_line + row

    @cached_property
    def _first_line(self) -> int:
        return self._lines.first_line_inside(self._value.address) + self._blank_above

    def scene(self, legend: Mapping[str, Meaning]) -> Scene:
        used = dict.fromkeys("".join(self.rows))
        for character in used:
            if character not in legend:
                self._report_unknown(character, legend)
        meanings = {character: legend.get(character, Meaning()) for character in (*used, " ")}
        self._check_row_ends(meanings)
        ground = Ground(
            (row.ljust(self.width) for row in self.rows),
            {character: meaning.cell for character, meaning in sorted(meanings.items(), key=lambda m: m[1].blends)},
        )
        marked = self._marked(meanings)
        ground.blend_in({tile: meaning.height for tile, meaning in marked.items() if meaning.blends})
        starts = [tile for tile, meaning in marked.items() if meaning.start]
        units = [Mark(meaning.unit, tile) for tile, meaning in marked.items() if meaning.unit]
        return Scene(ground, starts, units, [], lambda tile: self.line(tile[1]))

    def _marked(self, meanings: Mapping[str, Meaning]) -> dict[Tile, Meaning]:
        found: dict[Tile, Meaning] = {}
        for what, characters in (
            ("units", "".join(character for character, meaning in meanings.items() if meaning.unit)),
            ("starts", "".join(character for character, meaning in meanings.items() if meaning.start)),
        ):
            for count, (x, y) in enumerate(self._tiles_of(characters), 1):
                if count > MAX_UNITS:
                    raise self._report.fatal(self.line(y), f"map: there are more than {MAX_UNITS} {what}, the limit.")
                found[x, y] = meanings[self.rows[y][x]]
        return found

    def _tiles_of(self, characters: str) -> Iterator[Tile]:
        if characters:
            pattern = re.compile(f"[{re.escape(characters)}]")
            yield from ((found.start(), y) for y, row in enumerate(self.rows) for found in pattern.finditer(row))

    def _report_unknown(self, character: str, legend: Mapping[str, Meaning]) -> None:
        if character == "\t":
            what, cure = "a tab", "A tab has no fixed width: type spaces for void, or . for ground."
        elif not character.isprintable() or unicodedata.combining(character):
            name = unicodedata.name(character, "control character").lower()
            what, cure = f"an invisible {name} (U+{ord(character):04X})", "Delete it, or type a plain space."
        else:
            what = f'"{character}", which is not in the legend'
            cure = f'Add a line such as "{character}" = "tree" under [legend].'
            if character.swapcase() in legend:
                cure = f'Did you mean "{character.swapcase()}"? Letter case matters on the map.'
            elif character == "…":
                cure = "Your editor has joined three dots into one character: type them again as ..."
        rows = [y for y, row in enumerate(self.rows) if character in row]
        for y in rows[:_MOST_ALIKE]:
            x = self.rows[y].index(character)
            self._report.error(self.line(y), f"map: at [{x}, {y}] stands {what}. {cure}", (x, y))

    def _check_row_ends(self, meanings: Mapping[str, Meaning]) -> None:
        """A row that ends on a wall is shaped on purpose. One that ends in the open has probably lost a character."""
        short = [
            y
            for y, row in enumerate(self.rows)
            if row
            and len(row) < max(map(len, self.rows[max(0, y - 1) : y + 2]))
            and not (meanings[row[-1]].cell.terrain.blocks or meanings[row[-1]].cell.shut)
        ]
        for y in short[:_MOST_ALIKE]:
            line, length = self.line(y), len(self.rows[y])
            message = f"The row on line {line} ends early on open ground, after {length} of {self.width} tiles."
            self._report.warn(line, f"{message} The rest is void. Is a character missing?", (length - 1, y))
