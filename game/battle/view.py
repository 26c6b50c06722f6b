"""What one side knows. The window, the text mode and the computer player get nothing else."""

import copy
from collections.abc import Mapping
from functools import cached_property

import msgspec
from msgspec.structs import replace

from game.battle.components import Deeds, Health, Kit, Unit
from game.battle.situation import Situation
from game.battle.state import Progress
from game.battle.world import World
from game.grid.terrain import Tile
from game.names import keyword

_UNITS = msgspec.msgpack.Decoder(list[Unit])


def _nameless(unit: Unit) -> Unit:
    """Being heard gives away a tile, and not who is on it."""
    return replace(unit, identity=replace(unit.identity, name="Someone at {} {}".format(*unit.tile)))


class View(Situation):
    """Shares its units with the battle, so it holds only until the next command, unless `frozen`."""

    units: list[Unit]
    known: list[Unit]  # those, and the heard
    active: Unit | None  # None while it is the turn of someone unseen

    def __init__(self, world: World, side: str | None) -> None:
        """With no side, it is the game master's and hides nothing."""
        state = world.state
        self.side = side
        self.level, self.rules, self.round, self.winner = world.level, world.rules, state.round, state.winner
        self.progress: tuple[Progress, ...] = tuple(state.mission.progress)
        self.alarm, self.enemies = state.mission.alarm, world.enemies
        self.heard: list[Unit] = []  # invisible, but their tiles are given away
        self.leads: Mapping[str, Tile] = {}
        if side is None:
            self.grid, self.props = world.grid, state.props
            self.units = [unit for unit in world.units if not unit.position.reserve]
        else:
            known, seen = state.knowledge[side], world.seen[side]
            self.grid, self.props, self.leads = world.remembered(side), known.props, known.leads
            self.units = [unit for unit in world.units if seen >> unit.identity.number & 1]
            if world.concealed:
                self.heard = [_nameless(unit) for unit in world.concealed if world.hears(side, unit)]
            if self.units and self.rules.disguise(self.units[0].kit.sheet):
                self.units, self.heard = [*map(self._disguised, self.units)], [*map(self._disguised, self.heard)]
        self._order, self._place = state.order, state.place
        self._active = state.order[state.place] if state.order else -1
        self._index()

    def _disguised(self, unit: Unit) -> Unit:
        stand_in = self.rules.disguise(unit.kit.sheet)
        if unit.side == self.side or stand_in is None:
            return unit
        health, kit, full = unit.health, unit.kit, self.rules.body(stand_in)
        if unit.up:
            body = full if health.body >= self.rules.body(kit.sheet) else full // 2
        else:
            body, stand_in = 0, replace(stand_in, gear=kit.sheet.gear)
        return replace(
            unit,
            health=Health(body, 0, health.status, health.bound),
            kit=Kit(stand_in, kit.held, kit.drawn, kit.reloading, 0 if unit.up else kit.silver, secret=True),
            deeds=Deeds(),
        )

    def _index(self) -> None:
        self.known = self.units + self.heard if self.heard else self.units
        self.active, number = None, self._active
        for unit in self.units:
            if unit.identity.number == number:
                self.active = unit
                break

    @cached_property
    def order(self) -> list[Unit]:
        """This round's turns, as far as they are known."""
        by_number = {unit.identity.number: unit for unit in self.units}
        return [by_number[number] for number in self._order if number in by_number]

    @cached_property
    def still_to_act(self) -> list[Unit]:
        later = set(self._order[self._place + 1 :])
        return [unit for unit in self.order if unit.identity.number in later and unit.able]

    def find(self, name: str) -> Unit | None:
        """By a name as someone typed it."""
        if unit := self.named(name):
            return unit
        wanted = keyword(name)
        return next((unit for unit in self.units if keyword(unit.name) == wanted), None)

    def called(self, unit: Unit) -> str:
        return "someone unseen" if unit in self.heard else unit.name

    def with_units(self, units: list[Unit]) -> "View":
        view = copy.copy(self)
        for remembered in ("order", "still_to_act", "_lamps"):
            vars(view).pop(remembered, None)
        view.units = units
        view._index()
        return view

    def frozen(self) -> "View":
        """A copy that later commands leave alone."""
        view = self.with_units(_UNITS.decode(msgspec.msgpack.encode(self.units)))
        view.heard = _UNITS.decode(msgspec.msgpack.encode(self.heard))
        view.props, view.leads, view._order = dict(self.props), dict(self.leads), list(self._order)
        view._index()
        return view
