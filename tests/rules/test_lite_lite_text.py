"""Amar Lite Lite, with the figures as printed."""

import pytest

from game.content.kinds import KINDS
from game.rules.odds import odds
from game.rules.sheet import Experience
from game.rules.spells import SPELLS
from tests.rules.bench import LITE, fighter, kind, lite, order, played, shot, strike


@pytest.mark.parametrize(
    ("specialty", "scores"),
    [("thievery", (6, 2, 2, 0)), ("melee", (2, 6, 2, 0)), ("missile", (2, 2, 6, 0)), ("magic", (2, 2, 2, 4))],
)
def test_four_skills_with_four_added_to_one(specialty, scores):
    assert lite(specialty).sheet.by_name == dict(zip(("thievery", "melee", "missile", "magic"), scores, strict=True))


def test_everyone_has_seven_body_points_and_no_armor_or_encumbrance():
    for character in KINDS.values():
        who = fighter(LITE, character)
        assert (LITE.body(who.sheet), LITE.armor(who), LITE.hindrances(who)) == (7, (), ())


def test_the_heroes_keep_their_callings():
    names = ("Aleena", "Endragoel", "Barghan", "Sivirda", "Tharian", "Alathriel")
    roles = ["thievery", "magic", "melee", "missile", "missile", "magic"]
    assert [kind(name, LITE).sheet.role for name in names] == roles


@pytest.mark.parametrize("items", [(), ("knife",), ("great axe",)])
def test_damage_is_a_plain_die(items):
    assert played(strike(LITE, lite("melee", *items), lite("missile", "chain mail")), 1, 1, 4) == (True, {1: 4})


def test_an_attack_has_to_be_higher_than_the_defence():
    plan = strike(LITE, lite("melee"), lite("melee"))
    assert played(plan, 3, 3) == (False, {})
    assert played(plan, 4, 3, 2) == (True, {1: 2})


def test_the_defender_answers_and_both_wounds_land():
    plan = strike(LITE, lite("melee"), lite("thievery"), answer=True)
    assert played(plan, 1, 4, 6, 6, 1, 5) == (True, {1: 6, 0: 5})
    assert played(plan, 1, 5, 6, 2) == (False, {})


def test_missiles_go_by_the_ranges_of_amar_lite():
    archer = lite("missile", "bow")
    assert [odds(shot(LITE, archer, lite("melee"), m)).rolls[0].against for m in (15, 16, 30, 31, 60)] == [
        *(5, 10, 10, 15, 15)
    ]
    assert played(shot(LITE, lite("missile", "heavy crossbow"), lite("melee", "leather"), 40), 4, 3) == (True, {1: 3})


@pytest.mark.parametrize("skill", ["awareness", "sneaking", "sleight", "climbing", "swimming", "strength"])
def test_thievery_stands_for_every_other_skill(skill):
    assert [played(LITE.check(lite("thievery"), skill, 10), face)[0] for face in (3, 4)] == [False, True]
    assert [played(LITE.check(lite("melee"), skill, 8), face)[0] for face in (5, 6)] == [False, True]


def test_thievery_gives_initiative():
    assert order(LITE, [lite("melee"), lite("thievery")], 5, 1) == [1, 0]


def test_a_mage_casts_as_often_as_its_magic():
    mage = lite("magic")
    assert (LITE.magic(mage.sheet), set(mage.sheet.spells)) == (4, set(SPELLS))
    assert lite("magic", spells=("freeze",)).sheet.spells == ("freeze",)
    assert played(LITE.cast(mage, SPELLS["fireball"], (lite("melee", "chain mail"),)), 4, 3) == (True, {1: 4})
    assert LITE.inability(lite("melee").sheet, "spell_casting")


def test_growth_is_granted_and_never_earned_by_rolls():
    sheet, experience = lite("melee").sheet, Experience()
    assert all(LITE.learn(sheet, experience, "melee") == sheet for _ in range(30))
    assert LITE.advances(sheet, experience) == []
    advances = LITE.advances(sheet, LITE.after_mission(experience))
    assert [advance.label for advance in advances] == ["Thievery 3", "Melee 7", "Missile 3", "Magic 1"]
    assert set(advances[-1].sheet.spells) == set(SPELLS)
    assert LITE.advances(advances[0].sheet, advances[0].experience) == []
