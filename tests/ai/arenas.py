"""Mirrored maps made from a seed, on which two levels of play meet on equal terms."""

import random
from pathlib import Path

from game.content.reader import parse_level

HEROES = ("Aleena", "Endragoel", "Barghan", "Sivirda", "Tharian", "Alathriel")
OTHERS = ("goblin", "goblin archer", "goblin chieftain", "goblin shaman", "crossbowman", "guard", "knight", "wolf")


def arena(seed, mixed=False):
    """The six heroes against their doubles or, with `mixed`, any six against theirs."""
    rng = random.Random(seed)
    half, height = rng.randint(11, 18), rng.randint(16, 26)
    rows = [["."] * half for _ in range(height)]
    for _ in range(half * height // rng.randint(18, 45)):
        x, y, terrain = rng.randrange(3, half), rng.randrange(height), rng.choice('####TT"')
        for _ in range(rng.randint(1, 5)):
            rows[y][x] = terrain
            dx, dy = rng.choice(((0, 1), (1, 0), (0, -1), (-1, 0)))
            x, y = min(max(x + dx, 3), half - 1), min(max(y + dy, 0), height - 1)
    # One row stays open, so that the sides can always meet.
    rows[rng.randrange(height)] = ["."] * half
    kinds = rng.choices(HEROES + OTHERS, k=6) if mixed else rng.sample(HEROES, 6)
    units = [
        f'[[unit]]\nname = "{side} {number}"\nkind = "{kind}"\nside = "{side}"\nat = [{x}, {y}]'
        for number, (kind, y) in enumerate(zip(kinds, rng.sample(range(height), 6), strict=True))
        for side, x in (("party", 1), ("enemy", 2 * half - 2))
    ]
    drawing = "\n".join("".join(row + row[::-1]) for row in rows)
    text = f"map = '''\n{drawing}\n'''\n[legend]\n'\"' = 'undergrowth'\n" + "\n".join(units)
    reading = parse_level(text, Path(f"arena-{seed}.toml"))
    assert reading.level, reading.errors
    return reading.level
