"""Says what a line that is not TOML should have been."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from game.content.places import STRING

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_STRAIGHT = str.maketrans("“”„«»‘’‚", '"""""\'\'\'')
_LONGEST_LINE = 2000


class Diagnosis(NamedTuple):
    line: int
    message: str
    mended: str | None = None  # the whole text as it was meant, if that is plain


def diagnose(text: str, complaint: str) -> Diagnosis:
    """`complaint` is tomllib's."""
    lines = text.split("\n")
    place = _PLACE.fullmatch(complaint)
    cause = place[1] if place else complaint
    number = int(place[2]) if place and place[2] else text.rstrip().count("\n") + 1
    if cause.startswith('Expected "\'"') or (cause == "Unterminated string" and place and not place[2]):
        number = _open_string(text) or number
    if found := _open_block(text, number):
        return found
    line = lines[number - 1][:_LONGEST_LINE]
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Cannot mutate", "Cannot redefine", "Duplicate")):
        return Diagnosis(number, _repeated(line))
    if found := _open_list(lines, number, cause):
        return found
    for message, guess in _guesses(line):
        if guess != line and (_parses(guess) or _parses(f"list = [\n{guess}\n]")):
            return Diagnosis(number, message, "\n".join([*lines[: number - 1], guess, *lines[number:]]))
    return Diagnosis(number, f"{_explained(line, cause)} The line is: {line.strip()[:80]}")


def _parses(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _strings(text: str) -> Iterator[re.Match[str]]:
    return (match for match in re.finditer(rf"{STRING}|#.*", text) if match[0][0] != "#")


def _open_string(text: str) -> int | None:
    for match in _strings(text):
        if len(match[0]) < 2 or match[0][-1] != match[0][0]:
            return text.count("\n", 0, match.start()) + 1
    return None


def _open_block(text: str, number: int) -> Diagnosis | None:
    """A ''' that is never closed, or only by the quotes that were to open the next such text."""
    for match in _strings(text):
        quotes = match[0][:3]
        if quotes not in ("'''", '"""'):
            continue
        first = text.count("\n", 0, match.start()) + 1
        if first > number:
            break
        closed = len(match[0]) >= 6 and match[0].endswith(quotes)
        if not closed or re.search(r"\n\w+ *= *$", match[0][-100:-3]):
            key = text[text.rfind("\n", 0, match.start()) + 1 : match.start()].strip(" \t=")[:40]
            return Diagnosis(
                first, f"{key} is never closed: the closing {quotes} is missing. Put it after its last line."
            )
    return None


def _repeated(line: str) -> str:
    key = line.partition("=")[0].strip()
    if key.startswith("["):
        return (
            f"{key} clashes with an earlier table. Give a table once, and write [[unit]] above each of several units."
        )
    return f"{key} is given twice. Remove one, or put a heading such as [[unit]] between them."


def _open_list(lines: list[str], number: int, cause: str) -> Diagnosis | None:
    """The parser notices a missing ] or comma only on a later line."""
    if cause not in ("Unclosed array", "Invalid value"):
        return None
    earlier = (n for n in range(number - 1, 0, -1) if lines[n - 1].strip() and lines[n - 1].lstrip()[0] != "#")
    last = next(earlier, 0)
    line = lines[last - 1][:_LONGEST_LINE] if last else ""
    if not line or _parses(line) or line.strip() in ("'''", '"""'):
        return None
    if "=" in line and _parses(line + "]") and re.match(r"\s*(\[\[?\w|[\w\"-]+\s*=)", lines[number - 1]):
        mark, message = "]", f"The list is never closed. Add the missing ] to: {line.strip()[:80]}"
    elif cause == "Unclosed array" and not line.rstrip().endswith((",", "[")) and _parses(f"list = [\n{line}\n]"):
        mark, message = ",", f"A comma is missing after {line.strip()[-60:]}."
    else:
        return None
    mended = "\n".join([*lines[: last - 1], line + mark, *lines[last:]])
    return Diagnosis(last, message, None if "#" in line else mended)


def _guesses(line: str) -> Iterator[tuple[str, str]]:
    """Each is a message, and the line as it would be if that were the mistake."""
    curly = " ".join(dict.fromkeys(c for c in line if ord(c) in _STRAIGHT))
    message = f'The curly quotes {curly} do not count as quotes. Type straight ones: "like this".'
    yield message, re.sub("[“”„«»]", '"', line)
    yield message, line.translate(_STRAIGHT)
    if odd := next((c for c in line if not c.isprintable() and c != "\t"), ""):
        name = unicodedata.name(odd, "control character").lower()
        yield (
            f"The line holds an invisible {name} (U+{ord(odd):04X}). Delete it, or type a plain space.",
            line.replace(odd, " "),
        )
    for cause, guess in _rewrites(line.strip()):
        yield f"{cause} Write: {guess[:120]}", guess


def _rewrites(line: str) -> Iterator[tuple[str, str]]:
    if pair := re.fullmatch(r"(.[^=]*?)\s*=\s*(.*)", line):
        key, value = pair.groups()
        yield f"The key {key} needs quotes.", f'"{key}" = {value}' if key not in '"\\' else f"'{key}' = {value}"
        if truth := {"true": "true", "yes": "true", "false": "false", "no": "false"}.get(value.lower()):
            yield f"{value} is not a value.", f"{key} = {truth}"
        if re.fullmatch(r"\(?\d+\s*[, ]\s*\d+\)?", value) and key.lower() in ("at", "area"):
            yield "A tile stands in square brackets.", f"{key} = [{', '.join(re.findall('[0-9]+', value))}]"
        if re.fullmatch(r"\d+,\d+", value):
            yield "A fraction is written with a point.", f"{key} = {value.replace(',', '.')}"
        yield "A number cannot start with 0.", re.sub(r"\b0+(?=\d)", "", line)
        yield "A backslash must be doubled, or be a slash.", line.replace("\\", "/")
        yield "Nothing may follow the value.", line.rstrip(",;")
        yield "A comma is missing.", re.sub(r"""(?<=[^\s=\[{,]["\d\]])\s+(?=["\w\[])|(?<=\[\d) +(?=\d)""", ", ", line)
        yield "A table has no comma after its last value.", re.sub(r",\s*}", " }", line)
        for mark in "\"']}":
            yield f"The closing {mark} is missing.", line + mark
        yield "A list stands in square brackets.", f"{key} = [{value}]" if "," in value else line
        if value[:1].isalpha() and not re.search("[\"'=]", value):
            yield f"The text {value[:60]} needs quotes.", f'{key} = "{value}"'
        yield (
            "Text needs quotes.",
            re.sub(r"(?<=[\[,=])(\s*)(?!true|false)([^\W\d][\w -]*?)(?=\s*[\],}])", r'\1"\2"', line),
        )
    if pair := re.fullmatch(r"([\w\"-]+)\s*:\s*(.+)", line):
        yield "A key and its value are joined by =, not by a colon.", f"{pair[1]} = {pair[2]}"
    if heading := re.fullmatch(r"\[(\w+)\.([^\]\"]+)\]", line):
        yield f"The name {heading[2]} needs quotes.", f'[{heading[1]}."{heading[2]}"]'
    if line.startswith("["):
        yield "The closing ] is missing.", line + "]"


def _explained(line: str, cause: str) -> str:
    if re.match(r"\s*\w+\s*=\s*[\"'‘’`]*\s*$", line) and line.lstrip().startswith("map"):
        return "A map stands between two lines of three straight quotes: map = ''' above it and ''' below."
    if line.startswith("```"):
        return "The ``` around an example is no part of the level. Delete this line and the one that closes it."
    if re.search(r"=\s*(#.*)?$", line):
        return "The value after = is missing."
    if line.count("{") > line.count("}"):
        return "A table in { } must be closed on the same line."
    if "=" not in line and not line.lstrip().startswith(("[", '"')):
        return "This is not of the form key = value. A map's rows belong between ''' and '''; a comment starts with #."
    return f"This is not valid TOML ({cause[:1].lower()}{cause[1:80]})."
