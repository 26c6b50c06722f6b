"""The player's settings, as versioned JSON. They are read before the first frame, so this module imports little."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from itertools import count
from pathlib import Path
from typing import Any

from game.ai.styles import STYLES
from game.folders import home
from game.names import did_you_mean, keyword

VERSION = 1
MAX_BYTES = 2**16
PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.5, "instant": 0.0}
OPPONENTS = tuple(STYLES)
SCALES, VOLUMES = range(100, 201), range(101)
_ALLOWED: dict[str, Sequence[object]] = {
    "interface_scale": SCALES,
    "animation_speed": tuple(PACES),
    "effects_volume": VOLUMES,
    "ambience_volume": VOLUMES,
    "music_volume": VOLUMES,
    "opponent": OPPONENTS,
}


@dataclass(frozen=True)
class Settings:
    interface_scale: int = 100  # percent, as are the volumes
    full_screen: bool = False
    reduced_motion: bool = False
    animation_speed: str = "normal"
    effects_volume: int = 80
    ambience_volume: int = 60
    music_volume: int = 50
    opponent: str = "normal"
    rewind_allowed: bool = True
    auto_end_turn: bool = True
    edge_scrolling: bool = False
    keys: Mapping[str, Sequence[str]] = field(default_factory=dict)  # only the actions that were rebound

    @property
    def pace(self) -> float:
        """What to multiply an animation's length by; 0 when animations are instant."""
        return PACES[self.animation_speed]


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings() -> tuple[Settings, str]:
    """The settings, with defaults for whatever cannot be used, and a message about that or else nothing."""
    settings, faults = _read(settings_path())
    if not faults:
        return settings, ""
    return settings, f"{settings_path()}: {' '.join(faults[:3])} Defaults are used instead, and the file is kept."


def save_settings(settings: Settings) -> str:
    """Returns a message for the player, or nothing if all went as usual. A faulty file is set aside, not replaced."""
    from game.storage.atomic import write_atomically

    path, message = settings_path(), ""
    try:
        if path.is_file() and _read(path)[1]:
            kept = next(name for n in count(1) if not (name := path.with_name(f"settings-kept-{n}.json")).exists())
            path.rename(kept)
            message = f"The settings file that could not be used is kept as {kept}."
        write_atomically(path, json.dumps({"version": VERSION, **asdict(settings)}, indent=2).encode() + b"\n")
    except OSError as error:
        return f"The settings cannot be saved to {path} ({error.strerror}). They hold until you quit."
    return message


def _read(path: Path) -> tuple[Settings, list[str]]:
    try:
        stored = _table(path)
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), []
    except OSError as error:
        return Settings(), [f"It cannot be read ({error.strerror})."]
    except json.JSONDecodeError as error:
        return Settings(), [f"Line {error.lineno} is not JSON ({error.msg})."]
    except (UnicodeError, RecursionError):
        return Settings(), ["It is not a settings file."]
    except ValueError as error:
        return Settings(), [str(error)]
    faults = {name: fault for name, value in stored.items() if (fault := _fault(name, value))}
    return Settings(**{name: value for name, value in stored.items() if name not in faults}), list(faults.values())


def _table(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"It is larger than {MAX_BYTES // 1024} kB.")
    stored = json.loads(data)
    if not isinstance(stored, dict):
        raise ValueError("It is not a settings file.")
    stored = {keyword(name): _tidied(value) for name, value in stored.items()}
    if (version := stored.pop("version", VERSION)) != VERSION:
        other = type(version) is int
        raise ValueError("It is from another version of the game." if other else f'"version" must be {VERSION}.')
    return stored


def _tidied(value: object) -> object:
    """Words are spelt as freely as in a level, and 150.0 is 150."""
    match value:
        case str():
            return keyword(value)
        case float() if value.is_integer():
            return int(value)
        case dict():
            return {keyword(action): _key_names(keys) for action, keys in value.items()}
    return value


def _key_names(keys: object) -> object:
    return [key.lower() if isinstance(key, str) else key for key in keys] if isinstance(keys, list) else keys


def _fault(name: str, value: object) -> str:
    names = [each.name for each in fields(Settings)]
    if name not in names:
        return f'There is no setting "{name[:40]}".{did_you_mean(name, names)}'
    if name == "keys":
        listed = isinstance(value, dict) and all(
            isinstance(keys, list) and all(isinstance(key, str) for key in keys) for keys in value.values()
        )
        return "" if listed else '"keys" must give a list of keys for each action.'
    allowed = _ALLOWED.get(name, (True, False))
    if type(value) is type(allowed[0]) and value in allowed:
        return ""
    if isinstance(allowed, range):
        return f'"{name}" must be a whole number from {allowed[0]} to {allowed[-1]}.'
    return f'"{name}" must be one of {", ".join(json.dumps(each) for each in allowed)}.'
