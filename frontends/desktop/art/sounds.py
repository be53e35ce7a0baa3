"""Sound effects, made from noise and sine waves."""

import io
import wave
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

_RATE = 44_100
Samples = NDArray[np.float64]


def _times(seconds: float) -> Samples:
    return np.arange(int(seconds * _RATE), dtype=np.float64) / _RATE


def _swish(seconds: float, pitch: float) -> Samples:
    t = _times(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(len(t)).normal(size=len(t)))
    band = np.exp(-(np.log((np.fft.rfftfreq(len(t), 1 / _RATE) + 1) / pitch) ** 2))
    return np.asarray(np.fft.irfft(spectrum * band, len(t)) * np.sin(np.pi * (t / seconds) ** 0.45) ** 2)


def _ring(seconds: float, *pitches: float) -> Samples:
    t = _times(seconds)
    tone = np.sum([np.sin(2 * np.pi * pitch * t) / (i + 1) for i, pitch in enumerate(pitches)], axis=0)
    return np.asarray(tone * np.exp(-6 * t / seconds) * np.minimum(1, t * 2000))


def _mixed(notes: Iterable[tuple[float, Samples]]) -> Samples:
    placed = [np.pad(samples, (int(at * _RATE), 0)) for at, samples in notes]
    length = max(map(len, placed))
    return np.asarray(np.sum([np.pad(each, (0, length - len(each))) for each in placed], axis=0))


def _clinks(*moments: float) -> Samples:
    return _mixed(
        (at, _ring(0.05, 3100 + 370 * (i * 3 % 4), 4900, 7300) * 0.9**i) for i, at in enumerate(moments)
    )


_EFFECTS: dict[str, tuple[float, Callable[[], Samples]]] = {
    "card": (0.25, lambda: _swish(0.09, 3200)),
    "fold": (0.18, lambda: _swish(0.22, 1500)),
    "shuffle": (
        0.2,
        lambda: _mixed((0.5 * (i / 26) ** 0.8, _swish(0.025, 2400 + 40 * i)) for i in range(26)),
    ),
    "chips": (0.25, lambda: _clinks(0, 0.045, 0.075)),
    "rake": (0.28, lambda: _clinks(0, 0.05, 0.08, 0.14, 0.17, 0.22, 0.29, 0.32, 0.4)),
    "check": (0.4, lambda: _mixed((at, _ring(0.08, 170, 390, 820)) for at in (0, 0.13))),
    "turn": (0.14, lambda: _mixed([(0, _ring(0.4, 784, 1568)), (0.09, _ring(0.5, 1047, 2094))])),
    "win": (
        0.2,
        lambda: _mixed((0.09 * i, _ring(0.7, f, 2 * f)) for i, f in enumerate((523, 659, 784, 1047))),
    ),
}
"""How loud each is, and how it is made."""
NAMES = tuple(_EFFECTS)


def effect(name: str) -> bytes:
    """As a WAV file."""
    loudness, make = _EFFECTS[name]
    samples, file = make(), io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, _RATE, 0, "NONE", ""))
        out.writeframes((samples / np.abs(samples).max() * loudness * 32767).astype("<i2").tobytes())
    return file.getvalue()
