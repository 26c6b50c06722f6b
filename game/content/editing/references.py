"""Keeps what names a unit, an object, an objective or a trigger in step when that is renamed or renumbered."""

from collections.abc import Iterator, Sequence

from game.content.editing.draft import Draft, Sort
from game.content.editing.source import Source, listed
from game.content.faults import Address
from game.names import keyword

# The sort of thing that a trigger's `of` names, by its cause.
_SOURCES: dict[str, Sort] = {"open": "object", "objective": "objective", "passed": "trigger", "failed": "trigger"}


def names(draft: Draft, sort: Sort) -> list[str]:
    """By subject's number. An objective or a trigger may have none."""
    if sort == "unit":
        return [unit.name for unit in draft.level.units]
    if sort == "object":
        return [thing.name for thing in draft.level.things]
    return [str(draft.source.get(sort, n, "name") or "").strip() for n in draft.tables(sort)]


def sources(draft: Draft, cause: str) -> list[str]:
    """The names that the `of` of a trigger with that cause can have."""
    sort = _SOURCES.get(keyword(cause))
    return [name for name in names(draft, sort) if name] if sort else []


def following(draft: Draft, sort: Sort, before: Sequence[str]) -> Draft:
    """`before` has the name that each of that sort had, in their present order."""
    renamed = {keyword(old): new for old, new in zip(before, names(draft, sort), strict=False) if old and new}
    renamed = {old: new for old, new in renamed.items() if old != keyword(new)}
    source, changes = draft.source, {}
    for address in _references(source, sort) if renamed else ():
        for index, name in enumerate(listed(source.get(*address))):
            if isinstance(name, str) and keyword(name) in renamed:
                changes[source.typed((*address, index))] = renamed[keyword(name)]
    return draft.edited(source.replace(changes))


def _references(source: Source, sort: Sort) -> Iterator[Address]:
    for trigger in source.each("trigger"):
        if _SOURCES.get(keyword(str(source.get(*trigger, "on")))) == sort:
            yield (*trigger, "of")
        if sort == "object":
            yield (*trigger, "open")
        elif sort == "unit":
            yield from ((*trigger, *keys) for keys in (("who",), ("reinforce",), ("alert",), ("check", "who")))
            lines = enumerate(listed(source.get(*trigger, "say")))
            yield from ((*trigger, "say", n, 0) for n, line in lines if isinstance(line, list))
    if sort == "object":
        yield from ((*thing, "opens") for thing in source.each("object"))
    elif sort == "unit":
        yield from ((*unit, "follow") for unit in source.each("unit") + source.entries("legend"))
        yield from ((*objective, "who") for objective in source.each("objective"))
