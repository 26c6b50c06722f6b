"""The title's backdrop, and the frame that the menus' screens share."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.folders import ASSETS
from game.ui import theme
from game.ui.scene import Scene
from game.ui.widgets import Box, Ui, shapes

BACKDROPS = ASSETS / "title"
BACKDROP_HEIGHTS = (900, 1440, 2160)  # the least that covers the window is read, since decoding is most of the cost


@lru_cache(maxsize=2)
def backdrop(size: tuple[int, int], dimmed: bool = False) -> Surface:
    """Covers the size, cut at the top or at the left, where there is only sky and forest."""
    if dimmed:
        picture = backdrop(size).copy()
        picture.fill((120, 116, 140), special_flags=pygame.BLEND_RGB_MULT)
        return picture
    needed = max(size[1], size[0] * 9 / 16)
    height = next((height for height in BACKDROP_HEIGHTS if height >= needed), BACKDROP_HEIGHTS[-1])
    source = pygame.image.load(BACKDROPS / f"backdrop_{height}.jpg").convert()
    part = source.subsurface(Rect((0, 0), size).fit(source.get_rect()).move_to(bottomright=source.size))
    picture = part if part.size == size else pygame.transform.smoothscale(part, size)
    if lost := min(170, 900 * (source.width - part.width) // source.width):
        # A narrow window loses the shade that keeps the menu legible, so it is painted again.
        shade = shapes.gradient((size[1], size[0] * 3 // 5), f"#080812{lost:02x}", "#08081200")
        picture.blit(pygame.transform.rotate(shade, 90))
    return picture


class Page(Scene):
    """A screen on the dimmed backdrop. Begin `draw` with `frame`."""

    def paint(self, surface: Surface) -> None:
        if not self.overlay:
            surface.blit(backdrop(surface.size, dimmed=True))

    def frame(self, ui: Ui, title: str, width: int = 1240, height: int = 820) -> tuple[Box, Box]:
        """Draws the panel, its title and a Back button. Returns the body, and the rest of the row of buttons."""
        body = ui.panel(ui.screen.inset(16).centred(width, height), padding=22)
        ui.heading(body.cut_top(36, 2), title, 28)
        ui.divider(body.cut_top(8, 10), theme.BORDER)
        foot = body.cut_bottom(42, 14)
        if ui.button(foot.cut_left(130), "Back", action="cancel"):
            self.act("cancel")
        return body, foot
