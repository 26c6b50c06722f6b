"""How each theme and each terrain is painted."""

from typing import NamedTuple

from game.grid.terrain import Cell

Colour = tuple[int, int, int]
Light = tuple[float, float, float]  # red, green and blue gains


class Look(NamedTuple):
    ground: str  # the soil that "ground" means
    trees: tuple[str, ...]
    ambient: Light
    gloom: Colour  # what the surround fades into
    wilds: str = "grass"  # the soil beyond the map's edge
    wall: str = "rock"  # or "masonry" or "timber"
    rock: str = "mossy"  # the baked set of pillars
    bank: str = "#a8966c"
    waters: tuple[str, str] = ("shallows", "water")  # the textures of shallow and deep water


LOOKS = {
    "forest": Look("grass", ("oak", "pine", "oak"), (0.8, 0.85, 0.93), (13, 24, 30)),
    "cave": Look("stone", ("stalagmite",), (0.92, 0.92, 1.0), (13, 12, 21), "stone", rock="bare", bank="#7c7470"),
    "town": Look("cobbles", ("oak",), (0.86, 0.87, 0.95), (17, 23, 31), wall="timber"),
    "castle": Look("yard", ("pine", "oak"), (0.86, 0.88, 0.96), (15, 20, 32), wall="masonry"),
    "marsh": Look(
        "sedge",
        ("dead_tree", "oak", "dead_tree"),
        (0.82, 0.88, 0.93),
        (18, 30, 33),
        "sedge",
        bank="#6e6444",
        waters=("bog", "mere"),
    ),
}

# The length and the half width, in tiles, of each kind of rock pillar.
PILLARS = {
    "knob": (0.12, 0.3),
    "ledge": (0.03, 0.17),
    "stub": (0.24, 0.18),
    "flank": (0.26, 0.16),
    "pillar": (0.46, 0.21),
    "column": (0.68, 0.25),
    "spire": (1.1, 0.33),
    "tower": (1.9, 0.3),
}

# Soils blend into each other along ragged edges; pavings are laid on them, square with the grid.
WATERS = ("shallows", "water")
SOILS = ("stone", "cobbles", "yard", "sedge", "grass", "dirt", "rough", "mud", "undergrowth", *WATERS)
PAVINGS = ("floor", "planks", "carpet")
GROUNDS = SOILS + PAVINGS
WALLS = ("wall", "cave_mouth")
DOORS = ("door", "open_door")

_MAP_COLOURS: dict[str, Colour] = {
    "stone": (134, 118, 102),
    "cobbles": (140, 132, 122),
    "yard": (124, 104, 78),
    "sedge": (88, 108, 68),
    "grass": (88, 126, 66),
    "dirt": (152, 122, 88),
    "rough": (126, 116, 98),
    "mud": (88, 68, 50),
    "undergrowth": (58, 100, 54),
    "shallows": (98, 166, 162),
    "water": (44, 108, 152),
    "floor": (140, 138, 144),
    "planks": (156, 114, 72),
    "carpet": (144, 48, 54),
    "bridge": (178, 140, 92),
    "stairs": (176, 172, 170),
    "battlements": (176, 168, 150),
    "rock_face": (84, 80, 92),
    "door": (206, 142, 66),
    "open_door": (166, 128, 84),
    "wall": (60, 58, 72),
    "cave_mouth": (20, 16, 26),
    "tree": (36, 72, 46),
    "flowers": (108, 140, 84),
}


def painted_as(cell: Cell) -> str:
    return cell.terrain.like or cell.terrain.name


def map_colour(cell: Cell, look: Look) -> Colour:
    """The one colour that stands for a cell when the map is drawn very small."""
    name = painted_as(cell)
    if name == "void":
        return look.gloom
    if cell.terrain.light:
        return 255, 200, 104
    if name == "tree" and look.ground == "stone":
        name = "wall"
    return _MAP_COLOURS.get(name) or ((92, 80, 72) if cell.terrain.blocks else _MAP_COLOURS[look.ground])
