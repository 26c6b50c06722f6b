"""Reading one character's file: a [kind.NAME] table, as a level would have it."""

from pathlib import Path
from typing import NamedTuple

from game.content.definitions import SECTIONS
from game.content.faults import Fault, Report, Unreadable
from game.content.files import read_text
from game.content.kinds import built_in_definitions
from game.content.syntax import parse_toml
from game.content.table import Table
from game.names import keyword
from game.rules.character import Character


class CharacterReading(NamedTuple):
    """There is a character exactly when there are no errors."""

    name: str
    character: Character | None
    errors: tuple[Fault, ...] = ()


def read_character(path: Path) -> CharacterReading:
    report = Report()
    try:
        top = Table(report, (), parse_toml(read_text(path, report), report)[0], SECTIONS, "character")
        definitions = built_in_definitions(path.parent)
        definitions.add(top)
        names = list(top["kind"].raw) if isinstance(top["kind"].raw, dict) else []
        if len(names) != 1:
            top["kind"].error(f"a character's file has one [kind.NAME] table, and this has {len(names)}.")
        if not report.errors:
            return CharacterReading(" ".join(names[0].split()), definitions.kinds[keyword(names[0])])
    except Unreadable:
        pass
    return CharacterReading(path.stem, None, report.reading(None).errors)
