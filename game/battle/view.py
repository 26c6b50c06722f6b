"""What one side knows. The window, the text mode and the computer player get nothing else."""

import copy
from collections.abc import Mapping
from functools import cached_property

import msgspec
from msgspec.structs import replace

from game.battle import light
from game.battle.components import Unit
from game.battle.disguises import disguised, only_heard
from game.battle.light import Lamp
from game.battle.situation import Situation
from game.battle.state import Clues, Progress
from game.battle.world import World
from game.grid.terrain import Tile
from game.names import keyword
from game.rules.sheet import Sheet

_UNITS = msgspec.msgpack.Decoder(list[Unit])
_NO_SHEET = Sheet(())


class View(Situation):
    """Shares its units with the battle, so it holds only until the next command, unless `frozen`."""

    units: list[Unit]
    known: list[Unit]  # those, and the heard
    active: Unit | None  # None while it is the turn of someone unseen
    _strays: list[Lamp] | None = None

    def __init__(self, world: World, side: str | None) -> None:
        """With no side, it is the game master's and hides nothing."""
        state = world.state
        self.side = side
        self.level, self.rules, self.round, self.winner = world.level, world.rules, state.round, state.winner
        self.progress: tuple[Progress, ...] = tuple(state.mission.progress)
        self.alarm, self.enemies = state.mission.alarm, world.enemies
        self.heard: list[Unit] = []  # invisible, but their tiles are given away
        self.leads: Mapping[str, Tile] = {}
        self.clues: Mapping[str, Clues] = {}
        if side is None:
            self.grid, self.props = world.grid, state.props
            self.units = [unit for unit in world.units if not unit.position.reserve]
        else:
            known, seen = state.knowledge[side], world.seen[side]
            self.grid, self.props, self.leads = world.remembered(side), known.props, known.leads
            self.clues = known.clues
            self.units = [unit for unit in world.units if seen >> unit.identity.number & 1]
            if world.concealed:
                self.heard = [only_heard(self.rules, u, self.round) for u in world.concealed if world.hears(side, u)]
            if self.level.dark:
                self._strays = self._stray_lamps(world)
            if self.units and self.rules.disguise(self.units[0].kit.sheet):
                self.units = [unit if unit.side == side else disguised(self.rules, unit) for unit in self.units]
        self._order, self._place = state.order, state.place
        self._active = state.order[state.place] if state.order else -1
        self._index()

    def _stray_lamps(self, world: World) -> list[Lamp]:
        """A light is seen where it falls on someone in sight, whoever has it. Other dropped ones are as last seen."""

        def shows(lamp: Lamp) -> bool:
            return any(light.shines(world.grid, lamp, unit.position.tile) for unit in self.units)

        own = light.carried(self.units)
        seen = [lamp for lamp in world.lamps() if lamp not in own and shows(lamp)]
        return seen + [lamp for lamp in light.dropped(self.props.values()) if not shows(lamp)]

    def _other_lamps(self) -> list[Lamp]:
        return super()._other_lamps() if self._strays is None else self._strays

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
        # A sheet never changes and is most of a unit, so it is left out of the copying.
        bare = [replace(unit, kit=replace(unit.kit, sheet=_NO_SHEET)) for unit in self.units]
        view = self.with_units(_UNITS.decode(msgspec.msgpack.encode(bare)))
        for copied, unit in zip(view.units, self.units, strict=True):
            copied.kit.sheet = unit.kit.sheet
        view.props, view.leads, view._order = dict(self.props), dict(self.leads), list(self._order)
        view.clues = dict(self.clues)
        return view
