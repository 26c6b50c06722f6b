"""Draws a Tiled map with its own tiles, as Tiled does, but for parallax, shapes and text."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Color, FRect, Rect, Surface

from game.content.faults import Report, Unreadable
from game.content.level import Level
from game.content.tiled.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y, ID_MASK
from game.content.tiled.shapes import placed
from game.content.tiled.sources import Art, Image, Sheet
from game.content.tiled.tilemap import Plane, TileMap
from game.grid.terrain import Tile

_LARGEST_KEPT = 1536  # pixels a side; anything larger is stretched a window at a time
_CACHED_PIXELS = 12_000_000
_MOST_OVERHANG = 32  # tiles
_WHITE = (255, 255, 255, 255)

Tint = tuple[int, ...]


class Stamp(NamedTuple):
    """A picture as it is laid on the map."""

    art: Art
    flips: int
    size: tuple[float, float]  # in the map's pixels, before it is turned
    rotation: float
    tint: Tint


class TiledPainter:
    """`complete` is False if the map or any of its pictures is missing: our own terrain should then lie beneath."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._doors = [thing.at for thing in level.things if thing.kind == "door"]
        self._images: dict[Image, Surface | None] = {}
        self._stamps: dict[tuple[Stamp, int, int], Surface] = {}
        self._cached_pixels = 0
        self._map = _read(level)
        self.complete = self._map is not None and not self._map.sources.missing
        planes = [plane for plane in self._map.planes if plane.visible] if self._map else []
        self._planes = [(plane, _tint(plane), *self._prepared(plane)) for plane in planes]

    def paint(self, surface: Surface, left_px: int, top_px: int, tile: int, changed: Iterable[Tile] = ()) -> None:
        """The surface's corner is that pixel of the whole map, drawn at `tile` pixels to a tile.

        The map has no picture for a door that opens, or for a tile `changed` in play: what lies beneath stays there.
        """
        if self._map is None:
            return
        whole = Rect(-left_px, -top_px, self._map.width * tile, self._map.height * tile)
        if bounds := whole.clip(surface.get_clip()):
            squares = (
                bounds.clip(whole.x + x * tile, whole.y + y * tile, tile, tile) for x, y in (*self._doors, *changed)
            )
            kept = [(surface.subsurface(square).copy(), square) for square in squares if square]
            self._paint(self._map, surface, bounds, (left_px, top_px), tile)
            surface.blits(kept)

    def _paint(self, tilemap: TileMap, surface: Surface, bounds: Rect, corner: tuple[int, int], tile: int) -> None:
        (left_px, top_px), clip = corner, surface.get_clip()
        scale = tile / tilemap.map.tilewidth, tile / tilemap.map.tileheight
        window = FRect(_scaled(FRect(bounds.move(left_px, top_px)), (1 / scale[0], 1 / scale[1]))).inflate(2, 2)
        surface.set_clip(bounds)
        if self.complete and (background := _colour(tilemap.map.backgroundcolor)):
            surface.fill(background)
        for plane, tint, tiles, objects in self._planes:
            boxes = [objects[index] for index in window.collidelistall([box for _, box in objects])]
            for stamp, box in (*_tiles(tilemap, plane, tiles, window), *_repeats(tilemap, plane, tint, window), *boxes):
                x, y, width, height = _scaled(box, scale)
                left, top = math.floor(x + 0.5), math.floor(y + 0.5)
                size = math.floor(x + width + 0.5) - left, math.floor(y + height + 0.5) - top
                self._draw(surface, stamp, Rect((left - left_px, top - top_px), size))
        surface.set_clip(clip)

    def _prepared(self, plane: Plane) -> tuple[dict[int, tuple[Stamp, FRect]], list[tuple[Stamp, FRect]]]:
        """Each tile that the layer uses, as it lies on [0, 0], and each of its tile objects."""
        assert self._map
        tilemap, tint = self._map, _tint(plane)
        tiles = {}
        for gid in set(plane.gids):
            sheet, art = tilemap.sources.sheet_of(gid), tilemap.sources.art_of(gid)
            if sheet and art and gid & ID_MASK not in self._level.tiled_tiles and self._image(art.image):
                tiles[gid] = _tile(tilemap, sheet, art, gid, tint)
        left_out = set(self._level.tiled_objects)
        shown = [found for number, found in plane.objects.items() if found.visible and number not in left_out]
        objects = []
        for found in sorted(shown, key=lambda found: found.y * (plane.layer.draworder == "topdown")):
            if (art := tilemap.sources.art_of(found.gid)) and self._image(art.image):
                xs, ys = zip(*(placed(tilemap, plane, found, (x, y)) for x in (0, 1) for y in (0, 1)), strict=True)
                faded = (*tint[:3], round(tint[3] * found.opacity))
                stamp = Stamp(art, found.gid & ~ID_MASK, (found.width, found.height), found.rotation % 360, faded)
                objects.append((stamp, FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))))
        if plane.image:
            self._image(plane.image)
        return tiles, objects

    def _image(self, image: Image) -> Surface | None:
        if image not in self._images:
            try:
                loaded = pygame.image.load(image.path)
            except (pygame.error, OSError):
                self._images[image], self.complete = None, False
                return None
            picture = loaded
            if loaded.get_bitsize() != 32 or not loaded.get_masks()[3]:
                picture = Surface(loaded.size, pygame.SRCALPHA)
                picture.blit(loaded, (0, 0))
            if key := _colour(image.transparent):
                pygame.PixelArray(picture).replace(key, (0, 0, 0, 0))
            self._images[image] = picture
        return self._images[image]

    def _draw(self, surface: Surface, stamp: Stamp, place: Rect) -> None:
        seen = place.clip(surface.get_clip())
        source = self._image(stamp.art.image)
        if not (seen and source):
            return
        if max(place.size) <= _LARGEST_KEPT:
            surface.blit(self._stamped(stamp, source, *place.size), place)
            return
        art = stamp.art
        size = (_LARGEST_KEPT, _LARGEST_KEPT) if stamp.rotation else (art.width, art.height)
        whole = self._stamped(stamp, source, min(size[0], source.width * 8), min(size[1], source.height * 8))
        surface.blit(_stretched_part(whole, place, seen), seen)

    def _stamped(self, stamp: Stamp, source: Surface, width: int, height: int) -> Surface:
        key = stamp, width, height
        if key not in self._stamps:
            if self._cached_pixels > _CACHED_PIXELS:
                self._stamps, self._cached_pixels = {}, 0
            self._stamps[key] = _rendered(stamp, source, (width, height))
            self._cached_pixels += width * height
        return self._stamps[key]


def _read(level: Level) -> TileMap | None:
    """A saved battle may outlive its map, or the map's size."""
    try:
        tilemap = TileMap(Path(level.tiled), None, Report())
    except Unreadable:
        return None
    return tilemap if (tilemap.width, tilemap.height) == (len(level.layout.rows[0]), len(level.layout.rows)) else None


def _tile(tilemap: TileMap, sheet: Sheet, art: Art, gid: int, tint: Tint) -> tuple[Stamp, FRect]:
    """A tile stands on the bottom left corner of its square."""
    square = FRect(0, 0, tilemap.map.tilewidth, tilemap.map.tileheight)
    box = FRect(0, 0, *((art.height, art.width) if gid & FLIP_DIAGONAL else (art.width, art.height)))
    if sheet.tileset.tilerendersize == "grid":
        box = box.fit(square) if sheet.tileset.fillmode == "preserve-aspect-fit" else square
    else:
        box.bottom = square.bottom
    offset = sheet.tileset.tileoffset
    return Stamp(art, gid & ~ID_MASK, box.size, 0, tint), box.move(offset.x, offset.y)


def _tiles(
    tilemap: TileMap, plane: Plane, tiles: dict[int, tuple[Stamp, FRect]], window: FRect
) -> Iterator[tuple[Stamp, FRect]]:
    if not tiles:
        return
    width, height, (left, top) = tilemap.map.tilewidth, tilemap.map.tileheight, plane.offset
    reach = FRect(0, 0, width, height).unionall([box for _, box in tiles.values()])
    reach = reach.clip(FRect(0, 0, width, height).scale_by(2 * _MOST_OVERHANG)).move(left, top)
    columns = _between(window.left - reach.right, window.right - reach.left, width, tilemap.width)
    rows = _between(window.top - reach.bottom, window.bottom - reach.top, height, tilemap.height)
    order = tilemap.map.renderorder
    for y in rows[::-1] if order.endswith("up") else rows:
        for x in columns[::-1] if order.startswith("left") else columns:
            if found := tiles.get(plane.gids[y * tilemap.width + x]):
                yield found[0], found[1].move(left + x * width, top + y * height)


def _between(low: float, high: float, step: int, count: int) -> range:
    return range(max(0, math.ceil(low / step)), min(count, math.ceil(high / step)))


def _repeats(tilemap: TileMap, plane: Plane, tint: Tint, window: FRect) -> Iterator[tuple[Stamp, FRect]]:
    """An image layer's picture, once or over and over."""
    if image := plane.image:
        size = image.width, image.height
        stamp = Stamp(Art(image, 0, 0, *size), 0, size, 0, tint)
        left = plane.offset[0] - tilemap.left * tilemap.map.tilewidth
        top = plane.offset[1] - tilemap.top * tilemap.map.tileheight
        for y in _starts(top, size[1], window.top, window.bottom) if plane.layer.repeaty else [top]:
            for x in _starts(left, size[0], window.left, window.right) if plane.layer.repeatx else [left]:
                yield stamp, FRect((x, y), size)


def _starts(origin: float, step: int, low: float, high: float) -> list[float]:
    first = math.floor((low - origin) / step)
    return [origin + n * step for n in range(first, min(first + 256, math.ceil((high - origin) / step)))]


def _rendered(stamp: Stamp, source: Surface, size: tuple[int, int]) -> Surface:
    part = Rect(stamp.art[1:]).clip(source.get_rect())
    picture = source.subsurface(part) if part else Surface((1, 1), pygame.SRCALPHA)
    if stamp.flips & FLIP_DIAGONAL:
        picture = pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
    picture = pygame.transform.flip(picture, bool(stamp.flips & FLIP_X), bool(stamp.flips & FLIP_Y))
    if stamp.rotation:
        width, height = (abs(side) * max(size) / max(1, *map(abs, stamp.size)) for side in stamp.size)
        picture = pygame.transform.rotate(_resized(picture, (math.ceil(width), math.ceil(height))), -stamp.rotation)
    picture = _resized(picture, size)
    if stamp.tint != _WHITE:
        picture.fill(stamp.tint, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _resized(picture: Surface, size: tuple[int, int]) -> Surface:
    """Enlarged by a whole factor first, so that pixel art stays crisp and its pixels stay even."""
    factors = [max(1, math.ceil(new / max(1, old))) for new, old in zip(size, picture.size, strict=True)]
    if factors != [1, 1]:
        picture = pygame.transform.scale_by(picture, factors)
    return picture if picture.size == size else pygame.transform.smoothscale(picture, size)


def _stretched_part(picture: Surface, place: Rect, seen: Rect) -> Surface:
    """The part `seen` of the picture stretched over `place`, without making all of that."""
    tall = Surface((seen.width, picture.height), pygame.SRCALPHA)
    columns = ((x - place.left) * picture.width // place.width for x in range(seen.left, seen.right))
    tall.blits((picture, (n, 0), (x, 0, 1, picture.height)) for n, x in enumerate(columns))
    part = Surface(seen.size, pygame.SRCALPHA)
    rows = ((y - place.top) * picture.height // place.height for y in range(seen.top, seen.bottom))
    part.blits((tall, (0, n), (0, y, seen.width, 1)) for n, y in enumerate(rows))
    return part


def _scaled(box: FRect, scale: tuple[float, float]) -> tuple[float, float, float, float]:
    return box.x * scale[0], box.y * scale[1], box.width * scale[0], box.height * scale[1]


def _tint(plane: Plane) -> Tint:
    """The tints and opacities of a layer and its groups, as one colour to multiply by."""
    shares = [1.0] * 4
    for layer in plane.layers:
        shares = [share * part / 255 for share, part in zip(shares, _colour(layer.tintcolor) or _WHITE, strict=True)]
        shares[3] *= layer.opacity
    return tuple(round(share * 255) for share in shares)


def _colour(text: str) -> Color | None:
    """Tiled writes RRGGBB or AARRGGBB, with or without a #."""
    digits = text.removeprefix("#")
    try:
        return Color(f"#{digits[-6:]}{digits[:-6]}")
    except ValueError:
        return None
