"""Choosing a skirmish's map, and the members of a party."""

from collections.abc import Callable
from pathlib import Path

from game.battle.muster import Recruit
from game.content.kinds import HEROES, KINDS
from game.content.library import Entry
from game.content.reader import TILED_SUFFIXES, read_level
from game.rules.systems import RULESETS
from game.storage import characters
from game.ui import theme
from game.ui.scenes.characters_sheet import draw_sheet, portrait
from game.ui.scenes.creation_parts import subheading
from game.ui.scenes.files import FileBrowser, levels_folder
from game.ui.scenes.message import Message
from game.ui.scenes.page import Page
from game.ui.scenes.shelf import Shelf, ShelfPage
from game.ui.scenes.skirmish_field import LARGEST_PARTY
from game.ui.widgets import Box, Ui


def recruit(kind: str) -> Recruit:
    return Recruit(KINDS[kind].kind, KINDS[kind])


class MapPage(ShelfPage):
    """A screen that takes any file as a map."""

    def entry_for(self, path: Path) -> Entry | None:
        """Puts a file on the shelf, or says what is wrong with it."""
        # The shelf's own reading has to be done first, or it would put this entry away again.
        for _ in range(2):
            self.shelf.work()
            self.shelf.rest()
        level, errors, *_ = read_level(path, advise=False)
        if level is None:
            self.app.push(Message("This map cannot be used", [fault.located(path.name) for fault in errors]))
            return None
        entry = Entry(path.stem, level.name, path, False, None, level, None)
        self.shelf.entries = [entry, *(each for each in self.shelf.entries if each.path != path)]
        return entry


class MapPicker(MapPage):
    def __init__(self, shelf: Shelf, chosen: Entry | None, choose: Callable[[Entry], None]) -> None:
        self.shelf, self.chosen, self.choose = shelf, chosen, choose

    def dropped(self, path: Path) -> None:
        if entry := self.entry_for(path):
            self._take(entry)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "Choose a map", 1380, 860)
        entries = self.shelf.entries
        with ui.scroll(body, "maps") as column:
            for entry, cell in zip(
                entries, column.cells(len(entries), *((210, 140) if ui.cramped else (280, 210))), strict=True
            ):
                reason = entry.fault.located(entry.path.name) if entry.fault else ""
                if ui.hotspot(cell, entry.name, selected=entry is self.chosen, reason=reason):
                    self._take(entry)
                self._card(ui, cell.inset(8), entry)
        if ui.button(foot.cut_left(280), "Open a level or a Tiled map…"):
            self.app.push(
                FileBrowser("Open a map", levels_folder(), self.dropped, (".toml", *TILED_SUFFIXES), closes=True)
            )

    def _card(self, ui: Ui, box: Box, entry: Entry) -> None:
        ui.label(box.cut_bottom(24, 4), entry.name, style="bold", align="centre")
        ui.plate(box, theme.WELL, theme.BORDER, 2)
        if not entry.level:
            ui.mark(box, "warning", theme.WARNING, 40)
        elif ui.clip.colliderect(ui.px(box)) and (
            picture := self.shelf.picture(entry, ui.px(box.inset(1)).size, False)
        ):
            ui.image(box, picture)

    def _take(self, entry: Entry) -> None:
        self.choose(entry)
        self.close()


class RecruitPicker(Page):
    """Adds to the party in place."""

    def __init__(self, title: str, party: list[Recruit], rules: str, colour: theme.Colour) -> None:
        self.title, self.party, self.rules, self.colour = title, party, rules, colour
        self.faults = characters.faults()
        self.groups = {
            "Your characters": characters.stored(),
            "The heroes": [recruit(kind) for kind in HEROES],
            "Others": [recruit(kind) for kind in KINDS if kind not in HEROES],
        }
        self.shown = next(group for group in self.groups.values() if group)[0]

    def rules_in_play(self) -> str:
        return self.rules

    def draw(self, ui: Ui) -> None:
        panes, foot = self.frame_panes(ui, self.title, 1380, 860, {"Recruits": 70, "Sheet": 30})
        if body := panes.get("Recruits"):
            self._recruits(ui, body)
        if ui.button(foot.cut_right(100 if ui.cramped else 180), "Done", primary=True):
            self.close()
        for number, who in enumerate(self.party[:]):
            cell = foot.cut_left(foot.h, 4)
            if ui.hotspot(cell, "Member", tip=f"Remove {who.name}"):
                del self.party[number]
            portrait(ui, cell.inset(1), who.character.figure, self.colour)
        if side := panes.get("Sheet"):
            self._sheet(ui, side)

    def _sheet(self, ui: Ui, box: Box) -> None:
        """In a tab of its own it cannot follow the pointer, so it is leafed through."""
        if ui.cramped:
            everyone = [who for group in self.groups.values() for who in group]
            names = {number: who.name for number, who in enumerate(everyone)}
            self.shown = everyone[
                ui.choice(box.cut_top(32), "Whose sheet", names, everyone.index(self.shown), caption=0)
            ]
        draw_sheet(ui, box, self.shown.name, self.shown.character, RULESETS[self.rules])

    def _recruits(self, ui: Ui, box: Box) -> None:
        with ui.scroll(box, "recruits") as column:
            for fault in self.faults:
                ui.paragraph(column, f"A character is left out. {fault}", 15, theme.WARNING)
            for title, group in self.groups.items():
                subheading(ui, column, title if group else "")
                for who, cell in zip(group, column.cells(len(group), 118, 86 if ui.cramped else 106), strict=True):
                    self._card(ui, cell, who)

    def _card(self, ui: Ui, cell: Box, who: Recruit) -> None:
        full = f"A party has at most {LARGEST_PARTY} members." if len(self.party) >= LARGEST_PARTY else ""
        count = self.party.count(who)
        if ui.hotspot(cell, who.name, selected=bool(count), reason=full):
            self.party.append(who)
        spot = ui.spots[-1]
        if ui.focus == spot.id if ui.by_keyboard else ui.is_hovered(spot):
            self.shown = who
        inside = cell.inset(4, 6)
        ui.label(inside.cut_bottom(20, 2), who.name, 15, align="centre")
        portrait(ui, inside, who.character.figure)
        if count:
            badge = Box(cell.right - 28, cell.y + 4, 24, 24)
            ui.plate(badge, self.colour, theme.INK, 12)
            ui.label(badge, str(count), 15, theme.INK, "bold", "centre")
