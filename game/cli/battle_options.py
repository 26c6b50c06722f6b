"""The arguments that say which battle to play, and the battle that they lead to."""

import argparse
import sys
from pathlib import Path
from typing import NoReturn

from game.battle.battle import Battle, UnplayableError
from game.battle.history import History
from game.cli.loading import LEVEL_HELP, load_level
from game.content.library import find_level
from game.names import keyword
from game.rules.systems import RULESETS
from game.storage import saves
from game.storage.envelope import StorageError

_OPTIONS = sorted({option for rules in RULESETS.values() for option in rules.options})


def rules_key(text: str) -> str:
    return keyword(text).replace("_", "-")


def add_battle_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=f"{LEVEL_HELP}; or a save, to resume it")
    parser.add_argument("--rules", type=rules_key, choices=RULESETS, help="in place of the level's own")
    parser.add_argument("--option", type=keyword, choices=_OPTIONS, action="append", help="switch an optional rule on")
    parser.add_argument("--seed", type=int, help="the same seed gives the same dice")
    parser.add_argument("--gm", action="store_true", help="play every side and see everything")


def fail(message: str, status: int = 1) -> NoReturn:
    print(message, file=sys.stderr)
    raise SystemExit(status)


def read_save(path: Path) -> saves.Save:
    try:
        return saves.read(path)
    except StorageError as error:
        fail(str(error))


def resumed(args: argparse.Namespace) -> saves.Save | None:
    """The save that LEVEL names, if it is one. It keeps its own dice, whatever the seed."""
    path = find_level(args.level)
    if not saves.is_save(path):
        return None
    save = read_save(path)
    if args.rules not in (None, save.state.rules):
        fail(f"{path} is a battle under {save.state.rules}, and goes on under those rules. Leave out --rules.", 2)
    return save


def opened(args: argparse.Namespace) -> tuple[History, saves.Table]:
    if save := resumed(args):
        return save.resumed(), save.table
    level, path = load_level(args.level), find_level(args.level)
    try:
        return History(Battle.start(level, args.rules, args.option, args.seed)), saves.Table(source=str(path.resolve()))
    except UnplayableError as error:
        fail(f"{path}:1: {error}")
