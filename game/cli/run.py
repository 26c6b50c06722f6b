"""amar run: play in text."""

import argparse
import io
import json
import sys
from collections.abc import Iterator

from game.ai.player import LEVELS
from game.cli.arguments import add_choice
from game.cli.battle_options import add_battle_arguments
from game.cli.opening import opened
from game.cli.text.keeper import Keeper
from game.cli.text.session import Session, refused
from game.content.faults import printable
from game.storage import saves
from game.storage.failures import rescue_and_report

MAX_LINE = 10_000
_AFTERWORD = "Type quit to leave, or rewind to go back a turn."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_battle_arguments(parser)
    add_choice(parser, "--opponent", LEVELS, "how well the computer plays (default: %(default)s)", default="normal")
    parser.add_argument("--json", action="store_true", help="answer each line with one line of JSON")


def _lines() -> Iterator[str | None]:
    """None stands for a line that is too long."""
    while line := sys.stdin.readline(MAX_LINE + 1):
        too_long = len(line.rstrip("\n")) > MAX_LINE
        yield None if too_long else line
        while too_long and line and not line.endswith("\n"):
            line = sys.stdin.readline(MAX_LINE)


def _say(lines: list[str]) -> None:
    if lines:
        print(*(printable(part) for line in lines for part in line.split("\n")), sep="\n", flush=True)


def main(args: argparse.Namespace) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper) and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        sys.stdout.reconfigure(encoding="utf-8")
    history, table = opened(args)
    try:
        session = Session(history, table, args.gm, args.opponent)
        with Keeper(history, table, attended=sys.stdin.isatty()) as keeper:
            _play(session, keeper, args)
    except BrokenPipeError:
        raise
    except Exception as error:
        rescue_and_report(error, "In text mode", [lambda: saves.rescue(history, table)])
        return 1
    return 0


def _play(session: Session, keeper: Keeper, args: argparse.Namespace) -> None:
    if not args.json:
        _say(session.opening())
    for line in _lines():
        if not args.json and line and line.strip().casefold() in ("quit", "exit"):
            break
        undecided = not session.battle.state.winner
        reply = refused(f"A line holds at most {MAX_LINE} characters.") if line is None else session.answer(line)
        if args.json:
            # In ASCII, so that no reader takes a character of a name for the end of a line.
            print(json.dumps(reply.data), flush=True)
        else:
            _say(reply.lines + [_AFTERWORD] * bool(undecided and session.battle.state.winner and sys.stdin.isatty()))
        keeper.after_line()
