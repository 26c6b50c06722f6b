"""A level's units: those that the map places, then each [[unit]]."""

from typing import cast, get_args

from msgspec.structs import replace

from game.content.definitions import MAX_SILVER, PLAIN_HUMAN, SHEET_KEYS, Definitions
from game.content.ground import Ground, Scene
from game.content.kinds import HEROES
from game.content.level import ENEMY, MAX_UNITS, NEUTRAL, PARTY, Behaviour, Placement
from game.content.roster import Roster
from game.content.spelling import match
from game.content.table import Table, Value, shown
from game.grid.terrain import Tile
from game.names import did_you_mean, keyword

UNIT_KEYS = (
    *("name", "kind", "side", "alert", "hidden", "distracted", "bound", "reserve"),
    *("behaviour", "patrol", "follow", "silver", *SHEET_KEYS),
)
_NOWHERE = (-1, -1)  # stands in for a faulty tile, so that the unit's name is still known


class Cast:
    """The units, with the table that each came from."""

    def __init__(self, listed: Value, scene: Scene, definitions: Definitions) -> None:
        ground = scene.ground
        placed = [(mark.table, mark.at) for mark in scene.units]
        placed += [
            (table, table.need("at", "[3, 4]").tile(ground.size) or _NOWHERE)
            for table in listed.tables(("at", *UNIT_KEYS))
        ]
        if len(placed) > MAX_UNITS:
            table = placed[MAX_UNITS][0]
            raise table.report.fatal(table.address, f"There are {len(placed)} units, and the limit is {MAX_UNITS}.")
        self.tables = [table for table, _ in placed]
        # One entry of the legend may stand for many units, and its faults are told once.
        read = {table: _unit(table, ground, definitions) for table in dict.fromkeys(self.tables)}
        self.roster = Roster("unit", [read[table].name for table in self.tables])
        leaders = {table: self.roster.find_one(table["follow"]) for table in read}
        self.units = tuple(
            replace(read[table], name=name, at=at, follow=leaders[table], listed=number >= len(scene.units))
            for number, ((table, at), name) in enumerate(zip(placed, self.roster.names, strict=True))
        )
        self._check_tiles(scene)

    def _check_tiles(self, scene: Scene) -> None:
        taken = dict.fromkeys(scene.starts, "a start for the party (@)")
        for unit, table in zip(self.units, self.tables, strict=True):
            if unit.follow == unit.name:
                table["follow"].error(f"{unit.name} cannot follow itself. Name another unit.")
            if unit.at == _NOWHERE:
                continue
            place = f"{unit.name} cannot stand at {list(unit.at)}"
            if obstacle := scene.ground.obstacle(unit.at):
                cure = "Choose an open tile, counting [column, row] from 0."
                table["at"].error(f"{place}: the tile is {obstacle}. {cure}", unit.at)
            elif not unit.reserve:
                if unit.at in taken:
                    table["at"].error(f"{place}: the tile is taken by {taken[unit.at]}. Choose another.", unit.at)
                taken[unit.at] = unit.name


def _unit(table: Table, ground: Ground, definitions: Definitions) -> Placement:
    kind = definitions.kind(table["kind"])
    character = definitions.character(table, definitions.kinds.get(kind, PLAIN_HUMAN))
    name = table["name"].name(character.kind)
    if "name" in table and not any(key in table for key in ("kind", *SHEET_KEYS)) and match(name, definitions.kinds):
        table["name"].warn(f"with no kind, {name} is a human without skills or gear. Add: kind = {shown(name)}")
    patrol = _route(table["patrol"], ground)
    implied = "patrol" if patrol else "follow" if "follow" in table else ""
    behaviour = table["behaviour"].choice(get_args(Behaviour), implied)
    if behaviour == "patrol":
        table.need("patrol", "[[2, 3], [8, 3]]")
    return Placement(
        name,
        _side(table["side"], PARTY if kind in HEROES else ENEMY),
        _NOWHERE,
        character,
        alert=table["alert"].flag(True),
        hidden=table["hidden"].flag(),
        distracted=table["distracted"].whole(),
        bound=table["bound"].flag(),
        reserve=table["reserve"].flag(),
        behaviour=cast(Behaviour, behaviour) if behaviour else None,
        patrol=patrol,
        silver=table["silver"].whole(high=MAX_SILVER),
    )


def _side(value: Value, default: str) -> str:
    side = keyword(value.name(default))
    usual = (PARTY, ENEMY, NEUTRAL)
    if side not in usual and side[0] in "pen" and (cure := did_you_mean(side, usual)):
        value.warn(f"{shown(value.raw)} makes a side of its own.{cure}")
    return side


def _route(value: Value, ground: Ground) -> tuple[Tile, ...]:
    route = []
    for point in value.tiles():
        if tile := point.tile(ground.size):
            if ground[tile].terrain.blocks:
                point.error(f"the tile {list(tile)} is {ground.obstacle(tile)}. Choose an open one.", tile)
            route.append(tile)
    return tuple(route)
