"""amar play: straight to the battlefield."""

import argparse
import re

from game.cli.battle_options import add_battle_arguments
from game.cli.importing import importing
from game.cli.loading import read_argument

_SIDES = range(320, 8193)


def window_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,5})[x×]([0-9]{1,5})", text.lower())
    if not match or not all(int(side) in _SIDES for side in match.groups()):
        raise argparse.ArgumentTypeError(f"give it as 1920x1080, each side from {_SIDES[0]} to {_SIDES[-1]}")
    return int(match[1]), int(match[2])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_battle_arguments(parser)
    parser.add_argument("--size", type=window_size, metavar="WxH", help="of the window, such as 1920x1080")


def main(args: argparse.Namespace) -> int:
    with importing():
        if level := read_argument(args.level, advise=False)[1].level:
            from game.ui.board import baked

            # Its pictures are decoded on another core while the rest of the game is imported.
            baked.read_ahead(level)
            baked.read_textures_ahead(level)
        from game.cli.opening import opened
        from game.ui.app import open_window
        from game.ui.battle.scene import BattleScene

    history, table = opened(args, level)
    return open_window(BattleScene(history, table, args.gm), args.size)
