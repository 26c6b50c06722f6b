"""The editor's screen: it hands the mouse and the keys to the tools, and sees to playing, saving and leaving."""

from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Event, Surface

from game.content.definitions import MAX_HEIGHT
from game.content.editing.draft import Draft
from game.grid.terrain import Tile
from game.storage.envelope import StorageError
from game.ui import cache, sound
from game.ui.app import App
from game.ui.editor import pictures, saving
from game.ui.editor.desk import LARGEST_BRUSH, Desk
from game.ui.editor.frame import draw_frame, regions
from game.ui.editor.hand import Hand, after
from game.ui.editor.keeping import LevelFile
from game.ui.editor.lab import Lab
from game.ui.editor.marks import Marks
from game.ui.editor.palettes import stamps
from game.ui.editor.view import View
from game.ui.keys import EDITOR, MAP, WAYS
from game.ui.scene import FULL_RATE, Scene
from game.ui.scenes.message import Message, confirm
from game.ui.widgets import Box, Ui

_PAN_SPEED, _LEAP, _CLICK_SLACK = 900, 5, 6  # design units a second; tiles with Shift; pixels
_WAITING_RATE, _WATCHING_RATE = 15, 1


class Editor(Scene):
    keeps_keys = True
    key_groups = (MAP, EDITOR)

    def __init__(self, app: App, file: LevelFile, draft: Draft) -> None:
        self.desk = Desk(app, file, draft)
        self.hand = Hand(self.desk)
        self.view = View(self.desk, self.hand)
        self.lab = Lab(self.desk)
        self._panned: int | None = None  # how far the view has been dragged, while it is
        self._keying = False  # the stroke in hand was begun with a key
        self._watched: tuple[float, object] = (0, None)  # when the file was last looked at, and its stamp then
        self._keeping_fault = ""
        self._dismissed = False

    @property
    def pointed(self) -> Tile | None:
        if self.app.by_keyboard:
            return None if self.ui.focus else self.desk.cursor
        tile = self.view.camera.tile_at(self.app.pointer)
        return tile if self.hand.anchor or (tile in self.desk.draft.grid and not self.ui.has_pointer) else None

    def enter(self) -> None:
        self.hand.drop()
        self._panned = None
        sound.music(None)
        sound.ambience(None)

    def leave(self) -> None:
        """Changes that the author has not agreed to lose are offered again, however the editor came to close."""
        self.lab.stop()
        cache.forget_reckonings()
        with suppress(StorageError):
            self.desk.file.keep_now(self.desk.file.saved if self._dismissed else self.desk.draft.source.text)

    def quitting(self) -> None:
        self._dismissed = True

    def unsaved(self) -> str:
        return f"“{self.desk.draft.level.name}” has changes that are not saved." if self.desk.unsaved else ""

    def rescue(self) -> list[Path]:
        self.lab.stop()
        return self.desk.file.keep_now(self.desk.draft.source.text)

    def dropped(self, path: Path) -> None:
        from game.ui.editor.start import edit_file

        self.ask_to_close(lambda: edit_file(self.app, path))

    def ask_to_close(self, then: saving.Then = None) -> None:
        def close() -> None:
            self._dismissed = True
            self.close()
            if then:
                then()

        if self.desk.unsaved:
            answers = {"Save": lambda: saving.save(self.desk, close), "Discard": close, "Cancel": None}
            self.app.push(Message("Save the changes?", self.unsaved(), answers))
        else:
            close()

    def play(self) -> None:
        from game.storage.saves import Table
        from game.ui.launch import play_level

        if self._is_playable():
            self.lab.stop()
            play_level(self.app, self.desk.draft.level, table=Table(trial=True))

    def run_lab(self) -> None:
        if self._is_playable():
            self.desk.turn_to("lab")
            self.lab.start()

    def fit(self) -> None:
        self.view.camera.fit(largest=round(96 * self.app.scale))

    def frame_rate(self) -> int:
        camera = self.view.camera
        if self.view.busy or camera.gliding or self._panning() != (0, 0):
            return FULL_RATE
        return _WAITING_RATE if self.desk.checker.busy or self.lab.running else _WATCHING_RATE

    def update(self, dt: float) -> None:
        desk, camera = self.desk, self.view.camera
        self._place_camera()
        if (way := self._panning()) != (0, 0):
            camera.pan(*(step * dt * _PAN_SPEED * self.app.scale for step in way))
            self._follow_view()
        if desk.wanted_in_view:
            camera.ensure_visible(desk.wanted_in_view, at_once=self.app.settings.reduced_motion)
            desk.wanted_in_view = None
        camera.update(dt)
        if self._keying and not (self.hand.takes_two or self.app.is_held("confirm")):
            self._keying = False
            self.hand.release()
        self._watch()
        self.hand.settle()
        desk.checker.update(desk.draft, self.app.seconds)
        self.lab.update()

    def paint(self, surface: Surface) -> None:
        self._place_camera()
        marks = Marks(surface, self.view.camera, self.app.scale)
        self.view.ground(surface)
        if self.desk.mode == "lab":
            self.lab.mark(marks)
        self.view.over_ground(marks, self.pointed)
        marks.write_tags()

    def draw(self, ui: Ui) -> None:
        draw_frame(ui, self)

    def handle(self, event: Event) -> None:
        camera = self.view.camera
        tile = camera.tile_at(self.app.pointer)
        if event.type == pygame.MOUSEWHEEL:
            camera.zoom(event.y, self.app.pointer)
        elif event.type == pygame.MOUSEMOTION:
            if self._panned is not None and any(event.buttons[1:]):
                self._panned += abs(event.rel[0]) + abs(event.rel[1])
                camera.pan(-event.rel[0], -event.rel[1])
            if not self.ui.has_pointer:
                self.desk.cursor = self.desk.on_map(tile)
            self.hand.drag(tile)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._button(event.button, event.type == pygame.MOUSEBUTTONDOWN, tile)

    def act(self, action: str) -> None:
        desk, (group, _, way) = self.desk, action.partition("_")
        if action == "cancel":
            self._step_back()
        elif self.ui.focus:
            return
        elif action == "confirm":
            self._tap()
        elif group == "cursor":
            leap = _LEAP if pygame.key.get_mods() & pygame.KMOD_SHIFT else 1
            desk.show(desk.on_map((desk.cursor[0] + WAYS[way][0] * leap, desk.cursor[1] + WAYS[way][1] * leap)))
            self.hand.drag(desk.cursor)
        elif action in ("next_swatch", "previous_swatch"):
            self._cycle(1 if group == "next" else -1)
        elif action in ("larger_brush", "smaller_brush"):
            desk.brush = min(max(desk.brush + (1 if group == "larger" else -1), 1), LARGEST_BRUSH)
        elif action == "delete_piece" and self.pointed and (here := desk.draft.pieces_at(self.pointed)):
            desk.delete(here[0])

    def _button(self, button: int, down: bool, tile: Tile) -> None:
        if button == pygame.BUTTON_LEFT:
            self.desk.cursor, self._keying = self.desk.on_map(tile), False
            if down:
                self.hand.press(tile)
            else:
                self.hand.drag(tile)
                self.hand.release()
        elif down:
            self._panned = 0
        else:
            if button == pygame.BUTTON_RIGHT and self._panned is not None and self._panned < _CLICK_SLACK:
                self.hand.pick(tile) if self.desk.painting and not self.hand.anchor else self._step_back(closing=False)
            self._panned = None

    def _tap(self) -> None:
        if self.hand.anchor:
            self.hand.release()
        else:
            self.hand.press(self.desk.cursor)
        self._keying = self.hand.anchor is not None

    def _step_back(self, closing: bool = True) -> None:
        desk = self.desk
        if self.hand.anchor:
            self.hand.drop()
        elif desk.errand:
            desk.errand = None
        elif desk.selected:
            desk.selected = None
        elif closing and desk.unsaved:
            self.ask_to_close()
        elif closing:
            confirm(self.app, "Close the editor?", "There is nothing to save.", "Close", self.ask_to_close)

    def _cycle(self, way: int) -> None:
        desk = self.desk
        if desk.mode == "terrain":
            desk.terrain = after(pictures.palette(desk.draft), desk.terrain, way)
        elif desk.mode == "heights":
            desk.height = min(max(round(desk.height) + way, -MAX_HEIGHT), MAX_HEIGHT)
        elif desk.mode == "pieces":
            desk.stamp, desk.selected, desk.errand = after(stamps(desk.draft), desk.stamp, way), None, None

    def _panning(self) -> tuple[int, int]:
        held = [step for way, step in WAYS.items() if self.app.is_held(f"pan_{way}")]
        return sum(x for x, _ in held), sum(y for _, y in held)

    def _follow_view(self) -> None:
        """Keeps the keyboard's cursor in sight."""
        camera, (x, y) = self.view.camera, self.desk.cursor
        (left, top), (right, bottom) = camera.tile_at(camera.clear.topleft), camera.tile_at(camera.clear.bottomright)
        self.desk.cursor = self.desk.on_map((min(max(x, left + 1), right - 1), min(max(y, top + 1), bottom - 1)))

    def _place_camera(self) -> None:
        camera, whole, scale = self.view.camera, self.app.surface.get_rect(), self.app.scale
        room = regions(Box(0, 0, int(whole.w / scale), int(whole.h / scale)), self.desk.folded).map
        left, top, right, bottom = (round(n * scale) for n in (*room.topleft, *room.bottomright))
        margins = (left, top, whole.w - right, whole.h - bottom)
        if (whole, margins[:2], self.desk.draft.size) != (camera.viewport, camera.margins[:2], camera.size):
            camera.resize(whole, margins, self.desk.draft.size)
            self.fit()
        elif margins != camera.margins and not self.hand.anchor:
            # A press on a piece unfolds the panel, and the map must not move under the drag that may follow.
            camera.set_margins(margins)

    def _watch(self) -> None:
        """Follows the file while there is nothing here to lose, and tells if unsaved work is not being kept."""
        desk, (looked, stamp) = self.desk, self._watched
        if (fault := desk.file.keeping_fault()) and fault != self._keeping_fault:
            self._keeping_fault = fault
            self.app.toast(f"Unsaved work would not survive a crash. {fault}")
        if self.app.seconds - looked < 1 / _WATCHING_RATE or self.hand.anchor:
            return
        now = None
        with suppress(OSError):
            status = desk.file.path.stat()
            now = status.st_mtime_ns, status.st_size
        self._watched = self.app.seconds, now
        if now != stamp:
            desk.disk_fault = ""
            if now and desk.file.changed_on_disk():
                saving.follow(desk)

    def _is_playable(self) -> bool:
        desk = self.desk
        self.hand.drop()
        if desk.draft.errors:
            desk.turn_to("findings")
            self.app.refuse("Mend the faults first.")
        return not desk.draft.errors
