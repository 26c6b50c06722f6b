"""The cells of a Tiled map, as its layers and objects are laid over one another."""

from array import array

from game.content.definitions import Definitions
from game.content.faults import Report
from game.content.ground import GROUND, Ground
from game.content.table import MAX_ENTRIES, Table
from game.grid.terrain import VOID, Cell

_FIRST_CHARACTER = 0x100


class Canvas:
    def __init__(self, width: int, height: int, definitions: Definitions, report: Report) -> None:
        self._width, self._definitions, self._report = width, definitions, report
        self._cells = [GROUND, VOID]
        self._numbers = {cell: number for number, cell in enumerate(self._cells)}
        self._tiles = array("H", bytes(2 * width * height))
        self._results: dict[tuple[Table, int], int] = {}

    def lay(self, ground: Table, start: int, end: int) -> None:
        """On the tiles from `start` up to `end`, counted row by row."""
        if end == start + 1:
            self._tiles[start] = self._over(ground, self._tiles[start])
        else:
            under = self._tiles[start:end]
            result = {number: self._over(ground, number) for number in set(under)}
            self._tiles[start:end] = array("H", map(result.__getitem__, under))

    def leave_void(self, indices: list[int]) -> int:
        """Makes void of those that nothing was laid on, and gives their number."""
        bare = [index for index in indices if not self._tiles[index]]
        for index in bare:
            self._tiles[index] = self._numbers[VOID]
        return len(bare)

    def ground(self) -> Ground:
        text = "".join([chr(_FIRST_CHARACTER + number) for number in self._tiles])
        rows = (text[start : start + self._width] for start in range(0, len(text), self._width))
        return Ground(rows, {chr(_FIRST_CHARACTER + number): cell for number, cell in enumerate(self._cells)})

    def _over(self, ground: Table, number: int) -> int:
        result = self._results.get((ground, number))
        if result is None:
            result = self._results[ground, number] = self._number(self._definitions.cell(ground, self._cells[number]))
        return result

    def _number(self, cell: Cell) -> int:
        if cell not in self._numbers:
            if len(self._cells) >= MAX_ENTRIES:
                raise self._report.fatal(1, f"The map has more than {MAX_ENTRIES} sorts of ground, the limit.")
            self._numbers[cell] = len(self._cells)
            self._cells.append(cell)
        return self._numbers[cell]
