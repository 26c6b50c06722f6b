"""The sorts of value that several subcommands take, and how a subcommand gives up."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NoReturn

from game.content.faults import printable
from game.content.spelling import match
from game.names import did_you_mean, keyword


def fail(message: str, status: int = 1) -> NoReturn:
    print(printable(message), file=sys.stderr)
    raise SystemExit(status)


def add_choice(parser: argparse.ArgumentParser, flag: str, choices: Iterable[str], help: str, **more: Any) -> None:
    """An option whose value is one of a few words, spelt as freely as in a level."""
    by_keyword = {keyword(choice): choice for choice in choices}
    listed = list(by_keyword.values())

    def chosen(text: str) -> str:
        if found := match(text, by_keyword):
            return by_keyword[found]
        cure = did_you_mean(text, listed) or f" Use one of: {', '.join(listed)}."
        raise argparse.ArgumentTypeError(printable(f'"{text[:80]}" is unknown.{cure}'))

    parser.add_argument(flag, type=chosen, metavar="|".join(listed), help=help, **more)


def whole(low: int, high: int) -> Callable[[str], int]:
    def parsed(text: str) -> int:
        if not (text.isascii() and text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(text)

    return parsed


def png_path(text: str) -> Path:
    """Insisting on the suffix keeps a slip of the hand from overwriting a level."""
    if not text.lower().endswith(".png"):
        raise argparse.ArgumentTypeError(printable(f'"{text}" does not end in .png'))
    return Path(text)
