"""The arguments that say which battle to play."""

import argparse

from game.cli.arguments import add_choice
from game.cli.loading import LEVEL_HELP
from game.rules.systems import RULESETS

_OPTIONS = sorted({option for rules in RULESETS.values() for option in rules.options})


def add_battle_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=f"{LEVEL_HELP}; or a save, to resume it")
    add_choice(parser, "--rules", RULESETS, "in place of the level's own")
    add_choice(parser, "--option", _OPTIONS, "switch an optional rule on", action="append")
    parser.add_argument("--seed", type=int, help="the same seed gives the same dice")
    parser.add_argument("--gm", action="store_true", help="play every side and see everything")
