"""A rule system's book, put together from the files in assets/book and filled in with the game's real figures."""

import importlib
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

import msgspec

from game.folders import ASSETS
from game.rules.gear import GEAR
from game.rules.protocol import Ruleset
from game.ui.rule_book import tables
from game.ui.rule_book.tables import Table

FOLDER = ASSETS / "book"
SHARED = "grid"  # in every system's book
STANDINGS = {"printed": "Printed rule", "ruling": "Ruling", "own": "This game's own"}


class Heading(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    icon: str
    see: tuple[str, ...] = ()


class _Written(msgspec.Struct, forbid_unknown_fields=True):
    """Each line is a paragraph, or the name of a table in brackets."""

    printed: str = ""
    ruling: str = ""
    own: str = ""


class _Source(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    page: dict[str, _Written]
    include: tuple[str, ...] = ()
    borrow: tuple[str, ...] = ()  # files that this system's own text does not have: all in them is the game's own
    figures: tuple[str, ...] = ()  # the modules whose constants and tables it quotes


class Passage(NamedTuple):
    standing: str  # one of STANDINGS
    content: str | Table  # text has **bold** stretches
    source: str


class Page(NamedTuple):
    topic: str
    chapter: str
    heading: Heading
    passages: tuple[Passage, ...]

    def mentions(self, words: str) -> bool:
        texts = (self.heading.title, *(str(passage.content) for passage in self.passages))
        whole = " ".join(texts).replace("**", "").casefold()
        return all(word in whole for word in words.casefold().split())


class _Figures(Formatter):
    """Looks a name up in the modules. A function is asked about the rule system."""

    def __init__(self, modules: Sequence[str], rules: Ruleset) -> None:
        self.names: dict[str, Any] = {"GEAR": GEAR}
        for module in (tables, *map(importlib.import_module, modules)):
            self.names = vars(module) | self.names
        self.rules = rules

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        value = self.names[str(key)]
        return value(self.rules) if callable(value) else value

    def format_field(self, value: Any, format_spec: str) -> str:
        return tables.signed(value) if isinstance(value, int | float) else str(value)

    def filled(self, line: str) -> str | Table:
        if table := re.fullmatch(r"\[(\w+)\]", line):
            found: Table = self.get_value(table[1], (), {})
            return found
        text = self.format(line)
        # A figure is never parted from its unit by a line's end.
        return re.sub(r"(?<=\d) (?=m\b)", "\xa0", text)


@cache
def source(name: str) -> _Source:
    return msgspec.toml.decode((FOLDER / f"{name}.toml").read_bytes(), type=_Source)


def _sources(name: str, borrowed: bool = False) -> Iterator[tuple[str, bool]]:
    yield name, borrowed
    for other in (*source(name).include, *source(name).borrow):
        yield from _sources(other, borrowed or other in source(name).borrow)


@cache
def book(rules: Ruleset) -> dict[str, Page]:
    """By topic, in the order of the contents."""
    contents = msgspec.toml.decode((FOLDER / "contents.toml").read_bytes(), type=dict[str, dict[str, Heading]])
    passages: dict[str, list[Passage]] = {topic: [] for topics in contents.values() for topic in topics}
    for name, borrowed in (dict(_sources(rules.book)) | {SHARED: False}).items():
        figures = _Figures(source(name).figures, rules)
        for topic, written in source(name).page.items():
            passages[topic] += [
                Passage("own" if borrowed else standing, figures.filled(line), name)
                for standing in STANDINGS
                for line in getattr(written, standing).splitlines()
            ]
    order = list(STANDINGS)
    return {
        topic: Page(topic, chapter, heading, tuple(sorted(passages[topic], key=lambda p: order.index(p.standing))))
        for chapter, topics in contents.items()
        for topic, heading in topics.items()
        if passages[topic]
    }
