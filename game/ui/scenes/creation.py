"""Making or changing a character, by whatever form the rule system describes."""

import random

from msgspec.structs import replace

from game.content.figures import FIGURES
from game.names import keyword, spoken
from game.rules.character import Character
from game.rules.creation import Cards, Creation, Numbers, Step, Throw
from game.rules.dice import RealDice, Roll, Stream
from game.storage import characters
from game.storage.characters import Kept
from game.storage.envelope import StorageError
from game.ui import sound, theme
from game.ui.scene import AT_REST, FULL_RATE
from game.ui.scenes import creation_parts as parts
from game.ui.scenes.characters_sheet import SHEET, draw_sheet, portrait
from game.ui.scenes.message import Message, confirm
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui

LONGEST_NAME = 48
_LAST_STEP = "Name and figure"
_NAMES = (
    *("Arvid", "Brenna", "Corin", "Dagny", "Eskil", "Fenna", "Gorm", "Hilde", "Ivar", "Jorun", "Kettil", "Liv"),
    *("Maren", "Njal", "Odda", "Pip", "Runa", "Sindre", "Tove", "Ulf", "Vigdis", "Wren", "Ylva", "Zara"),
)


class CreationPage(Page):
    def __init__(self, form: Creation, editing: Kept | None = None) -> None:
        self.form, self.path = form, editing.path if editing else None
        self.name = editing.name if editing else ""
        self.draft = (editing and editing.character) or form.blank()
        self.figure = self.draft.figure if editing else ""  # until one is chosen, the form suggests one
        self.before = self.name, self.draft
        # A file that was written by hand may be beyond the budgets, and can still be renamed or given a figure.
        self.tolerated = {step.objection for step in form.steps(self.draft)} if editing else set()
        self.taken = {keyword(each.name) for each in characters.kept() if each.character and each.path != self.path}
        self.taken.discard(keyword(self.name))
        self.step, self.asks_name = 0, False
        self.rolls: list[Roll] = []
        self.thrown_age = parts.TUMBLE_SECONDS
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
        title = f"{'Edit a' if self.path else 'A new'} character: {self.form.rules.title}"
        panes, foot = self.frame_panes(ui, title, 1380, 860, {"Choices": 70, "Sheet": 30})
        steps = self.form.steps(self.draft)
        if body := panes.get("Choices"):
            self._choices(ui, body, Box(foot).cut_left(190), steps)
        self._onward(ui, foot, steps)
        if side := panes.get("Sheet"):
            self._sheet(ui, side, steps)

    def _choices(self, ui: Ui, body: Box, foot: Box, steps: list[Step]) -> None:
        titles = [*(step.title for step in steps), _LAST_STEP]
        self._go_to(
            titles.index(
                ui.tabs(body.cut_top(28, 6) if ui.cramped else body.cut_top(40, 10), titles, titles[self.step])
            )
        )
        if self.step < len(steps):
            self._step(ui, body, foot, steps[self.step])
        else:
            self._identity(ui, body)

    def _onward(self, ui: Ui, foot: Box, steps: list[Step]) -> None:
        last = self.step == len(steps)
        if ui.button(foot.cut_right(180), "Save", primary=last, reason=self._objection(steps)):
            self._save()
        unfinished = "" if last or steps[self.step].objection in self.tolerated else steps[self.step].objection
        if not last and ui.button(foot.cut_right(180), "Next", primary=True, reason=unfinished):
            self._go_to(self.step + 1)
            self.asks_name = self.step == len(steps)

    def _sheet(self, ui: Ui, box: Box, steps: list[Step]) -> None:
        unthrown = any(isinstance(part, Throw) and not part.thrown for step in steps for part in step.parts)
        if unthrown or self.thrown_age < parts.TUMBLE_SECONDS:
            ui.plate(box, *SHEET)
            ui.label(box, "The dice will decide.", colour=theme.DIM, style="italic", align="centre")
        else:
            draw_sheet(ui, box, self.name.strip() or "No name yet", self.draft, self.form.rules)

    def _go_to(self, step: int) -> None:
        if step != self.step:
            self.step, self.ui.pane = step, "Choices"
            self.ui.scroll_to_top("form")

    def _step(self, ui: Ui, body: Box, foot: Box, step: Step) -> None:
        """On a cramped canvas the advice scrolls with the form, and the budget stays in sight in the foot."""
        budget = step.budget if step.budget and (step.budget.total or step.budget.spent) else None
        if ui.cramped and budget:
            parts.draw_budget(ui, foot.centred(170, foot.h), budget)
        elif not ui.cramped:
            head = body.cut_top(44, 6)
            if budget:
                parts.draw_budget(ui, head.cut_right(170, 16), budget)
            size = theme.BODY if step.budget else theme.LARGE
            ui.paragraph(head.centred(head.w, ui.text_size(step.advice, head.w, size)[1]), step.advice, size)
        with ui.scroll(body, "form") as column:
            if ui.cramped:
                ui.paragraph(column, step.advice)
            for part in step.parts:
                match part:
                    case Cards():
                        self._adopt(parts.draw_cards(ui, column, part))
                    case Numbers():
                        self._adopt(parts.draw_numbers(ui, column, part))
                    case Throw() if parts.draw_throw(ui, column, part, self.rolls, self.thrown_age):
                        self._throw(part)

    def _adopt(self, draft: Character | None) -> None:
        if draft:
            self.draft = replace(draft, figure=self.figure or draft.figure)

    def _throw(self, throw: Throw) -> None:
        dice, settings = RealDice(Stream.seeded()), self.app.settings
        self._adopt(throw.roll(dice))
        self.rolls = dice.rolls
        self.thrown_age = parts.TUMBLE_SECONDS if settings.reduced_motion or not settings.pace else 0
        sound.play("dice")

    def _identity(self, ui: Ui, body: Box) -> None:
        if self.asks_name:
            self.asks_name = False
            ui.give_focus("Name")
        row = body.cut_top(36, 8) if ui.cramped else body.cut_top(44, 12)
        self.name = ui.text_field(
            row.cut_left(min(520, row.w - 148)), "Name", self.name, hint="Type a name", limit=LONGEST_NAME, caption=0.14
        )
        if ui.button(row.cut_left(140), "Suggest one"):
            free = [name for name in _NAMES if keyword(name) not in self.taken and name != self.name]
            self.name = random.choice(free) if free else self.name
        with ui.scroll(body, "form") as column:
            parts.subheading(ui, column, "Figure")
            for figure, cell in zip(
                FIGURES, column.cells(len(FIGURES), *((76, 80) if ui.cramped else (104, 108))), strict=True
            ):
                name = spoken(figure).capitalize()
                if ui.hotspot(cell, name, selected=figure == self.draft.figure):
                    self.figure = figure
                    self._adopt(self.draft)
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
