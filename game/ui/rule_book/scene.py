"""The rule book's screen: the contents beside one page."""

from game.rules.systems import RULESETS
from game.ui import theme
from game.ui.app import App
from game.ui.art import sprites
from game.ui.rule_book.pages import Page as Leaf
from game.ui.rule_book.pages import book
from game.ui.rule_book.setting import set_page
from game.ui.scenes.page import Page
from game.ui.scenes.rules_choice import choose_rules
from game.ui.widgets import Box, Ui

_CONTENTS, _PAGE = "Contents", "Page"


def open_book(app: App, topic: str = "") -> None:
    """At the rule system of the nearest scene that has one. The book's own key shuts it again."""
    top = app.scenes[-1] if app.scenes else None
    if isinstance(top, RuleBook):
        top.close()
    else:
        in_play = (key for scene in reversed(app.scenes) if (key := scene.rules_in_play()))
        app.push(RuleBook(next(in_play, next(iter(RULESETS))), topic))


class RuleBook(Page):
    overlay = True

    def __init__(self, rules: str, topic: str = "") -> None:
        self.rules, self.topic, self.sought = rules, topic, ""

    def enter(self) -> None:
        self.ui.pane = _PAGE if self.topic else _CONTENTS

    def draw(self, ui: Ui) -> None:
        if ui.focus is None:
            ui.give_focus("page" if ui.cramped and ui.pane == _PAGE else "contents")
        panes, foot = self.frame_panes(ui, "Rule book", 1240, 860, {_CONTENTS: 25, _PAGE: 75}, gap=33)
        self.rules = choose_rules(ui, foot.cut_right(min(foot.w, 600)), self.rules)
        pages = book(RULESETS[self.rules])
        found = [page for page in pages.values() if page.mentions(self.sought)]
        if side := panes.get(_CONTENTS):
            self._contents(ui, side, found)
        if (body := panes.get(_PAGE)) and (found or ui.cramped):
            self._page(ui, body, pages.get(self.topic) or next(iter(pages.values())), pages)

    def _contents(self, ui: Ui, side: Box, found: list[Leaf]) -> None:
        if not ui.cramped:
            ui.divider(Box(side.right + 12, side.y, 1, side.h))
        self.sought = ui.text_field(side.cut_top(34), "Search", self.sought, hint="Search", caption=0, limit=40)
        if not found:
            ui.paragraph(side.inset(8), "No page has those words.", colour=theme.DIM)
            return
        before = next((n for n, page in enumerate(found) if page.topic == self.topic), 0)
        index, opened = ui.listbox(side, "contents", found, before, self._entry)
        self._turn_to(found[index].topic)
        if ui.cramped and (opened or (index != before and not ui.by_keyboard)):
            ui.pane = _PAGE
            ui.give_focus("page")

    def _turn_to(self, topic: str) -> None:
        if topic != self.topic:
            self.topic = topic
            self.ui.scroll_to_top("page")

    def _entry(self, row: Box, page: Leaf) -> None:
        self.ui.image(row.cut_left(26), sprites.icon(page.heading.icon, self.ui.px(26)))
        self.ui.label(row, page.heading.title)

    def _page(self, ui: Ui, box: Box, page: Leaf, pages: dict[str, Leaf]) -> None:
        """On a cramped canvas the heading and the links scroll with the text."""
        if not ui.cramped:
            self._heading(ui, box, page)
            self._links(ui, box.cut_bottom(30, 10), page, pages)
        with ui.scroll(box, "page") as column:
            if ui.cramped:
                self._heading(ui, column, page)
            set_page(ui, column, page)
            if ui.cramped:
                self._links(ui, column, page, pages)

    def _heading(self, ui: Ui, column: Box, page: Leaf) -> None:
        head = column.cut_top(52, 12)
        ui.image(head.cut_left(52, 14), sprites.icon(page.heading.icon, ui.px(52)))
        ui.label(head.cut_top(18, 0), f"{RULESETS[self.rules].title}  ·  {page.chapter}", theme.SMALL, theme.DIM)
        ui.heading(head, page.heading.title, 27)

    def _links(self, ui: Ui, column: Box, page: Leaf, pages: dict[str, Leaf]) -> None:
        titles = {topic: pages[topic].heading.title for topic in page.heading.see if topic in pages}
        first, *cells = column.flow([64, *(ui.button_width(title, 15) for title in titles.values())], 30)
        ui.label(first, "See also", 15, theme.DIM)
        for (topic, title), cell in zip(titles.items(), cells, strict=True):
            if ui.button(cell, title, size=15):
                self.sought = ""
                self._turn_to(topic)
