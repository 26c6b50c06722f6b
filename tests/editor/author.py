"""Drives the editor as an author would."""

import time

from game.ui.editor.start import edit_file
from game.ui.scene import Scene
from tests.ui.harness import Player


class Author(Player):
    def __init__(self, path, text=None):
        super().__init__(Scene())
        if text is not None:
            path.write_bytes(text.encode())
        self.path = path
        edit_file(self.app, path)
        self.app.step()

    @property
    def editor(self):
        return self.app.scenes[1]

    @property
    def desk(self):
        return self.editor.desk

    @property
    def level(self):
        return self.desk.draft.level

    @property
    def text(self):
        return self.desk.draft.source.text

    def ground(self, *tile):
        return self.desk.draft.grid[tile].terrain.name

    def at(self, *tile):
        return self.editor.view.camera.rect_of(tile).center

    def walk_to(self, x, y):
        """Moves the keyboard's cursor."""
        across, down = x - self.desk.cursor[0], y - self.desk.cursor[1]
        self.press(*"d" * across, *"a" * -across, *"s" * down, *"w" * -down)

    def use(self, label):
        self.tab_to(label)
        self.press("return")

    def search(self, words):
        self.type(words)
        self.press("return")

    def wait_until(self, done):
        deadline = time.monotonic() + 120
        while True:
            self.app.step((), 0.1)
            if done():
                return
            assert time.monotonic() < deadline
            time.sleep(0.02)
