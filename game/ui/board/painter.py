"""The order in which a chunk is painted."""

from collections.abc import Iterator

from game.content.level import Level
from game.ui.board import props, soil
from game.ui.board.light import Lighting
from game.ui.board.patch import Patch


def paint(patch: Patch, level: Level, lighting: Lighting) -> Iterator[None]:
    """Yields after each step, so that the work can be spread over frames."""
    yield from soil.paint_soils(patch)
    soil.strew(patch)
    yield
    yield from soil.paint_water(patch)
    for x, y in patch.survey.tiles(patch.survey.walls, patch.area):
        patch.cover("floor", (x, y, 1, 1))
    props.stand_props(patch)
    props.stand_pictures(patch, level.pictures)
    yield
    patch.drop_shadows()
    patch.raise_standing()
    lighting.darken_surround(patch)
