"""Writing on the map: its rows, and the legend's entries for whatever has no character yet."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from typing import Any

import tomlkit

from game.content.definitions import CELL_KEYS
from game.content.editing.draft import Draft, Refused
from game.content.editing.source import Source
from game.content.legend import START, Meaning
from game.content.spelling import match
from game.grid.terrain import VOID, Cell, Tile
from game.names import spoken

_SPARE = string.ascii_letters + string.digits + "^*%&$!?<>/|;-_" + "".join(map(chr, range(0x100, 0x1C0)))
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")
IN_TILED = "This map is drawn in Tiled: change its ground, its starts and its size there."


def cell_keys(cell: Cell) -> dict[str, Any]:
    """As an author would write it."""
    keys: dict[str, Any] = {"terrain": spoken(cell.terrain.name)}
    for key in ("height", "climb", "current"):
        if (value := getattr(cell, key)) != getattr(VOID, key):
            keys[key] = spoken(value) if isinstance(value, str) else value
    return keys


class Lettering:
    """A map being redrawn. Change `rows`, which are all of one length, and then call `finish`."""

    def __init__(self, draft: Draft) -> None:
        if draft.level.tiled:
            raise Refused(IN_TILED)
        if not isinstance(draft.source.get("legend"), dict | None):
            raise Refused("The legend is not a table. Mend that in a text editor first.")
        self._draft, self.source = draft, draft.source
        self.rows = [row.ljust(draft.size[0]) for row in draft.drawn_rows]
        self._added: set[str] = set()
        # A space cannot be used, since those at the map's edge do not count.
        self._grounds = {
            meaning.cell: character
            for character, meaning in reversed(draft.legend.items())
            if not (meaning.unit or meaning.start or character.isspace()) and self._is_sound(character)
        }

    def __getitem__(self, tile: Tile) -> str:
        return self.rows[tile[1]][tile[0]]

    def __setitem__(self, tile: Tile, character: str) -> None:
        x, y = tile
        self.rows[y] = self.rows[y][:x] + character + self.rows[y][x + 1 :]

    def meaning(self, character: str) -> Meaning:
        return self._draft.legend.get(character, Meaning())

    def ground(self, cell: Cell) -> str:
        if cell not in self._grounds:
            keys = cell_keys(cell)
            name = keys["terrain"]
            plain = len(keys) == 1 and not match(name, self._draft.definitions.kinds)
            digit = str(cell.height) if cell.height in range(1, 10) and name == "ground" else ""
            self._grounds[cell] = self.character(name if plain else keys, "_" if cell == VOID else digit + name)
        return self._grounds[cell]

    def start(self) -> str:
        starts = [character for character, meaning in self._draft.legend.items() if meaning.start]
        return START if START in starts else next(iter(starts), "") or self.character({"start": True}, "start")

    def character(self, entry: Any, wish: str) -> str:
        """A new one, from the letters of `wish` if one of them is free."""
        for character in chain(*((letter, letter.upper()) for letter in wish), _SPARE):
            taken = character in self._draft.legend or character in self._added
            if character in _SPARE and not taken and not any(character in row for row in self.rows):
                self._added.add(character)
                self.source = self.source.put(("legend", character), entry)
                return character
        raise Refused("The legend has no characters left. Remove those that are not used from the level's file.")

    def entry(self, character: str) -> dict[str, Any]:
        """What the legend says of a unit or a start, as a table."""
        entry = self.source.get("legend", character)
        table = dict(entry) if isinstance(entry, dict) else {}
        if self.meaning(character).start:
            return table | {"start": True}
        return table or {"kind": entry}

    def own(self, tiles: list[Tile], entry: dict[str, Any]) -> str:
        """Gives an entry to tiles that share a character, and to no others."""
        character = self[tiles[0]]
        if character != START and sum(row.count(character) for row in self.rows) == len(tiles):
            self.source = self.source.put(("legend", character), entry)
            return character
        same = (
            str(at[1]) for at in self.source.entries("legend") if "start" in entry and self.source.get(*at) == entry
        )
        character = next(same, "") or self.character(entry, character + str(entry.get("kind", "start")))
        for tile in tiles:
            self[tile] = character
        return character

    def finish(self, grounds: Mapping[Tile, Cell] | None = None) -> Draft:
        """`grounds` are the cells that units and starts on these tiles are to stand on, whatever is around them."""
        draft = self._draft.edited(self.written())
        wrong: defaultdict[tuple[str, Cell], list[Tile]] = defaultdict(list)
        for tile, cell in (grounds or {}).items():
            if draft.grid[tile] != cell:
                wrong[self[tile], cell].append(tile)
        if not wrong:
            return draft
        again = Lettering(draft)
        for (character, cell), tiles in wrong.items():
            kept = {key: value for key, value in again.entry(character).items() if not match(key, CELL_KEYS)}
            again.own(tiles, kept | cell_keys(cell))
        return again.finish()

    def written(self) -> Source:
        """Rows that have not changed keep their bytes, and the others their indentation."""
        source, old = self.source, self._draft.drawn_rows
        new = [row.rstrip() for row in self.rows]
        if new == old:
            return source
        place = source.places.found[source.typed(("map",))]
        assert place.value
        quotes = source.text[place.value : place.value + 3]
        body, drawing = source.text[place.value + 3 : place.end - 3], "\n".join(new)
        escapes = quotes == '"""' and "\\" in body + drawing
        if quotes not in ("'''", '"""') or escapes or quotes in drawing or drawing.endswith(quotes[0] * 2):
            block = tomlkit.string(f"\n{drawing}\n", literal="'''" not in drawing, multiline=True).as_string()
            return source.spliced([(place.value, place.end, block)])
        lines = list(_LINE.finditer(body))
        first = next(n for n, line in enumerate(lines) if line[1].strip())
        indent = lines[first][1][: len(unicodedata.normalize("NFC", lines[first][1].rstrip())) - len(old[0])]
        spans = [(line.start(), line.start() + len(line[1].rstrip())) for line in lines[first : first + len(old)]]
        if len(new) == len(old):
            changes = [(*span, indent + row) for span, row, was in zip(spans, new, old, strict=True) if row != was]
        else:
            changes = [(spans[0][0], spans[-1][1], "\n".join(indent + row for row in new))]
        return source.spliced((start + place.value + 3, end + place.value + 3, text) for start, end, text in changes)

    def _is_sound(self, character: str) -> bool:
        """A faulty entry is read as plain ground, but is not to be spread about."""
        if not self._draft.errors:
            return True
        lines = self.source.lines_of(("legend", character))
        return not any(fault.line in lines for fault in self._draft.errors)
