"""The camp's panel on the next mission, from which the company sets out."""

from game.battle.objectives import wording
from game.campaign import missions, roster
from game.campaign.opposition import DIFFICULTIES
from game.content.level import PARTY
from game.storage import slots
from game.storage.saves import HUMAN, Table
from game.ui import theme
from game.ui.app import App
from game.ui.camp.keeper import Keeper
from game.ui.camp.parts import choose_difficulty, note
from game.ui.camp.pictures import Picture
from game.ui.camp.story import StoryPage
from game.ui.scenes.message import confirm
from game.ui.widgets import Box, Span, Ui


class Briefing:
    def __init__(self, keeper: Keeper) -> None:
        self.keeper, self.career = keeper, keeper.career
        self.picture = Picture(self.career.mission.level)
        self.under_way = False  # a battle of this mission has been saved

    def draw(self, app: App, ui: Ui, box: Box) -> None:
        side = box.cut_right(260, 16) if ui.cramped else box
        go, again, difficulty = side.cut_bottom(48), side.cut_bottom(32), side.cut_bottom(32, 12)
        frame = side if ui.cramped else box.cut_top(min(box.w * 5 // 9, box.h // 3), 10)
        ui.plate(frame, theme.WELL, theme.BORDER, 2)
        if ui.showing:
            ui.image(frame, self.picture.fitted(ui.px(frame.inset(1)).size))
        with ui.scroll(box, "mission") as column:
            self._describe(ui, column)
        career = self.career
        key = choose_difficulty(ui, difficulty, career.difficulty, DIFFICULTIES[career.difficulty].summary)
        if key != career.difficulty:
            career.difficulty = key
            self.keeper.save()
        if ui.button(again, "Hear the story", reason="" if career.story.passages else "This mission has none."):
            app.push(StoryPage(self.keeper))
        self._ways_out(app, ui, go)

    def _describe(self, ui: Ui, column: Box) -> None:
        career, mission = self.career, self.career.mission
        ui.paragraph(column, [Span(mission.level.name, theme.ACCENT, "heading")], 20)
        ui.paragraph(column, mission.level.description, 16)
        for goal in mission.level.objectives:
            ui.mark(Box(column.x, column.y, 16, 20), "diamond", theme.ACCENT, 13)
            line = Box(column.x + 22, column.y, column.w - 22, column.h)
            column.cut_top(ui.paragraph(line, wording(goal) + " (optional)" * goal.optional, 16).h, 4)
        pay = f"Pays {mission.reward} silver. " * bool(mission.reward)
        ban = "No magic may be used. " * (not mission.magic)
        note(ui, column, f"{ban}{pay}Mission {career.won + 1} of {len(career.campaign.missions)}.")

    def _ways_out(self, app: App, ui: Ui, row: Box) -> None:
        tip = "The battle goes on with the party as it set out."
        if self.under_way and ui.button(row.cut_right(row.w // 2), "Resume", primary=True, size=theme.LARGE, tip=tip):
            app.open_file(slots.mission_save(self.keeper.path))
        if ui.button(row, "Set out", primary=not self.under_way, size=theme.LARGE, reason=roster.unready(self.career)):
            if doubts := [*roster.doubts(self.career), *["The battle that was begun is given up."] * self.under_way]:
                confirm(app, "Set out like this?", " ".join(doubts), "Set out", lambda: self._set_out(app))
            else:
                self._set_out(app)

    def _set_out(self, app: App) -> None:
        # The battle's end screen leads back here, so one of the two has to be imported late.
        from game.ui.launch import play_level

        career = self.career
        level, party = missions.set_out(career)
        self.keeper.save()
        players = {unit.side: career.difficulty for unit in level.units} | {PARTY: HUMAN}
        table = Table(players, campaign=str(self.keeper.path))
        play_level(app, level, rules=career.system, options=career.options, party=party, table=table)
