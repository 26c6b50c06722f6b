import struct
import zlib
from pathlib import Path

from game.content.reader import parse_level
from game.grid.grid import Grid

YARD = """\
name = "The Yard"

map = '''
 #######
##.....#
#B.T..g#
#......#
########
'''

[legend]
B = "Barghan"
g = "goblin"

[[unit]]
name = "Snag"
kind = "goblin"
at = [4, 3]
melee = 5
gear = ["leather", "short sword"]
"""
NOWHERE = Path("no-such-folder/level.toml")


def text_of(rows, rest=""):
    return "map = '''\n" + "\n".join(rows.split("/")) + "\n'''\n" + rest


def sound(text, path=NOWHERE):
    reading = parse_level(text, path)
    assert reading.errors == ()
    return reading.level


def grid_of(level):
    return Grid(level.layout)


def only_error(text, path=NOWHERE):
    level, errors, *_ = parse_level(text, path)
    assert level is None
    [error] = errors
    return error


def warnings_of(text):
    reading = parse_level(text, NOWHERE)
    assert reading.errors == ()
    return [warning.message for warning in reading.warnings]


def png(width, height, pixels=None):
    """With no pixels, only the header is true to the size."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(map(bytes, row)) for row in pixels or [])
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
