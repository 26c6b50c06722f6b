"""The true battle: the esper world, the state that its components belong to, and what is worked out from that."""

import itertools
import weakref
from collections.abc import Mapping
from heapq import heappush
from typing import TypeVar

import esper
from msgspec import Struct
from msgspec.structs import astuple

from game.battle.components import Unit
from game.battle.events import Event
from game.battle.sightlines import Sightlines
from game.battle.situation import Situation
from game.battle.state import Changes, Prop, State
from game.content.level import Level
from game.grid.grid import Grid
from game.grid.terrain import Tile
from game.rules.systems import ruleset

C = TypeVar("C")
NOBODY = " "  # no side is called this, so only the game master hears what is reported to it
_NAMES = (f"battle {number}" for number in itertools.count())
_abandoned: list[str] = []


class Entry(Struct, frozen=True, gc=False):
    event: Event
    seen: Mapping[str, int]  # for each side, the units that it saw at that moment, as bits
    only: str | None  # the one side that it is for


class World(Situation):
    units: list[Unit]
    props: dict[str, Prop]

    def __init__(self, level: Level, grid: Grid, state: State, ranks: Mapping[type, int]) -> None:
        self.level, self.state = level, state
        self.rules = ruleset(state.rules, state.options)
        self.grid = grid.changed(dict(state.changes))
        self.round, self.units, self.props = state.round, state.units, state.props
        self.entries: list[Entry] = []
        # A heap of intents: the rank, then the entity, so that the oldest is first, and then whose it is.
        self.waiting: list[tuple[int, int, Unit]] = []
        self.sightlines = Sightlines()
        self.seen: Mapping[str, int] = {}
        self.eyes: dict[str, list[int]] = {}  # each side's able units
        self.own: dict[str, int] = {}  # the units that a side knows of wherever they are, as bits
        self.concealed: list[Unit] = []  # the sneaking and the invisible
        self.unalert: list[Unit] = []
        self.stale_tiles: dict[str, set[Tile]] = {}  # what each side remembers wrongly
        self.stale_props: dict[str, set[str]] = {}
        self.discoveries = 0  # by the side whose turn it is
        self.alarming = 0  # those of them that stop a wary move
        self._ranks = ranks
        self._remembered: dict[str, tuple[Changes, Grid]] = {}
        self._name = next(_NAMES)
        # esper's worlds are module globals. The collector may run at any moment, so it only notes the name.
        weakref.finalize(self, _abandoned.append, self._name)
        self.enter()
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        self._entities = [(unit, esper.create_entity(*astuple(unit))) for unit in self.units]

    def enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    @property
    def active(self) -> Unit:
        return self.units[self.state.order[self.state.place]]

    @property
    def active_side(self) -> str:
        state = self.state
        return self.units[state.order[state.place]].identity.side if state.order else ""

    def add(self, unit: Unit) -> None:
        self.units.append(unit)
        self._entities.append((unit, esper.create_entity(*astuple(unit))))

    def each(self, component: type[C]) -> list[tuple[Unit, C]]:
        """In the level's order, since that of esper's queries depends on history."""
        return [(unit, esper.component_for_entity(entity, component)) for unit, entity in self._entities]

    def intend(self, unit: Unit, intent: object) -> None:
        """An intent is an entity of its own, since one unit can have several of a kind at once."""
        heappush(self.waiting, (self._ranks[type(intent)], esper.create_entity(intent), unit))

    def report(self, event: Event, only: str | None = None) -> None:
        self.entries.append(Entry(event, self.seen, only))

    def sees(self, side: str, unit: Unit) -> bool:
        return bool(self.seen[side] >> unit.identity.number & 1)

    def hears(self, side: str, unit: Unit) -> bool:
        """It is invisible, but its tile is given away: never further than it could otherwise be seen."""
        if not (unit.stealth.exposed and unit.up):
            return False
        line = self.sightlines.lines[unit.identity.number]
        return not self.sees(side, unit) and any(line >> eye & 1 for eye in self.eyes[side])

    def remembered(self, side: str) -> Grid:
        """The map as the side knows it."""
        changes, kept = self.state.knowledge[side].changes, self._remembered.get(side)
        if kept is None or kept[0] is not changes:
            kept = self._remembered[side] = changes, self.grid.changed(dict(changes))
        return kept[1]

    def lights_moved(self) -> None:
        self._lamps = None
