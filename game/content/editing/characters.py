"""Writing a character's file: a new one, or changes to the one that its owner may have typed in."""

from typing import Any

from game.content.definitions import PLAIN_HUMAN
from game.content.editing.source import Source, table_text
from game.content.kinds import BUILT_IN_GEAR
from game.names import keyword, spoken
from game.rules.character import CHARACTERISTICS, Character
from game.rules.gear import Item


def character_text(name: str, character: Character) -> str:
    """What `read_character` reads back as this name and character."""
    sheet = {key: value for key, value in _sheet_keys(character).items() if value is not None}
    gear = (table_text(("gear", item.name), _gear_keys(item)) for item in _own_gear(character))
    return "\n\n".join([table_text(("kind", name), sheet), *gear]) + "\n"


def edited_text(text: str, before: Character, name: str, character: Character) -> str:
    """`text` is a sound file that holds `before`. Only what has changed is touched, and every comment stays."""
    source = Source(text)
    [table] = source.entries("kind")
    old, new = _sheet_keys(before), _sheet_keys(character)
    # What is inherited cannot be taken away, so whoever is like another is written out in full.
    keys = dict.fromkeys(old) | new | {"like": None}
    if source.get(*table, "like") is None:
        keys = {key: value for key, value in keys.items() if value != old.get(key)}
    if "gear" in keys:
        keys["encumbrance"] = new["encumbrance"]  # it is stated for the gear as a whole
    if table[-1] != name:
        keys["title"] = new["title"]  # it would follow the name
    for key, value in keys.items():
        source = _with_key(source, (*table, key), old.get(key), value)
    for item in (item for item in dict.fromkeys(character.gear) if item not in before.gear):
        source = source.put(("gear", keyword(item.name)), None)
        source = source.put(("gear", item.name), _gear_keys(item) if item in _own_gear(character) else None)
    return (source if table[-1] == name else source.renamed(table, name)).text


def _with_key(source: Source, address: tuple[str | int, ...], old: Any, new: Any) -> Source:
    """A table goes key by key, since its owner may have spelt the keys otherwise."""
    if not (isinstance(old, dict) and new and source.get(*address) is not None):
        return source.put(address, new)
    for key in old | new:
        source = source.put((*address, key), new.get(key))
    return source


def _sheet_keys(character: Character) -> dict[str, Any]:
    """None for a key that need not be written."""
    keys: dict[str, Any] = {"title": character.kind}
    keys |= {key: getattr(character, key) for key in ("description", "race", "figure")}
    keys |= {key: character.score(key) for key in CHARACTERISTICS}
    keys["gear"] = [item.name for item in character.gear]
    load = max(0, sum(item.enc for item in character.gear) - character.allowance)
    keys["encumbrance"] = load if character.allowance else None
    keys |= {key: list(map(spoken, getattr(character, key))) or None for key in ("spells", "traits")}
    usual_pace = (character.walk, character.run) == (PLAIN_HUMAN.walk, PLAIN_HUMAN.run)
    return keys | {key: None if usual_pace else getattr(character, key) for key in ("walk", "run")} | character.own


def _own_gear(character: Character) -> list[Item]:
    return [item for item in dict.fromkeys(character.gear) if BUILT_IN_GEAR.get(keyword(item.name)) != item]


def _gear_keys(item: Item) -> dict[str, object]:
    base = BUILT_IN_GEAR.get(keyword(item.like))
    values = {key: getattr(item, key) for key in Item.__struct_fields__ if key not in ("name", "like")}
    changed = {key: value for key, value in values.items() if value != getattr(base or Item(""), key)}
    return ({"like": base.name} if base else {}) | {key: False if v is None else v for key, v in changed.items()}
