"""Paints the natural ground: soils with ragged edges, water and its banks, and the small things that grow."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from game.grid.terrain import CURRENTS
from game.ui.board.looks import SOILS, WATERS
from game.ui.board.patch import Patch, Ramp, ramp
from game.ui.board.survey import chance

# A ramp runs from outside a soil (0) over its edge (0.5) to well inside (1).
_SUNK = ramp((0.1, "#f0f0b000"), (0.47, "#f0f0b050"), (0.5, "#a8a0a8ff"), (0.56, "#d8d4d8ff"), (0.95, "#ffffffff"))
_RAISED = ramp((0.3, "#00001000"), (0.47, "#00001050"), (0.5, "#ffffe8ff"), (0.6, "#ffffffff"))
_BLENDED = ramp((0.3, "#ffffff00"), (0.42, "#e0e0e060"), (0.5, "#f0f0f0ff"), (0.7, "#ffffffff"))
_SODDEN = ramp((0.15, "#ffffff00"), (0.46, "#ffffff78"), (0.49, "#9890a0ff"), (0.62, "#ffffffff"))
_EDGES = {"dirt": _SUNK, "mud": _SODDEN, "rough": _BLENDED}
_DABS = ramp(
    *((0.0, "#10203444"), (0.27, "#10203436"), (0.29, "#10203420"), (0.43, "#10203418"), (0.45, "#10203400")),
    *((0.58, "#f0dc9800"), (0.6, "#f0dc980e"), (0.75, "#f0dc9812"), (0.77, "#f0dc981e"), (1.0, "#f0dc9822")),
)
_SHALLOWS = ramp((0.45, "#ffffff00"), (0.48, "#ffffffff"), (1, "#e4f0f8ff"))
_DEEP = ramp(
    (0.42, "#ffffff00"),
    (0.47, "#ffffff30"),
    (0.51, "#ffffff98"),
    (0.62, "#ffffffb8"),
    (0.86, "#ffffffe8"),
    (1, "#ecf0f8ff"),
)
_FOAM = ramp(
    *((0.44, "#e2f4ec00"), (0.47, "#e2f4ecc0"), (0.5, "#e2f4ec98"), (0.53, "#e2f4ec00")),
    *((0.65, "#c8f0ec00"), (0.67, "#c8f0ec50"), (0.69, "#c8f0ec00")),
)
_WHITE_WATER = ramp((0.04, "#ffffff00"), (0.25, "#ffffff38"), (0.5, "#ffffff78"), (1, "#ffffffff"))

# The sheets strewn on each soil, and how many of each there are to a tile.
_STREWN: dict[str, tuple[tuple[str, float], ...]] = {
    "grass": (("scuff", 0.05), ("clover", 0.14), ("tuft", 1.3), ("blossom", 0.26), ("grit", 0.07)),
    "sedge": (("scuff", 0.1), ("clover", 0.1), ("tuft", 1.5), ("puddle", 0.06)),
    "dirt": (("grit", 0.45),),
    "stone": (("grit", 0.6), ("glowcap", 0.05)),
    "yard": (("grit", 0.2), ("tuft", 0.1)),
    "cobbles": (("tuft", 0.06),),
    "rough": (("rubble", 4),),
    "mud": (("puddle", 0.7),),
    "undergrowth": (("thicket", 4),),
}
SMALLEST_STREWN_TILE = 24  # below this, only what tells the player something is strewn
_TELLING = ("rough", "undergrowth")


def paint_soils(patch: Patch) -> Iterator[None]:
    """Yields between coats, each of which may have to load a texture."""
    soil = patch.around(patch.survey.soil)
    kinds = np.flatnonzero(np.bincount(patch.survey.cut(patch.survey.soil, patch.close).ravel()))
    dry = [SOILS[kind] for kind in kinds if SOILS[kind] not in WATERS]
    # The lowest coat has to be the same in every chunk, or edges would differ from one to the next.
    lowest = patch.look.ground
    whole = len(dry) == len(kinds) == 1
    patch.cover(dry[0] if whole else lowest)
    yield
    for name in dry:
        if name != lowest and not whole:
            field = patch.field(soil == SOILS.index(name), rag=1.35)
            yield
            patch.wash(field, (_EDGES.get(name, _RAISED), name))
            yield
    dabs = patch.field(patch.around(patch.survey.luck), softness=1.7)
    dabs += patch.noise(0.26, shift=2.3)
    patch.wash(dabs, (_DABS, None))
    yield


def paint_water(patch: Patch) -> Iterator[None]:
    survey = patch.survey
    if not patch.shows(survey.wet):
        return
    wet = patch.around(survey.wet)
    shore = patch.field(wet, softness=0.9, rag=0.75)
    yield
    patch.wash(shore, (_bank(patch.look.bank), None), (_SHALLOWS, patch.look.waters[0]))
    yield
    if patch.shows(deep := survey.soil == SOILS.index("water")):
        patch.wash(patch.field(patch.around(deep), softness=0.9, rag=0.75), (_DEEP, patch.look.waters[1]))
        yield
    wildness = survey.land.currents[patch.around(survey.codes)] * wet / (len(CURRENTS) - 1)
    if wildness.any():
        patch.wash(patch.field(wildness) * (shore * 2 - 1).clip(0, 1), (_WHITE_WATER, "rapids"))
        yield
    patch.wash(shore, (_FOAM, None))


@cache
def _bank(sand: str) -> Ramp:
    return ramp((0.12, "#181c1800"), (0.21, "#181c1860"), (0.24, sand), (0.3, sand), (0.47, "#4c443e"))


def strew(patch: Patch) -> None:
    survey, tile, blits = patch.survey, patch.tile, []
    soils, (left, top) = survey.cut(survey.soil, patch.close).tolist(), patch.close.topleft
    # No piece reaches more than half a tile from its anchor.
    reaching = patch.surface.get_rect().inflate(tile, tile).collidepoint
    for x, y in survey.tiles(~survey.wet & ~survey.walls & (survey.remoteness < 3), patch.close):
        name = SOILS[soils[y - top][x - left]]
        if tile >= SMALLEST_STREWN_TILE or name in _TELLING:
            for sheet, variant, across, down in _strewn(name, x, y):
                if reaching(at := patch.pixel(across, down)):
                    image, anchor = patch.kit.piece(sheet, variant)
                    blits.append((image, (at[0] - anchor[0], at[1] - anchor[1])))
    patch.surface.fblits(blits)


@lru_cache(maxsize=1024)
def _strewn(soil: str, x: int, y: int) -> list[tuple[str, int, float, float]]:
    """Each piece's sheet, variant and place. Remembered, since each chunk within a tile asks."""
    pieces = []
    for salt, (sheet, density) in enumerate(_STREWN[soil]):
        for n in range(int(density + chance(x, y, salt + 1) / 65536)):
            luck = chance(x, y, 10 + salt * 8 + n)
            across, down = (luck & 31) / 32, (luck >> 5 & 31) / 32
            if soil in _TELLING:
                across, down = (n % 2 + across * 0.8) / 2, (n // 2 + down * 0.8) / 2 + 0.1
            pieces.append((sheet, luck >> 10, x + 0.12 + across * 0.76, y + 0.12 + down * 0.76))
    return pieces
