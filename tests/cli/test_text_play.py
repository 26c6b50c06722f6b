"""The text mode's words, and its comforts."""

import json
import random
import re
import shlex
import typing
from pathlib import Path

import pytest

from game.battle import events
from game.battle.battle import Battle
from game.battle.commands import Hurt
from game.cli.text.grammar import RULINGS, VERBS
from game.cli.text.shortcuts import SHORTCUTS
from game.content.reader import read_level
from game.folders import LEVELS
from game.rules.systems import RULESETS
from tests.battle.test_random_play import EVERYTHING
from tests.monkey import check_invariants
from tests.scene import Game, entry, foe, game, hero, truth

ARCHER = hero(melee=3, missile=4, awareness=9, gear=["sling", "staff", "staff"])
MANUAL = (Path(__file__).parents[2] / "docs" / "text-mode.md").read_text(encoding="utf-8")


def test_a_turn_in_words():
    played = game("h...g", h=ARCHER)
    assert played.session.opening()[-3:] == [
        "Round 1.",
        "Turn order: Hero, Goblin.",
        "Hero's turn, at 0 0: Body 20 of 20. Can act and move 6 m, or just move 12 m.",
    ]
    assert played.says("go east") == ["Hero moves 2 m to 1 0.", "Can act and move 4 m, or just move 10 m."]
    played.do("dice 2 3")
    assert played.says("shoot goblin") == [
        "Hero shoots at Goblin with the sling at 6.0 m. Rolls 2 + 4 Missile = 6 against DR 5: hit."
        " Rolls 3 + 0 sling − 1 armor = 2 damage.",
        "Goblin loses 2, down to 3.",
        "Can still move 4 m.",
    ]
    assert played.says("go to goblin") == ["Hero moves 4 m to 3 0.", "Engaged with Goblin. Nothing is left. Type end."]


def test_look_puts_foes_first_and_keeps_a_crowd_short():
    played = game("hA" + "." * 3 + "g" * 14, h=ARCHER)
    lines = played.says("look")
    assert lines[1] == "Goblin 1, foe, at 5 0, 10 m east: Body 5 of 5."
    assert lines[13:15] == [
        "Aleena, friend, at 1 0, 2 m east: Body 6 of 6.",
        "2 more are further off. Type look all to hear of them.",
    ]
    assert len(played.says("look all")) == len(lines) + 1
    assert played.says("look me")[-1] == "Carries staff, 2 of them: DAM 0, ENC 1."


def test_around_tells_the_first_thing_in_each_direction():
    assert game("#####\n~.h.g\n..c..", h=hero(height=0), c={"height": 4}).says("around") == [
        "Here, at 2 1: ground.",
        "North: wall at 2 0.",
        "North-east: wall at 3 0.",
        "East: 1 clear tile, then Goblin at 4 1.",
        "South-east: a corner in the way.",
        "South: a 4 m climb at 2 2.",
        "South-west: a corner in the way.",
        "West: 1 clear tile, then water at 0 1.",
        "North-west: wall at 1 0.",
    ]


def test_the_map_explains_just_the_marks_that_it_uses():
    assert game("h~.g\n##+#").says("map")[1:] == [
        "    0123",
        "  0 @~.E",
        "  1 ##+#",
        "Key: @ you, E foe, # wall, ~ water, + door.",
    ]


def test_options_give_the_odds_and_sum_up_what_is_hopeless():
    assert game("h..g......f", h=ARCHER).says("options") == [
        "shoot Goblin with sling: 100%, Goblin loses 0 to 5.",
        "search: for traps and secrets.",
        "move 2 0: 4 m, next to Goblin, and can strike.",
        "No shot can hit Foe. Even a 6 makes only 10, so DR 15 cannot be reached.",
        "Or move up to 12 m, with go DIRECTION, go NAME or move X Y.",
        "end",
    ]


@pytest.mark.parametrize(
    "name", ["O'Hara", "Sir Odo 2", "Man with Hat", "at", "Ærlig-Ø", "all", "Ann “Red” Lee", "Guard #2"]
)
def test_every_option_can_be_typed_as_it_is_offered(name):
    spells = {"spells": ["magic armor", "lightning bolt", "fireball"], "spell_casting": 3, "magical_aptitude": 1}
    played = game(
        "hf\n+.", entry("object", kind="item", at=[0, 0], contains="long sword"), h=ARCHER | spells, f=foe(name)
    )
    start = played.battle.snapshot()
    for line in played.do("options")["commands"]:
        played.battle.restore(start)
        played.do(line)


def test_options_offer_another_weapon_where_it_has_to_be_in_hand_first():
    played = game("h....f", rules="d20", h=hero(d20={"weapon": "sword", "second_weapon": "longbow"}))
    assert "wield longbow: to attack with it next round." in played.says("options")


def test_go_finds_its_way_round_and_stops_beside():
    played = game("h.o.....\n..o.....\n.......g", h=ARCHER, o='"boulder"')
    played.do("go Goblin")
    assert played["Hero"]["at"] == [4, 2]
    played.again().do("go goblin")
    assert played.refuses("go goblin") == "no_change"
    played.do("put Goblin 0 0")
    played.again().do("go N 2")
    assert played["Hero"]["at"] == [6, 0]


@pytest.mark.parametrize("gm", [False, True])
def test_a_march_walks_everyone_with_ordinary_turns(gm):
    played = game("hA" + "." * 38 + "#g\n" + "." * 40, gm=gm)
    played.do("wield unarmed")
    assert played.says("march 35 0")[0] == "The party has arrived."
    assert min(played[name]["at"][0] for name in ("Hero", "Aleena")) > 30
    assert {type(command).__name__ for command, _ in played.session.history.record.commands} == {"Wield", "Move", "End"}


def test_a_march_stops_for_news_and_is_refused_near_a_foe():
    played = game("h" + "." * 40 + "#g", entry("trigger", on="enter", area=[9, 0], say="A twig snaps."), gm=False)
    played.do("wield unarmed")
    assert played.says("march 35 0")[:2] == ["A twig snaps.", "The party stops."]
    assert played["Hero"]["at"][0] <= 12
    assert game("h....g").refuses("march 2 0") == "alert_foe"


def test_with_the_party_down_end_lets_the_others_fight_on():
    played = game("h#f#k", k=foe("Kim", side="third"), h=hero(body_points=1), gm=False)
    played.session.history.do(Hurt("Hero", 1))
    played.do("end")
    assert played.refuses("move 0 0") == "not_your_turn"
    before = played.state["round"]
    played.do("end")
    assert played.state["round"] == before + 100


def test_auto_finishes_the_fight():
    played = game("B....g", turn="Barghan", gm=False)
    assert played.says("auto")[-1] == "The party wins."


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("mvoe 1 0", 'There is no command "mvoe". Did you mean "move"?'),
        ("strike gob", 'Nobody called "gob" is in sight. Did you mean "Goblin"?'),
        ("end\rend", "The lines end in a carriage return alone. Save them with LF or CRLF."),
        ("move one", "Type it as: move X Y."),
        ("undo 3", "Type it as: undo."),
        ("odds", "Type it as: odds COMMAND."),
        ("odds look", "No dice are rolled for look."),
        ("strike Gobiln", 'Nobody called "Gobiln" is in sight. Did you mean "Goblin"?'),
        ("look 99 0", "That is off the map."),
        ("move 9 0", "That is 18.0 m away, and Hero has 12.0 m left."),
    ],
)
def test_a_mistake_is_told_with_its_cure(line, reason):
    assert game("h.........\n..........\n.........g", h=ARCHER).says(line) == [reason]


WORDS = (
    *("0", "1", "2", "3", "5", "-1", "7,2", "999999999", "²", "٣", "1e3", "", "'", '"a b"', "\\", "\0", "\ufffd"),
    *("with", "to", "from", "for", "on", "at", "then", "off", "all", "me", "north", "se", "silver", "unarmed", "move"),
    *("Aleena", "Endragoel", "Barghan", "Alathriel", "goblin", "Goblin 1", "wolf", "knife", "staff", "leather"),
    *("fireball", "healing", "magic armor", "invisibility", "melee", "awareness", "party", "neutral", "strike", "go"),
)


def fuzz(rules, gm, seed, lines):
    rng, played = random.Random(seed), Game(Battle.start(EVERYTHING, rules, seed=seed), gm)
    verbs = [verb for verb in (*VERBS, *RULINGS, *played.session.queries, *SHORTCUTS) if verb not in ("save", "auto")]
    done = 0
    for _ in range(lines):
        words = [rng.choice(WORDS) for _ in range(rng.choice((0, 0, 1, 1, 2, 3)))]
        words += [str(rng.randrange(9)) for _ in range(rng.choice((0, 0, 1, 2, 2)))]
        line = " ".join(["odds"] * (rng.random() < 0.15) + [rng.choice(verbs), *words])
        before = played.battle.snapshot()
        reply = played.session.answer(line)
        json.dumps(reply.data)
        done += reply.data["ok"]
        if line.startswith("odds") or not reply.data["ok"]:
            assert played.battle.snapshot() == before or before.state().dice.waiting, line
        assert reply.data["ok"] or reply.data["reason"].endswith((".", "?")), line
        check_invariants(played.battle)
    return done


@pytest.mark.parametrize("gm", [False, True])
@pytest.mark.parametrize("rules", RULESETS)
def test_any_line_gives_a_result_or_a_reason(rules, gm):
    assert fuzz(rules, gm, 1, 1000) > 30


def test_asking_changes_nothing():
    played = Game(Battle.start(EVERYTHING, seed=1), gm=False)
    before = truth(played.battle)
    played.do("look", "look me", "around", "map", "options", "hint", "state", "help", "help odds", "odds search")
    assert truth(played.battle) == before


def test_the_manual_names_every_command_key_event_and_code():
    played = Game(Battle.start(EVERYTHING, seed=1))
    state = played.state
    names = {*state, *state["turn"], *state["units"]["Aleena"], *state["objects"][0], *state["objectives"][0]}
    for kind in vars(events).values():
        if isinstance(kind, type) and issubclass(kind, events.Event) and not kind.__subclasses__():
            names |= {kind.__struct_config__.tag, *typing.get_type_hints(kind)}
    package = Path(events.__file__).parents[1]
    for path in (*package.glob("battle/*.py"), *package.glob("cli/text/*.py")):
        names |= set(re.findall(r'RefusedError\(\s*"(\w+)"', path.read_text(encoding="utf-8")))
    assert {name for name in names if f"`{name}`" not in MANUAL} == set()
    assert {
        verb for verb in (*VERBS, *RULINGS, *SHORTCUTS, *played.session.queries) if f"`{verb}" not in MANUAL
    } == set()


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("E 2", "move 2 0"),
        ("south east", "move 1 1"),
        ("Move east", "move 1 0"),
        ("walk to 3,1", "move 3 1"),
        ("go 9 0", "move 6 0"),
        ("go chest", "move 3 0"),
        ("move\u00a01 0  # it's nearer", "move 1 0"),
        ("attack Goblin", "shoot Goblin"),
        ("odds fire goblin", "odds shoot Goblin"),
        ("odds east 2 then attack Goblin", "odds move 2 0 then shoot Goblin"),
        ("cast “magic armor” on me", "cast magic armor Hero"),
        ("End turn", "end"),
        ("inventory", "look me"),
        ("?", "help"),
    ],
)
def test_what_a_newcomer_types_is_understood(typed, usual):
    def after(line):
        mage = ARCHER | {"spells": "magic armor", "spell_casting": 3, "magical_aptitude": 1}
        played = game("h.........\n.........g", entry("object", kind="chest", at=[4, 1]), h=mage)
        return played.do(line), played.state

    assert after(typed) == after(usual)


def test_a_name_that_several_share_is_answered_with_them_all():
    assert game("h.ggg").says("look goblin")[0].endswith("Did you mean Goblin 1, Goblin 2 or Goblin 3?")


def test_options_say_what_a_tile_holds_and_why_there_is_no_shot():
    played = game("+S.........g\n.c", c={"height": 3}, turn="Sivirda", g=foe(), S={"kind": "Sivirda", "height": 0})
    played.do("shoot Foe")
    lines = played.again().says("options")
    assert {"climb 1 1: 3 m up, 33.3%.", "use 0 0: opens the door."} <= {*lines}
    assert "No shot: The heavy crossbow can fire again in round 3." in lines


def test_an_objective_is_told_with_its_bearing_and_a_reply_can_be_repeated():
    played = game("h......\n.......", entry("objective", goal="reach", area=[[4, 0], [5, 1]]))
    told = ["Objective: Reach the marked place, between 4 0 and 5 1, 8 m east."]
    assert played.says("objectives") == played.says("repeat") == told
    assert played.says("look east") == ["East: 6 clear tiles, then the edge."]


@pytest.mark.parametrize("seed", range(3))
def test_the_tutorial_is_won_by_typing_what_its_tips_say(seed):
    played = Game(Battle.start(read_level(LEVELS / "tutorial.toml").level, seed=seed), gm=False)
    heard = played.session.opening()
    lessons = (
        (None, ["go east 4"]),
        ("Sivirda", ["odds shoot Nib", "shoot Nib"]),
        ("Sivirda", ["shoot Skulk"]),
        ("Endragoel", ["cast fireball Muncher 3", "go Muncher 3"]),
    )
    for number, (hero_name, lines) in enumerate(lessons):
        assert all(line in played.says("tip")[0] for line in lines)
        while (state := played.state)["objectives"][number]["progress"] == "open":
            assert state["round"] < 30
            for line in (*lines * (hero_name in (None, state["active"])), "end"):
                heard += played.says(line)
    assert played.state["winner"] == "party"
    assert not re.search("click|portrait|[{}]", " ".join(heard), re.IGNORECASE)


def test_landmarks_give_the_lie_of_the_land_and_can_be_walked_to():
    played = game("h....~~.+\n.....==.c", h=hero(height=0), c={"height": 3})
    assert played.says("landmarks")[1:] == [
        "Water at 5 0, 10 m east.",
        "Bridge at 5 1, 10.2 m east.",
        "Door at 8 0, 16 m east.",
        "Higher ground at 8 1, 16.4 m east.",
    ]
    assert "Hero moves 8 m to 4 0." in played.says("go bridge")


def test_whatever_can_be_walked_to_can_be_looked_at():
    played = game("h..~.+.g", entry("object", kind="chest", at=[1, 0]))
    assert played.says("look chest")[-1] == "Chest."
    assert played.says("look at water") == played.says("look 3 0")


@pytest.mark.parametrize(("rows", "x"), [("h" + "." * 12 + "#g", 6), ("h...#g", 3), ("h.~~~~~~~~#g", 1)])
@pytest.mark.parametrize("tiles", [9, 999_999_999])
def test_too_long_a_way_by_the_compass_is_gone_as_far_as_it_can_be(rows, x, tiles):
    played = game(rows, h=ARCHER | {"swimming": 3})
    played.do(f"go east {tiles}")
    assert played["Hero"]["at"] == [x, 0]


def test_options_say_what_a_spell_does_and_offer_healing_only_to_the_wounded():
    played = game("h..g", h=ARCHER | {"spells": ["healing", "magic armor"], "spell_casting": 3, "magical_aptitude": 1})
    assert "Magic Armor: 2 more armor for a minute." in played.says("options")
    assert "cast healing Hero" not in played.do("options")["commands"]
    played.do("hurt Hero 1")
    assert "cast healing Hero" in played.do("options")["commands"]


@pytest.mark.parametrize("rules", RULESETS)
def test_every_page_of_the_rule_book_is_read_by_the_name_in_its_contents(rules):
    played = game("h..g", rules=rules)
    titles = [title for line in played.says("rules")[1:] for title in line.partition(": ")[2][:-1].split("; ")]
    assert len(titles) > 20
    for title in titles:
        page = played.says(f"rules {shlex.quote(title)}")
        assert page[0] == f"{title}." and not re.search(r"[*|{}\xa0]", "".join(page))


def test_help_on_what_is_no_command_comes_from_the_rule_book():
    played = game("h..g")
    assert "Rapids: Difficulty DR 8." in played.says("help swimming")
    assert played.says("help dr")[0] == "Rolling the dice."
    assert played.says("help mvoe") == ['There is no command "mvoe". Did you mean "move"?']
    assert played.says("rules swiming")[0].endswith('Did you mean "Swimming"?')
