"""The levels that ship with the game, and those in the user's folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.content.faults import Fault, printable
from game.content.files import FileRefused, read_bytes
from game.content.level import Level
from game.content.reader import SHARED_FILE, TILED_SUFFIXES, read_level
from game.folders import LEVELS, home
from game.names import keyword

CAMPAIGN_FILE = "campaign.toml"
_TILED_KEY = re.compile(rb"""(?i)tiled[ \t]*=[ \t]*["']([^"'\n]{1,255})""")


class Entry(NamedTuple):
    id: str
    name: str
    path: Path
    shipped: bool
    pack: Path | None  # the folder, if it holds a campaign file
    level: Level | None
    fault: Fault | None  # the first, if there is no level


def user_folder() -> Path:
    return home() / "levels"


def levels() -> list[Entry]:
    """The shipped levels, then the user's."""
    return [_entry(path, folder == LEVELS) for folder in (LEVELS, user_folder()) for path in level_files(folder)]


def level_ids() -> dict[str, Path]:
    """Reads no level. Where two have the same id, the shipped one has it."""
    files = [path for folder in (LEVELS, user_folder()) for path in level_files(folder)]
    return {path.stem: path for path in reversed(files)}


def find_level(name_or_path: str | Path) -> Path:
    """The file of that path, or else the level of that id or name. If there is none, reading the result says so."""
    path = Path(name_or_path)
    if len(path.parts) != 1 or (os.path.lexists(path) and not path.is_dir()):
        return path
    wanted = keyword(path.name.removesuffix(".toml"))
    for level_id, file in level_ids().items():
        if keyword(level_id) == wanted:
            return file
    return next((entry.path for entry in levels() if keyword(entry.name) == wanted), path)


def level_files(folder: Path) -> Iterator[Path]:
    """A Tiled map that a level beside it names is a part of that level."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = [Path(parent, name) for name in sorted(files) if name[0] != "."]
        texts = [path for path in paths if path.suffix.lower() == ".toml"]
        yield from (path for path in texts if path.name not in (CAMPAIGN_FILE, SHARED_FILE))
        if maps := [path for path in paths if path.suffix.lower() in TILED_SUFFIXES]:
            named = {Path(os.fsdecode(name)).name for path in texts for name in _TILED_KEY.findall(_content(path))}
            yield from (path for path in maps if path.name not in named and _is_map(path))


def _is_map(path: Path) -> bool:
    """Tilesets, and much else, are kept as .json too."""
    return path.suffix.lower() != ".json" or b'"layers"' in _content(path)


def _content(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except FileRefused:
        return b""


def _entry(path: Path, shipped: bool) -> Entry:
    level, errors, *_ = read_level(path, advise=False)
    pack = path.parent if os.path.lexists(path.parent / CAMPAIGN_FILE) else None
    name = level.name if level else printable(path.stem)
    return Entry(path.stem, name, path, shipped, pack, level, errors[0] if errors else None)
