"""Between typed words and commands."""

import re
import shlex
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.battle import commands as c
from game.content.kinds import HEROES, KINDS
from game.content.level import ENEMY, PARTY, Placement
from game.grid.terrain import Tile
from game.names import did_you_mean, keyword, spoken
from game.rules.spells import SPELLS

Words = Sequence[str]
COMPASS = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}
_HEADINGS = {name.replace("-", ""): name for name in COMPASS}
_HEADINGS |= {"".join(word[0] for word in name.split("-")): name for name in COMPASS}
_JOINTS = frozenset(("with", "from", "to", "on", "at", "then"))


class MistypedError(Exception):
    """The words do not have the form that the verb takes."""


def number(word: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,9},?", word):
        raise MistypedError
    return int(word.rstrip(","))


def tile(words: Words) -> Tile:
    parts = " ".join(words).replace(",", " ").split()
    if len(parts) != 2:
        raise MistypedError
    return number(parts[0]), number(parts[1])


def name(words: Words) -> str:
    """Quotes may be left out."""
    if not words:
        raise MistypedError
    return " ".join(words)


def target(words: Words) -> c.Target:
    try:
        return tile(words)
    except MistypedError:
        return name(words)


def heading(words: Words) -> tuple[str, int] | None:
    """A direction of the compass and a number of tiles, if that is what the words are."""
    counted = len(words) > 1 and re.fullmatch("[0-9]{1,9}", words[-1])
    way = _HEADINGS.get(keyword(" ".join(words[:-1] if counted else words)).replace("_", ""))
    return (way, int(words[-1]) if counted else 1) if way else None


def _split(words: Words, joint: str) -> tuple[Words, str]:
    places = [place for place, word in enumerate(words) if word.casefold() == joint and place]
    return (words[: places[-1]], name(words[places[-1] + 1 :])) if places else (words, "")


def _attack(kind: type[c.Strike | c.Shoot], words: Words) -> c.Command:
    aim, weapon = _split(words, "with")
    return kind(target(aim), weapon)


def _cast(words: Words) -> c.Command:
    length = 2 if len(words) > 1 and keyword(name(words[:2])) in SPELLS else 1
    rest = words[length:]
    return c.Cast(name(words[:length]), target(rest[1:] if rest[1:] and rest[0].casefold() in ("on", "at") else rest))


def _take(words: Words) -> c.Command:
    item, source = _split(words, "from")
    return c.Take(name(item), source)


def _give(words: Words) -> c.Command:
    item, friend = _split(words, "to")
    return c.Give(name(item), friend) if friend else c.Give(name(words[:1]), name(words[1:]))


def _bare(command: c.Command) -> Callable[[Words], c.Command]:
    def parse(words: Words) -> c.Command:
        if words:
            raise MistypedError
        return command

    return parse


def _sneak(words: Words) -> c.Command:
    if [word.casefold() for word in words] not in ([], ["on"], ["off"]):
        raise MistypedError
    return c.Sneak(not words or words[0].casefold() == "on")


def _add(words: Words) -> c.Command:
    rest, side = _split(words, "for")
    kind = keyword(name(rest[:-2]))
    if kind not in KINDS:
        raise c.RefusedError("no_kind", f'There is no kind called "{spoken(kind)}".{did_you_mean(kind, KINDS)}')
    side = keyword(side) or (PARTY if kind in HEROES else ENEMY)
    return c.Add(Placement(KINDS[kind].kind, side, tile(rest[-2:]), KINDS[kind]))


def _call(words: Words) -> c.Command:
    if len(words) < 3:
        raise MistypedError
    return c.Call(name(words[:-2]), words[-2], number(words[-1]))


class Verb(NamedTuple):
    form: str
    meaning: str
    parse: Callable[[Words], c.Command]


VERBS = {
    "move": Verb("move X Y", "walk or swim to column X, row Y", lambda words: c.Move(tile(words))),
    "climb": Verb("climb X Y", "climb to a tile beside you", lambda words: c.Climb(tile(words))),
    "jump": Verb("jump X Y", "jump down, and take the fall", lambda words: c.Jump(tile(words))),
    "strike": Verb("strike NAME [with WEAPON]", "attack a neighbour", lambda words: _attack(c.Strike, words)),
    "shoot": Verb("shoot NAME [with WEAPON]", "shoot or throw", lambda words: _attack(c.Shoot, words)),
    "cast": Verb("cast SPELL NAME", "cast a spell on someone, or on me; Fireball also takes X Y", _cast),
    "wield": Verb("wield WEAPON", "take a weapon in hand", lambda words: c.Wield(name(words))),
    "drop": Verb("drop ITEM", "put something down", lambda words: c.Drop(name(words))),
    "take": Verb("take ITEM [from NAME]", "pick up or loot something within reach", _take),
    "give": Verb("give ITEM to NAME", "hand something to a neighbour", _give),
    "drink": Verb("drink [NAME]", "drink a potion, or give a neighbour it", lambda words: c.Drink(" ".join(words))),
    "use": Verb("use X Y", "open, shut, pull or untie what is there", lambda words: c.Use(tile(words))),
    "pick": Verb("pick X Y, or pick NAME", "pick a lock or a pocket", lambda words: c.Pick(target(words))),
    "force": Verb("force X Y", "break a lock, noisily", lambda words: c.Force(tile(words))),
    "search": Verb("search", "look for traps and secrets within 6 m", _bare(c.Search())),
    "sneak": Verb("sneak [off]", "start or stop sneaking", _sneak),
    "end": Verb("end", "end the turn", _bare(c.End())),
}
RULINGS = {
    "dice": Verb("dice 5 2 3", "give the next faces", lambda words: c.SetDice(tuple(map(number, words)))),
    "put": Verb("put NAME X Y", "move anyone anywhere", lambda words: c.Put(name(words[:-2]), tile(words[-2:]))),
    "hurt": Verb("hurt NAME POINTS", "wound, or below 0 heal", lambda w: c.Hurt(name(w[:-1]), number(w[-1]))),
    "add": Verb("add KIND X Y [for SIDE]", "bring a unit on", _add),
    "call": Verb("call NAME SKILL DR", "call for a check", _call),
}


def _target(target: c.Target) -> str:
    if not isinstance(target, str):
        return "{} {}".format(*target)
    # Quotes are noise to a screen reader, so they are left out wherever the line reads the same without.
    plain = re.fullmatch(r"[^\W\d][\w,-]*( [\w,-]+)*", target) and _JOINTS.isdisjoint(target.casefold().split())
    return target if plain else shlex.quote(target)


def typed(command: c.Command) -> str:
    """The command as one would type it in text mode."""
    verb = type(command).__name__.lower()
    match command:
        case c.Move(to=tile) | c.Climb(to=tile) | c.Jump(to=tile) | c.Use(at=tile) | c.Force(at=tile):
            return f"{verb} {_target(tile)}"
        case c.Strike(target, weapon) | c.Shoot(target, weapon):
            return f"{verb} {_target(target)}" + (f" with {_target(weapon)}" if weapon else "")
        case c.Cast(spell, target):
            return f"cast {_target(spoken(spell))} {_target(target)}"
        case c.Wield(weapon=word) | c.Drop(item=word) | c.Drink(target=word):
            return f"{verb} {_target(word)}"
        case c.Pick(target):
            return f"pick {_target(target)}"
        case c.Take(item, source):
            return f"take {_target(item)}" + (f" from {_target(source)}" if source else "")
        case c.Give(item, target):
            return f"give {_target(item)} to {_target(target)}"
        case c.Sneak(on=False):
            return "sneak off"
    return verb
