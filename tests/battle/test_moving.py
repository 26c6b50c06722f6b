"""The rulings on turns, steps, reach and engagement."""

import pytest

from tests.scene import entry, foe, game, hero, kinds

FIGHTER = hero(melee=3, missile=5, gear=["knife"])


def test_a_turn_is_twelve_metres_or_six_and_an_action():
    played = game("h.........f", h=FIGHTER)
    assert played.refuses("move 7 0") == "too_far"
    played.do("move 3 0", "move 4 0")
    assert played.refuses("shoot Foe") == "ran"
    played.do("move 6 0")
    assert played.refuses("move 7 0") == "no_movement"


def test_the_action_may_come_between_two_moves():
    played = game("h.........f", h=FIGHTER)
    played.do("move 1 0", "shoot Foe")
    assert played.refuses("move 4 0") == "too_far"
    played.do("move 3 0")
    assert played.refuses("shoot Foe") == "acted"


def test_a_creature_may_have_other_rates():
    played = game("h" + "." * 14, h=hero(walk=12, run=24))
    assert played.refuses("move 13 0") == "too_far"
    played.do("move 12 0")


def test_free_deeds_cost_neither_metres_nor_the_action():
    played = game("h+.", h=hero(gear=["knife", "bow"]))
    played.do("wield bow", "drop knife", "use 1 0", "take knife")
    assert played.state["turn"] == {"moved": 0, "left": 12, "acted": False, "engaged": []}


def test_a_diagonal_costs_its_true_length():
    played = game("h.....\n" + "......\n" * 5, h=FIGHTER)
    assert played.refuses("move 5 5") == "too_far"
    played.do("move 4 4")
    assert played.state["turn"]["moved"] == 11.314


@pytest.mark.parametrize("corner", "#T +")
def test_a_diagonal_cuts_no_corner(corner):
    played = game(f"h{corner}.\n...")
    played.do("move 1 1")
    assert played.state["turn"]["moved"] == 4


def test_nobody_squeezes_between_two_corners():
    assert game("h#\n#.").refuses("move 1 1") == "too_far"


def test_rough_ground_and_water_cost_double():
    played = game("h:~..", h=hero(swimming=1))
    played.roll("move 3 0", 1)
    assert played.state["turn"]["moved"] == 10


@pytest.mark.parametrize("line", ["move 1 0", "move 0 1", "move 1 1", "move -1 0", "move 9 9", "move 0 0"])
def test_walls_trees_void_and_the_edge_cannot_be_entered(line):
    assert game("h#.\nT .").refuses(line) in ("blocked", "off_map", "occupied")


def test_friends_are_passed_but_foes_are_not():
    played = game("hA.f.")
    assert played.refuses("move 1 0") == "occupied"
    assert played.refuses("move 4 0") == "too_far"
    played.do("move 2 0")


def test_the_fallen_block_nothing_and_engage_nobody():
    played = game("h.f.....g", h=FIGHTER)
    played.do("hurt Foe 20", "move 2 0", "shoot Goblin")
    assert played["Hero"]["at"] == [2, 0]


def test_a_step_goes_one_metre_up_and_no_more():
    played = game("h13", **{"1": {"height": 1}, "3": {"height": 2.5}}, h=hero(height=0))
    played.do("move 1 0")
    assert played.refuses("move 2 0") == "too_far"


@pytest.mark.parametrize(("height", "reached"), [(2, True), (-2, True), (2.5, False)])
def test_a_blow_reaches_two_metres_up_or_down(height, reached):
    played = game("hf", h=hero(melee=3, height=0), f=foe(height=height))
    assert played.ask("strike Foe")["ok"] == reached


@pytest.mark.parametrize(("corner", "reached"), [(".", True), ("T", True), ("#", False), ("+", False)])
def test_a_blow_does_not_go_across_a_walls_corner(corner, reached):
    played = game(f"h{corner}\n.f", h=FIGHTER)
    assert played.state["turn"]["engaged"] == ["Foe"] * reached
    assert played.ask("strike Foe")["ok"] == reached


def test_becoming_engaged_ends_a_move():
    played = game("h.....\n   f  ", h=FIGHTER)
    assert played.chance("move 5 0") == "0"
    assert kinds(played.do("move 5 0")["events"])[-2:] == ["moved", "stopped"]
    assert played["Hero"]["at"] == [2, 0]
    assert played.refuses("shoot Foe") == "engaged"
    played.do("strike Foe")


def test_a_path_keeps_out_of_reach_where_that_costs_no_more():
    for drawing, goal in (("h...\n....\n..f.", [3, 0]), (".f..\n....\nh...", [3, 1])):
        played = game(drawing)
        played.do("move {} {}".format(*goal))
        assert played["Hero"]["at"] == goal


def test_a_path_prefers_the_reach_that_it_is_in_to_another():
    played = game(".f..\nh...\n....\n.g..")
    played.do("move 2 2")
    assert played["Hero"]["at"] == [2, 2]
    assert played.state["turn"]["moved"] == 4.828


def test_a_path_goes_round_a_friend_on_whose_tile_it_would_end():
    played = game("..f..\nh.A..\n.....")
    played.do("move 4 2")
    assert played["Hero"]["at"] == [4, 2]


def test_a_move_that_is_cut_short_on_a_friend_steps_back():
    played = game("h.A..\n   f ")
    played.do("move 4 0")
    assert (played["Hero"]["at"], played.state["turn"]["moved"]) == ([1, 0], 4)


def test_moving_away_spends_the_action_and_allows_six_metres():
    played = game("fh.....", h=FIGHTER)
    assert played.refuses("move 5 0") == "too_far"
    played.do("move 4 0")
    assert played.refuses("shoot Foe") == "acted"
    assert played.refuses("move 5 0") == "no_movement"


def test_nobody_both_strikes_and_steps_away_unless_the_foe_falls():
    played = game("fh.......g", h=FIGHTER, f=foe(body_points=4))
    played.roll("strike Foe", 1, 1)
    assert played.refuses("move 2 0") == "no_movement"
    played.again().roll("strike Foe", 1, 6)
    played.do("move 4 0")


def test_neutrals_and_allies_engage_nobody_and_let_others_by():
    played = game(
        "hnw....f",
        top='alliances = [["party", "watch"]]',
        h=FIGHTER,
        n=foe("Nils", side="neutral"),
        w=foe("Watch", side="watch"),
    )
    played.do("move 3 0", "shoot Foe")


def test_a_door_opens_to_whoever_walks_through_but_not_to_a_beast():
    played = game("h+.#w+.", w={"kind": "wolf"})
    played.do("move 2 0")
    assert played.turn("Wolf").refuses("move 6 0") == "too_far"


def test_a_move_over_ground_that_has_changed_unseen_keeps_within_its_metres():
    mud = entry("trigger", on="start", change={"area": [[2, 0], [7, 0]], "terrain": "mud"})
    played = game("h+......", mud)
    assert "stopped" in kinds(played.do("move 6 0")["events"])
    assert (played["Hero"]["at"], played.state["turn"]["moved"]) == ([3, 0], 10)
