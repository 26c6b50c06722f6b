"""Battles drawn as small maps."""

from pathlib import Path

from game.battle.battle import Battle
from game.battle.commands import End, SetDice
from game.content.reader import parse_level

LEGEND = {
    "A": '"Aleena"',
    "E": '"Endragoel"',
    "B": '"Barghan"',
    "S": '"Sivirda"',
    "H": '"Tharian"',
    "L": '"Alathriel"',
    "g": '"goblin"',
}


def level(drawing, more="", top="", **legend):
    entries = {key: value for key, value in (LEGEND | legend).items() if key in drawing}
    lines = "\n".join(f'"{key}" = {value}' for key, value in entries.items())
    reading = parse_level(f"{top}\nmap = '''\n{drawing}\n'''\n[legend]\n{lines}\n{more}", Path("test.toml"))
    assert reading.level, reading.errors
    return reading.level


def scene(drawing, more="", top="", rules=None, turn=None, seed=1, **legend):
    battle = Battle.start(level(drawing, more, top, **legend), rules, seed=seed)
    if turn:
        until(battle, turn)
    return battle


def until(battle, name, round=0):
    """Ends turns until it is that unit's."""
    for _ in range(2000):
        view = battle.view(None)
        if view.active.name == name and view.round >= round:
            return
        battle.do(End())
    raise AssertionError(f"{name} never had a turn")


def next_turn(battle):
    name = battle.view(None).active.name
    battle.do(End())
    until(battle, name)


def rolled(battle, command, *faces):
    """Plays a command with these faces, all of which it must use, and gives the game master's events."""
    battle.do(SetDice(faces))
    drawn = battle.state.dice.drawn
    told = battle.do(command).for_side(None)
    assert battle.state.dice.drawn - drawn == len(faces)
    return told


def unit(battle, name):
    return battle.view(None).named(name)
