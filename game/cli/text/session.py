"""One battle in text: each line in gives one reply."""

import os.path
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.ai.player import choose
from game.battle import arms, movement
from game.battle.commands import Command, Move, RefusedError, Ruling
from game.battle.components import Unit
from game.battle.events import Said
from game.battle.forecast import forecast
from game.battle.history import History, OutOfStepError
from game.battle.legality import checked
from game.battle.odds_words import forecast_sentences
from game.battle.tips import is_tip
from game.battle.view import View
from game.cli.text import data, grammar, options, prose
from game.cli.text.drawing import drawing
from game.cli.text.grammar import RULINGS, VERBS, MistypedError, Words
from game.cli.text.news import news
from game.cli.text.seats import Seats
from game.cli.text.shortcuts import SHORTCUTS, nearest_called, on_map, whereabouts, with_me
from game.cli.text.wording import usual, words_of
from game.grid.paths import Way
from game.names import did_you_mean
from game.storage import saves
from game.storage.envelope import StorageError

_INTRODUCTION = (
    "Type one command a line, for whoever's turn it is. A turn ends only when you type end.",
    "A tile is 2 m, and is given as its column and row, from 0 0 in the north-west.",
)


class Reply(NamedTuple):
    data: data.Json
    lines: list[str]


class Query(NamedTuple):
    form: str
    meaning: str
    answer: Callable[[Words], Reply]


def _said(lines: list[str]) -> Reply:
    return Reply({"ok": True, "text": lines}, lines)


def refused(reason: str, code: str = "mistyped") -> Reply:
    return Reply({"ok": False, "reason": reason, "code": code}, [reason])


class Session:
    def __init__(self, history: History, table: saves.Table, gm: bool, opponent: str) -> None:
        self.history, self.table, self.gm, self.battle = history, table, gm, history.battle
        self.seats = Seats(history, table, gm, opponent)
        self._prompted: tuple[int, int] | None = None  # the turn that was last announced
        self._last_lines: list[str] = []
        self._tip = "No tip has been given. Type hint to hear what the computer would do."
        queries = (
            Query(
                "look [NAME, X Y, DIRECTION, me or all]", "describe the field, someone, something or a tile", self._look
            ),
            Query("around", "say what lies in each direction", lambda _: _said(prose.around(self.view))),
            Query(
                "landmarks", "the nearest door, bridge, water and so on", lambda _: _said(prose.landmarks(self.view))
            ),
            Query("map [X Y]", "draw the map around you, or around a tile", self._map),
            Query("options", "list what can be done now, with the odds", self._options),
            Query("odds COMMAND", "the exact forecast; also odds move X Y then COMMAND", self._odds),
            Query("hint", "what the computer would do", self._hint),
            Query("objectives", "what is to be done, and where", lambda _: _said(prose.objectives(self.view))),
            Query("tip", "the level's latest tip again", lambda _: _said([self._tip])),
            Query("repeat", "the last reply again", lambda _: _said(self._last_lines)),
            Query("state", "all that your side knows", self._state),
            Query("march X Y, or march NAME", "walk the whole party there, until something happens", self._march),
            Query("auto", "let the computer finish the fight", self._auto),
            Query("undo", "take back a command that rolled and revealed nothing", self._undo),
            Query("rewind [ROUND [NAME]]", "go back to the start of an earlier turn", self._rewind),
            Query("save FILE", "save the battle; amar run FILE resumes it", self._save),
            Query("rules [PAGE or WORD]", "read the rule book", self._rules),
            Query("help [COMMAND]", "this list; quit, or the end of input, leaves", self._help),
        )
        self.queries = {query.form.split()[0]: query for query in queries}
        self.seats.let_others_play()

    @property
    def view(self) -> View:
        return self.battle.view(self.seats.listener)

    def opening(self) -> list[str]:
        level, resumed = self.battle.level, not self.battle.opening.for_side(None)
        title = f"{level.name}, under {self.view.rules.title}. {level.description}".strip()
        advice = "Type look to hear who is near, options for what you can do, end to end a turn, or help."
        self._last_lines = [
            title,
            *prose.objectives(self.view),
            advice,
            *[f"Round {self.view.round}."] * resumed,
            *self._news().lines,
        ]
        return self._last_lines

    def answer(self, line: str) -> Reply:
        reply = self._answer(line)
        self._last_lines = reply.lines or self._last_lines
        return reply

    def _answer(self, line: str) -> Reply:
        try:
            if not (typed := words_of(line)):
                return Reply({"ok": True, "events": []}, [])
            return self._ask(self.queries[typed[0]], typed[1:]) if typed[0] in self.queries else self._do(typed)
        except RefusedError as error:
            return refused(error.reason, error.code)
        except (StorageError, OutOfStepError) as error:
            return refused(str(error), "storage")

    def _ask(self, query: Query, typed: Words) -> Reply:
        try:
            if typed and " " not in query.form:
                raise MistypedError
            return query.answer(typed)
        except MistypedError:
            raise RefusedError("mistyped", f"Type it as: {query.form}.") from None

    def _do(self, typed: Words) -> Reply:
        waiting = not (self.seats.our_turn or self.battle.state.winner)
        if not (waiting and typed == ["end"]):
            self.seats.play(self._command(typed))
        self.seats.let_others_play()
        return self._news()

    def _command(self, typed: Words) -> Command:
        verb, *rest = usual([grammar.name(typed[:1]), *typed[1:]])
        known = VERBS | RULINGS
        if verb in self.queries:
            raise RefusedError("no_odds", f"No dice are rolled for {verb}.")
        if verb not in known and verb not in SHORTCUTS:
            hint = did_you_mean(verb, (*known, *SHORTCUTS, *self.queries)) or " Type help for the list."
            raise RefusedError("no_verb", f'There is no command "{typed[0]}".{hint}')
        try:
            command = known[verb].parse(rest) if verb in known else SHORTCUTS[verb][2](*self._actor(), rest)
        except MistypedError:
            raise RefusedError("mistyped", f"Type it as: {(known.get(verb) or SHORTCUTS[verb])[0]}.") from None
        if isinstance(command, Ruling) and not self.gm:
            raise RefusedError("not_gm", f"Only the game master can use {verb}. Start with --gm.")
        return with_me(self._own_view(), command)

    def _actor(self) -> tuple[View, Unit]:
        view = self._own_view()
        assert view.active, "it is this side's turn"
        return view, view.active

    def _own_view(self) -> View:
        """Of the side whose turn it is, if the input plays it."""
        if self.battle.state.winner:
            raise RefusedError("over", "The battle is over.")
        if not self.seats.our_turn:
            raise RefusedError("not_your_turn", "Nobody of your side can act. Type end to let the others fight on.")
        return self.battle.view(self.battle.side_to_act)

    def _news(self, *more: str, briefly: bool = False) -> Reply:
        told, view, state = self.seats.heard(), self.view, self.battle.state
        same_turn, self._prompted = self._prompted == (state.round, state.place), (state.round, state.place)
        prompt = prose.remaining(view, view.active) if same_turn and view.active and not more else prose.turn(view)
        tips = [event.text for event in told if isinstance(event, Said) and is_tip(event.who)]
        self._tip = tips[-1] if tips else self._tip
        lines = [*news(view, told, briefly), *more, *[prompt] * (not view.winner)]
        return Reply({"ok": True, "events": msgspec.to_builtins(told)}, lines)

    def _look(self, typed: Words) -> Reply:
        view, typed = self.view, typed[1:] if typed[1:] and typed[0].casefold() == "at" else typed
        target = grammar.target(typed) if typed else ""
        if not isinstance(target, str):
            return _said(prose.look_at(view, on_map(view, target)))
        match "" if typed and view.find(target) else target.casefold(), view.active:
            case "me", unit if unit:
                return _said(prose.sheet(view, unit))
            case "around", _:
                return _said(prose.around(view))
            case word, _ if way := grammar.heading([word]):
                return _said([prose.around(view)[1 + list(grammar.COMPASS).index(way[0])]])
            case word, _ if word == "all" or not typed:
                return _said(prose.look(view, everything=bool(word)))
        if tile := nearest_called(view, prose.viewpoint(view), target):
            return _said(prose.look_at(view, tile))
        return _said(prose.sheet(view, arms.find_unit(view, target)))

    def _map(self, typed: Words) -> Reply:
        return _said(
            drawing(self.view, on_map(self.view, grammar.tile(typed)) if typed else prose.viewpoint(self.view))
        )

    def _options(self, typed: Words) -> Reply:
        found, notes = options.options(self._own_view())
        lines = [f"{command}: {remark}." if remark else command for command, remark in found]
        reply = _said([*lines[:-1], *notes, lines[-1]])
        return reply._replace(data=reply.data | {"commands": [option.command for option in found]})

    def _state(self, typed: Words) -> Reply:
        return Reply({"ok": True} | data.state(self.view), prose.look(self.view, everything=True))

    def _odds(self, typed: Words) -> Reply:
        words = [word.casefold() for word in typed]
        if "then" in words[1:] and usual(words[: words.index("then", 1)])[0] in ("move", "go"):
            joint = words.index("then", 1)
            move, command = self.battle.checked(self._command(typed[:joint])), self._command(typed[joint + 1 :])
            assert isinstance(move, Move)
            if not self.battle.forecast(move).chance:
                raise RefusedError("no_way", "That move would end before its last tile.")
            allowed = checked(self._after(self._own_view(), move), command)
            odds = forecast(self._after(self.view, move), allowed)
        else:
            odds = self.battle.forecast(self._command(typed), all_seeing=self.gm)
        return Reply({"ok": True} | data.odds(odds), forecast_sentences(odds))

    def _after(self, view: View, move: Move) -> View:
        assert view.active
        way = Way(0, view.active.tile, None)
        for tile in move.path:
            way = Way(way.metres + movement.path_metres(self._own_view().grid, way.tile, (tile,)), tile, way)
        return movement.after_move(view, view.active, way)

    def _hint(self, typed: Words) -> Reply:
        return _said([grammar.typed(choose(self._own_view(), "hard"))])

    def _march(self, typed: Words) -> Reply:
        why = self.seats.march(whereabouts(*self._actor(), typed))
        return self._news(why, *[f"Round {self.view.round}."] * (not self.view.winner), briefly=True)

    def _auto(self, typed: Words) -> Reply:
        self._own_view()
        self.seats.let_others_play(everyone=True)
        self.seats.let_others_play()
        return self._news()

    def _undo(self, typed: Words) -> Reply:
        self.history.undo()
        return self._news("Undone.")

    def _rewind(self, typed: Words) -> Reply:
        wanted = arms.find_unit(self.view, grammar.name(typed[1:])).name if typed[1:] else ""
        back_in = self.seats.rewind(grammar.number(typed[0]) if typed else None, wanted)
        return self._news(f"Back in round {back_in}.")

    def _save(self, typed: Words) -> Reply:
        if "\0" in (name := grammar.name(typed)):
            raise MistypedError
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (never raises)
        saves.write(path, saves.encoded(self.history, self.table, path.stem))
        return Reply({"ok": True, "events": []}, [f"Saved as {path}."])

    def _rules(self, typed: Words) -> Reply:
        from game.cli.text import book

        rules = self.view.rules
        return _said(book.looked_up(rules, " ".join(typed)) if typed else book.contents(rules))

    def _help(self, typed: Words) -> Reply:
        verbs = [verb[:2] for verb in (VERBS | (RULINGS if self.gm else {})).values()]
        entries = (*(query[:2] for query in self.queries.values()), *(each[:2] for each in SHORTCUTS.values()), *verbs)
        lines = {form.split()[0]: f"{form}: {meaning}." for form, meaning in entries}
        if not typed:
            return _said([*_INTRODUCTION, *lines.values()])
        if (verb := usual([typed[0]])[0]) in lines:
            return _said([lines[verb]])
        with suppress(RefusedError):
            return self._rules(typed)
        raise RefusedError("no_verb", f'There is no command "{typed[0]}".{did_you_mean(verb, lines)}')
