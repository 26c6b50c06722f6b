"""Tours of every screen, in each state that changes its layout. A tour yields the name of each stop, and its player.

They are walked in the smallest window at 200%, and with long names wherever a user can give one.
"""

from msgspec.structs import replace

from game.ai.lab import Trial, play
from game.battle.battle import Battle
from game.campaign import saves
from game.campaign.career import Career
from game.content.editing.draft import Subject
from game.content.kinds import KINDS
from game.content.library import user_folder
from game.rules.spells import SPELLS
from game.storage import characters
from game.storage.saves import HUMAN, Table
from game.ui import launch
from game.ui.battle.keeper import wait_for_writes
from game.ui.battle.replay import ReplayScene
from game.ui.battle.screens.ending import Ending
from game.ui.camp.journey import resume
from game.ui.camp.tabs import TABS
from game.ui.editor.lab_worker import Run
from game.ui.failure import report_failure
from game.ui.rule_book.scene import RuleBook
from game.ui.scenes.characters import forms
from game.ui.scenes.creation import CreationPage
from game.ui.scenes.menu import MainMenu
from game.ui.scenes.message import Message
from tests.campaign.packs import member, shipped
from tests.editor.author import Author
from tests.editor.samples import COMMENTED
from tests.scene import level, scene
from tests.ui.battlefield import Commander
from tests.ui.harness import LONG_NAMES, Player

GREEK, CYRILLIC = LONG_NAMES
SMALLEST = (1280, 720), 200


def _at_the_menu(*labels):
    player = Player(MainMenu(), *SMALLEST)
    for label in labels:
        player.click(label)
    return player


def _read_the_shelf(player):
    while player.scene.shelf.busy:
        player.scene.shelf.rest()
        player.wait(0.1)


def menus(folder):
    user_folder().mkdir(parents=True)
    (user_folder() / "a.toml").write_text(
        f'name = "{GREEK}"\nrules = "d20"\nmap = "@.g"\n[legend]\ng = "goblin"', "utf-8"
    )
    (user_folder() / "b.toml").write_text("map = '?'")
    player = _at_the_menu()
    yield "title", player
    for label in ("Settings", "Credits", "Load", "Editor", "Rule book"):
        player.click(label)
        yield label, player
        player.press("escape")
    player.press("f2")
    yield "keys", player
    player.click("Hint")
    yield "new key", player
    player.press("escape", "escape")
    player.open(RuleBook("d20", "heroes"))
    yield "widest table", player
    player.press("escape")
    player.click("Play a level")
    _read_the_shelf(player)
    yield "levels", player
    player.press("end", "up")
    assert player.sees("Critical hits")
    yield "own level", player
    player.press("down")
    yield "faulty level", player
    player.click("Open a file…")
    yield "files", player
    answers = dict.fromkeys(("Overwrite it", "Save a copy", "Load it", "Cancel"))
    player.open(Message(GREEK, [" ".join(LONG_NAMES * 3)] * 9, answers))
    for name in LONG_NAMES:
        player.app.toast(f"{name} has joined the party, and brought a friend along.")
    yield "message and toasts", player
    player.app.toasts.clear()
    player.open(report_failure(KeyError(GREEK), []))
    yield "failure", player


def making_characters(folder):
    player = _at_the_menu("Characters")
    yield "choice of rules", player
    for form in forms():
        player.open(CreationPage(form))
        player.scene.name = GREEK
        if player.sees("Roll the dice"):
            player.click("Roll the dice")
        for step in range(len(form.steps(player.scene.draft)) + 1):
            player.scene.step = step
            player.wait(0.1)
            yield f"{form.rules.key} step {step}", player
        player.scene.close()
    characters.keep(CYRILLIC, KINDS["endragoel"])
    yield "characters", _at_the_menu("Characters")


def skirmish(folder):
    characters.keep(GREEK, KINDS["aleena"])
    player = _at_the_menu("Skirmish", "Rules: left")
    _read_the_shelf(player)
    yield "skirmish", player
    player.click("Change map")
    _read_the_shelf(player)
    yield "maps", player
    for label in ("Back", "Blue side", "Add…", *[GREEK] * 6):
        player.click(label)
    yield "recruits", player
    player.click("Done")
    yield "full party", player


def campaign(folder):
    characters.keep(GREEK, KINDS["knight"])
    player = _at_the_menu("Campaign")
    yield "new campaign", player
    for label in (GREEK, "Begin", "Next"):
        player.click(label)
    yield "story", player
    player.click("Skip")
    yield "camp", player
    player.click("Leave")
    yield "saved campaign", player
    career = Career.begin(shipped(), "d20", seed=1)
    career.company.silver, career.company.days_left, career.heard = 1234, 123, True
    wizard = member(career, "Endragoel")
    wizard.body, wizard.experience.points = 1, {"experience": 20}
    resume(player.app, saves.new_path(career), career)
    player.wait(0.1)
    player.click("Endragoel")
    for tab in TABS:
        player.click(tab)
        yield f"camp {tab}", player


def editor(folder):
    author = Author(folder / "a.toml", COMMENTED.replace("Grik", GREEK).replace("The Ford", CYRILLIC))
    author.desk.edit(lambda draft: draft.edited(draft.source.put(("dark",), True)))
    author.resize(*SMALLEST)
    for key in "1234567":
        author.press(key)
        yield author.desk.mode, author
    author.editor.lab.run = run = Run(author.level, 2)
    run.stop()
    run.result.add(play(Trial(author.level), 0))
    author.desk.turn_to("lab")
    yield "lab", author
    for subject in (Subject("unit", 4), Subject("object"), Subject("objective"), Subject("trigger")):
        author.desk.select(subject)
        yield subject.sort, author
    author.wait(0.1)
    author.click("Area: [5, 2] to [6, 2]")
    author.path.write_text("map = ")
    author.wait(1.2)
    yield "errand and notice", author
    author.click("Speaker 1")
    yield "chooser", author
    author.press("escape")
    author.click("Fold the panel away")
    yield "folded", author


def _in_battle(rules, gm=False):
    lines = f'[["Barghan", "{"So many of them. " * 14}"], ["Tip", "{"Point at a foe to see the odds. " * 5}"]]'
    more = f'[[objective]]\ngoal = "defeat"\n[[trigger]]\non = "start"\nsay = {lines}'
    wizard = f'{{ kind = "Endragoel", awareness = 30, name = "{GREEK}", spells = {list(SPELLS)} }}'
    foe = f'{{ kind = "goblin", behaviour = "hold", missile = 0, name = "{CYRILLIC}" }}'
    made = replace(level("E..gg\nB.Sgg\nAHLgg", more, E=wizard, g=foe), name=CYRILLIC)
    player = Commander(Battle.start(made, rules, seed=2), gm=gm, size=SMALLEST[0])
    player.resize(*SMALLEST)
    return player


def _forecasts(player, rules):
    while player.field.show.speech or player.field.show.view.active.name != GREEK:
        player.keys("return" if player.field.show.speech else "space")
    yield f"{rules} tip", player
    player.keys("e")
    yield f"{rules} forecast", player
    player.field.show.journal.tip = ""
    fireball = next(n for n, tool in enumerate(player.field.pointing.tools, 1) if tool.label == "Fireball")
    player.keys(str(fireball), "s")
    yield f"{rules} fireball", player
    player.keys("escape", "i")
    yield f"{rules} inventory", player
    player.keys("escape")


def battle(folder):
    player = _in_battle("amar-lite")
    speech = player.field.show.speech
    yield "speech", player
    yield from _forecasts(player, "amar-lite")
    player.keys("e", "return")
    for label in ("Objectives", "Minimap", "Dice log", "Aids", "Card"):
        player.click(label)
        player.field.show.journal.tip = "Point at a foe to see the odds. " * 5
        yield f"drawer {label}", player
    player.keys("f5")
    for key in ("l", "backspace"):
        player.keys(key)
        yield type(player.scene).__name__, player
        player.keys("escape")
    player.click("Menu")
    yield "pause", player
    player.click("Save")
    yield "prompt", player
    player.press("escape")
    wait_for_writes()
    player.app.toasts.clear()
    player.click("Load")
    player.app.toasts.clear()
    yield "saves", player
    player.press("escape")
    for screen in (Ending(player.field), ReplayScene(player.field.director.history, Table())):
        player.open(screen)
        yield type(screen).__name__, player
    player.click("Dice log")
    player.scene.paused, player.scene.show.speech = True, speech
    yield "replay with speech", player


def other_battles(folder):
    yield from _forecasts(_in_battle("lite-lite"), "lite-lite")
    player = _in_battle("d20", gm=True)
    yield from _forecasts(player, "d20")
    player.keys("m")
    yield "game master", player
    player = Commander(scene("B#g", B='{ kind = "Barghan", awareness = 30 }'), Table({"party": HUMAN, "enemy": HUMAN}))
    player.resize(*SMALLEST)
    player.keys("space")
    yield "hand-over", player
    launch.play_level(player.app, replace(level("@.@.@...g"), name=GREEK), seed=1)
    player.wait(0.1)
    yield "placing", player


TOURS = (menus, making_characters, skirmish, campaign, editor, battle, other_battles)
