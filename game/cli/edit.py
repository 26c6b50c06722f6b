"""`amar edit [FILE]`: the level editor."""

import argparse
import os.path
import sys
from pathlib import Path

from game.content.library import find_level
from game.content.reader import TILED_SUFFIXES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    words = "a level file, a Tiled map, or the name of a level; a file that does not exist is begun"
    parser.add_argument("file", nargs="?", metavar="FILE", help=words)


def main(args: argparse.Namespace) -> int:
    from game.ui.app import open_window
    from game.ui.editor.start import Opening, Workshop

    if not args.file:
        return open_window(Workshop())
    path = Path(args.file) if Path(args.file).suffix else find_level(args.file)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        print(f"{path} is a folder. Name a level's file in it.", file=sys.stderr)
        return 1
    if not os.path.lexists(path):
        if path.suffix.lower() in TILED_SUFFIXES:
            print(f"There is no Tiled map {path}. A new level's name ends in .toml.", file=sys.stderr)
            return 1
        if path.suffix.lower() != ".toml":
            path = path.with_name(f"{path.name}.toml")
    return open_window(Opening(path))
