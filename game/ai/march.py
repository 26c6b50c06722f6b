"""Walking the whole party somewhere in formation, with ordinary turns, until something happens."""

from collections.abc import Iterable

from game.ai.formation import Formation, Places
from game.ai.travel import arrived, toward
from game.battle import events
from game.battle.commands import Command, Move
from game.battle.forecast import forecast
from game.battle.view import View
from game.grid.terrain import Tile

_NEWS = (
    events.Said,
    events.Found,
    events.Harmed,
    events.AlarmRaised,
    events.Alerted,
    events.ObjectiveChanged,
    events.Act,
)


def objection(view: View) -> str:
    """Why the party cannot march now, or nothing."""
    foes = view.foes(view.active) if view.active else []
    alert = [foe for foe in foes if foe.mind.alert] + view.heard
    return "The party cannot march with an alert foe about." if alert else ""


class March:
    """Whoever's turn it is at the start leads the way to the goal."""

    def __init__(self, goal: Tile) -> None:
        self.goal = goal
        self.stopped = ""  # why it is over
        self._formation: Formation | None = None
        self._places: Places = {}
        self._planned = self._last_moved = 0  # rounds

    def next_command(self, view: View) -> Command | None:
        """For the active unit, or None once the march is over."""
        self.stopped = self.stopped or objection(view) or self._plan(view)
        if self.stopped or not view.active:
            return None
        command = toward(view, self._places.get(view.active.name, self.goal))
        if isinstance(command, Move):
            if watchers := forecast(view, command).watchers:
                self.stopped = f"{watchers[0][0].name} could notice the next step."
                return None
            self._last_moved = view.round
            return Move(command.to, command.path, wary=True)
        return command

    def _plan(self, view: View) -> str:
        """Gives why there is no further to go, or nothing."""
        party = [unit for unit in view.units if unit.side == view.side and unit.able]
        if self._formation is None and view.active:
            self._formation, self._last_moved = Formation(view.active, party), view.round
        leader = view.named(self._formation.leader) if self._formation else None
        if not (self._formation and leader in party and leader):
            return "The party stops."
        there = arrived(view, leader, self.goal)
        if self._planned != view.round:
            self._planned, self._places = view.round, self._formation.next_places(view, leader, party, self.goal)
        settled = there and all(arrived(view, unit, self._places.get(unit.name, self.goal)) for unit in party)
        if not settled and view.round <= self._last_moved + 1:
            return ""
        return "The party has arrived." if view.within_reach(leader, self.goal) else "The party can get no nearer."

    def hear(self, view: View, told: Iterable[events.Event]) -> None:
        for event in told:
            foe = (
                isinstance(event, events.Sighted) and event.status == "up" and view.hostile(view.side or "", event.side)
            )
            if foe or isinstance(event, _NEWS):
                self.stopped = self.stopped or "The party stops."
