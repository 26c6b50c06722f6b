"""From a file or a level to the battlefield."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from game.battle.battle import Battle, UnplayableError
from game.battle.history import History
from game.battle.muster import Recruit, printed_heroes
from game.content.level import Level
from game.content.library import find_level
from game.content.reader import read_level
from game.storage import characters, saves, slots
from game.storage.envelope import StorageError
from game.storage.saves import Table
from game.ui.app import App
from game.ui.battle.keeper import wait_for_writes
from game.ui.battle.muster import Muster
from game.ui.battle.replay import ReplayScene
from game.ui.battle.scene import BattleScene
from game.ui.scenes.message import Message
from game.ui.scenes.shelf import TUTORIAL


def _fight(app: App, history: History, table: Table) -> None:
    """One battle at a time: the new one takes the place of any that is open."""
    scene = BattleScene(history, table)
    old = next((other for other in app.scenes if isinstance(other, BattleScene)), None)
    app.replace(old, scene) if old else app.push(scene)


def _read_save(app: App, path: Path) -> saves.Save | None:
    wait_for_writes()
    try:
        return saves.read(path)
    except StorageError as error:
        app.push(Message("The save cannot be opened", str(error)))
        return None


def play_file(
    app: App, path: Path, rules: str | None = None, options: Iterable[str] | None = None, seed: int | None = None
) -> None:
    """A level or a save. What is wrong with it is shown."""
    if saves.is_save(path):
        if save := _read_save(app, path):
            _fight(app, save.resumed(), save.table)
            app.toast(f"Loaded: {save.about.level}, round {save.about.round}.")
        return
    reading = read_level(path, advise=False)
    if reading.level is None:
        app.push(
            Message(
                "The level has faults",
                [*(fault.located(Path(path.name)) for fault in reading.errors), f"In {path.resolve().parent}"],
            )
        )
    else:
        play_level(app, reading.level, rules=rules, options=options, seed=seed, table=Table(source=str(path.resolve())))


def play_level(
    app: App,
    level: Level,
    *,
    rules: str | None = None,
    options: Iterable[str] | None = None,
    seed: int | None = None,
    party: Sequence[Recruit] | None = None,
    table: Table | None = None,
) -> None:
    """First the party is chosen, unless it is given, and placed, if the level has starts."""

    def start(recruits: Sequence[Recruit]) -> Battle:
        return Battle.start(level, rules, options, seed, recruits)

    def begin(battle: Battle) -> None:
        _fight(app, History(battle), table or Table())

    roster = [*printed_heroes(level), *characters.stored()] if party is None else party
    try:
        if level.starts and roster and not all(recruit.at for recruit in roster):
            app.push(Muster(start, roster, party is None, begin))
            for fault in characters.faults() if party is None else ():
                app.toast(fault)
        else:
            begin(start(party or ()))
    except UnplayableError as error:
        app.push(Message("The level cannot be played", f"{error} The skirmish screen can bring parties to any map."))


def watch_file(app: App, path: Path) -> None:
    if save := _read_save(app, path):
        app.push(ReplayScene(save.resumed(), save.table))


def learn(app: App) -> None:
    play_file(app, find_level(TUTORIAL))


def resume(app: App) -> None:
    """The campaign or the autosave, whichever is newer. A damaged autosave gives way to the one before it."""
    wait_for_writes()
    if (last := slots.last_played()) and last != slots.autosave():
        from game.ui.camp.journey import reopen

        reopen(app, last)
        return
    try:
        save = saves.read(slots.autosave())
    except StorageError as error:
        play_file(app, slots.autosave(previous=True))
        app.toast(f"{error} This is the autosave before it.")
    else:
        _fight(app, save.resumed(), save.table)
