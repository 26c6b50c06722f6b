"""The map under the figures: chunks that are painted once, a little each frame, and then only copied."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.content.level import Level
from game.grid.grid import Grid
from game.grid.terrain import TILE_METRES
from game.ui import pacing
from game.ui.board import baked
from game.ui.board.camera import Camera
from game.ui.board.kit import CHUNK, Kit, opaque
from game.ui.board.light import Lamp, Lighting, reach_of, with_whole_roofs
from game.ui.board.looks import DOORS, LOOKS
from game.ui.board.motion import Motion, animate, motions
from game.ui.board.painter import Painter
from game.ui.board.patch import Patch, squares_under
from game.ui.board.standins import Sketch, stretch_onto, stretched
from game.ui.board.survey import Land, Mask, window

Key = tuple[int, int]  # a chunk's column and row

_SHARE_SECONDS = 0.005  # a frame's share of painting
_LEAST_SECONDS = 0.001  # of that share, however late the frame is
_STILL_SECONDS = 0.008  # for an unpainted chunk in a view that stands still, where the rest of a frame is cheap
_BLANK_SECONDS = 0.007  # for lighting chunks that have nothing else to show
_LOOKAHEAD = 48  # pixels: a chunk that a pan has brought so near is lit before it comes into view
_SPARE_CHUNKS = 6
_EVERYWHERE = np.ones((1, 1), np.bool_)
_INFLUENCE = 10  # how many tiles away a changed cell can alter the picture


@dataclass(slots=True)
class _Chunk:
    shown: Surface | None = None  # may be out of date, or a stand-in
    patch: Patch | None = None  # the painting before light and fog; None if it is still to do
    lit: bool = False
    pressing: bool = False  # a cell in it has changed, so it goes first
    motions: Sequence[Motion] = ()

    def ready(self, to_be_lit: bool) -> bool:
        return self.lit if to_be_lit else self.patch is not None

    @property
    def blank(self) -> bool:
        """It has nothing to show, and lighting it takes little longer than making a stand-in."""
        return self.shown is None and self.patch is not None


class _Wanted(NamedTuple):
    """Rectangles of chunks."""

    in_view: Rect
    coming: Rect  # lit as well
    ahead: Rect  # only painted: those next in the way of a pan, or else a ring round the view


class Landscape:
    def __init__(self, level: Level) -> None:
        self._painter = Painter(level)
        self._lighting = Lighting(Land(Grid(level.layout), LOOKS[level.theme]), level.dark)
        self._kit = Kit(0)
        self._corner = (0, 0)  # the pixel of the map at which the chunk (0, 0) starts
        self._origin = (0, 0)  # the camera's, in the last frame
        self._chunks: dict[Key, _Chunk] = {}
        self._job: tuple[Key, Iterator[None]] | None = None
        self._settled: _Wanted | None = None  # chunks that are known to be finished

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
        for chunk in self._touching(changed, int(furthest // TILE_METRES) + 3):
            chunk.lit = False
        for chunk in self._touching(rebuilt, _INFLUENCE):
            chunk.patch, chunk.lit = None, False
        for chunk in self._touching(changed, 1):
            chunk.patch, chunk.lit, chunk.pressing = None, False, True
        self._job = None

    def set_sight(self, mask: Mask | None) -> None:
        """Fogs the tiles that are False in a mask of [y, x]. With None, everything is in sight."""
        mask = None if mask is None else with_whole_roofs(self._lighting.land, mask)
        old, self._lighting.sight = self._lighting.sight, mask
        changed = np.not_equal(True if old is None else old, True if mask is None else mask)
        if changed.any():
            for chunk in self._touching(changed, 1):
                chunk.lit = False

    def set_lights(self, lights: Iterable[Lamp]) -> None:
        """The lights that are carried: the tile of each, and how many metres it reaches."""
        old, self._lighting.carried = self._lighting.carried, frozenset(lights)
        if moved := [reach_of(lamp) for lamp in old ^ self._lighting.carried]:
            self._settled = None
            for key, chunk in self._chunks.items():
                if self._tiles(key).inflate(4, 4).collidelist(moved) >= 0:
                    chunk.lit = False

    def prepare(self, camera: Camera) -> None:
        """Starts on the textures of the first frame, so that they are scaled while other work is done."""
        if not self._chunks and camera.tile != self._kit.tile:
            self._start_afresh(camera)
            self._warm_up()

    def draw(self, surface: Surface, camera: Camera, seconds: float, finish: bool = False) -> bool:
        """Fills the camera's viewport. True while there is more to paint, so that another frame should follow.

        The first frame, and any with `finish`, takes as long as it needs to show no stand-ins. A frame that is
        already late paints less.
        """
        self.prepare(camera)
        finish = finish or not self._chunks
        if zoomed := camera.tile != self._kit.tile:
            self._zoom(camera)
        span, (before, self._origin) = self._span(camera), (self._origin, camera.origin)
        dx, dy = ((old > new) - (old < new) for old, new in zip(before, self._origin, strict=True))
        coming = _chunks_under(_in_view(camera).move(dx * _LOOKAHEAD, dy * _LOOKAHEAD), self._corner)
        wanted = _Wanted(span, coming, span.move(dx, dy) if dx or dy else span.inflate(2, 2))
        if wanted != self._settled and (finish or not zoomed):
            self._forget(span, _chunks_under(_in_view(camera).inflate(2 * _LOOKAHEAD, 2 * _LOOKAHEAD), self._corner))
            self._work(wanted, finish, still=not (dx or dy))
        left, top = (origin + corner for origin, corner in zip(camera.origin, self._corner, strict=True))
        keys, clip = _keys(span), surface.get_clip()
        surface.set_clip(camera.viewport.clip(clip))
        surface.fblits(zip(self._pictures(span), [(left + x * CHUNK, top + y * CHUNK) for x, y in keys], strict=True))
        animate(surface, [motion for key in keys for motion in self._chunks[key].motions], camera.origin, seconds)
        surface.set_clip(clip)
        return wanted != self._settled

    def _start_afresh(self, camera: Camera) -> None:
        """A chunk starts at the corner of the view, so that as few as possible are needed to fill it."""
        self._kit.warm_up(())
        self._kit, self._chunks, self._job, self._settled = Kit(camera.tile), {}, None, None
        self._corner = _in_view(camera).topleft

    def _warm_up(self) -> None:
        land = self._lighting.land
        self._kit.warm_up(baked.textures_for(land.look, land.grid.palette))

    def _span(self, camera: Camera) -> Rect:
        return _chunks_under(_in_view(camera), self._corner)

    def _tiles(self, key: Key) -> Rect:
        return squares_under(_pixels(key, self._corner), self._kit.tile)

    def _touching(self, changed: Mask, margin: int) -> list[_Chunk]:
        """The chunks within so many tiles of a change."""
        self._settled = None
        return [
            chunk
            for key, chunk in self._chunks.items()
            if window(changed, self._tiles(key).inflate(2 * margin, 2 * margin)).any()
        ]

    def _work(self, wanted: _Wanted, finish: bool, still: bool) -> None:
        started = time.perf_counter() - min(pacing.spent(), _SHARE_SECONDS - _LEAST_SECONDS)
        span, coming, _ = wanted
        chunks = {key: self._chunks.get(key) or _Chunk() for rect in wanted for key in _keys(rect)}
        self._chunks |= chunks
        # Light changes with every step, so only what is in view, or about to be, is lit.
        lit = {*_keys(span), *_keys(coming)}
        waiting = [key for key, chunk in chunks.items() if not chunk.ready(key in lit)]
        waiting.sort(
            key=lambda key: (
                not span.collidepoint(key),
                key not in lit,
                not chunks[key].blank,
                not chunks[key].pressing,
                _far(key, span),
            )
        )
        self._settled = None
        for key in waiting:
            chunk, urgent = chunks[key], span.collidepoint(key)
            share = _STILL_SECONDS if still and urgent and not chunk.patch else _SHARE_SECONDS
            while not chunk.ready(key in lit):
                blank = urgent and chunk.blank
                late = time.perf_counter() - started > (_BLANK_SECONDS if blank else share)
                if not urgent if finish else late or (self._kit.warming and not blank):
                    return
                self._step(key)
        self._settled = wanted

    def _step(self, key: Key) -> None:
        chunk = self._chunks[key]
        if chunk.patch:
            chunk.shown, chunk.lit, chunk.pressing = self._lighting.shade(chunk.patch), True, False
            chunk.motions = () if self._painter.tiled else motions(chunk.patch, self._lighting)
            return
        if self._job is None or self._job[0] != key:
            self._job = key, self._painting(key, chunk)
        if next(self._job[1], True):
            self._job = None

    def _painting(self, key: Key, chunk: _Chunk) -> Iterator[None]:
        patch = Patch(self._lighting.land, self._kit, *_pixels(key, self._corner).topleft)
        yield from self._painter.paint(patch)
        chunk.patch = patch

    def _forget(self, span: Rect, near: Rect) -> None:
        ring = span.inflate(2, 2)
        for key, chunk in self._chunks.items():
            if chunk.shown and not near.collidepoint(key):
                chunk.shown, chunk.lit = None, False
        spare = [key for key in self._chunks if not ring.collidepoint(key)]
        spare.sort(key=lambda key: _far(key, ring))
        for key in spare[_SPARE_CHUNKS:]:
            del self._chunks[key]
            if self._job and self._job[0] == key:
                self._job = None

    def _sketch(self, span: Rect) -> Sketch:
        whole = _pixels(span.topleft, self._corner).union(_pixels((span.right - 1, span.bottom - 1), self._corner))
        return Sketch(self._lighting, self._kit.tile, whole)

    def _pictures(self, span: Rect) -> Iterator[Surface]:
        sketch = None
        for key in _keys(span):
            if (chunk := self._chunks[key]).shown is None:
                sketch = sketch or self._sketch(span)
                chunk.shown = sketch.of(_pixels(key, self._corner))
            yield chunk.shown

    def _zoom(self, camera: Camera) -> None:
        """Starts afresh at another tile size, with the old picture stretched as a stand-in."""
        ratio, corner = camera.tile / self._kit.tile, self._corner
        old = {key: (chunk.shown, _pixels(key, corner)) for key, chunk in self._chunks.items() if chunk.shown}
        self._start_afresh(camera)
        sketch = self._sketch(span := self._span(camera))
        for key in _keys(span):
            pixels = _pixels(key, self._corner)
            sources = _keys(_chunks_under(stretched(pixels, 1 / ratio), corner))
            known = [old[source] for source in sources if source in old]
            stand_in = opaque(pixels.size) if len(known) == len(sources) else sketch.of(pixels)
            stretch_onto(stand_in, pixels, known, ratio)
            self._chunks[key] = _Chunk(stand_in)
        pacing.afterwards(self._warm_up)


def _in_view(camera: Camera) -> Rect:
    """The pixels of the map that the camera shows."""
    left, top = camera.origin
    return camera.viewport.move(-left, -top)


def _chunks_under(pixels: Rect, corner: Key) -> Rect:
    return squares_under(pixels.move(-corner[0], -corner[1]), CHUNK)


def _pixels(key: Key, corner: Key) -> Rect:
    return Rect(corner[0] + key[0] * CHUNK, corner[1] + key[1] * CHUNK, CHUNK, CHUNK)


def _far(key: Key, span: Rect) -> int:
    return abs(key[0] - span.centerx) + abs(key[1] - span.centery)


def _keys(span: Rect) -> list[Key]:
    return [(x, y) for y in range(span.top, span.bottom) for x in range(span.left, span.right)]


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
