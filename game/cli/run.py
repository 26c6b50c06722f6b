"""amar run: play in text."""

import argparse
import io
import sys
from collections.abc import Iterator

import msgspec

from game.ai.player import LEVELS
from game.cli.battle_options import add_battle_arguments, opened
from game.cli.text.session import Session, refused
from game.storage import saves, slots
from game.storage.envelope import StorageError

MAX_LINE = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_battle_arguments(parser)
    parser.add_argument("--opponent", choices=LEVELS, default="normal", help="how well the computer plays")
    parser.add_argument("--json", action="store_true", help="answer each line with one line of JSON")


def _lines() -> Iterator[str | None]:
    """None stands for a line that is too long."""
    while line := sys.stdin.readline(MAX_LINE + 1):
        too_long = len(line.rstrip("\n")) > MAX_LINE
        yield None if too_long else line
        while too_long and line and not line.endswith("\n"):
            line = sys.stdin.readline(MAX_LINE)


def _keep(session: Session, over: bool = False) -> None:
    """Only for a person at a terminal: a script must not write over their autosave."""
    data = saves.encoded(session.history, session.table)
    try:
        saves.write(slots.new_replay(session.battle.level.name), data) if over else saves.write_autosave(data)
    except StorageError as error:
        print(error, file=sys.stderr)


def main(args: argparse.Namespace) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper) and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        sys.stdout.reconfigure(encoding="utf-8")
    session = Session(*opened(args), args.gm, args.opponent)
    attended = sys.stdin.isatty()
    if not args.json:
        print(*session.opening(), sep="\n", flush=True)
    for line in _lines():
        if not args.json and line and line.strip().casefold() in ("quit", "exit"):
            break
        turns = len(session.history.record.marks)
        reply = refused(f"A line holds at most {MAX_LINE} characters.") if line is None else session.answer(line)
        if args.json:
            print(msgspec.json.encode(reply.data).decode(), flush=True)
        elif reply.lines:
            print(*reply.lines, sep="\n", flush=True)
        if attended and len(session.history.record.marks) != turns:
            _keep(session)
    if attended and session.history.record.commands:
        _keep(session, over=True)
    return 0
