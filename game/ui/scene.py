"""What the app asks of a screen."""

from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Event, Surface

from game.ui import theme
from game.ui.widgets import Ui

if TYPE_CHECKING:
    from game.ui.app import App

FULL_RATE, AMBIENT_RATE, AT_REST = 60, 15, 0


class Scene:
    """Override what you need. `app` and `ui` are set when the scene is put on the stack, before `enter`."""

    app: "App"
    ui: Ui
    overlay = False  # the scenes below show through, dimmed and still
    keeps_keys = False  # arrows, Enter and Space are the scene's own until the player tabs into its widgets
    key_groups: tuple[str, ...] = ()  # the groups of actions that it listens for, beside those live everywhere

    def enter(self) -> None:
        """It has come to the top of the stack, for the first time or again."""

    def leave(self) -> None:
        """It has been taken off the stack."""

    def rest(self) -> None:
        """Its picture now stands still behind an overlay, so it may give memory back."""

    def frame_rate(self) -> int:
        """Frames a second that it wants just now. Input always brings a frame."""
        return AT_REST

    def update(self, dt: float) -> None:
        """Once a frame while on top; `dt` is in seconds, and at most 0.1."""

    def paint(self, surface: Surface) -> None:
        """Once a frame: whatever lies behind the widgets, in pixels. It must cover the surface, unless an overlay."""
        if not self.overlay:
            surface.fill(theme.PANEL_BOTTOM)

    def draw(self, ui: Ui) -> None:
        """The widgets. This runs again for each event that they take, so change state only in answer to a widget."""

    def intercept(self, event: Event) -> bool:
        """Sees a key press before the widgets do; True keeps it from them."""
        return False

    def act(self, action: str) -> None:
        """A named action's key was pressed, and no button has that action."""
        if action == "cancel":
            self.close()

    def handle(self, event: Event) -> None:
        """A mouse or key event that the widgets did not take. Positions are in pixels."""

    def dropped(self, path: Path) -> None:
        """A file was dropped on the window."""
        self.app.when_free(lambda: self.app.open_file(path))

    def rules_in_play(self) -> str:
        """The key of the rule system that the rule book opens at, if the scene has one."""
        return ""

    def topic_in_play(self) -> str:
        """The rule book's page for what the player is doing, when no widget with a topic is pointed at."""
        return ""

    def unsaved(self) -> str:
        """A sentence on what would be lost if the scene ended now, or nothing."""
        return ""

    def quitting(self) -> None:
        """The window is about to close."""

    def rescue(self) -> list[Path]:
        """The game has failed: write whatever the player would miss, and say where."""
        return []

    def close(self) -> None:
        self.app.remove(self)
