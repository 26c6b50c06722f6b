"""A level's map while it is being read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from game.content.faults import Address
from game.content.table import Table
from game.grid.grid import AROUND, Layout
from game.grid.terrain import TERRAINS, VOID, Cell, Terrain, Tile
from game.names import spoken

GROUND = Cell(TERRAINS["ground"])
_PLAIN = ("ground", "grass", "dirt", "floor", "planks", "carpet", "bridge")
_FIRST_SPARE = 0xF0000  # characters for private use, which name the cells that no legend does


class Ground:
    """Rows of characters, and the cell that each stands for."""

    def __init__(self, rows: Iterable[str], cells: Mapping[str, Cell]) -> None:
        self._rows = [list(row) for row in rows]
        self._cells = dict(cells)
        self._characters = {cell: character for character, cell in reversed(self._cells.items())}
        self._spare = _FIRST_SPARE
        self.size = len(self._rows[0]), len(self._rows)

    def __getitem__(self, tile: Tile) -> Cell:
        x, y = tile
        return self._cells[self._rows[y][x]] if 0 <= x < self.size[0] and 0 <= y < self.size[1] else VOID

    def __setitem__(self, tile: Tile, cell: Cell) -> None:
        if cell not in self._characters:
            while chr(self._spare) in self._cells:
                self._spare += 1
            self._characters[cell] = chr(self._spare)
            self._cells[chr(self._spare)] = cell
        self._rows[tile[1]][tile[0]] = self._characters[cell]

    def layout(self) -> Layout:
        rows = tuple(map("".join, self._rows))
        used = set().union(*rows)
        return Layout(rows, {character: cell for character, cell in self._cells.items() if character in used})

    def obstacle(self, tile: Tile) -> str:
        """What keeps anyone from standing there, in words, or nothing."""
        cell = self[tile]
        if cell.terrain.name == "void":
            return "void, outside the drawn map"
        name = spoken(cell.terrain.name)
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}" if cell.terrain.blocks or cell.shut else ""

    def blend_in(self, heights: Mapping[Tile, float | None]) -> None:
        """Gives each tile the plain ground most common around it, and that height too unless it has its own."""
        waiting = dict(heights)
        while waiting:
            found = {tile: cell for tile in waiting if (cell := self._commonest(tile, waiting))}
            for tile, cell in (found or dict.fromkeys(waiting, GROUND)).items():
                height = waiting.pop(tile)
                self[tile] = cell if height is None else replace(cell, height=height)

    def _commonest(self, tile: Tile, waiting: Mapping[Tile, float | None]) -> Cell | None:
        around = [self[other] for other in neighbours(tile) if other not in waiting]
        walkable = [cell for cell in around if not (cell.terrain.blocks or cell.shut)]
        choices = [cell for cell in walkable if _plain(cell.terrain)] or [
            Cell(GROUND.terrain, cell.height, cell.climb) for cell in walkable
        ]
        if not choices:
            return None
        [(height, _)] = Counter(cell.height for cell in choices).most_common(1)
        level = [cell for cell in choices if cell.height == waiting[tile]] or [
            cell for cell in choices if cell.height == height
        ]
        return Counter(level).most_common(1)[0][0]


class Mark(NamedTuple):
    """A unit or an object that the map itself places."""

    table: Table
    at: Tile


class Scene(NamedTuple):
    """What a drawn map or a Tiled one gives."""

    ground: Ground
    starts: list[Tile]
    units: list[Mark]
    things: list[Mark]
    where: Callable[[Tile], Address | int]  # the place in the level's file that a tile comes from
    tiled: str = ""  # these three are as in Level
    tiled_objects: tuple[int, ...] = ()
    tiled_tiles: tuple[int, ...] = ()


def neighbours(tile: Tile) -> Iterator[Tile]:
    return ((tile[0] + dx, tile[1] + dy) for dx, dy in AROUND)


def _plain(terrain: Terrain) -> bool:
    special = terrain.rough or terrain.cover or terrain.deep or terrain.light
    return (terrain.like or terrain.name) in _PLAIN and not special
