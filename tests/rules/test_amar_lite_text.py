"""Amar Lite's tables, formulas and worked examples, with the figures as printed."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from game.rules.dice import added
from game.rules.gear import GEAR
from game.rules.odds import odds
from game.rules.sheet import Experience
from game.rules.spells import MINUTE_ROUNDS, SPELLS
from tests.rules.bench import AMAR, FROZEN, amar, arm, carrying, earned, kind, order, played, shot, strike

SHEET = ("strength", "body_points", "awareness", "sneaking", "sleight", "climbing", "swimming", "melee", "missile")
# The sheet, MAGICAL APTITUDE and SPELL CASTING, ENC, AP, race, and the DAM in melee and at range.
PRINTED = {
    "Aleena": ((3, 6, 3, 6, 5, 5, 5, 4, 4), (0, 0), 3, 1, "human", ("knife", 0), ("knife", 0)),
    "Endragoel": ((2, 6, 1, 1, 1, 1, 1, 3, 1), (5, 5), 1, 0, "human", ("staff", 0), None),
    "Barghan": ((6, 8, 1, 1, 1, 0, 0, 5, 2), (0, 0), 6, 3, "dwarf", ("great axe", 4), ("heavy crossbow", 4)),
    "Sivirda": ((5, 7, 1, 2, 1, 1, 0, 3, 6), (0, 0), 5, 2, "dwarf", ("staff", 0), ("heavy crossbow", 4)),
    "Tharian": ((2, 5, 5, 5, 1, 3, 2, 3, 5), (0, 0), 2, 1, "half_elf", ("staff", 0), ("bow", 2)),
    "Alathriel": ((1, 4, 3, 2, 1, 1, 0, 2, 1), (6, 5), 1, 0, "half_elf", ("staff", 0), None),
    "goblin guard": ((2, 5, 5, 5, 3, 3, 2, 3, 3), (0, 0), 2, 1, "goblin", ("spear", 2), ("sling", 0)),
    "goblin": ((2, 5, 4, 3, 2, 3, 2, 3, 2), (0, 0), 2, 1, "goblin", ("spear", 2), ("sling", 0)),
    "goblin chieftain": ((3, 6, 4, 3, 2, 2, 2, 7, 4), (0, 0), 3, 2, "goblin", ("long sword", 2), ("bow", 2)),
    "goblin shaman": ((1, 4, 4, 4, 3, 2, 1, 2, 2), (3, 4), 1, 0, "goblin", ("staff", 0), ("sling", 0)),
}
SURFACES = {"steep_slope": 2, "tree": 4, "cliff": 6, "castle_wall": 8, "rope": 10}
CURRENTS = {"calm": 2, "undercurrents": 4, "strong_undercurrents": 6, "rapids": 8, "strong_rapids": 10}
WIZARD = amar(spell_casting=5, magical_aptitude=5)


def cast(spell, *targets, caster=WIZARD):
    return AMAR.cast(caster, SPELLS[spell], targets)


def first_dr(plan):
    return odds(plan).rolls[0].against


@pytest.mark.parametrize("name", PRINTED)
def test_sheets_are_as_printed(name):
    scores, magic, enc, ap, race, melee, missile = PRINTED[name]
    who = kind(name)
    assert tuple(who.sheet[key] for key in SHEET) == scores
    assert (who.sheet["magical_aptitude"], who.sheet["spell_casting"]) == magic
    assert (AMAR.body(who.sheet), AMAR.magic(who.sheet)) == (scores[1], magic[0])
    assert (AMAR.encumbrance(who.sheet), -added(AMAR.armor(who)), who.sheet.race) == (enc, ap, race)
    assert AMAR.hindrances(who) == ()
    assert (arm(AMAR, who).name, arm(AMAR, who).item.melee) == melee
    shooting = [(w.name, w.item.missile) for w in AMAR.weapons(who.sheet) if w.bands]
    assert missile in shooting if missile else not shooting
    assert not any(weapon.hindrance for weapon in AMAR.weapons(who.sheet))


def test_spells_known_are_as_printed():
    assert {name: set(kind(name).sheet.spells) for name in PRINTED if kind(name).sheet.spells} == {
        "Endragoel": {"freeze", "magic_armor", "fireball", "water_breathing"},
        "Alathriel": {"silence", "invisibility", "lightning_bolt", "healing"},
        "goblin shaman": {"lightning_bolt", "healing"},
    }


@pytest.mark.parametrize(
    ("name", "points"), [("shield", 1), ("leather", 1), ("ringed mail", 2), ("cuirboullie", 3), ("chain mail", 4)]
)
def test_armor_table(name, points):
    target = amar(name)
    assert AMAR.encumbrance(target.sheet) == points
    assert played(strike(AMAR, amar("knife", melee=1), target), 1, 6) == (True, {1: 6 - points})


def test_a_shield_adds_to_armor_and_a_second_armor_does_not():
    assert added(AMAR.armor(amar("chain mail", "shield"))) == -5
    assert added(AMAR.armor(amar("chain mail", "leather", "shield", "shield"))) == -5


@pytest.mark.parametrize(
    ("names", "dam", "enc"),
    [
        (("knife", "hatchet", "light mace", "staff", "short sword"), 0, 1),
        (("long sword", "heavy mace", "club", "spear", "flail"), 2, 2),
        (("great sword", "Hercules club", "halberd", "great axe"), 4, 3),
    ],
)
def test_melee_weapons(names, dam, enc):
    for name in names:
        attacker = amar(name, melee=1)
        assert AMAR.encumbrance(attacker.sheet) == enc
        assert played(strike(AMAR, attacker, amar(), name), 1, 3) == (True, {1: 3 + dam})


def test_unarmed_is_minus_two_in_melee_only_and_never_heals():
    assert [(w.name, w.bands) for w in AMAR.weapons(amar().sheet)] == [("unarmed", ())]
    plan = strike(AMAR, amar(melee=1), amar())
    assert [played(plan, 1, face)[1] for face in (1, 2, 3, 6)] == [{}, {}, {1: 1}, {1: 4}]


@pytest.mark.parametrize(
    ("names", "dam", "normal"),
    [
        (("knife", "hatchet", "spear", "sling"), 0, 15),
        (("bow", "light crossbow"), 2, 30),
        (("large bow", "heavy crossbow"), 4, 40),
    ],
)
def test_missile_weapons_and_their_ranges(names, dam, normal):
    for name in names:
        archer = amar(name, missile=4)
        edges = (0, normal / 2, normal / 2 + 0.01, normal, normal + 0.01, 2 * normal)
        assert [first_dr(shot(AMAR, archer, amar(), metres)) for metres in edges] == [5, 5, 10, 10, 15, 15]
        assert arm(AMAR, archer, missile=True).band(2 * normal + 0.01) is None
        assert played(shot(AMAR, archer, amar(melee=8), 2), 1, 3) == (True, {1: 3 + dam})


def test_only_these_are_missiles_and_only_crossbows_reload():
    assert {item.name for item in GEAR.values() if item.missile is not None and item.melee is not None} == {
        *("knife", "hatchet", "spear")
    }
    assert {item.name for item in GEAR.values() if item.crossbow} == {"light crossbow", "heavy crossbow"}
    assert [GEAR[key].enc for key in ("sling", "bow", "light_crossbow", "large_bow", "heavy_crossbow")] == [
        1,
        2,
        2,
        3,
        3,
    ]


def test_prices_of_the_setting():
    prices = {"knife": 5, "staff": 6, "spear": 10, "shield": 10, "leather": 15, "bow": 15, "great_axe": 15}
    prices |= {"long_sword": 25, "healing_potion": 25, "light_crossbow": 30, "ringed_mail": 45, "heavy_crossbow": 55}
    prices |= {"cuirboullie": 68, "chain_mail": 168, "lantern": 10}
    assert {key: GEAR[key].price for key in prices} == prices
    assert (GEAR["torch"].light, GEAR["lantern"].light) == (5, 7)


def test_a_weapon_heavier_than_strength_cannot_be_used():
    assert arm(AMAR, amar("great axe", strength=2), "great axe").hindrance == "needs Strength 3"
    assert not arm(AMAR, amar("great axe", strength=3), "great axe").hindrance


def test_example_of_encumbrance():
    laden = amar("cuirboullie", "long sword", strength=3, climbing=4, melee=4)
    assert [played(AMAR.check(laden, "climbing", 8), face)[0] for face in (5, 6)] == [False, True]
    assert played(strike(AMAR, laden, amar()), 1, 3) == (True, {1: 5}), "not on damage"


def test_a_discarded_bow_no_longer_counts():
    archer = amar("cuirboullie", "bow", strength=3)
    assert added(AMAR.hindrances(archer)) == -2
    assert AMAR.hindrances(carrying(archer, "cuirboullie")) == ()


def test_encumbrance_is_on_initiative_blocks_saves_and_healing():
    laden = amar("chain mail", strength=2, awareness=3, melee=3, spell_casting=7, magical_aptitude=5)
    assert order(AMAR, [laden, amar(awareness=2)], 3, 3) == [1, 0]
    assert played(strike(AMAR, amar(melee=3), laden), 2, 3, 1)[0]
    assert not played(strike(AMAR, amar(melee=3), laden), 2, 4)[0]
    assert odds(cast("freeze", laden)).takes_hold == Fraction(4, 6)
    assert [played(cast("healing", amar(), caster=laden), 1, face)[1] for face in (1, 5)] == [{}, {1: -3}]


def test_a_printed_allowance_is_kept():
    barghan = kind("Barghan")
    assert AMAR.encumbrance(carrying(barghan, "cuirboullie", "great axe").sheet) == 3
    assert AMAR.encumbrance(carrying(barghan, "knife").sheet) == 0
    assert [kind(name).sheet.allowance for name in ("Aleena", "Barghan", "Sivirda", "Tharian")] == [0, 3, 1, 2]


def test_example_of_the_castle_wall():
    plan = AMAR.climb(amar(climbing=4), "castle_wall", 5)
    assert [played(plan, face)[0] for face in range(1, 7)] == [False] * 3 + [True] * 3


def test_example_of_a_blow():
    plan = strike(AMAR, amar("long sword", melee=3), amar("ringed mail", melee=4))
    assert played(plan, 5, 2, 3) == (True, {1: 3})
    assert played(plan, 5, 4) == (False, {}), "matching blocks"


@pytest.mark.parametrize("skill", ["sneaking", "sleight"])
def test_example_of_sneaking_and_of_the_pocket(skill):
    plan = AMAR.contest(amar(**{skill: 5}), skill, amar(awareness=4))
    assert [played(plan, 4, face)[0] for face in (4, 5, 6)] == [True, False, False]


def test_initiative_goes_by_total_then_awareness_then_order():
    fighters = [amar(awareness=1), amar(awareness=3), amar(awareness=1), amar(awareness=0)]
    assert order(AMAR, fighters, 4, 2, 4, 6) == [3, 1, 0, 2]


def test_zero_means_no_attempt_and_no_die():
    nobody = amar()
    for skill in ("climbing", "swimming", "sneaking", "spell_casting", "melee", "missile", "sleight"):
        assert AMAR.inability(nobody.sheet, skill)
        assert played(AMAR.check(nobody, skill, 1)) == (False, {})
    assert played(strike(AMAR, amar("knife", melee=1), nobody), 1, 2) == (True, {1: 2})
    assert played(strike(AMAR, amar("knife", melee=1), replace(amar(melee=8), conscious=False)), 1, 2)[0]


def test_a_penalty_lowers_the_roll_and_not_the_characteristic():
    assert played(AMAR.check(replace(amar(climbing=1), **FROZEN), "climbing", 4), 5)[0]


def test_ones_and_sixes_are_nothing_special():
    assert played(AMAR.check(amar(climbing=5), "climbing", 6), 1)[0]
    assert not played(AMAR.check(amar(climbing=3), "climbing", 10), 6)[0]


def test_tables_of_climbing_and_swimming():
    athlete = amar(climbing=1, swimming=1)
    assert {name: first_dr(AMAR.climb(athlete, name, 3)) for name in SURFACES} == SURFACES
    assert {name: first_dr(AMAR.swim(athlete, name, False)) for name in CURRENTS} == CURRENTS


@pytest.mark.parametrize(
    ("rise", "faces", "result"),
    [
        (5, (6,), (True, {})),
        (5.5, (6, 6), (True, {})),
        (10, (6, 6), (True, {})),
        (12, (1,), (False, {})),
        (12, (6, 1, 3), (False, {0: 3 + 2})),
        (12, (6, 6, 1, 3), (False, {0: 3 + 5})),
        (-12, (1, 3), (False, {0: 3 + 6})),
        (-12, (6, 1, 3), (False, {0: 3 + 3})),
        (-11, (6, 6, 1, 3), (False, {0: 3})),
    ],
)
def test_a_fall_is_from_where_the_failed_roll_began(rise, faces, result):
    assert played(AMAR.climb(amar(climbing=2), "cliff", rise), *faces) == result


def test_armor_reduces_falls_but_not_drowning_or_a_needle():
    armored = amar("cuirboullie", swimming=1)
    assert played(AMAR.jump(armored, 7), 4) == (True, {0: 4 + 3 - 3})
    assert played(AMAR.swim(armored, "rapids", False), 1) == (False, {})
    assert played(AMAR.swim(armored, "rapids", True), 1, 4) == (False, {0: 4})
    assert played(AMAR.trap(armored, 1, True), 4) == (True, {0: 5})
    assert played(AMAR.trap(armored, 1, False), 4) == (True, {0: 2})


def test_the_helpless_drown_without_a_roll_and_water_breathing_needs_none():
    assert played(AMAR.swim(amar(), "calm", True), 2) == (False, {0: 2})
    assert played(AMAR.swim(replace(amar(swimming=8), conscious=False), "calm", False)) == (False, {})
    assert played(AMAR.swim(replace(amar(), effects=frozenset({"water_breathing"})), "strong_rapids", True))[0]


def test_table_of_spells():
    assert {key: (first_dr(cast(key, amar())), spell.reach) for key, spell in SPELLS.items()} == {
        "healing": (6, 0),
        "fireball": (8, 10),
        "silence": (6, 10),
        "invisibility": (10, 0),
        "lightning_bolt": (6, 10),
        "water_breathing": (8, 0),
        "freeze": (6, 10),
        "magic_armor": (6, 0),
    }
    lasting = {key for key in SPELLS if odds(cast(key, amar())).takes_hold}
    assert lasting == {"silence", "invisibility", "water_breathing", "freeze", "magic_armor"}
    assert {AMAR.cost(spell) for spell in SPELLS.values()} == {1}
    assert (MINUTE_ROUNDS * 6, SPELLS["fireball"].blast) == (60, 3)


def test_effects_of_spells():
    assert played(cast("healing", amar("chain mail")), 1, 4) == (True, {1: -4})
    assert played(cast("healing", amar(), caster=carrying(WIZARD, "amulet")), 1, 4) == (True, {1: -5})
    assert played(cast("lightning_bolt", amar("leather")), 1, 4) == (True, {1: 4 + 2 - 1})
    assert played(cast("fireball", amar(), amar("ringed mail"), amar("chain mail")), 3, 2) == (True, {1: 3, 2: 1})
    assert played(cast("fireball", amar()), 2) == (False, {})
    assert played(AMAR.potion(), 5) == (True, {1: -5})
    shielded = replace(amar("leather"), effects=frozenset({"magic_armor"}))
    assert played(cast("lightning_bolt", shielded), 1, 4) == (True, {1: 4 + 2 - 1 - 2})


def test_freeze_is_cancelled_by_a_total_of_eight_with_the_aptitude_that_is_left():
    target = amar(magical_aptitude=6)
    chances = [odds(cast("freeze", replace(target, magic=left))).takes_hold for left in (6, 3, 1, 0)]
    assert chances == [Fraction(1, 6), Fraction(4, 6), 1, 1]
    assert played(cast("freeze", replace(target, magic=0)), 1)[0]


def test_freeze_is_on_damage_too():
    assert played(strike(AMAR, replace(amar("long sword", melee=3), **FROZEN), amar()), 1, 4) == (True, {1: 4})
    assert played(cast("lightning_bolt", amar(), caster=replace(WIZARD, **FROZEN)), 3, 4) == (True, {1: 4})


def test_trolls_are_immune_to_magic():
    assert played(cast("fireball", kind("troll"), amar()), 6, 6) == (True, {2: 7})
    assert odds(cast("freeze", kind("troll"))).takes_hold == 0


def test_a_success_counts_only_if_the_roll_could_have_failed():
    climber = amar(climbing=4)
    assert earned(AMAR.check(climber, "climbing", 6), 2) == [(0, "climbing")]
    assert earned(AMAR.check(climber, "climbing", 6), 1) == []
    assert earned(AMAR.check(climber, "climbing", 5), 6) == []
    assert earned(strike(AMAR, amar(melee=3), amar(melee=3)), 4, 3, 1) == [(0, "melee")]
    assert earned(strike(AMAR, amar(melee=3), amar(melee=3)), 4, 4) == [(1, "melee")]
    assert earned(strike(AMAR, amar(melee=7), amar(melee=1)), 1, 6, 1) == []
    assert earned(strike(AMAR, amar(melee=3), amar()), 4, 1) == []
    assert earned(cast("freeze", amar(magical_aptitude=3)), 1, 5) == [(1, "magical_aptitude")]


def test_a_picked_pocket_counts_for_the_thief():
    assert earned(AMAR.contest(amar(sleight=5), "sleight", amar(awareness=4)), 4, 4) == [(0, "sleight")]
    assert earned(AMAR.contest(amar(sleight=5), "sleight", amar(awareness=4)), 4, 5) == [(1, "awareness")]
    assert earned(AMAR.contest(amar(sleight=7), "sleight", amar(awareness=1)), 4, 4) == []


def test_the_tenth_success_raises_once_a_mission_and_never_past_eight():
    sheet, experience, scores = amar(melee=6).sheet, Experience(), []
    for _ in range(3):
        for _ in range(25):
            sheet = AMAR.learn(sheet, experience, "melee")
            scores.append(sheet["melee"])
        experience = AMAR.after_mission(experience)
    assert scores == [6] * 9 + [7] * 16 + [8] * 50


def test_a_month_trains_anything_but_body_points():
    sheet = amar(strength=3, melee=8).sheet
    advances = AMAR.advances(sheet, Experience())
    raised = {name for advance in advances for name, score in advance.sheet.scores if score == sheet[name] + 1}
    assert raised == {name for name, _ in sheet.scores} - {"body_points", "melee"}
    assert {advance.days for advance in advances} == {30}
