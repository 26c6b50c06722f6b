"""What the computer would do in the player's place."""

from concurrent.futures import Future
from typing import NamedTuple

from game.ai.player import choose
from game.battle import commands as c
from game.battle import movement
from game.battle.forecast import forecast
from game.battle.legality import checked
from game.battle.view import View
from game.grid.terrain import Tile
from game.rules.spells import SPELLS
from game.ui.battle.aiming import Aim, Proposal
from game.ui.battle.director import think

_AIMED = (c.Strike, c.Shoot, c.Cast, c.Pick, c.Drink, c.Climb, c.Jump, c.Use, c.Force)


class Advice(NamedTuple):
    words: str
    proposal: Proposal | None


def _aimed_at(view: View, command: c.Command) -> Tile | None:
    if not isinstance(command, _AIMED):
        return None
    if isinstance(command, c.Climb | c.Jump):
        return command.to
    target = command.at if isinstance(command, c.Use | c.Force) else command.target
    unit = view.named(target) if isinstance(target, str) else None
    return unit.tile if unit else None if isinstance(target, str) else target


def _words(command: c.Command) -> str:
    match command:
        case c.Strike(target, weapon) | c.Shoot(target, weapon):
            aim = target if isinstance(target, str) else "at the tile"
            return f"{type(command).__name__.lower()} {aim} with the {weapon}"
        case c.Cast(spell, target):
            return f"cast {SPELLS[spell].name}" + (f" on {target}" if isinstance(target, str) else " as shown")
        case c.Wield(weapon=name) | c.Take(item=name) | c.Drop(item=name) | c.Give(item=name):
            return f"{type(command).__name__.lower()} the {name}"
        case c.End():
            return "end the turn"
        case c.Sneak(on=False):
            return "stop sneaking"
    return type(command).__name__.lower()


def _advise(aim: Aim) -> Advice:
    view = aim.view
    command, way = checked(view, choose(view, "hard")), None
    if isinstance(command, c.Move):
        way = aim.ways.get(command.to)
        if way is None:
            return Advice("Hint: move to {}, {}.".format(*command.to), None)
        view = movement.after_move(view, aim.unit, way)
        command = checked(view, choose(view, "hard"))
    at = _aimed_at(view, command)
    if way and not at:
        return Advice("Hint: move as shown.", Proposal(way.tile, way))
    words = f"Hint: {'move as shown, and ' * bool(way)}{_words(command)}."
    return Advice(words, Proposal(at or aim.unit.tile, way, command, forecast(view, command) if at else None))


class Adviser:
    def __init__(self) -> None:
        self._asked: tuple[Aim, Future[Advice]] | None = None

    @property
    def busy(self) -> bool:
        return self._asked is not None

    def ask(self, aim: Aim) -> None:
        self._asked = (aim, think(_advise, aim))

    def advice(self, aim: Aim) -> Advice | None:
        """Once, when it is ready, and only if the question still stands."""
        if not self._asked or not self._asked[1].done():
            return None
        (asked, answer), self._asked = self._asked, None
        return answer.result() if asked is aim else None
