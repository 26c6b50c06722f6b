"""Stands trees, obstacles and litter on their tiles, and fills the surround with woods."""

from collections.abc import Iterator

import numpy as np
from pygame import Rect

from game.grid.grid import SIDES
from game.grid.terrain import TERRAINS
from game.ui.art import sprites
from game.ui.board.looks import DOORS, GROUNDS, WALLS
from game.ui.board.patch import Patch
from game.ui.board.soil import SMALLEST_STREWN_TILE
from game.ui.board.survey import EAST, NORTH, SOUTH, WEST, Mask, chance, grown

_BUILT = ("ground", "void", "bridge", "stairs", "battlements", "rock_face", "tree", *GROUNDS, *WALLS, *DOORS)
_PROPS = tuple(name for name in TERRAINS if name not in _BUILT)
_LINED_UP = ("fence", "stakes")  # these have a second picture, for a line that runs north and south
_CAMP = 8  # a fire with a tent in a square this wide round it has supper on a spit
_SOWN, _SOWN_AT_EDGES = 0.08, 0.32  # the share of corners
_SMALL_THINGS = (("bush", 0.7), ("bush", 0.55), ("mushrooms", 0.7), ("flowers", 0.7), ("flowers", 0.7), ("pebble", 1))
FOOT = 0.68  # how far down its tile a prop stands


def stand_props(patch: Patch) -> None:
    survey = patch.survey
    for x, y in survey.tiles(survey.named(*_PROPS), patch.near):
        name = survey.land.names[survey.codes[survey.index(x, y)]]
        picture = f"{name}_north" if name in _LINED_UP and _runs_north(patch, name, x, y) else name
        patch.stand(patch.kit.prop(picture, chance(x, y)), x + 0.5, y + FOOT)
        if name == "campfire" and survey.cut(survey.named("tent"), Rect(x, y, 1, 1).inflate(_CAMP, _CAMP)).any():
            patch.stand(patch.kit.prop("spit", 0), x + 0.5, y + FOOT, depth=y + FOOT + 0.01)
        if TERRAINS[name].blocks and not TERRAINS[name].light:
            patch.cast(patch.kit.shadow(0.95, 0.45, 0.22, oval=True), x + 0.62, y + FOOT + 0.04)


def stand_trees(patch: Patch) -> Iterator[None]:
    """Yields after each, which may have to load its picture."""
    survey = patch.survey
    for x, y in survey.tiles(survey.named("tree"), patch.area.inflate(4, 4).move(0, 1)):
        # A tree is smaller where its crown would lie over ground that can be walked on.
        size = 1.2 if patch.look.wilds == "stone" else 0.86 if survey.open[survey.index(x, y - 1)] else 1
        patch.lay(patch.kit.piece("roots", chance(x, y)), x + 0.5, y + 0.6)
        _plant(patch, x + 0.5, y + FOOT + 0.04, chance(x, y), size)
        yield


def sow_corners(patch: Patch) -> None:
    """Small things grow where tiles meet, clear of the figures, and more thickly along woods and walls."""
    survey = patch.survey
    if patch.tile < SMALLEST_STREWN_TILE:
        return
    for x, y in survey.tiles(survey.meadow & (survey.luck < _SOWN_AT_EDGES), patch.close):
        row, column = survey.index(x, y)
        if survey.luck[row, column] >= _SOWN and survey.open[row - 2 : row + 2, column - 2 : column + 2].all():
            continue
        four = np.s_[row - 1 : row + 1, column - 1 : column + 1]
        if survey.meadow[four].all() and len(set(survey.heights[four].flat)) == 1:
            luck = chance(x, y, 7)
            name, size = _SMALL_THINGS[luck % len(_SMALL_THINGS)]
            patch.stand(patch.kit.prop(name, luck >> 4, size), x + (luck >> 8 & 7) / 28 - 0.12, y + 0.1)


def stand_pictures(patch: Patch, pictures: dict[str, bytes]) -> None:
    survey = patch.survey
    for code, cell in enumerate(survey.land.grid.palette if pictures else ()):
        if png := pictures.get(cell.terrain.picture):
            for x, y in survey.tiles((survey.codes == code) & survey.on_map, patch.near):
                patch.stand(sprites.custom(png, patch.tile), x + 0.5, y + FOOT, depth=y + 1.7)


def fringe_water(patch: Patch) -> None:
    survey = patch.survey
    if not patch.around(survey.wet).any():
        return
    natural: Mask = (survey.ground == survey.soil) & ~survey.walls & ~survey.faces & ~grown(survey.named("bridge"))
    for x, y in survey.tiles(survey.wet & natural & grown(~survey.wet), patch.near):
        for dx, dy in SIDES:
            bank, luck = survey.index(x + dx, y + dy), chance(x + 3 * dx, y + 3 * dy, 3)
            if survey.wet[bank] or not natural[bank] or survey.heights[bank] != survey.heights[survey.index(x, y)]:
                continue
            if survey.heights[survey.index(x, y - 1)] > survey.heights[bank]:
                continue  # the foot of a cliff
            along = (luck >> 8) / 426 - 0.3
            if (luck & 31) < 32 * {"grass": 0.26, "sedge": 0.6}.get(GROUNDS[survey.soil[bank]], 0):
                place = x + 0.5 + dx * 0.52 + dy * along, y + 0.62 + dy * 0.45 + dx * along
                patch.stand(patch.kit.prop("reeds", luck >> 5), *place)
            elif (luck & 31) > 26:
                patch.stand(patch.kit.prop("pebble", luck >> 5), x + 0.5 + dx * 0.4, y + 0.5 + dy * 0.4)


def plant_wilds(patch: Patch) -> Iterator[None]:
    """Bushes hem the map in and crown its crags. Trees stand only where their crowns keep off the open ground."""
    survey = patch.survey
    if patch.look.wilds == "stone":
        return
    crags = survey.walls if patch.look.wall == "rock" else survey.walls & False
    free = ~survey.inside & ~survey.chasm & ~survey.faces & (survey.soil == GROUNDS.index(patch.look.wilds)) | crags
    for x, y in survey.tiles(free, patch.area.inflate(4, 4).move(0, 1)):
        luck, (row, column) = chance(x, y, 5), survey.index(x, y)
        across, down = x + 0.25 + (luck & 15) / 30, y + 0.5 + (luck >> 4 & 15) / 36
        if crags[row, column] and not crags[row + 1, column]:
            if luck >> 8 & 3 == 0:  # at the foot of the face
                patch.stand(patch.kit.prop("bush", luck >> 10, 0.7), across, y + 1.02, depth=y + 1.55)
        elif not free[row - 2 : row + 1, column - 1 : column + 2].all():
            if free[row - 1, column] or not crags[row, column] or luck >> 8 & 1:
                size = 1.15 if luck >> 9 & 1 else 0.9
                patch.stand(patch.kit.prop("bush", luck >> 10, size), across, down + 0.1, depth=down + 0.3)
                patch.cast(patch.kit.shadow(0.95, 0.45, 0.22, oval=True), across + 0.1, down + 0.1)
        elif (x + y) % 2 == 0 or luck >> 8 & 3 == 0:
            _plant(patch, across, down - 0.2 * bool(crags[row, column]), chance(x, y), 1)
        yield


def _runs_north(patch: Patch, name: str, x: int, y: int) -> bool:
    same = patch.survey.named(name)
    joined = {side for side in SIDES if same[patch.survey.index(x + side[0], y + side[1])]}
    return bool(joined & {NORTH, SOUTH}) and not joined & {WEST, EAST}


def _plant(patch: Patch, x: float, y: float, luck: int, size: float) -> None:
    trees = patch.look.trees
    patch.stand(patch.kit.prop(trees[luck % len(trees)], luck >> 4, size), x, y)
    patch.cast(patch.kit.shadow(1.7 * size, 0.95 * size, 0.3, oval=True), x + 0.26, y + 0.06)
