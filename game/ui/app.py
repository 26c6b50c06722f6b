"""The loop, and the stack of scenes that it feeds and draws."""

import gc
import os
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame
from pygame import Event, Surface

from game import allocator
from game.storage.settings import load_settings, save_settings
from game.ui import pacing, sound, theme
from game.ui.display import Display
from game.ui.keys import Keymap
from game.ui.routing import Router
from game.ui.scene import FULL_RATE, Scene
from game.ui.scenes.message import Message, confirm
from game.ui.widgets import Ui
from game.ui.window import Window

_LONGEST_STEP = 0.1


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.settings, self._settings_fault = load_settings()
        self.keymap = Keymap(self.settings.keys)
        self.window = Window(size)
        self.window.set_full_screen(self.settings.full_screen and size is None)
        self.scenes: list[Scene] = []
        self.pointer = (-1, -1)  # in pixels; off the window when the mouse is
        self.by_keyboard = False  # whether the keyboard was used more lately than the mouse
        self.seconds = 0.0
        self.recording = False  # makes each scene's `ui.drawn` list what is on the screen
        self.toasts: dict[str, float] = {}  # each with the time at which it goes
        self.rule_book: Callable[[App, str], None] | None = _open_rule_book  # at a topic, or at "" for its start
        self._saved_settings = self.settings
        self._littered = False
        self.display = Display(self)
        self._router = Router(self, self.display)
        sound.set_volumes(self.settings)

    @property
    def surface(self) -> Surface:
        return self.window.surface

    @property
    def scale(self) -> float:
        return theme.scale_for(self.surface.size, self.settings.interface_scale)

    def push(self, scene: Scene) -> None:
        scene.app, scene.ui = self, Ui()
        self.scenes.append(scene)
        self._turn_to(fade=not scene.overlay)

    def remove(self, scene: Scene) -> None:
        """Takes a scene off the stack, with any above it. When the last has gone, the game ends."""
        if scene in self.scenes:
            self._unwind(self.scenes.index(scene))
            self._turn_to(fade=not scene.overlay)

    def replace(self, old: Scene, new: Scene) -> None:
        self._unwind(self.scenes.index(old))
        self.push(new)

    def reset(self, scene: Scene) -> None:
        """Makes this the only scene."""
        self._unwind(0)
        self.push(scene)

    def when_free(self, proceed: Callable[[], object], verb: str = "Go on") -> None:
        """Proceeds at once or, if a scene has unsaved work, once the player has agreed."""
        if losses := [loss for scene in self.scenes if (loss := scene.unsaved())]:
            confirm(self, f"{verb} without saving?", "\n".join(losses), verb, proceed)
        else:
            proceed()

    def quit(self) -> None:
        top = self.scenes[-1]
        if not (isinstance(top, Message) and top.title == "Quit without saving?"):
            self.when_free(self._end, "Quit")

    def open_file(self, path: Path, rules: str | None = None, options: tuple[str, ...] | None = None) -> None:
        from game.ui.launch import play_file

        play_file(self, path, rules=rules, options=options)

    def toast(self, text: str) -> None:
        self.toasts.pop(text, None)
        self.toasts = dict(list(self.toasts.items())[-2:]) | {text: self.seconds + 2.5 + len(text) / 25}

    def refuse(self, reason: str) -> None:
        sound.play("refuse")
        self.toast(reason)

    def is_held(self, action: str) -> bool:
        return self._router.is_held(action)

    def change_settings(self, **changes: Any) -> None:
        """They hold at once, and are saved as soon as the mouse lets go."""
        before, self.settings = self.settings, replace(self.settings, **changes)
        if self.settings != before:
            self.keymap, self.display.stale = Keymap(self.settings.keys), True
            sound.set_volumes(self.settings)
            if self.settings.interface_scale != before.interface_scale:
                self.display.start_afresh()
            if self.settings.full_screen != before.full_screen:
                self.window.set_full_screen(self.settings.full_screen)

    def run(self, first: Scene | None = None) -> int:
        """Plays until the last scene has closed, and returns the exit status."""
        with pacing.smooth_frames():
            status = self._loop(first)
        sound.stop()
        self.window.close()
        return status

    def step(self, events: Iterable[Event] = (), dt: float = 0.0) -> None:
        """One frame: takes the events, lets time pass, and draws."""
        self.seconds += dt
        with pacing.frame(whole=self.recording or not self.display.shown):
            self._step(events, dt)

    def _step(self, events: Iterable[Event], dt: float) -> None:
        if self._settings_fault:
            fault, self._settings_fault = self._settings_fault, ""
            self.push(Message("The settings could not all be read", fault))
        for event in events:
            if self.scenes:
                self._router.take(event)
        if self.settings != self._saved_settings and not (self.scenes and self.scenes[-1].ui.held):
            self._saved_settings = self.settings
            if message := save_settings(self.settings):
                self.toast(message)
        self.toasts = {text: end for text, end in self.toasts.items() if end > self.seconds}
        if self.scenes and not self._router.minimised:
            self.scenes[-1].update(min(dt, _LONGEST_STEP))
            if self._littered:
                # A closed screen is few objects but many pixels, and the next one can use their memory.
                self._littered = False
                gc.collect()
                allocator.release()
            self.display.show()

    def patience(self) -> float | None:
        """The seconds from one frame to the next if no event comes, or None to wait for one."""
        if self._router.minimised:
            return None
        rate = FULL_RATE if self.display.restless else self.scenes[-1].frame_rate()
        waits = [end - self.seconds for end in self.toasts.values()]
        return min([*waits, 1 / rate] if rate else waits, default=None)

    def _loop(self, first: Scene | None) -> int:
        try:
            if first:
                self.push(first)
            self.step()
            self.window.show_icon()
            sound.start()
            last = time.perf_counter()
            while self.scenes:
                events = self.window.wait(last, self.patience(), drowsy=self._router.minimised)
                dt, last = time.perf_counter() - last, time.perf_counter()
                self.step(events, dt)
                if self.scenes and not events and self.patience() != 1 / FULL_RATE:
                    pacing.tidy()
        except Exception as error:
            from game.ui.failure import Failure, report_failure

            if any(isinstance(scene, Failure) for scene in self.scenes):
                raise
            notice = report_failure(error, self.scenes)
            self.scenes = []
            if self.window.is_visible:
                self._loop(notice)
            return 1
        return 0

    def _end(self) -> None:
        for scene in reversed(self.scenes):
            scene.quitting()
        self._unwind(0)

    def _unwind(self, depth: int) -> None:
        while len(self.scenes) > depth:
            self._littered |= not self.scenes[-1].overlay
            self.scenes.pop().leave()

    def _turn_to(self, fade: bool) -> None:
        self.display.start_afresh(fade)
        self._router.drop_actions()
        if self.scenes:
            self.scenes[-1].ui.held = None
            self.scenes[-1].enter()


def _open_rule_book(app: App, topic: str) -> None:
    from game.ui.rule_book.scene import open_book

    open_book(app, topic)


def open_window(first: Scene, size: tuple[int, int] | None = None) -> int:
    """Runs the game for a command. With no display it says so, where it would otherwise wait unseen for ever."""
    try:
        app = App(size)
        if app.window.is_visible or "SDL_VIDEODRIVER" in os.environ:
            return app.run(first)
        cause = "there is no display"
    except pygame.error as error:
        cause = str(error)
    print(f"A window cannot be opened: {cause}. `amar run LEVEL` plays in the terminal.", file=sys.stderr)
    return 1
