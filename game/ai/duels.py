"""What one unit's best attack on another is worth at each range, from the exact odds.

Everything that a duel depends on is boiled down to two shared objects, so that each table is worked out once.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import sqrt

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.ai.ranges import BESIDE, CHARGE, CODES, UNSEEN, Chart, Codes, Values
from game.battle.attempts import COVER_PENALTY, UNSEEN_PENALTY
from game.battle.commands import Cast, Shoot, Strike
from game.battle.components import Unit
from game.battle.forecast import felling
from game.battle.view import View
from game.content.kinds import KINDS
from game.grid.terrain import TILE_METRES
from game.rules.dice import Dice, Terms
from game.rules.odds import NO_HARM, distribution, odds
from game.rules.plan import Plan
from game.rules.protocol import Ruleset
from game.rules.sheet import Fighter, Sheet, Weapon
from game.rules.spells import SPELLS, Spell

STANDING_SHARE = 0.55  # of a unit's worth, which it keeps until its last body point goes
_CURSE_SHARE = 0.2  # of its worth, which a lasting harmful spell takes
_MOST_BLOWS = 255
_AS_GOOD = 0.8
_THRIFT = 0.9  # a spell has to beat a weapon by a little, since magic runs out
_BESIDE_METRES = 3.5
_UNFELT = frozenset({"invisibility", "silence", "water_breathing"})  # no wound depends on these
_HOSTILE_SPELLS = tuple(spell for spell in SPELLS.values() if spell.harms)


class Arms(Struct, frozen=True, eq=False):
    """What someone can attack with."""

    rules: Ruleset
    fighter: Fighter
    weapons: tuple[Weapon, ...]
    spells: tuple[Spell, ...]
    blast: Spell | None
    tiles: int  # beyond which it can hit nobody


class Mark(Struct, frozen=True, eq=False):
    """Someone to be attacked."""

    fighter: Fighter
    left: int  # the harm that fells it
    full: int
    worth: float

    def share(self, points: int) -> float:
        """How much of its worth that harm takes."""
        wounds = (1 - STANDING_SHARE) * min(points, self.left) / self.full
        return wounds + STANDING_SHARE * (points >= self.left)


class Blow(Struct, frozen=True, gc=False):
    value: float
    felled: float
    kind: type[Strike] | type[Shoot] | type[Cast] | None = None
    name: str = ""


class Duel(Struct, frozen=True, gc=False):
    """Tables by range code. Each has a second half, which holds for an attacker who is engaged."""

    values: Values
    choices: Chart  # of `blows`
    blows: tuple[Blow, ...]  # the first is none at all

    def blow(self, code: int) -> Blow:
        return self.blows[self.choices.item(code)]

    def felled(self, codes: Codes) -> Values:
        return np.array([blow.felled for blow in self.blows]).take(self.choices.take(codes))


_NOTHING = Blow(0.0, 0.0)


def arms_of(view: View, unit: Unit, later: bool = False) -> Arms:
    """With `later`, as of the next round, with any weapon in hand."""
    kit = unit.kit
    spent = tuple([name for name, ready in kit.reloading if ready > view.round + later]) if kit.reloading else ()
    if later:
        return _arms(view.rules, view.fighter(unit), spent, None, False)
    return _arms(view.rules, view.fighter(unit), spent, kit.drawn, unit.turn.attacked_in == view.round)


@lru_cache(maxsize=2048)
def _arms(rules: Ruleset, fighter: Fighter, spent: tuple[str, ...], drawn: str | None, attacked: bool) -> Arms:
    sheet = fighter.sheet
    weapons = tuple(
        weapon
        for weapon in rules.weapons(sheet)
        if not (attacked or weapon.hindrance or rules.inability(sheet, "missile" if weapon.bands else "melee"))
        if not (drawn is not None and rules.commitment(weapon, drawn))
        if not (weapon.bands and spent.count(weapon.name) >= sum(item.name == weapon.name for item in sheet.gear))
    )
    known = () if rules.inability(sheet, "spell_casting") else sheet.spells
    spells = tuple(spell for spell in _HOSTILE_SPELLS if spell.key in known and rules.cost(spell) <= fighter.magic)
    return _shared_arms(rules, Fighter(sheet, penalties=fighter.penalties), weapons, spells)


@lru_cache(maxsize=2048)
def _shared_arms(rules: Ruleset, fighter: Fighter, weapons: tuple[Weapon, ...], spells: tuple[Spell, ...]) -> Arms:
    helpless = Fighter(fighter.sheet, conscious=False)
    bands = ((weapon, band.metres) for weapon in weapons for band in weapon.bands)
    carries = [metres for weapon, metres in bands if odds(rules.shoot(fighter, helpless, weapon, metres, ())).chance]
    carries += [spell.reach + spell.blast for spell in spells]
    blast = next((spell for spell in spells if spell.blast), None)
    return Arms(rules, fighter, weapons, spells, blast, int(max([TILE_METRES, *carries]) // TILE_METRES))


_shared_mark = lru_cache(maxsize=2048)(Mark)


def mark_of(view: View, unit: Unit) -> Mark:
    return _mark(view.rules, view.fighter(unit, True), unit.health.body)


@lru_cache(maxsize=2048)
def _mark(rules: Ruleset, fighter: Fighter, body: int) -> Mark:
    sheet = fighter.sheet
    return _shared_mark(
        replace(fighter, effects=fighter.effects - _UNFELT),
        max(1, felling(rules, sheet, body)),
        max(1, felling(rules, sheet, rules.body(sheet))),
        _worth(rules, sheet, fighter.magic),
    )


@lru_cache(maxsize=1024)
def _worth(rules: Ruleset, sheet: Sheet, magic: int) -> float:
    """By how hard it hits a common goblin, and how long it lasts. About 6 for a hero under any rules."""
    arms = _arms(rules, Fighter(sheet, magic=magic), (), None, False)
    goblin = rules.sheet(KINDS["goblin"])
    usual = rules.body(goblin)
    offence = 0.0
    for blow, metres in _blows(arms, Mark(Fighter(goblin), usual, usual, 0), (), (), points=True, blasts=True):
        slow = any(weapon.name == blow.name and weapon.item.crossbow for weapon in arms.weapons)
        offence = max(offence, blow.value * (0.7 if slow or metres < 12 else 1))
    return (2 + 6 * offence / usual) * sqrt(max(1, rules.body(sheet)) / usual)


@lru_cache(maxsize=4096)
def chances(plan: Plan) -> tuple[tuple[tuple[int, float], ...], float]:
    """Of each harm to the plan's first target, and that a spell takes hold."""
    exact = odds(plan)
    return tuple((harm, float(p)) for harm, p in exact.harm.get(1, NO_HARM).items() if harm), float(exact.takes_hold)


def judged(plan: Plan, mark: Mark, points: bool) -> tuple[float, float]:
    """What the plan's first target loses, in worth or else in body points, and the chance that it falls."""
    spread, takes_hold = chances(plan)
    value, felled = 0.0 if points else takes_hold * _CURSE_SHARE * mark.worth, 0.0
    for harm, chance in spread:
        value += chance * (harm if points else mark.share(harm) * mark.worth)
        felled += chance * (harm >= mark.left)
    return value, felled


def _blows(
    arms: Arms, mark: Mark, extra: Terms, shelter: Terms, points: bool, blasts: bool
) -> Iterator[tuple[Blow, float]]:
    """Each attack, and how far it carries: 0 for melee."""
    rules, attacker, defender = arms.rules, arms.fighter, mark.fighter
    for weapon in arms.weapons:
        # An answering blow is left out: it is the defender's one attack, which it would otherwise make on its turn.
        if not weapon.bands:
            plan = rules.strike(attacker, defender, weapon, extra, False)
            yield Blow(*judged(plan, mark, points), Strike, weapon.name), 0
        for band in weapon.bands:
            if band.metres // TILE_METRES > arms.tiles:
                break
            plan = rules.shoot(attacker, defender, weapon, band.metres, extra + shelter)
            yield Blow(*judged(plan, mark, points), Shoot, weapon.name), band.metres
    for spell in arms.spells:
        if (blasts or not spell.blast) and spell.key not in defender.effects:
            value, felled = judged(rules.cast(attacker, spell, (defender,), extra), mark, points)
            yield Blow(value * (1 if points else _THRIFT), felled, Cast, spell.key), spell.reach


@lru_cache(maxsize=2048)
def duel(arms: Arms, mark: Mark, cover: bool, unseen: bool, points: bool, blasts: bool) -> Duel:
    """With `points`, values are expected damage. Blasts count only with `blasts`, as if they hit the mark alone."""
    extra = (("unseen target", UNSEEN_PENALTY),) if unseen else ()
    shelter = (("cover", COVER_PENALTY),) if cover else ()
    found = (pair for pair in _blows(arms, mark, extra, shelter, points, blasts) if pair[0].value > 0)
    blows, choices = [_NOTHING], np.zeros(2 * CODES, np.uint8)
    # The better overwrite the worse, and of equals the first stays.
    for blow, metres in sorted(found, key=lambda pair: -pair[0].value)[:_MOST_BLOWS][::-1]:
        first = CHARGE + 1 if 0 < metres < _BESIDE_METRES else BESIDE
        last = min(UNSEEN - 1, int(2 * metres)) if metres else BESIDE
        for half in (0,) if blow.kind is Shoot else (0, CODES):
            choices[half + first : half + last + 1] = len(blows)
        blows.append(blow)
    return Duel(np.array([blow.value for blow in blows]).take(choices), choices, tuple(blows))


@lru_cache(maxsize=2048)
def menace(arms: Arms, mark: Mark, cover: bool, pinned: bool, points: bool) -> Values:
    """What the next attack costs the mark, by the code of a moving attacker's chart."""
    values = duel(arms, mark, cover, False, points, bool(arms.blast)).values
    table = (values[CODES:] if pinned else values[:CODES]).copy()
    table[CHARGE], table[BESIDE] = table[BESIDE], values[CODES + BESIDE]
    return table


@lru_cache(maxsize=2048)
def spell_value(arms: Arms, spell: Spell, mark: Mark, points: bool) -> float:
    return judged(arms.rules.cast(arms.fighter, spell, (mark.fighter,)), mark, points)[0] * (1 if points else _THRIFT)


@lru_cache(maxsize=2048)
def goes_first(rules: Ruleset, fighter: Fighter, other: Fighter) -> float:
    """The chance that the fighter acts before the other in a round."""

    def lead(dice: Dice) -> Fraction:
        own, others = (place.rank for place in rules.initiative(dice, (fighter, other)))
        return Fraction(1, 2) if own == others else Fraction(own > others)

    return float(sum(share * chance for share, chance in distribution(lead).items()))


@lru_cache(maxsize=8)
def pace(rules: Ruleset) -> float:
    """What one goblin's blow at another is worth. Where blows count for less, so does a turn spent walking."""
    goblin = Fighter(rules.sheet(KINDS["goblin"]))
    arms, mark = _arms(rules, goblin, (), None, False), _mark(rules, goblin, rules.body(goblin.sheet))
    return float(duel(arms, mark, False, False, False, False).values.max())


def stand_off(view: View, unit: Unit, foe: Unit) -> float:
    """The greatest distance in metres at which the unit, with its weapons loaded, attacks about as well as it can."""
    return _stand_off(_arms(view.rules, view.fighter(unit), (), None, False), mark_of(view, foe))


@lru_cache(maxsize=2048)
def _stand_off(arms: Arms, mark: Mark) -> float:
    values = duel(arms, mark, False, False, False, bool(arms.blast)).values[:CODES]
    return int(np.flatnonzero(values >= _AS_GOOD * values.max())[-1]) / 2 if values.any() else 0


def weapons_only(arms: Arms) -> Arms:
    return _shared_arms(arms.rules, arms.fighter, arms.weapons, ())
