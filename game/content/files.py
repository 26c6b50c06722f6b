"""Reading the files that a level consists of, within limits and within its folder."""

import os
import struct
from pathlib import Path

from game.content.faults import Report
from game.content.level import MAX_BYTES

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


class FileRefused(Exception):
    """Its text is the rest of a sentence that begins with the file's name."""


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        if path.is_dir():
            raise FileRefused("is a folder, not a file")
        if not path.is_file():
            raise FileRefused("is not an ordinary file" if path.exists() else "does not exist")
        with path.open("rb") as file:
            data = file.read(min(os.fstat(file.fileno()).st_size, limit) + 1)
    except OSError as error:
        raise FileRefused(f"cannot be read ({error.strerror})") from None
    if len(data) > limit:
        raise FileRefused(f"is larger than the limit of {limit // 2**20} MB")
    return data


def read_text(path: Path, report: Report) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except FileRefused as refusal:
        raise report.fatal(1, f'"{path.name or path}" {refusal}.') from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise report.fatal(line, "The file is not UTF-8. Save it again with the encoding UTF-8.") from None


def resolved(folder: Path, name: str, within: Path | None) -> Path:
    """Where `name` leads from `folder`. With `within`, no way of leaving that folder is allowed, not even a link."""
    try:
        path = Path(os.path.realpath(folder / name.replace("\\", "/")))
    except (OSError, ValueError):
        raise FileRefused("is not a possible file name") from None
    if within and (Path(name).is_absolute() or not path.is_relative_to(os.path.realpath(within))):
        raise FileRefused("is outside the level's folder. Put it there, and name it from there")
    return path


def png_size(data: bytes) -> tuple[int, int] | None:
    """Read from the header, so that a huge picture is refused without being unpacked."""
    if not data.startswith(_PNG_START) or len(data) < len(_PNG_START) + 8:
        return None
    width, height = struct.unpack_from(">II", data, len(_PNG_START))
    return width, height
