"""Battles drawn as small maps."""

import json
from pathlib import Path

import msgspec

from game.battle.battle import Battle
from game.battle.commands import End, SetDice
from game.battle.history import History
from game.cli.text.session import Session
from game.content.reader import parse_level
from game.storage.saves import Table

LEGEND = {
    "A": '"Aleena"',
    "E": '"Endragoel"',
    "B": '"Barghan"',
    "S": '"Sivirda"',
    "H": '"Tharian"',
    "L": '"Alathriel"',
    "g": '"goblin"',
}


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(part)}" for key, part in value.items()) + " }"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list | tuple) else json.dumps(value)


def entry(heading, **keys):
    """A [[unit]], [[object]], [[objective]] or [[trigger]]."""
    return f"[[{heading}]]\n" + "".join(f"{key} = {toml(value)}\n" for key, value in keys.items())


def hero(name="Hero", **keys):
    return {"name": name, "side": "party", "strength": 9, "body_points": 20} | keys


def foe(name="Foe", **keys):
    return {"name": name, "strength": 9, "body_points": 20} | keys


def source(drawing, more="", top="", **legend):
    """A legend entry is TOML or a dict."""
    entries = {key: value for key, value in (LEGEND | legend).items() if key in drawing}
    lines = "\n".join(f'"{key}" = {value if isinstance(value, str) else toml(value)}' for key, value in entries.items())
    return f"{top}\nmap = '''\n{drawing}\n'''\n[legend]\n{lines}\n{more}"


def level(drawing, more="", top="", **legend):
    reading = parse_level(source(drawing, more, top, **legend), Path("test.toml"))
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


def truth(battle):
    """The whole state, as plain data that can be compared."""
    return msgspec.to_builtins(battle.state)


class Game:
    """A battle as a program that talks to `amar run --json` knows it."""

    def __init__(self, battle, gm=True):
        self.battle = battle
        self.session = Session(History(battle), Table(), gm, "normal")

    def ask(self, line):
        return json.loads(json.dumps(self.session.answer(line).data))

    def says(self, line):
        return self.session.answer(line).lines

    def do(self, *lines):
        for line in lines:
            reply = self.ask(line)
            assert reply["ok"], (line, reply)
        return reply

    def refuses(self, line):
        """Gives the refusal's code."""
        before = truth(self.battle)
        reply = self.ask(line)
        assert not reply["ok"], line
        assert truth(self.battle) == before
        return reply["code"]

    def roll(self, line, *faces):
        """Plays a line with these faces, all of which it must use and no more, and gives the events."""
        self.do(" ".join(("dice", *map(str, faces))))
        drawn = self.battle.state.dice.drawn
        told = self.do(line)["events"]
        assert self.battle.state.dice.drawn - drawn == len(faces)
        return told

    def odds(self, line):
        return self.do(f"odds {line}")

    def chance(self, line):
        return self.odds(line)["chance"]

    @property
    def state(self):
        return self.do("state")

    def __getitem__(self, name):
        return self.state["units"][name]

    def turn(self, name, round=0):
        """Ends turns until it is that unit's."""
        for _ in range(500):
            state = self.state
            if state["active"] == name and state["round"] >= round:
                return self
            self.do("end")
        raise AssertionError(f"{name} never had a turn")

    def again(self):
        """On to the active unit's next turn."""
        state = self.state
        return self.turn(state["active"], state["round"] + 1)

    def last_turn(self):
        """On to the turn whose end begins the next round."""
        while self.battle.view(None).still_to_act:
            self.do("end")
        return self

    def known(self, side="party"):
        return sorted(unit.name for unit in self.battle.view(side).units)


def game(drawing, more="", top="", rules=None, turn="Hero", seed=1, gm=True, **legend):
    """With `h` and `f` in the legend, the hero's turn has come."""
    played = Game(scene(drawing, more, top, rules, seed=seed, **({"h": hero(), "f": foe()} | legend)), gm)
    return played.turn(turn) if turn else played


def kinds(told):
    return [event["type"] for event in told]
