"""One battle in text: each line in gives one reply."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.ai import march
from game.ai.player import choose
from game.battle import arms, words
from game.battle.commands import Command, RefusedError, Ruling
from game.battle.events import Event
from game.battle.history import History, OutOfStepError
from game.battle.odds_words import forecast_sentences
from game.battle.view import View
from game.cli.text import data, grammar, prose
from game.cli.text.grammar import RULINGS, VERBS, MistypedError, Words
from game.content.level import PARTY
from game.names import did_you_mean
from game.storage import saves
from game.storage.envelope import StorageError

# With nobody of the player's left to wait for, the computer's sides could go on for ever.
UNATTENDED_ROUNDS = 100


class Reply(NamedTuple):
    data: data.Json
    lines: list[str]


def _said(lines: list[str]) -> Reply:
    return Reply({"ok": True, "text": lines}, lines)


def refused(reason: str, code: str = "mistyped") -> Reply:
    return Reply({"ok": False, "reason": reason, "code": code}, [reason])


class Session:
    def __init__(self, history: History, table: saves.Table, gm: bool, opponent: str) -> None:
        self.history, self.table, self.gm, self.opponent = history, table, gm, opponent
        self.battle = history.battle
        sides = [unit.side for unit in self.battle.state.units]
        chosen = [side for side, player in table.players.items() if player == saves.HUMAN and side in sides]
        self.people = sides if gm else chosen or [PARTY if PARTY in sides else sides[0]]
        self.side = self.people[0]
        self.untold: list[Event] = self.battle.opening.for_side(None if gm else self.side)
        self.queries: dict[str, tuple[str, str, Callable[[Words], Reply]]] = {
            "look": ("look [NAME or X Y]", "describe the field, a unit or a tile", self._look),
            "map": ("map", "draw the map around you", lambda _: _said(prose.drawing(self.view))),
            "options": (
                "options",
                "list what can be done now, with the odds",
                lambda _: _said(prose.options(self.view)),
            ),
            "odds": ("odds COMMAND", "the exact forecast; changes nothing", self._odds),
            "hint": ("hint", "what the computer would do", self._hint),
            "state": ("state", "what your side knows", self._state),
            "march": ("march X Y", "walk the whole party there, until something happens", self._march),
            "auto": ("auto", "let the computer finish the fight", self._auto),
            "undo": ("undo", "take back a command that rolled and revealed nothing", self._undo),
            "rewind": ("rewind [ROUND [NAME]]", "go back to the start of an earlier turn", self._rewind),
            "save": ("save FILE", "save the battle; amar run FILE resumes it", self._save),
            "help": ("help", "this list; quit, or the end of input, leaves", self._help),
        }
        self._let_others_play()

    @property
    def view(self) -> View:
        return self.battle.view(None if self.gm else self.side)

    def opening(self) -> list[str]:
        level = self.battle.level
        title = f"{level.name}, under {self.view.rules.title}. {level.description}".strip()
        return [title, *prose.objectives(self.view), *self._news().lines, "Type help for the commands."]

    def answer(self, line: str) -> Reply:
        try:
            typed = [] if line.lstrip().startswith("#") else shlex.split(line)
        except ValueError:
            return refused("A quotation mark is left open, or a backslash ends the line.")
        if not typed:
            return Reply({"ok": True, "events": []}, [])
        verb = typed[0].casefold()
        try:
            if verb in self.queries:
                return self.queries[verb][2](typed[1:])
            self._do(self._command(typed))
        except RefusedError as error:
            return refused(error.reason, error.code)
        except MistypedError:
            return refused(f"Type it as: {self.queries[verb][0]}.")
        except (StorageError, OutOfStepError) as error:
            return refused(str(error), "storage")
        return self._news()

    def _command(self, typed: Words) -> Command:
        verb = grammar.name(typed[:1]).casefold()
        known = VERBS | RULINGS
        if verb not in known:
            hint = did_you_mean(verb, (*known, *self.queries)) or " Type help for the list."
            raise RefusedError("no_verb", f'There is no command "{typed[0]}".{hint}')
        try:
            command = known[verb].parse(typed[1:])
        except MistypedError:
            raise RefusedError("mistyped", f"Type it as: {known[verb].form}.") from None
        if isinstance(command, Ruling) and not self.gm:
            raise RefusedError("not_gm", f"Only the game master can use {verb}. Start with --gm.")
        self._check_turn()
        return command

    def _check_turn(self) -> None:
        if self.battle.state.winner:
            raise RefusedError("over", "The battle is over.")
        if not self._our_turn():
            raise RefusedError("not_your_turn", "Nobody of your side can act.")

    def _our_turn(self) -> bool:
        return self.gm or self.battle.side_to_act in self.people

    def _play(self, command: Command) -> None:
        self.untold += self.history.do(command).for_side(None if self.gm else self.side)

    def _do(self, command: Command) -> None:
        self._play(command)
        self._let_others_play()

    def _computer_move(self) -> None:
        side = self.battle.side_to_act
        level = self.table.players.get(side, self.opponent)
        self._play(choose(self.battle.view(side), "normal" if level == saves.HUMAN else level))

    def _let_others_play(self, everyone: bool = False) -> None:
        last_round = self.battle.state.round + UNATTENDED_ROUNDS
        while (
            not self.battle.state.winner and self.battle.state.round < last_round and (everyone or not self._our_turn())
        ):
            self._computer_move()
        if self._our_turn():
            self.side = self.battle.side_to_act

    def _news(self, *more: str) -> Reply:
        told, self.untold = self.untold, []
        prompt = [] if self.view.winner else [prose.turn(self.view)]
        return Reply({"ok": True, "events": msgspec.to_builtins(told)}, [*words.sentences(told), *more, *prompt])

    def _look(self, typed: Words) -> Reply:
        if not typed:
            return _said(prose.look(self.view))
        target = grammar.target(typed[1:] if typed[0].casefold() == "at" else typed)
        if isinstance(target, str):
            return _said(prose.sheet(self.view, arms.find_unit(self.view, target)))
        return _said(prose.look_at(self.view, target))

    def _state(self, typed: Words) -> Reply:
        return Reply({"ok": True} | data.state(self.view), prose.look(self.view))

    def _odds(self, typed: Words) -> Reply:
        forecast = self.battle.forecast(self._command(typed), all_seeing=self.gm)
        return Reply({"ok": True} | data.odds(forecast), forecast_sentences(forecast))

    def _hint(self, typed: Words) -> Reply:
        self._check_turn()
        return _said([grammar.typed(choose(self.battle.view(self.side), "hard"))])

    def _march(self, typed: Words) -> Reply:
        self._check_turn()
        side, goal = self.side, grammar.tile(typed)
        if goal not in self.view.grid:
            raise RefusedError("off_map", "That is off the map.")
        if objection := march.objection(self.battle.view(side)):
            raise RefusedError("alert_foe", objection)
        walk = march.March(goal)
        while not self.battle.state.winner and self.battle.side_to_act == side:
            if (command := walk.next_command(self.battle.view(side))) is None:
                break
            heard = len(self.untold)
            self._do(command)
            walk.hear(self.battle.view(side), self.untold[heard:])
        return self._news(*filter(None, [walk.stopped]))

    def _auto(self, typed: Words) -> Reply:
        self._check_turn()
        self._let_others_play(everyone=True)
        self._let_others_play()
        return self._news()

    def _undo(self, typed: Words) -> Reply:
        self.history.undo()
        return self._news("Undone.")

    def _rewind(self, typed: Words) -> Reply:
        record = self.history.record
        marks = [mark for mark in record.marks if mark.side in self.people and mark.commands < len(record.commands)]
        if typed:
            wanted = arms.find_unit(self.view, grammar.name(typed[1:])).name if typed[1:] else ""
            marks = [m for m in marks if m.round == grammar.number(typed[0]) and wanted in ("", m.unit)][:1]
        if not marks:
            raise RefusedError("no_turn", "There is no such earlier turn.")
        self.history.rewind(marks[-1])
        self.side, self.untold = marks[-1].side, []
        return self._news(f"Back in round {marks[-1].round}.")

    def _save(self, typed: Words) -> Reply:
        path = Path(grammar.name(typed))
        saves.write(path, saves.encoded(self.history, self.table, path.stem))
        return Reply({"ok": True, "events": []}, [f"Saved as {path}."])

    def _help(self, typed: Words) -> Reply:
        verbs = [(verb.form, verb.meaning) for verb in (VERBS | (RULINGS if self.gm else {})).values()]
        return _said([f"{form}: {meaning}." for form, meaning, *_ in (*verbs, *self.queries.values())])
