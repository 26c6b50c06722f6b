"""The list of levels, with a picture of each and the choice of rules."""

from pathlib import Path

from game.content.level import PARTY, Level
from game.content.library import Entry, user_folder
from game.grid.terrain import TILE_METRES
from game.rules.systems import RULESETS
from game.ui import theme
from game.ui.scenes.files import FileBrowser, levels_folder
from game.ui.scenes.rules_choice import choose_options, choose_rules
from game.ui.scenes.shelf import Shelf, ShelfPage
from game.ui.widgets import Box, Span, Ui


class LevelList(ShelfPage):
    def __init__(self) -> None:
        self.shelf = Shelf()
        self.selected: Path | None = None
        self.choices: dict[Path, tuple[str, frozenset[str]]] = {}  # rules and options, where the player changed them

    def enter(self) -> None:
        self.shelf.refresh()

    def rules_in_play(self) -> str:
        level = next((entry.level for entry in self.shelf.entries if entry.path == self.selected), None)
        return self.choices[self.selected][0] if self.selected in self.choices else level.rules if level else ""

    def dropped(self, path: Path) -> None:
        self.shelf.rest()
        super().dropped(path)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "Play a level", 1380, 860)
        side, entries = body.cut_left(body.w * 36 // 100, 12 if ui.cramped else 24), self.shelf.entries
        if entries:
            index = next((n for n, entry in enumerate(entries) if entry.path == self.selected), 0)
            index, opened = ui.listbox(side, "levels", entries, index, self._row, height=52 if ui.cramped else 64)
            if self.selected is None:
                ui.give_focus("levels")
            if entries[index].path != self.selected:
                self.selected = entries[index].path
                ui.scroll_to_top("about")
            self._details(ui, body, entries[index])
            label = "Play" if entries[index].level else "Show all faults"
            if ui.button(foot.cut_right(220), label, primary=True, size=theme.LARGE) or opened:
                self._play(entries[index])
        else:
            words = "Reading the levels…" if self.shelf.busy else f"No levels were found. Yours go in {user_folder()}"
            ui.paragraph(side, words, colour=theme.DIM)
        if ui.button(foot.cut_left(170), "Open a file…"):
            self.shelf.rest()
            self.app.push(FileBrowser("Open a level or a save", levels_folder(), self.app.open_file))

    def _row(self, box: Box, entry: Entry) -> None:
        ui = self.ui
        if not entry.level:
            ui.mark(box.cut_left(24 if ui.cramped else 84, 12), "warning", theme.WARNING, 24 if ui.cramped else 30)
        elif not ui.cramped:
            self._picture(box.cut_left(84, 12).inset(0, 6), entry, urgent=False)
        name, note = box.centred(box.w, 46).rows(2, 0)
        ui.label(name, entry.name, 18, style="bold")
        if entry.level:
            origin = "Yours" if not entry.shipped else "Campaign" if entry.pack else ""
            words = (origin, entry.level.theme.title(), _foes(entry.level))
            ui.label(note, "  ·  ".join(filter(None, words)), theme.SMALL, theme.DIM)
        elif entry.fault:
            ui.label(note, f"Fault in line {entry.fault.line} of {entry.path.name}", theme.SMALL, theme.WARNING)

    def _picture(self, box: Box, entry: Entry, urgent: bool) -> None:
        ui = self.ui
        ui.plate(box, theme.WELL, theme.BORDER, radius=2)
        if box.h > 8 and (picture := self.shelf.picture(entry, ui.px(box.inset(1)).size, urgent)):
            ui.image(box, picture)

    def _details(self, ui: Ui, box: Box, entry: Entry) -> None:
        level = entry.level
        if level and not ui.cramped:
            self._picture(box.cut_top(max(110, box.h * 7 // 8 - 180), 12), entry, urgent=True)
        with ui.scroll(box, "about") as column:
            top = column.cut_top(30, 4)
            if level:
                across, down = len(level.layout.rows[0]), len(level.layout.rows)
                size = f"{across} × {down} tiles  ·  {across * TILE_METRES} × {down * TILE_METRES} m"
                place = column.cut_top(20, 4) if ui.cramped else top.cut_right(ui.text_width(size, 15))
                ui.tip(place, f"A tile is {TILE_METRES} m across.", "movement", focusable=False)
                ui.label(place, size, 15, theme.DIM)
            ui.heading(top, entry.name)
            if level:
                if level.description:
                    ui.paragraph(column, level.description.strip()[:2000])
                self._rules(ui, column, entry.path, level)
                if ui.cramped:
                    self._picture(column.cut_top(min(box.h, 240)), entry, urgent=True)
            elif entry.fault:
                ui.paragraph(column, [Span(f"{entry.path}, line {entry.fault.line}", theme.WARNING)])
                ui.paragraph(column, entry.fault.message)

    def _rules(self, ui: Ui, column: Box, path: Path, level: Level) -> None:
        before = key, options = self.choices.get(path, (level.rules, frozenset(level.options)))
        column.cut_top(0, 4)
        rules = RULESETS[choose_rules(ui, column.cut_top(theme.ROW), key)]
        ui.paragraph(column, rules.summary, 15, theme.DIM)
        options = choose_options(ui, column, rules, options)
        if (rules.key, options) != before:
            self.choices[path] = rules.key, options

    def _play(self, entry: Entry) -> None:
        self.shelf.rest()
        if entry.path in self.choices:
            key, options = self.choices[entry.path]
            self.app.open_file(entry.path, key, tuple(each for each in RULESETS[key].options if each in options))
        else:
            self.app.open_file(entry.path)


def _foes(level: Level) -> str:
    count = sum(level.hostile(PARTY, unit.side) for unit in level.units)
    return "1 foe" if count == 1 else f"{count or 'no'} foes"
