"""What the editor's panels, its map and its keys share: the level, and what the author has in hand."""

from collections.abc import Callable, Hashable
from typing import Any, Literal, NamedTuple

from game.content.editing import pieces
from game.content.editing.draft import Draft, Refused, Sort, Subject
from game.content.editing.history import History
from game.content.editing.painting import Coat
from game.content.faults import Address
from game.content.ground import GROUND
from game.grid.terrain import Tile
from game.ui.app import App
from game.ui.editor.checker import Checker
from game.ui.editor.keeping import LevelFile

Mode = Literal["terrain", "heights", "pieces", "mission", "level", "sight", "findings", "lab"]
Take = Callable[[Tile, Tile], bool]  # is given two corners, which differ only for an area, and says if they will do
TOOLS = {
    "brush": "Drag to paint.",
    "line": "Drag from end to end.",
    "rectangle": "Drag from corner to corner.",
    "outline": "Drag out the edge of a room.",
    "fill": "Click to fill what is alike.",
    "pick": "Click to paint with what is there.",
}
LARGEST_BRUSH = 9
_MODE_OF: dict[Sort, Mode] = {"objective": "mission", "trigger": "mission"}


class Errand(NamedTuple):
    """A form's request for something on the map."""

    prompt: str
    shape: Literal["tile", "area", "route"]  # a route goes on taking tiles until it is ended
    take: Take


class Desk:
    def __init__(self, app: App, file: LevelFile, draft: Draft) -> None:
        self.app, self.file, self.history, self.checker = app, file, History(draft), Checker(draft)
        self.mode: Mode = "pieces" if draft.level.tiled else "terrain"
        self.tool, self.brush = "brush", 1
        self.terrain = "tree"  # or a current
        self.height: float = 4
        self.climb = "cliff"
        self.stamp: tuple[Sort, str] = ("unit", "goblin")
        self.selected: Subject | None = None
        self.errand: Errand | None = None
        self.cursor: Tile = (draft.size[0] // 2, draft.size[1] // 2)
        self.eye: Tile | None = None  # whence sight is shown
        self.wanted_in_view: Tile | None = None
        self.margins = [0, 0, 0, 0]  # what a resize is to add on the left, top, right and bottom
        self.folded = False  # the panel is put away, to give the map its room
        self.disk_fault = ""  # what is amiss with the file, for as long as it is
        self.stride = 1  # by how much a margin is changed at a time

    @property
    def draft(self) -> Draft:
        return self.history.draft

    @property
    def unsaved(self) -> bool:
        return self.draft.source.text != self.file.saved

    @property
    def painting(self) -> bool:
        return self.mode in ("terrain", "heights") and self.errand is None

    @property
    def coat(self) -> Coat:
        if self.mode == "heights":
            return Coat(height=self.height, climb=self.climb)
        cell = self.draft.definitions.named_cell(self.terrain) or GROUND
        return Coat(cell.terrain, cell.current)

    def edit(self, make: Callable[[Draft], Draft], topic: Hashable = None) -> bool:
        """Makes the edit, or says why not."""
        try:
            self.history.adopt(make(self.draft), topic)
        except Refused as refusal:
            self.app.refuse(str(refusal))
            return False
        self._changed()
        return True

    def change(self, subject: Subject, keys: Address, value: Any, merging: bool = False) -> bool:
        return self.edit(lambda draft: pieces.change(draft, subject, keys, value), (subject, keys) if merging else None)

    def travel(self, back: bool) -> None:
        """Undoes or redoes."""
        self.errand = None
        try:
            self.history.undo() if back else self.history.redo()
        except Refused as refusal:
            self.app.refuse(str(refusal))
        self._changed()

    def turn_to(self, mode: Mode) -> None:
        self.mode, self.selected, self.errand, self.folded = mode, None, None, False
        if mode == "sight":
            self.eye = self.eye or next(iter(self.draft.level.starts), self.cursor)

    def select(self, subject: Subject) -> None:
        self.turn_to(_MODE_OF.get(subject.sort, "pieces"))
        self.selected = subject

    def ask(self, errand: Errand) -> None:
        """The keys go back to the map, where the answer is given."""
        self.errand = errand
        self.app.scenes[-1].ui.give_focus(None)

    def show(self, tile: Tile | None) -> None:
        if tile and tile in self.draft.grid:
            self.cursor = self.wanted_in_view = tile

    def move(self, subject: Subject, tile: Tile) -> bool:
        if not self.edit(lambda draft: pieces.move(draft, subject, tile)):
            return False
        self.selected = next(other for other in self.draft.pieces_at(tile) if other.sort == subject.sort)
        return True

    def delete(self, subject: Subject) -> None:
        if self.edit(lambda draft: pieces.delete(draft, subject)):
            self.selected = self.errand = None

    def _changed(self) -> None:
        draft = self.draft
        self.file.keep(draft.source.text)
        if self.selected and self.selected not in draft.subjects(self.selected.sort):
            self.selected = self.errand = None
        self.cursor = self.on_map(self.cursor)
        self.eye = self.eye and self.on_map(self.eye)

    def on_map(self, tile: Tile) -> Tile:
        """The nearest tile that is."""
        width, height = self.draft.size
        return min(max(tile[0], 0), width - 1), min(max(tile[1], 0), height - 1)
