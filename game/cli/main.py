"""Reads the command line and hands over to the subcommand's module, which is imported only if called."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from game import allocator
from game.cli.importing import importing

COMMANDS = {
    "play": "go straight to the battlefield",
    "edit": "open the level editor",
    "levels": "list the levels",
    "check": "report the faults of level files",
    "render": "draw a level's whole map into a picture",
    "run": "play in text, from standard input",
    "simulate": "let the computer play a level many times",
    "balance": "let the computer play a whole campaign many times",
    "replay": "show a recorded battle",
}


def tune_process() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # numpy's matrices are small here, and its threads would only spin on the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Little that the game makes is garbage in a cycle, so the collector can look for it less often.
    gc.set_threshold(5000)
    allocator.tune()


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 for success, 1 for a faulty file, 2 for a wrong call."""
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(prog="amar", description="Amar Tactics. With no command, opens the main menu.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    parsers = {name: commands.add_parser(name, help=text, description=text) for name, text in COMMANDS.items()}
    called = arguments[0] if arguments and arguments[0] in COMMANDS else "menu"
    try:
        with importing():
            module = importlib.import_module(f"game.cli.{called}")
        module.add_arguments(parsers.get(called, parser))
        status: int = module.main(parser.parse_args(arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone; this keeps the interpreter from complaining as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
