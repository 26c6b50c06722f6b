"""Undo and rewind."""

import random

import msgspec
import pytest

from game.battle.battle import Battle
from game.battle.commands import RefusedError
from game.battle.history import History
from tests.battle.test_random_play import EVERYTHING
from tests.monkey import random_command
from tests.scene import entry, game, hero, truth


def test_a_frozen_view_is_left_alone_by_later_commands():
    played = game("h....f", h=hero(gear=["knife"]))
    frozen = played.battle.view(None).frozen()
    before = msgspec.to_builtins(played.battle.view(None).units)
    played.do("move 1 0", "drop knife", "end")
    assert msgspec.to_builtins(frozen.units) == before != msgspec.to_builtins(played.battle.view(None).units)


def test_undo_takes_back_one_command_at_a_time_within_the_turn():
    played = game("h....f", h=hero(gear=["knife"]))
    before = truth(played.battle)
    played.do("move 1 0", "drop knife", "move 4 0", "undo", "undo", "undo")
    assert truth(played.battle) == before
    assert played.refuses("undo") == "no_undo"
    played.do("move 1 0", "end")
    assert played.refuses("undo") == "no_undo"


@pytest.mark.parametrize(
    ("drawing", "more", "line"),
    [
        ("hf", "", "strike Foe"),
        ("h.", "", "strike 1 0"),
        ("h+f", "", "use 1 0"),
        ("h~", "", "move 1 0"),
        ("h.", entry("object", kind="chest", at=[1, 0]), "use 1 0"),
        ("h.", entry("trigger", on="enter", area=[1, 0], say="Boo."), "move 1 0"),
        ("h+.", entry("object", kind="door", at=[1, 0], lock=5, find=20), "move 2 0"),
    ],
)
def test_there_is_no_undo_past_a_die_or_a_discovery(drawing, more, line):
    played = game(drawing, more, h=hero(melee=1, swimming=1))
    played.do(line)
    assert played.refuses("undo") == "no_undo"


def test_a_rewind_brings_the_same_dice():
    played = game("hg", h=hero(melee=3, awareness=9), gm=False)
    played.do("wield unarmed")
    first = [played.do(line) for line in ("strike Goblin", "end", "strike Goblin", "end")]
    played.do("rewind 1 hero")
    assert [played.do(line) for line in ("strike Goblin", "end", "strike Goblin", "end")] == first
    played.do("rewind")
    assert played.state["round"] == 2
    assert played.refuses("rewind 7") == "no_turn"


def test_a_rewind_takes_back_the_end_of_the_battle():
    played = game("h.f")
    played.do("hurt Foe 20", "rewind")
    assert (played.state["winner"], played["Foe"]["body"]) == (None, 20)


@pytest.mark.parametrize("rules", ["amar-lite", "d20"])
def test_undo_and_rewind_lead_to_just_what_was(rules):
    rng, history = random.Random(5), History(Battle.start(EVERYTHING, rules, seed=5))
    past, rewinds = {0: truth(history.battle)}, 0
    for _ in range(500):
        if history.can_undo and rng.random() < 0.2:
            history.undo()
        elif history.battle.state.winner or rng.random() < 0.015:
            history.rewind(rng.choice(history.record.marks[-30:]))
            rewinds += 1
        else:
            try:
                history.do(random_command(rng, history.battle))
            except RefusedError:
                continue
            past[len(history.record.commands)] = truth(history.battle)
        assert truth(history.battle) == past[len(history.record.commands)]
    assert rewinds > 2
