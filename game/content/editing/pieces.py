"""Edits of what has a form: adding, moving, deleting and changing units, starts, objects, objectives and triggers."""

from typing import Any

from game.content import mission
from game.content.definitions import CELL_KEYS
from game.content.editing.draft import Draft, Refused, Sort, Subject
from game.content.editing.lettering import Lettering
from game.content.editing.references import following, names, sources
from game.content.faults import Address
from game.content.level import ENEMY, Area
from game.content.spelling import match
from game.grid.terrain import Tile
from game.names import keyword, spoken

FROM_TILED = "This comes from the Tiled map: move or delete it there."
# The key that says what sort of objective or trigger it is, and for each value the keys that it needs and may have.
SORTING = {"objective": ("goal", mission.GOALS), "trigger": ("on", mission.CAUSES)}
_DOORS = ("door", "secret_door")


def area_value(area: Area) -> list[Any]:
    return list(area[:2]) if area[:2] == area[2:] else [list(area[:2]), list(area[2:])]


def objection(draft: Draft, sort: Sort, kind: str, tile: Tile, moving: Subject | None = None) -> str:
    """Why such a piece cannot be put on the tile, or nothing."""
    cell, name = draft.grid[tile], spoken(draft.grid[tile].terrain.name)
    others = [other for other in draft.pieces_at(tile) if other != moving]
    doors = any(other.sort == "object" and draft.level.things[other.number].kind in _DOORS for other in others)
    if tile not in draft.grid:
        return "That is off the map."
    if any((other.sort == "object") == (sort == "object") for other in others) or doors or (others and kind in _DOORS):
        return "That tile is taken."
    if sort != "object":
        return f"Nobody can stand there: the tile is {name}." if cell.terrain.blocks or cell.shut else ""
    if kind == "secret_door":
        return "" if cell.terrain.wall and cell.terrain.blocks else "A secret door goes in a wall."
    barred = cell.terrain.blocks and kind not in ("door", "lever") and (cell.terrain.wall or kind == "trap")
    return f"No {kind} can be there: the tile is {name}." if barred or name == "void" else ""


def place(draft: Draft, sort: Sort, kind: str, tile: Tile) -> Draft:
    if reason := objection(draft, sort, kind, tile):
        raise Refused(reason)
    if sort == "start":
        letters = Lettering(draft)
        letters[tile] = letters.start()
        return letters.finish({tile: draft.grid[tile]})
    table = {"kind": spoken(kind), "at": list(tile)} | ({"contains": ["healing potion"]} if kind == "item" else {})
    return following(draft.edited(draft.source.append((sort,), table)), sort, names(draft, sort))


def move(draft: Draft, subject: Subject, tile: Tile) -> Draft:
    sort, number = subject
    origin, address = draft.tile_of(subject), draft.address(subject)
    if origin == tile:
        return draft
    if reason := objection(draft, sort, draft.level.things[number].kind if sort == "object" else "", tile, subject):
        raise Refused(reason)
    if address and not draft.is_drawn(subject):
        return draft.edited(draft.source.put((*address, "at"), list(tile)))
    letters, origin = _lettering(draft, subject)
    letters[tile], letters[origin] = letters[origin], letters.ground(draft.grid[origin])
    moved = letters.finish({tile: draft.grid[tile]})
    # Units on the map are numbered in reading order, which may have changed.
    drawn = {tile if unit.at == origin else unit.at: unit.name for unit in draft.level.units if not unit.listed}
    before = [drawn[unit.at] for unit in moved.level.units if not unit.listed]
    return following(moved, "unit", before + [unit.name for unit in draft.level.units if unit.listed])


def delete(draft: Draft, subject: Subject) -> Draft:
    address = draft.address(subject)
    if address and not draft.is_drawn(subject):
        without = draft.edited(draft.source.put(address, None))
    else:
        letters, tile = _lettering(draft, subject)
        letters[tile] = letters.ground(draft.grid[tile])
        without = letters.finish()
    others = [name for n, name in enumerate(names(draft, subject.sort)) if n != subject.number]
    return following(without, subject.sort, others)


def duplicate(draft: Draft, subject: Subject, tile: Tile) -> Draft:
    """A unit or an object is copied with all its keys."""
    sort, number = subject
    if sort == "start":
        return place(draft, sort, "", tile)
    if reason := objection(draft, sort, draft.level.things[number].kind if sort == "object" else "", tile):
        raise Refused(reason)
    table = draft.keys_of(subject)
    kept = {key: value for key, value in table.items() if not match(key, ("at", "start", *CELL_KEYS))}
    return following(draft.edited(draft.source.append((sort,), kept | {"at": list(tile)})), sort, names(draft, sort))


def change(draft: Draft, subject: Subject, keys: Address, value: Any) -> Draft:
    """Sets one value of the subject's, or removes it if None."""
    address, source = _address(draft, subject), draft.source
    if draft.is_drawn(subject) and not draft.level.tiled:
        letters, tile = _lettering(draft, subject)
        address = ("legend", letters.own([tile], letters.entry(letters[tile])))
        source = letters.written()
    elif address and isinstance(kind := source.get(*address), str):
        source = source.put(address, {"kind": kind})
    source = source.put((*address, *keys), value)
    if len(keys) > 1 and source.get(*address, keys[0]) in ({}, []):
        source = source.put((*address, keys[0]), True if keys[0] == "trap" else None)
    if address[:1] == ("legend",) and source.get(*address) == {}:
        source = source.put((*address, "side"), ENEMY)  # or it would no longer be a unit
    if subject.sort in SORTING and keys == (SORTING[subject.sort][0],):
        wanted = _needs(draft, subject.sort, value)
        _, optional = SORTING[subject.sort][1][keyword(value)]
        for key in mission.EXAMPLES:
            if key not in optional and (key == "of" or key not in wanted or source.get(*address, key) is None):
                source = source.put((*address, key), wanted.get(key))
    return following(draft.edited(source), subject.sort, names(draft, subject.sort))


def add(draft: Draft, sort: Sort, kind: str, area: Area | None = None) -> Draft:
    """An objective with that goal, or a trigger with that cause."""
    table = {SORTING[sort][0]: kind} | _needs(draft, sort, kind) | ({"area": area_value(area)} if area else {})
    return draft.edited(draft.source.append((sort,), table))


def _needs(draft: Draft, sort: str, kind: str) -> dict[str, Any]:
    """A first guess at each key that is needed, where the level offers one."""
    level = draft.level
    friends = sorted(level.units, key=lambda unit: (not unit.bound, unit.side == ENEMY))
    items = [item.name for thing in level.things for item in thing.contains]
    guesses = {
        "area": [draft.size[0] // 2, draft.size[1] // 2],
        "who": friends[0].name if friends else None,
        "item": next(iter(items), "amulet"),
        "rounds": 10,
        "round": 2,
        "of": next(iter(sources(draft, kind)), None),
    }
    return {key: guesses[key] for key in SORTING[sort][1][keyword(kind)][0] if guesses[key]}


def _address(draft: Draft, subject: Subject) -> Address:
    address = draft.address(subject)
    if address is None:
        raise Refused("This is described in the Tiled map: change it there.")
    return address


def _lettering(draft: Draft, subject: Subject) -> tuple[Lettering, Tile]:
    tile = draft.tile_of(subject)
    if draft.level.tiled or tile is None:
        raise Refused(FROM_TILED)
    return Lettering(draft), tile
