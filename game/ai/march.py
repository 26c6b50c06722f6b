"""Walking the whole party somewhere with ordinary turns, until something happens."""

from collections.abc import Iterable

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
    def __init__(self, goal: Tile) -> None:
        self.goal = goal
        self.stopped = ""  # why it is over
        self._last_moved: int | None = None  # round

    def next_command(self, view: View) -> Command | None:
        """For the active unit, or None once the march is over."""
        if self._last_moved is None:
            self._last_moved = view.round
        party = [unit for unit in view.units if unit.side == view.side and unit.able]
        if all(arrived(view, unit, self.goal) for unit in party):
            self.stopped = self.stopped or "The party has arrived."
        elif view.round > self._last_moved + 1:
            self.stopped = self.stopped or "The party can get no nearer."
        self.stopped = self.stopped or objection(view)
        if self.stopped:
            return None
        command = toward(view, self.goal)
        if isinstance(command, Move):
            if watchers := forecast(view, command).watchers:
                self.stopped = f"{watchers[0][0].name} could notice the next step."
                return None
            self._last_moved = view.round
            return Move(command.to, command.path, wary=True)
        return command

    def hear(self, view: View, told: Iterable[events.Event]) -> None:
        for event in told:
            foe = (
                isinstance(event, events.Sighted) and event.status == "up" and view.hostile(view.side or "", event.side)
            )
            if foe or isinstance(event, _NEWS):
                self.stopped = self.stopped or "The party stops."
