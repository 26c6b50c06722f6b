"""The text that a new level begins with."""

from pathlib import Path

from game.content.editing.source import written
from game.content.reader import read_level
from game.content.table import SETTINGS

_CLEARING = """\
name = {name}
description = "Goblins have made camp across the stream."

map = '''
TTT..T...~~....T..TT
T........~~~.......T
T..f......~~........
.......T..~~..""..f.
..........~~..".....
.@@.......~~...,,t..
,@@,,,,,,,==,,,,c,..
..........~~...,,,..
......o..~~~........
...""....~~..f.....T
T..."....~~.....o..T
TT......~~~.......TT
TTT..T..~~...T...TTT
'''

[legend]
f = "flowers"
o = "boulder"
c = "campfire"
t = "tent"

[[unit]]
kind = "goblin"
at = [14, 6]

[[unit]]
kind = "goblin archer"
at = [17, 7]
"""


def new_level(name: str) -> str:
    return _CLEARING.format(name=written(name))


def level_for_tiled_map(path: Path) -> str:
    """A level that names the map. It repeats the map's own settings, which a level does not inherit."""
    keys: dict[str, object] = {"name": path.stem}
    if level := read_level(path, advise=False).level:
        usual = type(level)("", level.layout)
        for key in SETTINGS:
            if (value := getattr(level, key)) != getattr(usual, key):
                keys[key] = list(value) if isinstance(value, tuple) else value
    return "".join(f"{key} = {written(value)}\n" for key, value in (keys | {"tiled": path.name}).items())
