"""Changing a hidden unit changes nothing that the party can see."""

import random

import pytest

from game.battle.battle import Battle
from game.battle.commands import End, Give, Strike
from game.battle.events import InitiativeRolled, Struck
from game.cli.text import seats
from game.rules.dice import Stream
from game.rules.spells import SPELLS
from game.rules.systems import RULESETS
from tests.scene import Game, entry, foe, game, hero, kinds, scene

# The party can reach only the yard. It can see over the fence, and not into the cell.
YARD = """
.h.T.~.|..#..
.m.+...|..#..
..#.f.g|..#.k
""".strip()
BEYOND_THE_FENCE = [(x, y) for x in (8, 9) for y in range(3)]
IN_THE_CELL = [(11, 0), (12, 0), (11, 1), (12, 1), (11, 2)]
SKILLS = {"melee": 3, "missile": 4, "sneaking": 3, "sleight": 3, "swimming": 2, "awareness": 2, "body_points": 60}
LEGEND = {
    "h": hero(gear=["bow", "staff"], hidden=True, **SKILLS),
    "m": hero("Mage", spells=list(SPELLS), spell_casting=5, magical_aptitude=30, hidden=True, **SKILLS),
    "f": foe(alert=False, **SKILLS),
    "k": foe("Keeper"),
    "|": '"fence"',
}


def lurker(rng, hiding):
    keys = {
        "at": rng.choice(IN_THE_CELL if hiding == "walls" else BEYOND_THE_FENCE),
        "gear": [*rng.sample(["chain mail", "bow", "knife", "great axe", "healing potion"], 2), "lantern"],
        "alert": rng.random() < 0.5,
        **{skill: rng.randrange(9) for skill in ("strength", "awareness", "melee", "magical_aptitude")},
    }
    return entry("unit", name="Lurker", body_points=99, sneaking=99, hidden=hiding == "sneaking", **keys)


def random_line(rng):
    name = rng.choice(("Lurker", "Lurkr", "Foe", "Goblin", "Hero", "Mage", "Keeper"))
    tile, anywhere = f"{rng.randrange(8)} {rng.randrange(3)}", f"{rng.randrange(13)} {rng.randrange(3)}"
    deeds = (f"move {tile}", f"strike {name}", f"shoot {name}", f"shoot {tile}", f"pick {name}", f"use {tile}")
    spells = (f"cast fireball 7 {rng.randrange(3)}", f"cast {rng.choice(list(SPELLS))} {name}")
    questions = (f"look {name}", f"look {anywhere}", f"odds move {anywhere}", f"odds shoot {anywhere}", "around", "map")
    others = (f"odds cast fireball {anywhere}", "options", "look", "sneak", "search", "undo", f"rewind 99 {name}")
    return rng.choice((*deeds, *spells, *questions, *others, *[f"move {tile}"] * 5, *["end"] * 4))


def transcript(more, hiding, rules, seed, monkeypatch):
    """Every die of one line shows the same face, so that the hidden unit's own dice do not shift the others."""
    rng, face = random.Random(seed), 3
    monkeypatch.setattr(Stream, "draw", lambda stream, sides: min(face, sides))
    monkeypatch.setattr(seats, "choose", lambda view, level: End())
    battle = scene(YARD, more, f"dark = {str(seed % 2 == 1).lower()}", rules=rules, **LEGEND)
    if hiding == "magic" and more:
        battle.view(None).named("Lurker").effects.last_round.update(invisibility=999, silence=999)
    played, heard = Game(Battle(battle.level, battle.state), gm=False), []
    played.session.seats.heard()  # rebuilding the battle lost its opening, and a part of it would differ
    for _ in range(120):
        line = random_line(rng)
        face = rng.randint(1, 6) if line == "end" else face
        reply = played.session.answer(line)
        heard.append((line, reply, played.state))
    return heard


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("rules", "hiding"),
    [
        ("amar-lite", "walls"),
        ("amar-lite", "sneaking"),
        ("amar-lite", "magic"),
        ("lite-lite", "magic"),
        ("d20", "magic"),
    ],
)
def test_a_hidden_unit_cannot_be_detected(rules, hiding, seed, monkeypatch):
    rng = random.Random(seed)
    alone = transcript("", hiding, rules, seed, monkeypatch)
    assert sum(reply.data["ok"] for _, reply, _ in alone) > 30
    for _ in range(2):
        for expected, got in zip(alone, transcript(lurker(rng, hiding), hiding, rules, seed, monkeypatch), strict=True):
            assert got == expected


def test_a_hidden_watcher_shows_in_neither_the_log_the_odds_nor_experience():
    def heard(more):
        played = game(
            "h....\n####.\n####.\n#..f.", more, h=hero(sneaking=3, hidden=True), f=foe(awareness=3), turn=None
        )
        played.last_turn().do("dice 6 1 1 1 1", "end")
        played.do("dice 3 1 1 1 1", "move 1 0")
        party = Game(Battle(played.battle.level, played.battle.state), gm=False)
        return party.state, party.ask("odds move 2 0")

    assert heard("") == heard(entry("unit", at=[4, 0], sneaking=50, awareness=4, hidden=True))


def test_a_failed_glance_is_not_given_away_by_undo():
    played = game("h..#.", entry("object", kind="secret door", at=[3, 0]), h=hero(awareness=1))
    played.roll("move 2 0", 1)
    played.do("undo")


def test_whoever_is_handed_something_unseen_is_not_named():
    played = game("h..fk", f=foe(gear=["knife"]), k=foe("Lurker", hidden=True, sneaking=50)).turn("Foe")
    report = played.battle.do(Give("knife", "Lurker"))
    assert [(event.verb, event.to) for event in report.for_side("party")] == [("gives", "")]


def test_the_turns_of_the_unseen_are_not_told():
    played = game("h#g", gm=False)
    played.do("wield unarmed")
    assert kinds(played.do("end")["events"]) == ["round_began", "initiative_rolled", "turn_began"]
    assert (played.state["order"], list(played.state["units"])) == (["Hero"], ["Hero"])


def initiative(battle, side):
    return {e.unit: len(e.rolls) for e in battle.opening.for_side(side) if isinstance(e, InitiativeRolled)}


def test_a_tie_of_speeds_is_told_only_among_those_in_sight():
    armed = {"h": hero(gear=["staff"]), "f": foe(gear=["staff"]), "k": foe("Kim", gear=["staff"])}
    assert initiative(scene("h#k", rules="d20", **armed), "party") == {"Hero": 0}
    assert initiative(scene("h#k", rules="d20", **armed), None) == {"Hero": 1, "Kim": 1}
    assert initiative(scene("hf#k", rules="d20", **armed), "party") == {"Hero": 1, "Foe": 1}
    assert initiative(scene("hf#k", rules="d20", **armed | {"h": hero()}), "party") == {"Hero": 0, "Foe": 0}


LANTERN = {"gear": ["lantern"]}
DROPPED = entry("object", kind="item", at=[3, 0], contains="lantern")


@pytest.mark.parametrize(
    ("drawing", "more", "bearer", "in_the_dark"),
    [
        ("hfk", "", LANTERN | {"hidden": True, "sneaking": 50}, [True, True]),
        ("hfTk", "", LANTERN, [False, False]),
        ("hfT.k", "", LANTERN, [True, False]),
        ("hfT.", DROPPED, {}, [False, False]),
    ],
)
def test_a_light_out_of_sight_is_in_the_forecast_as_it_is_in_the_roll(drawing, more, bearer, in_the_dark):
    played = game(drawing, more, "dark = true", h=hero(melee=3), f=foe(melee=3), k=foe("Kim", **bearer))
    assert played.known() == ["Foe", "Hero"]
    foreseen = [roll.terms for roll in played.battle.forecast(Strike("Foe")).rolls[:2]]
    struck = next(event for event in played.battle.do(Strike("Foe")).for_side(None) if isinstance(event, Struck))
    assert foreseen == [roll.terms for roll in struck.rolls[:2]]
    assert [("darkness", -2) in terms for terms in foreseen] == in_the_dark


def test_a_shaded_light_serves_its_bearer_alone_until_the_sneaking_ends():
    played = game("hA#f", top="dark = true", h=hero(sneaking=3, **LANTERN))
    for line, dark in (("sneak", [False, True]), ("sneak off", [False, False])):
        played.do(line)
        for side in (None, "party"):
            view = played.battle.view(side)
            assert [view.in_darkness(unit) for unit in view.units[:2]] == dark


def facing_the_invisible(rules, **keys):
    battle = scene("hf", rules=rules, turn="Hero", h=LEGEND["m"] | {"name": "Hero", "hidden": False}, f=foe(**keys))
    invisible = battle.view(None).named("Foe")
    invisible.effects.last_round["invisibility"], invisible.stealth.exposed = 99, True
    return Game(Battle(battle.level, battle.state), gm=False)


@pytest.mark.parametrize("rules", RULESETS)
def test_of_someone_who_is_heard_only_the_tile_is_known(rules):
    lines = ("odds strike 1 0", "odds cast freeze 1 0", "odds cast fireball 1 0", "options", "hint", "look", "state")
    weak = facing_the_invisible(rules, body_points=1)
    strong = facing_the_invisible(rules, kind="troll", melee=9, magical_aptitude=9, gear=["chain mail"])
    assert [weak.session.answer(line) for line in lines] == [strong.session.answer(line) for line in lines]
    assert weak.odds("strike 1 0") == {"ok": True, "damage": {}, "felled": {}, "partial": True} | {
        "chance": "1/2" if rules == "d20" else None
    }


def test_a_spell_at_a_heard_tile_has_the_chance_of_ones_own_roll():
    played = facing_the_invisible("amar-lite")
    assert (played.chance("cast lightning bolt 1 0"), played.chance("cast fireball 1 0")) == ("2/3", "2/3")
