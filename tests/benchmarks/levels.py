"""The levels that are measured, made from seeds."""

import base64
import random
import shutil
import struct
import zlib
from itertools import product
from typing import NamedTuple

from game.folders import LEVELS

_HEROES = {"A": "Aleena", "E": "Endragoel", "B": "Barghan", "S": "Sivirda", "H": "Tharian", "L": "Alathriel"}
_FOES = ("goblin", "goblin archer", "bandit", "wolf", "crossbowman", "goblin guard")
_LEGEND = '[legend]\no = "boulder"\nc = "campfire"\n"^" = { height = 4 }\n'
_PATCHES = 'TTT""~::,,^#'


class Size(NamedTuple):
    width: int
    height: int
    units: int

    def __str__(self):
        return f"{self.width} x {self.height}, {self.units} units"


SMALL, TENFOLD, LARGEST = Size(32, 24, 12), Size(102, 76, 120), Size(512, 512, 500)


def mirror_rows():
    """A walled yard of 32 x 24, the same from both ends, with the six heroes at each."""
    chance, half = random.Random(3), [["."] * 15 for _ in range(22)]
    for _ in range(12):
        x, y, across = chance.randrange(4, 12), chance.randrange(1, 18), chance.random() < 0.5
        for step in range(chance.randint(3, 4)):
            half[y + step * (not across)][x + step * across] = "#"
    for place, letter in enumerate(_HEROES):
        half[3 + 3 * place][1] = letter
    rows = ("".join(row) for row in half)
    return ["#" * 32, *(f"#{row}{row[::-1].lower()}#" for row in rows), "#" * 32]


def mirror():
    legend = "".join(
        f'{letter} = "{hero}"\n{letter.lower()} = {{ kind = "{hero}", name = "Dark {hero}", side = "enemy" }}\n'
        for letter, hero in _HEROES.items()
    )
    return f'name = "Mirror"\n{_map(mirror_rows())}[legend]\n{legend}'


def _map(rows):
    return "map = '''\n" + "".join(f"{''.join(row)}\n" for row in rows) + "'''\n"


def _country(size, chance):
    rows = [chance.choices(".Toc", (400, 10, 4, 2), k=size.width) for _ in range(size.height)]
    for _ in range(size.width * size.height // 70):
        mark, x, y = chance.choice(_PATCHES), chance.randrange(size.width), chance.randrange(size.height)
        for dx, dy in product(range(chance.randint(2, 5)), range(chance.randint(2, 5))):
            if x + dx < size.width and y + dy < size.height:
                rows[y + dy][x + dx] = mark
    return rows


def country(size, met=None, dark=False, seed=1):
    """Woods, ponds, walls and knolls. `met` units, half of them the party, meet in a clearing; the rest sleep afar."""
    chance = random.Random(seed)
    rows, met = _country(size, chance), met or min(size.units, 12)
    middle_x, middle_y = size.width // 2, size.height // 2
    clearing = list(product(range(middle_x - 8, middle_x + 8), range(middle_y - 4, middle_y + 5)))
    for x, y in clearing:
        rows[y][x] = "."
    party = chance.sample([tile for tile in clearing if tile[0] < middle_x - 2], met // 2)
    foes = chance.sample([tile for tile in clearing if tile[0] > middle_x + 1], met // 2)
    ground = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."]
    afar = [(x, y) for x, y in ground if abs(x - middle_x) > 12 or abs(y - middle_y) > 10]
    heroes = list(_HEROES.values())
    units = [(heroes[n % 6], tile, "") for n, tile in enumerate(party)]
    units += [(_FOES[n % 6], tile, "") for n, tile in enumerate(foes)]
    units += [(chance.choice(_FOES), tile, "alert = false\n") for tile in chance.sample(afar, size.units - met)]
    tables = "".join(f'[[unit]]\nkind = "{kind}"\nat = [{x}, {y}]\n{more}' for kind, (x, y), more in units)
    return f'name = "Country"\ndark = {str(dark).lower()}\n{_map(rows)}{_LEGEND}{tables}'


def write_tiled(folder, size, seed=1):
    """Three compressed layers on the example's tilesets, and units as objects. Gives the map's path."""
    shutil.copytree(LEVELS / "tiled-example", folder, dirs_exist_ok=True)
    chance, count = random.Random(seed), size.width * size.height
    places = chance.sample(range(count), size.units)
    walls = chance.choices((0, 102), (12, 1), k=count)
    for place in places:
        walls[place] = 0
    layers = {
        "grass": chance.choices((1, 2), k=count),
        "paths": chance.choices((0, 3), (5, 1), k=count),
        "walls": walls,
    }
    parts = ['<tileset firstgid="1" source="ground.tsx"/><tileset firstgid="101" source="props.tsx"/>']
    for name, tiles in layers.items():
        data = base64.b64encode(zlib.compress(struct.pack(f"<{count}I", *tiles))).decode()
        parts.append(
            f'<layer name="{name}" width="{size.width}" height="{size.height}">'
            f'<data encoding="base64" compression="zlib">{data}</data></layer>'
        )
    kinds = [*_HEROES.values(), *chance.choices(_FOES, k=size.units - 6)]
    objects = "".join(
        f'<object id="{n}" type="{kind}" x="{place % size.width * 64 + 32}" y="{place // size.width * 64 + 32}"/>'
        for n, (kind, place) in enumerate(zip(kinds, places, strict=True), 1)
    )
    path = folder / "country.tmx"
    path.write_text(
        f'<map orientation="orthogonal" width="{size.width}" height="{size.height}" tilewidth="64" tileheight="64">'
        f'{"".join(parts)}<objectgroup name="units">{objects}</objectgroup></map>'
    )
    return path
