"""Who made what, and under which licence."""

from game.ui import theme
from game.ui.scenes.page import Page
from game.ui.widgets import Ui

CREDITS = {
    "Amar": (
        "The rules and the world of Amar are by Geir Isene and Bent Brakas, with Jonatan Isene: https://d6gaming.org",
        "They are licensed under CC BY-SA 4.0: https://creativecommons.org/licenses/by-sa/4.0/",
        "Changes were made to play them on a computer. The characters and missions adapted from Amar are under that "
        "same licence.",
    ),
    "The d20 rules": ("They follow the mechanics of a prototype whose author is unknown.",),
    "Pictures and sound": ("Figures, landscapes, effects and music were made for this game.",),
    "Type": ("Cinzel and Fira Sans Condensed, both under the SIL Open Font License 1.1.",),
    "Software": ("Built on pygame-ce and SDL, esper, NumPy, tcod, msgspec, TOML Kit, Pillow, platformdirs and tqdm.",),
}


class Credits(Page):
    def draw(self, ui: Ui) -> None:
        body, _ = self.frame(ui, "Credits", 900, 640)
        with ui.scroll(body, "credits") as column:
            for heading, paragraphs in CREDITS.items():
                ui.heading(column.cut_top(28, 2), heading, theme.LARGE)
                for paragraph in paragraphs:
                    ui.paragraph(column, paragraph)
                column.cut_top(4)
