"""The tiles that a tool covers, as runs along rows, so that filling a whole map costs no more than its height."""

from collections.abc import Iterable

from game.content.level import Area
from game.grid.grid import Layout
from game.grid.terrain import Tile

Run = tuple[int, int, int]  # a row, its first column, and the column after its last


def between(one: Tile, other: Tile) -> Area:
    return min(one[0], other[0]), min(one[1], other[1]), max(one[0], other[0]), max(one[1], other[1])


def rectangle(area: Area) -> list[Run]:
    left, top, right, bottom = area
    return [(y, left, right + 1) for y in range(top, bottom + 1)]


def outline(area: Area) -> list[Run]:
    left, top, right, bottom = area
    sides = (
        (left, top, right, top),
        (left, bottom, right, bottom),
        (left, top, left, bottom),
        (right, top, right, bottom),
    )
    return [run for side in sides for run in rectangle(side)]


def line(start: Tile, end: Tile) -> list[Tile]:
    """It never steps diagonally: sight would slip through such a wall, and feet across such a river."""
    (x, y), tiles = start, [start]
    across, down = end[0] - x, end[1] - y
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * abs(down) < (2 * abs(y - start[1]) + 1) * abs(across):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
        tiles.append((x, y))
    return tiles


def brushed(tiles: Iterable[Tile], size: int) -> list[Run]:
    """A square brush, set down on each tile."""
    back = (size - 1) // 2
    return [(y - back + n, x - back, x - back + size) for x, y in tiles for n in range(size)]


def clipped(runs: Iterable[Run], size: tuple[int, int]) -> list[Run]:
    inside = ((y, max(0, start), min(size[0], stop)) for y, start, stop in runs if 0 <= y < size[1])
    return [run for run in inside if run[1] < run[2]]


def flood(layout: Layout, start: Tile) -> list[Run]:
    """The tiles like this one that are joined to it side by side."""
    wanted = layout.cells[layout.rows[start[1]][start[0]]]
    alike = "".join(character for character, cell in layout.cells.items() if cell == wanted)
    marks = {ord(c): "01"[c in alike] for c in layout.cells}
    rows = [bytearray(row.translate(marks), "ascii") for row in layout.rows]
    runs: list[Run] = []
    waiting = [(start[1], start[0], start[0] + 1)]
    while waiting:
        y, x, limit = waiting.pop()
        row = rows[y]
        while (x := row.find(b"1", x, limit)) >= 0:
            first, stop = row.rfind(b"0", 0, x) + 1, row.find(b"0", x) % (len(row) + 1)
            row[first:stop] = b"0" * (stop - first)
            runs.append((y, first, stop))
            waiting += [(other, first, stop) for other in (y - 1, y + 1) if 0 <= other < len(rows)]
    return runs
