"""amar render: a level's whole map as a PNG picture, with no window."""

import argparse
import math
import sys

from game.cli.arguments import png_path, whole
from game.cli.loading import LEVEL_HELP, load_level
from game.content.faults import printable

_USUAL_TILE, _TILE_SIZES = 64, (4, 256)
_USUAL_PIXELS, _MOST_PIXELS = 4096**2, 8192**2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument("out", metavar="OUT.png", type=png_path, help="the picture to write")
    parser.add_argument(
        "--tile",
        type=whole(*_TILE_SIZES),
        metavar="PIXELS",
        help=f"a tile's side (default: {_USUAL_TILE}, less on a large map)",
    )
    parser.add_argument("--no-figures", action="store_true", help="leave out units, starts and objects")


def main(args: argparse.Namespace) -> int:
    level = load_level(args.level)
    tiles = len(level.layout.rows) * len(level.layout.rows[0])
    tile = args.tile or min(_USUAL_TILE, math.isqrt(_USUAL_PIXELS // tiles))
    if tile > (largest := math.isqrt(_MOST_PIXELS // tiles)):
        print(f"That picture would be too large: for this map, --tile can be {largest} at most.", file=sys.stderr)
        return 2

    from game.cli.pictures import write_png
    from game.ui.board.picture import level_picture

    write_png(picture := level_picture(level, tile, figures=not args.no_figures), args.out)
    print(printable(f"{args.out}: {picture.width} x {picture.height} pixels."))
    return 0
