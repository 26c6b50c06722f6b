"""amar check: every fault of each level, or a summary of a sound one."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from game.campaign.reader import campaign_file, read_campaign
from game.cli.loading import LEVEL_HELP, read_argument
from game.content.faults import Fault, Reading, printable
from game.content.level import Level
from game.names import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", nargs="+", metavar="LEVEL", help=f"{LEVEL_HELP}, or a pack's folder")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each level")


def main(args: argparse.Namespace) -> int:
    status = 0
    for argument in args.levels:
        if file := campaign_file(Path(argument)):
            status |= _check_campaign(file, args.json)
            continue
        path, reading = read_argument(argument)
        for line in [_as_json(path, reading)] if args.json else _as_text(path, reading):
            print(printable(line))
        status |= reading.level is None
    return status


def _check_campaign(path: Path, as_json: bool) -> int:
    campaign, errors, warnings = read_campaign(path)
    name, missions = (campaign.name, len(campaign.missions)) if campaign else (None, None)
    if as_json:
        faults = {"errors": _faults(errors), "warnings": _faults(warnings)}
        print(json.dumps({"ok": campaign is not None, "name": name, "missions": missions, **faults, "path": str(path)}))
    else:
        sound = [f'{path}: "{name}" is sound: {counted(len(campaign.missions), "mission")}.'] if campaign else []
        print(*map(printable, (*_as_text(path, Reading(None, errors, warnings)), *sound)), sep="\n")
    return campaign is None


def _as_text(path: Path, reading: Reading) -> Iterator[str]:
    warnings = (fault._replace(message=f"warning: {fault.message}") for fault in reading.warnings)
    yield from (fault.located(path) for fault in sorted((*reading.errors, *warnings), key=lambda fault: fault.line))
    yield from (f"{path}: {note}" for note in reading.notes)
    if level := reading.level:
        size = _measures(level)
        counts = {"wall": size["walls"], "unit": size["units"]}
        extras = {"start": level.starts, "object": level.things, "objective": level.objectives}
        extras_found = {what: len(found) for what, found in extras.items() if found}
        listed = ", ".join(counted(count, what) for what, count in (counts | extras_found).items())
        yield f'{path}: "{level.name}" is sound: {size["width"]} x {size["height"]} tiles, {listed}.'


def _as_json(path: Path, reading: Reading) -> str:
    level = reading.level
    return json.dumps(
        {
            "ok": level is not None,
            "name": level.name if level else None,
            **(_measures(level) if level else dict.fromkeys(("width", "height", "walls", "units"))),
            "errors": _faults(reading.errors),
            "warnings": _faults(reading.warnings),
            "notes": reading.notes,
            "path": str(path),
        }
    )


def _faults(faults: tuple[Fault, ...]) -> list[dict[str, object]]:
    return [{"line": fault.line, "message": fault.message} for fault in faults]


def _measures(level: Level) -> dict[str, int]:
    rows, cells = level.layout.rows, level.layout.cells
    tiles = Counter("".join(rows))
    walls = sum(tiles[character] for character, cell in cells.items() if cell.terrain.wall and cell.terrain.blocks)
    return {"width": len(rows[0]), "height": len(rows), "walls": walls, "units": len(level.units)}
