import random

import pygame
import pytest

from game.content.editing.draft import Subject
from game.content.editing.starter import new_level
from game.content.library import user_folder
from game.content.reader import read_level
from game.ui.editor.marks import Marks
from game.ui.editor.scene import Editor
from game.ui.editor.start import Workshop
from game.ui.keys import ACTIONS, EDITOR, MAP
from game.ui.scenes.menu import MainMenu
from tests.editor.author import Author
from tests.editor.samples import COMMENTED, notes
from tests.ui.harness import Player


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path / "new.toml")


def check_built(author):
    """What the two tests below build."""
    level = read_level(author.path).level
    assert [author.ground(*tile) for tile in ((3, 3), (4, 3), (5, 3), (6, 3))] == ["wall"] * 3 + ["ground"]
    assert (author.desk.draft.grid[13, 2].height, author.desk.draft.grid[9, 0].current) == (5, "rapids")
    wolf = level.units[-1]
    assert (wolf.name, wolf.at, wolf.patrol) == ("Wolf", (13, 8), ((13, 8), (13, 5)))
    assert (wolf.character.gear[-1].name, wolf.character.spells) == ("torch", ("freeze",))
    assert (level.objectives[0].goal, level.objectives[0].area) == ("reach", (17, 3, 18, 4))
    assert [(line.who, line.text) for line in level.triggers[0].say] == [("Wolf", "Woof")]
    assert (level.theme, level.dark, len(level.layout.rows)) == ("marsh", True, 14)


def test_a_level_is_built_with_the_mouse_alone(author):
    def clicks(*targets):
        for target in targets:
            author.click(author.at(*target) if isinstance(target, tuple) else target)

    clicks("Wall", "Line")
    author.drag(author.at(3, 3), author.at(5, 3))
    clicks("Rapids", "Fill", (9, 0), "Heights", "Height: plus", "Rectangle")
    author.drag(author.at(12, 1), author.at(13, 2))
    clicks("Pieces", "Wolf", (12, 9))
    author.drag(author.at(12, 9), author.at(13, 8))
    clicks("Draw a route", (13, 5), "Done", "Add to spells", "Freeze", "Add to gear")
    author.type("torch")
    clicks("Torch", "Mission", "Add an objective", "Reach a place")
    author.drag(author.at(18, 4), author.at(17, 3))
    clicks("Back", "Add a trigger", "The battle begins", "Add to dialogue")
    author.type("Woof")
    clicks("Speaker 1", "Wolf", "Level", "Theme", "Marsh", "Dark", "South: plus", "Resize to 20 × 14", "Save")
    check_built(author)


def test_a_level_is_built_with_the_keyboard_alone(author):
    def enter_at(*tiles):
        for tile in tiles:
            author.walk_to(*tile)
            author.press("return")

    author.press("q", "l")
    enter_at((3, 3), (5, 3))
    author.use("Rapids")
    author.press("f")
    enter_at((9, 0))
    author.press("2", "e", "r")
    enter_at((12, 1), (13, 2))
    author.press("3")
    author.use("Wolf")
    enter_at((12, 9), (12, 9))
    author.press("m")
    enter_at((13, 8))
    author.use("Draw a route")
    enter_at((13, 5))
    author.press("escape")
    for label, words in (("Add to gear", "tor"), ("Add to spells", "free")):
        author.use(label)
        author.search(words)
    author.press("4")
    author.use("Add an objective")
    author.press("down", "down", "return")
    enter_at((18, 4), (17, 3))
    author.press("escape")
    author.use("Add a trigger")
    author.search("battle")
    author.use("Add to dialogue")
    author.type("Woof")
    author.press("shift+tab")
    author.use("Speaker 1")
    author.search("wolf")
    author.press("5")
    author.use("Theme")
    author.search("marsh")
    author.use("Dark")
    author.tab_to("South")
    author.press("right", "tab", "return", "ctrl+s")
    check_built(author)


def test_a_stroke_changes_the_text_once_and_is_undone_at_once(author):
    before = author.text
    author.send(pygame.MOUSEBUTTONDOWN, pos=author.hover(author.at(3, 3)), button=1)
    author.hover(author.at(6, 3))
    assert author.text == before
    author.send(pygame.MOUSEBUTTONUP, pos=author.at(6, 3), button=1)
    assert {author.ground(x, 3) for x in range(3, 7)} == {"tree"}
    author.press("ctrl+z")
    assert (author.text, author.desk.unsaved) == (before, False)
    author.click("Redo")
    assert author.ground(4, 3) == "tree"


def test_a_held_key_paints_along_the_cursors_way(author):
    author.walk_to(3, 3)
    author.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
    author.walk_to(5, 3)
    author.send(pygame.KEYUP, key=pygame.K_RETURN, mod=0, unicode="")
    assert ({author.ground(x, 3) for x in range(3, 6)}, len(author.desk.history.done)) == ({"tree"}, 1)


def test_pick_takes_up_the_terrain_and_delete_takes_the_piece_under_the_pointer(author):
    author.click("Pick")
    author.click(author.at(10, 6))
    author.click(author.at(10, 3))
    assert author.ground(10, 3) == "bridge"
    author.hover(author.at(14, 6))
    author.press("delete")
    assert [unit.name for unit in author.level.units] == ["Goblin archer"]


def test_findings_follow_the_edits_and_lead_to_their_cause(author):
    author.click("Wall")
    author.click("Outline")
    author.drag(author.at(16, 6), author.at(18, 8))
    author.wait_until(lambda: not author.desk.checker.busy)
    author.click("1 warning")
    assert author.sees("nobody can get to Goblin archer")
    author.click(f"Warning in line {author.desk.checker.warnings[0].line}")
    assert author.desk.selected == Subject("unit", 1)
    author.press("ctrl+z")
    author.wait_until(lambda: not author.desk.checker.busy)
    assert author.sees("No faults")


def test_sight_tells_what_is_seen_and_how_far(author):
    author.click("Sight")
    author.click(author.at(5, 3))
    author.hover(author.at(9, 3))
    assert author.sees("8.0 m away, out of sight")
    author.hover(author.at(5, 8))
    assert author.sees("10.0 m away, in sight")


def test_the_help_line_says_what_a_click_or_a_key_would_do_now(author):
    author.click("Pieces")
    assert author.sees("Click to place")
    author.click(author.at(14, 6))
    assert author.sees("to close the form") and not author.sees("Click to place")
    author.click("Draw a route")
    assert author.sees("A right click ends this")
    author.click(author.at(3, 3), pygame.BUTTON_RIGHT)
    assert author.desk.errand is None
    author.tab_to("Name")
    assert author.sees("Esc goes back to the map") and not author.sees("moves the cursor")
    author.press("escape")
    assert author.sees("moves the cursor")


def test_nothing_hides_the_label_of_an_area(tmp_path, monkeypatch):
    """Both areas begin just below the goblin, where their labels lie over it."""
    areas = "".join(f'\n[[objective]]\ngoal = "reach"\narea = [[14, 7], [{x}, 8]]\n' for x in (15, 16))
    author, tags, write = Author(tmp_path / "a.toml", new_level("A") + areas), [], Marks.write_tags

    def alone(marks):
        marks.surface.fill("black")
        write(marks)
        tags[:] = [rect for _, rect in marks.tags]

    def shown():
        author.app.step()
        author.editor.paint(author.app.surface)
        return [pygame.surfarray.array3d(author.app.surface.subsurface(rect)).astype(int) for rect in tags]

    author.click("Mission")
    with monkeypatch.context() as patch:
        patch.setattr(Marks, "write_tags", alone)
        clear = shown()
    assert len(tags) == 2 and not tags[0].colliderect(tags[1])
    assert all(abs(a - b)[4:-4, 2:-2].max() < 40 for a, b in zip(clear, shown(), strict=True))


def test_playing_returns_with_the_edits_kept(author):
    author.click(author.at(4, 3))
    text = author.text
    author.press("f5")
    assert not isinstance(author.scene, Editor)
    author.app.scenes[2].close()
    author.press("ctrl+z", "ctrl+y")
    assert (author.scene, author.text, author.path.exists()) == (author.editor, text, False)


def test_a_level_with_faults_is_not_played(tmp_path):
    author = Author(tmp_path / "a.toml", COMMENTED.replace("[ 8,3 ]", "[0, 0]"))
    author.press("f5", "f6")
    assert (author.scene, author.editor.lab.run) == (author.editor, None)
    assert author.sees("Grik cannot stand at [0, 0]")


def test_the_lab_runs_beside_the_editor(author):
    lab = author.editor.lab
    lab.battles = 3
    author.press("f6", "1")
    assert lab.running
    author.click(author.at(4, 3))
    author.wait_until(lambda: not lab.running)
    author.desk.turn_to("lab")
    author.app.step()
    assert author.sees("3 of 3 battles") and author.sees("The party wins") and author.sees("The level has changed")
    author.check_layout()
    author.press("f6")
    assert lab.running
    author.click("Stop")
    assert not lab.running


def test_the_menu_leads_to_a_new_level_in_the_users_folder():
    player = Player(MainMenu())
    player.click("Editor")
    player.click("New level")
    player.type("Örn's ../ford")
    player.press("return", "ctrl+s")
    assert read_level(user_folder() / "örn-s-ford.toml").level.name == "Örn's ../ford"
    player.click("Close")
    assert isinstance(player.scene, Workshop) and player.sees("örn-s-ford.toml")
    player.check_layout()
    for label in ("New level", "Begin", "Save"):
        player.click(label)
    assert read_level(user_folder() / "my-level.toml").level.name == "My level"


def monkey(author, rng, steps):
    leaving = ("play_level", "run_lab")
    keys = [key for a in ACTIONS.values() if a.group in (MAP, EDITOR) and a.name not in leaving for key in a.keys]
    keys += ["tab", "return", "return", "escape"] * 3
    for _ in range(steps):
        tile = author.at(*(rng.randint(-1, side) for side in author.desk.draft.size))
        spots = [spot for spot in author.scene.ui.spots if spot.seen and spot.action not in leaving]
        spot = rng.choice([spot for spot in spots if spot.id[0] not in ("Close", "Discard", "Run", "panel")])
        way = rng.randrange(10)
        if way < 4:
            author.click(spot.seen.center)
        elif way < 6 and author.editor.view.camera.clear.collidepoint(tile):
            kind = rng.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
            author.send(kind, pos=author.hover(tile), button=rng.choice((1, 1, 1, 3)))
        elif way == 6:
            author.wheel(spot.seen.center, rng.choice((-4, 2)))
            author.type(rng.choice(("a", " ", "'''", "Ж\\")))
        else:
            author.press(rng.choice(keys))
        if len(author.app.scenes) < 2:
            return


@pytest.mark.parametrize("text", [COMMENTED, new_level("New")], ids=["commented", "new"])
def test_random_input_breaks_nothing_and_can_be_undone(tmp_path, text):
    author = Author(tmp_path / "a.toml", text)
    history = author.desk.history
    monkey(author, random.Random(4), 150)
    assert history.done and notes(history.draft.source.text) == notes(text)
    while history.done:
        history.undo()
    assert history.draft.source.text == text
