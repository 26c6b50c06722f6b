"""Builds cliffs and walls of rock from ranks of pillars."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.grid.grid import EPSILON, SIDES, STEP_METRES
from game.grid.terrain import Tile
from game.ui.board.looks import GROUNDS, PILLARS, SOILS, painted_as
from game.ui.board.patch import Patch, ramp, strip
from game.ui.board.survey import EAST, NORTH, SOUTH, TURNS, WEST, Survey, chance, grown

_Pillar = tuple[str, int, float, float, float]  # its sheet and variant, where it stands, and its depth


class Rank(NamedTuple):
    """A row of pillars along one side of a tile."""

    sheet: str
    inset: float  # how far their caps are inside the tile's edge
    layer: float  # added to a cap's y to decide what covers what
    number: int = 3
    share: float = 1  # the chance that each one is there
    heave: float = 0.05  # how far a cap may stray from the line
    lift: float = 0  # how far north the whole rank is moved


# A cliff straddles the edge, and leaves the middle of both tiles clear for figures.
_LOW_CLIFF = {
    SOUTH: (Rank("pillar", 0.22, 0.2), Rank("knob", -0.2, 0.2, share=0.2)),
    NORTH: (Rank("ledge", -0.02, -0.6, 4, heave=0.03),),
    EAST: (Rank("flank", -0.06, -0.4, 4, heave=0.04), Rank("stub", 0.1, 0, share=0.8, lift=0.14)),
}
_HIGH_CLIFF = {
    SOUTH: (Rank("column", 0.26, 0.2), Rank("flank", -0.02, 0.2, share=0.35, heave=0.1)),
    NORTH: _LOW_CLIFF[NORTH],
    EAST: (Rank("flank", -0.15, -0.6, 4, heave=0.04, lift=-0.1), Rank("pillar", 0.06, -0.1, lift=0.2)),
}
# A wall keeps inside its own tiles.
_THIN_CRAG = {
    SOUTH: (
        Rank("column", 0.8, 0.8, 2, heave=0.1),
        Rank("pillar", 0.56, 0.7, share=0.6, heave=0.1),
        Rank("stub", 0.28, 0.7, share=0.4),
    ),
    NORTH: (Rank("knob", 0.12, 0, 2, heave=0.08), Rank("knob", 0.36, 0, 2, heave=0.08)),
    EAST: (
        Rank("flank", 0.12, -0.4, heave=0.06),
        Rank("knob", 0.4, 0.2, 2, heave=0.1),
        Rank("pillar", 0.26, 0, 2, 0.7, 0.1, 0.24),
    ),
}
_THICK_CRAG = _THIN_CRAG | {
    SOUTH: (
        Rank("spire", 1.4, 1.2, 2, heave=0.14),
        Rank("column", 0.9, 0.9, heave=0.16),
        Rank("pillar", 0.54, 0.7, share=0.55, heave=0.1),
        Rank("stub", 0.26, 0.7, share=0.4),
    )
}
_HIGH_METRES = 3
BEHIND = 3  # a cliff is part of the ground, so it is drawn before whatever stands within so many rows
_CRAG = ramp((0.5, "#40405000"), (0.55, "#505060ff"), (0.9, "#ffffffff"))
_ABYSS = ramp((0.3, "#08081200"), (0.55, "#080812a0"), (0.9, "#080812f4"))


def ledges(patch: Patch) -> Iterator[tuple[int, int, Tile]]:
    """Each tile near the patch, with a side on which it has to be climbed."""
    for side, drop in patch.survey.drops.items():
        for x, y in patch.survey.tiles(drop > STEP_METRES + EPSILON, patch.area.inflate(6, 6)):
            yield x, y, side


def face_of(survey: Survey, x: int, y: int, side: Tile) -> str:
    """What a ledge is made of: "waterfall", "masonry", "steep_slope", "rock", or "air" under a bridge."""
    cell, here = survey.cell(x, y), survey.index(x, y)
    name, paved = painted_as(cell), survey.ground[here] >= len(SOILS)
    if name == "bridge":
        return "air"
    if cell.climb == "castle_wall" or name in ("stairs", "battlements") or (paved and cell.climb == "rope"):
        return "masonry"
    below = survey.index(x + side[0], y + side[1])
    if survey.wet[here] and not paved and (survey.wet[below] or survey.chasm[below]):
        return "waterfall"
    return "steep_slope" if cell.climb == "steep_slope" else "rock"


def paint_chasms(patch: Patch) -> None:
    survey = patch.survey
    if patch.around(survey.chasm).any():
        spanned = survey.chasm | (survey.named("bridge") & grown(survey.chasm) & ~survey.wet)
        patch.wash(patch.field(patch.around(spanned), softness=0.7, rag=0.4), (_ABYSS, None))


def stand_cliffs(patch: Patch) -> Iterator[None]:
    survey, kit = patch.survey, patch.kit
    _mark_steps(patch)
    for x, y, side in ledges(patch):
        here, face, luck = survey.index(x, y), face_of(survey, x, y, side), chance(x, y, 20)
        middle = x + 0.5 + side[0] / 2, y + 0.5 + side[1] / 2
        back = y - BEHIND
        front = back + (1.5 if side == SOUTH else 1.1)
        if face != "waterfall":
            _cast_ledge(patch, x, y, side)
        elif survey.wet[survey.index(x + side[0], y + side[1])]:
            patch.lay(
                kit.piece("plunge", luck, turns=TURNS[side]), middle[0] + side[0] * 0.7, middle[1] + side[1] * 0.7
            )
        if face == "rock":
            ranks = _HIGH_CLIFF if survey.drop(x, y, side) >= _HIGH_METRES else _LOW_CLIFF
            stand_ranks(patch, x, y, side, ranks[EAST if side == WEST else side], BEHIND)
            if side == SOUTH:
                litter_foot(patch, x, y + 1, luck, 0.47)
        elif face in ("waterfall", "steep_slope"):
            piece = kit.piece(face, luck, turns=TURNS[side])
            patch.stand(piece, *middle, depth=front if face == "waterfall" else back + 0.5)
        if face in ("rock", "steep_slope") and not survey.wet[here]:
            overhang(patch, x, y, side, 0.23 if side == SOUTH else 0.08 if side == NORTH else 0.14)
        if (climb := survey.cell(x, y).climb) in ("rope", "tree") and survey.on_map[here]:
            patch.stand(kit.piece(climb, luck, turns=TURNS[side]), *middle, depth=front)
        yield


def litter_foot(patch: Patch, x: int, y: int, luck: int, down: float) -> None:
    """Fallen stones and ferns break up the line where a cliff meets the ground."""
    here = patch.survey.index(x, y)
    if luck & 1 and not patch.survey.chasm[here]:
        green = luck & 2 and GROUNDS[patch.survey.ground[here]] in ("grass", "sedge")
        piece = patch.kit.piece("fern" if green else "rubble", luck >> 4, 0.8)
        patch.stand(piece, x + (0.1 if luck & 4 else 0.88), y + down, depth=y - BEHIND + 0.6)


def overhang(patch: Patch, x: int, y: int, side: Tile, inset: float, lead: float = 0) -> None:
    ground = GROUNDS[patch.survey.ground[patch.survey.index(x, y)]]
    turf = patch.kit.dyed("lip" if side == SOUTH else "brink", chance(x, y) % 4, TURNS[side], ground)
    patch.stand(
        turf,
        x + 0.5 + side[0] * (0.5 - inset),
        y + 0.5 + side[1] * (0.5 - inset),
        depth=y - BEHIND + lead + (1.05 if side == SOUTH else 0.86),
    )


def _mark_steps(patch: Patch) -> None:
    """A rise that can be walked up is a low bank of turf, or a kerb where it is paved."""
    survey = patch.survey
    for side, drop in survey.drops.items():
        if not patch.shows(drop > 0):
            continue
        steps = (drop > 0) & (drop <= STEP_METRES + EPSILON) & ~survey.named("stairs", "bridge") & ~survey.wet
        for x, y in survey.tiles(steps & survey.on_map, patch.close):
            if survey.named("stairs", "bridge")[survey.index(x + side[0], y + side[1])]:
                continue
            if survey.ground[survey.index(x, y)] < len(SOILS):
                rise = patch.kit.piece("rise", chance(x, y), turns=TURNS[side])
                patch.lay(rise, x + 0.5 + side[0] / 2, y + 0.5 + side[1] / 2)
            else:
                patch.fill("#fff8d038", strip(x, y, side, 0.05))
                patch.fill("#18183070", strip(x, y, side, 0, 0.11 if side == SOUTH else 0.04))


def _cast_ledge(patch: Patch, x: int, y: int, side: Tile) -> None:
    """The light comes from the north-west, and a higher cliff throws a longer shadow."""
    if patch.survey.named("stairs")[patch.survey.index(x + side[0], y + side[1])]:
        return  # it would hide the steps
    more = min(round(patch.survey.drop(x, y, side) / 2) - 1, 3) * 0.2 if sum(side) > 0 else 0
    across, down, width, height = {
        SOUTH: (0.64, 1.34 + more / 2, 1.5, 0.9 + more),
        EAST: (1.3 + more / 2, 0.74, 0.9 + more, 1.5),
        WEST: (-0.14, 0.6, 0.6, 1.5),
        NORTH: (0.5, -0.06, 1.5, 0.5),
    }[side]
    patch.cast(patch.kit.shadow(width, height, 0.44), x + across, y + down)


def stand_ranks(patch: Patch, x: int, y: int, side: Tile, ranks: tuple[Rank, ...], behind: float = 0) -> None:
    for sheet, variant, across, down, depth in _pillars(x, y, side, ranks, patch.look.rock):
        patch.stand(patch.kit.piece(sheet, variant), across, down, depth - behind)


@lru_cache(maxsize=512)
def _pillars(x: int, y: int, side: Tile, ranks: tuple[Rank, ...], rock: str) -> list[_Pillar]:
    """Remembered, since each chunk within two tiles asks."""
    pillars = []
    for order, rank in enumerate(ranks):
        sheet, length = f"{rank.sheet}_{rock}", PILLARS[rank.sheet][0]
        for n in range(rank.number):
            luck = chance(x, y, 100 + TURNS[side] * 32 + order * 4 + n)
            if (luck & 15) >= rank.share * 16:
                continue
            along = (n + 0.5) / rank.number + ((luck >> 4 & 7) - 3.5) / 70
            out = 0.5 + sum(side) * (0.5 - rank.inset + ((luck >> 7 & 15) / 7.5 - 1) * rank.heave)
            across, cap = (x + out, y + along - rank.lift) if side[0] else (x + along, y + out)
            pillars.append((sheet, luck >> 11, across, cap + length / 2, cap + rank.layer))
    return pillars


def build_crags(patch: Patch) -> None:
    survey, walls = patch.survey, patch.survey.walls
    if patch.shows(walls):
        patch.wash(patch.field(patch.around(walls), softness=0.5, rag=0.3), (_CRAG, f"crag_{patch.look.rock}"))
    for x, y in survey.tiles(survey.thickness == 1, patch.near):
        bare = [side for side in SIDES if not walls[survey.index(x + side[0], y + side[1])]]
        for side in bare:
            ranks = _THIN_CRAG if NORTH in bare else _THICK_CRAG
            stand_ranks(patch, x, y, side, ranks[EAST if side == WEST else side])
        if not bare:
            patch.stand(patch.kit.piece(f"knob_{patch.look.rock}", chance(x, y), 1.3), x + 0.5, y + 0.6)
