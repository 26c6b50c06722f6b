"""The computer player is legal, repeatable, and knows only what its side knows."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.player import LEVELS, choose
from game.battle.battle import Battle, copied
from game.battle.commands import End
from game.content.reader import read_level
from game.rules.dice import Stream
from game.rules.systems import RULESETS
from tests.ai.playing import fight, someone, turn
from tests.scene import level, scene

ROOT = Path(__file__).parents[2]
EVERYTHING = ROOT / "tests/battle/everything.toml"
KINDS = ("Aleena", "Endragoel", "Barghan", "Sivirda", "Alathriel", "goblin", "wolf", "zombie", "necromancer", "troll")
LEGEND = {
    "^": '{ terrain = "ground", height = 3, climb = "tree" }',
    "u": '"undergrowth"',
    "r": '{ terrain = "water", current = "rapids" }',
}


@st.composite
def wild_levels(draw):
    rows = [list(draw(st.text("........#+T~^^ur", min_size=9, max_size=9))) for _ in range(7)]
    tiles = draw(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 6)), min_size=7, max_size=7, unique=True))
    units = ""
    for number, (x, y) in enumerate(tiles):
        rows[y][x] = "."
        side = (
            ("party", "enemy")[number] if number < 2 else draw(st.sampled_from(["party", "enemy", "neutral", "orcs"]))
        )
        extra = draw(
            st.sampled_from(
                [{}, {}, {"alert": "false"}, {"hidden": "true"}, {"follow": '"Unit 1"'}, {"patrol": [list(tiles[0])]}]
                + [{"behaviour": f'"{name}"'} for name in ("guard", "hold", "flee")]
            )
        )
        units += someone(f"Unit {number}", (x, y), side, draw(st.sampled_from(KINDS)), **extra if number > 1 else {})
    return level("\n".join(map("".join, rows)), units, **LEGEND)


@given(wild_levels(), st.sampled_from(list(RULESETS)), st.sampled_from(LEVELS))
@settings(max_examples=25, deadline=None)
def test_every_command_is_legal_and_every_turn_ends(wild, rules, skill):
    battle = Battle.start(wild, rules, seed=1)
    fight(battle, 8, skill)
    assert battle.state.winner or battle.state.round == 9


@pytest.mark.parametrize(("rules", "skill"), list(zip(RULESETS, reversed(LEVELS), strict=True)))
def test_a_frozen_view_of_a_resumed_battle_with_other_dice_gives_the_same_command(rules, skill):
    battle = Battle.start(read_level(EVERYTHING).level, rules, seed=2)
    while not battle.state.winner and battle.state.round <= 6:
        state = copied(battle.state)
        state.dice = Stream.seeded(99)
        side = battle.side_to_act
        for unit in state.units:
            if unit.side != side:
                unit.mind.note, unit.mind.behaviour, unit.mind.post = (), "flee", (0, 0)
        resumed = Battle(battle.level, state).view(side).frozen()
        before = battle.snapshot()
        command = choose(battle.view(side), skill)
        assert command == choose(resumed, skill)
        assert battle.snapshot() == before
        battle.do(command)


@pytest.mark.parametrize("skill", LEVELS)
def test_where_an_unseen_foe_stands_changes_nothing(skill):
    drawing = ".#.........#.\n.#....B....#.\n.#.........#.\n.###########.\n"
    turns = [turn(scene(drawing, someone("Gob", (x, 0), kind="goblin"), turn="Barghan"), skill) for x in (0, 12)]
    assert turns[0] == turns[1]


def test_a_note_from_elsewhere_does_no_harm():
    battle = scene("B.#g")
    for note in ((5,), (-3, -8, 900, 900, 2, -7, -1, -5)):
        battle.do(End(note))
        battle.do(End(note))
        fight(battle, battle.state.round)
    assert battle.state.round == 5


def test_battles_do_not_depend_on_the_order_of_hashing():
    def result(hash_seed):
        command = [sys.executable, "-m", "game", "simulate", str(EVERYTHING), "-n", "2", "--ai", "party=hard", "--json"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, check=True).stdout

    assert result("1") == result("2")
