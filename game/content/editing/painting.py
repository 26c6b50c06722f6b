"""Edits of the ground: painting it, and changing the map's size."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.content.editing.draft import Draft, Refused
from game.content.editing.lettering import Lettering
from game.content.editing.shapes import Run, clipped
from game.content.editing.source import Source
from game.content.faults import Address
from game.content.ground import GROUND
from game.content.level import MAX_TILES_ACROSS, inside
from game.grid.terrain import VOID, Cell, Terrain


class Coat(NamedTuple):
    """What painting does to a cell. What it leaves as None stays as it was."""

    terrain: Terrain | None = None
    current: str = "calm"
    height: float | None = None
    climb: str = "cliff"

    def over(self, cell: Cell) -> Cell:
        if self.terrain:
            cell = replace(cell, terrain=self.terrain, current=self.current)
        if self.height is not None:
            cell = replace(cell, height=self.height, climb=self.climb)
        return VOID if cell.terrain == VOID.terrain else cell


def paint(draft: Draft, runs: Sequence[Run], coat: Coat) -> Draft:
    """Nothing that blocks is painted over a unit, a start or an object that needs open ground."""
    letters, level, runs = Lettering(draft), draft.level, clipped(runs, draft.size)
    before, table = list(letters.rows), {}
    for character in sorted(set().union(*(before[y][start:stop] for y, start, stop in runs))):
        meaning = letters.meaning(character)
        changes = coat.over(meaning.cell) != meaning.cell or character not in draft.legend
        if changes and not (meaning.unit or meaning.start):
            table[ord(character)] = letters.ground(coat.over(meaning.cell))
    covered = [0] * len(before)  # a bit for each tile
    for y, start, stop in runs:
        row = letters.rows[y]
        letters.rows[y] = row[:start] + before[y][start:stop].translate(table) + row[stop:]
        covered[y] |= (1 << stop) - (1 << start)
    grounds = {}
    standing = [*level.starts, *(unit.at for unit in level.units)]
    standing += [thing.at for thing in level.things if thing.kind in ("chest", "trap", "item")]
    for x, y in (tile for tile in standing if tile in draft.grid and covered[tile[1]] >> tile[0] & 1):
        cell, meaning = coat.over(draft.grid[x, y]), letters.meaning(before[y][x])
        if coat.terrain and (cell.terrain.blocks or cell.shut):
            letters[x, y] = before[y][x]
        elif meaning.unit or meaning.start:
            grounds[x, y] = cell
    return letters.finish(grounds)


def resize(draft: Draft, left: int, top: int, right: int, bottom: int) -> Draft:
    """Adds so many tiles on each side, or cuts them off if negative. All that has coordinates moves with the map."""
    letters, (width, height) = Lettering(draft), draft.size
    size = width + left + right, height + top + bottom
    kept = (max(0, -left), max(0, -top), width - 1 + min(0, right), height - 1 + min(0, bottom))
    if max(size) > MAX_TILES_ACROSS or kept[0] > kept[2] or kept[1] > kept[3]:
        raise Refused(f"A map is from 1 to {MAX_TILES_ACROSS} tiles across.")
    level = draft.level
    places = [("A start", at) for at in level.starts] + [(each.name, each.at) for each in level.units]
    places += [(each.name.capitalize(), each.at) for each in level.things]
    places += [(f"The patrol of {unit.name}", at) for unit in level.units for at in unit.patrol]
    for name, at in places:
        if at in draft.grid and not inside(kept, at):
            raise Refused(f"{name} at {list(at)} would be cut off. Move or delete that first.")
    fresh = letters.ground(GROUND)
    rows = [fresh * left + row[kept[0] : kept[2] + 1] + fresh * right for row in letters.rows[kept[1] : kept[3] + 1]]
    letters.rows = [fresh * size[0]] * top + rows + [fresh * size[0]] * bottom
    _pin_corners(letters, size)
    source, moved = letters.written(), {}
    for address, axis, number in _coordinates(source):
        if 0 <= number < draft.size[axis]:
            moved[address] = min(max(number + (left, top)[axis], 0), size[axis] - 1)
    return draft.edited(source.replace({at: number for at, number in moved.items() if number != source.get(*at)}))


def _pin_corners(letters: Lettering, size: tuple[int, int]) -> None:
    """Spaces along a whole edge would not count, and the map would shift."""
    rows = letters.rows
    edges = rows[0], "".join(row[0] for row in rows), rows[-1], "".join(row[-1] for row in rows)
    for edge, corner in zip(edges, [(0, 0)] * 2 + [(size[0] - 1, size[1] - 1)] * 2, strict=True):
        if edge.isspace():
            letters[corner] = letters.ground(VOID)


def _coordinates(source: Source) -> Iterator[tuple[Address, int, int]]:
    """Each number that is a column (axis 0) or a row (axis 1), with its address."""
    holders = source.entries("legend")
    for heading in ("unit", "object", "objective", "trigger"):
        holders += source.each(heading)
    holders += [change for holder in holders for change in source.each(*holder, "change")]
    for holder in holders:
        for key in ("at", "patrol", "area"):
            yield from _numbers(source.typed((*holder, key)), source.get(*holder, key))


def _numbers(address: Address, value: Any) -> Iterator[tuple[Address, int, int]]:
    for index, member in enumerate(value if isinstance(value, list) else ()):
        if type(member) is int:
            yield (*address, index), index % 2, member
        else:
            yield from _numbers((*address, index), member)
