"""The d20 prototype, with the figures as printed."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from game.content.kinds import KINDS
from game.rules.character import Character
from game.rules.dice import added
from game.rules.odds import odds
from game.rules.sheet import Experience
from game.rules.spells import SPELLS
from game.rules.systems import ruleset
from tests.rules.bench import D20, arm, d20, fighter, gear, order, played, shot, strike

# Dice, sides, bonus, hands, speed and range.
WEAPONS = {
    "dagger": (1, 8, 0, 1, 3, 0),
    "sword": (1, 8, 1, 1, 2, 0),
    "axe": (1, 8, 2, 1, 2, 0),
    "spear": (1, 10, 0, 2, 1, 0),
    "mace": (1, 8, 1, 1, 2, 0),
    "cudgel": (1, 6, 1, 1, 2, 0),
    "flail": (2, 6, 0, 1, 1, 0),
    "shortbow": (1, 6, 2, 2, 2, 30),
    "longbow": (1, 8, 1, 2, 2, 40),
    "crossbow": (1, 8, 2, 2, 1, 40),
}
ARMORS = {
    "cloth": (0, 0),
    "thick cloth": (1, 0),
    "leather": (2, 0),
    "boiled leather": (3, 0),
    "studded leather": (4, 0),
    "chainmail": (5, -1),
    "splinted mail": (6, -2),
    "scale mail": (6, -2),
    "plate": (7, -3),
}
CLASSES = {
    "fighter": "strength",
    "ranger": "constitution",
    "rogue": "dexterity",
    "mage": "intelligence",
    "cleric": "spirit",
    "bard": "charisma",
}
HELPLESS = replace(d20(), conscious=False)


def defence(defender, missile=False):
    plan = shot(D20, d20("longbow"), defender, 10) if missile else strike(D20, d20(), defender)
    return [(roll.purpose, roll.against) for roll in odds(plan).rolls if roll.who == 1]


def test_hitpoints_and_arcana_halve_only_the_second_ability():
    sheet = d20(strength=14, constitution=11, spirit=9, intelligence=17).sheet
    assert (D20.body(sheet), D20.magic(sheet)) == (14 + 5, 9 + 8)


@pytest.mark.parametrize(("role", "ability"), CLASSES.items())
def test_a_class_needs_ten_in_its_ability(role, ability):
    poor = dict.fromkeys(CLASSES.values(), 9) | {"class": role}
    assert ability in D20.objection(Character(own={"d20": poor}))
    assert D20.objection(Character(own={"d20": poor | {ability: 10}})) == ""


def test_these_are_all_that_a_level_may_name():
    assert set(D20.fields["weapon"]) == set(WEAPONS)
    assert set(D20.fields["armor"]) == {name.replace(" ", "_") for name in ARMORS}
    assert set(D20.fields["class"]) == set(CLASSES)


@pytest.mark.parametrize("name", WEAPONS)
def test_table_of_weapons(name):
    dice, sides, bonus, hands, speed, metres = WEAPONS[name]
    bearer = d20(name)
    weapon = arm(D20, bearer, name, missile=bool(metres))
    plan = shot(D20, bearer, HELPLESS, metres) if metres else strike(D20, bearer, HELPLESS, name)
    assert set(odds(plan).harm[1]) == {0, *range(dice + bonus, dice * sides + bonus + 1)}
    assert [(roll.sides, len(roll.faces)) for roll in odds(plan).rolls] == [(20, 1), (sides, dice)]
    assert weapon.note == f"{('slow', 'medium', 'fast')[speed - 1]}, {('one hand', 'two hands')[hands - 1]}"
    assert [band.metres for band in weapon.bands] == [metres] * bool(metres)
    assert weapon.item.crossbow == (name == "crossbow")


@pytest.mark.parametrize("name", ARMORS)
def test_table_of_armor(name):
    absorption, penalty = ARMORS[name]
    wearer = d20(armor=name, dodge=10, parry=0)
    assert played(strike(D20, d20("axe"), wearer), 1, 20, 8) == (True, {1: 10 - absorption})
    assert defence(wearer) == [("dodge", 10 + penalty)]


def test_a_roll_at_or_under_the_skill_hits_or_defends():
    plan = strike(D20, d20(weapon_skill=12), d20(dodge=6, parry=8))
    assert played(plan, 13) == (False, {})
    assert played(plan, 12, 8) == (False, {})
    assert played(plan, 12, 9, 4) == (True, {1: 5})
    assert played(strike(D20, d20(), d20(armor="plate")), 1, 20, 1) == (True, {}), "absorption never heals"


def test_one_defence_roll_against_the_better_of_dodge_and_parry():
    assert defence(d20(dodge=6, parry=8)) == [("parry", 8)]
    assert defence(d20(dodge=9, parry=8)) == [("dodge", 9)]
    assert defence(d20("longbow", dodge=6, parry=8)) == [("dodge", 6)]
    assert defence(replace(d20(dodge=6, parry=8), held="unarmed")) == [("dodge", 6)]
    assert defence(HELPLESS) == []


def test_a_shield_helps_a_parry_with_a_hand_free():
    for weapon, parry in (("sword", 10), ("spear", 8)):
        who = d20(weapon)
        shielded = replace(who, sheet=replace(who.sheet, gear=who.sheet.gear + gear("shield")))
        assert (defence(shielded), added(D20.armor(shielded))) == ([("parry", parry)], 0)


def test_a_missile_is_never_parried_and_dodged_only_above_sixteen():
    assert defence(d20(dexterity=16, parry=18), missile=True) == []
    assert defence(d20(dexterity=17, parry=18), missile=True) == [("dodge", 7)]
    assert defence(d20(armor="chainmail", dexterity=17), missile=True) == []
    assert defence(d20(armor="chainmail", dexterity=18), missile=True) == [("dodge", 6)]


@pytest.mark.parametrize(("ability", "bonus"), [(16, 0), (17, 1), (18, 1)])
def test_the_three_bonuses(ability, bonus):
    assert played(strike(D20, d20(strength=ability), HELPLESS), 1, 4) == (True, {1: 5 + bonus})
    assert defence(d20(dexterity=ability, parry=0)) == [("dodge", 6 + bonus)]
    hardy, mage = d20(constitution=ability), d20(casting=20)
    unresisted = 1 - Fraction(ability + bonus, 20)
    assert odds(D20.cast(mage, SPELLS["freeze"], (hardy,))).takes_hold == unresisted
    assert 1 - odds(D20.trap(hardy, 1, True)).harm[0][0] == unresisted


def test_the_faster_weapon_acts_first_and_equal_speeds_roll():
    assert order(D20, [d20("flail", dexterity=18), d20("sword"), d20("dagger", dexterity=8)]) == [2, 1, 0]
    assert order(D20, [d20("sword", "plate", dexterity=14), d20("dagger"), d20("axe")], 10, 10) == [1, 2, 0]


def test_the_attack_is_with_the_weapon_that_set_the_speed():
    axe = arm(D20, d20("axe"))
    assert (bool(D20.commitment(axe, "dagger")), D20.commitment(axe, "axe")) == (True, "")


def test_critical_hits_are_an_option():
    knight = d20(armor="plate", parry=18)
    assert played(strike(ruleset("d20"), d20(), knight), 1, 18) == (False, {})
    critical = strike(ruleset("d20", ["critical_hits"]), d20(), knight)
    assert played(critical, 1, 4) == (True, {1: 5})
    assert played(critical, 2, 19, 8) == (True, {1: 2})


def test_experience_buys_skills_up_to_eighteen():
    sheet, experience = d20(weapon_skill=17, missile_skill=18).sheet, Experience()
    for _ in range(9):
        assert D20.learn(sheet, experience, "attack") == sheet
    bought = {advance.label: advance for advance in D20.advances(sheet, D20.after_mission(experience))}
    assert bought["Weapon skill 18"].experience.points == {"experience": 0}
    assert not any(label.startswith(("Missile", "Strength")) for label in bought)


def test_a_disguise_holds_none_of_a_foes_numbers():
    weak, strong = d20(strength=8, dodge=1), d20(armor="plate", strength=18, constitution=18, weapon_skill=18)
    assert D20.disguise(weak.sheet) == D20.disguise(strong.sheet)


def test_a_dr_maps_onto_rolling_under():
    climber = d20(climbing=12)
    assert [odds(D20.check(climber, "climbing", dr)).chance * 20 for dr in (2, 4, 6, 8, 10)] == [20, 16, 12, 8, 4]
    assert played(D20.cast(d20(casting=12), SPELLS["lightning_bolt"], (d20(armor="leather"),)), 12, 3, 4)[1] == {1: 7}


def test_every_kind_has_a_sheet_of_printed_gear():
    for character in KINDS.values():
        who = fighter(D20, character)
        assert D20.body(who.sheet) > 0
        assert all(0 <= who.sheet[skill] <= 18 for skill in ("weapon_skill", "missile_skill", "dodge", "parry"))
        assert all(item.like or item.name in WEAPONS | ARMORS or item.shield or item.trifle for item in who.sheet.gear)
