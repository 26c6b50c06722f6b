"""The player's own characters: one readable TOML file each."""

import os
import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.battle.muster import Recruit
from game.content.characters import read_character
from game.content.faults import printable
from game.content.figures import FIGURES
from game.folders import home
from game.names import keyword
from game.rules.character import Character
from game.storage.atomic import write_atomically
from game.storage.envelope import StorageError

_LONGEST_STEM = 40
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # no file can have these names on Windows


class Kept(NamedTuple):
    """A file in the folder. It has either a character or faults."""

    path: Path
    name: str
    character: Character | None
    faults: tuple[str, ...] = ()


def folder() -> Path:
    return home() / "characters"


def kept() -> list[Kept]:
    """Every character's file, sound or not, by name."""
    try:
        paths = [path for path in folder().iterdir() if path.suffix.lower() == ".toml" and path.name[0] != "."]
    except FileNotFoundError:
        return []
    except OSError as error:
        return [Kept(folder(), folder().name, None, (f"{folder()} cannot be read ({error.strerror}).",))]
    return sorted(map(_read, paths), key=lambda each: (keyword(each.name), each.path))


def stored() -> list[Recruit]:
    """Those who can join a party. Whoever lists them also shows `faults`."""
    return [Recruit(each.name, each.character) for each in kept() if each.character]


def faults() -> list[str]:
    """The first fault of each file that `stored` leaves out, with the file's name and line."""
    return [each.faults[0] for each in kept() if each.faults]


def keep(name: str, character: Character, replacing: Path | None = None) -> Path:
    """Raises StorageError. No file is written over but `replacing`, and that only while it is still sound."""
    # Importing the writer of TOML takes a while, and most who come here only read.
    from game.content.editing.characters import character_text, edited_text

    try:
        if replacing and (before := _read(replacing).character):
            path, text = replacing, edited_text(replacing.read_bytes().decode(), before, name, character)
        else:
            path, text = _unused_path(name), character_text(name, character)
        write_atomically(path, text.encode())
    except OSError as error:
        raise StorageError(f"{name} could not be saved in {folder()}: {error.strerror}.") from None
    return path


def _read(path: Path) -> Kept:
    name, character, errors = read_character(path)
    file = printable(path.name)
    if character and character.figure not in FIGURES:
        # A party carries no pictures from level to level.
        return Kept(path, name, None, (f'{file}: figure: a character needs a built-in figure, such as "human".',))
    return Kept(path, printable(name), character, tuple(fault.located(file) for fault in errors))


def _unused_path(name: str) -> Path:
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:_LONGEST_STEM]
    if not stem or _DEVICE.fullmatch(stem):
        stem = "character"
    paths = (folder() / f"{stem}{f'-{number}' if number > 1 else ''}.toml" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
