import time

import numpy as np
import pygame
import pytest

from game.bake.sound_music import TUNES
from game.grid.terrain import THEMES
from game.rules.spells import SPELLS
from game.storage.settings import Settings
from game.ui import sound

FILES = sorted(path.stem for path in sound.FOLDER.glob("*.ogg"))
LOOPS = [f"ambience_{theme}" for theme in THEMES] + [f"music_{tune}" for tune in TUNES]


@pytest.fixture
def mixer():
    sound.stop()
    sound.start()
    yield
    sound.stop()


def samples(name):
    return pygame.sndarray.array(pygame.mixer.Sound(sound.FOLDER / f"{name}.ogg"))[:, 0] / 32768


def test_every_spell_theme_and_tune_has_a_sound_and_all_are_small():
    assert {*SPELLS, *LOOPS, "step", "hit", "crank", "dice", "button", "refuse", "victory"} <= set(FILES)
    assert sum(path.stat().st_size for path in sound.FOLDER.iterdir()) < 5 * 2**20


def test_effects_are_audible_do_not_clip_and_start_and_end_in_silence(mixer):
    for name in set(FILES) - set(LOOPS):
        wave = samples(name)
        assert 0.1 < abs(wave).max() < 0.9, name
        assert max(abs(wave[0]), abs(wave[-1]), abs(wave.mean())) < 0.002, name


@pytest.mark.parametrize("name", LOOPS)
def test_loops_have_no_seam(mixer, name):
    wave = samples(name)
    assert 0.1 < abs(wave).max() < 0.9
    assert abs(wave[0] - wave[-1]) < 0.01
    assert 0.25 < wave[:22050].std() / wave[-22050:].std() < 4


@pytest.mark.parametrize("theme", THEMES)
def test_an_ambience_bends_no_more_at_its_seam_than_elsewhere(mixer, theme):
    loop = pygame.mixer.Sound(sound.FOLDER / f"ambience_{theme}.ogg")
    sound.mend_seam(loop)
    wave = pygame.sndarray.array(loop).astype(int)
    bends = abs(np.diff(np.concatenate([wave[-2000:], wave[:2000]]), 2, axis=0))
    assert bends[1997:2001].max() <= 2 * np.percentile(bends, 99)


@pytest.mark.parametrize("tune", TUNES.values(), ids=TUNES)
def test_each_bar_is_full_and_has_a_chord(tune):
    assert [len(bar) for bar in tune.melody.split()] == [len(tune.picking)] * len(tune.chords.split())


def test_what_was_asked_for_before_the_mixer_opened_starts_with_it(mixer):
    sound.stop()
    sound.music("title")
    sound.start()
    assert pygame.mixer.music.get_busy()
    sound.music(None)
    assert not pygame.mixer.music.get_busy()


def test_volumes_are_separate(mixer):
    sound.set_volumes(Settings(effects_volume=100, music_volume=0))
    sound.music("camp")
    sound.play("victory")
    playing = [each for n in range(16) if (each := pygame.mixer.Channel(n).get_sound())]
    assert [each.get_volume() for each in playing] == [1]
    assert pygame.mixer.music.get_volume() == 0


def test_an_effect_is_heard_every_time_but_not_twice_at_once(mixer):
    for _ in range(3):
        sound.play("defeat")
        sound.play("defeat")
        time.sleep(0.05)
    assert 3 <= sum(pygame.mixer.Channel(n).get_busy() for n in range(16)) < 6


def test_with_no_audio_device_all_is_silent(monkeypatch):
    sound.stop()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    sound.start()
    sound.play("hit")
    sound.ambience("cave")
    sound.music("battle")
    sound.pause(True)
    sound.set_volumes(Settings())
    assert pygame.mixer.get_init() is None
    sound.stop()
