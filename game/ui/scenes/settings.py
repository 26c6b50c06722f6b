"""The settings screen. Each change holds at once."""

from typing import Any

from game.storage.settings import OPPONENTS, PACES, SCALES
from game.ui import sound, theme
from game.ui.scenes.keys import toggle_keys
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui

_VOLUMES = {"effects_volume": "Effects", "ambience_volume": "Ambience", "music_volume": "Music"}
_PLAY = {
    "rewind_allowed": ("Allow rewinding", "Go back to an earlier turn, even after dice have fallen."),
    "auto_end_turn": ("End turns automatically", "A turn ends when nothing is left to do or to undo."),
    "edge_scrolling": ("Scroll at the window's edges", "The map pans while the pointer is at an edge."),
}


class SettingsPage(Page):
    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, "Settings", 1060, 490)
        left, right = body.columns(2, 44)
        self.app.change_settings(**self._display(ui, left), **self._sound(ui, left), **self._play(ui, right))
        if ui.button(foot.cut_right(160), "Keys…"):
            toggle_keys(self.app)

    def _display(self, ui: Ui, column: Box) -> dict[str, Any]:
        now = self.app.settings
        ui.heading(column.cut_top(28, 4), "Display", theme.LARGE)
        most = int(100 * theme.largest_scale(ui.surface.size) / theme.scale_for(ui.surface.size, 100))
        tip = f"This window has room for {most}% at most." if now.interface_scale > most else ""
        row, low, high = column.cut_top(theme.ROW), SCALES[0], SCALES[-1]
        scale = ui.stepper(row, "Interface scale", now.interface_scale, low, high, step=10, unit="%", tip=tip)
        full = ui.toggle(column.cut_top(32), "Full screen", now.full_screen)
        calm = ui.toggle(column.cut_top(32, 16), "Reduced motion", now.reduced_motion, tip="No shaking or fading.")
        return {"interface_scale": scale, "full_screen": full, "reduced_motion": calm}

    def _sound(self, ui: Ui, column: Box) -> dict[str, int]:
        ui.heading(column.cut_top(28, 4), "Sound", theme.LARGE)
        volumes = {
            name: ui.slider(column.cut_top(34), label, getattr(self.app.settings, name), 0, 100, step=5, unit="%")
            for name, label in _VOLUMES.items()
        }
        if volumes["effects_volume"] != self.app.settings.effects_volume:
            self.app.change_settings(**volumes)
            sound.play("block")
        return volumes

    def _play(self, ui: Ui, column: Box) -> dict[str, Any]:
        now = self.app.settings
        ui.heading(column.cut_top(28, 4), "Play", theme.LARGE)
        changes: dict[str, Any] = {}
        for name, label, words in (("opponent", "Opponent", OPPONENTS), ("animation_speed", "Animation speed", PACES)):
            ui.label(column.cut_top(26, 2), label)
            options = {word: word.title() for word in words}
            changes[name] = ui.choice(column.cut_top(theme.ROW, 14), label, options, getattr(now, name), caption=0)
        for name, (label, tip) in _PLAY.items():
            changes[name] = ui.toggle(column.cut_top(34), label, getattr(now, name), tip=tip)
        return changes
