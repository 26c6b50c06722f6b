"""A level's objects: doors, chests, levers, traps and loose items."""

from typing import cast, get_args

from msgspec.structs import replace

from game.content.definitions import MAX_SILVER, Definitions
from game.content.ground import Ground, Scene
from game.content.level import SECRET_DOOR_DR, ObjectKind, Thing, Trap
from game.content.roster import Roster
from game.content.table import Table, Value
from game.grid.terrain import TERRAINS, Tile
from game.names import spoken

_TRAP_KEYS = ("spot", "damage", "through_armor")
_LOCK_KEYS = ("lock", "force", "key", "barred", "find", "trap")
KEYS_OF = {
    "door": _LOCK_KEYS,
    "secret_door": _LOCK_KEYS,
    "chest": (*_LOCK_KEYS, "contains", "silver"),
    "lever": (*_LOCK_KEYS, "opens"),
    "trap": (*_TRAP_KEYS, "trap"),
    "item": ("contains", "silver", "find", "trap"),
}
_PARTICULAR = tuple(dict.fromkeys(key for keys in KEYS_OF.values() for key in keys))
THING_KEYS = ("kind", "name", *_PARTICULAR)


class Props:
    """The objects, with the table that each came from. Reading them puts their doors on the map."""

    def __init__(self, listed: Value, scene: Scene, definitions: Definitions) -> None:
        placed: list[tuple[Table, Tile | None]] = list(scene.things)
        placed += [
            (table, table.need("at", "[3, 4]").tile(scene.ground.size)) for table in listed.tables(("at", *THING_KEYS))
        ]
        self.tables = [table for table, _ in placed]
        things = [_thing(table, at, scene.ground, definitions) for table, at in placed]
        self.roster = Roster("object", [thing.name for thing in things])
        self.things = tuple(
            replace(thing, name=name, opens=self.roster.find(table["opens"], ", so the lever does not open it"))
            for thing, name, table in zip(things, self.roster.names, self.tables, strict=True)
        )
        taken = dict.fromkeys(scene.starts, "a start for the party (@)")
        for thing, (table, at) in zip(self.things, placed, strict=True):
            if at and thing.kind in ("door", "secret_door"):
                if at in taken:
                    table["at"].error(f"the tile {list(at)} is taken by {taken[at]}. Choose another.", at)
                taken[at] = thing.name


def _thing(table: Table, at: Tile | None, ground: Ground, definitions: Definitions) -> Thing:
    kind = table.need("kind", '"chest"').choice(get_args(ObjectKind))
    for key in _PARTICULAR:
        if kind and key in table and key not in KEYS_OF[kind]:
            table[key].error(f"this does not apply to kind {spoken(kind)}, which takes: {', '.join(KEYS_OF[kind])}.")
    if kind and at:
        _put_on_map(kind, at, table["at"], ground)
    if kind == "item" and "silver" not in table:
        table.need("contains", '"healing potion"')
    contains = definitions.items(table["contains"])
    opener = definitions.named_items(table["key"])
    return Thing(
        cast(ObjectKind, kind or "chest"),
        table["name"].name(contains[0].name if kind == "item" and contains else spoken(kind or "object")),
        at or (0, 0),
        lock=table["lock"].whole(),
        force=table["force"].whole(),
        key=opener[0].name if opener else "",
        barred=table["barred"].flag(),
        find=table["find"].whole(SECRET_DOOR_DR if kind == "secret_door" else 0),
        trap=_trap(table, kind),
        contains=contains,
        silver=table["silver"].whole(high=MAX_SILVER),
    )


def _trap(table: Table, kind: str) -> Trap | None:
    trap = Trap()
    if isinstance(table["trap"].raw, dict):
        trap = _trap_with(table["trap"].table(_TRAP_KEYS), trap)
    elif not table["trap"].flag() and kind != "trap":
        return None
    return _trap_with(table, trap)


def _trap_with(table: Table, base: Trap) -> Trap:
    damage = table["damage"].whole(base.damage, -5)
    return Trap(table["spot"].whole(base.spot), damage, table["through_armor"].flag(base.through_armor))


def _put_on_map(kind: str, at: Tile, value: Value, ground: Ground) -> None:
    terrain = ground[at].terrain
    if kind == "door":
        if not ground[at].shut:
            ground[at] = replace(ground[at], terrain=TERRAINS["door"], current="calm")
    elif kind == "secret_door":
        if not (terrain.wall and terrain.blocks):
            value.error(f"a secret door needs a wall, and {list(at)} is {spoken(terrain.name)}. Draw # there.", at)
    elif terrain.name == "void" or (kind != "lever" and terrain.blocks and (terrain.wall or kind == "trap")):
        value.error(f"no {kind} can be at {list(at)}: the tile is {ground.obstacle(at)}. Choose an open one.", at)
