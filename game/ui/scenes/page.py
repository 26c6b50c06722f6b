"""The title's backdrop, and the frame that the menus' screens share."""

from collections.abc import Mapping

import pygame
from pygame import Rect, Surface

from game.folders import ASSETS
from game.ui import theme
from game.ui.cache import scenery_cache
from game.ui.scene import Scene
from game.ui.widgets import Box, Ui, shapes

BACKDROPS = ASSETS / "title"
BACKDROP_HEIGHTS = (900, 1080, 1440, 2160)  # the least that covers the window is read: decoding is most of the cost


@scenery_cache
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
    """A screen on the dimmed backdrop. Begin `draw` with `frame` or `frame_panes`."""

    def paint(self, surface: Surface) -> None:
        if not self.overlay:
            surface.blit(backdrop(surface.size, dimmed=True))

    def frame(self, ui: Ui, title: str, width: int = 1240, height: int = 820) -> tuple[Box, Box]:
        """Draws the panel, its title and a Back button. Returns the body, and the rest of the row of buttons."""
        head, body, foot = self._frame(ui, width, height)
        _title(ui, head, title)
        return body, foot

    def frame_panes(
        self, ui: Ui, title: str, width: int, height: int, weights: Mapping[str, int], gap: int = 20
    ) -> tuple[dict[str, Box], Box]:
        """The same, with the body divided as by `ui.panes`."""
        head, body, foot = self._frame(ui, width, height)
        panes = ui.panes(head, body, weights, gap)
        _title(ui, head, title)
        return panes, foot

    def _frame(self, ui: Ui, width: int, height: int) -> tuple[Box, Box, Box]:
        if ui.cramped:
            body = ui.panel(ui.screen.inset(4).centred(width, height), padding=12)
            head, foot = body.cut_top(30), body.cut_bottom(34)
            ui.divider(Box(head).cut_bottom(2), theme.BORDER)
        else:
            body = ui.panel(ui.screen.inset(16).centred(width, height), padding=22)
            head, foot = body.cut_top(36, 2), body.cut_bottom(42, 14)
            ui.divider(body.cut_top(8, 10), theme.BORDER)
        if ui.button(foot.cut_left(84 if ui.cramped else 130), "Back", action="cancel"):
            self.act("cancel")
        return head, body, foot


def _title(ui: Ui, head: Box, title: str) -> None:
    ui.heading(head, title, ui.fitting_size(title, head.w, (22, 18)) if ui.cramped else 28)
