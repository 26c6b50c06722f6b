"""Random commands, legal and not, on every level under every rule system."""

import random
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from game.ai.player import LEVELS as STRENGTHS
from game.ai.player import choose
from game.battle.battle import Battle
from game.battle.commands import End, Hurt, Put, RefusedError
from game.content.library import level_files
from game.content.reader import read_level
from game.folders import LEVELS
from game.grid.grid import Grid
from game.rules.systems import RULESETS
from tests.monkey import check_invariants, play_at_random

PATHS = [*level_files(LEVELS), Path(__file__).parents[1] / "battle" / "everything.toml"]
PAIRINGS = len(PATHS) * len(RULESETS)
_COMMANDS, _LONGEST_TURN = 200, 60


@cache
def _field(path):
    level = read_level(path, advise=False).level
    return level, Grid(level.layout)


def _computer_turn(battle, strength):
    """From wherever chance has left things, it gives only legal commands, and comes to an end."""
    for _ in range(_LONGEST_TURN):
        if battle.state.winner:
            return
        command = choose(battle.view(battle.side_to_act), strength)
        battle.do(command)
        check_invariants(battle)
        if isinstance(command, End):
            return
    raise AssertionError(f"The turn does not end: {command}")


def _huddle(chance, battle):
    """The game master puts everyone near one unit or object, where random commands find something to do."""
    view = battle.view(None)
    x, y = chance.choice([*view.units, *view.props.values()]).tile
    for unit in view.units:
        with suppress(RefusedError):
            battle.do(Put(unit.name, (x + chance.randint(-2, 2), y + chance.randint(-2, 2))))
            battle.do(Hurt(unit.name, chance.randint(0, 4)))
        check_invariants(battle)


def trial(seed, folder):
    """Seeds in a row go through every pairing of level and rule system."""
    chance, (level, grid) = random.Random(seed), _field(PATHS[seed % len(PATHS)])
    rules = list(RULESETS)[seed // len(PATHS) % len(RULESETS)]
    options = [option for option in RULESETS[rules].options if chance.random() < 0.5]
    battle, tally = Battle.start(level, rules, options, seed, grid=grid), Counter(battles=1)
    if chance.random() < 0.7:
        _huddle(chance, battle)
    for _ in range(2):
        tally["random commands carried out"] += play_at_random(chance, battle, _COMMANDS // 2)
        _computer_turn(battle, chance.choice(list(STRENGTHS)))
    return tally + Counter({"battles that ended": bool(battle.state.winner)})
