"""The order in which a chunk is painted."""

from collections.abc import Iterator

from game.content.level import Level
from game.ui.board import paving, props, rock, soil, walls
from game.ui.board.light import Lighting
from game.ui.board.patch import Patch


def paint(patch: Patch, level: Level, lighting: Lighting) -> Iterator[None]:
    """Yields after each step, so that the work can be spread over frames."""
    yield from soil.paint_soils(patch)
    soil.strew(patch)
    yield
    yield from soil.paint_water(patch)
    rock.paint_chasms(patch)
    yield from paving.lay_pavings(patch)
    paving.lay_bridges(patch)
    paving.draw_grid(patch)
    yield
    props.stand_props(patch)
    props.fringe_water(patch)
    yield
    props.stand_trees(patch)
    props.plant_wilds(patch)
    yield
    rock.stand_cliffs(patch)
    walls.cast_shadows(patch)
    patch.drop_shadows()
    yield
    walls.build_ramparts(patch)
    yield from walls.build_walls(patch)
    props.stand_pictures(patch, level.pictures)
    yield
    patch.raise_standing()
    lighting.darken_surround(patch)
