"""Who plays each side of a battle in text: the input, or the computer."""

from game.ai import march
from game.ai.player import choose
from game.battle.commands import Command, RefusedError, SetDice
from game.battle.events import Event
from game.battle.history import History
from game.battle.reports import Report
from game.battle.tips import is_told_in
from game.content.level import PARTY
from game.grid.terrain import Tile
from game.storage.saves import HUMAN, Table

# With nobody of the player's left to wait for, the computer's sides could go on for ever.
UNATTENDED_ROUNDS = 100


class Seats:
    def __init__(self, history: History, table: Table, gm: bool, opponent: str) -> None:
        self._history, self._battle, self._gm, self._opponent = history, history.battle, gm, opponent
        self._players = table.players
        sides = [unit.side for unit in self._battle.state.units]
        chosen = [side for side, player in table.players.items() if player == HUMAN and side in sides]
        self._people = chosen or [PARTY if PARTY in sides else sides[0]]
        self._side = self._people[0]
        self._untold = self._battle.opening.for_side(self.listener)

    @property
    def listener(self) -> str | None:
        """The side that is being spoken to; none for the game master."""
        return None if self._gm else self._side

    def _is_ours(self, side: str) -> bool:
        return self._gm or side in self._people

    @property
    def our_turn(self) -> bool:
        return self._is_ours(self._battle.side_to_act)

    def heard(self) -> list[Event]:
        """What has happened since this was last asked."""
        told, self._untold = self._untold, []
        return [event for event in told if is_told_in("text", event)]

    def play(self, command: Command) -> Report:
        report = self._history.do(command)
        self._untold += report.for_side(self.listener)
        return report

    def _play_unattended(self, command: Command) -> Report:
        """Nobody is there to give the dice again, so faces that do not fit are thrown away."""
        try:
            return self.play(command)
        except RefusedError as error:
            if error.code != "bad_face":
                raise
        self.play(SetDice(()))
        return self.play(command)

    def _computer_move(self) -> Report:
        side = self._battle.side_to_act
        level = self._players.get(side, self._opponent)
        return self._play_unattended(choose(self._battle.view(side), "normal" if level == HUMAN else level))

    def let_others_play(self, everyone: bool = False) -> None:
        last_round = self._battle.state.round + UNATTENDED_ROUNDS
        while not self._battle.state.winner and self._battle.state.round < last_round:
            if self.our_turn and not everyone:
                break
            self._computer_move()
        if self.our_turn:
            self._side = self._battle.side_to_act

    def march(self, goal: Tile) -> str:
        """Gives why it is over. Meanwhile the computer plays the other sides, even a game master's."""
        battle, side, walk = self._battle, self._battle.side_to_act, march.March(goal)
        if objection := march.objection(battle.view(side)):
            raise RefusedError("alert_foe", objection)
        last_turn = battle.state.round
        while not battle.state.winner and battle.state.round <= last_turn + 1:
            if battle.side_to_act == side:
                last_turn = battle.state.round
                if (command := walk.next_command(battle.view(side))) is None:
                    break
                report = self._play_unattended(command)
            elif battle.side_to_act in self._people and not self._gm:
                break
            else:
                report = self._computer_move()
            walk.hear(battle.view(side), report.for_side(side))
        self.let_others_play()
        return walk.stopped or "The party stops."

    def rewind(self, round_number: int | None, name: str) -> int:
        """To the first turn of ours in that round or, with none, to the latest in which anything was done."""
        record = self._history.record
        marks = [mark for mark in record.marks if self._is_ours(mark.side) and mark.commands < len(record.commands)]
        if round_number is not None:
            marks = [mark for mark in marks if mark.round == round_number and name in ("", mark.unit)][:1]
        if not marks:
            raise RefusedError("no_turn", "There is no such earlier turn.")
        self._history.rewind(marks[-1])
        self._untold = []
        self.let_others_play()
        return marks[-1].round
