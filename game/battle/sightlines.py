"""Who has a line of sight to whom. Kept up step by step, so that a step costs one pass over the units."""

from collections.abc import Iterator, Sequence

from game.battle.components import Unit
from game.grid import sight
from game.grid.grid import Grid


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Sightlines:
    def __init__(self) -> None:
        self.lines: list[int] = []  # for each unit number, the others in line with it, as bits

    def update(self, grid: Grid, units: Sequence[Unit], unit: Unit) -> int:
        """Gives those whose line with the unit changed, as bits."""
        lines, number = self.lines, unit.identity.number
        if len(lines) < len(units):
            lines.extend([0] * (len(units) - len(lines)))
        now = 0
        if not unit.position.reserve:
            left, top, width, height, seen = sight.field(grid, unit.position.tile)
            bit = 1
            for other in units:
                x, y = other.position.tile
                x -= left
                y -= top
                if 0 <= x < width and 0 <= y < height and seen[y * width + x] and not other.position.reserve:
                    now |= bit
                bit <<= 1
        if changed := lines[number] ^ now:
            for other_number in bits(changed):
                lines[other_number] ^= 1 << number
            lines[number] = now
        return changed
