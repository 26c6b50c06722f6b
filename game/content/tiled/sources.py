"""The other files that a map draws on: tilesets, templates and pictures."""

import os.path
from bisect import bisect_right
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from game.content.faults import Report
from game.content.files import FileRefused, read_bytes, resolved
from game.content.tiled.document import converted, read_document
from game.content.tiled.images import image_size
from game.content.tiled.model import ID_MASK, Object, Template, TileInfo, Tileset

MAX_PIXELS, MAX_SIDE = 40_000_000, 16_384
MAX_DOCUMENT_BYTES, MAX_IMAGE_BYTES, MAX_TILESETS = 16 * 2**20, 64 * 2**20, 256

T = TypeVar("T")


class Image(NamedTuple):
    path: Path
    width: int
    height: int
    transparent: str  # the colour that is not drawn, if any


class Art(NamedTuple):
    """A part of a picture."""

    image: Image
    left: int
    top: int
    width: int
    height: int


class Sheet(NamedTuple):
    """A tileset, with the pictures of it that were found."""

    first: int
    path: Path | None  # if it has a file of its own
    tileset: Tileset
    tiles: dict[int, TileInfo]
    image: Image | None
    images: dict[int, Image | None]  # of tiles that each have their own

    def art(self, gid: int) -> Art | None:
        number = (gid & ID_MASK) - self.first
        if number in self.tiles and self.tiles[number].animation:
            number = self.tiles[number].animation[0].tileid
        if own := self.images.get(number):
            tile = self.tiles[number]
            return Art(own, tile.x, tile.y, tile.width or own.width, tile.height or own.height)
        columns, rows = self.shape
        if not self.image or number >= columns * rows:
            return None
        cut, (row, column) = self.tileset, divmod(number, columns)
        left, top = column * (cut.tilewidth + cut.spacing), row * (cut.tileheight + cut.spacing)
        return Art(self.image, cut.margin + left, cut.margin + top, cut.tilewidth, cut.tileheight)

    @property
    def shape(self) -> tuple[int, int]:
        """Columns and rows. Like Tiled, this trusts the picture over the numbers in the file."""
        cut = self.tileset
        if not (self.image and cut.tilewidth and cut.tileheight):
            return 0, 0
        spare = cut.spacing - cut.margin
        columns = (self.image.width + spare) // (cut.tilewidth + cut.spacing)
        return max(0, columns), max(0, (self.image.height + spare) // (cut.tileheight + cut.spacing))


class Sources:
    """A missing file is a warning. One outside `within`, if that is given, or past a limit, is an error."""

    def __init__(self, folder: Path, within: Path | None, report: Report) -> None:
        self.folder, self._within, self._report = folder, within, report
        self.sheets: list[Sheet] = []
        self.missing = False
        self._documents: dict[tuple[Path, type], Any] = {}
        self._sizes: dict[Path, tuple[int, int] | None] = {}
        self._document_bytes = self._image_bytes = self._pixels = 0

    def add_tilesets(self, entries: list[Tileset]) -> None:
        if len(entries) > MAX_TILESETS:
            raise self._report.fatal(1, f"The map has {len(entries)} tilesets, and the limit is {MAX_TILESETS}.")
        for entry in sorted(entries, key=lambda entry: entry.firstgid):
            self._add_tileset(entry, self.folder, entry.firstgid)

    def sheet_of(self, gid: int) -> Sheet | None:
        index = bisect_right(self.sheets, gid & ID_MASK, key=lambda sheet: sheet.first)
        return self.sheets[index - 1] if index and gid & ID_MASK else None

    def art_of(self, gid: int) -> Art | None:
        sheet = self.sheet_of(gid)
        return sheet.art(gid) if sheet else None

    def tile_of(self, gid: int) -> TileInfo | None:
        sheet = self.sheet_of(gid)
        return sheet.tiles.get((gid & ID_MASK) - sheet.first) if sheet else None

    def _add_tileset(self, entry: Tileset, folder: Path, first: int) -> Sheet:
        path = self._path(folder, entry.source, entry.line) if entry.source else None
        if known := next((sheet for sheet in self.sheets if path and sheet.path == path), None):
            self.sheets.append(known._replace(first=first))
            return self.sheets[-1]
        tileset = (self._document(path, Tileset, entry.line) or Tileset()) if path else entry
        folder = path.parent if path else folder
        tiles = tileset.tiles if isinstance(tileset.tiles, dict) else {tile.id: tile for tile in tileset.tiles}
        for number, properties in tileset.tileproperties.items():
            tiles.setdefault(number, TileInfo()).properties = properties
        image = self.image(folder, tileset.image, tileset.transparentcolor, entry.line)
        images = {number: self.image(folder, tile.image, "", entry.line) for number, tile in tiles.items()}
        self.sheets.append(Sheet(first, path, tileset, tiles, image, images))
        return self.sheets[-1]

    def object(self, data: dict[str, Any]) -> Object:
        """The object with whatever it leaves to its template."""
        own = converted(data, Object, self._report)
        if not isinstance(name := data.get("template"), str):
            return own
        path = self._path(self.folder, name, own.line)
        template = self._document(path, Template, own.line)
        if template is None:
            return own
        base = converted(template.object, Object, self._report, own.line)
        merged = converted(template.object | data, Object, self._report, own.line)
        merged.properties = base.values | own.values
        if base.gid and not own.gid and template.tileset:
            merged.gid = self._renumbered(base.gid, template.tileset, path.parent, own.line)
        return merged

    def _renumbered(self, gid: int, entry: Tileset, folder: Path, line: int) -> int:
        """A template numbers its tiles by a tileset entry of its own."""
        path = self._path(folder, entry.source, line)
        sheet = next((sheet for sheet in self.sheets if sheet.path == path), None)
        if sheet is None:
            if len(self.sheets) >= MAX_TILESETS:
                raise self._report.fatal(line, f"The map has more than {MAX_TILESETS} tilesets, the limit.")
            sheet = self._add_tileset(entry, folder, (self.sheets[-1].first if self.sheets else 0) + 2**19)
        return gid - entry.firstgid + sheet.first

    def image(self, folder: Path, name: str, transparent: str, line: int) -> Image | None:
        if not name:
            return None
        path = self._path(folder, name, line)
        if path not in self._sizes:
            self._sizes[path] = self._measure(path, name, line)
        size = self._sizes[path]
        return Image(path, *size, transparent) if size else None

    def _measure(self, path: Path, name: str, line: int) -> tuple[int, int] | None:
        try:
            data = read_bytes(path, MAX_IMAGE_BYTES)
            size = image_size(data)
            if not (size and min(size)):
                raise FileRefused("is not a PNG, JPEG, GIF or BMP picture")
        except FileRefused as refusal:
            self._lack(line, f'The image "{name}" {refusal}. The game\'s own terrain stands in for it.')
            return None
        self._pixels += size[0] * size[1]
        self._image_bytes += len(data)
        if max(size) > MAX_SIDE or self._pixels > MAX_PIXELS or self._image_bytes > MAX_IMAGE_BYTES:
            limit = f"{MAX_SIDE} pixels a side, and {MAX_PIXELS // 10**6} million pixels and 64 MB together"
            raise self._report.fatal(line, f'The image "{name}" is {size[0]} x {size[1]}, past the limit of {limit}.')
        return size

    def _document(self, path: Path, shape: type[T], line: int) -> T | None:
        if (path, shape) not in self._documents:
            self._documents[path, shape] = None
            if not os.path.lexists(path):
                self._lack(line, f'The {shape.__name__.lower()} "{path.name}" does not exist at {path.parent}.')
                return None
            self._documents[path, shape] = read_document(path, shape, self._report.of_file(path.name, line))
            self._document_bytes += path.stat().st_size
            if self._document_bytes > MAX_DOCUMENT_BYTES:
                raise self._report.fatal(line, "The map's tilesets and templates are past their limit of 16 MB.")
        document: T | None = self._documents[path, shape]
        return document

    def _lack(self, line: int, message: str) -> None:
        self.missing = True
        self._report.warn(line, message)

    def _path(self, folder: Path, name: str, line: int) -> Path:
        try:
            return resolved(folder, name, self._within)
        except FileRefused as refusal:
            raise self._report.fatal(line, f'"{name[:200]}" {refusal}.') from None
