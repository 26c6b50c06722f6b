"""Stands trees, obstacles and litter on their tiles, and fills the surround with woods."""

from game.grid.terrain import TERRAINS
from game.ui.art import sprites
from game.ui.board.looks import DOORS, GROUNDS, WALLS
from game.ui.board.patch import Patch
from game.ui.board.survey import Mask, chance, grown

_BUILT = ("ground", "void", "bridge", "stairs", "battlements", "tree", *GROUNDS, *WALLS, *DOORS)
_PROPS = tuple(name for name in TERRAINS if name not in _BUILT)
FOOT = 0.68  # how far down its tile a prop stands


def stand_props(patch: Patch) -> None:
    survey, kit = patch.survey, patch.kit
    reach = patch.area.inflate(4, 4).move(0, 1)
    for x, y in survey.tiles(survey.named(*_PROPS), reach):
        name = survey.land.names[survey.codes[survey.index(x, y)]]
        sprite = kit.prop(name, chance(x, y))
        patch.stand(sprite, x + 0.5, y + FOOT)
        if TERRAINS[name].blocks and not TERRAINS[name].light:
            patch.cast(kit.shadow(0.95, 0.45, 0.22, oval=True), x + 0.62, y + FOOT + 0.04)
    for x, y in survey.tiles(survey.named("tree"), reach):
        # A tree is smaller where its crown would lie over ground that can be walked on.
        size = 0.74 if survey.open[survey.index(x, y - 1)] else 0.9
        _plant(patch, x + 0.5, y + FOOT + 0.08, chance(x, y), size)
    _fringe_water(patch)
    if patch.look.wilds != "stone":
        _plant_wilds(patch)


def stand_pictures(patch: Patch, pictures: dict[str, bytes]) -> None:
    survey = patch.survey
    for code, cell in enumerate(survey.land.grid.palette if pictures else ()):
        if png := pictures.get(cell.terrain.picture):
            for x, y in survey.tiles((survey.codes == code) & survey.on_map, patch.near):
                patch.stand(sprites.custom(png, patch.tile), x + 0.5, y + FOOT, depth=y + 1.5)


def _plant(patch: Patch, x: float, y: float, luck: int, size: float) -> None:
    trees = patch.look.trees
    patch.stand(patch.kit.prop(trees[luck % len(trees)], luck >> 4, size), x, y)
    patch.cast(patch.kit.shadow(1.7 * size, 0.95 * size, 0.3, oval=True), x + 0.26, y + 0.06)


def _fringe_water(patch: Patch) -> None:
    survey = patch.survey
    if not survey.wet.any():
        return
    natural: Mask = (survey.ground == survey.soil) & ~survey.walls & ~grown(survey.named("bridge"))
    share = {"grass": 0.3, "sedge": 0.6}.get(patch.look.ground, 0)
    for x, y in survey.tiles(survey.wet & natural & grown(~survey.wet), patch.near):
        luck = chance(x, y, 3)
        dx, dy = ((1, 0), (-1, 0), (0, 1), (0, -1))[luck & 3]
        bank = survey.index(x + dx, y + dy)
        if survey.wet[bank] or not natural[bank] or survey.heights[bank] != survey.heights[survey.index(x, y)]:
            continue
        if survey.luck[bank] < share * 2:
            patch.stand(patch.kit.prop("reeds", luck >> 2, 0.9), x + 0.5 + dx * 0.5, y + 0.62 + dy * 0.45)
        elif luck & 4:
            patch.stand(patch.kit.prop("pebble", luck >> 3), x + 0.5 + dx * 0.3, y + 0.5 + dy * 0.3)


def _plant_wilds(patch: Patch) -> None:
    """Bushes hem the map in, and trees stand only where their crowns keep off it."""
    survey = patch.survey
    free = ~survey.inside & (survey.soil == GROUNDS.index(patch.look.wilds))
    for x, y in survey.tiles(free, patch.area.inflate(4, 5).move(0, 1)):
        luck = chance(x, y, 5)
        across, down = x + 0.25 + (luck & 15) / 30, y + 0.5 + (luck >> 4 & 15) / 36
        row, column = survey.index(x, y)
        if survey.inside[row - 2 : row + 1, column - 1 : column + 2].any():
            if survey.remoteness[row, column] > 1 or luck >> 8 & 3:
                patch.stand(patch.kit.prop("bush", luck >> 10), across, down + 0.15)
                patch.cast(patch.kit.shadow(0.95, 0.45, 0.22, oval=True), across + 0.1, down + 0.15)
        elif (x + y) % 2 == 0 or luck >> 8 & 3 == 0:
            _plant(patch, across, down, chance(x, y), 1)
