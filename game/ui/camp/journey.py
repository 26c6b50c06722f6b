"""The way from one of a campaign's screens to the next."""

from pathlib import Path

from game.battle.battle import Battle
from game.campaign import missions, saves
from game.campaign.career import Career
from game.content.level import PARTY
from game.storage.envelope import StorageError
from game.ui.app import App
from game.ui.camp.camp import Camp
from game.ui.camp.keeper import Keeper
from game.ui.camp.story import StoryPage
from game.ui.scenes.menu import MainMenu
from game.ui.scenes.message import Message


def resume(app: App, path: Path, career: Career) -> None:
    """Opens the camp, behind the story if that has not been heard yet."""
    keeper = Keeper(app, path, career)
    keeper.save()
    if not career.finished:
        app.push(Camp(keeper))
    if career.finished or (not career.heard and (career.story.passages or career.news)):
        app.push(StoryPage(keeper))


def reopen(app: App, path: Path) -> None:
    try:
        resume(app, path, saves.read(path))
    except StorageError as error:
        app.push(Message("The campaign cannot be opened", str(error)))


def mission_over(app: App, path: Path, battle: Battle) -> None:
    """From a battle's end screen back to its campaign. A victory counts once, and a defeat costs nothing."""
    # A camp that is still open knows more than the disk does, if the disk is full.
    keepers = (scene.keeper for scene in app.scenes if isinstance(scene, Camp))
    try:
        career = next((keeper.career for keeper in keepers if keeper.path == path), None) or saves.read(path)
    except StorageError as error:
        app.push(Message("The campaign cannot be opened", str(error)))
        return
    counted = missions.come_home(career, battle)
    app.reset(MainMenu())
    resume(app, path, career)
    if battle.state.winner != PARTY:
        app.toast("The party is back in camp, as it was before it set out. Try again when you are ready.")
    elif not counted:
        app.toast("The campaign has moved on since that battle began, so it changes nothing.")
