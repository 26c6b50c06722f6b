"""The eight spells in play."""

import pytest

from game.rules.spells import SPELLS
from tests.scene import foe, game, hero, kinds


def mage(**keys):
    return hero(**{"spell_casting": 4, "magical_aptitude": 9, "melee": 1, "spells": list(SPELLS)} | keys)


@pytest.mark.parametrize(
    ("spell", "chance"),
    {"healing": "5/6", "fireball": "1/2", "silence": "5/6", "invisibility": "1/6", "lightning bolt": "5/6",
     "water breathing": "1/2", "freeze": "5/6", "magic armor": "5/6"}.items(),
)  # fmt: skip
def test_each_spell_has_its_dr_and_costs_a_point_even_if_it_fails_and_even_when_engaged(spell, chance):
    played = game("hf", h=mage())
    assert played.chance(f'cast "{spell}" Foe') == chance
    played.roll(f'cast "{spell}" Foe', 1)
    assert (played["Hero"]["magic"], played["Foe"]["effects"], played["Foe"]["body"]) == (8, {}, 20)
    assert played.refuses(f'cast "{spell}" Foe') == "acted"


@pytest.mark.parametrize("spell", SPELLS)
def test_a_spell_reaches_ten_metres_or_a_neighbour(spell):
    tiles = 5 if spell in ("fireball", "lightning_bolt", "freeze", "silence") else 1
    played = game("h" + "." * (tiles - 1) + "fg", h=mage())
    assert played.refuses(f"cast {spell} Goblin") in ("out_of_range", "out_of_reach")
    played.do(f"cast {spell} Foe")


def test_a_spell_has_to_be_known_and_paid_for():
    played = game("h.f", h=mage(magical_aptitude=1, spells=["freeze"]))
    assert played.refuses("cast fireball 2 0") == "no_spell"
    played.do("cast freeze Foe")
    assert played.again().refuses("cast freeze Foe") == "no_magic"


def test_lightning_is_a_die_plus_two_less_armor():
    played = game("h.g", h=mage())
    played.roll("cast lightning_bolt Goblin", 2, 3)
    assert played["Goblin"]["body"] == 1


def test_a_fireball_is_one_die_for_all_in_three_by_three():
    played = game("hg.k\n.fA.\ni...", h=mage(), k=foe("Far"), i=foe("Low"), f=foe(gear=["ringed mail"]))
    played.do("hurt Goblin 5")
    assert set(played.odds("cast fireball 1 1")["damage"]) == {"Hero", "Goblin", "Foe", "Aleena", "Low"}
    played.roll("cast fireball 1 1", 4, 3)
    bodies = {name: unit["body"] for name, unit in played.state["units"].items()}
    assert bodies == {"Hero": 16, "Goblin": -3, "Far": 20, "Foe": 18, "Aleena": 3, "Low": 16}


@pytest.mark.parametrize(
    ("drawing", "burnt"), [("h...#\n...#f", False), ("h...#\n....f", True), ("h...T\n...Tf", True)]
)
def test_only_walls_shield_from_a_fireball(drawing, burnt):
    played = game(drawing, h=mage())
    played.roll("cast fireball 3 0", 4, 3)
    assert played["Foe"]["body"] == (16 if burnt else 20)


def test_a_fireballs_three_metres_include_height():
    played = game("h..fk", h=mage(), f=foe(height=0), k=foe("High", height=3))
    assert list(played.odds("cast fireball 3 0")["damage"]) == ["Foe"]


def test_a_fireball_needs_sight_of_its_tile():
    played = game("h.#.f", h=mage())
    assert (played.refuses("cast fireball 3 0"), played.refuses("cast fireball 2 0")) == ("no_sight", "blocked")


@pytest.mark.parametrize(("at", "learnt"), [("3 0", {"spell_casting": 1}), ("5 0", {"spell_casting": 1}), ("0 0", {})])
def test_a_fireball_teaches_unless_it_is_thrown_at_friends(at, learnt):
    played = game("h....f", h=mage())
    played.roll(f"cast fireball {at}", 4, 1)
    assert played["Hero"]["experience"] == learnt


def test_a_minute_is_ten_rounds_and_is_renewed_but_not_stacked():
    played = game("hf", h=mage(), f=foe(melee=9, gear=["staff"]))
    played.roll('cast "magic armor" Hero', 6)
    assert played["Hero"]["effects"] == {"magic_armor": 10}
    assert played.turn("Hero", 4)["Hero"]["effects"] == {"magic_armor": 7}
    played.roll("cast magic armor on hero", 6)
    played.turn("Foe", 13).roll("strike Hero", 6, 1, 6)
    assert (played["Hero"]["effects"], played["Hero"]["body"]) == ({"magic_armor": 1}, 16)
    assert played.turn("Foe", 14)["Hero"]["effects"] == {}


@pytest.mark.parametrize(("magic", "faces", "frozen"), [(0, (2,), True), (3, (2, 4), True), (3, (2, 5), False)])
def test_freeze_allows_one_save_by_whoever_has_magic(magic, faces, frozen):
    played = game("h.f", h=mage(), f=foe(magical_aptitude=magic))
    assert played.chance("cast freeze Foe") == "5/6"
    played.roll("cast freeze Foe", *faces)
    assert played["Foe"]["effects"] == ({"freeze": 10} if frozen else {})


def test_the_save_goes_by_the_magic_that_is_left():
    played = game("h", h=mage(magical_aptitude=3))
    assert played.odds("cast freeze Hero")["takes_hold"] == "25/36"
    played.roll("cast freeze Hero", 6, 5)
    assert played["Hero"]["effects"] == {"freeze": 10}


def test_freeze_is_on_damage_and_initiative_too():
    played = game("hf", h=mage(), f=foe(melee=3, awareness=1, gear=["staff"]))
    played.roll("cast freeze Foe", 6)
    played.last_turn().roll("end", 3, 3)
    assert played.state["order"] == ["Hero", "Foe"]
    assert played.turn("Foe").chance("strike Hero") == "5/12"
    played.roll("strike Hero", 6, 1, 6)
    assert played["Hero"]["body"] == 16


def test_healing_counts_up_from_below_zero_and_stops_at_normal():
    played = game("hA....f", h=mage())
    played.do("hurt Aleena 9")
    for face, body, status in ((3, 0, "unconscious"), (1, 1, "up"), (6, 6, "up")):
        played.again().roll("cast healing Aleena", 2, face)
        assert (played["Aleena"]["body"], played["Aleena"]["status"]) == (body, status)
    played.again().do("hurt Aleena 12")
    assert played.refuses("cast healing Aleena") == "dead"


def test_healing_suffers_penalties_but_never_hurts_and_an_amulet_adds_one():
    played = game("h", h=mage(strength=1, gear=["chain mail", "amulet"]))
    played.do("hurt Hero 10")
    played.roll("cast healing Hero", 5, 1)
    played.again().roll("cast healing Hero", 5, 6)
    assert played["Hero"]["body"] == 14


def test_whoever_wakes_under_someones_feet_finds_room():
    played = game("hA.f", h=mage())
    played.do("hurt Aleena 6", "move 1 0")
    played.roll("cast healing Aleena", 2, 2)
    assert played["Aleena"]["at"] == [0, 0]


def test_a_troll_is_immune_and_the_odds_say_so():
    played = game("h.t", h=mage(), t={"kind": "troll"})
    assert played.odds("cast freeze Troll")["takes_hold"] == "0"
    assert played.odds("cast fireball 2 0")["damage"] == {}
    played.roll("cast lightning_bolt Troll", 6)


def vanished(drawing, **legend):
    played = game(drawing, h=mage(gear=["sling"], missile=4, awareness=9), **legend)
    played.roll("cast invisibility Hero", 6)
    return played


def test_the_invisible_cannot_be_named_but_a_fireball_finds_them():
    played = vanished("h..f", f=mage(name="Foe", side="enemy", missile=4, gear=["sling"])).turn("Foe")
    assert played.known("enemy") == ["Foe"]
    assert played.refuses("shoot Hero") == played.refuses("cast freeze Hero") == "unknown"
    played.roll("cast fireball 0 0", 4, 1)
    assert played["Hero"]["body"] == 18


@pytest.mark.parametrize("deed", ["shoot Foe", "move 1 0"])
def test_attacking_or_being_heard_gives_the_tile_away_until_the_next_turn(deed):
    played = vanished("h..f", f=foe(missile=4, gear=["sling"])).again()
    played.do(deed)
    tile = played["Hero"]["at"]
    played.turn("Foe")
    assert [list(unit.tile) for unit in played.battle.view("enemy").heard] == [tile]
    assert "Aleena" not in played.battle.view("enemy").heard[0].name
    assert played.chance("shoot {} {}".format(*tile)) == "2/3"
    played.turn("Hero")
    assert not played.battle.view("enemy").heard
    assert "invisibility" in played["Hero"]["effects"]


def test_whoever_is_invisible_and_silenced_is_not_heard():
    played = vanished("h...f").again()
    played.roll("cast silence Hero", 6)
    played.do("move 3 0")
    assert (played.battle.view("enemy").heard, played.state["turn"]["engaged"]) == ([], [])


def test_the_invisible_who_walk_up_to_a_foe_are_heard_and_engaged():
    played = vanished("h.....\n   f  ").again()
    assert played.chance("move 5 0") == "0"
    assert played.refuses("odds move 2 0 then shoot Foe") == "engaged"
    played.do("move 5 0")
    assert played["Hero"]["at"] == [2, 0]


def test_the_invisible_engage_only_once_their_tile_is_given_away():
    played = vanished("hf..A", f=foe(missile=4, gear=["sling"])).turn("Foe")
    played.do("shoot Aleena")
    played.turn("Hero").do("strike Foe")
    assert played.turn("Foe").ask("shoot Aleena")["reason"] == "Foe is engaged with someone unseen, and cannot shoot."
    played.do("move 2 0")
    assert played.state["turn"]["acted"]


def test_a_tile_that_is_given_away_is_not_followed_behind_a_wall():
    played = vanished(".###\nh..f").again()
    played.do("shoot Foe", "move 0 0")
    assert not played.battle.view("enemy").heard


def test_walking_into_the_invisible_ends_the_move():
    played = vanished(".h..f").turn("Foe")
    assert "stopped" in kinds(played.do("move 0 0")["events"])
    assert played["Foe"]["at"] == [2, 0]


def test_invisibility_ends_after_its_minute():
    played = vanished("h..f")
    assert played.turn("Foe", 10).known("enemy") == ["Foe"]
    assert played.turn("Foe", 11).known("enemy") == ["Foe", "Hero"]
