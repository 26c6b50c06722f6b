"""The map under the figures: chunks that are painted once, a little each frame, and then only copied."""

import time
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from game import allocator
from game.content.level import Level
from game.grid.grid import Grid
from game.grid.terrain import TILE_METRES
from game.ui import pacing
from game.ui.ahead import WORKER
from game.ui.board import baked, rota, standins
from game.ui.board.camera import Camera
from game.ui.board.canvases import CHUNK
from game.ui.board.chunks import Chunk, Chunks, Key, keys
from game.ui.board.kit import Kit
from game.ui.board.light import Lamp, Lighting, reach_of, with_whole_roofs
from game.ui.board.looks import DOORS, LOOKS
from game.ui.board.motion import Motion, animate, motions
from game.ui.board.painter import Painter
from game.ui.board.patch import Patch, squares_under
from game.ui.board.survey import Land, Mask, window

_CLOSE_TILE = 96  # pixels: from here on textures are large, and freed memory is given back to make room
_EVERYWHERE = np.ones((1, 1), np.bool_)
_INFLUENCE = 10  # how many tiles away a changed cell can alter the picture


class Landscape:
    def __init__(self, level: Level) -> None:
        self._painter = Painter(level)
        self._lighting = Lighting(Land(Grid(level.layout), LOOKS[level.theme]), level.dark)
        self._kit, self._chunks = Kit(0), Chunks(0, (0, 0))
        self._origin = (0, 0)  # the camera's, in the last frame
        self._warmed = Rect()  # the chunks in view when textures were last asked for
        self._settled: rota.Wanted | None = None  # chunks that are known to be finished

    def set_grid(self, grid: Grid) -> None:
        """Repaints round the cells that differ from the last grid's."""
        old = self._lighting.land
        if grid is old.grid:
            return
        new = self._lighting.land = Land(grid, old.look)
        if self._lighting.sight is not None and self._lighting.sight.shape != grid.codes.shape:
            self._lighting.sight = None
        changed, rebuilt = _differences(old, new)
        furthest = max(old.lights.max(), new.lights.max(), *(metres for _, metres in self._lighting.carried))
        self._unlight(self._chunks.near(changed, int(furthest // TILE_METRES) + 3))
        for chunk in self._chunks.kept.values():
            chunk.painting = None
        for chunk in self._chunks.near(rebuilt, _INFLUENCE):
            chunk.patch, chunk.lit = None, False
        for chunk in self._chunks.near(changed, 1):
            chunk.patch, chunk.pressing = None, True

    def set_sight(self, mask: Mask | None) -> None:
        """Fogs the tiles that are False in a mask of [y, x]. With None, everything is in sight."""
        mask = None if mask is None else with_whole_roofs(self._lighting.land, mask)
        old, self._lighting.sight = self._lighting.sight, mask
        changed = np.not_equal(True if old is None else old, True if mask is None else mask)
        if changed.any():
            self._unlight(self._chunks.near(changed, 1))

    def set_lights(self, lights: Iterable[Lamp]) -> None:
        """The lights that are carried: the tile of each, and how many metres it reaches."""
        old, self._lighting.carried = self._lighting.carried, frozenset(lights)
        if moved := [reach_of(lamp) for lamp in old ^ self._lighting.carried]:
            kept, tiles = self._chunks.kept, self._chunks.tiles
            self._unlight(chunk for key, chunk in kept.items() if tiles(key, 2).collidelist(moved) >= 0)

    def rest(self) -> None:
        """Lets go of what textures it can spare, and asks for no more until there is something to paint."""
        self._kit.warm_up(())
        self._warmed = Rect()

    def _unlight(self, chunks: Iterable[Chunk]) -> None:
        self._settled = None
        for chunk in chunks:
            chunk.lit = False

    def prepare(self, camera: Camera) -> None:
        """Starts on the textures of the first frame, so that they are scaled while other work is done."""
        if not self._chunks.kept and camera.tile != self._kit.tile:
            self._warm_up(self._start_afresh(camera))

    def draw(self, surface: Surface, camera: Camera, seconds: float, finish: bool = False) -> bool:
        """Fills the camera's viewport. True while there is more to paint, so that another frame should follow.

        The first frame, and any with `finish`, takes as long as it needs to show no stand-ins.
        """
        self.prepare(camera)
        finish = finish or not self._chunks.kept
        if zoomed := camera.tile != self._kit.tile:
            self._zoom(camera)
        (old_x, old_y), (x, y) = self._origin, camera.origin
        self._origin, heading = (x, y), ((old_x > x) - (old_x < x), (old_y > y) - (old_y < y))
        wanted = rota.wanted(self._chunks, _pixels_in_view(camera), heading)
        if wanted != self._settled and (finish or not zoomed):
            self._chunks.forget(wanted.in_view, wanted.near)
            self._warm_up(wanted.in_view)
            tasks = rota.tasks(self._chunks, wanted)
            self._finish(tasks) if finish else self._work(tasks, still=not any(heading))
            self._settled = wanted if all(task.done for task in tasks) else None
        clip = surface.get_clip()
        surface.set_clip(camera.viewport.clip(clip))
        self._show(surface, wanted.in_view, seconds)
        surface.set_clip(clip)
        return wanted != self._settled

    def _show(self, surface: Surface, span: Rect, seconds: float) -> None:
        chunks, sketch, blits = self._chunks, None, []
        moving: list[Motion] = []
        left, top = chunks.pixels((0, 0)).move(self._origin).topleft
        for x, y in keys(span):
            chunk = chunks.kept[x, y]
            if chunk.shown is None:
                sketch = sketch or standins.Sketch(self._lighting, chunks, span)
                chunk.shown = sketch.of((x, y))
            blits.append((chunk.shown, (left + x * CHUNK, top + y * CHUNK)))
            moving += chunk.motions
        surface.fblits(blits)
        animate(surface, moving, self._origin, seconds)

    def _zoom(self, camera: Camera) -> None:
        """Starts afresh at another tile size, with the old picture stretched as a stand-in."""
        old = self._chunks
        for chunk in old.kept.values():
            chunk.patch = chunk.painting = None  # so that the stand-ins can have their memory
        span = self._start_afresh(camera)
        sketch = standins.Sketch(self._lighting, self._chunks, span)
        self._chunks.kept = {key: Chunk(sketch.stretched_from(old, key)) for key in keys(span)}
        if camera.tile >= _CLOSE_TILE:
            pacing.afterwards(lambda: WORKER.submit(allocator.release))
        pacing.afterwards(lambda: self._warm_up(span))

    def _start_afresh(self, camera: Camera) -> Rect:
        """Gives the chunks in view. One starts at the view's corner, so that as few as possible fill it."""
        self.rest()
        view = _pixels_in_view(camera)
        self._kit, self._chunks, self._settled = Kit(camera.tile), Chunks(camera.tile, view.topleft), None
        return self._chunks.under(view)

    def _warm_up(self, in_view: Rect) -> None:
        """The textures of all that may be painted before the view has moved on by a chunk."""
        if in_view != self._warmed:
            self._warmed, land, ring = in_view, self._lighting.land, in_view.inflate(2, 2)
            tiles = squares_under(self._chunks.pixels(ring.topleft, ring.size), self._kit.tile).inflate(2, 2)
            codes = np.flatnonzero(np.bincount(window(land.grid.codes, tiles).ravel())).tolist()
            self._kit.warm_up(baked.textures_for(land.look, (land.grid.palette[code] for code in codes)))

    def _finish(self, tasks: list[rota.Task]) -> None:
        for task in tasks:
            while task.in_view and not task.done:
                self._step(task.key, task.chunk)

    def _work(self, tasks: list[rota.Task], still: bool) -> None:
        ends = time.perf_counter() + rota.share()
        for task in tasks:
            latest = ends + task.extra_seconds(still)
            while not task.done:
                if time.perf_counter() > latest or (self._kit.warming and not task.blank):
                    return
                self._step(task.key, task.chunk)

    def _step(self, key: Key, chunk: Chunk) -> None:
        if chunk.patch:
            chunk.shown, chunk.lit, chunk.pressing = self._lighting.shade(chunk.patch), True, False
            chunk.motions = () if self._painter.tiled else motions(chunk.patch, self._lighting)
            return
        if not chunk.painting:
            patch = Patch(self._lighting.land, self._kit, *self._chunks.pixels(key).topleft)
            chunk.painting = patch, self._painter.paint(patch)
        if next(chunk.painting[1], True):
            chunk.patch, chunk.painting = chunk.painting[0], None


def _pixels_in_view(camera: Camera) -> Rect:
    left, top = camera.origin
    return camera.viewport.move(-left, -top)


def _differences(old: Land, new: Land) -> tuple[Mask, Mask]:
    """The tiles that look different, and those of them that are more than a door opened or shut."""
    if old.grid.codes.shape != new.grid.codes.shape:
        return _EVERYWHERE, _EVERYWHERE
    numbers: dict[object, int] = {}

    def numbered(land: Land) -> NDArray[np.int32]:
        looks = zip(land.grid.palette, land.gains.tolist(), strict=True)
        return np.array([numbers.setdefault(look, len(numbers)) for look in looks], np.int32).take(land.grid.codes)

    changed = np.not_equal(numbered(old), numbered(new))
    before, after = old.grid.codes[changed], new.grid.codes[changed]
    rebuilt = changed.copy()
    rebuilt[changed] = ~(old.are(DOORS)[before] & new.are(DOORS)[after] & (old.heights[before] == new.heights[after]))
    return changed, rebuilt
