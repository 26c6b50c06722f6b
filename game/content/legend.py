"""What each character of a map stands for."""

import unicodedata
from typing import NamedTuple

from game.content.definitions import CELL_KEYS, Definitions
from game.content.ground import GROUND
from game.content.spelling import match
from game.content.table import Table, Value, hint, shown
from game.content.units import UNIT_KEYS
from game.grid.terrain import Cell

BUILT_IN = {
    " ": "void",
    ".": "ground",
    "#": "wall",
    "~": "water",
    "+": "door",
    "T": "tree",
    ",": "dirt",
    "=": "bridge",
    '"': "undergrowth",
    ":": "rough",
}
START = "@"
_KEYS = (*CELL_KEYS, "start", *UNIT_KEYS)


class Meaning(NamedTuple):
    cell: Cell = GROUND
    unit: Table | None = None
    start: bool = False
    blends: bool = False  # takes its ground from its neighbours...
    height: float | None = None  # ...but for this height, if one is given
    ground: Table | None = None  # just what the entry says of the ground, to lay over a Tiled map's


def read_legend(value: Value, definitions: Definitions) -> dict[str, Meaning]:
    legend = {character: Meaning(Cell(definitions.terrains[name])) for character, name in BUILT_IN.items()}
    legend[START] = Meaning(start=True, blends=True)
    for typed, entry in value.entries():
        character = unicodedata.normalize("NFC", typed)
        if len(character) != 1:
            entry.error("a legend's key is the single character that stands on the map. Give each a line of its own.")
        else:
            legend[character] = read_meaning(entry, definitions, start=character == START)
    return legend


def read_meaning(entry: Value, definitions: Definitions, start: bool = False) -> Meaning:
    """With `start`, an entry that gives only ground to stand on is a start."""
    if isinstance(entry.raw, str):
        return _named(entry, definitions, start)
    if not isinstance(entry.raw, dict):
        entry.refuse('a kind, a terrain or a table. Write "goblin", "tree" or { terrain = "ground", height = 4 }')
        return Meaning()
    table = entry.table(_KEYS)
    cell = definitions.cell(table, GROUND)
    unit = table if any(key in table for key in UNIT_KEYS) else None
    start = table["start"].flag(start and not (unit or cell.terrain.blocks or cell.shut))
    if start and (unit or cell.terrain.blocks or cell.shut):
        table["start"].error("a start needs an empty tile that can be stood on. Remove it, or change the entry.")
    blends = bool(unit or start) and not any(key in table for key in ("terrain", "climb", "current"))
    ground = table if any(key in table for key in CELL_KEYS) else None
    return Meaning(cell, unit, start, blends, cell.height if "height" in table else None, ground)


def _named(entry: Value, definitions: Definitions, start: bool) -> Meaning:
    cell = definitions.named_cell(entry.raw)
    if match(entry.raw, definitions.kinds):
        if cell:
            entry.error(
                f"{shown(entry.raw)} is both a kind and a terrain. Write {{ kind = ... }} or {{ terrain = ... }}."
            )
        return Meaning(unit=Table(entry.report, entry.address, {"kind": entry.raw}, _KEYS, entry.label), blends=True)
    if cell:
        ground = Table(entry.report, entry.address, {"terrain": entry.raw}, _KEYS, entry.label)
        return Meaning(cell, start=start and not (cell.terrain.blocks or cell.shut), ground=ground)
    cure = hint(
        entry.raw, [*definitions.kinds, *definitions.terrains], "Define it under [kind.NAME] or [terrain.NAME]."
    )
    entry.error(f"{shown(entry.raw)} is neither a kind nor a terrain.{cure}")
    return Meaning()
