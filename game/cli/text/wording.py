"""From a line as people type or paste it to the words that the grammar knows."""

import re
import shlex
from itertools import takewhile

from game.battle.commands import RefusedError
from game.cli.text.grammar import heading

_QUOTES = str.maketrans("“”„", '"""')
# What players of other games try first.
_SAME = {
    "?": "help",
    "l": "look",
    "examine": "look",
    "i": "look me",
    "inventory": "look me",
    "status": "look me",
    "objective": "objectives",
    "actions": "options",
    "again": "repeat",
    "walk": "go",
    "run": "go",
    "hit": "strike",
    "fire": "shoot",
    "throw": "shoot",
    "open": "use",
    "get": "take",
    "wait": "end",
    "pass": "end",
    "done": "end",
}


def words_of(line: str) -> list[str]:
    """With the verb in lower case. Raises RefusedError."""
    if "\r" in line.strip():
        raise RefusedError("mistyped", "The lines end in a carriage return alone. Save them with LF or CRLF.")
    if line.lstrip().startswith("#"):
        return []
    if not re.search("['\"]", line):
        # Between straight quotes, curly ones are part of a name.
        line = line.translate(_QUOTES)
    lexer = shlex.shlex(re.sub(r"\s", " ", line), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        return usual(list(takewhile("#".__ne__, lexer)))
    except ValueError:
        reason = 'A quotation mark is left open, or a backslash ends the line. Write "O\'Hara" in quotes.'
        raise RefusedError("mistyped", reason) from None


def usual(words: list[str]) -> list[str]:
    """The same command in the form that `help` gives."""
    if not words:
        return words
    verb, *rest = _SAME[first].split() + words[1:] if (first := words[0].casefold()) in _SAME else (first, *words[1:])
    if verb in ("move", "go", "march") and len(rest) > 1 and rest[0].casefold() == "to":
        rest = rest[1:]
    if heading([verb, *rest]):
        return ["go", verb, *rest]
    if verb == "move" and heading(rest):
        return ["go", *rest]
    return ["end"] if verb == "end" and [word.casefold() for word in rest] == ["turn"] else [verb, *rest]
