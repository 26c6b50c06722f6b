"""Who plays next, and getting their commands from the player, the computer or a march into the battle and the show."""

import math
import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress

from game.ai.march import March
from game.ai.player import choose
from game.battle import events
from game.battle.commands import Command, Move, RefusedError, SetDice
from game.battle.history import History, Mark, OutOfStepError, repeat
from game.battle.reports import Report
from game.content.level import PARTY
from game.storage.saves import HUMAN, Table
from game.ui import pacing
from game.ui.battle.journal import Journal
from game.ui.battle.show import Show

_THINKER = ThreadPoolExecutor(1)
_SECONDS_A_FRAME = 0.003  # spent on turns that show nothing, before a frame is drawn all the same
_MOST_RECALLED = 20_000  # commands times units
MARCH_HASTE = 2.2
think = _THINKER.submit


class Director:
    def __init__(self, history: History, table: Table, gm: bool = False) -> None:
        self.history, self.battle, self.table = history, history.battle, table
        self.gm = self.sees_all = gm
        self.opponent = "normal"
        self.finishing = False  # the computer plays the player's sides too
        self.march: March | None = None
        self.notices: list[str] = []
        people = [side for side in self.battle.state.knowledge if table.players.get(side) == HUMAN]
        self.side = self.battle.side_to_act if self.battle.side_to_act in people else people[0] if people else PARTY
        self.sees_all |= not people
        self.show = Show(self.battle.view(self.viewer))
        self._journals: dict[str, Journal] = {side: Journal() for side in people} | {self.side: self.show.journal}
        self._orders: list[Command] = []
        self._thought: Future[Command | None] | None = None
        self._hurrying = False
        self._behind = False  # commands have been played that showed nothing
        self._recall()
        self._tell_others(self.battle.opening, 0)
        self.show.present(self.battle.opening.for_side(self.viewer), self.battle.view(self.viewer), 0)

    def _recall(self) -> None:
        """Fills the logs of a resumed battle from its record, if that is quick."""
        record = self.history.record
        quick = len(record.commands) * len(record.start.units) < _MOST_RECALLED
        if not self.battle.opening.for_side(None):
            heading = events.RoundBegan((record.start if quick else self.battle.state).round)
            for side, journal in self._journals.items():
                journal.add(heading, self.battle.view(side), 0)
        if not (quick and record.commands):
            return
        past = self.history.at_start()
        with suppress(OutOfStepError):
            for count, (command, checksum) in enumerate(record.commands, 1):
                report = repeat(past, command, checksum)
                for side, journal in self._journals.items():
                    viewer = None if self.sees_all else side
                    for event in report.for_side(viewer):
                        journal.add(event, past.view(viewer), count)

    @property
    def viewer(self) -> str | None:
        return None if self.sees_all else self.side

    def by_hand(self, side: str) -> bool:
        return not self.finishing and (self.gm or self.table.players.get(side) == HUMAN)

    @property
    def waiting(self) -> bool:
        """For the player."""
        idle = not (self.show.busy or self._orders or self.march or self._behind or self.battle.state.winner)
        return idle and self.by_hand(self.battle.side_to_act)

    @property
    def over(self) -> bool:
        return self.battle.state.winner is not None and not (self.show.busy or self._behind)

    @property
    def other_player_next(self) -> bool:
        return self.waiting and not self.gm and self.battle.side_to_act != self.side

    def hand_over(self) -> None:
        self.side = self.battle.side_to_act
        self.show.journal = self._journals.setdefault(self.side, Journal())
        self.look_again()

    def order(self, commands: Iterable[Command]) -> None:
        """They are played in turn. If a move is cut short, the rest is dropped."""
        self._orders = list(commands)

    def hurry(self) -> None:
        """Dismisses a speech, or else skips the animation up to the player's next move."""
        self._hurrying = not self.show.speech
        self.show.skip()

    def interrupt(self) -> None:
        self.finishing, self.march, self._thought = False, None, None

    def look_again(self) -> None:
        self._orders, self._behind = [], False
        self.interrupt()
        self.show.cut_to(self.battle.view(self.viewer))

    def undo(self) -> None:
        self.history.undo()
        self._gone_back()

    def rewind(self, mark: Mark) -> None:
        self.history.rewind(mark)
        self._gone_back()

    def _gone_back(self) -> None:
        for journal in self._journals.values():
            journal.cut_back(len(self.history.record.commands))
        self.look_again()

    def update(self, dt: float, pace: float) -> None:
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        if self.finishing:
            self.show.speech = None
        self._hurrying &= not (self.waiting or self.show.speech)
        pace = 0 if self._hurrying else pace
        speed = (MARCH_HASTE if self.march or self.finishing else 1) / pace if pace else math.inf
        self.show.stage.update(dt * (speed if pace else 1))
        self.show.advance(dt * speed if pace else math.inf)
        # The first frame, in which no time has passed, has enough to do.
        while dt and not self.show.busy and time.perf_counter() < deadline and (command := self._next(deadline)):
            self.play(command)
            self.show.carry_on()
        if self._behind and not self.show.busy and (self.battle.state.winner or self.by_hand(self.battle.side_to_act)):
            self._behind = False
            self.show.cut_to(self.battle.view(self.viewer))
        if dt:
            pacing.afterwards(self._start_thinking)

    def _next(self, deadline: float) -> Command | None:
        if self._orders:
            return self._orders.pop(0)
        if self.battle.state.winner:
            self.interrupt()
            return None
        left, patience = deadline - time.perf_counter(), 0.0
        if not self._thought and left > _SECONDS_A_FRAME / 2:
            self._start_thinking()
            patience = left
        if not self._thought or not wait([self._thought], patience).done:
            return None
        command, self._thought = self._thought.result(), None
        if command is None and self.march:
            self.notices.append(self.march.stopped)
            self.march = None
        return command

    def _start_thinking(self) -> None:
        """If the next command is not the player's. The battle stands still meanwhile, so the thread may read a view."""
        side = self.battle.side_to_act
        if self._thought or self._orders or self.battle.state.winner:
            return
        if not self.by_hand(side):
            level = self.table.players.get(side, self.opponent)
            self._thought = pacing.rival(think(choose, self.battle.view(side), "hard" if level == HUMAN else level))
        elif self.march and side == self.side:
            self._thought = pacing.rival(think(self.march.next_command, self.battle.view(side)))
        else:
            self.march = None

    def _tell_others(self, report: Report, commands: int) -> None:
        """Each person at the keyboard has a log of what their own side saw."""
        for side, journal in self._journals.items():
            for event in report.for_side(side) if journal is not self.show.journal else ():
                journal.add(event, self.battle.view(side), commands)

    def play_at_once(self, command: Command) -> None:
        """With no animation, for a screen that lies over the battlefield."""
        self.play(command)
        self.show.advance(math.inf)

    def play(self, command: Command) -> None:
        mover, self._thought = self.battle.view(self.battle.side_to_act).active, None
        try:
            report = self.history.do(command)
        except RefusedError as error:
            self._orders = []
            if self.by_hand(self.battle.side_to_act):
                self.notices.append(error.reason)
            elif error.code == "bad_face":
                self.notices.append("The faces that were given do not fit the computer's roll, so they are put away.")
                self.history.do(SetDice(()))
                self.play(command)
            else:
                raise
            return
        if isinstance(command, Move) and mover and mover.tile != command.to:
            self._orders = []
        told, count = report.for_side(self.viewer), len(self.history.record.commands)
        self._tell_others(report, count)
        if self.march:
            self.march.hear(self.battle.view(self.side), told)
        # The forecast counted on surprise, and no longer holds.
        if mover and mover.stealth.sneaking and any(isinstance(event, events.Alerted) for event in told):
            self._orders = []
        self._behind = not told
        if told:
            self.show.present(told, self.battle.view(self.viewer), count)
