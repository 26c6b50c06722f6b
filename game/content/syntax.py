"""From TOML text to data, with mistakes of syntax put in plain words."""

import re
import tomllib
from typing import Any

from game.content.faults import Report
from game.content.level import MAX_BYTES, MAX_UNITS
from game.content.lines import Lines
from game.content.mending import diagnose
from game.content.places import STRING

MAX_VALUES = 200_000
MAX_DEPTH = 16
# Mending a line means parsing all of the text again, so a large file gets fewer tries.
_MOST_MENDS, _MOST_BYTES_MENDED = 30, 2**20

_STRING_OR_COMMENT = re.compile(rf"{STRING}|#.*")
_HASH_AS_KEY = re.compile(r"#\s*=\s*[\"'{]")
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MAX_DEPTH}}}[\w \t.-]*+[=\]]?")
_LONG_NUMBER = re.compile(r"\b[0-9][0-9a-fA-Fox_]{600}")
_UNIT_HEADER = re.compile(r"\[\[[ \t]*unit[ \t]*\]\]")


def parse_toml(text: str, report: Report) -> tuple[dict[str, Any], Lines]:
    """Where the meaning of a faulty line is plain, it is reported and read as meant, so that later faults show too."""
    if len(text) > MAX_BYTES:
        raise report.fatal(1, f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    text = normalised(text)
    mends = min(_MOST_MENDS, _MOST_BYTES_MENDED // (len(text) + 1))
    while True:
        _check_limits(_skeleton(text, report), report)
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            line, message, mended = diagnose(text, str(error))
            if mended is None or not mends:
                raise report.fatal(line, message) from None
            if all(fault.line != line for fault in report.errors):
                report.error(line, message)
            text, mends = mended, mends - 1
        else:
            report.locate = lines = Lines(text)
            return data, lines


def normalised(text: str) -> str:
    """The editor keeps a file's byte order mark and line ends, which tomllib does not all take."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _skeleton(text: str, report: Report) -> str:
    """The text's structure, line for line, without strings and comments."""
    warned = 0

    def bare(match: re.Match[str]) -> str:
        nonlocal warned
        if match[0][0] != "#":
            return "s" + "\n" * match[0].count("\n")
        if warned < 3 and _HASH_AS_KEY.match(match[0]):
            warned += 1
            line = _line_of(text, match.start())
            report.warn(line, f'Line {line} is a comment, as it starts with #. In a legend, "#" needs quotes.')
        return ""

    skeleton, count = _STRING_OR_COMMENT.subn(bare, text, MAX_VALUES)
    if count == MAX_VALUES:
        raise report.fatal(1, f"The file holds more than the limit of {MAX_VALUES} values and comments.")
    return skeleton


def _check_limits(skeleton: str, report: Report) -> None:
    """These would make the parser itself slow, or overflow its stack."""
    for count, header in enumerate(_UNIT_HEADER.finditer(skeleton), 1):
        if count > MAX_UNITS:
            raise report.fatal(_line_of(skeleton, header.start()), f"There are more than {MAX_UNITS} units, the limit.")
    if number := _LONG_NUMBER.search(skeleton):
        raise report.fatal(_line_of(skeleton, number.start()), "This number has far too many digits.")
    too_deep = f"This is nested more than {MAX_DEPTH} deep, the limit. Is a closing bracket missing?"
    for key in _LONG_KEY.finditer(skeleton):
        if key[0][-1] in "=]" or len(key[0]) > 2000:
            raise report.fatal(_line_of(skeleton, key.start()), too_deep)
    depth = 0
    for count, mark in enumerate(re.finditer(r"[\[\]{},=]", skeleton)):
        depth = max(0, depth + (mark[0] in "[{") - (mark[0] in "]}"))
        if depth > MAX_DEPTH:
            raise report.fatal(_line_of(skeleton, mark.start()), too_deep)
        if count > MAX_VALUES:
            raise report.fatal(1, f"The file holds more than the limit of {MAX_VALUES} values and comments.")


def _line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
