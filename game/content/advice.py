"""Warnings about a level that is sound, but may not play as its author meant."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.content.faults import Report
from game.content.ground import Scene
from game.content.level import Level
from game.content.table import Table
from game.grid.grid import Layout
from game.grid.terrain import Tile

_MOST_SLIPS = 5


def warn_of_slips(layout: Layout, scene: Scene, report: Report) -> None:
    for count, (one, other) in enumerate(_slips(layout)):
        if count == _MOST_SLIPS:
            break
        message = f"Sight slips between the walls at {list(one)} and {list(other)}, which touch only at a corner."
        report.warn(scene.where(one), f"{message} To close the gap, put a wall at [{other[0]}, {one[1]}].", one)


def _slips(layout: Layout) -> Iterator[tuple[Tile, Tile]]:
    """Rows are taken as the bits of a number, column 0 lowest, to compare a whole row at once."""
    walls = {ord(character): "01"[cell.terrain.wall] for character, cell in layout.cells.items()}
    clear = {ord(c): "10"[cell.terrain.opaque or cell.terrain.name == "void"] for c, cell in layout.cells.items()}
    rows = ((int(row[::-1].translate(walls), 2), int(row[::-1].translate(clear), 2)) for row in layout.rows)
    for y, ((wall, gap), (wall_below, gap_below)) in enumerate(pairwise(rows)):
        falling = wall & gap >> 1 & gap_below & wall_below >> 1
        rising = gap & wall >> 1 & wall_below & gap_below >> 1
        for x in range((falling | rising).bit_length()):
            if falling >> x & 1:
                yield (x, y), (x + 1, y + 1)
            elif rising >> x & 1:
                yield (x + 1, y), (x, y + 1)


def warn_of_loose_ends(level: Level, units: Sequence[Table], things: Sequence[Table], goals: Sequence[Table]) -> None:
    """The tables are those that the level's units, objects and objectives were read from."""
    called = {name for trigger in level.triggers for name in trigger.reinforce}
    for unit, table in zip(level.units, units, strict=True):
        if unit.reserve and unit.name not in called:
            table["reserve"].warn(f'{unit.name} never comes on. Give a trigger: reinforce = "{unit.name}"', unit.at)
    items = {item.name for unit in level.units for item in unit.character.gear}
    items |= {item.name for thing in level.things for item in thing.contains}
    wanted = [(thing.key, table["key"]) for thing, table in zip(level.things, things, strict=True)]
    wanted += [(goal.item, table["item"]) for goal, table in zip(level.objectives, goals, strict=True)]
    for name, value in wanted:
        if name and name not in items:
            value.warn(f'there is no "{name}" in the level. Put it in a unit\'s gear, or in what an object contains.')
