"""Exact odds, found by running the rule that real dice play down every path."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from game.rules.dice import Dice, Roll
from game.rules.plan import Blow, Outcome, Plan

T = TypeVar("T")
Spread = dict[int, Fraction]
NO_HARM: Spread = {0: Fraction(1)}
_NEVER = Fraction(0)


class EveryPath(Dice):
    """Follows one path of faces after another, like an odometer whose wheels appear as the rule asks for them."""

    def __init__(self) -> None:
        super().__init__()
        self.wheels: list[list[range]] = []  # for each die, the groups of faces not yet finished with
        self.depth = 0
        self.ways = self.out_of = 1

    def face(self, sides: int, cuts: Sequence[int] | None = None) -> int:
        if self.depth == len(self.wheels):
            starts = range(2, sides + 1) if cuts is None else sorted({cut for cut in cuts if 1 < cut <= sides})
            self.wheels.append([range(low, high) for low, high in pairwise((1, *starts, sides + 1))])
        faces = self.wheels[self.depth][-1]
        self.depth += 1
        self.ways *= len(faces)
        self.out_of *= sides
        return faces[0]

    def walk(self, rule: Callable[[Dice], T]) -> Iterator[T]:
        """While a result is looked at, its path has a chance of `ways` in `out_of`."""
        while True:
            self.rolls, self.depth, self.ways, self.out_of = [], 0, 1, 1
            yield rule(self)
            while self.wheels and len(self.wheels[-1]) == 1:
                self.wheels.pop()
            if not self.wheels:
                return
            self.wheels[-1].pop()


def distribution(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    dice = EveryPath()
    ways: dict[tuple[T, int], int] = defaultdict(int)
    for result in dice.walk(rule):
        ways[result, dice.out_of] += dice.ways
    return _chances(ways)


def _chances(ways: dict[tuple[T, int], int]) -> dict[T, Fraction]:
    """Paths are counted in whole numbers, by result and by how many they are out of, since fractions add slowly."""
    common = math.lcm(*(out_of for _, out_of in ways))
    totals: dict[T, int] = defaultdict(int)
    for (result, out_of), count in ways.items():
        totals[result] += count * (common // out_of)
    return {result: Fraction(total, common) for result, total in totals.items()}


class Odds(NamedTuple):
    """Shared through a cache: never change the spreads."""

    chance: Fraction
    takes_hold: Fraction
    harm: dict[int, Spread]  # by place in the plan, for those who could be hurt or healed
    rolls: tuple[Roll, ...]  # the rolls on the longest path, for their modifiers
    by_face: tuple[Fraction, ...]  # the chance of success after each face of the first die
    likelihood: float  # `chance`, for sums that need not be exact


@lru_cache(maxsize=2048)
def odds(plan: Plan) -> Odds:
    """Blows are independent, so each is enumerated and remembered by itself."""
    first = _blow_odds(plan[0])
    if len(plan) == 1:
        return first
    harm, rolls = dict(first.harm), first.rolls
    for blow in plan[1:]:
        other = _blow_odds(blow)
        rolls += other.rolls
        for who, spread in other.harm.items():
            harm[who] = summed(harm.get(who, NO_HARM), spread)
    return first._replace(harm=harm, rolls=rolls)


def summed(a: Spread, b: Spread) -> Spread:
    total: Spread = defaultdict(Fraction)
    for x, p in a.items():
        for y, q in b.items():
            total[x + y] += p * q
    return dict(sorted(total.items()))


@lru_cache(maxsize=2048)
def _blow_odds(blow: Blow) -> Odds:
    dice = EveryPath()
    outcomes: dict[tuple[Outcome, int], int] = defaultdict(int)
    successes: dict[tuple[int, int], int] = defaultdict(int)  # given each face of the first die
    longest: list[Roll] = []
    for outcome in dice.walk(blow.roll):
        outcomes[outcome, dice.out_of] += dice.ways
        for face in (faces := dice.wheels[0][-1] if outcome.success and dice.wheels else ()):
            successes[face, dice.out_of * len(faces)] += dice.ways * dice.rolls[0].sides
        if len(dice.rolls) > len(longest):
            longest = dice.rolls
    chance = takes_hold = _NEVER
    by_face = _chances(successes)
    harm: dict[int, Spread] = defaultdict(dict)
    for outcome, weight in _chances(outcomes).items():
        if outcome.success:
            chance += weight
        if outcome.takes_hold:
            takes_hold += weight
        for who, points in enumerate(outcome.harm):
            if points:
                spread = harm[blow.party(who)]
                spread[points] = spread[points] + weight if points in spread else weight
    for spread in harm.values():
        if unharmed := 1 - sum(spread.values(), Fraction(0)):
            spread[0] = unharmed
    return Odds(
        chance,
        takes_hold,
        {who: dict(sorted(spread.items())) for who, spread in harm.items()},
        tuple(replace(roll, who=blow.party(roll.who)) for roll in longest) if blow.answer else tuple(longest),
        tuple(by_face.get(face, _NEVER) for face in range(1, longest[0].sides + 1)) if longest else (),
        float(chance),
    )
