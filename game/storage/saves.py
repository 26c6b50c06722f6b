"""A saved battle: a snapshot with the map, the sheets and the dice inside, and the record that replays it."""

import os.path
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec import Struct, field

from game.ai.styles import STYLES
from game.battle.battle import Battle, copied
from game.battle.history import History, Record
from game.battle.state import State
from game.content.faults import printable
from game.content.level import PARTY, Level
from game.rules.systems import RULESETS
from game.storage.envelope import Format, StorageError
from game.storage.slots import SUFFIX, autosave, mission_save, new_save
from game.storage.soundness import unsound_part
from game.storage.transcript import Transcript

HUMAN = "human"


class About(Struct, frozen=True):
    """What a list of saves shows."""

    name: str
    level: str
    round: int
    date: datetime
    winner: str | None
    picture: bytes  # JPEG


class Table(Struct, frozen=True, omit_defaults=True):
    """Who sits at the battle, and where it came from."""

    # HUMAN or a computer player's level; other sides go by the settings.
    players: dict[str, str] = field(default_factory=lambda: {PARTY: HUMAN})
    source: str = ""  # the level's file
    campaign: str = ""  # the campaign's save, if this is one of its missions
    trial: bool = False  # played from the editor, and so neither autosaved nor recorded


class Save(Struct):
    about: About
    table: Table
    level: Level
    state: State
    record: Record

    def resumed(self) -> History:
        return History(Battle(self.level, self.state), self.record)


FORMAT = Format("save", Save)
_TRANSCRIPTS: WeakKeyDictionary[History, tuple[Transcript, Transcript]] = WeakKeyDictionary()


def is_save(path: Path) -> bool:
    return path.suffix == SUFFIX or FORMAT.claims(path)


class Frozen:
    """A battle at one moment, quick to take. The rest of the work can then be done on another thread."""

    def __init__(self, history: History, table: Table, name: str = "") -> None:
        record, self._level = history.record, history.battle.level
        self._table, self._name, self._state = table, name, copied(history.battle.state)
        commands, marks = _TRANSCRIPTS.setdefault(history, (Transcript(), Transcript()))
        self._start = record.start
        self._commands, self._marks = commands.excerpt(record.commands), marks.excerpt(record.marks)

    def encoded(self, picture: bytes = b"") -> bytes:
        state, now = self._state, datetime.now(UTC).replace(microsecond=0)
        about = About(self._name, self._level.name, state.round, now, state.winner, picture)
        record = {"start": self._start, "commands": self._commands.json(), "marks": self._marks.json()}
        return FORMAT.encode(
            {"about": about, "table": self._table, "level": self._level, "state": state, "record": record}
        )


def encoded(history: History, table: Table, name: str = "") -> bytes:
    return Frozen(history, table, name).encoded()


def write(path: Path, data: bytes) -> None:
    """Raises StorageError. A file that is not a save is never written over."""
    if os.path.isfile(path) and not is_save(path) and path.stat().st_size:  # noqa: PTH113 (never raises)
        raise StorageError(f"{path} is not a save, so it is left alone. Choose another name.")
    FORMAT.write(path, data)


def rescue(history: History, table: Table) -> list[Path]:
    """After a failure, writes the battle as it was before the command that failed."""
    history.recover()
    write(path := new_save("rescued"), encoded(history, table, "Rescued"))
    return [path]


def write_autosave(table: Table, data: bytes) -> None:
    """The one before is kept, unless it is damaged, and at no moment is either missing."""
    try:
        about(autosave())
        before = autosave().read_bytes()
    except (StorageError, OSError):
        pass
    else:
        FORMAT.write(autosave(previous=True), before)
    FORMAT.write(autosave(), data)
    if table.campaign:
        write(mission_save(Path(table.campaign)), data)


def forget_autosaves(table: Table, level: Level) -> None:
    """Once a battle is over and done with, there is nothing to continue. Its replay is kept."""
    own = [mission_save(Path(table.campaign))] if table.campaign else []
    for path in () if table.trial else (autosave(previous=True), autosave(), *own):
        with suppress(OSError, StorageError):
            if about(path).level == level.name:
                path.unlink()


def read(path: Path) -> Save:
    save = FORMAT.read(path)
    if save.state.rules not in RULESETS:
        raise StorageError(f'{path} is played under the rules "{save.state.rules}", which this game does not have.')
    known = all(player == HUMAN or player in STYLES for player in save.table.players.values())
    if part := unsound_part(save.level, save.state, save.record) if known else "the list of players":
        raise StorageError(
            printable(f"{path} is damaged, and cannot be opened as a save (there is a fault in {part}).")
        )
    return save


class _Cover(Struct):
    about: About


def about(path: Path) -> About:
    return FORMAT.read_part(path, _Cover).about
