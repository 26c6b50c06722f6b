"""Dialogs: a message, a list of faults, a question, or a line to type."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from game.ui import theme
from game.ui.scene import Scene
from game.ui.widgets import Box, Ui
from game.ui.widgets.canvas import Text

if TYPE_CHECKING:
    from game.ui.app import App

Answers = Mapping[str, Callable[[], object] | None]
_MOST_PARAGRAPHS = 300


class Message(Scene):
    """Paragraphs, which scroll if they must, above a row of answers. The last answer is the safe one: Esc gives it."""

    overlay = True

    def __init__(self, title: str, text: str | Sequence[Text], answers: Answers | None = None) -> None:
        self.title = title
        self.paragraphs: list[Text] = [text] if isinstance(text, str) else list(text[:_MOST_PARAGRAPHS])
        if not isinstance(text, str) and len(text) > _MOST_PARAGRAPHS:
            self.paragraphs.append(f"And {len(text) - _MOST_PARAGRAPHS} more.")
        self.answers = answers or {"OK": None}

    def draw(self, ui: Ui) -> None:
        width = 560 if len(self.paragraphs) < 2 and len(self.answers) < 4 else 780
        width = min(width, ui.screen.w - 40)
        height = sum(ui.text_size(each, width - 48)[1] + theme.GAP for each in self.paragraphs)
        body, foot = dialog(ui, self.title, width, height)
        with ui.scroll(body, "message") as column:
            for paragraph in self.paragraphs:
                ui.paragraph(column, paragraph)
        safe = list(self.answers)[-1]
        widths = [max(120, ui.text_width(label, style="bold") + 32) for label in self.answers]
        row = foot.cut_right(min(foot.w, sum(widths) + theme.GAP * (len(widths) - 1)))
        for (label, answer), wide in zip(self.answers.items(), widths, strict=True):
            if ui.button(row.cut_left(wide), label, primary=label == safe, action="cancel" if label == safe else None):
                self.close()
                if answer:
                    answer()


class Prompt(Scene):
    """Asks for a line of text. `fault` says what is wrong with an answer, or nothing."""

    overlay = True

    def __init__(
        self,
        title: str,
        text: str,
        accept: Callable[[str], object],
        verb: str = "OK",
        fault: Callable[[str], str] = lambda text: "" if text else "Type something first.",
    ) -> None:
        self.title, self.text, self.accept, self.verb, self.fault = title, text, accept, verb, fault

    def enter(self) -> None:
        self.ui.give_focus(self.title)

    def draw(self, ui: Ui) -> None:
        body, foot = dialog(ui, self.title, 560, theme.ROW + theme.GAP)
        self.text = ui.text_field(body.cut_top(theme.ROW), self.title, self.text, caption=0, selected=True)
        accept, cancel = foot.cut_right(288).columns(2)
        if ui.button(accept, self.verb, primary=True, action="confirm", reason=self.fault(self.text.strip())):
            self.close()
            self.accept(self.text.strip())
        if ui.button(cancel, "Cancel"):
            self.close()


def dialog(ui: Ui, title: str, width: int, height: int) -> tuple[Box, Box]:
    """A titled panel in the middle, with up to this height of content. Returns its body and a row for buttons."""
    margin, padding, gap = (4, 14, 8) if ui.cramped else (20, 24, 16)
    frame = 2 * padding + 36 + theme.ROW + gap + 4
    body = ui.panel(ui.screen.inset(margin).centred(width, height + frame), title, padding)
    return body, body.cut_bottom(theme.ROW, gap)


def confirm(app: "App", title: str, text: str, verb: str, proceed: Callable[[], object]) -> None:
    app.push(Message(title, text, {verb: proceed, "Cancel": None}))
