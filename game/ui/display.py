"""Lays out and draws the top scene, over those below it or the fading last one."""

from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from game.ui import cache, theme
from game.ui.scene import Scene

if TYPE_CHECKING:
    from game.ui.app import App

_FADE_SECONDS = 0.16


class Display:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.shown = False  # whether there has been a frame
        self.stale = True  # the top scene's spots may not be where its widgets now are
        self._behind: Surface | None = None
        self._fading: Surface | None = None
        self._fade_ends = 0.0

    @property
    def restless(self) -> bool:
        """Whether another frame should follow at once."""
        return bool(self._fading or self.stale or self.app.scenes[-1].ui.unsettled)

    def start_afresh(self, fade: bool = False) -> None:
        self._behind, self.stale = None, True
        if fade and self.shown and not self.app.settings.reduced_motion:
            self._fading, self._fade_ends = self.app.surface.copy(), 0.0

    def lay_out(self, scene: Scene, showing: bool, on_top: bool = True) -> None:
        ui = scene.ui
        ui.keymap, ui.keeps_keys = self.app.keymap, scene.keeps_keys
        ui.pointer, ui.by_keyboard = (self.app.pointer, self.app.by_keyboard) if on_top else ((-1, -1), False)
        if showing:
            ui.drawn = [] if self.app.recording else None
        ui.begin(self.app.surface, self.app.scale, showing)
        try:
            scene.draw(ui)
            if showing and on_top:
                ui.float_notices(list(self.app.toasts), self.app.rule_book is not None)
        finally:
            ui.end()

    def settle(self, scene: Scene) -> None:
        """Brings the spots up to date without drawing. Scroll areas learn their length in one pass and use it next."""
        ui = scene.ui
        ui.pointer, ui.by_keyboard = self.app.pointer, self.app.by_keyboard
        stale, self.stale = self.stale or ui.scale != self.app.scale, False
        for _ in range(3):
            if stale or ui.unsettled:
                self.lay_out(scene, showing=False)
            stale = False

    def show(self) -> None:
        if not self.app.scenes:
            return
        top, surface = self.app.scenes[-1], self.app.surface
        cache.fit_to(surface)
        top.ui.begin_frame()
        self.settle(top)
        if top.overlay:
            self._show_behind(surface)
        top.paint(surface)
        self.lay_out(top, showing=True)
        self.stale |= top.ui.behind
        self._show_fade(surface)
        self.app.window.flip()
        self.shown = True

    def _show_behind(self, surface: Surface) -> None:
        if self._behind and self._behind.size == surface.size:
            surface.blit(self._behind)
            return
        surface.fill(theme.PANEL_BOTTOM)
        ground = max((n for n, scene in enumerate(self.app.scenes) if not scene.overlay), default=0)
        for scene in self.app.scenes[ground:-1]:
            scene.paint(surface)
            self.lay_out(scene, showing=True, on_top=False)
            scene.rest()
            surface.fill((104, 104, 120), special_flags=pygame.BLEND_RGB_MULT)
        self._behind = surface.copy()

    def _show_fade(self, surface: Surface) -> None:
        if self._fading is None:
            return
        self._fade_ends = self._fade_ends or self.app.seconds + _FADE_SECONDS
        if self.app.seconds >= self._fade_ends or self._fading.size != surface.size:
            self._fading = None
        else:
            self._fading.set_alpha(round(230 * (self._fade_ends - self.app.seconds) / _FADE_SECONDS))
            surface.blit(self._fading)
