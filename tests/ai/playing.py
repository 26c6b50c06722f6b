"""Letting the computer play a scene."""

from game.ai import lab
from game.ai.player import choose
from game.battle.commands import End
from tests.scene import unit


def someone(name, at, side="enemy", kind=None, **keys):
    """A [[unit]], with its keys' values written as TOML."""
    lines = [f'name = "{name}"', f'side = "{side}"', f"at = {list(at)}", *([f'kind = "{kind}"'] if kind else [])]
    return "\n".join(["[[unit]]", *lines, *(f"{key} = {value}" for key, value in keys.items())]) + "\n"


def dummy(at, name="Dummy", **keys):
    """A foe who stays where it is, and does no harm."""
    return someone(name, at, **{"behaviour": '"hold"', **keys})


def field(width, height):
    return "\n".join(["." * width] * height)


def turn(battle, level="normal"):
    """Plays the active unit's turn, and gives its commands without the end."""
    played = []
    while not battle.state.winner:
        command = choose(battle.view(battle.side_to_act), level)
        battle.do(command)
        if isinstance(command, End):
            break
        played.append(command)
        assert len(played) < 30, played
    return played


def fight(battle, rounds=60, level="normal"):
    """Plays every side, and gives the kinds of command that were used."""
    kinds = set()
    while not battle.state.winner and battle.state.round <= rounds:
        kinds |= {getattr(command, "spell", type(command)) for command in turn(battle, level)}
    return kinds


def simulate(trial, battles, jobs=1):
    result = lab.Result()
    for outcome in lab.outcomes(trial, battles, jobs):
        result.add(outcome)
    return result


def trail(battle, name, rounds, level="normal"):
    """The tiles on which one unit ends its turns, while all others stand still."""
    tiles = []
    while not battle.state.winner and len(tiles) < rounds:
        if battle.view(None).active.name == name:
            turn(battle, level)
            tiles.append(unit(battle, name).tile)
        else:
            battle.do(End())
    return tiles
