"""What a rule system answers with when asked for an action: blows that are rolled in order and land together."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from msgspec import Struct

from game.rules.dice import Dice


class Outcome(Struct, frozen=True, gc=False):
    """Holds no die faces, so that equal outcomes merge."""

    success: bool
    harm: tuple[int, ...] = ()  # for whoever acts, then for each target; below 0 is healing
    takes_hold: bool = False  # a lasting spell was cast and not saved against


class Blow(NamedTuple):
    rule: Callable[..., Outcome]  # pure, and called with the dice and then `inputs`
    inputs: tuple[Hashable, ...]
    answer: bool = False  # struck back by the target, so the two change places

    def roll(self, dice: Dice) -> Outcome:
        return self.rule(dice, *self.inputs)

    def party(self, who: int) -> int:
        """The place in the plan of whoever has place `who` in this blow."""
        return 1 - who if self.answer else who


Plan = tuple[Blow, ...]  # the first blow says whether the action succeeds
