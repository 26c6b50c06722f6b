"""Sets a page: its passages under their standing, and its tables."""

from itertools import groupby

from pygame import Surface

from game.content.figures import FIGURES
from game.ui import theme
from game.ui.art import sprites
from game.ui.rule_book.pages import STANDINGS, Page
from game.ui.rule_book.tables import Table
from game.ui.widgets import Box, Piece, Span, Ui

_TEXT_SIZE, _CELL_SIZE, _CELL_GAP, _PICTURE, _SHORT_CELL = 19, 17, 22, 28, 130
# The colour of each standing, and its glyph.
_MARKS = {"printed": (theme.ACCENT, "diamond"), "ruling": (theme.FRIEND, "flag"), "own": (theme.MAGIC, "star")}


def picture(name: str, px: int) -> Surface:
    """A figure's portrait, or an icon."""
    return sprites.portrait(name, px) if name in FIGURES else sprites.icon(name, px)


def set_page(ui: Ui, column: Box, page: Page) -> None:
    for standing, passages in groupby(page.passages, lambda passage: passage.standing):
        colour, glyph = _MARKS[standing]
        top, head = column.y, column.cut_top(24, 6)
        ui.image(head.cut_left(20), sprites.glyph(glyph, ui.px(18), colour))
        ui.label(head, STANDINGS[standing].upper(), theme.SMALL, colour, "bold")
        text = Box(column.x + 28, column.y, column.w - 32, column.h)
        for passage in passages:
            if isinstance(passage.content, Table):
                _set_table(ui, text, passage.content)
            else:
                ui.paragraph(text, _rich(passage.content), _TEXT_SIZE)
        ui.plate(Box(column.x + 9, top + 30, 2, text.y - top - 38), f"{colour}70", radius=0)
        column.cut_top(text.y - column.y, 12)


def _rich(text: str) -> list[Piece]:
    return [Span(part, theme.ACTIVE, "bold") if n % 2 else part for n, part in enumerate(text.split("**")) if part]


def _widths(ui: Ui, table: Table, room: int) -> list[int]:
    """Short columns get what they need. Long ones share the rest, and wrap."""
    columns = zip(table.head, *table.rows, strict=True)
    wanted = [max(ui.text_width(cell, _CELL_SIZE, "bold") for cell in column) + 2 for column in columns]
    short = sum(width for width in wanted if width <= _SHORT_CELL)
    long = sum(wanted) - short
    share = min(1, (room - short) / long) if long else 1
    return [width if width <= _SHORT_CELL else int(width * share) for width in wanted]


def _set_table(ui: Ui, column: Box, table: Table) -> None:
    lead = _PICTURE + 10 if table.pictures else 0
    gap = _CELL_GAP if len(table.head) < 6 else 12
    margins = 24 + lead + gap * (len(table.head) - 1)
    widths = _widths(ui, table, column.w - margins)
    spare = max(0, min(column.w, 460) - margins - sum(widths)) // len(widths)
    widths = [width + spare for width in widths]
    figures = [all(len(row[n]) <= 10 and " " not in row[n] for row in table.rows) for n in range(len(widths))]
    column.cut_top(0, 2)
    for number, cells in enumerate((table.head, *table.rows)):
        colour = theme.DIM if number == 0 else theme.TEXT
        spans = [[Span(cell, colour, "regular" if number and n else "bold")] for n, cell in enumerate(cells)]
        heights = [ui.text_size(span, width, _CELL_SIZE)[1] for span, width in zip(spans, widths, strict=True)]
        row = column.cut_top(max(*heights, _PICTURE if lead and number else 0) + 8, 0).cut_left(margins + sum(widths))
        ui.plate(row, theme.WELL if number == 0 else "#ffffff0c" if number % 2 else "#ffffff04", radius=0)
        row = row.inset(12, 0)
        if lead and (place := row.cut_left(_PICTURE, 10)) and number:
            ui.image(place, picture(table.pictures[number - 1], ui.px(_PICTURE)))
        for n, (span, width, height) in enumerate(zip(spans, widths, heights, strict=True)):
            cell = row.cut_left(width, gap).centred(width, height)
            ui.paragraph(cell, span, _CELL_SIZE, align="centre" if n and figures[n] else "left")
    column.cut_top(0, 12)
