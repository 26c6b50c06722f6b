"""The size of a tileset's picture, from its header alone."""

import struct

from game.content.files import png_size

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def image_size(data: bytes) -> tuple[int, int] | None:
    """For PNG, JPEG, GIF and BMP."""
    try:
        if data.startswith(b"GIF8"):
            return struct.unpack_from("<HH", data, 6)
        if data.startswith(b"BM"):
            width, height = struct.unpack_from("<HH" if data[14:15] == b"\x0c" else "<ii", data, 18)
            return abs(width), abs(height)
        return _jpeg_size(data) if data.startswith(b"\xff\xd8") else png_size(data)
    except struct.error:
        return None


def _jpeg_size(data: bytes) -> tuple[int, int]:
    offset = 2
    while True:
        marker, length, height, width = struct.unpack_from(">xBHxHH", data, offset)
        if marker in _JPEG_FRAMES:
            return width, height
        offset += 2 + length
