"""Amar Lite's initiative, blows and missiles, as they are played."""

import pytest

from tests.scene import entry, foe, game, hero


def test_the_worked_example_takes_attack_block_and_damage_in_that_order():
    played = game("hf", h=hero(melee=3, gear=["long sword"]), f=foe(melee=4, gear=["ringed mail"]))
    played.roll("strike Foe", 5, 2, 3)
    assert played["Foe"]["body"] == 17


def test_the_blocker_wins_a_tie_and_no_damage_is_rolled():
    played = game("hf", h=hero(melee=3), f=foe(melee=4))
    played.roll("strike Foe", 5, 4)
    assert played["Foe"]["body"] == 20


def test_dice_are_rolled_even_when_the_result_is_certain():
    played = game("hf", h=hero(melee=20), f=foe(melee=1, gear=["chain mail"]))
    assert played.odds("strike Foe")["damage"] == {}
    played.roll("strike Foe", 1, 6, 6)
    assert played["Foe"]["body"] == 20


def test_zero_and_the_unconscious_do_not_block():
    played = game("fhg", h=hero(melee=1, gear=["staff"]))
    played.roll("strike Foe", 1, 4)
    played.again().do("hurt Goblin 5")
    played.roll("strike Goblin", 1, 4)
    assert (played["Foe"]["body"], played["Goblin"]["body"]) == (16, -3)


@pytest.mark.parametrize("line", ["strike Foe", "shoot Foe", "sneak", "climb 0 1", "search", "cast freeze Foe"])
def test_a_score_of_zero_allows_no_attempt(line):
    played = game("hf\nc.", h=hero(gear=["sling"], spells=["freeze"], magical_aptitude=2, height=0), c={"height": 3})
    assert played.refuses(line) == "unskilled"


def test_a_penalty_lowers_the_roll_and_not_the_score():
    played = game("hf", h=hero(melee=1), f=foe(melee=1, strength=1, gear=["chain mail"]))
    (struck,) = [event for event in played.roll("strike Foe", 3, 6) if event["type"] == "struck"]
    assert [roll["total"] for roll in struck["rolls"]] == [4, 4]


@pytest.mark.parametrize(("wound", "status"), [(4, "up"), (5, "unconscious"), (9, "unconscious"), (10, "dead")])
def test_passing_out_and_death(wound, status):
    played = game("h.gf")
    played.do(f"hurt Goblin {wound}")
    assert (played["Goblin"]["status"], played["Goblin"]["body"]) == (status, 5 - wound)


def test_the_undead_fight_on_below_zero():
    played = game("h.zf", z={"kind": "zombie"})
    played.do("hurt Zombie 9")
    assert played["Zombie"]["status"] == "up"
    played.do("hurt Zombie 1")
    assert played["Zombie"]["status"] == "dead"


def test_initiative_is_rolled_in_the_levels_order_and_ties_go_to_awareness_then_to_that_order():
    listed = entry("unit", name="Listed", at=[0, 0], awareness=2)
    played = game("..f\nh.k", listed, f=foe(awareness=2), k=foe("Keen", awareness=3))
    played.last_turn().roll("end", 3, 5, 2, 3)
    assert played.state["order"] == ["Keen", "Foe", "Listed", "Hero"]
    played.last_turn().roll("end", 1, 6, 1, 2)
    assert played.state["order"] == ["Hero", "Keen", "Listed", "Foe"]


def test_only_the_last_end_of_a_round_rolls_and_only_for_the_conscious():
    played = game("h.f.g", turn=None)
    played.roll("end")
    played.last_turn().do("hurt Goblin 5")
    played.roll("end", 1, 2)
    assert (played.state["round"], played.state["order"]) == (2, ["Foe", "Hero"])


def test_whoever_falls_before_their_turn_does_not_get_it_even_if_healed():
    played = game("h.f.g", turn=None)
    played.last_turn().roll("end", 6, 5, 1)
    played.do("hurt Foe 20", "hurt Foe -5", "end")
    assert played.state["active"] == "Goblin"
    played.do("end")
    assert played.state["round"] == 3


@pytest.mark.parametrize(("letter", "name", "printed"), [("B", "Barghan", 6), ("S", "Sivirda", 5), ("H", "Tharian", 2)])
def test_a_printed_encumbrance_is_kept_as_an_allowance(letter, name, printed):
    played = game(letter, turn=name)
    assert played[name]["encumbrance"] == printed
    for item in played[name]["gear"]:
        played.do(f"drop {item}")
    assert played[name]["encumbrance"] == 0


def test_dropping_gear_lightens_and_setting_gear_ends_the_allowance():
    played = game("Bb", turn="Barghan", b={"kind": "Barghan", "name": "Twin", "gear": ["cuirboullie", "great axe"]})
    played.do('drop "heavy crossbow"')
    assert (played["Barghan"]["encumbrance"], played["Twin"]["encumbrance"]) == (3, 6)


def test_encumbrance_is_on_every_roll_but_damage():
    laden = hero(strength=3, melee=4, awareness=3, gear=["long sword", "cuirboullie"])
    played = game("hf", h=laden, f=foe(melee=2, awareness=2))
    assert played.chance("strike Foe") == "5/12"
    played.roll("strike Foe", 4, 3, 1)
    assert played["Foe"]["body"] == 17
    assert played.turn("Foe").chance("strike Hero") == "5/12"
    played.last_turn().roll("end", 3, 3)
    assert played.state["active"] == "Foe"


def test_a_weapon_above_strength_is_carried_but_not_used():
    played = game("hf", h=hero(strength=2, melee=9, gear=["great axe", "staff"]))
    assert played.refuses('strike Foe with "great axe"') == "too_heavy"
    played.roll("strike Foe", 6, 3)
    assert played["Foe"]["body"] == 17


def test_the_most_damaging_weapon_is_used_unless_another_is_named():
    played = game("hf", h=hero(melee=1, gear=["knife", "Hercules club"]))
    played.roll("strike Foe", 1, 1)
    played.again().roll("strike foe with KNIFE", 1, 1)
    played.again().roll("strike Foe with unarmed", 1, 1)
    assert played["Foe"]["body"] == 14


def test_a_thrown_spear_is_small_and_is_not_lost():
    played = game("h..f", h=hero(missile=4, gear=["spear"]))
    played.roll("shoot Foe", 1, 3)
    assert (played["Foe"]["body"], played["Hero"]["gear"]) == (17, ["spear"])
    assert game("h..f", h=hero(missile=4, gear=["long sword"])).refuses("shoot Foe") == "no_weapon"


@pytest.mark.parametrize(
    ("weapon", "tiles", "chance"),
    [
        *(("sling", tiles, chance) for tiles, chance in ((3, "1"), (4, "5/6"), (7, "5/6"), (8, "0"), (15, "0"))),
        *(("bow", tiles, chance) for tiles, chance in ((7, "1"), (8, "5/6"), (15, "5/6"), (16, "0"), (30, "0"))),
        *(("large bow", tiles, chance) for tiles, chance in ((10, "1"), (11, "5/6"), (20, "5/6"), (21, "0"))),
        *(("sling", 16, None), ("bow", 31, None), ("large bow", 40, "0"), ("large bow", 41, None)),
    ],
)
def test_the_range_bands_include_their_limits(weapon, tiles, chance):
    played = game("h" + "." * (tiles - 1) + "f", h=hero(missile=8, gear=[weapon]))
    assert played.ask("odds shoot Foe").get("chance") == chance


@pytest.mark.parametrize(("height", "chance"), [(9, "1"), (9.5, "5/6")])
def test_range_includes_height(height, chance):
    played = game("h.....f", h=hero(missile=8, gear=["bow"]), f=foe(height=height))
    assert played.chance("shoot Foe") == chance


def test_a_shot_has_no_defence_roll_and_passes_creatures():
    played = game("hA.gf", h=hero(missile=1, gear=["bow"]), f=foe(melee=9, gear=["leather", "shield"]))
    played.roll("shoot Foe", 3)
    played.again().roll("shoot Foe", 4, 3)
    assert played["Foe"]["body"] == 17


def test_a_hopeless_shot_says_why():
    played = game("S" + "." * 25 + "f", turn="Sivirda")
    assert "DR 15 cannot be reached" in played.says("odds shoot Foe")[0]


@pytest.mark.parametrize("screen", "#T+")
def test_a_shot_needs_the_shooters_own_sight(screen):
    played = game(f"h.{screen}.f\n    A", h=hero(missile=4, gear=["bow"]))
    assert played.refuses("shoot Foe") == "no_sight"


@pytest.mark.parametrize(("own", "ridge", "seen"), [(0, 1, False), (3, 3, True), (3, 4, False)])
def test_ground_blocks_sight_only_if_higher_than_both_ends(own, ridge, seen):
    played = game("h.r.f", h=hero(height=own), r={"height": ridge}, f=foe(height=0))
    assert ("Foe" in played.known(), "Hero" in played.known("enemy")) == (seen, seen)


def test_a_side_sees_only_by_its_conscious_members():
    played = game("h#A..f")
    assert "Foe" in played.known()
    played.do("hurt Aleena 6")
    assert played.known() == ["Aleena", "Hero"]


def test_cover_counts_only_against_missiles_at_whoever_stands_in_it():
    archer = {"missile": 4, "melee": 2, "gear": ["bow"]}
    played = game('h."f', h=hero(**archer), f=foe(terrain="undergrowth", **archer))
    assert played.chance("shoot Foe") == "2/3"
    assert played.turn("Foe").chance("shoot Hero") == "1"
    played.turn("Hero").do("move 2 0")
    assert played.chance("strike Foe") == "5/12"


@pytest.mark.parametrize(("race", "penalty"), [("human", 2), ("dwarf", 1), ("half-elf", 1), ("goblin", 0)])
def test_darkness_is_on_all_rolls_by_race(race, penalty):
    played = game("h..f", top="dark = true", h=hero(race=race, missile=3, gear=["bow"]))
    assert played.chance("shoot Foe") == ("5/6", "2/3", "1/2")[penalty]
    played.roll("shoot Foe", 6, 6)
    assert played["Foe"]["body"] == 12 + penalty


@pytest.mark.parametrize(
    ("light", "between", "lit"),
    [
        ("torch", ".", True),
        ("torch", "..", False),
        ("lantern", "..", True),
        ("lantern", "...", False),
        ("lantern", "#", False),
    ],
)
def test_a_light_reaches_its_metres_and_stops_at_walls(light, between, lit):
    played = game(f"l{between}h..f", top="dark = true", h=hero(missile=4, gear=["bow"]), l=hero("Link", gear=[light]))
    assert played.chance("shoot Foe") == ("1" if lit else "2/3")


def test_a_crossbow_fires_every_second_round_and_its_owner_is_free_in_between():
    played = game("h..f", h=hero(missile=4, gear=["heavy crossbow", "knife"]), f=foe(body_points=99))
    played.roll("shoot Foe", 1, 1)
    assert played.again().ask('shoot Foe with "heavy crossbow"')["reason"] == (
        "The heavy crossbow can fire again in round 3."
    )
    played.roll("shoot Foe", 1, 1)
    played.again().roll("shoot Foe", 1, 1)
    assert played["Foe"]["body"] == 99 - 5 - 1 - 5


@pytest.mark.parametrize("shots", [1, 2])
@pytest.mark.parametrize(
    ("hand_over", "pick_up"),
    [("give light crossbow to Mate", "state"), ("drop light crossbow", "take light crossbow"),
     ("hurt Hero 20", "take light crossbow")],
)  # fmt: skip
def test_a_crossbow_keeps_its_wait_in_other_hands(shots, hand_over, pick_up):
    played = game("mh..f", h=hero(missile=4, awareness=9, gear=["light crossbow"]), m=hero("Mate", missile=4))
    for shot in range(shots):
        played.turn("Hero", 1 + 2 * shot).roll("shoot Foe", 1, 1)
    played.do(hand_over)
    played.turn("Mate").do(pick_up)
    assert played.refuses("shoot Foe") == played.again().refuses("shoot Foe") == "reloading"
    played.again().do("shoot Foe")


def test_two_crossbows_fire_every_round():
    played = game("h..f", h=hero(missile=4, gear=["light crossbow"] * 2), f=foe(body_points=99))
    for _ in range(5):
        played.again().roll("shoot Foe", 1, 1)
    assert played["Foe"]["body"] == 84


def hits(played, times, line="strike Foe", faces=(6, 1, 1)):
    for _ in range(times):
        played.again().roll(line, *faces)


def test_the_tenth_success_raises_a_score_at_once_but_only_once_a_mission():
    played = game("hf", h=hero(melee=3), f=foe(melee=3))
    hits(played, 9)
    assert (played["Hero"]["sheet"]["melee"], played["Hero"]["experience"]) == (3, {"melee": 9})
    hits(played, 1)
    assert (played["Hero"]["sheet"]["melee"], played["Hero"]["experience"]) == (4, {"melee": 0})
    hits(played, 10)
    assert played["Hero"]["sheet"]["melee"] == 4


def test_experience_stops_at_eight():
    played = game("hf", h=hero(melee=8), f=foe(melee=8))
    hits(played, 10)
    assert played["Hero"]["sheet"]["melee"] == 8


@pytest.mark.parametrize("target", [foe(melee=3, side="party"), foe(melee=1)], ids=["friend", "certain"])
def test_a_roll_against_a_friend_or_one_that_could_not_fail_teaches_nothing(target):
    played = game("hf", h=hero(melee=7), f=target)
    hits(played, 1)
    assert played["Hero"]["experience"] == {}


def test_a_block_is_a_success_too():
    played = game("hf", h=hero(melee=3), f=foe(melee=3))
    played.roll("strike Foe", 2, 2)
    assert (played["Hero"]["experience"], played["Foe"]["experience"]) == ({}, {"melee": 1})
