"""Builds cliffs and walls of rock from ranks of pillars."""

from collections.abc import Iterator

from game.grid.grid import EPSILON, SIDES, STEP_METRES
from game.grid.terrain import Tile
from game.ui.board.looks import GROUNDS, SOILS, painted_as
from game.ui.board.patch import Patch, ramp, strip
from game.ui.board.survey import EAST, NORTH, SOUTH, TURNS, WEST, Survey, chance

_CRAG = ramp((0.5, "#40405000"), (0.55, "#505060ff"), (0.9, "#ffffffff"))
_HIGH_METRES = 3  # a cliff of this height gets a second rank


def ledges(survey: Survey, patch: Patch) -> Iterator[tuple[int, int, Tile]]:
    """Each tile near the patch, with a side on which it has to be climbed."""
    if not survey.land.grid.flat:
        for side, drop in survey.drops.items():
            for x, y in survey.tiles(drop > STEP_METRES + EPSILON, patch.near):
                yield x, y, side


def face_of(survey: Survey, x: int, y: int, side: Tile) -> str:
    """What a ledge is made of: "waterfall", "masonry", "steep_slope", "rock", or "air" under a bridge."""
    cell, here = survey.cell(x, y), survey.index(x, y)
    name, paved = painted_as(cell), survey.ground[here] >= len(SOILS)
    if name == "bridge":
        return "air"
    if cell.climb == "castle_wall" or name in ("stairs", "battlements") or (paved and cell.climb == "rope"):
        return "masonry"
    if survey.wet[here] and not paved and survey.wet[survey.index(x + side[0], y + side[1])]:
        return "waterfall"
    return "steep_slope" if cell.climb == "steep_slope" else "rock"


def stand_cliffs(patch: Patch) -> None:
    survey, kit = patch.survey, patch.kit
    _mark_steps(patch)
    for x, y, side in ledges(survey, patch):
        here, face, luck = survey.index(x, y), face_of(survey, x, y, side), chance(x, y, 20)
        middle = x + 0.5 + side[0] / 2, y + 0.5 + side[1] / 2
        front = y + (1.5 if side == SOUTH else 1.1)
        if face != "waterfall":
            _cast_ledge(patch, x, y, side)
        if face == "rock":
            _cliff(patch, x, y, side, float(survey.drops[side][here]) >= _HIGH_METRES)
        elif face in ("waterfall", "steep_slope"):
            piece = kit.piece(face, luck, turns=TURNS[side])
            patch.stand(piece, *middle, depth=front if face == "waterfall" else y + 0.5)
        if face in ("rock", "steep_slope") and not survey.wet[here]:
            inset = 0.27 if side == SOUTH else 0.2
            turf = kit.dyed("lip", luck % 4, TURNS[side], GROUNDS[survey.ground[here]])
            patch.stand(turf, middle[0] - side[0] * inset, middle[1] - side[1] * inset, depth=y + 1.2)
        if (climb := survey.cell(x, y).climb) in ("rope", "tree"):
            patch.stand(kit.piece(climb, luck, turns=TURNS[side]), *middle, depth=front)


def _mark_steps(patch: Patch) -> None:
    """A rise that can be walked up is a soft shadow under a light line."""
    survey = patch.survey
    for side, drop in () if survey.land.grid.flat else survey.drops.items():
        steps = (drop > 0) & (drop <= STEP_METRES + EPSILON) & ~survey.named("stairs", "bridge") & ~survey.wet
        for x, y in survey.tiles(steps & survey.on_map, patch.area.inflate(2, 2)):
            patch.fill("#fff8d02c", strip(x, y, side, 0.06))
            for width in (0.04, 0.09, 0.16) if sum(side) > 0 else (0.03, 0.07):
                patch.fill("#18183024", strip(x, y, side, 0, width))


def _cast_ledge(patch: Patch, x: int, y: int, side: Tile) -> None:
    across, down, width, height = {
        SOUTH: (0.62, 1.3, 1.3, 0.7),
        EAST: (1.24, 0.7, 0.66, 1.3),
        WEST: (-0.1, 0.56, 0.36, 1.3),
        NORTH: (0.5, -0.06, 1.3, 0.26),
    }[side]
    patch.cast(patch.kit.shadow(width, height, 0.26), x + across, y + down)


def _rank(patch: Patch, size: str, start: tuple[float, float], east: bool, depth: float, count: int = 3, share: float = 1, heave: float = 0.07) -> None:  # fmt: skip
    """Pillars along one tile's length, eastward or southward from `start`. `depth` is how far below its cap each sorts."""
    sheet, seed = f"{size}_{patch.look.rock}", (round(start[0] * 16), round(start[1] * 16))
    for n in range(count):
        luck = chance(*seed, n + 30 * east)
        if (luck & 15) < share * 16:
            along, off = (n + 0.5) / count + ((luck >> 4 & 7) - 3.5) / 90, ((luck >> 7 & 15) / 7.5 - 1) * heave
            x, y = (start[0] + along, start[1] + off) if east else (start[0] + off, start[1] + along)
            patch.stand(patch.kit.piece(sheet, luck >> 11), x, y, y + depth)


def _cliff(patch: Patch, x: int, y: int, side: Tile, high: bool) -> None:
    """The face straddles the edge, and leaves the middle of both tiles clear for figures."""
    if side == SOUTH:
        _rank(patch, "pillar" if high else "stub", (x, y + 0.76), True, 0.2, heave=0.04)
        _rank(patch, "stub" if high else "knob", (x, y + 1.1), True, 0.2, share=0.5 if high else 0.3)
    elif side == NORTH:
        _rank(patch, "knob", (x, y + 0.02), True, 0, heave=0.04)
    else:
        edge = x + 0.5 + side[0] / 2
        _rank(patch, "stub", (edge + side[0] * 0.1, y + 0.02), False, -0.4, share=0.9 if high else 0.3, heave=0.04)
        _rank(patch, "stub", (edge - side[0] * 0.08, y - 0.14), False, 0.1, heave=0.04)


def build_crags(patch: Patch) -> None:
    """Rock walls, which keep inside their own tiles."""
    survey, walls = patch.survey, patch.survey.walls
    if patch.around(walls).any():
        patch.wash(patch.field(patch.around(walls), softness=0.5, rag=0.3), (_CRAG, f"crag_{patch.look.rock}"))
    for x, y in survey.tiles(survey.thickness == 1, patch.near):
        bare = {side for side in SIDES if not walls[survey.index(x + side[0], y + side[1])]}
        if NORTH in bare:
            _rank(patch, "knob", (x, y + 0.1), True, 0, heave=0.05)
        for side in bare & {WEST, EAST}:
            edge = x + 0.5 + side[0] / 2
            _rank(patch, "stub", (edge - side[0] * 0.13, y - 0.06), False, -0.2, heave=0.04)
            _rank(
                patch,
                "stub" if SOUTH in bare else "pillar",
                (edge - side[0] * 0.33, y - 0.3 * (NORTH not in bare)),
                False,
                0.1,
            )
        if SOUTH in bare:
            if NORTH in bare:
                _rank(patch, "pillar", (x, y + 0.34), True, 0.7)
            else:
                _rank(patch, "spire", (x, y - 0.3), True, 1.2, heave=0.12)
                _rank(patch, "pillar", (x, y + 0.3), True, 0.85, share=0.8, heave=0.14)
            _rank(patch, "stub", (x, y + 0.7), True, 0.7, share=0.7)
    if patch.look.rock == "mossy":
        for x, y in survey.tiles((survey.thickness > 1) & (survey.luck < 0.45), patch.near):
            luck = chance(x, y, 21)
            patch.stand(patch.kit.prop("bush", luck), x + 0.2 + (luck & 15) / 25, y + 0.3 + (luck >> 4 & 15) / 30)
