"""One character as a file: a [kind.NAME] table, as a level would have it."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from game.content.definitions import PLAIN_HUMAN, SECTIONS
from game.content.faults import Fault, Report, Unreadable
from game.content.files import read_text
from game.content.kinds import BUILT_IN_GEAR, built_in_definitions
from game.content.syntax import parse_toml
from game.content.table import Table
from game.names import keyword, spoken
from game.rules.character import CHARACTERISTICS, Character
from game.rules.gear import Item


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


def character_text(name: str, character: Character) -> str:
    """What `read_character` reads back as this name and character."""
    sheet: dict[str, object] = {key: getattr(character, key) for key in ("description", "race", "figure")}
    sheet = {"title": character.kind, **sheet, **{key: character.score(key) for key in CHARACTERISTICS}}
    sheet["gear"] = [item.name for item in character.gear]
    if character.allowance:
        sheet["encumbrance"] = max(0, sum(item.enc for item in character.gear) - character.allowance)
    sheet |= {key: list(map(spoken, words)) for key in ("spells", "traits") if (words := getattr(character, key))}
    if (character.walk, character.run) != (PLAIN_HUMAN.walk, PLAIN_HUMAN.run):
        sheet |= {"walk": character.walk, "run": character.run}
    own_gear = [item for item in dict.fromkeys(character.gear) if BUILT_IN_GEAR.get(keyword(item.name)) != item]
    tables = [_table("gear", item.name, _gear_keys(item)) for item in own_gear]
    return "\n".join([_table("kind", name, sheet | character.own), *tables])


def _gear_keys(item: Item) -> dict[str, object]:
    base = BUILT_IN_GEAR.get(keyword(item.like))
    values = {key: getattr(item, key) for key in Item.__struct_fields__ if key not in ("name", "like")}
    changed = {key: value for key, value in values.items() if value != getattr(base or Item(""), key)}
    return ({"like": base.name} if base else {}) | {key: False if v is None else v for key, v in changed.items()}


def _table(section: str, name: str, values: dict[str, object]) -> str:
    heading = name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _written(name)
    return f"[{section}.{heading}]\n" + "".join(f"{key} = {_written(value)}\n" for key, value in values.items())


def _written(value: object) -> str:
    """JSON writes text, numbers and lists as TOML does, but for the delete character."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_written(member)}' for key, member in value.items())} }}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
