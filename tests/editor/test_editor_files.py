import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.cli.main import main
from game.content.library import level_files, user_folder
from game.content.reader import read_level
from game.folders import LEVELS
from game.ui.editor.keeping import LevelFile, recoveries
from game.ui.editor.start import Workshop
from tests.editor.author import Author
from tests.editor.samples import COMMENTED, TEXTS
from tests.ui.harness import Player

PAINTED = COMMENTED.replace("#..........#", "#.T........#")


@pytest.fixture
def author(tmp_path):
    """With one unsaved edit."""
    author = Author(tmp_path / "ford.toml", COMMENTED)
    author.click(author.at(2, 3))
    return author


@pytest.mark.parametrize("name", TEXTS)
def test_opening_and_saving_changes_no_byte(tmp_path, name):
    author = Author(tmp_path / "a.toml", TEXTS[name])
    author.press(*"1234567", "ctrl+s")
    assert any(toast.startswith("Saved") for toast in author.app.toasts)
    assert author.path.read_bytes() == TEXTS[name].encode()


@pytest.mark.parametrize("path", [p for p in level_files(LEVELS) if p.suffix == ".toml"], ids=lambda path: path.stem)
def test_a_shipped_level_is_copied_whole_to_the_users_folder(path):
    file = LevelFile(path)
    copy = file.copy_of(file.read())
    assert file.read_only and copy.path.is_relative_to(user_folder().resolve())
    assert copy.path.read_bytes() == path.read_bytes()
    ours, theirs = read_level(copy.path, advise=False), read_level(path, advise=False)
    assert (ours.level.units, ours.level.layout, ours.warnings) == (
        theirs.level.units,
        theirs.level.layout,
        theirs.warnings,
    )


def test_saving_a_shipped_level_goes_on_in_the_copy():
    path = LEVELS / "tiled-example" / "toll-bridge.toml"
    before, author = path.read_bytes(), Author(path)
    count = len(author.level.units)
    author.click(author.at(author.level.starts[0][0] + 3, author.level.starts[0][1]))
    author.press("ctrl+s", "ctrl+s")
    [copy] = level_files(user_folder())
    assert (path.read_bytes(), len(read_level(copy).level.units)) == (before, count + 1)


def test_a_tiled_map_gets_a_level_that_names_it(tmp_path):
    folder = shutil.copytree(LEVELS / "tiled-example", tmp_path / "maps", ignore=shutil.ignore_patterns("*.toml"))
    before, author = (folder / "toll-bridge.tmx").read_bytes(), Author(folder / "toll-bridge.tmx")
    author.click(author.at(*author.level.starts[0]))
    author.press("delete")
    assert author.sees("move or delete it there")
    author.click(author.at(*author.level.units[0].at))
    for target in ("Copy", author.at(5, 6), author.at(5, 6), "Hidden"):
        author.click(target)
    assert (author.level.units[-1].character, author.level.units[-1].hidden) == (author.level.units[0].character, True)
    for label in ("Mission", "Add an objective", "Hold out", "Save"):
        author.click(label)
    assert read_level(folder / "toll-bridge.toml").level.objectives[0].goal == "hold"
    assert (folder / "toll-bridge.tmx").read_bytes() == before


@pytest.mark.parametrize(
    ("data", "cause"), [(b"name = \xe9", "not UTF-8"), (b"map = '''\n..", "never closed"), (b"", "map is missing")]
)
def test_a_file_that_cannot_be_opened_is_explained_and_left_alone(tmp_path, data, cause):
    path = tmp_path / "a.toml"
    path.write_bytes(data)
    author = Author(path)
    assert author.sees(cause) and path.read_bytes() == data
    path.write_text(COMMENTED)
    author.click("Try again")
    assert author.level.name == "The Ford"


@pytest.mark.parametrize("answer", ["Cancel", "Overwrite it", "Save a copy", "Load it"])
def test_a_file_that_changed_on_disk_is_not_overwritten_unasked(author, answer):
    theirs = COMMENTED + "\n# theirs"
    author.path.write_text(theirs)
    author.wait(1.5)
    author.press("ctrl+s")
    author.click(answer)
    assert author.path.read_text() == (PAINTED if answer == "Overwrite it" else theirs)
    assert author.path.with_name("ford-copy.toml").exists() == (answer == "Save a copy")
    if answer == "Load it":
        assert author.text == theirs
        author.press("ctrl+z")
    assert author.text == PAINTED


def test_with_nothing_unsaved_the_editor_follows_the_file(author):
    author.press("ctrl+s")
    author.path.write_text("map = '''")
    author.wait(1.5)
    assert author.text == PAINTED
    author.path.write_text(COMMENTED)
    author.wait(1.5)
    assert (author.text, author.desk.unsaved) == (COMMENTED, False)


def test_a_save_that_fails_says_so_and_loses_nothing(tmp_path):
    (tmp_path / "file").touch()
    author = Author(tmp_path / "file" / "a.toml")
    author.click(author.at(3, 3))
    author.press("escape")
    author.click("Save")
    assert author.sees("The level was not saved") and author.desk.unsaved


@pytest.mark.parametrize(("answer", "text"), [("Save", PAINTED), ("Discard", COMMENTED)])
def test_closing_asks_and_leaves_no_draft(author, answer, text):
    author.click("Close")
    author.click(answer)
    assert (len(author.app.scenes), author.path.read_text(), recoveries()) == (1, text, [])


@pytest.mark.parametrize("changed", [False, True])
def test_unsaved_work_is_offered_at_the_next_start(author, changed):
    author.wait_until(recoveries)
    if changed:
        author.path.write_text("not a level")
    player = Player(Workshop())
    assert player.sees("Unsaved work")
    player.click("Edit")
    player.click("Recover them")
    player.press("ctrl+s")
    assert player.sees("The file has changed") == changed
    assert author.path.read_text() == ("not a level" if changed else PAINTED)
    assert bool(recoveries()) == changed


_SAVER = """
import itertools, pathlib, sys
from game.ui.editor.keeping import LevelFile
file = LevelFile(pathlib.Path(sys.argv[1]))
text = file.read().source.text
for n in itertools.count():
    newer = text + f"# {n}\\n"
    file.keep_now(newer)
    file.save(newer)
    print(flush=True)
"""


@pytest.mark.parametrize("pause", [0, 0.003, 0.011])
def test_a_kill_while_saving_leaves_a_whole_file_and_a_whole_draft(tmp_path, home, pause):
    path, text = tmp_path / "big.toml", "map = '''\n" + ("." * 512 + "\n") * 512 + "'''\n"
    path.write_text(text)
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", _SAVER, path], stdout=subprocess.PIPE, cwd=root) as saver:
        assert saver.stdout.readline()
        time.sleep(pause)
        saver.kill()
    assert len(recoveries()) == len(list(home.glob("drafts/*.json")))
    for kept in (path.read_text(), *(recovery.text for recovery in recoveries())):
        assert kept.removeprefix(text).removeprefix("# ").removesuffix("\n").isdigit()


def test_the_command_refuses_a_folder_and_a_missing_tiled_map(tmp_path, capsys):
    assert (main(["edit", str(tmp_path)]), main(["edit", str(tmp_path / "no.tmx")])) == (1, 1)
    assert "is a folder" in capsys.readouterr().err
