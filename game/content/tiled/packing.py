"""A tile layer's data, in each of the ways that Tiled packs it."""

import base64
import sys
import zlib
from array import array

from game.content.tiled.model import Layer


def unpack(data: str | list[int], layer: Layer, count: int) -> "array[int]":
    """Exactly `count` tile ids, or a ValueError that says why not. Never unpacks more than that takes."""
    gids = array("I")
    try:
        if isinstance(data, list):
            gids.fromlist(data)
        elif layer.encoding != "base64":
            gids.extend(map(int, data.replace(",", " ").split(maxsplit=count + 1)[: count + 1]))
        else:
            gids.frombytes(_decompressed(base64.b64decode(data), layer.compression, 4 * (count + 1)))
            if sys.byteorder == "big":
                gids.byteswap()
    except (ValueError, OverflowError, zlib.error) as error:
        raise ValueError(f"has damaged data ({str(error)[:80]})") from None
    if len(gids) != count:
        raise ValueError(f"holds {len(gids) if len(gids) < count else 'more'} tiles where its size calls for {count}")
    return gids


def _decompressed(data: bytes, method: str, most: int) -> bytes:
    if method in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, most)
    if method == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(data).read(most)
        except zstandard.ZstdError as error:
            raise ValueError(error) from None
    if method:
        raise ValueError(f"the compression {method} is unknown")
    return data[:most]
