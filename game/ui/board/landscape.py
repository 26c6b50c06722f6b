"""The map under the figures: chunks that are painted once, a little each frame, and then only copied."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.content.level import Level
from game.grid.grid import Grid
from game.grid.terrain import TILE_METRES
from game.ui.board.camera import Camera
from game.ui.board.kit import CHUNK, Kit, opaque
from game.ui.board.light import Lamp, Lighting, reach_of
from game.ui.board.looks import LOOKS
from game.ui.board.minimap import sketch
from game.ui.board.motion import Motion, animate, motions
from game.ui.board.painter import paint
from game.ui.board.patch import Patch, squares_under
from game.ui.board.survey import Land, Mask, window

Key = tuple[int, int]  # a chunk's column and row

_URGENT_SECONDS = 0.006  # a frame's share of painting while something on the screen is unfinished
_AHEAD_SECONDS = 0.002  # and while only the ring of chunks round the screen is
_SPARE_CHUNKS = 24
_INFLUENCE = 10  # how many tiles away a changed cell can alter the picture


@dataclass(slots=True)
class _Chunk:
    shown: Surface | None = None  # may be out of date, or a stand-in
    patch: Patch | None = None  # the painting before light and fog; None if it is still to do
    lit: bool = False
    motions: Sequence[Motion] = ()


class Landscape:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._lighting = Lighting(Land(Grid(level.layout), LOOKS[level.theme]), level.dark)
        self._kit = Kit(0)
        self._chunks: dict[Key, _Chunk] = {}
        self._job: tuple[Key, Iterator[None]] | None = None
        self._view = Rect()  # what was last drawn, in pixels of the map
        self._settled: Rect | None = None  # chunks that are known to be finished, with the ring round them

    def set_grid(self, grid: Grid) -> None:
        """Repaints round the cells that differ from the last grid's."""
        old = self._lighting.land
        if grid is old.grid:
            return
        new = self._lighting.land = Land(grid, old.look)
        if self._lighting.sight is not None and self._lighting.sight.shape != grid.codes.shape:
            self._lighting.sight = None
        changed = _differences(old, new)
        furthest = max(old.lights.max(), new.lights.max(), *(metres for _, metres in self._lighting.carried))
        for chunk in self._touching(changed, _INFLUENCE):
            chunk.patch, chunk.lit = None, False
        for chunk in self._touching(changed, int(furthest // TILE_METRES) + 3):
            chunk.lit = False
        self._job = None

    def set_sight(self, mask: Mask | None) -> None:
        """Fogs the tiles that are False in a mask of [y, x]. With None, everything is in sight."""
        old, self._lighting.sight = self._lighting.sight, None if mask is None else mask.copy()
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

    def draw(self, surface: Surface, camera: Camera, seconds: float, finish: bool = False) -> bool:
        """Fills the camera's viewport. True while there is more to paint, so that another frame should follow.

        The first frame, and any with `finish`, takes as long as it needs to show no stand-ins.
        """
        left, top = camera.origin
        view = camera.viewport.move(-left, -top)
        finish = finish or not self._chunks
        if camera.tile != self._kit.tile:
            self._zoom(camera.tile, view)
        self._view, span = view, _span(view)
        if span != self._settled:
            self._work(span, finish)
        clip = surface.get_clip()
        surface.set_clip(camera.viewport.clip(clip))
        surface.fblits([(self._shown((x, y)), (left + x * CHUNK, top + y * CHUNK)) for x, y in _keys(span)])
        animate(surface, [m for key in _keys(span) for m in self._chunks[key].motions], (left, top), seconds)
        surface.set_clip(clip)
        return span != self._settled

    def _tiles(self, key: Key) -> Rect:
        return squares_under(Rect(key[0] * CHUNK, key[1] * CHUNK, CHUNK, CHUNK), self._kit.tile)

    def _touching(self, changed: Mask | None, margin: int) -> list[_Chunk]:
        """The chunks within so many tiles of a change, or all of them for None."""
        self._settled = None
        return [
            chunk
            for key, chunk in self._chunks.items()
            if changed is None or window(changed, self._tiles(key).inflate(2 * margin, 2 * margin)).any()
        ]

    def _work(self, span: Rect, finish: bool) -> None:
        started = time.perf_counter()
        ring = span.inflate(2, 2)
        waiting = [key for key in _keys(ring) if not self._chunks.setdefault(key, _Chunk()).lit]
        middle = (span.left + span.right - 1) / 2, (span.top + span.bottom - 1) / 2
        waiting.sort(key=lambda key: (not span.collidepoint(key), abs(key[0] - middle[0]) + abs(key[1] - middle[1])))
        self._forget(ring)
        self._settled = None
        for key in waiting:
            urgent = span.collidepoint(key)
            while not self._chunks[key].lit:
                late = time.perf_counter() - started > (_URGENT_SECONDS if urgent else _AHEAD_SECONDS)
                if not urgent if finish else late:
                    return
                self._step(key)
        self._settled = span

    def _step(self, key: Key) -> None:
        chunk = self._chunks[key]
        if chunk.patch:
            chunk.shown, chunk.lit = self._lighting.shade(chunk.patch), True
            chunk.motions = motions(chunk.patch, self._lighting)
            return
        if self._job is None or self._job[0] != key:
            self._job = key, self._painting(key, chunk)
        if next(self._job[1], True):
            self._job = None

    def _painting(self, key: Key, chunk: _Chunk) -> Iterator[None]:
        patch = Patch(self._lighting.land, self._kit, key[0] * CHUNK, key[1] * CHUNK)
        yield from paint(patch, self._level, self._lighting)
        chunk.patch = patch

    def _forget(self, ring: Rect) -> None:
        spare = [key for key in self._chunks if not ring.collidepoint(key)]
        spare.sort(key=lambda key: abs(key[0] - ring.centerx) + abs(key[1] - ring.centery))
        for key in spare[_SPARE_CHUNKS:]:
            del self._chunks[key]
            if self._job and self._job[0] == key:
                self._job = None

    def _shown(self, key: Key) -> Surface:
        chunk = self._chunks[key]
        if chunk.shown is None:
            chunk.shown = self._rough(key)
        return chunk.shown

    def _rough(self, key: Key) -> Surface:
        """A stand-in with one colour to a tile."""
        area, tile = self._tiles(key), self._kit.tile
        colours = sketch(self._lighting.land, area, self._lighting.hidden(area), 0.4 if self._level.dark else 0.85)
        rough = opaque((CHUNK, CHUNK))
        corner = (area.left * tile - key[0] * CHUNK, area.top * tile - key[1] * CHUNK)
        rough.blit(pygame.transform.scale_by(colours, tile), corner)
        return rough

    def _zoom(self, tile: int, view: Rect) -> None:
        """Starts afresh at another tile size, with the old picture stretched as a stand-in."""
        old, old_tile = self._chunks, self._kit.tile
        self._kit, self._chunks, self._job, self._settled = Kit(tile), {}, None, None
        for (x, y), chunk in old.items():
            left, top, right, bottom = (n * CHUNK * tile // old_tile for n in (x, y, x + 1, y + 1))
            place = Rect(left, top, right - left, bottom - top)
            if chunk.shown and place.colliderect(view) and tile <= 3 * old_tile:
                stretched = pygame.transform.scale(chunk.shown, place.size)
                for key in _keys(_span(place.clip(view))):
                    self._chunks.setdefault(key, _Chunk())
                    self._shown(key).blit(stretched, (left - key[0] * CHUNK, top - key[1] * CHUNK))


def _span(pixels: Rect) -> Rect:
    """The chunks that cover these pixels."""
    return squares_under(pixels, CHUNK)


def _keys(span: Rect) -> list[Key]:
    return [(x, y) for y in range(span.top, span.bottom) for x in range(span.left, span.right)]


def _differences(old: Land, new: Land) -> Mask | None:
    """The tiles that look different, or None if the maps cannot be compared."""
    if old.grid.codes.shape != new.grid.codes.shape:
        return None
    numbers: dict[object, int] = {}

    def numbered(land: Land) -> NDArray[np.int32]:
        looks = zip(land.grid.palette, land.gains.tolist(), strict=True)
        return np.array([numbers.setdefault(look, len(numbers)) for look in looks], np.int32).take(land.grid.codes)

    return np.not_equal(numbered(old), numbered(new))
