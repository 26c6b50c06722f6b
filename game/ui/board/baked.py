"""The textures and sheets in assets/ground, and which of them a map will need. It does without numpy."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

import msgspec
import pygame
from pygame import Surface

from game.content.kinds import HEROES, KINDS
from game.content.level import Level
from game.folders import ASSETS
from game.grid.terrain import CURRENTS, Cell
from game.ui.ahead import Ahead
from game.ui.art import sprites
from game.ui.art.sprites import Sprite
from game.ui.board.looks import DOORS, GROUNDS, LOOKS, WATERS, Look, painted_as

FOLDER = ASSETS / "ground"
INDEX, NOISE = "sheets.json", "noise"
BAKED_TILE = 128  # pixels to a tile in the baked files
PERIOD = 6  # every texture repeats after this many tiles

Cut = tuple[int, int, int, int, int]  # a piece's left edge in its sheet, its width and height, and its anchor

_CRAG = ("crag_{}", "knob_{}", "flank_{}", "stub_{}", "pillar_{}", "column_{}", "spire_{}")
_CLIFF = ("knob_{}", "ledge_{}", "flank_{}", "stub_{}", "pillar_{}", "column_{}", "lip", "brink")
_FALLS = ("torrent", "plunge", "spray", "brow", "falling")
_WALLS = {"rock": _CRAG, "masonry": ("slate", "coping", "masonry"), "timber": ("roof", "house_front")}
_BUILT = {
    "bridge": ("deck_ew", "deck_ns", "rail"),
    "stairs": ("walkway",),
    "battlements": ("walkway", "masonry", "coping"),
    "rock_face": ("tower_{}", "spire_{}", *_CLIFF),
} | dict.fromkeys(DOORS, ("floor", "door"))


@cache
def _index() -> dict[str, list[Cut]]:
    return msgspec.json.decode((FOLDER / INDEX).read_bytes(), type=dict[str, list[Cut]])


_decoded_textures: Ahead[Surface] = Ahead(lambda name: pygame.image.load(FOLDER / f"{name}.jpg"))
_decoded_sheets: Ahead[Surface] = Ahead(lambda name: pygame.image.load(FOLDER / f"{name}.png"))


def texture(name: str) -> Surface:
    return _decoded_textures.take(name)


@lru_cache(maxsize=1)
def _sheets() -> dict[str, tuple[Sprite, ...]]:
    """All of them together take 8 MB, so they go with `cache.forget_reckonings`."""
    return {}


def sheet(name: str) -> tuple[Sprite, ...]:
    if name not in (sheets := _sheets()):
        whole = _decoded_sheets.take(name)
        sheets[name] = tuple(Sprite(whole.subsurface(left, 0, w, h), (x, y)) for left, w, h, x, y in _index()[name])
    return sheets[name]


def textures_for(look: Look, cells: Iterable[Cell]) -> list[str]:
    return [name for name in wanted(look, cells) if name not in _index()]


def wanted(look: Look, cells: Iterable[Cell]) -> list[str]:
    """The larger textures and sheets that these cells are painted with. One that is missed only loads later."""
    palette = tuple(cells)
    names = [look.ground, look.wilds, *(name for cell in palette for name in _wanted_for(look, cell))]
    names += _CRAG if look.wilds == "stone" else ()
    names += _CLIFF if look.wall == "rock" and len({cell.height for cell in palette}) > 1 else ()
    names += _FALLS if len({cell.height for cell in palette if painted_as(cell) in WATERS}) > 1 else ()
    return list(dict.fromkeys(name.format(look.rock) for name in names))


def _wanted_for(look: Look, cell: Cell) -> Iterator[str]:
    name = painted_as(cell)
    if name in WATERS:
        yield from look.waters[: WATERS.index(name) + 1]
        yield from ("ripple",) if cell.current == CURRENTS[0] else ("rapids", "surge")
    elif name in GROUNDS:
        yield name
    yield from _WALLS[look.wall] if name == "wall" else _BUILT.get(name, ())
    if cell.terrain.light:
        yield "flame"


def read_ahead(level: Level) -> None:
    """Starts to decode the sprites and sheets of a level, for its first frame."""
    look, cells = LOOKS[level.theme], level.layout.cells.values()
    cast = [KINDS[hero] for hero in HEROES if level.starts] + [unit.character for unit in level.units]
    props = (*look.trees, "bush", "flowers", "mushrooms", "pebble", *map(painted_as, cells))
    sprites.read_ahead(props, (character.figure for character in cast))
    _decoded_sheets.expect(name for name in wanted(look, cells) if name in _index() and name not in _sheets())


def read_textures_ahead(level: Level) -> None:
    """They are large until a kit scales them, so this pays only while no kit can be made yet."""
    _decoded_textures.expect([NOISE, *textures_for(LOOKS[level.theme], level.layout.cells.values())])
