"""What a layer, a tile or an object of a Tiled map means in the game."""

import re
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple, get_args

from game.content.definitions import CELL_KEYS, Definitions
from game.content.faults import Report
from game.content.ground import GROUND
from game.content.legend import Meaning, read_meaning
from game.content.level import ObjectKind
from game.content.spelling import match
from game.content.table import Table, Value, shown
from game.content.things import THING_KEYS
from game.content.tiled.model import Part
from game.content.units import UNIT_KEYS
from game.names import did_you_mean, keyword

_WALL_WORDS = {"obstacle", "collision", "collidable", "collide", "collider", "wall", "blocking", "blocker", "solid"}
_START_WORDS = {"spawn", "spawnpoint", "start", "player", "placement"}
_NOT_WALL = {"no", "non", "not", "nonblocking"}
_NOT_START = {"enemy", "enemie", "foe", "monster", "mob", "npc", "item", "coin"}
_LISTS = ("gear", "spells", "traits", "contains", "opens", "options")


class Sense(NamedTuple):
    why: str = ""  # what gave it this meaning; empty if it has none
    ground: Table | None = None  # what it sets of the tiles under it
    unit: Table | None = None
    thing: Table | None = None
    start: bool = False

    @property
    def places(self) -> bool:
        return bool(self.unit or self.thing or self.start)


class Senses:
    """The level's legend comes first, then properties, then classes and names."""

    def __init__(self, legend: Value, definitions: Definitions, report: Report) -> None:
        self._definitions = definitions
        # Maps made for other games have properties of their own, which must not keep them from opening.
        self._report = report.lenient()
        self._legend = {keyword(key): (entry, read_meaning(entry, definitions)) for key, entry in legend.entries()}
        self._seen: dict[str, str] = {}
        self._wall = self.table(Part(), {"terrain": "wall"}, CELL_KEYS)

    def of_layer(self, layer: Part) -> Sense:
        sense = self._sense("layer", layer, [layer.cls], layer.values)
        if not sense.why and keyword(layer.name).removesuffix("s") in _START_WORDS and layer.type == "objectgroup":
            return Sense(f"layer {shown(layer.name)}", start=True)
        return sense

    def of_tile(self, gid: int, tile: Part | None) -> Sense:
        if mapped := self._mapped("tile", [str(gid)]):
            return mapped
        if tile is None:
            return Sense()
        classes = [tile.cls, tile.type]
        return self._placing("tile", tile, classes, tile.values) or self._sense("tile", tile, classes, tile.values)

    def of_object(self, found: Part, gid: int, tile: Part | None) -> Sense:
        """A tile object inherits from its tile."""
        classes = [found.cls, found.type, *((tile.cls, tile.type) if tile else ())]
        values = (tile.values if tile else {}) | found.values
        return (
            self._placing("object", found, classes, values)
            or (self._mapped("tile", [str(gid)]) if gid else None)
            or self._sense("object", found, classes, values)
        )

    def stacked(self, layers: list[Sense], own: Sense, visible: bool) -> list[Sense]:
        """What applies to a tile or object on these layers, in order."""
        if own.places or not own.why:
            return [own] if own.places else layers
        if not (own.ground and any(layer.ground is self._wall for layer in layers)):
            return [*layers, own]
        terrain = self._definitions.cell(own.ground, GROUND).terrain
        if terrain.name == "void":
            return []  # some maps fill the gaps in their layer of obstacles with a blank tile
        # A layer of walls is often painted with whatever tile is at hand.
        return [own] if visible and (terrain.blocks or terrain.wall or terrain.deep) else [own, *layers]

    def warn_of_unused(self) -> None:
        for word, (entry, _) in self._legend.items():
            if word not in self._seen:
                cure = did_you_mean(word, self._seen.values())
                entry.warn(f"the map has no layer, class, object, property or tile of that name.{cure}")

    def table(self, part: Part, values: dict[str, Any], keys: Collection[str]) -> Table:
        """Those of the properties that are the game's."""
        known = {key: _typed(key, value) for name, value in values.items() if (key := match(name, keys))}
        return Table(self._report, (part.line,), known, keys, "property")

    def _mapped(self, what: str, names: Iterable[str]) -> Sense | None:
        words = {keyword(name): name for name in names if name}
        self._seen |= words
        for word, name in words.items():
            if word in self._legend:
                meaning: Meaning = self._legend[word][1]
                return Sense(f"{what} {shown(name)}", meaning.ground, meaning.unit, None, meaning.start)
        return None

    def _placing(self, what: str, part: Part, classes: list[str], values: dict[str, Any]) -> Sense | None:
        """A unit, an object or a start."""
        mapped = self._mapped(what, [part.name, *classes])
        if mapped and not mapped.unit:
            return mapped
        kind = self.table(part, values, ("kind",))["kind"]
        named = {"name": part.name} if part.name else {}
        if mapped and mapped.unit:
            own = self.table(part, values if keyword(part.name) in self._legend else named | values, UNIT_KEYS).data
            return mapped._replace(unit=self.table(part, {**mapped.unit.data, **own}, UNIT_KEYS)) if own else mapped
        for name in filter(None, [str(kind.raw)] if kind else [*classes, part.name]):
            why, given = f"{what} {shown(name)}", ({} if name == part.name else named) | values | {"kind": name}
            if match(name, self._definitions.kinds):
                return Sense(why, unit=self.table(part, given, UNIT_KEYS))
            # Another game's "item" says nothing of what it is.
            if match(name, get_args(ObjectKind)) and (keyword(name) != "item" or {"contains", "silver"} & {*given}):
                return Sense(why, thing=self.table(part, named | given, THING_KEYS))
        if kind and ("unit" in map(keyword, classes) or did_you_mean(str(kind.raw), self._definitions.kinds)):
            self._definitions.kind(kind)
        words = _words(part.name, *classes)
        if words & _START_WORDS and not words & _NOT_START:
            name = next(name for name in (part.name, *classes) if _words(name) & _START_WORDS)
            return Sense(f"{what} {shown(name)}", start=True)
        return None

    def _sense(self, what: str, part: Part, classes: list[str], values: dict[str, Any]) -> Sense:
        """What it does to the ground."""
        flags = [name for name, value in values.items() if _typed(name, value) is True]
        if mapped := self._mapped(what, [part.name, *classes]) or self._mapped(f"{what} property", flags):
            return mapped
        own = dict(self.table(part, values, CELL_KEYS).data)
        why = f"{what} property {shown(next(iter(own), ''))}"
        if "terrain" not in own and "current" not in own:
            clues = [(what, name) for name in (part.name, *classes)] + [(f"{what} property", name) for name in flags]
            if terrain := next((name for name in classes if name and self._definitions.named_cell(name)), None):
                own["terrain"], why = terrain, f"{what} class {shown(terrain)}"
            elif clue := next(((sort, name) for sort, name in clues if _marks_wall(name)), None):
                own["terrain"], why = "wall", f"{clue[0]} {shown(clue[1])}"
        if own == self._wall.data:
            return Sense(why, self._wall)
        return Sense(why, self.table(part, own, CELL_KEYS)) if own else Sense()


def _words(*names: str) -> set[str]:
    """Whole words, in the singular, however they are joined."""
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", " ".join(names))}


def _marks_wall(name: str) -> bool:
    words = _words(name)
    return bool(words & _WALL_WORDS) and not words & _NOT_WALL


def _typed(key: str, value: Any) -> Any:
    """A new property in Tiled is text, and people leave it so."""
    if isinstance(value, dict):
        return {name: _typed(name, member) if isinstance(member, str) else member for name, member in value.items()}
    if not isinstance(value, str) or key in ("name", "description"):
        return value
    if key in _LISTS:
        return [name.strip() for name in re.split(r"[,\n]", value) if name.strip()]
    if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", value.strip()):
        return float(value) if "." in value else int(value)
    return {"true": True, "false": False}.get(value.strip().lower(), value)
