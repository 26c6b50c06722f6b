"""Where a Tiled object lies."""

import math
from collections.abc import Iterator
from itertools import pairwise

from game.content.tiled.model import Object
from game.content.tiled.tilemap import Plane, TileMap
from game.grid.terrain import Tile

Spot = tuple[float, float]
Run = tuple[int, int, int]  # a row, its first column, and the column after its last

_ELLIPSE = [(0.5 + math.cos(n * math.pi / 12) / 2, 0.5 + math.sin(n * math.pi / 12) / 2) for n in range(24)]
_RECTANGLE = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]


def placed(tilemap: TileMap, plane: Plane, found: Object, share: Spot) -> Spot:
    """The map's pixel at these shares of the object's width and height, from its top left corner."""
    x, y = share[0] * found.width, share[1] * found.height
    if found.gid:
        sheet = tilemap.sources.sheet_of(found.gid)
        anchor = sheet.tileset.objectalignment if sheet else "unspecified"
        anchor = "bottomleft" if anchor == "unspecified" else anchor
        x -= found.width * (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
        y -= found.height * (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
        if sheet and (art := sheet.art(found.gid)):
            x += sheet.tileset.tileoffset.x * found.width / art.width
            y += sheet.tileset.tileoffset.y * found.height / art.height
    return _turned(plane, found, (x, y))


def _turned(plane: Plane, found: Object, spot: Spot) -> Spot:
    sine, cosine = math.sin(math.radians(found.rotation)), math.cos(math.radians(found.rotation))
    (x, y), (left, top) = spot, plane.offset
    return round(left + found.x + x * cosine - y * sine, 6), round(top + found.y + x * sine + y * cosine, 6)


def outline(tilemap: TileMap, plane: Plane, found: Object) -> list[Spot]:
    """In tiles."""
    if points := found.polygon or found.polyline:
        pixels = [_turned(plane, found, (point.x, point.y)) for point in points]
    else:
        pixels = [placed(tilemap, plane, found, share) for share in (_ELLIPSE if found.ellipse else _RECTANGLE)]
    return [(x / tilemap.map.tilewidth, y / tilemap.map.tileheight) for x, y in pixels]


def centre(spots: list[Spot]) -> Tile:
    columns, rows = zip(*spots, strict=True)
    return math.floor((min(columns) + max(columns)) / 2), math.floor((min(rows) + max(rows)) / 2)


def covered(spots: list[Spot], closed: bool, width: int, height: int) -> Iterator[Run]:
    """The tiles whose centres the shape covers. A line, or a shape thinner than a tile, has those it runs along."""
    columns, rows = zip(*spots, strict=True)
    if not closed:
        runs = _along(spots)
    elif max(columns) - min(columns) < 1 or max(rows) - min(rows) < 1:
        runs = _thin(_span(min(columns), max(columns)), _span(min(rows), max(rows)), height)
    else:
        runs = _filled(spots, _span(min(rows), max(rows)), height)
    for y, start, end in runs:
        yield (y, max(0, start), min(width, end)) if 0 <= y < height and start < width and end > 0 else (0, 0, 0)


def _span(low: float, high: float) -> range:
    middle = math.floor((low + high) / 2)
    return range(math.ceil(low - 0.5), math.ceil(high - 0.5)) or range(middle, middle + 1)


def _thin(columns: range, rows: range, height: int) -> Iterator[Run]:
    return ((y, columns.start, columns.stop) for y in range(max(0, rows.start), min(height, rows.stop)))


def _filled(spots: list[Spot], rows: range, height: int) -> Iterator[Run]:
    edges = list(pairwise([*spots, spots[0]]))
    for y in range(max(0, rows.start), min(height, rows.stop)):
        middle = y + 0.5
        crossings = sorted(
            math.ceil(x1 + (middle - y1) * (x2 - x1) / (y2 - y1) - 0.5)
            for (x1, y1), (x2, y2) in edges
            if (y1 <= middle) != (y2 <= middle)
        )
        yield from ((y, start, end) for start, end in zip(crossings[::2], crossings[1::2], strict=True))


def _along(spots: list[Spot]) -> Iterator[Run]:
    for (x1, y1), (x2, y2) in pairwise(spots):
        steps = math.ceil(2 * math.hypot(x2 - x1, y2 - y1)) or 1
        for step in range(steps + 1):
            x = math.floor(x1 + (x2 - x1) * step / steps)
            yield math.floor(y1 + (y2 - y1) * step / steps), x, x + 1
