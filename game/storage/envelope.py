"""The versioned, checksummed JSON in which the game stores what it alone writes."""

import codecs
import os.path
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from game.storage.atomic import write_atomically

T = TypeVar("T")
P = TypeVar("P")
MAX_BYTES = 64 * 2**20
_HEAD_BYTES = 1024
Migration = Callable[[Any], Any]  # from one version's plain JSON to the next


class StorageError(Exception):
    """Its message is for the player."""


def discard(path: Path) -> None:
    """Raises StorageError."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"{path} could not be deleted: {error.strerror}.") from None


class _Head(msgspec.Struct):
    format: str
    version: int


class _Envelope(_Head):
    checksum: int
    body: msgspec.Raw


class Format(Generic[T]):
    def __init__(self, name: str, body: type[T], migrations: Mapping[int, Migration] | None = None) -> None:
        """`migrations` has one entry for each earlier version, so the present one is one more than their number."""
        self.name, self.body, self.migrations = name, body, migrations or {}
        self.marker = f"amar-tactics-{name}"
        self.version = len(self.migrations) + 1

    def encode(self, body: object) -> bytes:
        raw = msgspec.json.encode(body)
        return msgspec.json.encode(_Envelope(self.marker, self.version, zlib.crc32(raw), msgspec.Raw(raw)))

    def write(self, path: Path, data: bytes) -> None:
        """Raises StorageError, with the old file whole."""
        if len(data) > MAX_BYTES:
            raise StorageError(f"Could not write {path}: a {self.name} holds at most {MAX_BYTES >> 20} MB.")
        if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (these never raise)
            raise StorageError(f"{path} is not a file, so it is left alone. Choose another name.")
        try:
            write_atomically(path, data)
        except (OSError, ValueError, RuntimeError) as error:  # the last is a loop of links
            raise StorageError(f"Could not write {path}: {getattr(error, 'strerror', None) or error}.") from None

    def claims(self, path: Path) -> bool:
        """Whether the file is meant to be of this format, whole or not."""
        try:
            if not path.is_file():  # reading a pipe would empty it
                return False
            with path.open("rb") as file:
                start = file.read(_HEAD_BYTES).removeprefix(codecs.BOM_UTF8).lstrip()
            return start.startswith(b"{") and f'"{self.marker}"'.encode() in start
        except (OSError, ValueError):
            return False

    def read(self, path: Path) -> T:
        return self.read_part(path, self.body)

    def read_part(self, path: Path, part: type[P]) -> P:
        """Decodes only the fields that `part` has. Raises StorageError."""
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise StorageError(f"Could not read {path}: {error.strerror}.") from None
        if len(data) > MAX_BYTES:
            raise StorageError(f"{path} is over the limit of {MAX_BYTES >> 20} MB for a {self.name}.")
        try:
            return self._decode(path, data.removeprefix(codecs.BOM_UTF8), part)
        except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
            raise StorageError(f"{path} is damaged, and cannot be opened as a {self.name} ({error}).") from None

    def _decode(self, path: Path, data: bytes, part: type[P]) -> P:
        head = msgspec.json.decode(data, type=_Head)
        if head.format != self.marker or head.version < 1:
            raise StorageError(f"{path} is not a {self.name} of this game.")
        if head.version > self.version:
            raise StorageError(f"{path} is from a newer version of the game. Update the game to open it.")
        envelope = msgspec.json.decode(data, type=_Envelope)
        raw = bytes(envelope.body)
        if zlib.crc32(raw) != envelope.checksum:
            # An editor may have indented the file, or escaped its letters.
            raw = msgspec.json.encode(msgspec.json.decode(raw))
        if zlib.crc32(raw) != envelope.checksum:
            raise msgspec.DecodeError("its checksum does not match")
        for version in range(head.version, self.version):
            try:
                raw = msgspec.json.encode(self.migrations[version](msgspec.json.decode(raw)))
            except (LookupError, TypeError, AttributeError):
                raise msgspec.DecodeError(f"it is not what version {version} wrote") from None
        return msgspec.json.decode(raw, type=part)
