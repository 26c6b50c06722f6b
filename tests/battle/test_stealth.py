"""Noticing, noise, surprise, sneaking and pockets."""

import pytest

from tests.scene import entry, foe, game, hero, kinds

SLEEPER = foe("Sleeper", alert=False)


def thief(**keys):
    return hero(**{"sneaking": 4, "sleight": 4, "melee": 3, "awareness": 9, "hidden": True} | keys)


def sentry(**keys):
    return foe(**{"alert": False, "awareness": 3} | keys)


def test_the_unalert_notice_whoever_is_in_plain_sight_with_no_roll():
    assert game("h...f", f=sentry())["Foe"]["alert"]
    played = game("h+..f", f=sentry())
    assert not played["Foe"]["alert"]
    played.roll("use 1 0")
    assert played["Foe"]["alert"]


@pytest.mark.parametrize(("tiles", "woken"), [(10, True), (11, False)])
def test_whoever_notices_a_foe_shouts_on_their_own_turn_and_is_heard_for_twenty_metres(tiles, woken):
    played = game("h+f#" + "." * (tiles - 2) + "s", h=hero(awareness=9), f=sentry(), s=SLEEPER)
    played.do("use 1 0")
    assert not played["Sleeper"]["alert"]
    assert played.turn("Foe")["Sleeper"]["alert"] == woken


def test_whoever_falls_before_their_turn_does_not_shout():
    played = game("h+f#s", h=hero(awareness=9), f=sentry(), s=SLEEPER)
    played.do("use 1 0", "hurt Foe 20")
    assert not played.again()["Sleeper"]["alert"]


@pytest.mark.parametrize(("tiles", "woken"), [(10, True), (11, False)])
def test_a_fight_is_heard_for_twenty_metres(tiles, woken):
    played = game("hf#" + "." * (tiles - 2) + "s", h=thief(), f=sentry(), s=SLEEPER)
    played.do("strike Foe")
    assert played["Sleeper"]["alert"] == woken


def test_the_silenced_neither_shout_nor_are_heard_fighting_but_can_cast():
    magic = {"spells": ["silence"], "spell_casting": 5, "magical_aptitude": 2}
    played = game("hf#s", h=thief(**magic), f=sentry(melee=1, **magic), s=SLEEPER)
    played.roll("cast silence Foe", 1)
    played.turn("Foe").do("strike Hero")
    played.turn("Hero").do("strike Foe")
    played.turn("Foe").roll("cast silence Foe", 1)
    assert not played["Sleeper"]["alert"]


def test_a_forced_lock_is_heard_and_a_picked_one_is_not():
    chest = entry("object", kind="chest", at=[1, 0], lock=12, force=20)
    played = game("h.#s", chest, h=thief(), s=SLEEPER)
    played.roll("pick 1 0", 6)
    assert not played["Sleeper"]["alert"]
    played.again().roll("force 1 0", 6)
    assert played["Sleeper"]["alert"]


def test_whoever_is_attacked_unalert_has_minus_two_for_that_round():
    played = game("hf", h=thief(), f=sentry(melee=3, gear=["staff"]))
    assert played.chance("strike Foe") == "13/18"
    played.roll("strike Foe", 3, 4, 3)
    assert (played["Foe"]["body"], played["Hero"]["sneaking"]) == (19, False)
    assert played.turn("Foe").chance("strike Hero") == "1/6"
    assert played.again().chance("strike Hero") == "5/12"


def test_sneaking_begins_only_unnoticed_and_with_at_most_six_metres_moved():
    assert game("h..f", h=thief(hidden=False)).refuses("sneak") == "noticed"
    played = game("h.....#f", h=thief(hidden=False))
    played.roll("sneak")
    assert played.refuses("move 4 0") == "too_far"
    played.roll("move 3 0")
    played.do("sneak off", "move 4 0")
    assert played.refuses("sneak") == "ran"


@pytest.mark.parametrize(("face", "noticed"), [(3, False), (4, True)])
def test_one_roll_sets_the_dr_for_each_watcher_who_wins_a_tie(face, noticed):
    played = game("h.....fk", h=thief(), f=sentry(), k=sentry(name="Keen", awareness=2))
    odds = played.odds("move 2 0")
    assert (odds["noticed_by"], odds["unnoticed"]) == ({"Foe": "5/12", "Keen": "5/18"}, "53/108")
    played.roll("move 2 0", 3, face, 1)
    played.roll("move 3 0")
    assert (played["Foe"]["alert"], played["Keen"]["alert"]) == (noticed, False)
    assert ("Hero" in played.known("enemy")) == noticed


def test_a_sneak_who_stands_in_sight_rolls_each_turn_too():
    played = game("h..f", h=thief(), f=sentry())
    for _ in range(2):
        played.roll("end", 6, 1)
        played.roll("end", 1, 1)
    assert played["Hero"]["experience"] == {"sneaking": 2}


def test_a_watcher_with_no_awareness_rolls_nothing_and_distraction_lowers_the_roll():
    played = game("h...fk", h=thief(), f=sentry(awareness=0), k=sentry(name="Busy", distracted=3))
    played.roll("move 1 0", 3, 6)
    assert not played["Busy"]["alert"]


def test_an_unnoticed_sneak_is_not_engaged():
    played = game("h...\n  f ", h=thief(missile=4, gear=["sling"]), f=sentry())
    played.roll("move 3 0", 6, 1)
    assert played["Hero"]["at"] == [3, 0]
    played.do("shoot Foe")
    assert played.state["turn"]["engaged"] == ["Foe"]


def test_casting_ends_sneaking():
    played = game("h..f", h=thief(spells=["magic armor"], spell_casting=1, magical_aptitude=1), f=sentry())
    played.roll("cast magic_armor Hero", 1)
    assert (played["Hero"]["sneaking"], played["Foe"]["alert"]) == (False, True)


@pytest.mark.parametrize(("face", "stolen"), [(3, True), (4, False)])
def test_a_pocket_is_opposed_by_awareness_and_failure_alerts(face, stolen):
    played = game("hf", h=thief(), f=sentry(silver=7, gear=["key", "knife"]))
    assert played.chance("pick Foe") == "7/12"
    played.roll("pick Foe", 3, face)
    assert (played["Hero"]["silver"], played["Hero"]["gear"]) == ((7, ["key"]) if stolen else (0, []))
    assert played["Foe"]["alert"] != stolen


def test_an_allys_pocket_teaches_nothing():
    played = game("hf", top='alliances = [["party", "watch"]]', h=thief(), f=foe(side="watch", awareness=3))
    played.roll("pick Foe", 6, 1)
    assert played["Hero"]["experience"] == {}


def test_the_alarm_fails_a_mission_that_has_to_stay_unnoticed():
    goals = entry("objective", goal="unnoticed") + entry("objective", goal="reach", area=[5, 0])
    played = game("h+.f..", goals, h=hero(awareness=9), f=sentry())
    played.do("use 1 0")
    assert played.state["winner"] is None
    assert kinds(played.do("end")["events"])[-3:] == ["alarm_raised", "objective_changed", "ended"]
    assert played.state["winner"] == "enemy"
