"""The story, a line at a time, with the speaker's portrait and the place behind."""

from pygame import Surface

from game.campaign.tale import Passage
from game.ui import sound, theme
from game.ui.art import sprites
from game.ui.camp.keeper import Keeper
from game.ui.camp.pictures import Picture
from game.ui.scene import Scene
from game.ui.widgets import Box, Ui


class StoryPage(Scene):
    def __init__(self, keeper: Keeper) -> None:
        self.keeper, self.career = keeper, keeper.career
        career, story = self.career, self.career.story
        news = [Passage(" ".join(career.news), "After the battle")] if career.news else []
        self.passages = [*news, *story.passages] or [Passage("The last mission is won.")]
        self.picture = Picture(story.scene or career.mission.level, figures=story.scene is not None)
        self.page = 0

    def enter(self) -> None:
        sound.music("title" if self.career.finished else "camp")
        sound.ambience(None)
        self.ui.give_focus(self._onward)

    def leave(self) -> None:
        self.career.heard = True
        self.keeper.save()

    @property
    def _onward(self) -> str:
        return "Next" if self.page < len(self.passages) - 1 else "The end" if self.career.finished else "To the camp"

    def paint(self, surface: Surface) -> None:
        surface.blit(self.picture.covering(surface.size))

    def draw(self, ui: Ui) -> None:
        margin, title, height, padding, size = (4, 44, 190, 12, 20) if ui.cramped else (16, 60, 226, 20, 23)
        screen = ui.screen.inset(margin)
        self._title(ui, screen.cut_top(title))
        body = ui.panel(screen.cut_bottom(height).centred(1040, height), padding=padding)
        passage = self.passages[self.page]
        if passage.figure:
            side = 116 if ui.cramped else body.h
            frame = body.cut_left(side, padding + 4).cut_top(side)
            ui.plate(frame, "#2c3550", theme.ACCENT, 6, 2, theme.WELL)
            ui.image(frame, sprites.portrait(passage.figure, ui.px(frame.w - 8)))
        foot = body.cut_bottom(32 if ui.cramped else theme.ROW)
        if passage.who:
            ui.heading(body.cut_top(size + 9, 4), passage.who, size + 3)
        with ui.scroll(body, "passage") as column:
            ui.paragraph(column, passage.text, size, theme.TEXT if passage.who else theme.ACTIVE)
        self._buttons(ui, foot)

    def _title(self, ui: Ui, row: Box) -> None:
        career = self.career
        title = career.campaign.name if career.finished else career.mission.level.name
        plate = ui.panel(row.centred(ui.text_width(title, 28, "heading") + 80, row.h), padding=10)
        ui.heading(plate, title, 28, "centre")

    def _buttons(self, ui: Ui, foot: Box) -> None:
        last, page = len(self.passages) - 1, self.page
        if ui.button(foot.cut_right(170), self._onward, primary=True):
            if page == last:
                self.close()
            self.page = min(last, page + 1)
        if ui.button(foot.cut_right(100), "Back", reason="" if page else "This is the first line."):
            self.page -= 1
        if ui.button(foot.cut_right(100), "Skip", action="cancel"):
            self.close()
        ui.label(foot, f"{self.page + 1} of {last + 1}", theme.SMALL, theme.DIM)
        if self.page != page:
            ui.scroll_to_top("passage")
            if self.page > page:
                ui.give_focus(self._onward)
