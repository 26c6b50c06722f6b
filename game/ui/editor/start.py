"""The way into the editor: a page of levels to choose from, and the opening of a file."""

import os
import re
from pathlib import Path

from game.content.editing.draft import Draft, Faulty
from game.content.editing.source import Source
from game.content.editing.starter import level_for_tiled_map, new_level
from game.content.faults import printable
from game.content.library import CAMPAIGN_FILE, level_files, user_folder
from game.content.reader import SHARED_FILE, TILED_SUFFIXES
from game.content.table import MAX_NAME
from game.folders import LEVELS
from game.names import keyword, spoken
from game.storage.envelope import StorageError
from game.ui import theme
from game.ui.app import App
from game.ui.editor.keeping import LevelFile, Recovery, free_path, recoveries
from game.ui.scene import Scene
from game.ui.scenes.files import FileBrowser, levels_folder
from game.ui.scenes.message import Message, Prompt
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui


def edit_file(app: App, path: Path, name: str = "") -> None:
    """A file that does not exist becomes a new level, and a Tiled map gets a level that names it."""
    tiled = path if path.suffix.lower() in TILED_SUFFIXES else None
    file = LevelFile(_level_beside(path) if tiled else path)
    try:
        recovery = file.recovery()
    except StorageError as error:
        app.toast(str(error))
        recovery = None

    def open_saved() -> None:
        file.discard_recovery()
        _open(app, file, tiled, name, None)

    if recovery:
        words = f"The editor stopped before your changes to {file.path} were saved."
        answers = {"Discard them": open_saved, "Recover them": lambda: _open(app, file, tiled, name, recovery)}
        app.push(Message("Unsaved work was found", words, answers))
    else:
        _open(app, file, tiled, name, None)


def _level_beside(tiled: Path) -> Path:
    """The level of the same name, unless that is another level altogether."""
    path = tiled.with_suffix(".toml")
    try:
        other = os.path.lexists(path) and LevelFile(path).read().level.tiled != os.path.realpath(tiled)
    except Faulty:
        other = False
    return free_path(path.parent, path.stem) if other else path


def _open(app: App, file: LevelFile, tiled: Path | None, name: str, recovery: Recovery | None) -> None:
    from game.ui.editor.scene import Editor

    try:
        if os.path.lexists(file.path):
            try:
                draft = file.read()
            except Faulty:
                if recovery is None:
                    raise
                draft = Draft(Source(recovery.text), file.path)
        else:
            title = name or printable(spoken(keyword(file.path.stem)).strip().capitalize())[:MAX_NAME] or "New level"
            file.saved = level_for_tiled_map(tiled) if tiled else new_level(title)
            draft = Draft(Source(recovery.text if recovery else file.saved), file.path)
        recovered = draft.edited(Source(recovery.text)) if recovery else draft
    except Faulty as faulty:
        faults = [f"Line {fault.line}: {fault.message}" for fault in faulty.faults]
        words = f"{printable(str(tiled or file.path))} is as it was. Mend this in a text editor, then try again."
        answers = {"Try again": lambda: edit_file(app, tiled or file.path), "Close": None}
        app.push(Message("The level cannot be opened", [words, *faults], answers))
        return
    editor = Editor(app, file, draft)
    if recovery and recovery.text != file.saved:
        # Saving must still ask, if the file has changed since that work began.
        file.based_on = recovery.based_on
        editor.desk.history.adopt(recovered)
    if recovered.errors:
        editor.desk.turn_to("findings")
    app.push(editor)


class Opening(Scene):
    """Stands in for the menu under `amar edit FILE`. The program ends when all that it opened has closed."""

    def __init__(self, path: Path) -> None:
        self.path, self.opened = path, False

    def update(self, dt: float) -> None:
        if self.opened:
            self.close()
        else:
            self.opened = True
            edit_file(self.app, self.path)


class Workshop(Page):
    def __init__(self) -> None:
        self.rows: list[tuple[Path, str]] = []
        self.selected = 0

    def enter(self) -> None:
        waiting = {recovery.file: "Unsaved work" for recovery in recoveries()}
        own = dict.fromkeys(level_files(Path(os.path.realpath(user_folder()))), "Yours")
        shipped = dict.fromkeys(level_files(LEVELS), "The game's: saved as a copy")
        self.rows = list((waiting | own | shipped | waiting).items())

    def dropped(self, path: Path) -> None:
        self._edit(path)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "Level editor", 900, 720)
        new, other = (body.cut_top(36) if ui.cramped else body.cut_top(48, 14)).columns(2)
        if ui.button(new, "New level", primary=True, size=theme.LARGE):
            self.app.push(Prompt("The level's name", "", self._begin, "Begin", _name_fault))
        if ui.button(other, "Open a file…", size=theme.LARGE):
            self.app.push(
                FileBrowser("Edit a level", levels_folder(), self._edit, (".toml", *TILED_SUFFIXES), closes=True)
            )
        ui.plate(body, theme.WELL + "90")
        self.selected, opened = ui.listbox(body.inset(6), "levels", self.rows, self.selected, self._row)
        if ui.button(foot.cut_right(160), "Edit", reason="" if self.rows else "There is no level yet.") or opened:
            self._edit(self.rows[self.selected][0])

    def _row(self, box: Box, row: tuple[Path, str]) -> None:
        path, note = row
        colour = theme.WARNING if note == "Unsaved work" else theme.DIM
        self.ui.label(box.cut_right(200), note, 15, colour, align="right")
        folder = "" if path.parent.name == "levels" else f"{path.parent.name} / "
        self.ui.label(box, printable(folder + path.name))

    def _begin(self, name: str) -> None:
        name = name or "My level"
        stem = "-".join(re.findall(r"[^\W_]+", name.casefold()))[:40] or "level"
        reserved = f"{stem}.toml" in (CAMPAIGN_FILE, SHARED_FILE)
        edit_file(self.app, free_path(user_folder(), stem + "-level" * reserved), name)

    def _edit(self, path: Path) -> None:
        edit_file(self.app, path)


def _name_fault(name: str) -> str:
    return f"A name has at most {MAX_NAME} characters." if len(name) > MAX_NAME else ""
