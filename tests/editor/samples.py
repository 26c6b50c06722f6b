"""Levels as people write them, and random edits of them."""
# ruff: noqa: W291

import re
from pathlib import Path

from game.content.editing import pieces, shapes
from game.content.editing.draft import LEVEL, Draft
from game.content.editing.fields import CAUSES, GOALS, fields, value_of
from game.content.editing.painting import Coat, paint, resize
from game.content.editing.source import Source, listed
from game.grid.terrain import SURFACES, TERRAINS

COMMENTED = """\
# note 1: the top
Name = 'The Ford'   # note 2

map = '''
    ############  
    #A@..~~..^^#
    #B@..==..gg#
    #..........#
    #...+......#
    ########
''' # note 3

# note 4
[Legend]
A = "Aleena" # note 5
B = { kind = "Barghan", melee = 6 }
g = "goblin"
"^" = { terrain = "ground", height = 10 } # note 6

[[unit]] # note 7
name = "Grik"
kind = "goblin"
at = [ 8,3 ] # note 8
behavior = "patrol"
patrol = [
  [8, 3], # note 9
  # note 10
  [6, 3]
]
gear = "long sword"
d20.strength = 12 # note 11

# note 12
[[object]]
kind = "chest"
at = [9, 4]
contains = ["amulet", # note 13
  "knife"]

[object.trap] # note 14
spot = 8

[[unit]]
  kind = "wolf"
  at = [7, 4]
  follow = "grik" # note 15

[objective]
goal = "fetch" # note 16
item = "amulet"
area = [1, 1, 2, 2]

[[trigger]]
on = "enter"
area = [[5, 2], [6, 2]] # note 17
say = [["Grik", "Halt!"], "He means it."]
alert = "Grik"

[[trigger.change]] # note 18
area = [5, 2]
terrain = "water"
# note 19"""

TERSE = (
    'legend.g = "goblin" # note 1\n'
    'map = "@...\\n.\\"..\\n...g"\n'
    'unit = [{ kind = "wolf", at = [2, 0], d20.dodge = 3, d20.parry = 4 }]\n'
    'trigger = { on = "start", say = "Go." } # note 2\n'
)
RAGGED = 'map = """\n  ###\n ##@##\n##...##\n#..k..#\n#######"""\n[legend.k] # note 1\nkind = "knight"\n'
TEXTS = {
    "commented": COMMENTED,
    "windows": "\ufeff" + COMMENTED.replace("\n", "\r\n"),
    "old mac": COMMENTED.replace("\n", "\r"),
    "terse": TERSE,
    "ragged": RAGGED,
}


def draft_of(text=COMMENTED):
    return Draft(Source(text), Path("/nowhere/level.toml"))


def notes(text):
    return sorted(re.findall(r"# note \d+", text))


def random_edit(rng, draft):
    """Raises Refused."""

    def tile():
        return rng.randrange(draft.size[0]), rng.randrange(draft.size[1])

    standing = [subject for sort in ("unit", "object", "start") for subject in draft.subjects(sort)]
    written = [subject for sort in ("unit", "object", "objective", "trigger") for subject in draft.subjects(sort)]
    way = rng.randrange(12)
    if way < 2:
        runs = rng.choice((shapes.rectangle(shapes.between(tile(), tile())), shapes.flood(draft.level.layout, tile())))
        height = Coat(height=rng.randint(-3, 12), climb=rng.choice(SURFACES))
        return paint(draft, runs, rng.choice((height, Coat(rng.choice(list(TERRAINS.values()))))))
    if way == 2:
        return resize(draft, *(rng.randint(-1, 2) for _ in range(4)))
    if way == 3:
        stamp = rng.choice((("unit", "goblin"), ("start", ""), ("object", "door"), ("object", "item")))
        return pieces.place(draft, *stamp, tile())
    if way == 4 and standing:
        return rng.choice((pieces.move, pieces.duplicate))(draft, rng.choice(standing), tile())
    if way == 5 and standing + written:
        return pieces.delete(draft, rng.choice(standing + written))
    if way == 6:
        sort, kinds = rng.choice((("objective", GOALS), ("trigger", CAUSES)))
        return pieces.add(draft, sort, rng.choice(list(kinds)))
    subject = rng.choice([LEVEL, *filter(draft.address, written)])
    field = rng.choice([field for field in fields(draft, subject) if field.keys])
    old, option = value_of(draft, subject, field.keys), rng.choice(list(field.options) or [None])
    words = rng.choice(("Örn", "it's \"so\" \\ # = '''", "Goblin"))
    values = {
        "name": words,
        "text": words + "\nmore",
        "flag": True,
        "whole": rng.randint(*field.span),
        "one": option,
        "many": rng.choice(([*listed(old), option or "key"], listed(old)[1:])),
        "area": [list(tile()), list(tile())],
        "route": [list(tile()) for _ in range(rng.randint(1, 3))],
        "lines": rng.choice(([*listed(old), ["Grik", words]], listed(old)[::-1])),
        "part": None if old else field.sample,
        "add": [*listed(old), field.sample],
    }
    keeps = field.keys in (("goal",), ("on",)) or rng.random() < 0.8
    return pieces.change(draft, subject, field.keys, values[field.control] if keeps else None)
