"""A battle: commands in, events out."""

import zlib
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from game.battle.commands import Command, RefusedError, Ruling
from game.battle.forecast import Forecast, forecast
from game.battle.legality import checked
from game.battle.muster import Recruit, muster
from game.battle.reports import Report
from game.battle.snapshot import Snapshot
from game.battle.state import State
from game.battle.systems import order, perception
from game.battle.systems.intents import Begin
from game.battle.view import View
from game.battle.world import World
from game.content.level import PARTY, Level
from game.grid.grid import Grid
from game.rules.dice import Stream, WrongFaceError, fresh_seed
from game.rules.systems import ruleset


class UnplayableError(Exception):
    """The level holds nobody who could take a turn."""


class Battle:
    def __init__(self, level: Level, state: State, grid: Grid | None = None) -> None:
        """Resumes from a state, which it takes over. Battles on one level can share a grid and its caches."""
        self.level = level
        self.grid = grid or Grid(level.layout)
        self._adopt(state)
        self.opening = Report(self._world, [])

    @classmethod
    def start(
        cls,
        level: Level,
        rules: str | None = None,
        options: Iterable[str] | None = None,
        seed: int | None = None,
        party: Sequence[Recruit] | None = None,
        grid: Grid | None = None,
    ) -> "Battle":
        """Rolls round 1's initiative; `opening` reports it. With no party, the printed heroes take the @ tiles."""
        grid = grid or Grid(level.layout)
        chosen = ruleset(rules or level.rules, level.options if options is None else options)
        state = muster(level, grid, chosen, fresh_seed() if seed is None else seed, party)
        first = next((unit for unit in state.units if unit.able), None)
        if first is None:
            raise UnplayableError("Nobody in this level can take a turn. Place a unit, or an @ for a hero.")
        battle = cls(level, state, grid)
        battle._world.intend(first, Begin())
        battle.opening = battle._run()
        return battle

    def with_new_dice(self) -> "Battle":
        return Battle(self.level, replace(copied(self.state), dice=Stream.seeded()), self.grid)

    def _adopt(self, state: State) -> None:
        self._world = World(self.level, self.grid, state, order.RANKS)
        self._views: dict[str | None, View] = {}
        order.install()
        perception.take_stock(self._world)

    @property
    def state(self) -> State:
        """The whole truth, for saves and for results. Players get a `view`."""
        return self._world.state

    @property
    def side_to_act(self) -> str:
        return self._world.active_side or PARTY

    @property
    def discoveries(self) -> int:
        """Rises whenever the side whose turn it is discovers something."""
        return self._world.discoveries

    def view(self, side: str | None) -> View:
        """With no side, the game master's. It holds until the next command."""
        view = self._views.get(side)
        if view is None:
            view = self._views[side] = View(self._world, side)
        return view

    def checked(self, command: Command) -> Command:
        """Raises RefusedError. Even a game master's units act on what their side knows."""
        return checked(self.view(None if isinstance(command, Ruling) else self.side_to_act), command)

    def forecast(self, command: Command, all_seeing: bool = False) -> Forecast:
        return forecast(self.view(None if all_seeing else self.side_to_act), self.checked(command))

    def do(self, command: Command) -> Report:
        """Raises RefusedError, with nothing changed."""
        command, world = self.checked(command), self._world
        before = self.snapshot() if world.state.dice.waiting else None
        world.enter()
        world.intend(world.active, command)
        try:
            return self._run()
        except WrongFaceError as error:
            assert before, "only a face that was waiting can be wrong"
            self.restore(before)
            raise RefusedError("bad_face", str(error)) from None

    def _run(self) -> Report:
        world = self._world
        self._views = {}
        order.run(world)
        entries, world.entries = world.entries, []
        return Report(world, entries)

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.state)

    def restore(self, snapshot: Snapshot) -> None:
        self._adopt(snapshot.state())

    def checksum(self) -> int:
        """Of the facts that a replay has to arrive at."""
        state = self.state
        facts = (state.dice.state, state.round, state.place, [(u.position.tile, u.health.body) for u in state.units])
        return zlib.crc32(msgspec.msgpack.encode(facts))


def copied(state: State) -> State:
    return Snapshot.of(state).state()
