"""The parts that sounds are made of. Filters and the room work round a circle, so that a loop has no seam."""

import numpy as np
from numpy.typing import NDArray

RATE = 44100
Wave = NDArray[np.float64]


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    """Notes are numbered as in MIDI: 69 is A at 440 Hz."""
    return float(440 * 2 ** ((note - 69) / 12))


def band(wave: Wave, low: float, high: float) -> Wave:
    pitch = np.maximum(np.fft.rfftfreq(len(wave), 1 / RATE), 1e-3)
    gain = 1 / np.sqrt((1 + (low / pitch) ** 6) * (1 + (pitch / high) ** 6))
    return np.fft.irfft(np.fft.rfft(wave) * gain, len(wave))


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    wave = band(np.random.default_rng([seed, int(low), int(high)]).normal(size=round(seconds * RATE)), low, high)
    return wave / float(3 * wave.std())


def wander(seconds: float, pace: float, seed: int) -> Wave:
    """A slow random curve from 0 to 1 that ends where it began."""
    wave = noise(seconds, pace / 4, pace, seed)
    return np.asarray((wave - wave.min()) / np.ptp(wave))


def shaped(wave: Wave, attack: float, decay: float) -> Wave:
    """Rises over `attack` seconds, falls by a factor of e every `decay`, and ends at silence."""
    time = np.arange(len(wave)) / RATE
    rise = np.sin(np.minimum(time / attack, 1) * np.pi / 2) ** 2
    ending = np.minimum(1, (time[-1] - time) / (0.2 * time[-1]))
    return np.asarray(wave * rise * np.exp(-np.maximum(time - attack, 0) / decay) * ending)


def oscillator(pitch: Wave, harmonics: tuple[float, ...] = (1,)) -> Wave:
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return np.asarray(sum(weight * np.sin(n * phase) for n, weight in enumerate(harmonics, 1)))


def glide(seconds: float, start: float, end: float, harmonics: tuple[float, ...] = (1,)) -> Wave:
    return oscillator(np.geomspace(start, end, round(seconds * RATE)), harmonics)


def burst(low: float, high: float, decay: float, attack: float = 0.001) -> Wave:
    return shaped(noise(attack + 6 * decay, low, high), attack, decay)


def thump(pitch: float, decay: float) -> Wave:
    return shaped(glide(5 * decay, pitch * 1.5, pitch * 0.5, (1, 0.35, 0.12)), 0.002, decay)


def ring(pitch: float, decay: float, modes: tuple[float, ...] = (1, 2.76, 5.4)) -> Wave:
    """Something struck. The usual modes are a metal bar's."""
    time = clock(6 * decay)
    heard = [mode for mode in modes if pitch * mode < 15000]
    wave = sum(np.sin(2 * np.pi * pitch * m * time) * np.exp(-time * m**0.7 / decay) / m**0.8 for m in heard)
    return shaped(np.asarray(wave), 0.001, 10)


def knock(pitch: float, decay: float = 0.025) -> Wave:
    return mix((0, 1, ring(pitch, decay, (1, 1.58, 2.43, 3.7))), (0, 0.6, burst(pitch, pitch * 6, 0.004)))


def whoosh(seconds: float, start: float, end: float, peak: float = 0.45) -> Wave:
    """Noise whose pitch slides, made by fading from band to band."""
    along = np.linspace(0, 5, round(seconds * RATE))
    bands = (noise(seconds, pitch / 1.4, pitch * 1.4) for pitch in np.geomspace(start, end, 6))
    wave = sum(each * np.maximum(0, 1 - abs(along - n)) for n, each in enumerate(bands))
    return shaped(np.asarray(wave), seconds * peak, seconds * (1 - peak) / 2.5)


def pluck(note: float, seconds: float = 2.4, bright: float = 1) -> Wave:
    """A gut string plucked a fifth of the way along: its higher harmonics die sooner."""
    time, pitch = clock(seconds), hertz(note)
    wave = np.zeros(len(time))
    for n in range(1, min(14, int(9000 / pitch)) + 1):
        fading = np.exp(-time * (3.2 / seconds + 0.75 * (n - 1) ** 1.25 / bright))
        wave += np.sin(n * np.pi * 0.21) / n**1.35 * fading * np.sin(2 * np.pi * pitch * n * (1 + 4e-5 * n * n) * time)
    return shaped(wave, 0.004, 100)


def blown(note: float, seconds: float, harmonics: tuple[float, ...] = (1, 0.22, 0.1, 0.03)) -> Wave:
    """A wooden flute or, with more harmonics, a horn."""
    time, pitch = clock(seconds + 0.12), hertz(note)
    vibrato = 1 + 0.004 * np.minimum(time / 0.7, 1) * np.sin(2 * np.pi * 5 * time)
    breath = 0.035 * noise(seconds + 0.12, pitch * 1.5, pitch * 4)
    return shaped(oscillator(pitch * vibrato, harmonics) + breath, 0.06, 3)


def pad(notes: tuple[float, ...], seconds: float) -> Wave:
    time = clock(seconds)
    voices = (np.full(len(time), hertz(note + detune)) for note in notes for detune in (-0.05, 0.04))
    wave = sum(oscillator(voice, (1, 0.3, 0.12)) for voice in voices)
    return np.asarray(wave * np.sin(np.pi * time / seconds) ** 2 / len(notes) / 2)


def mix(*parts: tuple[float, float, Wave]) -> Wave:
    """Each part is its start in seconds, its gain and its wave."""
    whole = np.zeros(max(round(start * RATE) + len(wave) for start, _, wave in parts))
    for start, gain, wave in parts:
        whole[round(start * RATE) :][: len(wave)] += gain * wave
    return whole


def in_room(wave: Wave, seconds: float, wet: float, seed: int = 0) -> Wave:
    echo = shaped(noise(seconds, 180, 3800, seed), 0.02, seconds / 6)
    echo /= np.sqrt((echo**2).sum()) * 2.5
    return wave + wet * np.fft.irfft(np.fft.rfft(wave) * np.fft.rfft(echo, len(wave)), len(wave))


class Loop:
    """Two channels in which whatever runs past the end comes in again at the start."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.channels = np.zeros((2, round(seconds * RATE)))

    def add(self, start: float, gain: float, wave: Wave, pan: float = 0) -> None:
        places = (round(start * RATE) + np.arange(len(wave))) % self.channels.shape[1]
        for channel, side in zip(self.channels, (-1, 1), strict=True):
            channel[places] += gain * np.sqrt((1 + side * pan) / 2) * wave

    def finished(self, room: float, wet: float) -> Wave:
        return np.stack([in_room(channel, room, wet, seed) for seed, channel in enumerate(self.channels)], axis=1)
