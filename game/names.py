"""How names that people type are matched, and how they are said back."""

import re
import unicodedata
from collections.abc import Iterable


def keyword(text: str) -> str:
    """The form in which names are compared: case does not matter, and space, hyphen and underscore are the same."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", text.strip()).casefold())


def spoken(word: str) -> str:
    return word.replace("_", " ")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves names further on alone."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def did_you_mean(text: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no choice is close."""
    import difflib

    by_keyword = {keyword(choice): choice for choice in choices}
    close = difflib.get_close_matches(keyword(text)[:80], by_keyword, n=1)
    return f' Did you mean "{by_keyword[close[0]]}"?' if close else ""
