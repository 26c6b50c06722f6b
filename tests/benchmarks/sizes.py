"""Each tool on a small level, on one ten times its size, and on the largest allowed."""

import statistics
from functools import partial
from itertools import islice
from typing import NamedTuple

import pygame

from game.ai.lab import Trial
from game.battle.battle import Battle
from game.battle.history import History
from game.content.reader import read_level
from game.storage import saves
from game.ui.editor.start import edit_file
from tests.benchmarks import levels
from tests.benchmarks.measuring import median_of, python, timed
from tests.benchmarks.startup import until_shown
from tests.benchmarks.window import button, motion, opened, tap

_SIZES = (levels.SMALL, levels.TENFOLD, levels.LARGEST)


class Line(NamedTuple):
    work: str
    cells: list[str]

    def __str__(self):
        return f"{self.work:<52}" + "".join(f"{cell:>23}" for cell in self.cells)


def _commands(path, tiled):
    amar = partial(python, "-m", "game")
    yield "`check`", timed(amar, "check", path)
    yield "`render`", timed(amar, "render", path, path.with_suffix(".png"))
    yield "`run`: start, and end six turns", timed(partial(amar, "run", path, "--seed", "1", typed="end\n" * 6))
    yield "`play`, to the first frame", until_shown(path.parent, "play", path, "--size", "1600x900")
    yield "`check` of a Tiled map", timed(amar, "check", tiled)
    yield "`play` of a Tiled map, to the first frame", until_shown(path.parent, "play", tiled, "--size", "1600x900")


def _battle(path):
    """Two rounds, or the whole battle if it is shorter."""
    level = read_level(path, advise=False).level
    history, save = History(Battle.start(level, seed=1)), path.with_suffix(".amar")
    commands = Trial(level, round_limit=2).commands(history.battle)
    times = [timed(history.do, command) for command in islice(commands, 10_000)]
    yield "A command, mean", statistics.mean(times)
    yield "Saving: in the frame", median_of(5, lambda: saves.Frozen(history, saves.Table()))
    yield "Saving: in all", median_of(5, lambda: saves.write(save, saves.encoded(history, saves.Table())))
    yield "Loading", median_of(5, lambda: saves.read(save).resumed())
    yield "Rewinding a turn, just after loading", timed(saves.read(save).resumed().rewind, history.record.marks[-2])
    yield "Rewinding a turn", timed(history.rewind, history.record.marks[-2])


def _window(path):
    with opened() as session:
        scene = session.fight(read_level(path, advise=False).level)
        yield "A battle's frame, median", statistics.median(session.frame() for _ in range(100))
        times = []
        while scene.director.battle.state.round == 1 and len(times) < 2000:
            times += session.settle(*tap(pygame.K_SPACE))
        yield "A battle's longest frame in a round", max(times)
    with opened() as session:
        yield "Editor: opening", timed(edit_file, session.app, path) + session.frame()
        session.settle()
        x, y = session.scene.view.camera.clear.center
        yield "Editor: a frame, median", statistics.median(session.frame(motion((x + n, y))) for n in range(100))
        before = session.scene.desk.draft
        session.frame(motion((x, y - 200)), button((x, y - 200)), motion((x + 100, y - 200), (1, 0, 0)))
        yield "Editor: finishing a stroke", session.frame(button((x + 100, y - 200), down=False))
        assert session.scene.desk.draft is not before
        yield "Editor: saving", session.frame(*tap(pygame.K_s, pygame.KMOD_LCTRL))
        yield "Editor: undoing", session.frame(*tap(pygame.K_z, pygame.KMOD_LCTRL))
        session.scene.desk.tool, session.scene.desk.terrain, before = "fill", "mud", session.scene.desk.draft
        yield "Editor: filling the open ground", session.frame(button((x, y)))
        assert session.scene.desk.draft is not before


def _column(folder, size):
    tiled = levels.write_tiled(folder, size)
    (path := folder / "country.toml").write_text(levels.country(size))
    return dict((*_commands(path, tiled), *_battle(path), *_window(path)))


def rows(folder):
    python("-m", "game", "check", "cave-mouth")  # writes the bytecode
    columns = [_column(folder / str(size.units), size) for size in _SIZES]
    yield Line("Milliseconds", [str(size) for size in _SIZES])
    for work in columns[0]:
        yield Line(work, [f"{column[work]:.{2 if column[work] < 10 else 0}f}" for column in columns])
