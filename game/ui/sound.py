"""Effects, ambience and music. Until the mixer is open, and with no audio device, all of it is silent."""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from time import monotonic

import pygame

from game.folders import ASSETS
from game.storage.settings import Settings

FOLDER = ASSETS / "sound"
_FADE_MS = 900
_SEAM_SAMPLES = 256
_SAME_SOUND_SECONDS = 0.045  # copies that start closer together than this only add up to one loud one
_DECODER = ThreadPoolExecutor(1)  # a loop takes several frames' time to decode, and an effect up to one


class _Player:
    def __init__(self) -> None:
        self.settings = Settings()
        self.theme: str | None = None
        self.tune: str | None = None
        self.open = False
        self.ambient_channel = 0  # two take turns, so that one theme fades into the next
        self.played: dict[str, float] = {}


_player = _Player()


def start() -> None:
    """Opens the device, which can take a while, and starts whatever has been asked for."""
    if _player.open:
        return
    try:
        pygame.mixer.init(44100, -16, 2, 1024)
    except (pygame.error, NotImplementedError):
        return
    pygame.mixer.set_num_channels(16)
    pygame.mixer.set_reserved(2)
    _player.open = True
    _start_ambience()
    for path in FOLDER.glob("*.ogg"):
        if not path.stem.startswith(("ambience_", "music_")):
            _DECODER.submit(_effect, path.stem)
    _start_music()


def stop() -> None:
    if _player.open:
        await_decoding()
        _effect.cache_clear()
        pygame.mixer.quit()
    _player.open, _player.theme, _player.tune = False, None, None


def await_decoding() -> None:
    """The decoder has one thread, so an empty job ends after all those before it."""
    _DECODER.submit(int).result()


def pause(paused: bool) -> None:
    if _player.open and paused:
        pygame.mixer.pause()
        pygame.mixer.music.pause()
    elif _player.open:
        pygame.mixer.unpause()
        pygame.mixer.music.unpause()


def set_volumes(settings: Settings) -> None:
    _player.settings = settings
    if _player.open:
        pygame.mixer.music.set_volume(_gain(settings.music_volume))
        if loop := pygame.mixer.Channel(_player.ambient_channel).get_sound():
            loop.set_volume(_gain(settings.ambience_volume))


def play(name: str) -> None:
    now = monotonic()  # pygame's own clock stands still without pygame.init(), which the game does not call
    if not _player.open or now < _player.played.get(name, -math.inf) + _SAME_SOUND_SECONDS:
        return
    _player.played[name] = now
    if effect := _effect(name):
        effect.set_volume(_gain(_player.settings.effects_volume))
        effect.play()


def ambience(theme: str | None) -> None:
    if theme != _player.theme:
        _player.theme = theme
        _start_ambience()


def music(tune: str | None) -> None:
    """One of "title", "battle" and "camp"."""
    if tune != _player.tune:
        _player.tune = tune
        _start_music()


def _gain(percent: int) -> float:
    return float((percent / 100) ** 1.6)  # the ear hears ratios, so a straight line would crowd the slider's low end


def _load(path: Path) -> pygame.mixer.Sound | None:
    try:
        return pygame.mixer.Sound(path)
    except (pygame.error, OSError):
        return None


@cache
def _effect(name: str) -> pygame.mixer.Sound | None:
    return _load(FOLDER / f"{name}.ogg")


def mend_seam(loop: pygame.mixer.Sound) -> None:
    """Lossy coding leaves a step where a loop's ends meet, which ticks. This bends the end to lead into the start."""
    _, _, channels = pygame.mixer.get_init() or (0, 0, 0)
    samples = memoryview(loop).cast("B").cast("h")  # type: ignore[arg-type]
    for channel in range(channels):
        wave = samples[channel::channels]
        step = wave[0] - wave[-1] - (wave[-1] - wave[-2] + wave[1] - wave[0]) // 2  # less what the slope explains
        for back in range(_SEAM_SAMPLES):
            wave[-1 - back] += step * (_SEAM_SAMPLES - back) // _SEAM_SAMPLES


def _start_ambience() -> None:
    if _player.open:
        _DECODER.submit(_fade_to, _player.theme)


def _fade_to(theme: str | None) -> None:
    pygame.mixer.Channel(_player.ambient_channel).fadeout(_FADE_MS)
    if theme and (loop := _load(FOLDER / f"ambience_{theme}.ogg")):
        mend_seam(loop)
        _player.ambient_channel ^= 1
        loop.set_volume(_gain(_player.settings.ambience_volume))
        pygame.mixer.Channel(_player.ambient_channel).play(loop, loops=-1, fade_ms=_FADE_MS)


def _start_music() -> None:
    if not _player.open:
        return
    # Loading a tune while another fades out would block until the fade is over.
    pygame.mixer.music.stop()
    if _player.tune:
        try:
            pygame.mixer.music.load(FOLDER / f"music_{_player.tune}.ogg")
        except (pygame.error, OSError):
            return
        pygame.mixer.music.set_volume(_gain(_player.settings.music_volume))
        pygame.mixer.music.play(loops=-1, fade_ms=_FADE_MS)
