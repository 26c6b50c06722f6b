"""Warnings about places that the party cannot get to."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from game.content.faults import Report
from game.content.ground import Scene
from game.content.level import PARTY, Area, Level, Objective, Placement
from game.content.regions import ANY_HEIGHT, Footing, Means, Regions, on_foot, through_the_air
from game.content.table import Table
from game.grid.terrain import Tile
from game.rules.systems import RULESETS

_ALL_MEANS = Means.CLIMB | Means.SWIM
_MOST_WALKERS, _MOST_OBJECTIVES = 12, 20  # each may mean a search of the whole map


class Walker(NamedTuple):
    name: str
    at: Tile
    means: Means


class Routes:
    """Takes the hopeful view: each door that can be opened is open, and each change that clears a way is made."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._objectives = level.objectives[:_MOST_OBJECTIVES]
        self._units = {unit.name: unit for unit in level.units}
        self._foes = [unit for unit in level.units if level.hostile(PARTY, unit.side)]
        self._heroes = [unit for unit in level.units if unit.side == PARTY and not unit.bound][:_MOST_WALKERS]
        self._breathing = any("water_breathing" in u.character.spells for u in self._heroes)
        starts = [Walker(f"A hero who starts at {list(at)}", at, _ALL_MEANS) for at in level.starts[:_MOST_WALKERS]]
        self._party = [*map(self._walker, self._heroes), *starts]

    def warn(self, scene: Scene, report: Report, goals: Sequence[Table]) -> None:
        if not self._party:
            return
        trapped = [walker for walker in self._party if self._walled_in(walker)]
        for name, at, _ in trapped:
            report.warn(scene.where(at), f"{name} is walled in. Open a way from {list(at)}.", at)
        for objective, table in zip(self._objectives, goals, strict=False):
            for cause, at in self._hindrances(objective):
                table.warn(f"The objective ({objective.goal}) cannot be reached: {cause}.", at)
                break
        if not (goals or trapped):
            for cause, at in self._hindrances(Objective("defeat")):
                report.warn(scene.where(at), f"The foes cannot all be defeated: {cause}.", at)
                break

    def _walker(self, unit: Placement) -> Walker:
        rules = RULESETS[self._level.rules]
        sheet = rules.sheet(unit.character)
        means = Means.WALK if rules.inability(sheet, "climbing") else Means.CLIMB
        if self._breathing or not rules.inability(sheet, "swimming"):
            means |= Means.SWIM
        return Walker(unit.name, unit.at, means)

    @cached_property
    def _special(self) -> dict[Tile, Footing]:
        level = self._level
        opened = {name for thing in level.things for name in thing.opens}
        opened |= {name for trigger in level.triggers for name in trigger.open}
        special = {
            thing.at: None if thing.barred and thing.name not in opened else ANY_HEIGHT
            for thing in level.things
            if thing.kind in ("door", "secret_door")
        }
        areas = {c.area for trigger in level.triggers for c in trigger.change if not c.cell.terrain.blocks}
        rows = [0] * len(level.layout.rows)  # as bits, so that overlapping areas cost nothing
        for left, top, right, bottom in areas:
            for y in range(top, bottom + 1):
                rows[y] |= (2 << right) - (1 << left)
        return special | {(x, y): ANY_HEIGHT for y, r in enumerate(rows) for x in range(r.bit_length()) if r >> x & 1}

    @cached_property
    def _land(self) -> Regions:
        return Regions(self._level.layout, on_foot, self._special)

    @cached_property
    def _air(self) -> Regions:
        return Regions(self._level.layout, through_the_air, self._special)

    def _gets_to(self, walker: Walker, area: Area) -> bool:
        return self._land.touches(self._land.reached(walker.at, walker.means), area)

    def _walled_in(self, walker: Walker) -> bool:
        """Cannot take a step, or is shut into a smaller space than the others, with nothing to do there."""
        places = [_around(foe.at) for foe in self._foes] + [o.area for o in self._objectives if o.area]
        if any(self._gets_to(walker, place) for place in places):
            return False
        if self._land.size(self._land.reached(walker.at, walker.means)) == 1:
            return True
        room = self._air.reached(walker.at)
        others = [self._air.reached(at) for at in (*self._level.starts, *(unit.at for unit in self._level.units))]
        alone = not any(self._air.touches(room, _only(foe.at)) for foe in self._foes)
        return alone and self._air.size(room) < max(map(self._air.size, others))

    def _hindrances(self, objective: Objective) -> Iterator[tuple[str, Tile]]:
        named, area = [self._units[name] for name in objective.who], objective.area
        if objective.goal == "defeat":
            yield from self._out_of_reach([foe for foe in named or self._foes if not self._can_be_shot(foe)])
        elif objective.goal == "rescue":
            yield from self._out_of_reach(named)
        elif objective.goal == "fetch":
            sources = [t.at for t in self._level.things if any(i.name == objective.item for i in t.contains)]
            sources += [u.at for u in self._level.units if any(i.name == objective.item for i in u.character.gear)]
            if sources and not any(self._gets_to(walker, _around(at)) for at in sources for walker in self._party):
                yield f"nobody can get to the {objective.item} at {list(sources[0])}", sources[0]
        if area is None:
            return
        if objective.goal == "escape":
            # The player may bring heroes who neither climb nor swim.
            brought = [w._replace(means=Means.WALK) for w in self._party[len(self._heroes) :]]
            needed = self._party[: len(self._heroes)] + brought
        else:
            needed = [self._walker(unit) for unit in named[:_MOST_WALKERS]]
        for walker in needed:
            if not self._gets_to(walker, area):
                yield f"{walker.name} cannot get to {list(area[:2])}{self._lack([walker], area)}", area[:2]
        if not needed and not any(self._gets_to(walker, area) for walker in self._party):
            yield f"nobody can get to {list(area[:2])}{self._lack(self._party, area)}", area[:2]

    def _out_of_reach(self, units: Sequence[Placement]) -> Iterator[tuple[str, Tile]]:
        for unit in units:
            area = _around(unit.at)
            if not any(self._gets_to(walker, area) for walker in self._party):
                yield f"nobody can get to {unit.name} at {list(unit.at)}{self._lack(self._party, area)}", unit.at

    def _can_be_shot(self, foe: Placement) -> bool:
        """Or, for all we know, will come by itself: only walls make that certain not to happen."""
        if any(self._gets_to(walker, _around(foe.at)) for walker in self._party):
            return True
        return any(self._air.touches(self._air.reached(walker.at), _only(foe.at)) for walker in self._party)

    def _lack(self, walkers: Sequence[Walker], area: Area) -> str:
        for means, words in (
            (Means.CLIMB, "climbing"),
            (Means.SWIM, "swimming"),
            (_ALL_MEANS, "climbing and swimming"),
        ):
            if any(self._gets_to(walker._replace(means=walker.means | means), area) for walker in walkers):
                return f" without {words}. Add another way"
        return ". Open a way"


def _only(tile: Tile) -> Area:
    return (*tile, *tile)


def _around(tile: Tile) -> Area:
    return tile[0] - 1, tile[1] - 1, tile[0] + 1, tile[1] + 1
