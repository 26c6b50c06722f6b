"""Writes the rule book into docs/rules.md, below its introduction: `python -m game.ui.rule_book.manual`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from game.rules.protocol import Ruleset
from game.rules.systems import RULESETS
from game.ui.rule_book.pages import STANDINGS, Passage, book
from game.ui.rule_book.tables import Table

MARK = "<!-- All below is made from assets/book by `python -m game.ui.rule_book.manual`. -->\n"


def updated(text: str) -> str:
    """Each system's part leaves out what an earlier one has said from the same file."""
    told: set[str] = set()
    parts: list[str] = []
    for rules in RULESETS.values():
        parts += _system(rules, told)
        told |= {passage.source for page in book(rules).values() for passage in page.passages}
    return text.partition(MARK)[0] + MARK + "\n" + "\n\n".join(parts).replace("\xa0", " ") + "\n"


def _system(rules: Ruleset, told: set[str]) -> Iterator[str]:
    yield f"## {rules.title}"
    for page in book(rules).values():
        if passages := [passage for passage in page.passages if passage.source not in told]:
            yield f"### {page.heading.title}"
            for standing, group in groupby(passages, lambda passage: passage.standing):
                yield f"*{STANDINGS[standing]}*"
                yield "\n".join(map(_markdown, group)).strip()


def _markdown(passage: Passage) -> str:
    if not isinstance(passage.content, Table):
        return f"- {passage.content}"
    head, rows, _ = passage.content
    return "\n" + "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


if __name__ == "__main__":
    path = Path("docs/rules.md")
    path.write_text(updated(path.read_text("utf-8")), "utf-8")
