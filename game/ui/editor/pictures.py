"""The small pictures of the palettes and the lists."""

import pygame
from pygame import Surface

from game.content.editing.draft import Draft
from game.content.figures import FIGURES
from game.content.level import Level
from game.grid.grid import Layout
from game.grid.terrain import CURRENTS, TERRAINS, Cell
from game.names import keyword
from game.ui import theme
from game.ui.art import sprites
from game.ui.board.picture import level_picture
from game.ui.cache import interface_cache, scenery_cache

# These are cut from a landscape painted for the purpose: what stands north, beside and south of each.
_SETTINGS = {
    **{name: (name,) * 3 for name in ("ground", "grass", "dirt", "rough", "mud", "undergrowth", "shallows", "water")},
    **{name: (name,) * 3 for name in (*CURRENTS[1:], "floor", "planks", "carpet")},
    "bridge": ("water", "bridge", "water"),
    "rock_face": ("ground", "rock_face", "ground"),
    "stairs": ("floor", "floor", "floor"),
    "battlements": ("floor", "battlements", "ground"),
    **dict.fromkeys(("wall", "door", "open_door", "cave_mouth"), ("wall", "wall", "ground")),
}
_ACROSS, _TILE = 7, 64
_TREES = {"cave": "stalagmite", "marsh": "dead_tree"}


def palette(draft: Draft) -> list[str]:
    """The terrains and currents, the most used first."""
    first = ("ground", "dirt", "wall", "tree", "water", "bridge", "undergrowth", "rough", "door", "floor")
    return list(
        dict.fromkeys((*first, *_SETTINGS, *(name for name in draft.definitions.terrains if name != "void"), "void"))
    )


def terrain(draft: Draft, name: str, px: int) -> Surface:
    """`name` is a terrain or a current."""
    own = draft.definitions.terrains.get(name)
    png = draft.definitions.pictures.get(own.picture) if own else None
    return _swatch(draft.level.theme, (own and own.like) or name, png, px)


def figure(draft: Draft, name: str, px: int) -> Surface | None:
    """`name` is a unit, a kind or a figure."""
    characters = {keyword(unit.name): unit.character for unit in draft.level.units} | draft.definitions.kinds
    drawn = characters[keyword(name)].figure if keyword(name) in characters else keyword(name)
    return portrait(draft, drawn, px)


def portrait(draft: Draft, drawn: str, px: int) -> Surface | None:
    if png := draft.definitions.pictures.get(drawn):
        return _fitted(sprites.custom(png, px).image, px)
    return sprites.portrait(drawn, px) if drawn in FIGURES else None


def thing(draft: Draft, kind: str, px: int) -> Surface:
    if kind == "door":
        return terrain(draft, "door", px)
    return (
        _secret_door(draft.level.theme, px) if kind == "secret_door" else _fitted(sprites.prop(kind, 0, px).image, px)
    )


def named(draft: Draft, sort: str, name: object, px: int) -> Surface | None:
    """For a field's option."""
    if not (sort and name and isinstance(name, str)):
        return None
    if sort == "terrain":
        return terrain(draft, keyword(name), px) if draft.definitions.named_cell(name) else None
    if sort == "figure":
        return figure(draft, name, px)
    item = draft.definitions.gear.get(keyword(name))
    return sprites.icon(item.model if item else name, px)


@interface_cache
def _fitted(image: Surface, px: int) -> Surface:
    image = image.subsurface(image.get_bounding_rect(24) or image.get_rect())
    factor = px / max(image.size)
    return pygame.transform.smoothscale(image, [max(1, round(side * factor)) for side in image.size])


@interface_cache
def _secret_door(look: str, px: int) -> Surface:
    picture = _swatch(look, "wall", None, px).copy()
    eye = sprites.glyph("eye_shut", px * 2 // 3, theme.ACTIVE)
    picture.blit(eye, eye.get_rect(center=picture.get_rect().center))
    return picture


@interface_cache
def _swatch(look: str, name: str, png: bytes | None, px: int) -> Surface:
    row, column = divmod(list(_SETTINGS).index(name if name in _SETTINGS else "ground"), _ACROSS)
    part = _sheet(look).subsurface((3 * column + 1) * _TILE, (3 * row + 1) * _TILE, _TILE, _TILE)
    picture = pygame.transform.smoothscale(part, (px, px))
    if name == "void":
        picture.fill(theme.WELL)
    elif png or (name not in _SETTINGS and name in TERRAINS):
        prop = _TREES.get(look, "oak") if name == "tree" else name
        image = _fitted((sprites.custom(png, px) if png else sprites.prop(prop, 0, px)).image, px * 9 // 10)
        picture.blit(image, image.get_rect(center=picture.get_rect().center))
    elif name in CURRENTS:
        wave = sprites.glyph("arrow_down", px // 4, theme.MOVEMENT)
        strength = CURRENTS.index(name)
        for n in range(strength):
            picture.blit(wave, ((px - strength * wave.width) // 2 + n * wave.width, px * 3 // 8))
    return picture


@scenery_cache
def _sheet(look: str) -> Surface:
    letters = {name: chr(ord("a") + n) for n, name in enumerate(_SETTINGS)}
    rows = [""] * (3 * -(-len(_SETTINGS) // _ACROSS))
    for n, (name, (north, beside, south)) in enumerate(_SETTINGS.items()):
        for y, three in enumerate(([north] * 3, [beside, name, beside], [south] * 3), n // _ACROSS * 3):
            rows[y] += "".join(letters[each] for each in three)
    cells = {
        letter: Cell(TERRAINS[name]) if name in TERRAINS else Cell(TERRAINS["water"], current=name)
        for name, letter in letters.items()
    }
    layout = Layout(tuple(row.ljust(3 * _ACROSS, "a") for row in rows), cells)
    return level_picture(Level("", layout, theme=look), _TILE, figures=False)
