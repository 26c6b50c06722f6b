"""A battle with its past: undo, rewind, and the record that a replay is made of."""

from msgspec import Struct

from game.battle import events
from game.battle.battle import Battle, copied
from game.battle.commands import Command, End, RefusedError, Ruling
from game.battle.reports import Report
from game.battle.snapshot import Snapshot
from game.battle.state import State

_UNDO_DEPTH = 40


class Mark(Struct, frozen=True, array_like=True):
    """The start of a turn."""

    commands: int  # how many came before it
    round: int
    unit: str
    side: str


class Record(Struct):
    start: State
    commands: list[tuple[Command, int]] = []  # each with the checksum that it led to
    marks: list[Mark] = []


class OutOfStepError(Exception):
    def __init__(self) -> None:
        super().__init__("The record no longer leads to the same battle: the rules have changed since it was made.")


def repeat(battle: Battle, command: Command, checksum: int) -> Report:
    """Plays one recorded command."""
    try:
        report = battle.do(command)
    except RefusedError:
        raise OutOfStepError from None
    if battle.checksum() != checksum:
        raise OutOfStepError
    return report


def _is_news(event: events.Event) -> bool:
    if isinstance(event, events.Stopped):
        return event.why != events.ENGAGED
    return isinstance(event, events.Act | events.Ended)


class History:
    def __init__(self, battle: Battle, record: Record | None = None) -> None:
        self.battle = battle
        self.record = record or Record(copied(battle.state))
        self._rounds: dict[int, Snapshot] = {}  # snapshots by number of commands, so that a rewind replays little
        self._undo: list[Snapshot] = []
        if not record:
            self._mark()

    def do(self, command: Command) -> Report:
        """Raises RefusedError."""
        battle = self.battle
        command = battle.checked(command)
        discoveries, round_before = battle.discoveries, battle.state.round
        side = None if isinstance(command, Ruling) else battle.side_to_act
        before = None if isinstance(command, End) else battle.snapshot()
        report = battle.do(command)
        self.record.commands.append((command, battle.checksum()))
        # A die that the side is not told of bars nothing: a refused undo would give away what it was rolled for.
        if before and battle.discoveries == discoveries and not any(map(_is_news, report.for_side(side))):
            self._undo = [*self._undo[1 - _UNDO_DEPTH :], before]
        else:
            self._undo = []
        if isinstance(command, End):
            self._mark()
            if battle.state.round != round_before:
                self._rounds[len(self.record.commands)] = battle.snapshot().packed()
        return report

    def _mark(self) -> None:
        view = self.battle.view(None)
        if view.active and not view.winner:
            self.record.marks.append(Mark(len(self.record.commands), view.round, view.active.name, view.active.side))

    @property
    def can_undo(self) -> bool:
        """Back to the last die or discovery, within this turn."""
        return bool(self._undo)

    def undo(self) -> None:
        if not self._undo:
            raise RefusedError("no_undo", "Nothing can be undone: a die fell, something was seen, or the turn is new.")
        self.battle.restore(self._undo.pop())
        self.record.commands.pop()

    def rewind(self, mark: Mark) -> None:
        """Back to the start of a turn, with the same dice to come. Raises OutOfStepError, with nothing changed."""
        self._return_to(mark.commands)
        del self.record.commands[mark.commands :]
        self.record.marks = [other for other in self.record.marks if other.commands <= mark.commands]
        self._rounds = {count: snapshot for count, snapshot in self._rounds.items() if count <= mark.commands}
        self._undo = []

    def recover(self) -> None:
        """Back to after the last command that was carried out whole."""
        self._return_to(len(self.record.commands))

    def _return_to(self, commands: int) -> None:
        done = max((count for count in self._rounds if count <= commands), default=0)
        past = self.at_start()
        if done:
            past.restore(self._rounds[done])
        for command, checksum in self.record.commands[done:commands]:
            repeat(past, command, checksum)
        self.battle.restore(past.snapshot())

    def at_start(self) -> Battle:
        """A separate battle, as this one began."""
        return Battle(self.battle.level, copied(self.record.start), self.battle.grid)
