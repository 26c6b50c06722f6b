"""Each kind of plan, against the rule text's formula written again with icepool."""

import math
from fractions import Fraction

import icepool
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die, d6
from msgspec.structs import replace

from game.rules.odds import odds
from game.rules.spells import SPELLS
from game.rules.systems import ruleset
from tests.rules.bench import AMAR, D20, FROZEN, LITE, amar, d20, lite, shot, strike
from tests.rules.test_d20_text import ARMORS, WEAPONS

SCORE, ABILITY, SKILL = st.integers(0, 8), st.integers(8, 18), st.integers(1, 20)
ABLE = st.integers(1, 8)
ARMOR = st.sampled_from([("torch", 0), ("leather", 1), ("ringed mail", 2), ("cuirboullie", 3), ("chain mail", 4)])
SURFACE = st.sampled_from([("steep_slope", 2), ("tree", 4), ("cliff", 6), ("castle_wall", 8), ("rope", 10)])
CURRENT = st.sampled_from([("calm", 2), ("undercurrents", 4), ("rapids", 8), ("strong_rapids", 10)])
SPECIALTY = st.sampled_from(["thievery", "melee", "missile", "magic"])
NEVER = Die([False])


def agrees(plan, success, lost=None):
    found = odds(plan)
    assert found.chance == success.probability(True)
    spreads = {
        who: {n: die.probability(n) for n in die.outcomes() if die.quantity(n)} for who, die in (lost or {}).items()
    }
    assert found.harm == {who: spread for who, spread in spreads.items() if spread != {0: 1}}


def wound(success, damage):
    return success.if_else(damage.clip(0), 0)


def matches(score, dr):
    return d6 + score >= dr if score else NEVER


def under(skill):
    return icepool.d20 <= skill


@given(ABLE, SCORE, st.sampled_from([("knife", 0, 1), ("club", 2, 2), ("halberd", 4, 3)]), ARMOR, SCORE, st.booleans())
def test_a_blow(attack, block, weapon, armor, strength, frozen):
    (name, dam, enc), (worn, ap), cold = weapon, armor, 2 * frozen
    attacker = replace(amar(name, "ringed mail", strength=strength + enc, melee=attack), **FROZEN if frozen else {})
    excess = max(0, 2 - strength)
    hit = d6 + attack - excess - cold > d6 + block if block else Die([True])
    agrees(strike(AMAR, attacker, amar(worn, melee=block), name), hit, {1: wound(hit, d6 + dam - cold - ap)})


@given(ABLE, st.integers(1, 60), ARMOR, st.booleans())
def test_a_shot(skill, metres, armor, cover):
    hit = d6 + skill - 2 * cover >= (5 if metres <= 15 else 10 if metres <= 30 else 15)
    plan = shot(AMAR, amar("bow", missile=skill), amar(armor[0]), metres, extra=(("cover", -2),) * cover)
    agrees(plan, hit, {1: wound(hit, d6 + 2 - armor[1])})


@given(ABLE, ARMOR, ARMOR, SCORE)
def test_spells(skill, first, second, aptitude):
    caster, targets = amar(spell_casting=skill), (amar(first[0], magical_aptitude=aptitude), amar(second[0]))
    easy, hard = matches(skill, 6), matches(skill, 8)
    burnt = {1: wound(hard, d6 + 1 - first[1]), 2: wound(hard, d6 + 1 - second[1])}
    agrees(AMAR.cast(caster, SPELLS["fireball"], targets), hard, burnt)
    agrees(AMAR.cast(caster, SPELLS["lightning_bolt"], targets[:1]), easy, {1: wound(easy, d6 + 2 - first[1])})
    agrees(AMAR.cast(caster, SPELLS["healing"], targets[:1]), easy, {1: -wound(easy, d6)})
    frozen = easy.probability(True) * matches(aptitude, 8).probability(False)
    assert odds(AMAR.cast(caster, SPELLS["freeze"], targets[:1])).takes_hold == frozen


@given(ABLE, SCORE, st.integers(0, 3), st.integers(1, 15))
def test_checks_and_contests(skill, awareness, distraction, dr):
    thief = amar(sleight=skill)
    agrees(AMAR.check(thief, "sleight", dr), matches(skill, dr))
    plan = AMAR.contest(thief, "sleight", amar(awareness=awareness), (("distracted", -distraction),))
    agrees(plan, d6 + skill > d6 + awareness - distraction if awareness else Die([True]))


@given(ABLE, SURFACE, st.integers(2, 22), st.booleans(), ARMOR)
def test_climbs_and_jumps(skill, surface, metres, down, armor):
    def fall(height):
        return (d6 + height // 2 - armor[1]).clip(0) if height else Die([0])

    climber, holds = amar(armor[0], climbing=skill), matches(skill, surface[1])
    arrives, lost = Die([True]), Die([0])
    for stretch in reversed(range(math.ceil(metres / 5))):
        arrives, lost = holds & arrives, holds.if_else(lost, fall(metres - 5 * stretch if down else 5 * stretch))
    agrees(AMAR.climb(climber, surface[0], -metres if down else metres), arrives, {0: lost})
    agrees(AMAR.jump(climber, metres), Die([True]), {0: fall(metres)})


@given(SCORE, CURRENT, st.booleans(), ARMOR, st.booleans())
def test_swimming_traps_and_potions(skill, current, failed_before, armor, needle):
    who, afloat = amar(armor[0], swimming=skill), matches(skill, current[1])
    agrees(AMAR.swim(who, current[0], failed_before), afloat, {0: afloat.if_else(0, d6 * int(failed_before))})
    agrees(AMAR.trap(who, 1, needle), Die([True]), {0: (d6 + 1 - (0 if needle else armor[1])).clip(0)})
    agrees(AMAR.potion(), Die([True]), {1: -d6})


@given(SPECIALTY, SPECIALTY)
def test_an_exchange(first, second):
    mine, theirs = (6 if specialty == "melee" else 2 for specialty in (first, second))
    hit, answer = d6 + mine > d6 + theirs, d6 + theirs > d6 + mine
    agrees(strike(LITE, lite(first), lite(second), answer=True), hit, {1: wound(hit, d6), 0: wound(answer, d6)})


@given(
    st.sampled_from(list(WEAPONS)),
    st.sampled_from(list(ARMORS)),
    ABILITY,
    ABILITY,
    st.tuples(SKILL, SKILL, SKILL),
    st.booleans(),
)
def test_a_d20_attack(weapon, armor, strength, dexterity, skills, critical):
    (count, sides, bonus, _, _, metres), (absorption, penalty), (skill, dodge, parry) = (
        WEAPONS[weapon],
        ARMORS[armor],
        skills,
    )
    rules = ruleset("d20", ["critical_hits"] * critical)
    attacker = d20(weapon, strength=strength, weapon_skill=skill)
    defender = d20("sword", armor, dexterity=dexterity, dodge=dodge, parry=parry)
    nimble = dexterity + penalty > 16
    dodge += penalty + nimble
    escapes = (under(dodge) if nimble else NEVER) if metres else under(max(dodge, parry))
    damage = count @ icepool.d(sides) + bonus + int(strength > 16)
    lands = icepool.d20.map(lambda face: True if critical and face == 1 else escapes.if_else(False, face <= skill))
    ordinary = escapes.if_else(0, (damage - absorption).clip(0))
    lost = icepool.d20.map(lambda face: damage if critical and face == 1 else ordinary if face <= skill else 0)
    agrees(
        shot(rules, attacker, defender, 10) if metres else strike(rules, attacker, defender, weapon), lands, {1: lost}
    )


@given(SKILL, SKILL, SURFACE, ABILITY)
def test_d20_checks(skill, perception, surface, constitution):
    who, two = d20(armor="leather", climbing=skill, stealth=skill, casting=skill, constitution=constitution), 2 @ d6
    holds = under(skill + 2 * (6 - surface[1]))
    agrees(D20.climb(who, surface[0], -4), holds, {0: holds.if_else(0, two)})
    agrees(D20.cast(who, SPELLS["fireball"], (who,)), under(skill - 4), {1: wound(under(skill - 4), two + 1 - 2)})
    agrees(D20.trap(who, 1, True), Die([True]), {0: under(constitution + (constitution > 16)).if_else(0, two + 1)})
    unseen = icepool.d20.map(lambda face: icepool.d20 > perception - (skill - face) // 2 * 2)
    agrees(D20.contest(who, "sneaking", d20(perception=perception)), unseen)
    assert odds(D20.potion()).harm[1][-7] == Fraction(1, 6)
