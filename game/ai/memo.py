"""What a unit remembers from turn to turn. It travels in `End.note`, so that saves and replays hold it."""

from functools import lru_cache
from typing import NamedTuple

from game.grid.terrain import Tile

NOWHERE = (-1, -1)
_FIELDS, _WORD_BITS = 7, 62


class Memo(NamedTuple):
    waited: int = 0  # turns of stand-off in a row
    stop: int = 0  # the next one on its patrol
    find: Tile = NOWHERE  # where it saw someone whom the mission needs
    aim: Tile = NOWHERE  # the place that it is on its way to look at
    lap: int = 0  # of its sweep of the map
    swept: int = 0  # the lookouts that it has seen in this lap, as bits

    def note(self) -> tuple[int, ...]:
        words = [self.swept >> shift & 2**_WORD_BITS - 1 for shift in range(0, self.swept.bit_length(), _WORD_BITS)]
        return (self.waited, self.stop, *self.find, *self.aim, self.lap, *words)


@lru_cache(maxsize=1024)
def recall(note: tuple[int, ...]) -> Memo:
    """A unit that a person has played has no note."""
    if len(note) < _FIELDS:
        return Memo()
    waited, stop, find_x, find_y, aim_x, aim_y, lap, *words = note
    swept = sum(abs(word) << number * _WORD_BITS for number, word in enumerate(words))
    return Memo(waited, stop, (find_x, find_y), (aim_x, aim_y), lap, swept)
