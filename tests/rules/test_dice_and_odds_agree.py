"""Real dice, forced through every sequence of faces, give what `odds` forecasts."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content.kinds import KINDS
from game.rules.dice import RealDice, Stream, WrongFaceError
from game.rules.odds import odds
from game.rules.spells import SPELLS
from game.rules.systems import RULESETS, ruleset
from tests.rules.bench import FROZEN, arm, carrying, fighter, shot, strike

SYSTEMS = [*RULESETS.values(), ruleset("d20", ["critical_hits"])]
PLANS = {
    "strike": lambda rules, a, b, n: strike(rules, a, b, answer=False),
    "shoot": lambda rules, a, b, n: shot(rules, armed(rules, a), b, 3 * n),
    "cast": lambda rules, a, b, n: rules.cast(a, list(SPELLS.values())[n % 8], (b,)),
    "blast": lambda rules, a, b, n: rules.cast(a, SPELLS["fireball"], (b, a)),
    "check": lambda rules, a, b, n: rules.check(a, "sleight", n),
    "contest": lambda rules, a, b, n: rules.contest(a, "sneaking", b),
    "climb": lambda rules, a, b, n: rules.climb(a, "cliff", n if n % 2 else -n // 2),
    "jump": lambda rules, a, b, n: rules.jump(a, n),
    "swim": lambda rules, a, b, n: rules.swim(a, "rapids", bool(n % 2)),
    "trap": lambda rules, a, b, n: rules.trap(a, 1, bool(n % 2)),
    "potion": lambda rules, a, b, n: rules.potion(),
}
CASTERS = [name for name, character in KINDS.items() if character.spells]


class MoreDiceError(Exception):
    pass


class Forced(Stream):
    def draw(self, sides):
        if not self.waiting:
            raise MoreDiceError(sides)
        return super().draw(sides)


def armed(rules, who):
    return who if any(weapon.bands for weapon in rules.weapons(who.sheet)) else carrying(who, "bow")


def every_sequence(plan, faces=(), ways=1):
    dice = RealDice(Forced(0, list(faces)))
    try:
        yield faces, [blow.roll(dice) for blow in plan], ways
    except MoreDiceError as more:
        (sides,) = more.args
        for face in range(1, sides + 1):
            yield from every_sequence(plan, (*faces, face), ways * sides)


def check(plan):
    counts = Counter((faces[:1], tuple(outcomes), ways) for faces, outcomes, ways in every_sequence(plan))
    chance = takes_hold = 0
    by_face, harm = Counter(), defaultdict(Counter)
    for (first, outcomes, ways), count in counts.items():
        weight, lost = Fraction(count, ways), Counter()
        chance += weight * outcomes[0].success
        takes_hold += weight * outcomes[0].takes_hold
        by_face[first] += weight * outcomes[0].success
        for blow, outcome in zip(plan, outcomes, strict=True):
            lost.update({blow.party(who): points for who, points in enumerate(outcome.harm)})
        for who in range(3):
            harm[who][lost[who]] += weight
    found = odds(plan)
    assert (found.chance, found.takes_hold) == (chance, takes_hold)
    assert found.harm == {who: dict(spread) for who, spread in harm.items() if spread != {0: 1}}
    assert found.by_face == tuple(by_face[first] * len(by_face) for first in sorted(by_face) if first)


@pytest.mark.parametrize("deed", PLANS)
@pytest.mark.parametrize("rules", SYSTEMS, ids=lambda rules: "+".join((rules.key, *rules.chosen)))
@settings(max_examples=5)
@given(st.data(), st.integers(2, 10), st.booleans())
def test_every_kind_of_plan(rules, deed, data, number, frozen):
    actor = data.draw(st.sampled_from(CASTERS if deed in ("cast", "blast") else list(KINDS)))
    a, b = fighter(rules, KINDS[actor]), fighter(rules, KINDS[data.draw(st.sampled_from(list(KINDS)))])
    a, b = replace(a, **FROZEN if frozen else {}), replace(b, held=arm(rules, b).name)
    check(PLANS[deed](rules, a, b, number))


def test_a_whole_exchange():
    rules = RULESETS["lite-lite"]
    check(strike(rules, fighter(rules, KINDS["aleena"]), fighter(rules, KINDS["barghan"]), answer=True))


@pytest.mark.parametrize("sides", [3, 6, 8, 10, 20])
def test_the_stream_is_even_and_repeats_from_its_seed(sides):
    first, second = Stream.seeded(sides), Stream.seeded(sides)
    faces = [first.draw(sides) for _ in range(1000 * sides)]
    assert faces[:50] == [second.draw(sides) for _ in range(50)]
    assert sorted(set(faces)) == list(range(1, sides + 1))
    assert all(880 < count < 1120 for count in Counter(faces).values())


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(WrongFaceError, match="d6"):
        Stream(0, [7]).draw(6)
