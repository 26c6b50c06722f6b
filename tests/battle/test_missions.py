"""Sides, starts, objectives, triggers and the end of a battle."""

from functools import partial

import pytest

from tests.scene import entry, foe, game, hero, kinds

goal, trigger, unit = (partial(entry, heading) for heading in ("objective", "trigger", "unit"))
RESERVE = unit(name="Late", at=[2, 0], reserve=True)
CAPTIVE = hero("Captive", bound=True)


def winner(played, *lines):
    played.do(*lines)
    return played.state["winner"]


def test_a_side_loses_when_none_of_it_is_conscious_and_then_actions_are_refused():
    played = game("h.f")
    assert winner(played, "hurt Foe 20") == "party"
    assert {played.refuses(line) for line in ("end", "move 1 0", "odds end", "dice 1", "auto", "options")} == {"over"}
    assert played.state["active"] is None
    assert winner(game("h.f"), "hurt Hero 20") == "enemy"


def test_with_three_sides_the_battle_goes_on_until_one_is_left():
    played = game("h.f.w.n", w=foe("Wolf", side="wolves"), n=foe("Nils", side="neutral"))
    assert winner(played, "hurt Hero 20") is None
    assert winner(played, "hurt Foe 20") == "wolves"


def test_allies_win_together_and_the_fall_of_one_ends_nothing():
    allied = {"top": 'alliances = [["party", "watch"]]', "w": foe("Watch", side="watch")}
    assert winner(game("h.f.w", **allied), "hurt Foe 20") == "party"
    assert winner(game("h...w", **allied), "hurt Watch 20") is None


def test_a_level_with_no_foe_goes_on():
    assert winner(game("h.n", n=foe("Nils", side="neutral")), "hurt Nils 20", "end", "end") is None


def test_the_heroes_take_the_starts_in_printed_order_and_stand_in_the_levels_order():
    played = game("@g@A@", turn=None)
    assert list(played.state["units"]) == ["Endragoel", "Goblin", "Barghan", "Aleena", "Sivirda"]


def test_defeating_one():
    assert winner(game("h.fg", goal(goal="defeat", who="Foe")), "hurt Foe 20") == "party"


def test_foes_who_all_lie_in_wait_are_not_defeated_yet():
    played = game("h..", RESERVE + goal(goal="defeat") + trigger(on="enter", area=[1, 0], reinforce="Late"))
    assert winner(played, "move 1 0") is None
    assert winner(played, "hurt Late 6") == "party"


def test_reaching_takes_one_and_escaping_all_who_are_conscious():
    assert winner(game("Ah...", goal(goal="reach", area=[3, 0])), "move 4 0") == "party"
    played = game("BAh..", goal(goal="escape", area=[[3, 0], [4, 0]]))
    assert winner(played, "move 4 0", "hurt Barghan 8") is None
    assert winner(played.turn("Aleena"), "move 3 0") == "party"


def test_an_objective_is_not_met_by_killing_everyone_and_is_lost_with_the_party():
    reach = goal(goal="reach", area=[1, 0])
    assert winner(game("h.f", reach), "hurt Foe 20") is None
    assert winner(game("h.f", reach), "hurt Hero 20") == "enemy"


def test_a_captive_takes_no_turns_until_freed_and_has_to_be_brought_home():
    played = game(".hc", goal(goal="rescue", who="Captive", area=[0, 0]) + trigger(on="free", silver=30), c=CAPTIVE)
    assert played.again().state["order"] == ["Hero"]
    assert kinds(played.do("use 2 0")["events"]) == ["handled", "paid"]
    assert played.state["turn"]["acted"]
    assert winner(played.turn("Captive"), "move 0 0") == "party"


@pytest.mark.parametrize(("gear", "outcome"), [([], "enemy"), (["healing potion"], None)])
def test_a_captive_who_cannot_be_woken_is_lost(gear, outcome):
    played = game("hc.f", goal(goal="rescue", who="Captive"), c=CAPTIVE, h=hero(gear=gear))
    assert winner(played, "hurt Captive 20") == outcome


def test_protecting_fails_by_death_alone():
    played = game("hA.f", goal(goal="protect", who="Aleena"))
    assert winner(played, "hurt Aleena 6") is None
    assert winner(played, "hurt Aleena 6") == "enemy"
    played = game("hA.f", goal(goal="protect", who="Aleena"))
    assert (winner(played, "hurt Foe 20"), played.state["objectives"][0]["progress"]) == ("party", "met")


def test_fetching_needs_the_item_in_the_area():
    played = game(
        ".h.",
        entry("object", kind="item", at=[2, 0], contains="amulet") + goal(goal="fetch", item="amulet", area=[0, 0]),
    )
    assert winner(played, "move 0 0", "move 1 0", "take amulet") is None
    assert winner(played, "move 0 0") == "party"


def test_holding_out_takes_the_whole_of_its_last_round():
    played = game("h.f", goal(goal="hold", rounds=2)).turn("Hero", 2).last_turn()
    assert played.state["winner"] is None
    assert "ended" in kinds(played.roll("end"))


def test_an_optional_objective_decides_nothing_and_can_set_a_trigger_off():
    more = goal(goal="reach", area=[1, 0], optional=True, name="peek") + trigger(on="objective", of="peek", silver=5)
    played = game("h...f", more)
    assert kinds(played.do("move 1 0")["events"])[-2:] == ["objective_changed", "paid"]
    assert played.state["winner"] is None


def test_a_side_is_not_beaten_while_time_holds_its_reserves_back():
    played = game("h..f", RESERVE + trigger(on="round", round=3, reinforce="Late"))
    assert winner(played, "hurt Foe 20") is None
    assert "Late" not in played.turn("Hero", 2).state["units"]
    assert "Late" in played.turn("Hero", 3).state["order"]


def test_a_reserve_whose_tile_is_taken_comes_on_beside_it():
    played = game("h...", RESERVE + trigger(on="enter", area=[2, 0], reinforce="Late"))
    played.do("move 2 0")
    assert played["Late"]["at"] in ([1, 0], [3, 0])


def test_the_last_foes_fall_can_bring_on_more():
    assert winner(game("h..f", RESERVE + trigger(on="fall", who="Foe", reinforce="Late")), "hurt Foe 20") is None


def test_a_trigger_fires_once_and_only_for_the_party():
    played = game("h..f", trigger(on="enter", area=[[1, 0], [2, 0]], say="Creak."))
    assert "said" not in kinds(played.turn("Foe").do("move 2 0", "move 3 0")["events"])
    assert kinds(played.turn("Hero").do("move 2 0")["events"]).count("said") == 1


def test_a_delayed_trigger_waits_its_rounds():
    chest = entry("object", kind="chest", name="box", at=[1, 0])
    played = game("h..", chest + RESERVE + trigger(on="open", of="box", after=2, reinforce="Late"))
    played.do("use 1 0")
    assert "Late" not in played.again().state["units"]
    assert "Late" in played.again().state["units"]


@pytest.mark.parametrize(("face", "text"), [(4, "Tracks!"), (3, "Lost.")])
def test_a_check_leads_to_the_trigger_for_its_outcome(face, text):
    more = trigger(on="enter", name="look", area=[1, 0], check={"skill": "awareness", "dr": 7})
    more += trigger(on="passed", of="look", say="Tracks!") + trigger(on="failed", of="look", say="Lost.")
    told = game("h.", more, h=hero(awareness=3)).roll("move 1 0", face)
    assert [event["text"] for event in told if event["type"] == "said"] == [text]


def test_a_hero_who_is_down_or_absent_says_nothing():
    played = game("hA.", trigger(on="enter", area=[2, 0], say=[["Aleena", "Ow."], ["Barghan", "Hm."], ["Owl", "Who?"]]))
    told = played.do("hurt Aleena 6", "move 2 0")["events"]
    assert [event["who"] for event in told if event["type"] == "said"] == ["Owl"]


def test_a_change_of_the_map_stops_a_move_and_pushes_people_out_of_walls():
    played = game("h...A.", trigger(on="enter", area=[1, 0], change={"area": [[3, 0], [4, 0]], "terrain": "wall"}))
    played.do("move 3 0")
    assert (played["Hero"]["at"], played["Aleena"]["at"]) == ([2, 0], [5, 0])


def test_a_trigger_opens_doors_and_wakes_sleepers():
    more = entry("object", kind="door", name="gate", at=[1, 0], barred=True)
    more += trigger(on="round", round=2, open="gate", alert="Foe")
    played = game("h+.#f", more, f=foe(alert=False))
    assert played.again()["Foe"]["alert"]
    played.do("move 2 0")


def test_the_game_master_adds_a_side_that_has_its_turn_next_round():
    played = game("h.f..")
    played.do("add wolf 4 0 for pack", "add goblin 1 0", "add goblin 3 0")
    assert set(played.state["units"]) == {"Hero", "Foe", "Wolf", "Goblin", "Goblin 2"}
    played.turn("Wolf", 2).do("strike Goblin 2", "rewind")
    assert (played.state["active"], played.state["turn"]["acted"]) == ("Wolf", False)
