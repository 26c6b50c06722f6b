import base64
import gzip
import json
import struct
import zlib

import pygame
import pytest
import zstandard
from msgspec.structs import replace

from game.bake import tileset
from game.content.reader import read_level
from game.ui.board.picture import level_picture
from game.ui.board.tiled import TiledPainter
from tests.content.samples import grid_of, png

R, G, B, W, K = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
# Tile 1 has four colours. Tile 2 is white and collides, and tile 3 is blue water.
TILESET = """<tileset name="t" tilewidth="2" tileheight="2" %s><image source="tiles.png"/>
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    <tile id="2" class="water"/></tileset>"""
PACKED = struct.pack("<6I", 1, 2 | FLIP_X, 1, 1, 1, 3)


@pytest.fixture
def write(tmp_path):
    (tmp_path / "tiles.png").write_bytes(png(6, 2, [[R, G, W, W, B, B], [B, W, W, W, B, B]]))
    (tmp_path / "tiles.tsx").write_text(TILESET % "")

    def write(body, size='width="3" height="2"', tileset='<tileset firstgid="1" source="tiles.tsx"/>'):
        (tmp_path / "map.tmx").write_text(f'<map {size} tilewidth="2" tileheight="2">\n{tileset}\n{body}</map>')
        return tmp_path / "map.tmx"

    return write


def layer(gids, attributes='name="ground"'):
    return f'<layer {attributes}><data encoding="csv">{gids}</data></layer>'


def packed(data, compression):
    return (
        f'<layer><data encoding="base64" compression="{compression}">{base64.b64encode(data).decode()}</data></layer>'
    )


def objects(*members, attributes=""):
    return f"<objectgroup {attributes}>{''.join(members)}</objectgroup>"


def drawn(path):
    reading = read_level(path)
    assert reading.errors == ()
    grid = grid_of(reading.level)
    marks = {"ground": ".", "wall": "#", "water": "~", "void": " ", "door": "+"}
    rows = ("".join(marks[grid[x, y].terrain.name] for x in range(grid.width)) for y in range(grid.height))
    return "/".join(rows)


@pytest.mark.parametrize(
    "body",
    [
        layer(f"1,{2 | FLIP_X},1,\n1,1,3"),
        "<layer><data>" + "".join(f'<tile gid="{gid}"/>' for gid in (1, 2, 1, 1, 1, 3)) + "</data></layer>",
        packed(PACKED, ""),
        packed(zlib.compress(PACKED), "zlib"),
        packed(gzip.compress(PACKED, mtime=0), "gzip"),
        packed(zstandard.compress(PACKED), "zstd"),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
def test_every_encoding(write, body):
    assert drawn(write(body)) == ".#./..~"


def test_json_with_an_embedded_tileset(write, tmp_path):
    tiles = [{"id": 1, "properties": [{"name": "Collides", "type": "bool", "value": True}]}]
    tileset = {"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png", "tiles": tiles}
    layers = [{"type": "group", "layers": [{"type": "tilelayer", "data": [2, 1]}]}]
    document = {"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "tilesets": [tileset], "layers": layers}
    (tmp_path / "map.tmj").write_text(json.dumps(document), "utf-8-sig")
    assert drawn(tmp_path / "map.tmj") == "#."


@pytest.mark.parametrize(
    ("attributes", "rows"),
    [
        ('name="Obstacles" visible="0"', "#../..."),
        ('name="furniture_blocking"', "#../..."),
        ('name="CollisionLayer"', "#../..."),
        ('class="wall" offsetx="2"', ".#./..."),
        ('name="walls_nonblocking"', ".../..."),
        ('name="non-blocking"', ".../..."),
        ('name="wallpaper"', ".../..."),
    ],
)
def test_layers_of_walls(write, attributes, rows):
    assert drawn(write(layer("1,0,0,0,0,0", attributes))) == rows


@pytest.mark.parametrize(
    ("shape", "rows"),
    [
        ('x="1.7" y="0.2" width="4.4" height="2.1">', ".##/..."),
        ('x="0" y="2.1" width="6" height="0.3">', ".../###"),
        ('x="4" y="0" width="4" height="2" rotation="90">', ".#./.#."),
        ('x="0" y="0"><polygon points="0,0 6,0 0,4.4"/>', "##./#.."),
        ('x="1" y="1"><polyline points="0,0 0,2 2,2"/>', "#../##."),
        ('gid="1" x="2" y="2" width="2" height="2">', ".#./..."),
        ('x="-50" y="-50" width="52" height="900">', "#../#.."),
    ],
)
def test_shapes_of_walls(write, shape, rows):
    assert drawn(write(objects(f'<object type="wall" {shape}</object>'))) == rows


def test_an_infinite_map_is_as_large_as_its_chunks(write):
    chunks = '<chunk x="-2" y="-1" width="2" height="1">2,1</chunk><chunk x="0" y="0" width="2" height="1">1,3</chunk>'
    ground = '<chunk x="-2" y="0" width="2" height="1">1,1</chunk>'
    start = objects('<object name="Spawn Point" x="-1" y="1"/>')
    path = write(layer(chunks + ground) + start, 'width="99" height="99"')
    assert (drawn(path), read_level(path).level.starts) == ("#.  /...~", ((1, 1),))


def test_units_from_a_template_in_a_group(write, tmp_path):
    (tmp_path / "guard.tx").write_text(
        """<template><tileset firstgid="7" source="tiles.tsx"/><object type="goblin" gid="7" width="2" height="2">
        <properties><property name="melee" value="6"/><property name="gear" value="club, shield"/></properties>
        </object></template>"""
    )
    own = '<properties><property name="melee" value="7"/><property name="patrol" value="9"/></properties>'
    members = objects(
        f'<object template="guard.tx" name="Snag" x="0" y="2">{own}</object>',
        '<object id="9" x="1" y="3"><polyline points="0,0 2,0"/></object>',
    )
    level = read_level(write(f'<group offsetx="2">{members}</group>')).level
    [unit] = level.units
    assert (unit.name, unit.at, unit.patrol, unit.character.score("melee")) == ("Snag", (1, 0), ((1, 1), (2, 1)), 7)
    assert ([item.name for item in unit.character.gear], level.tiled_objects) == (["club", "shield"], (0,))


def test_a_start_in_a_wall_moves_and_a_bad_property_only_warns(write):
    wolf = '<object name="wolf" x="5" y="3"><properties><property name="melee" value="high"/></properties></object>'
    reading = read_level(write(layer("2,1,1,2,1,1") + objects('<object name="player" x="1" y="1"/>', wolf)))
    assert (reading.level.starts, [warning.line for warning in reading.warnings]) == (((1, 0),), [3, 3])
    assert 'inferred from tile property "collides": wall (2)' in reading.notes


def test_a_level_overrules_the_map(write, tmp_path):
    write(layer("1,2,1,1,1,3") + objects('<object name="Rattle" type="skeleton" x="1" y="1"/>'))
    (tmp_path / "level.toml").write_text(
        'tiled = "map.tmx"\nobject = [{ kind = "door", at = [2, 0] }]\n'
        '[legend]\ncollides = "water"\n3 = "wall"\nSkeleton = "zombie"\nskelton = "wolf"'
    )
    level, _, [unused], _ = read_level(tmp_path / "level.toml")
    assert (drawn(tmp_path / "level.toml"), level.units[0].name) == (".~+/..#", "Rattle")
    assert level.units[0].character.kind == "Zombie"
    assert (unused.line, 'Did you mean "skeleton"?' in unused.message) == (7, True)


def test_only_a_map_opened_by_itself_may_leave_its_folder(write, tmp_path):
    (tmp_path / "pack").mkdir()
    path = write(layer("2,1,1,1,1,1"), tileset='<tileset firstgid="1" source="../tiles.tsx"/>')
    assert drawn(path.rename(tmp_path / "pack/map.tmx")) == "#../..."
    (tmp_path / "pack/level.toml").write_text('tiled = "map.tmx"')
    [error] = read_level(tmp_path / "pack/level.toml").errors
    assert error.message.startswith('In map.tmx, line 2: "../tiles.tsx" is outside the level\'s folder')


def test_a_missing_image_and_a_lack_of_walls_are_warnings(write, tmp_path):
    (tmp_path / "tiles.png").unlink()
    level, _, [walls, image], _ = read_level(write(layer("1,1,1,1,1,1")))
    assert ("No wall" in walls.message, '"tiles.png"' in image.message) == (True, True)
    assert not TiledPainter(level).complete


@pytest.mark.parametrize(
    ("body", "size", "words"),
    [
        ("", 'width="3" height="2" orientation="isometric"', "isometric"),
        ("", 'width="3" height="2" orientation="hexagonal"', "hexagonal"),
        ("", 'width="513" height="2"', "513 x 2"),
        ("<layer/>" * 25, 'width="512" height="512"', "tiles in all its layers"),
        (layer("1,1"), 'width="3" height="2"', "holds 2 tiles where its size calls for 6"),
        (packed(zlib.compress(bytes(10**7)), "zlib"), 'width="3" height="2"', "holds more tiles"),
        (packed(zstandard.compress(bytes(10**7)), "zstd"), 'width="3" height="2"', "holds more tiles"),
        (packed(b"nonsense", "gzip"), 'width="3" height="2"', "damaged"),
        ("<group>" * 100 + "</group>" * 100, 'width="3" height="2"', "nested"),
        ("<layer>", 'width="3" height="2"', "not valid XML"),
        ('<imagelayer><image source="huge.png"/></imagelayer>', 'width="3" height="2"', "9000 x 9000"),
    ],
    ids=lambda value: value[:20],
)
def test_maps_that_are_refused(write, tmp_path, body, size, words):
    (tmp_path / "huge.png").write_bytes(png(9000, 9000))
    [error] = read_level(write(body, size)).errors
    assert words in error.message


def painted(path, size=(2, 2), corner=(0, 0), tile=2):
    surface = pygame.Surface(size)
    TiledPainter(read_level(path).level).paint(surface, *corner, tile)
    return [tuple(surface.get_at((x, y)))[:3] for y in range(size[1]) for x in range(size[0])]


@pytest.mark.parametrize(
    ("body", "pixels"),
    [
        (layer(1), [R, G, B, W]),
        (layer(1 | FLIP_X), [G, R, W, B]),
        (layer(1 | FLIP_Y), [B, W, R, G]),
        (layer(1 | FLIP_DIAGONAL), [R, B, G, W]),
        (layer(1 | FLIP_DIAGONAL | FLIP_X), [B, R, W, G]),
        (f'<group tintcolor="#ff0000">{layer(1)}</group>', [R, K, K, R]),
        (f'<group visible="0">{layer(1)}</group>', [K, K, K, K]),
        (f'<group offsetx="1">{layer(1)}</group>', [K, R, K, B]),
        (objects('<object gid="1" x="0" y="2"/>'), [R, G, B, W]),
        (objects('<object gid="1" x="0" y="0" rotation="90"/>'), [B, R, W, G]),
        (objects('<object gid="1" type="goblin" x="0" y="2"/>'), [K, K, K, K]),
        (objects('<object gid="1" x="0" y="9000" width="9000" height="9000"/>'), [R, R, R, R]),
        ('<imagelayer offsetx="1" repeatx="1"><image source="tiles.png" trans="ff0000"/></imagelayer>', [B, K, B, B]),
    ],
)
def test_painting(write, body, pixels):
    assert painted(write(body, 'width="1" height="1"')) == pixels


def test_a_window_of_an_enlarged_map(write):
    assert painted(write(layer("2,1,2,2,2,2")), corner=(11, 3), tile=8) == [R, G, B, W]


def test_doors_and_changed_tiles_are_left_to_our_own_terrain(write):
    level = read_level(write(layer("2,2,2,2,2,2") + objects('<object type="door" x="1" y="1"/>'))).level
    surface = pygame.Surface((3, 1))
    TiledPainter(level).paint(surface, 0, 0, 1, changed=[(2, 0)])
    assert [surface.get_at((x, 0))[:3] for x in range(3)] == [K, W, K]


def test_a_level_can_have_its_tiled_map_painted_as_a_typed_one(write, tmp_path):
    write(layer("1,1,1,1,1,1"))
    (path := tmp_path / "level.toml").write_text('tiled = "map.tmx"')
    own = pygame.image.tobytes(level_picture(read_level(path).level, 16), "RGB")
    path.write_text('tiled = "map.tmx"\nown_tiles = false')
    level = read_level(path).level
    ours, typed = (pygame.image.tobytes(level_picture(each, 16), "RGB") for each in (level, replace(level, tiled="")))
    assert own != ours == typed


def test_the_examples_tilesets_are_those_that_the_baker_makes(tmp_path, monkeypatch):
    shipped = tileset.FOLDER
    monkeypatch.setattr(tileset, "FOLDER", tmp_path)
    tileset.bake()
    for name in ("ground.png", "props.png"):
        made, kept = (pygame.surfarray.array3d(pygame.image.load(folder / name)) for folder in (tmp_path, shipped))
        assert abs(made.astype(int) - kept).mean() < 1


def test_a_save_outlives_its_map(write):
    path = write(layer("1,1,1,1,1,1"))
    level = read_level(path).level
    path.unlink()
    assert not TiledPainter(level).complete
