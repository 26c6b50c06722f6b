"""When the game itself fails: keep the player's work, write a report, and say where both are."""

import platform
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path

from game.folders import home
from game.storage.atomic import write_atomically

Rescue = Callable[[], list[Path]]  # writes what the player would miss, and gives the files


def rescue_and_report(error: Exception, circumstances: str, rescues: Iterable[Rescue]) -> list[str]:
    """Gives what it has told standard error."""
    report = [f"Python {platform.python_version()}, {platform.platform()}\n{circumstances}\n\n"]
    report += traceback.format_exception(error)
    kept: list[Path] = []
    lines = [f"A fault in the game has stopped it ({type(error).__name__}: {str(error)[:200]})."]
    for rescue in rescues:
        try:
            kept += rescue()
        except Exception as second:  # one failed rescue must not cost the others their work
            report += ["\nA rescue failed too:\n", *traceback.format_exception(second)]
            lines.append(f"Some of your work could not be kept ({str(second)[:200]}).")
    lines += [f"Your work is kept in {path}" for path in kept]
    path = home() / "reports" / time.strftime("failure-%Y%m%d-%H%M%S.txt")
    try:
        # A save holds its replay, so the report is all that a developer needs.
        report += [f"\nKept as {file}:\n{file.read_text('utf-8')}\n" for file in kept]
        write_atomically(path, "".join(report).encode(errors="backslashreplace"))
        lines.append(f"A report for the developers{', with a copy of that work,' * bool(kept)} is in {path}")
    except OSError as unwritable:
        lines.append(f"The report could not be written to {path} ({unwritable.strerror}), so it went to the terminal.")
        traceback.print_exception(error)
    print("\n".join(lines), file=sys.stderr)
    return lines
