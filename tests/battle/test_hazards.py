"""Climbing, swimming, and the objects of a level."""

import pytest

from tests.scene import entry, game, hero, kinds


def cliff(height, own=0, surface="cliff", **keys):
    climber = hero(**{"climbing": 3, "height": own, "climb": surface if own else "rope"} | keys)
    return game("hc", h=climber, c={"height": height, "climb": surface if height else "rope"})


@pytest.mark.parametrize(
    ("surface", "chance"), {"steep slope": "1", "tree": "1", "cliff": "2/3", "castle wall": "1/3", "rope": "0"}.items()
)
def test_a_climb_goes_by_the_higher_tiles_surface_both_ways(surface, chance):
    assert cliff(5, 0, surface).chance("climb 1 0") == cliff(0, 5, surface).chance("climb 1 0") == chance


@pytest.mark.parametrize(("height", "rolls"), [(1.5, 1), (5, 1), (5.5, 2), (10, 2), (11, 3)])
def test_there_is_a_roll_for_each_started_five_metres(height, rolls):
    played = cliff(height)
    played.roll("climb 1 0", *[3] * rolls)
    assert played["Hero"]["at"] == [1, 0]
    assert played.refuses("climb 0 0") == "acted"


@pytest.mark.parametrize(("faces", "lost"), [((2,), 0), ((3, 2, 4), 4 + 2), ((3, 3, 2, 4), 4 + 5)])
def test_a_failure_on_the_way_up_falls_from_where_that_roll_began(faces, lost):
    played = cliff(12)
    played.roll("climb 1 0", *faces)
    assert (played["Hero"]["at"], played["Hero"]["body"]) == ([0, 0], 20 - lost)


@pytest.mark.parametrize(("faces", "lost"), [((2, 4), 4 + 6), ((3, 2, 4), 4 + 3), ((3, 3, 2, 4), 4 + 1)])
def test_a_failure_on_the_way_down_ends_on_the_lower_tile(faces, lost):
    played = cliff(0, 12)
    played.roll("climb 1 0", *faces)
    assert (played["Hero"]["at"], played["Hero"]["body"]) == ([1, 0], 20 - lost)


def test_anyone_may_jump_down_and_armor_softens_the_fall():
    played = cliff(0, 7, climbing=0, gear=["ringed mail"])
    played.roll("jump 1 0", 4)
    assert played["Hero"]["body"] == 20 - (4 + 3 - 2)
    assert played.again().refuses("jump 0 0") == "no_ledge"


def test_only_a_free_side_by_side_ledge_is_climbed():
    played = game("h.\nfc", h=hero(climbing=3, height=0), f={"name": "Foe", "height": 4}, c={"height": 4})
    assert [played.refuses(f"climb {at}") for at in ("1 0", "1 1", "0 1")] == ["no_ledge", "no_ledge", "occupied"]


def river(drawing, **keys):
    return game(drawing, h=hero(**{"swimming": 1} | keys), r='"rapids"', u='"undercurrents"')


@pytest.mark.parametrize(
    ("current", "chance"),
    {"calm": "1", "undercurrents": "1", "strong undercurrents": "2/3", "rapids": "1/3", "strong rapids": "0"}.items(),
)
def test_each_current_has_its_dr(current, chance):
    assert game("hw", h=hero(swimming=3), w={"terrain": "water", "current": current}).chance("move 1 0") == chance


def test_a_swimmer_rolls_on_entering_and_on_a_harder_current_only():
    played = river("h~u~~.")
    played.roll("move 3 0", 1, 3)
    played.again().roll("move 5 0")


def test_a_swimmer_rolls_every_fifty_metres():
    played = river("h" + "~" * 30)
    played.roll("move 1 0", 1)
    for x in range(4, 26, 3):
        played.again().roll(f"move {x} 0")
    played.again().roll("move 26 0", 1)


def test_a_failure_ends_the_move_and_each_further_one_drowns_through_armor():
    played = river("huu.", gear=["chain mail"])
    played.roll("move 3 0", 2)
    assert (played["Hero"]["at"], played["Hero"]["body"]) == ([1, 0], 20)
    assert played.refuses("move 0 0") == "no_movement"
    played.roll("end", 1, 2, 5)
    assert played["Hero"]["body"] == 15
    played.roll("end", 1, 3)
    played.roll("move 3 0")


def test_whoever_cannot_swim_is_refused_and_fails_without_a_roll():
    played = river("h~.", swimming=0)
    assert (played.refuses("move 1 0"), played.refuses("move 2 0")) == ("cannot_swim", "too_far")
    played.do("put Hero 1 0")
    played.roll("end", 1)
    played.roll("end", 1, 4)
    assert played["Hero"]["body"] == 16


def test_the_unconscious_drown_once_a_round():
    played = game("hu..A", h=hero(swimming=1, body_points=6, awareness=9), u='"undercurrents"')
    played.roll("move 1 0", 1)
    played.last_turn().roll("end", 1, 1, 1, 6)
    assert (played.state["active"], played["Hero"]["status"]) == ("Hero", "unconscious")
    played.last_turn().roll("end", 1)
    played.roll("end", 2, 1)
    assert played["Hero"]["body"] == -2


def test_water_breathing_lets_anyone_cross_with_no_roll():
    played = river("hrr.", swimming=0, spells=["water breathing"], spell_casting=7, magical_aptitude=1)
    played.roll("cast water breathing Hero", 1)
    played.again().roll("move 3 0")
    assert played["Hero"]["at"] == [3, 0]


def test_a_failed_stroke_on_a_friends_tile_is_not_held_against_the_next():
    played = game("hm~", h=hero(swimming=1), m=hero("Mate", terrain="water", current="rapids", swimming=9))
    played.roll("move 2 0", 1)
    assert played["Hero"]["at"] == [0, 0]
    played.again().roll("move 2 0", 1)
    assert played["Hero"]["body"] == 20


def thing(kind, at=(1, 0), **keys):
    return entry("object", kind=kind, at=at, **keys)


def test_each_character_has_one_try_at_a_lock():
    played = game("h+.\nm##", thing("door", lock=8), h=hero(sleight=4), m=hero("Mate", sleight=4))
    assert (played.refuses("use 1 0"), played.refuses("move 2 0")) == ("locked", "too_far")
    assert (played.chance("pick 1 0"), played.refuses("force 1 0")) == ("1/2", "unforceable")
    played.roll("pick 1 0", 3)
    assert played.again().refuses("pick 1 0") == "tried"
    played.do("put Hero 2 0", "put Mate 0 0")
    played.turn("Mate").roll("pick 1 0", 4)
    played.do("move 1 0")


def test_a_lock_can_be_forced_again_and_again_and_a_key_needs_no_roll():
    played = game("h+.", thing("door", force=12))
    played.roll("force 1 0", 2)
    played.again().roll("force 1 0", 3)
    played.do("move 2 0")
    game("h+.", thing("door", key="iron key"), h=hero(gear=["iron key"])).roll("move 2 0")


def test_a_lock_that_has_not_been_found_still_holds():
    played = game("h+.", thing("door", lock=8, find=9))
    played.do("use 1 0", "move 2 0")
    assert played["Hero"]["at"] == [0, 0]


def test_a_barred_door_opens_only_by_its_lever():
    played = game(".h+.", thing("door", (2, 0), name="gate", barred=True) + thing("lever", (0, 0), opens="gate"))
    assert played.refuses("use 2 0") == "barred"
    played.do("use 0 0", "move 3 0")
    assert played["Hero"]["at"] == [3, 0]


def test_a_shut_door_hides_again_but_not_with_someone_in_it():
    played = game("h+.f")
    played.do("move 1 0")
    assert played.refuses("use 1 0") == "occupied"
    played.do("move 0 0", "use 1 0")
    assert played.known() == ["Hero"]


def test_a_chest_keeps_its_contents_secret_and_its_needle_passes_armor():
    needle = {"spot": 7, "damage": 1, "through_armor": True}
    chest = thing("chest", trap=needle, contains=["amulet", "bow"], silver=18)
    played = game("h.", chest, h=hero(gear=["chain mail"]))
    assert [(prop.items, prop.thing.trap) for prop in played.battle.view("party").props.values()] == [((), None)]
    played.roll("use 1 0", 3)
    played.do("take bow")
    assert [played["Hero"][key] for key in ("body", "silver", "gear")] == [16, 18, ["chain mail", "amulet", "bow"]]


def test_a_spotted_needle_is_harmless():
    played = game("h..", thing("chest", (2, 0), trap=True), h=hero(awareness=3))
    assert "found" in kinds(played.roll("move 1 0", 4))
    played.roll("use 2 0")


def test_a_trapped_item_springs_once():
    played = game("h.", thing("item", contains=["amulet", "knife"], trap=True))
    played.roll("take amulet", 3)
    played.roll("take knife")
    assert played["Hero"]["body"] == 16


def test_an_unseen_trap_springs_once_and_ends_the_move():
    played = game("h....", thing("trap", (2, 0), damage=2), h=hero(awareness=1, gear=["leather"]))
    played.roll("move 4 0", 5, 3)
    assert (played["Hero"]["at"], played["Hero"]["body"]) == ([2, 0], 16)
    played.roll("move 1 0")
    played.roll("move 3 0")


def test_nobody_walks_on_to_a_trap_that_they_have_just_spotted():
    played = game("h....\n.....", thing("trap", (2, 0)), h=hero(awareness=3))
    played.roll("move 4 0", 4)
    assert played["Hero"]["at"] == [1, 0]
    assert played.odds("move 2 0")["damage"] == {"Hero": {str(points): "1/6" for points in range(2, 8)}}
    played.roll("move 3 0")
    played.roll("move 2 0", 1)


def test_a_secret_door_and_its_room_look_like_wall_until_found():
    played = game("h..#..", thing("secret door", (3, 0)), h=hero(awareness=3))
    assert played.refuses("move 4 0") == played.refuses("move 3 0") == "blocked"
    played.roll("search", 3)
    assert "found" not in kinds(played.roll("move 2 0", 3))
    played.do("move 1 0")
    played.again().roll("move 2 0")
    assert "found" in kinds(played.roll("search", 4))
    played.do("use 3 0", "move 4 0")


@pytest.mark.parametrize(("x", "found"), [(3, True), (4, False)])
def test_a_search_reaches_six_metres(x, found):
    played = game("h....", thing("trap", (x, 0)), h=hero(awareness=3))
    assert ("found" in kinds(played.roll("search", 6))) == found


def test_a_potion_is_an_action_that_heals_a_die_and_is_used_up():
    played = game("hA", h=hero(gear=["healing potion"] * 2))
    played.do("hurt Aleena 7", "hurt Hero 2")
    played.roll("drink Aleena", 3)
    assert played.refuses("drink") == "acted"
    played.again().roll("drink", 5)
    assert (played["Aleena"]["body"], played["Hero"]["body"]) == (2, 20)
    assert played.again().refuses("drink") == "no_item"


def test_only_the_fallen_within_reach_are_looted():
    played = game("hg.f", g={"kind": "goblin", "silver": 3})
    assert played.refuses("take spear") == "no_item"
    played.do("hurt Goblin 5", "take spear from Goblin", "take silver")
    assert (played["Hero"]["gear"], played["Hero"]["silver"], played["Goblin"]["silver"]) == (["spear"], 3, 0)
    assert played.refuses("give spear to Foe") == "no_target"
