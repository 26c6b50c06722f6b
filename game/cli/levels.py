"""amar levels: the levels that ship with the game, and the user's own."""

import argparse
import json

from game.content.faults import printable
from game.content.library import Entry, levels, user_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def main(args: argparse.Namespace) -> int:
    entries = levels()
    if args.json:
        print(json.dumps([_as_json(entry) for entry in entries]))
        return 0
    width = max((len(entry.id) for entry in entries), default=0)
    for entry in entries:
        about = f"broken: {entry.fault.located(entry.path)}" if entry.fault else entry.name
        print(printable(f"{entry.id:<{width}}  {about}"))
    print(f"\nYour own levels go in {printable(str(user_folder()))}")
    return 0


def _as_json(entry: Entry) -> dict[str, object]:
    listed: dict[str, object] = {"id": entry.id, "name": entry.name, "path": str(entry.path)}
    if entry.fault:
        listed["error"] = {"line": entry.fault.line, "message": entry.fault.message}
    return listed
