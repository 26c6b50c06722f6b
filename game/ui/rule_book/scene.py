"""The rule book's screen: the contents beside one page."""

from game.rules.systems import RULESETS
from game.ui import theme
from game.ui.app import App
from game.ui.art import sprites
from game.ui.rule_book.pages import Page as Leaf
from game.ui.rule_book.pages import book
from game.ui.rule_book.setting import set_page
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui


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
        self.ui.give_focus("contents")

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "Rule book", 1240, 860)
        titles = {key: rules.title for key, rules in RULESETS.items()}
        self.rules = ui.choice(foot.cut_right(min(foot.w, 600)), "Rules", titles, self.rules, caption=0)
        pages = book(RULESETS[self.rules])
        side = body.cut_left(min(290, body.w * 28 // 100), 12)
        ui.divider(body.cut_left(1, 20))
        self.sought = ui.text_field(side.cut_top(34), "Search", self.sought, hint="Search", caption=0, limit=40)
        found = [page for page in pages.values() if page.mentions(self.sought)]
        if not found:
            ui.paragraph(side.inset(8), "No page has those words.", colour=theme.DIM)
            return
        index = next((n for n, page in enumerate(found) if page.topic == self.topic), 0)
        index, _ = ui.listbox(side, "contents", found, index, self._entry)
        self._turn_to(found[index].topic)
        self._page(ui, body, pages[self.topic], pages)

    def _turn_to(self, topic: str) -> None:
        if topic != self.topic:
            self.topic = topic
            self.ui.scroll_to_top("page")

    def _entry(self, row: Box, page: Leaf) -> None:
        self.ui.image(row.cut_left(26), sprites.icon(page.heading.icon, self.ui.px(26)))
        self.ui.label(row, page.heading.title)

    def _page(self, ui: Ui, box: Box, page: Leaf, pages: dict[str, Leaf]) -> None:
        head = box.cut_top(52, 12)
        ui.image(head.cut_left(52, 14), sprites.icon(page.heading.icon, ui.px(52)))
        ui.label(head.cut_top(18, 0), f"{RULESETS[self.rules].title}  ·  {page.chapter}", theme.SMALL, theme.DIM)
        ui.heading(head, page.heading.title, 27)
        links = box.cut_bottom(30, 10)
        with ui.scroll(box, "page") as column:
            set_page(ui, column, page)
        ui.label(links.cut_left(64), "See also", 15, theme.DIM)
        for other in (pages[topic] for topic in page.heading.see if topic in pages):
            title = other.heading.title
            if ui.button(links.cut_left(ui.text_width(title, 15, "bold") + 24), title, size=15):
                self.sought = ""
                self._turn_to(other.topic)
