"""A Tiled map made plain: one list of layers without groups, each as large as the map, with [0, 0] at the top left."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from game.content.faults import Report
from game.content.level import MAX_TILES_ACROSS
from game.content.tiled.document import MAX_DEPTH, read_document
from game.content.tiled.model import ID_MASK, Chunk, Layer, Map, Object
from game.content.tiled.packing import unpack
from game.content.tiled.sources import Image, Sources

MAX_LAYER_TILES, MAX_LAYERS, MAX_OBJECTS = 24 * MAX_TILES_ACROSS**2, 1000, 20_000


@dataclass
class Plane:
    """A layer, with what its groups pass down to it."""

    layers: tuple[Layer, ...]  # its groups, outermost first, then itself
    gids: "array[int]" = field(default_factory=lambda: array("I"))  # row by row, with the flips
    objects: dict[int, Object] = field(default_factory=dict)  # by their number in the whole map
    image: Image | None = None

    @property
    def layer(self) -> Layer:
        return self.layers[-1]

    @property
    def visible(self) -> bool:
        return all(layer.visible for layer in self.layers)

    @property
    def offset(self) -> tuple[float, float]:
        return sum(layer.offsetx for layer in self.layers), sum(layer.offsety for layer in self.layers)


class TileMap:
    """Raises Unreadable, once the report says why."""

    def __init__(self, path: Path, within: Path | None, report: Report) -> None:
        self._report = report
        self.map = read_document(path, Map, report)
        if self.map.orientation != "orthogonal":
            sort = self.map.orientation[:40]
            raise report.fatal(self.map.line, f"The map is {sort}, and only orthogonal maps can be played.")
        self.planes = [Plane(layers) for layers in self._flattened((), self.map.layers)]
        self.left, self.top, self.width, self.height = self._extent()
        self._check_limits()
        self.sources = Sources(path.parent, within, report)
        self.sources.add_tilesets(self.map.tilesets)
        count = 0
        for plane in self.planes:
            layer = plane.layer
            if layer.type == "tilelayer":
                plane.gids = self._tiles(layer)
            plane.objects = dict(enumerate(map(self._object, layer.objects), count))
            plane.image = self.sources.image(path.parent, layer.image, layer.transparentcolor, layer.line)
            count += len(plane.objects)
            self._check_ids(plane)

    def _flattened(self, groups: tuple[Layer, ...], layers: list[Layer]) -> Iterator[tuple[Layer, ...]]:
        if len(groups) > MAX_DEPTH:
            raise self._report.fatal(1, f"The map's groups are nested more than {MAX_DEPTH} deep, the limit.")
        for layer in layers:
            yield from self._flattened((*groups, layer), layer.layers) if layer.layers else [(*groups, layer)]

    def _extent(self) -> tuple[int, int, int, int]:
        """An infinite map is as large as its chunks, whatever its header says."""
        chunks = [chunk for plane in self.planes for chunk in plane.layer.chunks]
        if not chunks:
            return 0, 0, self.map.width, self.map.height
        left, top = min(chunk.x for chunk in chunks), min(chunk.y for chunk in chunks)
        return left, top, max(c.x + c.width for c in chunks) - left, max(c.y + c.height for c in chunks) - top

    def _check_limits(self) -> None:
        width, height, most = self.width, self.height, MAX_TILES_ACROSS
        if not (0 < width <= most and 0 < height <= most and max(abs(self.left), abs(self.top)) < ID_MASK):
            message = f"The map is {width} x {height} tiles, and the limit is from 1 x 1 to {most} x {most}."
            raise self._report.fatal(self.map.line, message)
        layers = [plane.layer for plane in self.planes]
        tiles = sum(
            max(width * height, sum(chunk.width * chunk.height for chunk in layer.chunks))
            for layer in layers
            if layer.type == "tilelayer"
        )
        for what, count, limit in (
            ("layers", len(layers), MAX_LAYERS),
            ("tiles in all its layers", tiles, MAX_LAYER_TILES),
            ("objects", sum(len(layer.objects) for layer in layers), MAX_OBJECTS),
        ):
            if count > limit:
                raise self._report.fatal(self.map.line, f"The map has {count} {what}, and the limit is {limit}.")

    def _tiles(self, layer: Layer) -> "array[int]":
        try:
            if layer.data and not layer.chunks:
                return unpack(layer.data, layer, self.width * self.height)
            gids = array("I", bytes(4 * self.width * self.height))
            for chunk in layer.chunks:
                self._paste(chunk, unpack(chunk.data, layer, chunk.width * chunk.height), gids)
        except ValueError as error:
            message = f'The layer "{layer.name[:80]}" {error}. Open the map in Tiled and save it again.'
            raise self._report.fatal(layer.line, message) from None
        return gids

    def _paste(self, chunk: Chunk, tiles: "array[int]", gids: "array[int]") -> None:
        for row in range(chunk.height if chunk.width else 0):
            start = (chunk.y - self.top + row) * self.width + chunk.x - self.left
            gids[start : start + chunk.width] = tiles[row * chunk.width : (row + 1) * chunk.width]

    def _object(self, data: dict[str, object]) -> Object:
        found = self.sources.object(data)
        art = self.sources.art_of(found.gid)
        size = (art.width, art.height) if art else (self.map.tilewidth, self.map.tileheight) if found.gid else (0, 0)
        return replace(
            found,
            x=found.x - self.left * self.map.tilewidth,
            y=found.y - self.top * self.map.tileheight,
            width=found.width or size[0],
            height=found.height or size[1],
        )

    def _check_ids(self, plane: Plane) -> None:
        gids = {*plane.gids, *(found.gid for found in plane.objects.values())}
        unknown = next((gid & ID_MASK for gid in sorted(gids) if gid & ID_MASK and not self.sources.art_of(gid)), 0)
        if unknown and not self.sources.missing:
            self.sources.missing = True
            message = f'The layer "{plane.layer.name[:80]}" uses tile {unknown}, which no tileset has a picture for.'
            self._report.warn(plane.layer.line, f"{message} The game's own terrain stands in.")
