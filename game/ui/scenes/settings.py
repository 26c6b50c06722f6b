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


def _heading(ui: Ui, column: Box, words: str) -> None:
    """On a cramped canvas the tab says it."""
    if not ui.cramped:
        ui.heading(column.cut_top(28, 4), words, theme.LARGE)


class SettingsPage(Page):
    _held_at = 0  # the scale that its slider shows while the mouse holds it

    def draw(self, ui: Ui) -> None:
        sections = {"Display and sound": (self._display, self._sound), "Play": (self._play,)}
        panes, foot = self.frame_panes(ui, "Settings", 1060, 490, dict.fromkeys(sections, 1), gap=44)
        for name, box in panes.items():
            with ui.scroll(box, name) as column:
                for section in sections[name]:
                    self.app.change_settings(**section(ui, column))
        if ui.button(foot.cut_right(160), "Keys…"):
            toggle_keys(self.app)

    def _display(self, ui: Ui, column: Box) -> dict[str, Any]:
        now = self.app.settings
        _heading(ui, column, "Display")
        row, low, high = column.cut_top(theme.ROW), SCALES[0], SCALES[-1]
        scale = ui.slider(row, "Interface scale", self._held_at or now.interface_scale, low, high, step=10, unit="%")
        # A new scale moves the slider, so it waits until the mouse lets go.
        self._held_at, scale = (scale, now.interface_scale) if ui.held else (0, scale)
        full = ui.toggle(column.cut_top(32), "Full screen", now.full_screen)
        calm = ui.toggle(column.cut_top(32, 16), "Reduced motion", now.reduced_motion, tip="No shaking or fading.")
        return {"interface_scale": scale, "full_screen": full, "reduced_motion": calm}

    def _sound(self, ui: Ui, column: Box) -> dict[str, int]:
        _heading(ui, column, "Sound")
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
        _heading(ui, column, "Play")
        changes: dict[str, Any] = {}
        for name, label, words in (("opponent", "Opponent", OPPONENTS), ("animation_speed", "Animation speed", PACES)):
            ui.label(column.cut_top(26, 2), label)
            options = {word: word.title() for word in words}
            changes[name] = ui.choice(column.cut_top(theme.ROW, 14), label, options, getattr(now, name), caption=0)
        for name, (label, tip) in _PLAY.items():
            changes[name] = ui.toggle(column.cut_top(34), label, getattr(now, name), tip=tip)
        return changes
