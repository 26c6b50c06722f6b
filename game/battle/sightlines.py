"""Who has a line of sight to whom. Kept up step by step, so that a step costs one pass over the units."""

from collections.abc import Sequence

from game.battle.components import Unit
from game.grid import sight
from game.grid.grid import Grid


def bits(mask: int) -> list[int]:
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def _place(unit: Unit) -> tuple[int, int, int]:
    """Its tile and its bit. Whoever is in reserve has none."""
    x, y = unit.position.tile
    return x, y, 0 if unit.position.reserve else 1 << unit.identity.number


class Sightlines:
    def __init__(self) -> None:
        self.lines: list[int] = []  # for each unit number, the others in line with it, as bits
        self._places: list[tuple[int, int, int]] = []

    def update(self, grid: Grid, units: Sequence[Unit], unit: Unit) -> int:
        """For a unit that has moved or arrived. Gives those whose line with it changed, as bits."""
        lines, places, number = self.lines, self._places, unit.identity.number
        if len(lines) < len(units):
            places += map(_place, units[len(lines) :])
            lines += [0] * (len(units) - len(lines))
        places[number], now = _place(unit), 0
        if not unit.position.reserve:
            left, top, width, height, seen = sight.field(grid, unit.position.tile)
            right, bottom, corner = left + width, top + height, top * width + left
            for x, y, bit in places:
                if left <= x < right and top <= y < bottom and seen[y * width + x - corner]:
                    now |= bit
        if changed := lines[number] ^ now:
            for other_number in bits(changed):
                lines[other_number] ^= 1 << number
            lines[number] = now
        return changed
