"""Still pictures of a whole level."""

import pygame
from pygame import Rect, Surface

from game.content.level import Level, Placement, Thing
from game.content.secret_rooms import walled_up
from game.grid.grid import Grid
from game.grid.terrain import Tile
from game.ui.art import sprites
from game.ui.art.sprites import Sprite
from game.ui.board.canvases import CHUNK, opaque
from game.ui.board.kit import Kit
from game.ui.board.light import Lighting
from game.ui.board.looks import LOOKS
from game.ui.board.minimap import enlarged, fitted, sketch
from game.ui.board.painter import Painter
from game.ui.board.patch import Patch
from game.ui.board.props import FOOT
from game.ui.board.survey import Land

_PAINTED_PREVIEW_TILES = 5000  # a larger map is sketched, which takes no time
_OBJECT_PROPS = ("chest", "lever", "item")  # doors are part of the landscape, and traps are concealed


def level_picture(level: Level, tile: int, figures: bool = True) -> Surface:
    """The whole map at `tile` pixels to a tile, with what stands on it at the start unless `figures` is False."""
    land = Land(Grid(level.layout), LOOKS[level.theme])
    picture = _painted(level, land, tile, Rect(0, 0, land.grid.width * tile, land.grid.height * tile))
    if figures:
        standing = [(thing.at, [sprites.prop(thing.kind, 0, tile)]) for thing in _objects(level)]
        standing += [(at, sprites.start(tile)) for at in level.starts]
        standing += [(unit.at, _figure(level, unit, tile)) for unit in level.units if not unit.reserve]
        for at, layers in sorted(standing, key=lambda entry: entry[0][1]):
            _stand(picture, layers, at, tile)
    return picture


def preview(level: Level, size: tuple[int, int]) -> Surface:
    """A picture of exactly this size with the whole map in its middle. It gives away no figure or secret room."""
    grid = Grid(level.layout)
    land = Land(grid.changed(dict(walled_up(level, grid))), LOOKS[level.theme])
    width, height = land.grid.width, land.grid.height
    tile = min(size[0] // width, size[1] // height, 96)
    if tile >= 5 and size[0] * size[1] <= _PAINTED_PREVIEW_TILES * tile**2:
        return _painted(level, land, tile, Rect((0, 0), size).move_to(center=(width * tile // 2, height * tile // 2)))
    picture = opaque(size)
    picture.fill(land.look.gloom)
    rect = fitted((width, height), picture.get_rect())
    picture.blit(enlarged(sketch(land, Rect(0, 0, width, height)), rect.size), rect)
    return picture


def _painted(level: Level, land: Land, tile: int, pixels: Rect) -> Surface:
    picture, kit, lighting = opaque(pixels.size), Kit(tile), Lighting(land, level.dark)
    painter = Painter(level)
    for top in range(pixels.top, pixels.bottom, CHUNK):
        for left in range(pixels.left, pixels.right, CHUNK):
            patch = Patch(land, kit, left, top)
            for _ in painter.paint(patch):
                pass
            picture.blit(lighting.shade(patch), (left - pixels.left, top - pixels.top))
    return picture


def _objects(level: Level) -> list[Thing]:
    return [thing for thing in level.things if thing.kind in _OBJECT_PROPS and not thing.find]


def _figure(level: Level, unit: Placement, tile: int) -> list[Sprite]:
    name = unit.character.figure
    return sprites.on_its_base(name, level.pictures.get(name), level.standing(unit.side), tile)


def _stand(picture: pygame.Surface, layers: list[Sprite], at: Tile, tile: int) -> None:
    for image, (x, y) in layers:
        picture.blit(image, (round((at[0] + 0.5) * tile) - x, round((at[1] + FOOT) * tile) - y))
