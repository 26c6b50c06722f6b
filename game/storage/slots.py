"""Where saves and replays are kept. Light enough for the main menu to import."""

import contextlib
import os
import re
from datetime import datetime
from pathlib import Path

from game.folders import home

SUFFIX = ".amar"
CAMPAIGNS = "campaigns"


def autosave(previous: bool = False) -> Path:
    return home() / "saves" / f"autosave{'-previous' if previous else ''}{SUFFIX}"


def mission_save(campaign: Path) -> Path:
    """A campaign's battle has an autosave of its own too, which no other battle writes over."""
    return home() / "saves" / f"mission-{campaign.stem}{SUFFIX}"


def last_played() -> Path | None:
    """The autosave or the campaign, whichever is newer."""
    automatic = [path for path in saves() if path in (autosave(), autosave(previous=True))]
    latest = [autosave()] * bool(automatic) + newest_first(CAMPAIGNS)[:1]
    if len(latest) == 2 and latest[1].stat().st_mtime_ns > automatic[0].stat().st_mtime_ns:
        return latest[1]
    return latest[0] if latest else None


def quick_save() -> Path:
    return home() / "saves" / f"quick{SUFFIX}"


def unused(folder: Path, name: str) -> Path:
    stem = re.sub(r"\W+", "-", name).strip("-").lower()[:40] or "battle"
    stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
    paths = (folder / f"{stem}-{stamp}{f'-{n}' if n else ''}{SUFFIX}" for n in range(10_000))
    return next(path for path in paths if not os.path.lexists(path))


def new_save(name: str) -> Path:
    return unused(home() / "saves", name)


def new_replay(level: str) -> Path:
    return unused(home() / "replays", level)


def newest_first(folder: str) -> list[Path]:
    dated = []
    for path in (home() / folder).glob(f"*{SUFFIX}"):
        with contextlib.suppress(OSError):
            if path.is_file():
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def saves() -> list[Path]:
    return newest_first("saves")


def replays() -> list[Path]:
    return newest_first("replays")
