"""The order in which a chunk is painted."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.content.level import Level
from game.ui.board import faces, paving, props, rock, soil, walls
from game.ui.board.light import darken_surround
from game.ui.board.patch import Patch

if TYPE_CHECKING:
    from game.ui.board.tiled import TiledPainter


class Painter:
    def __init__(self, level: Level) -> None:
        self._pictures = level.pictures
        self.tiled: TiledPainter | None = None
        if level.tiled and level.own_tiles:
            from game.ui.board import tiled

            self.tiled = tiled.TiledPainter(level)

    def paint(self, patch: Patch) -> Iterator[None]:
        """Yields after each step, so that the work can be spread over frames."""
        yield from self._paint_terrain(patch)
        if self.tiled:
            yield
            self.tiled.paint(patch.surface, patch.left, patch.top, patch.tile, patch.survey.land.grid.changes)

    def _paint_terrain(self, patch: Patch) -> Iterator[None]:
        if not patch.survey.cut(patch.survey.walls, patch.close).all():
            yield from _paint_ground(patch)
        else:
            patch.surface.fill(0)
        props.stand_props(patch)
        props.fringe_water(patch)
        props.sow_corners(patch)
        yield
        yield from props.stand_trees(patch)
        yield from props.plant_wilds(patch)
        yield from rock.stand_cliffs(patch)
        faces.stand_faces(patch)
        walls.cast_shadows(patch)
        patch.drop_shadows()
        yield
        walls.build_ramparts(patch)
        yield from walls.build_walls(patch)
        props.stand_pictures(patch, self._pictures)
        yield
        patch.raise_standing()
        darken_surround(patch)


def _paint_ground(patch: Patch) -> Iterator[None]:
    yield from soil.paint_soils(patch)
    soil.strew(patch)
    yield
    yield from soil.paint_water(patch)
    rock.paint_chasms(patch)
    yield from paving.lay_pavings(patch)
    paving.lay_bridges(patch)
    paving.draw_grid(patch)
    yield
