"""Fonts, and text measured, shortened, wrapped and rendered. All sizes here are in pixels."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from game.ui.cache import interface_cache
from game.ui.theme import Colour

Style = Literal["regular", "bold", "italic", "heading"]
LONGEST_LINE = 600  # characters; more than the widest window shows

_FIRA = "fontpkg_fira_sans_condensed"
_FILES = {
    "regular": (_FIRA, "FiraSansCondensed-Regular.ttf"),
    "bold": (_FIRA, "FiraSansCondensed-SemiBold.ttf"),
    "italic": (_FIRA, "FiraSansCondensed-Italic.ttf"),
    "heading": ("fontpkg_cinzel", "Cinzel[wght].ttf"),
}
_BEYOND_CINZEL = re.compile("[^ -~\xa0-\xac\xae-\xb4\xb6-\u0107–—‘’“”…−]")
_UNDRAWABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_PART = re.compile("[^ ]* +|[^ ]+")
# A figure such as "12 m", "DR 10" or "round 3" counts as one word.
_WORD = re.compile(r"\n|(?:[^ \n]|(?<=\d) (?=m\b)|(?:(?<=DR)|(?<=round)) (?=\d)){1,200} {0,200}| {1,200}")


class Span(NamedTuple):
    """A stretch of rich text. Without a colour it takes that of the text around it."""

    text: str
    colour: Colour | None = None
    style: Style = "regular"


Piece = str | Span | Surface


class Line(NamedTuple):
    runs: tuple[tuple[int, Span | Surface], ...]  # each with its distance from the left
    width: int
    height: int


@lru_cache(maxsize=28)  # each takes a quarter of a megabyte
def font(px: int, style: Style = "regular") -> pygame.Font:
    pygame.font.init()
    package, name = _FILES[style]
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is not installed"
    return pygame.Font(Path(spec.origin).parent / "files" / name, max(px, 4))


def _drawable(text: str, style: Style) -> tuple[str, Style]:
    text = _UNDRAWABLE.sub(" ", unicodedata.normalize("NFC", text[:LONGEST_LINE]))
    return text, "bold" if style == "heading" and _BEYOND_CINZEL.search(text) else style


def _parts(text: str, style: Style) -> list[str]:
    """Lines are put together from words that are remembered, since SDL_ttf forgets some of Fira's letters at once."""
    return [text] if style == "heading" else _PART.findall(text)


def _side_by_side(images: list[Surface]) -> Surface:
    lefts = [0, *accumulate(image.width for image in images)]
    line = Surface((lefts[-1], max(image.height for image in images)), pygame.SRCALPHA)
    line.fblits([(image, (left, line.height - image.height)) for image, left in zip(images, lefts, strict=False)])
    return line


def _thickening(px: int, style: Style) -> int:
    """Cinzel is a variable font that loads only in its thinnest weight, so it is struck several times side by side."""
    return max(1, round(px / 34)) if style == "heading" else 0


@lru_cache(maxsize=8192)
def width(text: str, px: int, style: Style = "regular") -> int:
    text, style = _drawable(text, style)
    if len(parts := _parts(text, style)) > 1:
        return sum(width(part, px, style) for part in parts)
    return font(px, style).size(text)[0] + _thickening(px, style)


def line_height(px: int) -> int:
    return round(px * 1.3)


@interface_cache
def render(text: str, px: int, colour: Colour, style: Style = "regular") -> Surface:
    """One line. The surface is shared: do not draw on it."""
    if not width(text, px, style):
        return Surface((0, line_height(px)), pygame.SRCALPHA)
    text, style = _drawable(text, style)
    if len(parts := _parts(text, style)) > 1:
        return _side_by_side([render(part, px, colour, style) for part in parts])
    image = font(px, style).render(text, True, colour)
    if not (extra := _thickening(px, style)):
        return image
    thick = Surface((image.width + extra, image.height), pygame.SRCALPHA)
    thick.fblits([(image, (x, 0)) for x in (0, *range(extra + 1))])
    return thick


def fitting(text: str, room: int, px: int, style: Style = "regular") -> int:
    """How many of the first characters fit."""
    most = min(len(text), LONGEST_LINE, 6 * max(room, 0) // max(px, 1) + 1)
    return bisect_right(range(1, most + 1), room, key=lambda length: width(text[:length], px, style))


@lru_cache(maxsize=2048)
def shorten(text: str, room: int, px: int, style: Style = "regular") -> str:
    if width(text, px, style) <= room:
        return text
    # The number is what tells one goblin from the next.
    number = re.search(r" [0-9]{1,3}$", text[-4:])
    end = "…" + (number[0] if number and width(f"MM…{number[0]}", px, style) < room else "")
    return text[: fitting(text, room - width(end, px, style) - 1, px, style)].rstrip() + end


def _words(pieces: tuple[Piece, ...], room: int, px: int) -> Iterator[Span | Surface]:
    """Pictures, line breaks, and words with their trailing spaces. A word wider than the room comes in parts."""
    for piece in pieces:
        if isinstance(piece, Surface):
            yield piece
            continue
        span = Span(piece) if isinstance(piece, str) else piece
        for word in _WORD.findall(span.text):
            while len(word) > 1 and width(word.rstrip(" "), px, span.style) > room:
                cut = max(1, fitting(word, room, px, span.style))
                yield span._replace(text=word[:cut])
                word = word[cut:]
            yield span._replace(text=word)


@lru_cache(maxsize=512)
def wrap(pieces: tuple[Piece, ...], room: int, px: int) -> tuple[Line, ...]:
    """Lines no wider than the room. They hold every character, so a line may end in spaces or a line break."""
    lines: list[Line] = []
    runs: list[tuple[int, Span | Surface]] = []
    for word in _words(pieces, room, px):
        longer = _extended(runs, word, px)
        if runs and _right(longer, px, trimmed=True) > room:
            lines.append(_line(runs, px))
            longer = [(0, word)]
        runs = longer
        if isinstance(word, Span) and word.text == "\n":
            lines.append(_line(runs, px))
            runs = []
    return (*lines, _line(runs, px))


def _extended(
    runs: list[tuple[int, Span | Surface]], word: Span | Surface, px: int
) -> list[tuple[int, Span | Surface]]:
    if runs and isinstance(word, Span) and isinstance(last := runs[-1][1], Span) and last[1:] == word[1:]:
        return [*runs[:-1], (runs[-1][0], last._replace(text=last.text + word.text))]
    return [*runs, (_right(runs, px, trimmed=False), word)]


def _right(runs: list[tuple[int, Span | Surface]], px: int, trimmed: bool) -> int:
    if not runs:
        return 0
    x, last = runs[-1]
    if isinstance(last, Surface):
        return x + last.width
    return x + width(last.text.rstrip(" \n") if trimmed else last.text, px, last.style)


def _line(runs: list[tuple[int, Span | Surface]], px: int) -> Line:
    pictures = [run.height + px // 6 for _, run in runs if isinstance(run, Surface)]
    return Line(tuple(runs), _right(runs, px, trimmed=True), max([line_height(px), *pictures]))
