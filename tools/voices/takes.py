"""Finishes a spoken take: its pitch, its ends, its loudness and its lip track."""

# ruff: noqa: RUF001 (phonetic letters look like Latin ones)

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import signal

from pokerdsl.frontends.desktop.art.voices import MOUTHS_A_SECOND

RATE = 24_000
LOUDNESS = 0.1
"""The root mean square of every line's speech, leaving out its pauses."""
_STEP = RATE // 100
"""Samples in each measurement of loudness."""
_BEAT = RATE // 6
"""Samples of silence between two sentences."""
_QUAVERS_A_SECOND = 6.0
_SHAPES = {"a": "aɑæʌɐɛəɜɚh", "o": "oɔɒuʊwɹʃʒ", "m": "mbpfv"}
"""The phonemes that make each shape of the mouth. All others make "e"."""
_STRESSES, _LENGTH = "ˈˌ", "ː"
_VOWELS = "aɑæʌɐɛəɜɚoɔɒuʊiɪeᵻ"


class Take(NamedTuple):
    samples: np.ndarray
    phonemes: str
    ends: np.ndarray
    """The second at which each phoneme ends."""

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    def played(self, faster: float, quaver: float) -> "Take":
        """As from a tape that runs fast or slow, and wavers."""
        times = np.arange(int(len(self.samples) / faster)) / RATE
        turn = 2 * np.pi * _QUAVERS_A_SECOND
        places = (times + quaver * np.sin(turn * times) / turn) * faster * RATE
        # Straight lines between samples dull the treble, unless the samples are close together.
        fine = signal.resample_poly(self.samples, 8, 1)
        return Take(np.interp(places * 8, np.arange(len(fine)), fine), self.phonemes, self.ends / faster)

    def trimmed(self) -> "Take":
        levels = self._levels()
        heard = np.flatnonzero(levels > levels.max() * 0.015)
        start, stop = max(heard[0] - 3, 0) * _STEP, (heard[-1] + 7) * _STEP
        samples = self.samples[start:stop]
        from_an_end = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
        return Take(
            samples * np.minimum(1, from_an_end / (2 * _STEP)), self.phonemes, self.ends - start / RATE
        )

    def levelled(self) -> "Take":
        levels = self._levels()
        samples = self.samples * LOUDNESS / np.sqrt(np.mean(levels[levels > levels.max() * 0.1] ** 2))
        # Only the odd peak is bent, so that it does not clip once encoded.
        over = np.maximum(np.abs(samples) - 0.6, 0)
        return self._replace(samples=samples - np.sign(samples) * (over - 0.3 * np.tanh(over / 0.3)))

    def lip_track(self) -> str:
        """The phonemes choose each shape, and the loudness says when the mouth is at rest."""
        levels, sounds = self._levels(), self._sounds()
        at = np.searchsorted(self.ends, (np.arange(len(levels)) + 0.5) * _STEP / RATE).clip(
            max=len(sounds) - 1
        )
        track = ""
        for steps in np.array_split(np.arange(len(levels)), round(self.seconds * MOUTHS_A_SECOND)):
            votes: Counter[str] = Counter()
            for step in steps:
                sound = sounds[at[step]]
                shape = next((key for key, each in _SHAPES.items() if sound in each), "e")
                if shape != "m" and levels[step] < LOUDNESS * 0.12:
                    votes["."] += 1
                else:
                    # The eye looks for closed lips and for vowels, however brief.
                    votes[shape] += 6 if shape == "m" else 2 if sound in _VOWELS else 1
            track += votes.most_common(1)[0][0]
        return track[:-1] + "."

    def _sounds(self) -> list[str]:
        """The model gives time to marks and spaces too. Each is replaced by the phoneme that is heard then."""
        sounds = list(self.phonemes.replace("əʊ", "oʊ"))
        for i in reversed(range(len(sounds) - 1)):
            if sounds[i] in _STRESSES:
                sounds[i] = sounds[i + 1]
        for i in range(1, len(sounds)):
            if sounds[i] == _LENGTH or (not sounds[i].isalpha() and sounds[i - 1] not in _SHAPES["m"]):
                sounds[i] = sounds[i - 1]
        return sounds

    def _levels(self) -> np.ndarray:
        steps = self.samples[: len(self.samples) // _STEP * _STEP].reshape(-1, _STEP)
        return np.asarray(np.sqrt(np.mean(steps**2, axis=1)))


def joined(takes: Sequence[Take]) -> Take:
    samples, ends = np.zeros(0), []
    for take in takes:
        samples = np.pad(samples, (0, _BEAT if len(samples) else 0))
        ends.append(take.ends.clip(0, take.seconds) + len(samples) / RATE)
        samples = np.concatenate([samples, take.samples])
    return Take(samples, "".join(take.phonemes for take in takes), np.concatenate(ends))
