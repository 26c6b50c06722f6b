"""Synthesises every sound, sets its loudness, and stores it as Ogg Vorbis. The encoder is in the `bake` extra."""

import importlib
import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.bake import SourceError
from game.bake.sound_ambience import AMBIENCES
from game.bake.sound_effects import effects
from game.bake.sound_music import TUNES, perform
from game.bake.sound_synth import RATE, Wave, band, in_room, shaped
from game.ui.sound import FOLDER

AMBIENCE_DECIBELS, HIGHEST_PEAK = -25, 0.8
MUSIC_DECIBELS = {"title": -15, "camp": -15, "battle": -20}  # steps and bowstrings are to be heard over it


def bake() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, wave in sounds():
        _store(FOLDER / f"{name}.ogg", wave)


def sounds() -> Iterator[tuple[str, Wave]]:
    for name, (decibels, wave) in effects().items():
        roomy = in_room(band(np.pad(wave, (RATE // 200, RATE // 4)), 35, 14000), 0.25, 0.3)
        yield name, _levelled(shaped(roomy, 0.003, 100), decibels)
    for name, make in AMBIENCES.items():
        yield f"ambience_{name}", _levelled(make(), AMBIENCE_DECIBELS)
    for name, tune in TUNES.items():
        yield f"music_{name}", _levelled(perform(tune), MUSIC_DECIBELS[name])


def _levelled(wave: Wave, decibels: float) -> Wave:
    """Loudness is that of the loudest tenth of a second."""
    energy, span = np.cumsum((wave**2).reshape(len(wave), -1).mean(axis=1)), RATE // 10
    loudest = np.sqrt((energy[span:] - energy[:-span]).max() / span)
    return np.asarray(wave * min(10 ** (decibels / 20) / loudest, HIGHEST_PEAK / abs(wave).max()))


def _store(path: Path, wave: Wave) -> None:
    try:
        soundfile = importlib.import_module("soundfile")
    except ImportError as error:
        raise SourceError("Baking sound needs an encoder: pip install -e '.[bake]'") from error
    data = io.BytesIO()
    with soundfile.SoundFile(data, "w", RATE, wave.ndim, format="OGG", compression_level=0.7) as file:
        # The encoder overflows its stack if it is given minutes at once.
        for start in range(0, len(wave), RATE):
            file.write(wave[start : start + RATE])
    data.seek(0)
    # Each Ogg file gets a random serial number, which would make every bake look like a change.
    if not path.exists() or not np.array_equal(soundfile.read(path)[0], soundfile.read(data)[0]):
        path.write_bytes(data.getvalue())
