"""Where each key, value and heading stands in a TOML text that is known to be valid, which tomllib does not tell."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field

from game.content.faults import Address

# A string that is left open runs to the end of its line or of the text, so that no text takes more than one pass.
STRING = (
    r"'''(?s:.*?)(?:'{3,5}|\Z)"
    r'|"""(?s:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'[^'\n]*+'?"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
)
_GAP = re.compile(r"[\s\ufeff]*+(#[^\r\n]*+)?")
_KEY_PART = re.compile(rf"[ \t]*({STRING}|[\w-]+)[ \t]*(\.?)")
_PLAIN_VALUE = re.compile(rf"{STRING}|[^\s,\]}}#]+(?: \d[^\s,\]}}#]*)?")


@dataclass(slots=True)
class Place:
    """A heading, a pair or a member of a list, as offsets into the text."""

    address: Address
    start: int
    value: int | None = None  # where the value starts; a heading has none
    end: int = 0
    comma: int | None = None  # the one that follows it
    holder: "Place | None" = None  # the heading, list or inline table that it is written in
    members: list["Place"] = field(default_factory=list)


class Places:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._counts: Counter[Address] = Counter()
        self.comments: list[tuple[int, str]] = []
        self.keys: list[tuple[Address, int, int]] = []  # each part of each key, with its start and end
        section = Place((), 0)
        self.found = {section.address: section}
        while mark := self._next():
            if mark == "[":
                section = self._heading()
            else:
                self._pair(section)

    def under(self, address: Address) -> list[Place]:
        """In the text's order, with the place of the address itself if it has one."""
        return [place for other, place in self.found.items() if other[: len(address)] == address]

    def _next(self) -> str:
        """Skips spaces and comments, and gives the character that follows."""
        while gap := _GAP.match(self._text, self._at):
            self._at = gap.end()
            if not gap[1]:
                break
            self.comments.append((gap.start(1), gap[1]))
        return self._text[self._at : self._at + 1]

    def _key(self, address: Address) -> Address:
        while part := _KEY_PART.match(self._text, self._at):
            if address in self._counts:
                address = (*address, self._counts[address] - 1)
            address = (*address, tomllib.loads(f"key = {part[1]}")["key"] if part[1][0] in "\"'" else part[1])
            self.keys.append((address, *part.span(1)))
            self._at = part.end()
            if not part[2]:
                break
        return address

    def _heading(self) -> Place:
        start, brackets = self._at, 1 + self._text.startswith("[[", self._at)
        self._at += brackets
        address = self._key(())
        self._at += brackets
        if brackets == 2:
            self._counts[address] += 1
            address = (*address, self._counts[address] - 1)
        place = self.found[address] = Place(address, start, end=self._at)
        return place

    def _pair(self, holder: Place) -> None:
        start, address = self._at, self._key(holder.address)
        self._at += 1
        self._value(holder, address, start)

    def _value(self, holder: Place, address: Address, start: int) -> None:
        opening = self._next()
        place = self.found[address] = Place(address, start, self._at, holder=holder)
        holder.members.append(place)
        if opening in "[{":
            self._at += 1
            while (mark := self._next()) not in "]}":
                if mark == ",":
                    place.members[-1].comma, self._at = self._at, self._at + 1
                elif opening == "{":
                    self._pair(place)
                else:
                    self._value(place, (*address, len(place.members)), self._at)
            self._at += 1
        elif plain := _PLAIN_VALUE.match(self._text, self._at):
            self._at = plain.end()
        place.end = self._at
