"""When the game itself fails: keep the player's work, write a report, and say where both are."""

import platform
import sys
import time
import traceback
from collections.abc import Sequence
from pathlib import Path

import pygame

from game.folders import home
from game.storage.atomic import write_atomically
from game.ui.scene import Scene
from game.ui.scenes.message import Message


class Failure(Message):
    overlay = False


def report_failure(error: Exception, scenes: Sequence[Scene]) -> Failure:
    """Tells standard error, and returns the scene that tells the window."""
    report = [f"Python {platform.python_version()}, pygame-ce {pygame.version.ver}, {platform.platform()}\n"]
    report += [f"Scenes: {', '.join(type(scene).__name__ for scene in scenes)}\n\n", *traceback.format_exception(error)]
    kept: list[Path] = []
    lines = [f"A fault in the game has stopped it ({type(error).__name__}: {str(error)[:200]})."]
    for scene in reversed(scenes):
        try:
            kept += scene.rescue()
        except Exception as second:  # one scene's failure must not cost the others their work
            report += [f"\n{type(scene).__name__} could not be rescued:\n", *traceback.format_exception(second)]
            lines.append(f"Some of your work could not be kept ({str(second)[:200]}).")
    lines += [f"Your work is kept in {path}" for path in kept]
    report += [f"\nKept: {path}" for path in kept]
    path = home() / "reports" / time.strftime("failure-%Y%m%d-%H%M%S.txt")
    try:
        write_atomically(path, "".join(report).encode(errors="backslashreplace"))
        lines.append(f"A report for the developers is in {path}")
    except OSError as unwritable:
        lines.append(f"The report could not be written to {path} ({unwritable.strerror}), so it went to the terminal.")
        print("".join(report), file=sys.stderr)
    print("\n".join(lines), file=sys.stderr)
    return Failure("Something went wrong", lines, {"Quit": None})
