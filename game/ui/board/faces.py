"""Paints tiles of rock face: a cliff seen from the south, as tall as its band of tiles is deep."""

from game.grid.terrain import Tile
from game.ui.board import rock
from game.ui.board.patch import Patch
from game.ui.board.rock import BEHIND, Rank
from game.ui.board.survey import EAST, NORTH, SOUTH, WEST, Survey, chance

_UPPER = (
    Rank("tower", 0.95, 0.1, heave=0.07),
    Rank("column", 1, 0.8, 2, 0.45, 0.14),  # these stand proud of the turf, and break its line
    Rank("spire", 0.4, 0.5, 2, 0.5, 0.25),
)
_ALONE = (Rank("spire", 0.98, 0.1), Rank("pillar", 0.3, 0.1, 2, 0.45, 0.12))
_LOWEST = (Rank("column", 0.55, 0.4, 2, 0.5, 0.2), Rank("stub", 0.12, 0.3, share=0.4, heave=0.08))


def stand_faces(patch: Patch) -> None:
    survey = patch.survey
    for x, y in survey.tiles(survey.faces, patch.area.inflate(4, 6)):
        top, foot = (not survey.faces[survey.index(x, y + dy)] for dy in (-1, 1))
        if survey.wet[survey.index(x, y)]:
            _pour(patch, x, y, top, foot)
        else:
            _build(patch, x, y, top, foot)


def _build(patch: Patch, x: int, y: int, top: bool, foot: bool) -> None:
    survey = patch.survey
    patch.fill("#221e30", (x + 0.04, y + 0.15 * top, 0.96, 1 - 0.15 * top))
    rock.stand_ranks(patch, x, y, SOUTH, _UPPER if not foot else _ALONE if top else _LOWEST, BEHIND)
    if foot:
        patch.cast(patch.kit.shadow(1.6, 1.9, 0.6), x + 0.7, y + 0.95)
        rock.litter_foot(patch, x, y + 1, chance(x, y, 20), 0.25)
    if _is_clifftop(survey, x, y, NORTH):
        rock.overhang(patch, x, y - 1, SOUTH, -0.06, lead=0.5)
    for side, back in ((WEST, EAST), (EAST, WEST)):
        if _is_clifftop(survey, x, y, side):
            rock.overhang(patch, x + side[0], y, back, 0, lead=0.1)


def _is_clifftop(survey: Survey, x: int, y: int, side: Tile) -> bool:
    """Whether the neighbour on that side is dry ground as high as the face."""
    beyond = survey.index(x + side[0], y + side[1])
    dry = not (survey.faces[beyond] or survey.wet[beyond] or survey.walls[beyond])
    return dry and bool(survey.heights[beyond] >= survey.heights[survey.index(x, y)])


def _pour(patch: Patch, x: int, y: int, top: bool, foot: bool) -> None:
    luck, kit = chance(x, y, 20), patch.kit
    patch.cover("torrent", (x, y, 1, 1))
    if top:
        patch.lay(kit.piece("brow", luck), x + 0.5, y + 0.3)
    if foot:
        if patch.survey.wet[patch.survey.index(x, y + 1)]:
            patch.lay(kit.piece("plunge", luck), x + 0.5, y + 1.6)
        patch.stand(kit.piece("spray", luck), x + 0.5, y + 0.8, depth=y - BEHIND + 1.5)
