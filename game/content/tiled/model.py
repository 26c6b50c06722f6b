"""Tiled's JSON format, as far as the game needs it. Whatever the format makes optional has a default."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ID_MASK = (1 << 28) - 1  # the fourth flag turns hexagons

Pixels = Annotated[float, Meta(ge=-1e7, le=1e7)]
Count = Annotated[int, Meta(ge=0, le=ID_MASK)]
Side = Annotated[int, Meta(ge=1, le=16384)]
Gid = Annotated[int, Meta(ge=0, lt=1 << 32)]
Share = Annotated[float, Meta(ge=0, le=1)]


class Property(Struct):
    name: str = ""
    value: Any = ""


class Part(Struct, kw_only=True):
    line: int = 1
    name: str = ""
    cls: str = field(default="", name="class")
    type: str = ""  # the class of a tile or object, in all versions but 1.9; else the sort of layer or file
    properties: list[Property] | dict[str, Any] = {}  # a list since Tiled 1.2

    @property
    def values(self) -> dict[str, Any]:
        listed = self.properties
        return listed if isinstance(listed, dict) else {entry.name: entry.value for entry in listed}


class Point(Struct):
    x: Pixels = 0
    y: Pixels = 0


class Object(Part):
    id: int = 0
    gid: Gid = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    opacity: Share = 1
    visible: bool = True
    ellipse: bool = False
    polygon: list[Point] = []
    polyline: list[Point] = []


class Chunk(Struct):
    data: str | list[Gid] = ""
    x: int = 0
    y: int = 0
    width: Count = 0
    height: Count = 0


class Layer(Part):
    visible: bool = True
    opacity: Share = 1
    offsetx: Pixels = 0
    offsety: Pixels = 0
    tintcolor: str = ""
    data: str | list[Gid] | None = None
    width: Count = 0
    height: Count = 0
    chunks: list[Chunk] = []
    encoding: str = "csv"
    compression: str = ""
    objects: list[dict[str, Any]] = []  # each becomes an Object once its template is filled in
    draworder: str = "topdown"
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    layers: list["Layer"] = []


class Frame(Struct):
    tileid: Count = 0


class TileInfo(Part):
    id: Count = 0
    image: str = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    animation: list[Frame] = []


class Tileset(Part):
    firstgid: Count = 1
    source: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    spacing: Count = 0
    margin: Count = 0
    image: str = ""
    transparentcolor: str = ""
    tileoffset: Point = field(default_factory=Point)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[TileInfo] | dict[int, TileInfo] = []
    tileproperties: dict[int, dict[str, Any]] = {}  # before Tiled 1.2


class Template(Struct):
    object: dict[str, Any]
    tileset: Tileset | None = None


class Map(Part):
    tilewidth: Side
    tileheight: Side
    layers: list[Layer]
    width: Count = 0
    height: Count = 0
    orientation: str = "orthogonal"
    renderorder: str = "right-down"
    backgroundcolor: str = ""
    tilesets: list[Tileset] = []
