"""The loop, and the stack of scenes that it feeds and draws."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame
from pygame import Event, Surface

from game.storage.settings import load_settings, save_settings
from game.ui import cache, pacing, sound, theme
from game.ui.keys import ACTIONS, Keymap
from game.ui.scene import FULL_RATE, Scene
from game.ui.scenes.message import Message, confirm
from game.ui.widgets import Ui
from game.ui.window import Window

_FADE_SECONDS, _LONGEST_STEP = 0.16, 0.1
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)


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
        self._hotkey_down = False  # the letter that it types must not land in a field that it opens
        self._held: dict[int, str | None] = {}
        self._behind: Surface | None = None
        self._fading: Surface | None = None
        self._fade_ends = 0.0
        self._shown = self._minimised = self._littered = False
        self._stale = True  # the top scene's spots may not be where its widgets now are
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
        return action in self._held.values()

    def change_settings(self, **changes: Any) -> None:
        """They hold at once, and are saved as soon as the mouse lets go."""
        before, self.settings = self.settings, replace(self.settings, **changes)
        if self.settings != before:
            self.keymap, self._stale = Keymap(self.settings.keys), True
            sound.set_volumes(self.settings)
            if self.settings.interface_scale != before.interface_scale:
                self._behind = None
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
        with pacing.frame(whole=self.recording or not self._shown):
            self._step(events, dt)

    def _step(self, events: Iterable[Event], dt: float) -> None:
        if self._settings_fault:
            fault, self._settings_fault = self._settings_fault, ""
            self.push(Message("The settings could not all be read", fault))
        for event in events:
            if self.scenes:
                self._take(event)
        if self.settings != self._saved_settings and not (self.scenes and self.scenes[-1].ui.held):
            self._saved_settings = self.settings
            if message := save_settings(self.settings):
                self.toast(message)
        self.toasts = {text: end for text, end in self.toasts.items() if end > self.seconds}
        if self.scenes and not self._minimised:
            self.scenes[-1].update(min(dt, _LONGEST_STEP))
            self._show()

    def patience(self) -> float | None:
        """The seconds from one frame to the next if no event comes, or None to wait for one."""
        if self._minimised:
            return None
        top = self.scenes[-1]
        rate = FULL_RATE if self._fading or self._stale or top.ui.unsettled else top.frame_rate()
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
                events = self.window.wait(last, self.patience(), drowsy=self._minimised)
                dt, last = time.perf_counter() - last, time.perf_counter()
                self.step(events, dt)
                if self.scenes and not events and self.patience() != 1 / FULL_RATE:
                    pacing.tidy(self._littered)
                    self._littered = False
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
        self._behind, self._stale = None, True
        self._held = dict.fromkeys(self._held)
        if fade and self._shown and not self.settings.reduced_motion:
            self._fading, self._fade_ends = self.surface.copy(), 0.0
        if self.scenes:
            self.scenes[-1].ui.held = None
            self.scenes[-1].enter()

    def _take(self, event: Event) -> None:
        scene = self.scenes[-1]
        if event.type in _MOUSE:
            self._take_mouse(scene, self.window.in_pixels(event))
        elif event.type == pygame.KEYDOWN:
            self._take_key(scene, event)
        elif event.type == pygame.TEXTINPUT and not self._hotkey_down:
            self._settle(scene)
            if scene.ui.route_key(event, repeated=False):
                self._hand_over(scene)
        elif event.type == pygame.KEYUP:
            self._hotkey_down = False
            self._held.pop(event.key, None)
            scene.handle(event)
        elif event.type == pygame.QUIT:
            self._minimised = False
            self.quit()
        elif event.type == pygame.DROPFILE:
            scene.dropped(Path(event.file))
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif event.type == pygame.WINDOWLEAVE and not scene.ui.held:
            self.pointer = (-1, -1)
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN):
            self._minimised = event.type == pygame.WINDOWMINIMIZED
            sound.pause(self._minimised)

    def _take_mouse(self, scene: Scene, event: Event) -> None:
        if event.dict.get("button") in _WHEEL_BUTTONS:
            return
        self.pointer, self.by_keyboard = event.dict.get("pos", self.pointer), False
        scene.ui.pointer, scene.ui.by_keyboard = self.pointer, False
        if event.type != pygame.MOUSEMOTION or scene.ui.held:
            self._settle(scene)
        if scene.ui.route_mouse(event):
            self._hand_over(scene)
        else:
            scene.handle(event)
            self._stale |= event.type != pygame.MOUSEMOTION

    def _take_key(self, scene: Scene, event: Event) -> None:
        repeated = event.key in self._held
        self._held.setdefault(event.key, None)
        self.by_keyboard |= not pygame.K_LCTRL <= event.key <= pygame.K_RGUI
        self._settle(scene)
        self._hotkey_down = not ((focused := scene.ui.focused) and focused.typing)
        if not repeated and scene.intercept(event):
            self._stale = True
        elif scene.ui.route_key(event, repeated):
            self._hand_over(scene)
        else:
            action = self._held[event.key] = self.keymap.action(event, scene.key_groups)
            if action is None:
                scene.handle(event)
            elif not repeated or ACTIONS[action].repeats:
                self._act(scene, action)
            self._stale = True

    def _act(self, scene: Scene, action: str) -> None:
        spot = scene.ui.pointed_at
        if action == "rule_book" and self.rule_book and spot and spot.topic:
            self.rule_book(self, spot.topic)
        elif scene.ui.route_action(action):
            self._hand_over(scene)
        elif action == "rule_book" and self.rule_book:
            self.rule_book(self, "")
        elif action == "full_screen":
            self.change_settings(full_screen=not self.settings.full_screen)
        elif action == "show_keys":
            from game.ui.scenes.keys import toggle_keys

            toggle_keys(self)
        else:
            scene.act(action)

    def _lay_out(self, scene: Scene, showing: bool, on_top: bool = True) -> None:
        ui = scene.ui
        ui.keymap, ui.keeps_keys = self.keymap, scene.keeps_keys
        ui.pointer, ui.by_keyboard = (self.pointer, self.by_keyboard) if on_top else ((-1, -1), False)
        if showing:
            ui.drawn = [] if self.recording else None
        ui.begin(self.surface, self.scale, showing)
        try:
            scene.draw(ui)
            if showing and on_top:
                ui.float_notices(list(self.toasts), self.rule_book is not None)
        finally:
            ui.end()

    def _settle(self, scene: Scene) -> None:
        """Brings the spots up to date without drawing. Scroll areas learn their length in one pass and use it next."""
        ui = scene.ui
        ui.pointer, ui.by_keyboard = self.pointer, self.by_keyboard
        stale, self._stale = self._stale or ui.scale != self.scale, False
        for _ in range(3):
            if stale or ui.unsettled:
                self._lay_out(scene, showing=False)
            stale = False

    def _hand_over(self, scene: Scene) -> None:
        ui = scene.ui
        self._lay_out(scene, showing=False)
        self._stale = True
        if ui.refusal:
            self.refuse(ui.refusal)
        if ui.asked_topic and self.rule_book:
            self.rule_book(self, ui.asked_topic)
        ui.refusal = ui.asked_topic = ""

    def _show(self) -> None:
        if not self.scenes:
            return
        top, surface = self.scenes[-1], self.surface
        cache.fit_to(surface)
        top.ui.begin_frame()
        self._settle(top)
        if top.overlay:
            self._show_behind(surface)
        top.paint(surface)
        self._lay_out(top, showing=True)
        self._stale |= top.ui.behind
        self._show_fade(surface)
        self.window.flip()
        self._shown = True

    def _show_behind(self, surface: Surface) -> None:
        if self._behind and self._behind.size == surface.size:
            surface.blit(self._behind)
            return
        surface.fill(theme.PANEL_BOTTOM)
        ground = max((n for n, scene in enumerate(self.scenes) if not scene.overlay), default=0)
        for scene in self.scenes[ground:-1]:
            scene.paint(surface)
            self._lay_out(scene, showing=True, on_top=False)
            surface.fill((104, 104, 120), special_flags=pygame.BLEND_RGB_MULT)
        self._behind = surface.copy()

    def _show_fade(self, surface: Surface) -> None:
        if self._fading is None:
            return
        self._fade_ends = self._fade_ends or self.seconds + _FADE_SECONDS
        if self.seconds >= self._fade_ends or self._fading.size != surface.size:
            self._fading = None
        else:
            self._fading.set_alpha(round(230 * (self._fade_ends - self.seconds) / _FADE_SECONDS))
            surface.blit(self._fading)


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
