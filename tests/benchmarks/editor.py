"""`python -m tests.benchmarks.editor`: how long the editor takes over a map of 512 x 512 with 200 units."""

import os
import random
import statistics
import tempfile
import time
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from game.content.editing import pieces
from game.content.editing.painting import resize
from tests.editor.author import Author


def large_level():
    rng = random.Random(1)
    rows = ["@@" + "." * 510] + ["".join(rng.choices('.T#,"', (90, 3, 1, 3, 3), k=512)) for _ in range(511)]
    units = "".join(f'\n[[unit]]\nkind = "goblin"\nat = [{10 + 2 * n}, 0]\n' for n in range(200))
    return "map = '''\n" + "\n".join(rows) + "\n'''\n" + units


def report(label, *actions):
    """Processor time of the window's thread, which a busy machine does not inflate."""
    times = []
    for action in actions:
        started = time.thread_time()
        action()
        times.append(1000 * (time.thread_time() - started))
    print(f"{label:32} median {statistics.median(times):6.1f} ms   worst {max(times):6.1f} ms")


def main(folder):
    os.environ["AMAR_HOME"] = folder
    opened = []
    report("Open", lambda: opened.append(Author(Path(folder, "large.toml"), large_level())))
    [author] = opened
    author.resize((1600, 900))
    author.app.recording = False
    desk = author.desk
    author.wait_until(lambda: not (desk.checker.busy or author.editor.view.busy))

    def button(kind, x):
        return lambda: author.send(kind, pos=author.at(x, 256), button=1)

    button(pygame.MOUSEBUTTONDOWN, 248)()
    path = [(248 + n % 16, 250 + n // 16) for n in range(192)]
    report("A frame of a brush stroke", *(lambda tile=tile: author.hover(author.at(*tile)) for tile in path))
    report("The frame that ends it", button(pygame.MOUSEBUTTONUP, 263))
    report("The frames after it", *[author.app.step] * 30)
    report("Undo, redo", *[lambda: author.press("ctrl+z"), lambda: author.press("ctrl+y")] * 3)
    desk.tool, desk.terrain = "fill", "mud"
    report("Fill the map", button(pygame.MOUSEBUTTONDOWN, 240))
    report("Place a unit", lambda: desk.edit(lambda draft: pieces.place(draft, "unit", "wolf", (5, 0))))
    report("Resize", lambda: desk.edit(lambda draft: resize(draft, 0, 1, -1, -1)))
    report("Save", lambda: author.press("ctrl+s"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(home)
