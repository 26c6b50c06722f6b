"""Amar Lite Lite and the d20 prototype in play."""

import pytest

from tests.scene import foe, game, hero, kinds

BRAWLER = {"lite_lite": {"specialty": "melee"}}


def lite(drawing, **legend):
    return game(drawing, rules="lite-lite", **{"h": hero(**BRAWLER), "f": foe(**BRAWLER)} | legend)


def test_an_exchange_rolls_the_blow_and_then_the_answer_with_no_armor_or_weapon_damage():
    played = lite("hf", f=foe(gear=["chain mail", "great axe"], strength=1, **BRAWLER))
    odds = played.odds("strike Foe")
    assert (odds["chance"], odds["damage"]["Hero"]["6"], odds["damage"]["Foe"]["6"]) == ("5/12", "5/72", "5/72")
    played.roll("strike Foe", 4, 3, 5, 2, 1, 3)
    assert (played["Foe"]["body"], played["Hero"]["body"], played["Foe"]["encumbrance"]) == (2, 4, 0)


def test_both_can_fall_in_one_exchange():
    played = lite("hf")
    played.do("hurt Hero 3", "hurt Foe 3")
    played.roll("strike Foe", 4, 3, 5, 2, 1, 4)
    assert played.state["winner"] == "draw"


def test_the_answer_is_the_defenders_one_attack_but_not_its_turn():
    wizard = foe(lite_lite={"specialty": "magic"}, gear=["sling"])
    played = lite("hfm", f=wizard, m=hero("Mate", **BRAWLER))
    played.last_turn().roll("end", 6, 1, 5)
    played.roll("strike Foe", 1, 6, 1, 6)
    played.turn("Mate").roll("strike Foe", 1, 6)
    assert played.turn("Foe").refuses("strike Hero") == "attacked"
    played.roll("cast lightning_bolt Hero", 2, 1)
    assert (played["Hero"]["body"], played["Foe"]["magic"]) == (4, 3)


def test_whoever_has_attacked_this_round_does_not_answer():
    played = lite("h..f", h=hero(gear=["sling"], **BRAWLER))
    played.last_turn().roll("end", 6, 1)
    played.roll("shoot Foe", 2)
    played.turn("Foe").do("move 1 0")
    played.roll("strike Hero", 1, 1)


def test_an_answer_to_the_invisible_is_at_minus_two():
    played = lite("hf", h=hero(lite_lite={"specialty": "magic"}), f=foe(lite_lite={"specialty": "thievery"}))
    played.roll("cast invisibility Hero", 6)
    assert played.again().odds("strike Foe")["damage"]["Hero"]["0"] == "5/6"


def test_answering_ends_sneaking():
    played = lite("hf", f=foe(hidden=True, **BRAWLER))
    played.do("strike 1 0")
    assert not played["Foe"]["sneaking"]


def test_thievery_stands_for_the_rest_and_nothing_grows_in_a_mission():
    played = lite("hc", h=hero(lite_lite={"specialty": "thievery"}, height=0), c={"height": 3, "climb": "rope"})
    assert played.chance("climb 1 0") == "1/2"
    played.roll("climb 1 0", 4)
    assert played["Hero"]["sheet"] == {"thievery": 6, "melee": 2, "missile": 2, "magic": 0}
    assert played["Hero"]["experience"] == {}


def test_a_mage_knows_its_own_spells_or_else_all_eight():
    magic = {"lite_lite": {"specialty": "magic"}}
    played = lite("h.f", h=hero(**magic), f=foe(spells=["freeze"], **magic))
    assert (len(played["Hero"]["spells"]), played["Foe"]["spells"], played["Hero"]["magic"]) == (8, ["freeze"], 4)


def sheet(**keys):
    abilities = dict.fromkeys(("strength", "constitution", "dexterity", "intelligence", "spirit", "charisma"), 12)
    return {"d20": abilities | {"weapon_skill": 12, "missile_skill": 10, "dodge": 6, "parry": 8} | keys}


def d20(drawing, own, other, **keys):
    return game(drawing, rules="d20", h=hero(**sheet(**own)), f=foe(**sheet(**other)), **keys)


def test_the_formulas_round_down():
    played = d20("h.f", {"constitution": 13, "intelligence": 15}, {})
    assert (played["Hero"]["body"], played["Hero"]["magic"]) == (18, 19)


def test_the_faster_weapon_acts_first_and_only_equal_speeds_roll():
    played = d20("h.f", {"weapon": "flail"}, {"weapon": "dagger"})
    played.last_turn().roll("end")
    assert played.state["order"] == ["Foe", "Hero"]
    played = d20("h.f", {"weapon": "axe", "dexterity": 15}, {"weapon": "sword"})
    played.last_turn().roll("end", 18, 20)
    assert played.state["order"] == ["Hero", "Foe"]


def test_the_attack_is_with_the_weapon_that_set_the_speed():
    played = d20("hf", {"weapon": "flail", "second_weapon": "dagger"}, {"weapon": "sword"})
    played.do("wield dagger")
    assert played.refuses("strike Foe with dagger") == "not_drawn"
    assert played.again().state["order"] == ["Hero", "Foe"]
    assert played.refuses("strike Foe with flail") == "not_drawn"


@pytest.mark.parametrize(("faces", "lost"), [((13,), 0), ((12, 8), 0), ((12, 9, 6, 5), 11 + 1 - 7)])
def test_a_blow_is_attack_then_one_defence_then_damage(faces, lost):
    played = d20("hf", {"weapon": "flail", "strength": 17}, {"weapon": "sword", "armor": "plate"})
    played.roll("strike Foe", *faces)
    assert played["Foe"]["body"] == 18 - lost


@pytest.mark.parametrize(
    ("defender", "chance"),
    [({"weapon": "sword"}, "9/25"), ({"weapon": "longbow"}, "21/50"), ({"armor": "plate"}, "51/100"),
     ({"dexterity": 17}, "39/100")],
)  # fmt: skip
def test_the_defence_is_the_better_of_dodge_and_a_parry_with_a_melee_weapon(defender, chance):
    assert d20("hf", {"weapon": "sword"}, defender).chance("strike Foe") == chance


@pytest.mark.parametrize(
    ("defender", "chance"),
    [({"weapon": "sword"}, "1/2"), ({"dexterity": 17}, "13/40"), ({"dexterity": 17, "armor": "chainmail"}, "1/2")],
)
def test_a_missile_is_dodged_only_with_a_dexterity_above_sixteen(defender, chance):
    assert d20("h" + "." * 14 + "f", {"weapon": "shortbow"}, defender).chance("shoot Foe") == chance


def test_a_bow_carries_its_range_and_no_further():
    assert d20("h" + "." * 15 + "f", {"weapon": "shortbow"}, {}).refuses("shoot Foe") == "out_of_range"


def test_a_natural_one_is_critical_only_by_option():
    fighters = ("hf", {"weapon": "sword"}, {"armor": "plate"})
    d20(*fighters).roll("strike Foe", 1, 1)
    played = d20(*fighters, top='options = ["critical hits"]')
    played.roll("strike Foe", 1, 8)
    assert played["Foe"]["body"] == 9


def test_a_face_that_is_not_on_the_die_refuses_the_whole_command():
    played = d20("hf", {"weapon": "sword"}, {})
    played.do("dice 2 20 9")
    assert played.refuses("strike Foe") == "bad_face"
    assert played.refuses("dice 21") == "bad_face"
    played.roll("strike Foe", 2, 20, 8)


def test_a_foes_numbers_are_kept_from_the_player():
    def heard(**other):
        played = d20("hf", {"weapon": "dagger", "weapon_skill": 20}, {"dodge": 0, "parry": 0, **other}, gm=False)
        played.do("")
        return [played.ask(line) for line in ("state", "odds strike Foe", "options", "look Foe", "strike Foe", "state")]

    weak = heard(weapon="spear", constitution=30)
    assert weak == heard(weapon="spear", constitution=60, strength=30, weapon_skill=19, dexterity=3, armor="cloth")
    assert weak[1] == {"ok": True, "chance": "1", "damage": {}, "felled": {}, "partial": True}
    assert not {"body", "sheet", "magic"} & set(weak[0]["units"]["Foe"])
    assert "harmed" in kinds(weak[4]["events"])
