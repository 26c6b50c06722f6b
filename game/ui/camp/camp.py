"""The camp: the company on the left, one member in the middle, and the next mission on the right."""

from game.battle.objectives import wording
from game.campaign import missions, recovery, roster
from game.campaign.career import Member
from game.campaign.choices import Choice, days
from game.campaign.opposition import DIFFICULTIES
from game.content.level import PARTY
from game.storage import slots
from game.storage.saves import HUMAN, Table
from game.ui import sound, theme
from game.ui.art import sprites
from game.ui.camp import fireside
from game.ui.camp.keeper import Keeper
from game.ui.camp.parts import gauge, note, portrait
from game.ui.camp.pictures import Picture
from game.ui.camp.story import StoryPage
from game.ui.camp.tabs import TABS, Tab
from game.ui.scenes.message import confirm
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Span, Ui


class Camp(Page):
    def __init__(self, keeper: Keeper) -> None:
        self.keeper, self.career = keeper, keeper.career
        self.picture = Picture(self.career.mission.level)
        self._under_way = False
        self.chosen, self.tab = "", next(iter(TABS))

    def enter(self) -> None:
        self._under_way = self.career.departed is not None and slots.mission_save(self.keeper.path) in slots.saves()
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
        screen = ui.screen.inset(12).centred(1500, 860)
        self._purse(ui, ui.panel(screen.cut_top(58, 10), padding=10))
        side = max(250, screen.w * 23 // 100)
        left, right = screen.cut_left(side, 10), screen.cut_right(side + side // 12, 10)
        members = self.career.company.members
        member = next((each for each in members if each.name == self.chosen), members[0])
        self._company(ui, ui.panel(left, padding=12), member)
        self._member(ui, ui.panel(screen, padding=14), member)
        self._mission(ui, ui.panel(right, padding=14))

    def _purse(self, ui: Ui, bar: Box) -> None:
        company = self.career.company
        if ui.button(bar.cut_left(84), "Leave", action="cancel", tip="The campaign saves itself."):
            self.act("cancel")
        if ui.button(bar.cut_left(76), "Undo", reason="" if self.keeper.earlier else "Nothing since the last die."):
            self.keeper.undo()
        waits = (recovery.train(self.career), recovery.rest(self.career), recovery.sleep(self.career))
        cells = [(wait, bar.cut_right(ui.text_width(wait.name, style="bold") + 28)) for wait in waits if wait]
        silver = f"{company.silver} silver" if company.silver >= 0 else f"{-company.silver} owed"
        time = "Days that are not spent here are kept for later camps."
        bar.cut_right(0)
        for icon, text, tip in (("hourglass", f"{days(company.days_left)} in hand", time), ("silver", silver, "")):
            cell = bar.cut_right(ui.text_width(text, 18, "bold") + 38, 16)
            if tip:
                ui.tip(cell, f"This is day {company.day}. {tip}")
            ui.image(cell.cut_left(32, 4), sprites.icon(icon, ui.px(32)))
            ui.label(cell, text, 18, theme.ACTIVE, "bold")
        title = self.career.campaign.name
        ui.heading(bar, title if ui.text_width(title, 26, "heading") < bar.w else "Camp", 26, "centre")
        for wait, cell in reversed(cells):
            if ui.button(cell, wait.name, reason=wait.hindrance, tip=f"{wait.price}. {wait.detail}"):
                self.take(wait)

    def _company(self, ui: Ui, box: Box, chosen: Member) -> None:
        career, head = self.career, box.cut_top(28)
        ui.label(head.cut_right(90), f"{len(career.party)} of {career.places} go", 15, theme.DIM, align="right")
        ui.heading(head, "Company", 21)
        height = 84 if box.h > 600 else 64
        with ui.scroll(box, "company") as column:
            for member in career.company.members[:]:
                self._row(ui, column.cut_top(height, 4), member, member is chosen)
            if career.company.gone:
                note(ui, column, f"Gone: {', '.join(career.company.gone)}")

    def _row(self, ui: Ui, row: Box, member: Member, selected: bool) -> None:
        rules, going = self.career.rules, roster.going(self.career, member)
        tick = row.cut_right(28, 4).centred(28, 28)
        if ui.hotspot(row, member.name, selected=selected):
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
        self._header(ui, box.cut_top(68), member)
        self.tab = ui.tabs(box.cut_top(36, 12), list(TABS), self.tab)
        with ui.scroll(box, f"tab {self.tab}") as column:
            TABS[self.tab](tab := Tab(ui, column, self.career, member))
        if tab.pressed:
            self.take(tab.pressed)

    def _header(self, ui: Ui, box: Box, member: Member) -> None:
        portrait(ui, box.cut_left(box.h, 14), member.character.figure)
        ui.heading(box.cut_top(28, 0), member.name, 26)
        about, state = box.rows(2, 0)
        ui.label(about, member.character.description, 15, theme.DIM)
        facts = (self.career.rules.burden(member.sheet), member.course and f"next month of training: {member.course}")
        words = "  ·  ".join(filter(None, facts))
        ui.label(state, words[:1].upper() + words[1:], 15)

    def _mission(self, ui: Ui, box: Box) -> None:
        career, mission = self.career, self.career.mission
        go, again, difficulty = box.cut_bottom(48), box.cut_bottom(32), box.cut_bottom(32, 12)
        frame = box.cut_top(min(box.w * 5 // 9, box.h // 3), 10)
        ui.plate(frame, theme.WELL, theme.BORDER, 2)
        if ui.showing:
            ui.image(frame, self.picture.fitted(ui.px(frame.inset(1)).size))
        with ui.scroll(box, "mission") as column:
            ui.paragraph(column, [Span(mission.level.name, theme.ACCENT, "heading")], 20)
            ui.paragraph(column, mission.level.description, 16)
            for goal in mission.level.objectives:
                ui.mark(Box(column.x, column.y, 16, 20), "diamond", theme.ACCENT, 13)
                line = Box(column.x + 22, column.y, column.w - 22, column.h)
                column.cut_top(ui.paragraph(line, wording(goal) + " (optional)" * goal.optional, 16).h, 4)
            pay = f"Pays {mission.reward} silver. " * bool(mission.reward)
            ban = "No magic may be used. " * (not mission.magic)
            note(ui, column, f"{ban}{pay}Mission {career.won + 1} of {len(career.campaign.missions)}.")
        titles = {key: each.title for key, each in DIFFICULTIES.items()}
        tip = DIFFICULTIES[career.difficulty].summary
        if (
            key := ui.choice(difficulty, "Difficulty", titles, career.difficulty, caption=0, tip=tip)
        ) != career.difficulty:
            career.difficulty = key
            self.keeper.save()
        if ui.button(again, "Hear the story", reason="" if career.story.passages else "This mission has none."):
            self.app.push(StoryPage(self.keeper))
        tip = "The battle goes on with the party as it set out."
        if self._under_way and ui.button(go.cut_right(go.w // 2), "Resume", primary=True, size=theme.LARGE, tip=tip):
            self.app.open_file(slots.mission_save(self.keeper.path))
        if ui.button(go, "Set out", primary=not self._under_way, size=theme.LARGE, reason=roster.unready(career)):
            if doubts := [*roster.doubts(career), *["The battle that was begun is given up."] * self._under_way]:
                confirm(self.app, "Set out like this?", " ".join(doubts), "Set out", self._set_out)
            else:
                self._set_out()

    def _set_out(self) -> None:
        # The battle's end screen leads back here, so one of the two has to be imported late.
        from game.ui.launch import play_level

        career = self.career
        level, party = missions.set_out(career)
        self.keeper.save()
        players = {unit.side: career.difficulty for unit in level.units} | {PARTY: HUMAN}
        table = Table(players, campaign=str(self.keeper.path))
        play_level(self.app, level, rules=career.system, options=career.options, party=party, table=table)
