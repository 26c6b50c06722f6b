"""The rule book, read aloud."""

from collections.abc import Iterator
from itertools import groupby

from game.battle.commands import RefusedError
from game.names import did_you_mean, keyword
from game.rules.protocol import Ruleset
from game.ui.rule_book.pages import STANDINGS, Page, book
from game.ui.rule_book.tables import Table


def contents(rules: Ruleset) -> list[str]:
    chapters = groupby(book(rules).values(), lambda page: page.chapter)
    return [
        f"The rule book of {rules.title}. Type rules and a page's name, or a word to look for.",
        *(f"{chapter}: {_titles(list(pages))}." for chapter, pages in chapters),
    ]


def looked_up(rules: Ruleset, words: str) -> list[str]:
    """The page of that name, or else the first that speaks of it."""
    pages = list(book(rules).values())
    named = [page for page in pages if keyword(words) in (page.topic, keyword(page.heading.title))]
    if not (found := named or [page for page in pages if page.mentions(words)]):
        hint = did_you_mean(words, [page.heading.title for page in pages]) or " Type rules for its pages."
        raise RefusedError("no_page", f'The rule book says nothing of "{words}".{hint}')
    return [*_read(found[0]), *[f"More on that in: {_titles(found[1:])}."] * bool(found[1:])]


def _titles(pages: list[Page]) -> str:
    return "; ".join(page.heading.title for page in pages)


def _read(page: Page) -> Iterator[str]:
    yield f"{page.heading.title}."
    for standing, passages in groupby(page.passages, lambda passage: passage.standing):
        yield f"{STANDINGS[standing]}:"
        for passage in passages:
            lines = _rows(passage.content) if isinstance(passage.content, Table) else [passage.content]
            yield from (line.replace("**", "").replace("\xa0", " ") for line in lines)


def _rows(table: Table) -> Iterator[str]:
    """A listener cannot glance up at a column's head, so each cell comes with it."""
    corner, *heads = table.head
    heads = [f"{corner.lower()} {head}," if head.isdigit() else head for head in heads]
    for name, *cells in table.rows:
        facts = (f"{head} {cell}".strip() for head, cell in zip(heads, cells, strict=True) if cell)
        yield f"{name}: {'; '.join(facts).removesuffix('.')}."
