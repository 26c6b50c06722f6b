"""From the arguments to a battle: a level begun, or a save resumed."""

import argparse
from pathlib import Path

from game.battle.battle import Battle, UnplayableError
from game.battle.history import History
from game.cli.arguments import fail
from game.cli.loading import load_level
from game.content.level import Level
from game.content.library import find_level
from game.storage import saves
from game.storage.envelope import StorageError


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


def opened(args: argparse.Namespace, level: Level | None = None) -> tuple[History, saves.Table]:
    """`level` is the one that LEVEL names, if that has been read already."""
    if save := resumed(args):
        return save.resumed(), save.table
    level, path = level or load_level(args.level), find_level(args.level)
    try:
        return History(Battle.start(level, args.rules, args.option, args.seed)), saves.Table(source=str(path.resolve()))
    except UnplayableError as error:
        fail(f"{path}:1: {error}")
