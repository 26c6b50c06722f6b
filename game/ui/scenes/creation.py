"""Making or changing a character, by whatever form the rule system describes."""

import secrets

from msgspec.structs import replace

from game.content.figures import FIGURES
from game.names import keyword, spoken
from game.rules.creation import Cards, Creation, Numbers, Step, Throw
from game.rules.dice import RealDice, Roll, Stream
from game.storage import characters
from game.storage.characters import Kept
from game.storage.envelope import StorageError
from game.ui import sound, theme
from game.ui.scene import AT_REST, FULL_RATE
from game.ui.scenes import creation_parts as parts
from game.ui.scenes.characters_sheet import draw_sheet, portrait
from game.ui.scenes.message import Message, confirm
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui

LONGEST_NAME = 48
_LAST_STEP = "Name and figure"


class CreationPage(Page):
    def __init__(self, form: Creation, editing: Kept | None = None) -> None:
        self.form, self.path = form, editing.path if editing else None
        self.name = editing.name if editing else ""
        self.draft = (editing and editing.character) or form.blank()
        self.before = self.name, self.draft
        # A file that was written by hand may be beyond the budgets, and can still be renamed or given a figure.
        self.tolerated = {step.objection for step in form.steps(self.draft)} if editing else set()
        self.taken = {keyword(each.name) for each in characters.kept() if each.character and each.path != self.path}
        self.taken.discard(keyword(self.name))
        self.step = 0
        self.rolls: list[Roll] = []
        self.thrown_age, self.shown = parts.TUMBLE_SECONDS, self.draft
        self.saved: Kept | None = None

    def rules_in_play(self) -> str:
        return self.form.rules.key

    def unsaved(self) -> str:
        return "" if (self.name, self.draft) == self.before else f"{self.name.strip() or 'The character'} is not saved."

    def act(self, action: str) -> None:
        if action == "cancel" and self.unsaved():
            confirm(self.app, "Leave without saving?", self.unsaved(), "Leave", self.close)
        elif action == "confirm":
            self._save()
        else:
            super().act(action)

    def frame_rate(self) -> int:
        return FULL_RATE if self.thrown_age < parts.TUMBLE_SECONDS else AT_REST

    def update(self, dt: float) -> None:
        self.thrown_age += dt / max(self.app.settings.pace, 0.1)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, f"{'A' if self.path else 'A new'} character for {self.form.rules.title}", 1380, 860)
        # The sheet does not give the dice away before they lie still.
        if self.thrown_age >= parts.TUMBLE_SECONDS:
            self.shown = self.draft
        side = body.cut_right(body.w * 30 // 100, 20)
        steps = self.form.steps(self.draft)
        titles = [*(step.title for step in steps), _LAST_STEP]
        self._go_to(titles.index(ui.tabs(body.cut_top(40, 10), titles, titles[self.step])), len(steps))
        if self.step < len(steps):
            self._step(ui, body, steps[self.step])
        else:
            self._identity(ui, body)
        draw_sheet(ui, side, self.name.strip() or "Nameless", self.shown, self.form.rules)
        last = self.step == len(steps)
        if ui.button(foot.cut_right(180), "Save", primary=last, reason=self._objection(steps)):
            self._save()
        if not last and ui.button(foot.cut_right(180), "Next", primary=not steps[self.step].objection):
            self._go_to(self.step + 1, len(steps))

    def _go_to(self, step: int, last: int) -> None:
        if step != self.step:
            self.step = step
            self.ui.scroll_to_top("form")
            if step == last and not self.name:
                self.ui.give_focus("Name")

    def _step(self, ui: Ui, body: Box, step: Step) -> None:
        head = body.cut_top(44, 6)
        if step.budget and (step.budget.total or step.budget.spent):
            parts.draw_budget(ui, head.cut_right(170, 16), step.budget)
        ui.paragraph(head.centred(head.w, ui.text_size(step.advice, head.w)[1]), step.advice)
        with ui.scroll(body, "form") as column:
            for part in step.parts:
                match part:
                    case Cards():
                        self.draft = parts.draw_cards(ui, column, part) or self.draft
                    case Numbers():
                        self.draft = parts.draw_numbers(ui, column, part) or self.draft
                    case Throw() if parts.draw_throw(ui, column, part, self.rolls, self.thrown_age):
                        self._throw(part)

    def _throw(self, throw: Throw) -> None:
        dice, settings = RealDice(Stream.seeded(secrets.randbits(63))), self.app.settings
        self.draft, self.rolls = throw.roll(dice), dice.rolls
        self.thrown_age = parts.TUMBLE_SECONDS if settings.reduced_motion or not settings.pace else 0
        self.ui.give_focus("Roll again")
        sound.play("dice")

    def _identity(self, ui: Ui, body: Box) -> None:
        row = body.cut_top(44, 12)
        self.name = ui.text_field(
            row.cut_left(520), "Name", self.name, hint="Type a name", limit=LONGEST_NAME, caption=0.14
        )
        with ui.scroll(body, "form") as column:
            parts.subheading(ui, column, "Figure")
            for figure, cell in zip(FIGURES, parts.cells(column, len(FIGURES), 104, 108), strict=True):
                name = spoken(figure).capitalize()
                if ui.hotspot(cell, name, selected=figure == self.draft.figure):
                    self.draft = replace(self.draft, figure=figure)
                portrait(ui, cell.inset(7), figure, theme.ACTIVE if figure == self.draft.figure else theme.LINE)

    def _objection(self, steps: list[Step]) -> str:
        for step in steps:
            if step.objection and step.objection not in self.tolerated:
                return f"{step.title}: {step.objection}"
        if not self.name.strip():
            return "Give your character a name."
        return f"You already have a character called {self.name.strip()}." if keyword(self.name) in self.taken else ""

    def _save(self) -> None:
        if objection := self._objection(self.form.steps(self.draft)):
            self.app.refuse(objection)
            return
        name = " ".join(self.name.split())
        character = replace(self.draft, kind=name)
        try:
            self.saved = Kept(characters.keep(name, character, self.path), name, character)
        except StorageError as error:
            self.app.push(Message("Not saved", str(error)))
        else:
            self.close()
