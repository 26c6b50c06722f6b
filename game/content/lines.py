"""The line on which each value of a TOML text stands."""

import re
from bisect import bisect_left
from functools import cached_property

from game.content.faults import Address
from game.content.places import Places


class Lines:
    """Call it with an address for that value's line, or else that of the nearest table around it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __call__(self, address: Address) -> int:
        while address and address not in self._found:
            address = address[:-1]
        return self._found.get(address, 1)

    def first_line_inside(self, address: Address) -> int:
        """The line on which a string's content starts: TOML drops a line break that follows the opening quotes."""
        line = self(address)
        opening = self._text.split("\n", line)[line - 1]
        return line + opening.endswith(("'''", '"""')) * (opening.count("'''") + opening.count('"""') == 1)

    @cached_property
    def _found(self) -> dict[Address, int]:
        """A table that has no heading of its own is where it is first named."""
        places, breaks = Places(self._text), [found.start() for found in re.finditer("\n", self._text)]
        starts = {address: start for address, start, _ in reversed(places.keys)}
        starts |= {address: place.start for address, place in places.found.items()}
        return {address: bisect_left(breaks, start) + 1 for address, start in starts.items()}
