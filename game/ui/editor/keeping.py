"""The level's file, and the recovery draft that holds unsaved work in case the editor never gets to close."""

import hashlib
import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from game.content.editing.draft import Draft, Faulty
from game.content.editing.source import Source
from game.content.faults import Fault
from game.content.files import FileRefused, read_bytes
from game.content.library import user_folder
from game.content.reader import SHARED_FILE, read_level
from game.folders import LEVELS, home
from game.storage.atomic import write_atomically
from game.storage.envelope import Format, StorageError


class Recovery(Struct):
    path: bytes  # as the system has it, which need not be text
    text: str
    based_on: str  # the digest of the file that the work began from, or nothing if there was none

    @property
    def file(self) -> Path:
        return Path(os.fsdecode(self.path))


_RECOVERY = Format("draft", Recovery)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _recovery_path(path: Path) -> Path:
    return home() / "drafts" / f"{_digest(os.fsencode(path))[:24]}.json"


def recoveries() -> list[Recovery]:
    """All the unsaved work that is waiting."""
    found = []
    for path in sorted((home() / "drafts").glob("*.json")):
        with suppress(StorageError):
            found.append(_RECOVERY.read(path))
    return found


def free_path(folder: Path, stem: str, suffix: str = ".toml") -> Path:
    waiting = {recovery.file for recovery in recoveries()}
    paths = (Path(os.path.realpath(folder)) / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path) and path not in waiting)


class LevelFile:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self.saved = ""  # the text that there is no need to save
        self.based_on = ""
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None

    @property
    def shipped(self) -> bool:
        return self.path.is_relative_to(LEVELS.resolve())

    @property
    def read_only(self) -> bool:
        return self.shipped or (os.path.lexists(self.path) and not os.access(self.path, os.W_OK))

    def read(self) -> Draft:
        """Raises Faulty."""
        try:
            data = read_bytes(self.path)
            draft = Draft(Source(data.decode()), self.path)
        except (FileRefused, UnicodeDecodeError):
            raise Faulty(read_level(self.path).errors or [Fault(1, "The file changed while it was read.")]) from None
        self.saved, self.based_on = draft.source.text, _digest(data)
        return draft

    def changed_on_disk(self) -> bool:
        """Whether saving would overwrite something that has not been seen here."""
        try:
            return _digest(read_bytes(self.path)) != self.based_on
        except FileRefused:
            return os.path.lexists(self.path)

    def save(self, text: str) -> None:
        """Raises StorageError, with the old file whole."""
        _RECOVERY.write(self.path, text.encode())
        self.saved, self.based_on = text, _digest(text.encode())
        self.discard_recovery()

    def copy_of(self, draft: Draft) -> "LevelFile":
        """Saves the draft under a new name: beside this file or, if that may not be written, in the user's folder."""
        stem, folder, needs = f"{self.path.stem}-copy", self.path.parent, []
        if self.shipped or not os.access(folder, os.W_OK):
            needs = self._needs(draft)
            folder = free_path(user_folder(), stem, "") if needs else user_folder()
        copy = LevelFile(free_path(folder, stem))
        try:
            for name in needs:
                write_atomically(folder / name, (self.path.parent / name).read_bytes())
        except OSError as error:
            raise StorageError(f"Could not copy {error.filename}: {error.strerror}.") from None
        copy.save(draft.source.text)
        self.discard_recovery()
        return copy

    def recovery(self) -> Recovery | None:
        """Raises StorageError if there is one that cannot be read."""
        path = _recovery_path(self.path)
        return _RECOVERY.read(path) if os.path.lexists(path) else None

    def keep(self, text: str) -> None:
        """Brings the recovery draft up to date, in the background."""
        if self._writing:
            self._writing.cancel()
        self._writing = self._writer.submit(self._keep, None if text == self.saved else text)

    def keep_now(self, text: str) -> list[Path]:
        self.keep(text)
        assert self._writing
        self._writing.result()
        return [_recovery_path(self.path)] * (text != self.saved)

    def discard_recovery(self) -> None:
        self.keep_now(self.saved)

    def keeping_fault(self) -> str:
        """Why the last recovery draft could not be written, or nothing."""
        return str(self._writing.exception() or "") if self._writing and self._writing.done() else ""

    def _keep(self, text: str | None) -> None:
        path = _recovery_path(self.path)
        if text is None:
            with suppress(OSError):
                path.unlink()
        else:
            _RECOVERY.write(path, _RECOVERY.encode(Recovery(os.fsencode(self.path), text, self.based_on)))

    def _needs(self, draft: Draft) -> list[Path]:
        """The other files that the level reads, from its own folder."""
        folder = self.path.parent
        needs = [Path(name.replace("\\", "/")) for name in draft.definitions.pictures]
        if draft.level.tiled:
            parts = (".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".json", ".png")
            needs += [path.relative_to(folder) for path in folder.rglob("*") if path.suffix.lower() in parts]
        return needs + [Path(SHARED_FILE)] * (folder / SHARED_FILE).is_file()
