"""The camp: the company on the left, one member in the middle, and the next mission on the right."""

from game.campaign import recovery, roster
from game.campaign.career import Member
from game.campaign.choices import Choice, days
from game.storage import slots
from game.ui import meanings, sound, theme
from game.ui.art import sprites
from game.ui.camp import fireside
from game.ui.camp.briefing import Briefing
from game.ui.camp.keeper import Keeper
from game.ui.camp.parts import gauge, note, offer, portrait
from game.ui.camp.tabs import TABS, Tab, prospects
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui


class Camp(Page):
    def __init__(self, keeper: Keeper) -> None:
        self.keeper, self.career = keeper, keeper.career
        self.briefing = Briefing(keeper)
        self.chosen, self.tab = "", next(iter(TABS))

    def enter(self) -> None:
        saved = slots.mission_save(self.keeper.path) in slots.saves()
        self.briefing.under_way = self.career.departed is not None and saved
        sound.music("camp")
        sound.ambience(None)

    def rules_in_play(self) -> str:
        return self.career.rules.key

    def unsaved(self) -> str:
        return self.keeper.fault

    def act(self, action: str) -> None:
        if action == "cancel":
            self.app.when_free(self.close)

    def take(self, choice: Choice) -> None:
        if told := self.keeper.take(choice):
            self.app.toast(told)

    def draw(self, ui: Ui) -> None:
        members = self.career.company.members
        member = next((each for each in members if each.name == self.chosen), members[0])
        if ui.cramped:
            self._draw_in_panes(ui, member)
            return
        screen = ui.screen.inset(12).centred(1500, 860)
        bar = ui.panel(screen.cut_top(58, 10), padding=10)
        self._ways_back(ui, bar)
        cells = [(wait, bar.cut_right(ui.button_width(wait.name))) for wait in self._waits()]
        bar.cut_right(0)
        self._purse(ui, bar, 18)
        title = self.career.campaign.name
        ui.heading(bar, title if ui.text_width(title, 26, "heading") < bar.w else "Camp", 26, "centre")
        for wait, cell in reversed(cells):
            if ui.button(cell, wait.name, reason=wait.hindrance, tip=f"{wait.price}. {wait.detail}"):
                self.take(wait)
        side = max(250, screen.w * 23 // 100)
        left, right = screen.cut_left(side, 10), screen.cut_right(side + side // 12, 10)
        self._company(ui, ui.panel(left, padding=12), member)
        self._member(ui, ui.panel(screen, padding=14), member)
        self.briefing.draw(self.app, ui, ui.panel(right, padding=14))

    def _draw_in_panes(self, ui: Ui, member: Member) -> None:
        screen = ui.screen.inset(4).centred(1100, 860)
        bar = ui.panel(screen.cut_top(44, 4), padding=6)
        self._ways_back(ui, bar)
        panes = ui.panes(bar, screen, {"Company": 1, "Rest": 1, "Mission": 1})
        self._purse(ui, bar, 16)
        if "Company" in panes:
            self._company(ui, ui.panel(screen.cut_left(max(236, screen.w * 3 // 10), 4), padding=8), member)
            self._member(ui, ui.panel(screen, padding=10), member)
        elif "Rest" in panes:
            self._rest(ui, ui.panel(screen, padding=12), member)
        else:
            self.briefing.draw(self.app, ui, ui.panel(screen, padding=12))

    def _ways_back(self, ui: Ui, bar: Box) -> None:
        if ui.button(
            bar.cut_left(ui.button_width("Leave")), "Leave", action="cancel", tip="The campaign saves itself."
        ):
            self.act("cancel")
        reason = "" if self.keeper.earlier else "Nothing since the last die."
        if ui.button(bar.cut_left(ui.button_width("Undo")), "Undo", reason=reason):
            self.keeper.undo()

    def _waits(self) -> list[Choice]:
        waits = (recovery.train(self.career), recovery.rest(self.career), recovery.sleep(self.career))
        return [wait for wait in waits if wait]

    def _rest(self, ui: Ui, box: Box, member: Member) -> None:
        with ui.scroll(box, "rest") as column:
            for wait in reversed(self._waits()):
                if offer(ui, column, wait):
                    self.take(wait)
            scene = column.cut_top(fireside.height(min(column.w, 520)))
            fireside.fireside(ui, scene.centred(520, scene.h), self.career.company.members, member)

    def _purse(self, ui: Ui, bar: Box, size: int) -> None:
        company = self.career.company
        silver = f"{company.silver} silver" if company.silver >= 0 else f"{-company.silver} owed"
        time = f"This is day {company.day}. Days that are not spent here are kept for later camps."
        for icon, text, tip, topic in (
            ("hourglass", days(company.days_left) + " in hand" * (not ui.cramped), time, "healing"),
            ("silver", silver, "The company's purse, for gear, tutors, spells and hirelings.", "weapons"),
        ):
            cell = bar.cut_right(ui.text_width(text, size, "bold") + 38, size - 2)
            ui.tip(cell, tip, topic)
            ui.image(cell.cut_left(32, 4), sprites.icon(icon, ui.px(32)))
            ui.label(cell, text, size, theme.ACTIVE, "bold")

    def _company(self, ui: Ui, box: Box, chosen: Member) -> None:
        career, head = self.career, box.cut_top(28)
        count = head.cut_right(80)
        ui.tip(count, "Those with a tick go on the mission, which has places for this many.")
        ui.label(count, f"{len(career.party)} of {career.places} go", 15, theme.DIM, align="right")
        ui.heading(head, "Company", 21)
        height = 84 if box.h > 600 else 56 if ui.cramped else 64
        with ui.scroll(box, "company") as column:
            for member in career.company.members[:]:
                self._row(ui, column.cut_top(height, 4), member, member is chosen)
            if career.company.gone:
                note(ui, column, f"Gone: {', '.join(career.company.gone)}")

    def _row(self, ui: Ui, row: Box, member: Member, selected: bool) -> None:
        rules, going = self.career.rules, roster.going(self.career, member)
        tick = row.cut_right(28, 4).centred(28, 28)
        points = zip(rules.point_names, (member.body, member.magic), (rules.body, rules.magic), strict=True)
        tip = ", ".join(f"{name} {left} of {most}" for name, left, full in points if (most := full(member.sheet)))
        if ui.hotspot(row, member.name, selected=selected, tip=f"{member.name}: {tip}", topic="damage"):
            self.chosen = member.name
        row = row.inset(4)
        portrait(ui, row.cut_left(row.h), member.character.figure, not member.going)
        name, body, magic = row.centred(row.w, min(row.h, 64)).rows(3, 0)
        ui.label(name, member.name, colour=theme.TEXT if member.going else theme.DIM, style="bold")
        hurt = recovery.wounds(self.career, member)
        gauge(ui, body, member.body, rules.body(member.sheet), theme.BAD if hurt else theme.FRIEND)
        if member.sheet.spells:
            gauge(ui, magic, member.magic, rules.magic(member.sheet), theme.MAGIC)
        spot = ui.control(tick, going.name, f"Whether {member.name} goes on the mission.", reason=going.hindrance)
        ui.plate(
            tick, theme.ACCENT if member.going else theme.WELL, theme.ACTIVE if ui.is_hovered(spot) else theme.FAINT
        )
        if member.going or not member.awake:
            ui.mark(tick, "tick" if member.going else "cross", theme.INK if member.going else theme.BAD, 20)
        ui.ring(tick, spot)
        if ui.pressed(spot):
            self.take(going)

    def _member(self, ui: Ui, box: Box, member: Member) -> None:
        if box.h > 700:
            fireside.fireside(ui, box.cut_top(fireside.height(box.w), 12), self.career.company.members, member)
        self._header(ui, box.cut_top(62, 2) if ui.cramped else box.cut_top(68), member)
        self.tab = ui.tabs(box.cut_top(30) if ui.cramped else box.cut_top(36, 12), list(TABS), self.tab)
        with ui.scroll(box, f"tab {self.tab}") as column:
            TABS[self.tab](tab := Tab(ui, column, self.career, member))
        if tab.pressed:
            self.take(tab.pressed)

    def _header(self, ui: Ui, box: Box, member: Member) -> None:
        if not ui.cramped:
            portrait(ui, box.cut_left(box.h, 14), member.character.figure)
        top = box.cut_top(box.h - 40, 0)
        burden, description = self.career.rules.burden(member.sheet), member.character.description
        ui.heading(top, member.name, top.h - 2)
        about, state = box.rows(2, 0)
        if ui.text_width(f"{description}  ·  {burden}", 15) < about.w and burden:
            ui.tip(about, *meanings.BURDEN)
            description = "  ·  ".join(filter(None, (description, burden)))
        ui.label(about, description, 15, theme.DIM)
        words, able = prospects(self.career, member)
        ui.tip(state, "What can be raised, and at what price, is under Learn.", "experience")
        ui.label(state, words, 15, theme.GOOD if able else theme.TEXT)
