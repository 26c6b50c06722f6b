"""amar render: a level's whole map as a PNG picture, with no window."""

import argparse
import io
import math
import sys
from pathlib import Path

from game.cli.loading import LEVEL_HELP, load_level
from game.content.faults import printable
from game.storage.atomic import write_atomically

_USUAL_TILE, _TILE_SIZES = 64, range(4, 257)
_USUAL_PIXELS, _MOST_PIXELS = 4096**2, 8192**2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument("out", metavar="OUT.png", type=png_path, help="the picture to write")
    parser.add_argument(
        "--tile", type=_tile_size, metavar="PIXELS", help=f"a tile's side (default: {_USUAL_TILE}, less on a large map)"
    )
    parser.add_argument("--no-figures", action="store_true", help="leave out units and objects")


def main(args: argparse.Namespace) -> int:
    level = load_level(args.level)
    tiles = len(level.layout.rows) * len(level.layout.rows[0])
    tile = args.tile or min(_USUAL_TILE, math.isqrt(_USUAL_PIXELS // tiles))
    if tile > (largest := math.isqrt(_MOST_PIXELS // tiles)):
        print(f"That picture would be too large: for this map, --tile can be {largest} at most.", file=sys.stderr)
        return 2

    import pygame

    from game.ui.board.picture import level_picture

    picture, png = level_picture(level, tile, figures=not args.no_figures), io.BytesIO()
    pygame.image.save(picture, png, "picture.png")
    try:
        write_atomically(args.out, png.getvalue())
    except OSError as error:
        print(printable(f"{args.out}: cannot be written: {error.strerror}."), file=sys.stderr)
        return 1
    print(printable(f"{args.out}: {picture.width} x {picture.height} pixels."))
    return 0


def png_path(text: str) -> Path:
    """Insisting on the suffix keeps a slip of the hand from overwriting a level."""
    if not text.lower().endswith(".png"):
        raise argparse.ArgumentTypeError(printable(f'"{text}" does not end in .png'))
    return Path(text)


def _tile_size(text: str) -> int:
    if not (text.isdecimal() and int(text) in _TILE_SIZES):
        raise argparse.ArgumentTypeError(f"give a whole number from {_TILE_SIZES[0]} to {_TILE_SIZES[-1]}")
    return int(text)
