"""The player's own characters: listed, made, changed and deleted."""

from functools import partial
from pathlib import Path

from game.rules.character import Character
from game.rules.creation import Creation
from game.rules.systems import RULESETS
from game.storage import characters
from game.storage.characters import Kept
from game.storage.envelope import StorageError, discard
from game.ui import theme
from game.ui.scenes.characters_sheet import draw_sheet, portrait
from game.ui.scenes.creation import CreationPage
from game.ui.scenes.creation_parts import CARD
from game.ui.scenes.message import Message, confirm
from game.ui.scenes.page import Page
from game.ui.scenes.rules_choice import choose_rules
from game.ui.widgets import Box, Span, Ui


def forms() -> list[Creation]:
    return [rules.creation(rules) for rules in RULESETS.values() if rules.creation]


def form_for(character: Character) -> Creation:
    return next((form for form in forms() if form.made(character)), forms()[0])


class CharacterList(Page):
    def __init__(self) -> None:
        self.kept: list[Kept] = []
        self.selected: Path | None = None
        self.rules = next(iter(RULESETS))
        self.maker: CreationPage | None = None
        self.asks_rules = False

    def enter(self) -> None:
        self.kept = characters.kept()
        wanted = self.maker.saved.path if self.maker and self.maker.saved else self.selected
        self.maker, self.asks_rules = None, False
        if self.kept:
            self._select(next((each for each in self.kept if each.path == wanted), self.kept[0]))

    def rules_in_play(self) -> str:
        return self.rules

    def act(self, action: str) -> None:
        if action == "cancel" and self.asks_rules and self.kept:
            self.asks_rules = False
        else:
            super().act(action)

    def draw(self, ui: Ui) -> None:
        if self.asks_rules or not self.kept:
            self._ask_rules(ui)
            return
        body, foot = self.frame(ui, "Characters", 1240, 800)
        side = body.cut_left(body.w * 32 // 100, 10 if ui.cramped else 20)
        new = foot.cut_left(150) if ui.cramped else side.cut_bottom(42, 12)
        index = next(n for n, each in enumerate(self.kept) if each.path == self.selected)
        index, opened = ui.listbox(side, "characters", self.kept, index, self._row, height=60)
        chosen = self.kept[index]
        if chosen.path != self.selected:
            self._select(chosen)
        if ui.button(new, "New character", primary=True):
            self.asks_rules = True
        self._details(ui, body, chosen)
        faulty = "" if chosen.character else "Mend the file first."
        if (ui.button(foot.cut_right(180), "Edit", reason=faulty) or opened) and chosen.character:
            self._make(form_for(chosen.character), chosen)
        if ui.button(foot.cut_right(180), "Delete", reason="This is a folder." * (chosen.path == characters.folder())):
            text = f"{chosen.name} and the file {chosen.path.name} will be gone for good."
            confirm(self.app, "Delete this character?", text, "Delete", partial(self._delete, chosen))

    def _ask_rules(self, ui: Ui) -> None:
        body, _ = self.frame(ui, "A new character", 820, 216 + 92 * len(forms()))
        with ui.scroll(body, "systems") as column:
            ui.paragraph(column, "Which rules will you make it by? It can then play under any of them.")
            column.cut_top(0, 0 if ui.cramped else 8)
            for form in forms():
                card = column.cut_top(
                    max(0 if ui.cramped else 84, 54 + ui.text_size(form.rules.summary, column.w - 98, 16)[1])
                )
                ui.plate(card, *CARD)
                if ui.hotspot(card, form.rules.title):
                    self._make(form)
                ui.mark(card.cut_right(50), "right", theme.ACCENT, 22)
                inside = card.inset(20, 10)
                ui.heading(inside.cut_top(32, 2), form.rules.title)
                ui.paragraph(inside, form.rules.summary, 16, theme.DIM)

    def _select(self, kept: Kept) -> None:
        self.selected = kept.path
        self.ui.scroll_to_top("sheet")
        if kept.character:
            self.rules = form_for(kept.character).rules.key

    def _row(self, box: Box, kept: Kept) -> None:
        ui, face = self.ui, box.cut_left(48, 12)
        name, note = box.inset(0, 8).rows(2, 0)
        ui.label(name, kept.name, 18, style="bold")
        if kept.character:
            portrait(ui, face, kept.character.figure)
            ui.label(note, kept.character.description, theme.SMALL, theme.DIM)
        else:
            ui.mark(face, "warning", theme.WARNING, 30)
            ui.label(note, "The file has a fault", theme.SMALL, theme.WARNING)

    def _details(self, ui: Ui, box: Box, kept: Kept) -> None:
        if kept.character:
            self.rules = choose_rules(ui, box.cut_top(32 if ui.cramped else theme.ROW, 10), self.rules, summed_up=True)
            place = box.cut_bottom(18, 2)
            ui.label(place, f"Kept in {kept.path.name}", theme.SMALL, theme.DIM)
            ui.tip(place, str(kept.path), focusable=False)
            draw_sheet(ui, box, kept.name, kept.character, RULESETS[self.rules])
            return
        with ui.scroll(box, "sheet") as column:
            ui.paragraph(column, ["This cannot be used until it is mended: ", Span(str(kept.path), theme.ACTIVE)])
            for fault in kept.faults:
                ui.paragraph(column, fault, colour=theme.WARNING)

    def _make(self, form: Creation, editing: Kept | None = None) -> None:
        self.maker = CreationPage(form, editing)
        self.app.push(self.maker)

    def _delete(self, kept: Kept) -> None:
        try:
            discard(kept.path)
        except StorageError as error:
            self.app.push(Message("Not deleted", str(error)))
        self.enter()
