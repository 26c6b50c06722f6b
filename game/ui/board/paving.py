"""Paints what is laid square with the grid: floors, carpets, stairs, bridges, and the grid itself."""

from collections.abc import Iterator

from game.grid.grid import SIDES, STEP_METRES
from game.ui.board.looks import DOORS, GROUNDS, PAVINGS, SOILS
from game.ui.board.patch import Box, Patch, strip
from game.ui.board.survey import EAST, NORTH, SOUTH, WEST

INK = "#1d1724"
_STEPS = 3  # to a tile of stairs
_SMALLEST_GRID_TILE = 16


def lay_pavings(patch: Patch) -> Iterator[None]:
    survey = patch.survey
    for name in PAVINGS:
        paved = survey.ground == GROUNDS.index(name)
        for x, y in survey.tiles(paved, patch.area):
            rampart = name == "floor" and survey.cell(x, y).climb == "castle_wall"
            patch.cover("walkway" if rampart else name, (x, y, 1, 1))
            for side in SIDES:
                if not paved[survey.index(x + side[0], y + side[1])]:
                    _hem(patch, name, x, y, side)
        yield
    for texture, names in (("floor", DOORS), ("walkway", ("battlements",))):
        for x, y in survey.tiles(survey.named(*names), patch.area):
            patch.cover(texture, (x, y, 1, 1))
    for x, y in survey.tiles(survey.named("stairs"), patch.area):
        _lay_stairs(patch, x, y)


def _hem(patch: Patch, name: str, x: int, y: int, side: tuple[int, int]) -> None:
    if name == "carpet":
        patch.fill("#5a1628", strip(x, y, side, 0.13))
        patch.fill("#d0a050", strip(x, y, side, 0.09, -0.045))
    if name != "floor" or patch.survey.ground[patch.survey.index(x + side[0], y + side[1])] < len(SOILS):
        patch.fill(INK + "90", strip(x, y, side, 0.03))


def _lay_stairs(patch: Patch, x: int, y: int) -> None:
    """The steps lie across the way that the ground rises, and each one's lower edge is dark."""
    survey = patch.survey

    def fall(side: tuple[int, int]) -> float:
        down, up = (survey.drop(x, y, s) for s in (side, (-side[0], -side[1])))
        return down * (abs(down) <= STEP_METRES) - up * (abs(up) <= STEP_METRES)

    down = max((SOUTH, EAST, WEST, NORTH), key=fall)
    patch.cover("walkway", (x, y, 1, 1))
    for n in range(_STEPS):
        edge = n / _STEPS
        patch.fill("#2a2440" + ("38", "20", "08")[n], strip(x, y, down, edge + 1 / _STEPS, -edge))
        patch.fill("#221c34d0", strip(x, y, down, edge + 0.11, -edge))
        patch.fill("#fff4e0b0", strip(x, y, down, edge + 0.15, -edge - 0.11))
    for side in ((down[1], down[0]), (-down[1], -down[0])):
        if not survey.named("stairs")[survey.index(x + side[0], y + side[1])]:
            patch.fill(INK + "c0", strip(x, y, side, 0.035))


def lay_bridges(patch: Patch) -> None:
    survey = patch.survey
    bridges = survey.named("bridge")
    spans = [(x, y, bool(survey.spans_east[survey.index(x, y)])) for x, y in survey.tiles(bridges, patch.near)]
    for x, y, _ in spans:
        patch.cast(patch.kit.shadow(1.2, 1.2, 0.2), x + 0.6, y + 0.72)
    patch.drop_shadows()
    for x, y, east in spans:
        patch.cover("deck_ew" if east else "deck_ns", (x, y, 1, 1))
        for dx, dy in SIDES:
            if bridges[survey.index(x + dx, y + dy)]:
                continue
            if bool(dx) == east:
                patch.cover("deck_ew" if east else "deck_ns", strip(x, y, (dx, dy), 0, 0.25))
                patch.fill(INK + "b0", strip(x, y, (dx, dy), -0.23, 0.265))
            else:
                patch.stand(patch.kit.piece("rail", 0 if east else 1), x + 0.5 + dx * 0.47, y + 0.5 + dy * 0.48)


def draw_grid(patch: Patch) -> None:
    survey, area = patch.survey, patch.area
    if patch.tile < _SMALLEST_GRID_TILE or not survey.cut(survey.inside, area).any():
        return
    boxes: list[Box]
    ink, width = "#10141c2c", max(1, patch.tile // 64) / patch.tile
    if survey.cut(survey.inside, area).all():
        boxes = [(x, area.top, width, area.h) for x in range(area.left, area.right)]
        boxes += [(area.left, y, area.w, width) for y in range(area.top, area.bottom)]
    else:
        boxes = [strip(x, y, side, width) for x, y in survey.tiles(survey.inside, area) for side in (WEST, NORTH)]
    for box in boxes:
        patch.fill(ink, box)
