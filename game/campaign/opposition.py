"""A mission's level as the party meets it: with room for them, and with fewer or more foes by the difficulty."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.muster import unused_name
from game.content.kinds import HEROES
from game.content.level import PARTY, Level, Placement
from game.grid.grid import Grid
from game.grid.terrain import Tile
from game.names import keyword


class Difficulty(NamedTuple):
    title: str
    summary: str


# The keys are also the computer player's levels.
DIFFICULTIES = {
    "easy": Difficulty("Easy", "Foes fight carelessly, and one in four of the rank and file stays at home."),
    "normal": Difficulty("Normal", "The missions as they were written."),
    "hard": Difficulty("Hard", "Foes fight their best, and one in four of the rank and file brings a friend."),
}
_ONE_IN = 4
_NUMBERED = re.compile(r"(.+) \d+")


def opened(level: Level) -> Level:
    """The tiles of any of the six heroes that the level places are starts for the party instead."""
    heroes = [u for u in level.units if u.side == PARTY and keyword(u.name) in HEROES and not (u.bound or u.reserve)]
    return replace(
        level,
        units=tuple(unit for unit in level.units if unit not in heroes),
        starts=tuple(sorted((*level.starts, *(unit.at for unit in heroes)), key=lambda tile: tile[::-1])),
        hidden_start=level.hidden_start or any(unit.hidden for unit in heroes),
    )


def thinned(level: Level, count: int) -> Level:
    """Without that many of the rank and file, taken evenly from all over the level."""
    foes = _rank_and_file(level)
    count = min(count, len(foes))
    absent = [foes[(2 * number + 1) * len(foes) // (2 * count)] for number in range(count)]
    return replace(level, units=tuple(unit for unit in level.units if unit not in absent))


def opposed(level: Level, difficulty: str) -> Level:
    chosen = _rank_and_file(level)[1::_ONE_IN]
    if difficulty == "easy":
        return replace(level, units=tuple(unit for unit in level.units if unit not in chosen))
    grid = Grid(level.layout)
    for unit in chosen if difficulty == "hard" else ():
        level = _with_twin(level, grid, unit)
    return level


def _rank_and_file(level: Level) -> list[Placement]:
    """Foes who have a number for a name, and whom neither the mission nor another unit depends on."""
    needed = {name for goal in level.objectives for name in goal.who} | {unit.follow for unit in level.units}
    needed |= {trigger.who[0] for trigger in level.triggers if len(trigger.who) == 1}
    sought = {goal.item for goal in level.objectives} | {thing.key for thing in level.things}
    return [
        unit
        for unit in level.units
        if level.hostile(PARTY, unit.side) and _NUMBERED.fullmatch(unit.name) and unit.name not in needed
        if not any(item.name in sought for item in unit.character.gear)
    ]


def _with_twin(level: Level, grid: Grid, unit: Placement) -> Level:
    tile = _beside(level, grid, unit.at)
    if tile is None:
        return level
    stem = unit.name.rpartition(" ")[0]
    name = unused_name(stem, [stem, *(other.name for other in level.units)])

    def both(names: tuple[str, ...]) -> tuple[str, ...]:
        return (*names, name) if unit.name in names else names

    triggers = (replace(t, who=both(t.who), reinforce=both(t.reinforce), alert=both(t.alert)) for t in level.triggers)
    twin = replace(unit, name=name, at=tile, silver=0, listed=True)
    return replace(level, units=(*level.units, twin), triggers=tuple(triggers))


def _beside(level: Level, grid: Grid, tile: Tile) -> Tile | None:
    taken = {*level.starts, *(unit.at for unit in level.units), *(thing.at for thing in level.things)}
    for near in sorted(grid.reach(tile)):
        cell = grid[near]
        walkable = not (cell.terrain.blocks or cell.terrain.deep or cell.shut)
        if walkable and cell.height == grid[tile].height and near not in taken:
            return near
    return None
