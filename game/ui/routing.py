"""Takes each event to a widget, to a named action, or to the scene."""

from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Event

from game.ui import sound
from game.ui.display import Display
from game.ui.keys import ACTIONS
from game.ui.scene import Scene

if TYPE_CHECKING:
    from game.ui.app import App

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)


class Router:
    def __init__(self, app: "App", display: Display) -> None:
        self.app, self.display = app, display
        self.minimised = False
        self._held: dict[int, str | None] = {}  # the keys that are down, each with its action
        self._hotkey_down = False  # the letter that it types must not land in a field that it opens

    def is_held(self, action: str) -> bool:
        return action in self._held.values()

    def drop_actions(self) -> None:
        """Keys that are still down do nothing in the next scene."""
        self._held = dict.fromkeys(self._held)

    def take(self, event: Event) -> None:
        scene = self.app.scenes[-1]
        if event.type in _MOUSE:
            self._take_mouse(scene, self.app.window.in_pixels(event))
        elif event.type == pygame.KEYDOWN:
            self._take_key(scene, event)
        elif event.type == pygame.TEXTINPUT and not self._hotkey_down:
            self.display.settle(scene)
            if scene.ui.route_key(event, repeated=False):
                self._hand_over(scene)
        elif event.type == pygame.KEYUP:
            self._hotkey_down = False
            self._held.pop(event.key, None)
            scene.handle(event)
        elif event.type == pygame.QUIT:
            self.minimised = False
            self.app.quit()
        elif event.type == pygame.DROPFILE:
            scene.dropped(Path(event.file))
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif event.type == pygame.WINDOWLEAVE and not scene.ui.held:
            self.app.pointer = (-1, -1)
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN):
            self.minimised = event.type == pygame.WINDOWMINIMIZED
            sound.pause(self.minimised)

    def _take_mouse(self, scene: Scene, event: Event) -> None:
        if event.dict.get("button") in _WHEEL_BUTTONS:
            return
        self.app.pointer, self.app.by_keyboard = event.dict.get("pos", self.app.pointer), False
        scene.ui.pointer, scene.ui.by_keyboard = self.app.pointer, False
        if event.type != pygame.MOUSEMOTION or scene.ui.held:
            self.display.settle(scene)
        if scene.ui.route_mouse(event):
            self._hand_over(scene)
        else:
            scene.handle(event)
            self.display.stale |= event.type != pygame.MOUSEMOTION

    def _take_key(self, scene: Scene, event: Event) -> None:
        repeated = event.key in self._held
        self._held.setdefault(event.key, None)
        self.app.by_keyboard |= not pygame.K_LCTRL <= event.key <= pygame.K_RGUI
        self.display.settle(scene)
        self._hotkey_down = not ((focused := scene.ui.focused) and focused.typing)
        if not repeated and scene.intercept(event):
            self.display.stale = True
        elif scene.ui.route_key(event, repeated):
            self._hand_over(scene)
        else:
            action = self._held[event.key] = self.app.keymap.action(event, scene.key_groups)
            if action is None:
                scene.handle(event)
            elif not repeated or ACTIONS[action].repeats:
                self._act(scene, action)
            self.display.stale = True

    def _act(self, scene: Scene, action: str) -> None:
        spot = scene.ui.pointed_at
        if action == "rule_book" and self.app.rule_book and spot and spot.topic:
            self.app.rule_book(self.app, spot.topic)
        elif scene.ui.route_action(action):
            self._hand_over(scene)
        elif action == "rule_book" and self.app.rule_book:
            self.app.rule_book(self.app, scene.topic_in_play())
        elif action == "full_screen":
            self.app.change_settings(full_screen=not self.app.settings.full_screen)
        elif action == "show_keys":
            from game.ui.scenes.keys import toggle_keys

            toggle_keys(self.app)
        else:
            scene.act(action)

    def _hand_over(self, scene: Scene) -> None:
        ui = scene.ui
        self.display.lay_out(scene, showing=False)
        self.display.stale = True
        if ui.refusal:
            self.app.refuse(ui.refusal)
        if ui.asked_topic and self.app.rule_book:
            self.app.rule_book(self.app, ui.asked_topic)
        ui.refusal = ui.asked_topic = ""
