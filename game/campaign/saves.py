"""Careers on disk. Each is one file, which holds its whole campaign."""

from pathlib import Path

from game.campaign.career import Career
from game.campaign.opposition import DIFFICULTIES
from game.folders import home
from game.rules.systems import RULESETS
from game.storage.envelope import Format, StorageError
from game.storage.slots import CAMPAIGNS, newest_first, unused

FORMAT = Format("campaign", Career)


def new_path(career: Career) -> Path:
    return unused(home() / CAMPAIGNS, career.campaign.name)


def paths() -> list[Path]:
    """The last played first."""
    return newest_first(CAMPAIGNS)


def write(path: Path, career: Career) -> None:
    """Raises StorageError."""
    FORMAT.write(path, FORMAT.encode(career))


def read(path: Path) -> Career:
    """Raises StorageError."""
    career = FORMAT.read(path)
    if career.system not in RULESETS or career.difficulty not in DIFFICULTIES:
        raise StorageError(f"{path} is played under rules or at a difficulty that this game does not have.")
    return career
