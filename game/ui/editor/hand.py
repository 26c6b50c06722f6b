"""What a press, a drag and a release on the map do. The mouse and the keyboard's cursor both end up here."""

from collections.abc import Sequence
from typing import TypeVar

from game.content.editing import pieces, shapes
from game.content.editing.draft import Subject
from game.content.editing.lettering import IN_TILED
from game.content.editing.painting import Coat, paint
from game.content.editing.shapes import Run
from game.grid.terrain import Tile
from game.ui.editor.desk import Desk

T = TypeVar("T")
_TWO_CORNERS = ("line", "rectangle", "outline")


class Hand:
    """A stroke is only gathered while it lasts. The level's text changes once, when it ends."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.anchor: Tile | None = None  # where the press was
        self.carried: Subject | None = None
        self.drying: list[tuple[list[Run], Coat]] = []  # strokes that the landscape has yet to show
        self._trail: dict[Tile, None] = {}
        self._last: Tile = (0, 0)
        self._begun: object = None

    @property
    def takes_two(self) -> bool:
        """Whether the keyboard marks one end with a first press, and the other with a second."""
        desk = self._desk
        return desk.errand.shape == "area" if desk.errand else desk.painting and desk.tool in _TWO_CORNERS

    @property
    def wet(self) -> list[Run]:
        """What letting go would paint."""
        desk = self._desk
        if not (self.anchor and desk.painting):
            return []
        if desk.tool in ("brush", "line"):
            tiles = self._trail if desk.tool == "brush" else shapes.line(self.anchor, self._last)
            return shapes.brushed(tiles, desk.brush)
        area = shapes.between(self.anchor, self._last)
        return {"rectangle": shapes.rectangle(area), "outline": shapes.outline(area)}.get(desk.tool, [])

    def press(self, tile: Tile) -> None:
        desk = self._desk
        if desk.painting and desk.draft.level.tiled:
            desk.app.refuse(IN_TILED)
        elif tile in desk.draft.grid or self.takes_two or (desk.painting and desk.tool == "brush"):
            self.anchor = self._last = desk.on_map(tile) if desk.errand else tile
            self._trail = {tile: None}
            if desk.errand is None:
                self._begin(tile)
            self._begun = self._circumstances()

    def settle(self) -> None:
        """Lets go if the level or the mode has changed in the middle of a stroke, as by a key."""
        if self._begun != self._circumstances():
            self.drop()

    def drag(self, tile: Tile) -> None:
        desk = self._desk
        if self.anchor and tile != self._last:
            if desk.painting and desk.tool == "brush":
                self._trail |= dict.fromkeys(shapes.line(self._last, tile))
            elif desk.mode == "sight":
                desk.eye = desk.on_map(tile)
            self._last = tile

    def release(self) -> None:
        self.settle()
        desk, anchor, carried, runs, tile = self._desk, self.anchor, self.carried, self.wet, self._last
        self.drop()
        if anchor is None:
            return
        if errand := desk.errand:
            end = desk.on_map(tile)
            if errand.take(anchor if errand.shape == "area" else end, end) and errand.shape != "route":
                desk.errand = None
        elif carried and tile != anchor:
            desk.move(carried, tile)
        elif runs:
            self._paint(runs)

    def drop(self) -> None:
        self.anchor = self.carried = None

    def pick(self, tile: Tile) -> None:
        """Takes up what is on the tile, to paint or place more of it."""
        desk, draft = self._desk, self._desk.draft
        cell = draft.grid[tile]
        if tile not in draft.grid:
            return
        if desk.mode == "terrain":
            desk.terrain = (
                cell.current if cell.terrain.name == "water" and cell.current != "calm" else cell.terrain.name
            )
        elif desk.mode == "heights":
            desk.height, desk.climb = cell.height, cell.climb
        if desk.tool == "pick":
            desk.tool = "brush"

    def _circumstances(self) -> object:
        return self._desk.draft, self._desk.mode, self._desk.errand

    def _begin(self, tile: Tile) -> None:
        desk = self._desk
        if desk.painting:
            if desk.tool in ("pick", "fill"):
                self.drop()
                self.pick(tile) if desk.tool == "pick" else self._paint(shapes.flood(desk.draft.level.layout, tile))
        elif desk.mode == "sight":
            desk.eye = tile
        elif desk.mode == "mission" and (marked := desk.draft.areas_at(tile)):
            desk.select(after(marked, desk.selected))
        elif here := desk.draft.pieces_at(tile):
            # Pressing again reaches what lies under a unit.
            self.carried = after(here, desk.selected)
            desk.select(self.carried)
        elif desk.selected:
            desk.selected = None
        elif desk.mode == "pieces":
            desk.edit(lambda draft: pieces.place(draft, *desk.stamp, tile))

    def _paint(self, runs: list[Run]) -> None:
        desk = self._desk
        before, coat = desk.draft, desk.coat
        if desk.edit(lambda draft: paint(draft, runs, coat)) and desk.draft is not before:
            self.drying.append((runs, coat))


def after(items: Sequence[T], item: T | None, way: int = 1) -> T:
    """The next, round and round, or else the first."""
    return items[(items.index(item) + way) % len(items)] if item in items else items[0]
