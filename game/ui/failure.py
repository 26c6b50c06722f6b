"""The screen that follows a failure of the game itself."""

from collections.abc import Sequence

import pygame

from game.storage.failures import rescue_and_report
from game.ui.scene import Scene
from game.ui.scenes.message import Message


class Failure(Message):
    overlay = False


def report_failure(error: Exception, scenes: Sequence[Scene]) -> Failure:
    """Rescues each scene's work and tells standard error. Returns the scene that tells the window."""
    circumstances = f"pygame-ce {pygame.version.ver}, in {', '.join(type(scene).__name__ for scene in scenes)}"
    lines = rescue_and_report(error, circumstances, [scene.rescue for scene in reversed(scenes)])
    return Failure("Something went wrong", lines, {"Quit": None})
