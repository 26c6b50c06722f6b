"""The creatures, gear, terrain and pictures that a level can name: the built-in ones, and its own."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from game.content.figures import FIGURES
from game.content.files import FileRefused, png_size, read_bytes, resolved
from game.content.level import MAX_BYTES
from game.content.spelling import match
from game.content.table import MAX_NAME, Table, Value
from game.grid.terrain import CURRENTS, SURFACES, TERRAINS, Cell, Terrain
from game.names import keyword, spoken
from game.rules.character import CHARACTERISTICS, HIGHEST_SCORE, TRAITS, Character, Own
from game.rules.gear import GEAR, Item
from game.rules.spells import SPELLS
from game.rules.systems import RULESETS

MAX_PICTURE_PIXELS, MAX_GEAR, MAX_HEIGHT, MAX_SILVER = 1024, 50, 500, 99_999

SECTIONS = ("gear", "terrain", "kind")
CELL_KEYS = ("terrain", "height", "climb", "current")
_WITH_FIELDS = {keyword(key): rules for key, rules in RULESETS.items() if rules.fields}
SHEET_KEYS = (
    *CHARACTERISTICS,
    *("gear", "spells", "encumbrance", "race", "description", "figure", "traits", "walk", "run"),
    *_WITH_FIELDS,
)
_GEAR_NUMBERS = {"enc": 99, "ap": 99, "range": 200, "light": 40, "healing": 99, "price": MAX_SILVER}
_GEAR_FLAGS = ("shield", "crossbow", "potion")
_TERRAIN_FLAGS = ("blocks", "opaque", "wall", "rough", "cover", "deep")
PLAIN_HUMAN = Character(kind="Human", scores=dict.fromkeys(CHARACTERISTICS, 0) | {"body_points": 6})


class Definitions:
    """Each is known by its keyword. A later definition replaces an earlier one."""

    def __init__(self, folder: Path, kinds: Mapping[str, Character], gear: Mapping[str, Item]) -> None:
        self.folder = folder
        self.kinds = dict(kinds)
        self.gear = dict(gear)
        self.terrains = dict(TERRAINS)
        self.pictures: dict[str, bytes] = {}

    def add(self, file: Table) -> None:
        for section, define in zip(SECTIONS, (self._add_gear, self._add_terrain, self._add_kind), strict=True):
            for typed, value in file[section].entries():
                if name := Value(value.report, value.address, typed, value.label).name():
                    define(name, value)

    def _add_gear(self, name: str, value: Value) -> None:
        table = value.table(("like", "melee", "missile", *_GEAR_NUMBERS, *_GEAR_FLAGS))
        like = self.gear.get(table["like"].choice(self.gear))
        item = replace(like, name=spoken(name), like=like.model) if like else Item(spoken(name))
        numbers = {key: table[key].whole(getattr(item, key), 0, most) for key, most in _GEAR_NUMBERS.items()}
        flags = {key: table[key].flag(getattr(item, key)) for key in _GEAR_FLAGS}
        damage = {key: _damage(table[key]) for key in ("melee", "missile") if key in table}
        item = replace(item, **numbers, **flags, **damage)
        if item.missile is not None and not item.range:
            table.error("a missile weapon needs its normal range in metres. Add a line such as: range = 15")
        self.gear[keyword(name)] = item

    def _add_terrain(self, name: str, value: Value) -> None:
        table = value.table(("like", "light", "picture", *_TERRAIN_FLAGS))
        like = self.terrains[table["like"].choice(self.terrains, "ground")]
        flags = {key: table[key].flag(getattr(like, key)) for key in _TERRAIN_FLAGS}
        self.terrains[keyword(name)] = Terrain(
            keyword(name),
            light=table["light"].metres(like.light, 0, 40),
            like=like.like or like.name,
            picture=self._picture(table["picture"]) or like.picture,
            **flags,
        )

    def _add_kind(self, name: str, value: Value) -> None:
        table = value.table(("like", "title", *SHEET_KEYS))
        character = self.character(table, self.kinds.get(self.kind(table["like"]), PLAIN_HUMAN))
        title = table["title"].name(spoken(name[0].upper() + name[1:]))
        self.kinds[keyword(name)] = replace(character, kind=title)

    def kind(self, value: Value) -> str:
        return value.choice(self.kinds, otherwise="Use a built-in kind, or define it under [kind.NAME].")

    def character(self, table: Table, base: Character) -> Character:
        """The base with whatever the table sets."""
        gear, allowance = (self.items(table["gear"]), 0) if "gear" in table else (base.gear, base.allowance)
        if "encumbrance" in table:
            allowance = sum(item.enc for item in gear) - table["encumbrance"].whole()
        walk = table["walk"].metres(base.walk, 0, 60)
        run = table["run"].metres(2 * walk if "walk" in table else base.run, 0, 120)
        if run < walk:
            table["run"].error(f"{run} is less than walk, which is {walk}. Make it at least as much.")
        character = replace(
            base,
            race=_race(table["race"].name(base.race)),
            description=table["description"].text(base.description),
            figure=self._figure(table["figure"]) or base.figure,
            scores={
                key: table[key].whole(base.score(key), int(key == "body_points"), HIGHEST_SCORE)
                for key in CHARACTERISTICS
            },
            gear=gear,
            allowance=allowance,
            spells=table["spells"].choices(SPELLS) if "spells" in table else base.spells,
            traits=table["traits"].choices(TRAITS) if "traits" in table else base.traits,
            walk=walk,
            run=run,
            own=base.own | {key: base.own.get(key, {}) | _own(table[key]) for key in _WITH_FIELDS if key in table},
        )
        for key, rules in _WITH_FIELDS.items():
            if key in table and (objection := rules.objection(character)):
                table[key].error(objection)
        return character

    def items(self, value: Value) -> tuple[Item, ...]:
        items = tuple(item for member in value.each() for item in self.named_items(member))
        if len(items) > MAX_GEAR:
            value.error(f"there are {len(items)} items, and the limit is {MAX_GEAR}.")
        return items

    def named_items(self, value: Value) -> tuple[Item, ...]:
        """One item, but for the rule text's pair of knives."""
        if isinstance(value.raw, str) and len(value.raw) <= MAX_NAME and not match(value.raw, self.gear):
            word = keyword(value.raw)
            if word == "knives":
                return (self.gear["knife"],) * 2
            if word.endswith("_key"):
                self.gear[word] = replace(GEAR["key"], name=spoken(value.name()), like="key")
        known = value.choice(self.gear, otherwise="Use a printed name, or define it under [gear.NAME].")
        return (self.gear[known],) if known else ()

    def named_cell(self, name: str) -> Cell | None:
        """A terrain, or the water of that current."""
        if terrain := match(name, self.terrains):
            return Cell(self.terrains[terrain])
        current = match(name, CURRENTS)
        return Cell(self.terrains["water"], current=current) if current else None

    def cell(self, table: Table, base: Cell) -> Cell:
        """The base with whatever the table sets."""
        if typed := table["terrain"]:
            named = self.named_cell(typed.raw) if isinstance(typed.raw, str) else None
            if named is None:
                typed.choice(self.terrains, otherwise="Use a built-in terrain, or define it under [terrain.NAME].")
                return base
            base = replace(base, terrain=named.terrain, current=named.current)
        elif "current" in table and not base.terrain.deep:
            base = replace(base, terrain=self.terrains["water"])
        if "current" in table and not base.terrain.deep:
            table["current"].error(f'{spoken(base.terrain.name)} has no current. Remove it, or use terrain = "water".')
        return Cell(
            base.terrain,
            table["height"].metres(base.height, -MAX_HEIGHT, MAX_HEIGHT),
            table["climb"].choice(SURFACES, base.climb),
            table["current"].choice(CURRENTS, base.current),
        )

    def _figure(self, value: Value) -> str:
        if isinstance(value.raw, str) and "." in value.raw:
            return self._picture(value)
        return value.choice(FIGURES, otherwise="Use a built-in figure, or a PNG file in the level's folder.")

    def _picture(self, value: Value) -> str:
        name = value.text(longest=255)
        if not name or name in self.pictures:
            return name
        try:
            data = read_bytes(resolved(self.folder, name, within=self.folder))
            size = png_size(data)
            if size is None:
                raise FileRefused("is not a PNG picture. Save it as PNG")
            if not 0 < min(size) <= max(size) <= MAX_PICTURE_PIXELS:
                raise FileRefused(f"is {size[0]} x {size[1]} pixels, and the limit is {MAX_PICTURE_PIXELS} a side")
            if len(data) + sum(map(len, self.pictures.values())) > MAX_BYTES:
                raise FileRefused(f"takes the level's pictures past their limit of {MAX_BYTES // 2**20} MB")
        except FileRefused as refusal:
            value.error(f'"{name}" {refusal}.')
            return ""
        self.pictures[name] = data
        return name


def _race(name: str) -> str:
    """Any word will do, so a slip in one that matters in the dark could not be reported."""
    return match(name.rstrip(".,;"), ("human", "dwarf", "half_elf", "goblin")) or keyword(name)


def _damage(value: Value) -> int | None:
    """`false` takes that use away from the item that it is like."""
    return None if value.raw is False else value.whole(0, -9, 99)


def _own(value: Value) -> Own:
    fields = _WITH_FIELDS[value.label].fields
    table = value.table(fields)
    return {
        key: table[key].whole(allowed[-1], allowed[0], allowed[-1])
        if isinstance(allowed, range)
        else table[key].choice(allowed, allowed[0])
        for key, allowed in fields.items()
        if key in table
    }
