"""amar replay: show a recorded battle."""

import argparse
from pathlib import Path

from game.cli.opening import read_save
from game.cli.play import window_size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a replay or a save")
    parser.add_argument("--size", type=window_size, metavar="WxH", help="of the window, such as 1920x1080")


def main(args: argparse.Namespace) -> int:
    save = read_save(args.file)
    from game.ui.app import open_window
    from game.ui.battle.replay import ReplayScene

    return open_window(ReplayScene(save.resumed(), save.table), args.size)
