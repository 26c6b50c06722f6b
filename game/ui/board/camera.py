"""Which part of the map is on the screen, and how large."""

import math

from pygame import Rect
from pygame.typing import RectLike

from game.grid.terrain import Tile

ZOOM_STEPS = (16, 20, 24, 32, 40, 48, 56, 64, 72, 80, 96, 112, 128, 160, 192)
_SLACK_TILES = 2  # how far the view may stray past the map's edge
_GLIDE_RATE = 9  # a glide closes all but 1/e of its gap this many times a second

Point = tuple[float, float]
Margins = tuple[int, int, int, int]  # pixels that panels cover: left, top, right, bottom


class Camera:
    """Tile (x, y) is the square from (x, y) to (x + 1, y + 1) in tile units, whatever its height."""

    def __init__(self, size: tuple[int, int], viewport: RectLike, tile: int = 64, margins: Margins = (0, 0, 0, 0)):
        self.size = size
        self.viewport = Rect(viewport)
        self.tile = tile
        self.margins = margins
        self._focus: Point = (size[0] / 2, size[1] / 2)  # the point of the map in the middle of `clear`
        self._goal: Point | None = None

    @property
    def clear(self) -> Rect:
        """The part of the viewport that no panel covers."""
        left, top, right, bottom = self.margins
        view = self.viewport
        clear = Rect(view.x + left, view.y + top, view.w - left - right, view.h - top - bottom)
        return clear if clear.w > 0 and clear.h > 0 else view.copy()

    @property
    def origin(self) -> tuple[int, int]:
        """The screen pixel of the map's top left corner."""
        x, y = self.clear.center
        return x - round(self._focus[0] * self.tile), y - round(self._focus[1] * self.tile)

    @property
    def gliding(self) -> bool:
        return self._goal is not None

    def to_screen(self, x: float, y: float) -> tuple[int, int]:
        left, top = self.origin
        return left + round(x * self.tile), top + round(y * self.tile)

    def to_map(self, pixel: Point) -> Point:
        left, top = self.origin
        return (pixel[0] - left) / self.tile, (pixel[1] - top) / self.tile

    def tile_at(self, pixel: Point) -> Tile:
        """The tile under a pixel, which may be off the map."""
        x, y = self.to_map(pixel)
        return math.floor(x), math.floor(y)

    def rect_of(self, tile: Tile) -> Rect:
        return Rect(self.to_screen(*tile), (self.tile, self.tile))

    def visible(self) -> Rect:
        """The tiles of the map that show, wholly or in part."""
        left, top = self.tile_at(self.viewport.topleft)
        right, bottom = self.tile_at((self.viewport.right - 1, self.viewport.bottom - 1))
        return Rect(left, top, right - left + 1, bottom - top + 1).clip((0, 0), self.size)

    def resize(self, viewport: RectLike, margins: Margins | None = None, size: tuple[int, int] | None = None) -> None:
        """Follows a change of the window, the panels or the map."""
        self.viewport = Rect(viewport)
        self.margins = margins or self.margins
        self.size = size or self.size
        self._focus = self._clamped(self._focus)

    def set_margins(self, margins: Margins) -> None:
        """Follows a panel that has come or gone, leaving the map where it is on the screen."""
        before, self.margins = self.clear.center, margins
        goal = self._goal
        self.pan(self.clear.centerx - before[0], self.clear.centery - before[1])
        self._goal = goal

    def pan(self, dx: float, dy: float) -> None:
        """Moves the view right and down by so many pixels."""
        self._jump((self._focus[0] + dx / self.tile, self._focus[1] + dy / self.tile))

    def zoom(self, steps: int, about: Point | None = None) -> None:
        """Zooms in, or out if negative, keeping the map still under the pixel `about`."""
        further = [s for s in ZOOM_STEPS if s > self.tile] if steps > 0 else [s for s in ZOOM_STEPS if s < self.tile]
        if not (steps and further):
            return
        tile = further[:steps][-1] if steps > 0 else further[steps:][0]
        middle = self.clear.center
        px, py = about or middle
        shift = 1 / self.tile - 1 / tile
        self.tile = tile
        self._jump((self._focus[0] + (px - middle[0]) * shift, self._focus[1] + (py - middle[1]) * shift))

    def fit(self, smallest: int = ZOOM_STEPS[0], largest: int = ZOOM_STEPS[-1]) -> None:
        """Centres the map at the closest zoom, within these tile sizes, that shows all of it."""
        room = min(self.clear.w / self.size[0], self.clear.h / self.size[1], largest)
        self.tile = max((step for step in ZOOM_STEPS if step <= max(room, smallest)), default=ZOOM_STEPS[0])
        self._jump((self.size[0] / 2, self.size[1] / 2))

    def centre(self, tile: Point) -> None:
        self._jump((tile[0] + 0.5, tile[1] + 0.5))

    def glide(self, tile: Point) -> None:
        """Like `centre`, but over the next calls of `update`."""
        self._goal = (tile[0] + 0.5, tile[1] + 0.5)

    def ensure_visible(self, tile: Point, padding: float = 1.5, at_once: bool = False) -> None:
        """Moves no further than it takes to bring the tile, and `padding` tiles round it, clear of the panels."""
        start = self._goal or self._focus
        reach = (max(0, side / self.tile / 2 - padding - 0.5) for side in self.clear.size)
        x, y = (min(max(now, at + 0.5 - r), at + 0.5 + r) for now, at, r in zip(start, tile, reach, strict=True))
        if at_once:
            self._jump((x, y))
        elif (x, y) != start:
            self._goal = (x, y)

    def update(self, elapsed: float) -> bool:
        """Advances a glide by so many seconds. True if the view moved."""
        if self._goal is None:
            return False
        goal, share = self._clamped(self._goal), 1 - math.exp(-_GLIDE_RATE * elapsed)
        x, y = self._focus
        self._focus = (x + (goal[0] - x) * share, y + (goal[1] - y) * share)
        if math.dist(self._focus, goal) * self.tile < 1:
            self._jump(goal)
        return True

    def _jump(self, focus: Point) -> None:
        self._focus, self._goal = self._clamped(focus), None

    def _clamped(self, focus: Point) -> Point:
        def along(at: float, tiles: int, pixels: int) -> float:
            inset = min(pixels / self.tile / 2, tiles / 2) - _SLACK_TILES
            return min(max(at, inset), tiles - inset)

        clear = self.clear
        return along(focus[0], self.size[0], clear.w), along(focus[1], self.size[1], clear.h)
