"""Going on with a campaign, or beginning one."""

from pathlib import Path
from typing import NamedTuple

from game.campaign import saves
from game.campaign.career import Career
from game.campaign.opposition import DIFFICULTIES
from game.campaign.reader import CampaignReading, campaign_files, read_campaign
from game.campaign.tale import MAX_MEMBERS, Campaign
from game.content.faults import printable
from game.rules.systems import RULESETS
from game.storage import characters
from game.storage.envelope import StorageError, discard
from game.ui import theme
from game.ui.camp.journey import resume
from game.ui.camp.parts import choose_difficulty, note, portrait, section
from game.ui.camp.pictures import Picture
from game.ui.scenes.message import confirm
from game.ui.scenes.page import Page
from game.ui.scenes.rules_choice import choose_options, choose_rules
from game.ui.widgets import Box, Span, Ui


class Entry(NamedTuple):
    """A career to go on with, a campaign to begin, or the faults of a file that should have been either."""

    path: Path
    title: str
    state: str
    career: Career | None = None
    campaign: Campaign | None = None
    faults: tuple[str, ...] = ()
    saved: bool = False


def _saved(path: Path) -> Entry:
    try:
        career = saves.read(path)
    except StorageError as error:
        return Entry(path, printable(path.stem), "Cannot be opened", faults=(str(error),), saved=True)
    progress = "Finished" if career.finished else f"Mission {career.won + 1} of {len(career.campaign.missions)}"
    return Entry(path, career.campaign.name, f"{progress}  ·  {career.rules.title}", career, saved=True)


def _pack(path: Path, reading: CampaignReading) -> Entry:
    if reading.campaign:
        return Entry(path, reading.campaign.name, "Begin anew", campaign=reading.campaign)
    faults = tuple(fault.located(path) for fault in reading.errors)
    return Entry(path, printable(path.parent.name), "Has faults", faults=faults)


class CampaignList(Page):
    def __init__(self) -> None:
        self.packs = [_pack(path, read_campaign(path, advise=False)) for path in campaign_files()]
        self.guests, self.guest_faults = characters.stored(), characters.faults()
        self.entries: list[Entry] = []
        self.pictures: dict[Path, Picture] = {}
        self.index, self.system, self.difficulty = 0, next(iter(RULESETS)), "normal"
        self.options = frozenset[str]()
        self.joining: set[int] = set()  # of the guests

    def enter(self) -> None:
        self.entries, self.index, self.pictures = [*map(_saved, saves.paths()), *self.packs], 0, {}

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "Campaign", 1240, 840)
        if not self.entries:
            note(ui, body, "No campaign was found.")
            return
        side = body.cut_left(body.w * 33 // 100, 12 if ui.cramped else 24)
        self.index, opened = ui.listbox(side, "campaigns", self.entries, self.index, self._row, height=60)
        entry = self.entries[self.index]
        # A click on the one row that there is should not begin a campaign before its rules are chosen.
        opened = opened and (entry.saved or ui.by_keyboard)
        self._picture(ui, body, entry)
        with ui.scroll(body, "about") as column:
            if entry.career:
                self._progress(ui, column, entry.career)
            elif entry.campaign:
                self._form(ui, column, entry.campaign)
            for fault in entry.faults:
                ui.paragraph(column, fault, colour=theme.WARNING)
        label, reason = "Continue" if entry.saved else "Begin", "That file has a fault." * bool(entry.faults)
        if ui.button(foot.cut_right(220), label, primary=True, size=theme.LARGE, reason=reason) or opened:
            self._open(entry)
        if entry.saved and ui.button(foot.cut_right(130), "Delete"):
            text = f"This game of {entry.title} will be gone for good."
            confirm(self.app, "Delete the campaign?", text, "Delete", lambda: self._delete(entry.path))

    def _row(self, box: Box, entry: Entry) -> None:
        self.ui.mark(
            box.cut_left(18, 6), "warning" if entry.faults else "right" if entry.saved else "plus", theme.ACCENT
        )
        name, state = box.inset(0, 8).rows(2, 0)
        self.ui.label(name, entry.title, 18, style="bold")
        self.ui.label(state, entry.state, theme.SMALL, theme.DIM)

    def _picture(self, ui: Ui, body: Box, entry: Entry) -> None:
        mission = entry.career.mission if entry.career else entry.campaign.missions[0] if entry.campaign else None
        if mission and body.h > 460:
            frame, scene = body.cut_top(body.h - 300, 12), mission.story.scene
            picture = self.pictures.setdefault(entry.path, Picture(scene or mission.level, scene is not None))
            ui.plate(frame, theme.WELL, theme.BORDER, 2)
            if ui.showing:
                ui.image(frame, picture.covering(ui.px(frame.inset(1)).size))

    def _progress(self, ui: Ui, column: Box, career: Career) -> None:
        company = career.company
        title = "The end" if career.finished else career.mission.level.name
        ui.paragraph(column, [Span(title, theme.ACCENT, "heading")], theme.HEADING)
        ui.paragraph(
            column, f"Day {company.day}, with {company.silver} silver. {DIFFICULTIES[career.difficulty].title}."
        )
        for member, cell in zip(company.members, column.cells(len(company.members), 96, 104), strict=True):
            ui.label(cell.cut_bottom(20, 2), member.name, theme.SMALL, align="centre")
            portrait(ui, cell.centred(cell.h, cell.h), member.character.figure, not member.awake)

    def _form(self, ui: Ui, column: Box, campaign: Campaign) -> None:
        if campaign.description:
            ui.paragraph(column, campaign.description)
        self.system = choose_rules(ui, column.cut_top(theme.ROW), self.system)
        note(ui, column, RULESETS[self.system].summary)
        self.options = choose_options(ui, column, RULESETS[self.system], self.options)
        self.difficulty = choose_difficulty(ui, column.cut_top(theme.ROW), self.difficulty)
        note(ui, column, f"{DIFFICULTIES[self.difficulty].summary} The dice are the same at every difficulty.")
        if self.guests or self.guest_faults:
            self._guests(ui, column, MAX_MEMBERS - len(campaign.party))

    def _guests(self, ui: Ui, column: Box, room: int) -> None:
        section(ui, column, "Your own characters may join")
        for number, guest in enumerate(self.guests):
            was = number in self.joining
            full = f"A company has {MAX_MEMBERS} members at most." * (not was and len(self.joining) >= room)
            if ui.toggle(column.cut_top(30, 4), guest.name, was, reason=full) != was:
                self.joining ^= {number}
        for fault in self.guest_faults:
            ui.paragraph(column, fault, 15, theme.WARNING)

    def _open(self, entry: Entry) -> None:
        if entry.career:
            resume(self.app, entry.path, entry.career)
        elif entry.campaign:
            guests = [self.guests[number] for number in sorted(self.joining)]
            options = [option for option in RULESETS[self.system].options if option in self.options]
            career = Career.begin(entry.campaign, self.system, options, self.difficulty, guests)
            resume(self.app, saves.new_path(career), career)

    def _delete(self, path: Path) -> None:
        try:
            discard(path)
        except StorageError as error:
            self.app.refuse(str(error))
        self.enter()
