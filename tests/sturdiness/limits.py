"""Files past each stated limit. The real command has to refuse them, in a process of bounded time and memory."""

import base64
import gzip
import json
import os
import resource
import struct
import subprocess
import sys
import zlib
from collections import Counter
from pathlib import Path

import zstandard

SECONDS, BYTES = 10, 2 * 2**30
_MB = 2**20
_MAP = "map = '''\n@...\n....\n'''\n"
_TILESET = '<tileset firstgid="{}" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">{}</tileset>'


def _png(width, height, padding=0):
    """Only its head says how large it is, so it takes no memory to make."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(bytes(99)) + bytes(padding)) + chunk(b"IEND", b"")


def _tmx(body, side=4):
    return f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">{body}</map>'


def _layer(packed, method, side=4):
    data = f'<data encoding="base64" compression="{method}">{base64.b64encode(packed).decode()}</data>'
    return f'<layer name="ground" width="{side}" height="{side}">{data}</layer>'


def _deflated_zeros(megabytes):
    """After a full flush a block stands alone, so one can be repeated."""
    packer = zlib.compressobj(9)
    first, later = (packer.compress(bytes(_MB)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * (megabytes - 1)


def _zstandard_zeros(megabytes):
    packer = zstandard.ZstdCompressor(1).compressobj()
    return b"".join(packer.compress(bytes(_MB)) for _ in range(megabytes)) + packer.flush()


def _level(text, **others):
    return {"level.toml": text, **others}


def _tiled(body, side=4, **others):
    return {"map.tmx": _tmx(body, side), **others}


def _tilesets_with(pictures):
    sets = "".join(_TILESET.format(n, f'<image source="{name}"/>') for n, name in enumerate(pictures, 1))
    return _tiled(sets + _layer(zlib.compress(struct.pack("<16I", *range(1, 17))), "zlib"), **pictures)


def _figures(pictures):
    kinds = "".join(f'[kind.k{n}]\nfigure = "{name}"\n' for n, name in enumerate(pictures))
    return _level(_MAP + kinds, **pictures)


def _entities():
    steps = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return {"map.tmx": f'<!DOCTYPE map [<!ENTITY e0 "wall">{steps}]>' + _tmx('<group name="&e10;"/>')}


def _far_chunks():
    chunks = "".join(f'<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>' for at in (0, 10**8))
    layer = f'<layer name="a"><data encoding="csv">{chunks}</data></layer>'
    return {"map.tmx": _tmx(layer).replace("<map ", '<map infinite="1" ')}


def _long_campaign():
    missions = '[[mission]]\nlevel = "a.toml"\n' * 101
    return {"campaign.toml": f'name = "Long"\n{missions}', "a.toml": _MAP}


# Words of the refusal, and the files; the first is the one to open. A number is a file of so many zero bytes.
CASES = {
    "a level of 4 GB": ("8 MB", lambda: _level(4096 * _MB)),
    "a wide map": ("512", lambda: _level(f"map = '{'.' * 7_000_000}'")),
    "a tall map": ("512", lambda: _level("map = '''\n" + ".\n" * 3_000_000 + "'''")),
    "a map of units": ("500", lambda: _level("map = '''\n" + f"{'g' * 512}\n" * 512 + "'''\nlegend.g = 'goblin'")),
    "a map of starts": ("500", lambda: _level("map = '''\n" + f"{'@' * 512}\n" * 512 + "'''")),
    "many unit tables": ("500", lambda: _level(_MAP + "[[unit]]\nat = [1, 1]\n" * 20_000)),
    "many values": ("200,000", lambda: _level(_MAP + f"a = [{'1,' * 3_000_000}]")),
    "nested lists": ("nested", lambda: _level("a = " + "[" * 3_000_000 + "]" * 3_000_000)),
    "nested tables": ("nested", lambda: _level("a = " + "{a=" * 50_000 + "1" + "}" * 50_000)),
    "a dotted key": ("nested", lambda: _level("a" + ".a" * 3_000_000 + " = 1")),
    "many objects": ("1,000", lambda: _level(_MAP + "[[object]]\nkind = 'chest'\nat = [1, 1]\n" * 20_000)),
    "much gear": ("50", lambda: _level(_MAP + f"[[unit]]\nat = [1, 1]\ngear = {['knife'] * 900}")),
    "a long name": ("80", lambda: _level(f"name = '{'a' * 7_000_000}'\n{_MAP}")),
    "a long text": ("4,000", lambda: _level(f"description = '{'a ' * 3_000_000}'\n{_MAP}")),
    "a huge figure": ("1,024", lambda: _figures({"a.png": _png(60_000, 60_000)})),
    "heavy figures": ("8 MB", lambda: _figures({f"{n}.png": _png(9, 9, 3 * _MB + n) for n in range(3)})),
    "a Tiled map of 4 GB": ("8 MB", lambda: {"map.tmx": 4096 * _MB}),
    "a wide Tiled map": ("512", lambda: _tiled("", side=1_000_000)),
    "far chunks": ("512", _far_chunks),
    "4 GB in zlib": ("more tiles", lambda: _tiled(_layer(_deflated_zeros(4096), "zlib"))),
    "256 MB in gzip": ("more tiles", lambda: _tiled(_layer(gzip.compress(bytes(256 * _MB), 1), "gzip"))),
    "4 GB in Zstandard": ("more tiles", lambda: _tiled(_layer(_zstandard_zeros(4096), "zstd"))),
    "many full layers": ("layers", lambda: _tiled(_layer(zlib.compress(bytes(_MB)), "zlib", 512) * 999, 512)),
    "many layers": ("1,000", lambda: _tiled("<objectgroup/>" * 200_000)),
    "many Tiled objects": ("20,000", lambda: _tiled(f"<objectgroup>{'<object/>' * 800_000}</objectgroup>")),
    "many tilesets": ("256", lambda: _tiled("".join(_TILESET.format(n + 1, "") for n in range(20_000)))),
    "a tileset of 4 GB": ("MB", lambda: _tiled('<tileset firstgid="1" source="a.tsx"/>', **{"a.tsx": 4096 * _MB})),
    "nested groups": ("nested", lambda: _tiled("<group>" * 400_000 + "</group>" * 400_000)),
    "nested JSON": (
        "nested",
        lambda: {"map.tmj": '{"layers":' + '[{"layers":' * 400_000 + "[]" + "}]" * 400_000 + "}"},
    ),
    "XML entities": ("map.tmx:", _entities),
    "a huge tile picture": ("16,384", lambda: _tilesets_with({"a.png": _png(60_000, 60_000)})),
    "large tile pictures": ("million", lambda: _tilesets_with({f"{n}.png": _png(6000, 6000) for n in range(16)})),
    "many missions": ("100", _long_campaign),
    "a save of 4 GB": ("64 MB", lambda: {"battle.amar": 4096 * _MB}),
    "a nested save": ("damaged", lambda: {"battle.amar": json.dumps({"body": 0}).replace("0", "[" * 30_000_000)}),
}


def _bound():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))


def trial(seed, folder):
    name, (words, make) = list(CASES.items())[seed]
    files = make()
    for file, content in files.items():
        with (folder / file).open("wb") as stream:
            if isinstance(content, int):
                stream.truncate(content)
            else:
                stream.write(content.encode() if isinstance(content, str) else content)
    first = folder / next(iter(files))
    command = [sys.executable, "-m", "game", "run" if first.suffix == ".amar" else "check", first]
    options = {"cwd": Path(__file__).parents[2], "env": os.environ | {"AMAR_HOME": str(folder)}, "preexec_fn": _bound}
    done = subprocess.run(command, input="", capture_output=True, text=True, **options)
    said = (done.stdout + done.stderr).replace(str(folder), "")
    assert done.returncode == 1 and "Traceback" not in said, f"{name}: status {done.returncode}: {said[-600:]}"
    assert words.replace(",", "") in said.replace(",", ""), f"{name}: {said[:600]}"
    return Counter(refusals=1)
