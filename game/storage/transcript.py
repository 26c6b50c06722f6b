"""A battle's record as JSON. Each part is encoded once, so a save does not go through the whole log again."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

_PAGE = 128  # entries


class Excerpt(NamedTuple):
    """A list at one moment."""

    pages: tuple[bytes, ...]
    rest: Sequence[object]

    def json(self) -> msgspec.Raw:
        return msgspec.Raw(b"[%b]" % b",".join((*self.pages, _members(self.rest)) if self.rest else self.pages))


class Transcript:
    """Follows one list, which grows and is cut back only at its end, and never gets the same entry twice."""

    def __init__(self) -> None:
        self._pages: list[bytes] = []
        self._last_entries: list[object] = []  # of each page: while that is in its place, so is all before it

    def excerpt(self, entries: Sequence[object]) -> Excerpt:
        pages, last = self._pages, self._last_entries
        while pages and (len(entries) < len(pages) * _PAGE or entries[len(pages) * _PAGE - 1] is not last[-1]):
            del pages[-1], last[-1]
        while len(page := entries[len(pages) * _PAGE : (len(pages) + 1) * _PAGE]) == _PAGE:
            pages.append(_members(page))
            last.append(page[-1])
        return Excerpt(tuple(pages), page)


def _members(entries: Sequence[object]) -> bytes:
    return msgspec.json.encode(entries)[1:-1]
