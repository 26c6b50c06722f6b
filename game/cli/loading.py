"""From a LEVEL on the command line to a Level."""

import os.path
import sys
from pathlib import Path

from game.content.faults import Fault, Reading, printable
from game.content.level import Level
from game.content.library import find_level, level_ids
from game.content.reader import read_level
from game.names import did_you_mean

LEVEL_HELP = "a level file, or the name of a level that `amar levels` lists"


def read_argument(argument: str, advise: bool = True) -> tuple[Path, Reading]:
    path = find_level(argument)
    if os.path.lexists(path):
        return path, read_level(path, advise)
    cure = did_you_mean(path.stem, level_ids()) or " `amar levels` lists the levels."
    return path, Reading(None, (Fault(1, printable(f'There is no file or level named "{argument}".{cure}')),))


def load_level(argument: str) -> Level:
    """If the level is faulty, prints its faults and ends the program with status 1."""
    path, reading = read_argument(argument, advise=False)
    if reading.level is None:
        print(*(fault.located(path) for fault in reading.errors), sep="\n", file=sys.stderr)
        raise SystemExit(1)
    return reading.level
