"""Builds walls of masonry and timber, ramparts, battlements and doors."""

from collections.abc import Callable, Iterator

from game.grid.grid import SIDES, STEP_METRES
from game.grid.terrain import Tile
from game.ui.board import rock
from game.ui.board.looks import DOORS
from game.ui.board.patch import Box, Patch, strip
from game.ui.board.paving import INK
from game.ui.board.survey import EAST, NORTH, SOUTH, WEST, chance

_TOP = 0.36  # the share of a wall's tile that shows its top, where the rest shows its south face
_LINE, _KERB = 0.03, 0.13
_SHADE, _GLEAM = "#14102a", "#fff4dc"


def cast_shadows(patch: Patch) -> None:
    survey = patch.survey
    for x, y in survey.tiles(survey.thickness == 1, patch.close):
        patch.cast(patch.kit.shadow(1.36, 1.3, 0.2), x + 0.65, y + 0.63)


def build_walls(patch: Patch) -> Iterator[None]:
    survey = patch.survey
    if patch.look.wall == "rock":
        rock.build_crags(patch)
    else:
        for x, y in survey.tiles(survey.walls, patch.area):
            _build_wall(patch, x, y)
    yield
    for x, y in survey.tiles(survey.named("cave_mouth"), patch.area.inflate(4, 6)):
        size = 1 if survey.faces[survey.index(x, y)] else 0.8
        patch.stand(patch.kit.prop("cave_mouth", 0, size), x + 0.5, y + 0.98, depth=y + 1.6)
    for x, y in survey.tiles(survey.named(*DOORS), patch.close):
        held = {side: _holds_door(patch, x + side[0], y + side[1]) for side in SIDES}
        sideways = held[NORTH] + held[SOUTH] > held[WEST] + held[EAST]
        variant = 2 * sideways + bool(survey.named("open_door")[survey.index(x, y)])
        patch.stand(patch.kit.piece("door", variant), x + 0.5, y + 0.5, depth=y + 1.5)


def _holds_door(patch: Patch, x: int, y: int) -> int:
    here = patch.survey.index(x, y)
    return 2 if patch.survey.walls[here] else int(not patch.survey.open[here] or patch.survey.named(*DOORS)[here])


def _build_wall(patch: Patch, x: int, y: int) -> None:
    survey, timber = patch.survey, patch.look.wall == "timber"

    def top_of(dx: int, dy: int = 0) -> float:
        """How much of a neighbouring tile shows a wall's top."""
        wall, below = (survey.walls[survey.index(x + dx, y + dy + n)] for n in (0, 1))
        return 0 if not wall else 1 if below else _TOP

    top = top_of(0)
    if top < 1:
        _build_face(patch, x, y, timber)
    patch.cover("roof" if timber else "slate", (x, y, 1, top))
    if timber:
        _pitch_roof(patch, x, y, top)
    else:
        _cope(patch, x, y, top, top_of)
    for side in (WEST, EAST):
        left, _, width, _ = strip(x, y, side, 0.09)
        if (start := top_of(side[0])) < top:
            patch.fill(_GLEAM + "58" if side == WEST else _SHADE + "58", (left, y + start, width, top - start))
        if start == 0 or start < top:
            patch.fill(INK, (strip(x, y, side, _LINE)[0], y + start, _LINE, 1 - start))
    if not top_of(0, -1):
        patch.fill(_GLEAM + "58", strip(x, y, NORTH, 0.08))
        patch.fill(INK, strip(x, y, NORTH, _LINE))
    if top < 1:
        patch.fill(_GLEAM + "60", (x + _LINE, y + top - 0.05, 1 - _LINE, 0.035))
        patch.fill(INK + "c0", (x, y + top - 0.015, 1, _LINE))


def _cope(patch: Patch, x: int, y: int, top: float, top_of: Callable[[int, int], float]) -> None:
    """A pale kerb round a dark top tells a wall from a floor."""
    for dx, left in ((-1, x), (1, x + 1 - _KERB)):
        if (start := top_of(dx, 0)) < top:
            start = max(0, start - _KERB)
            patch.cover("coping", (left, y + start, _KERB, top - start))
        if not top_of(dx, -1):
            patch.cover("coping", (left, y, _KERB, _KERB))
    if not top_of(0, -1):
        patch.cover("coping", (x, y, 1, _KERB))
    if top < 1:
        patch.cover("coping", (x, y + top - _KERB, 1, _KERB))


def _build_face(patch: Patch, x: int, y: int, timber: bool) -> None:
    face, luck = (x, y + _TOP, 1, 1 - _TOP), chance(x, y, 40)
    if timber:
        patch.surface.set_clip(patch.rect(face))
        patch.lay(patch.kit.piece("house_front", 3 + luck % 2 if x % 2 else luck % 3), x + 0.5, y + 0.5)
        patch.surface.set_clip(None)
    else:
        patch.cover("masonry", face)
        if x % 3 == 0:
            patch.lay(patch.kit.piece("wall_trim", x // 3), x + 0.5, y + 0.5)
    _shade_face(patch, face)


def _shade_face(patch: Patch, face: Box) -> None:
    x, y, width, height = face
    for share in (0.1, 0.18, 0.28):
        patch.fill(_SHADE + "24", (x, y, width, height * share))
        patch.fill(_SHADE + "18", (x, y + height * (1 - share), width, height * share))
    patch.fill(INK, (x, y + height - _LINE, width, _LINE))


def _pitch_roof(patch: Patch, x: int, y: int, top: float) -> None:
    """A solid block of wall is a house, whose roof has a ridge and a far side."""
    survey = patch.survey
    north, south = (survey.run(survey.walls, x, y, side) for side in (NORTH, SOUTH))
    rows = (y - 1, y + 1)
    solid = any(
        all(survey.walls[survey.index(x + i, j)] for i in (0, dx) for j in (y, row)) for dx in (-1, 1) for row in rows
    )
    if solid:
        ridge = (south - north + _TOP) / 2 - 0.15
        if ridge > 0:
            patch.fill(_SHADE + "50", (x, y, 1, min(top, ridge)))
        if 0 <= ridge < top - 0.1 and north + south < 7:
            patch.fill(INK, (x, y + ridge, 1, 0.15))
            patch.fill("#b87450", (x, y + ridge + 0.025, 1, 0.095))
        elif top == 1 and chance(x, y, 41) % 7 == 0:
            patch.lay(patch.kit.piece("roof_trim", 0 if ridge > 0 else chance(x, y)), x + 0.5, y + 0.5)


def build_ramparts(patch: Patch) -> None:
    """Ledges of masonry, and the merlons on battlements."""
    survey = patch.survey
    built = [ledge for ledge in rock.ledges(patch) if rock.face_of(survey, *ledge) == "masonry"]
    for x, y, side in built:
        if side == SOUTH:
            over_stairs = survey.named("stairs")[survey.index(x, y + 1)]
            patch.cover("masonry", face := strip(x, y, side, 0.2, 0.16 if over_stairs else 0.42))
            _shade_face(patch, face)
        elif side != NORTH:
            left, top, width, _ = strip(x, y, side, 0, 0.24)
            patch.cover("masonry", face := (left, top + 0.1, width, 1.1))
            patch.fill(_SHADE + ("80" if side == EAST else "38"), (*face[:3], 1))
            patch.fill(INK, (strip(x, y, side, -0.22, 0.25)[0], top + 0.1, _LINE, 1.1))
    for x, y, side in built:
        inset = 0.2 if side == SOUTH else 0
        if not survey.named("stairs")[survey.index(x, y)]:
            patch.cover("coping", strip(x, y, side, inset + 0.13, -inset))
            patch.fill(_GLEAM + "a0", strip(x, y, side, inset + 0.06, -inset))
            patch.fill(INK + "60", strip(x, y, side, inset + 0.15, -inset - 0.13))
        patch.fill(INK, strip(x, y, side, inset + _LINE / 2, _LINE / 2 - inset))
    for x, y in survey.tiles(survey.named("battlements"), patch.close):
        for dx, dy in _parapets(patch, x, y):
            for along in (-0.25, 0.25):
                across, down = (dx * 0.37, along + 0.08) if dx else (along, -0.36 if dy < 0 else 0.28)
                patch.stand(patch.kit.piece("merlon"), x + 0.5 + across, y + 0.5 + down)


def _parapets(patch: Patch, x: int, y: int) -> list[Tile]:
    """Merlons face each drop or, on level ground, stand along the line that the battlements make."""
    survey = patch.survey
    beyond = {side: survey.index(x + side[0], y + side[1]) for side in SIDES}
    exposed = [side for side in SIDES if survey.drop(x, y, side) > STEP_METRES or not survey.inside[beyond[side]]]
    joined = {side for side in SIDES if survey.named("battlements")[beyond[side]]}
    if exposed or (joined & {NORTH, SOUTH} and joined & {WEST, EAST}):
        return exposed
    return [WEST] if joined & {NORTH, SOUTH} else [SOUTH]
