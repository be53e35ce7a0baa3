"""Speaks with the Kokoro model, and says when each phoneme sounds."""

import json
import re
from pathlib import Path

import espeakng_loader
import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download
from phonemizer.backend import EspeakBackend
from phonemizer.backend.espeak.wrapper import EspeakWrapper

from tools.voices.cast import Voice
from tools.voices.takes import RATE, Take, joined

MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
_DURATIONS = "/encoder/Clip_output_0"
"""The tensor that holds each phoneme's length. The published graph works it out but does not return it."""
_FEWEST_WORDS = 3
_LEAD = 0.06
"""Seconds by which the sound runs ahead of those lengths."""


def _breaths(words: str) -> list[str]:
    """The model runs sentences together, which spoils a joke; but it slurs a very short one that stands alone."""
    breaths: list[str] = []
    for sentence in re.split(r"(?<=[.!?]) ", words):
        if breaths and min(len(sentence.split()), len(breaths[-1].split())) < _FEWEST_WORDS:
            breaths[-1] += f" {sentence}"
        else:
            breaths.append(sentence)
    return breaths


class Kokoro:
    def __init__(self, voices: Path, threads: int) -> None:
        self._voices = voices
        tokenizer = Path(hf_hub_download(MODEL, "tokenizer.json")).read_text(encoding="utf-8")
        self._tokens: dict[str, int] = json.loads(tokenizer)["model"]["vocab"]
        model = onnx.load(hf_hub_download(MODEL, "onnx/model.onnx"))
        model.graph.output.append(onnx.ValueInfoProto(name=_DURATIONS))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options)
        EspeakWrapper.set_library(espeakng_loader.get_library_path())
        EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
        self._readers: dict[str, EspeakBackend] = {}

    def phonemes(self, words: str, accent: str) -> str:
        if accent not in self._readers:
            self._readers[accent] = EspeakBackend(accent, preserve_punctuation=True, with_stress=True)
        (read,) = self._readers[accent].phonemize([words], strip=True)
        return "".join(each for each in read.replace("r", "ɹ").replace("ɹɹ", "ɹ") if each in self._tokens)

    def say(self, words: str, voice: Voice) -> Take:
        return joined([self._breath(each, voice).trimmed() for each in _breaths(words)])

    def _breath(self, words: str, voice: Voice) -> Take:
        phonemes = f"${self.phonemes(words, voice.accent)}$"
        # Playing a take faster raises its pitch, so it is spoken that much more slowly first.
        faster = 2 ** (voice.pitch / 12)
        inputs = {
            "input_ids": np.array([[self._tokens[each] for each in phonemes]]),
            "style": self._style(voice, len(phonemes) - 2),
            "speed": np.array([voice.speed / faster], np.float32),
        }
        samples, durations = (each.ravel() for each in self._session.run(None, inputs))
        ends = np.cumsum(durations) / durations.sum() * len(samples) / RATE - _LEAD
        return Take(samples, phonemes, ends).played(faster, voice.quaver)

    def _style(self, voice: Voice, length: int) -> np.ndarray:
        """A voice's file has a row for each length of utterance."""
        rows = [
            np.fromfile(self._voices / f"{name}.bin", np.float32).reshape(-1, 1, 256)[length]
            for name in voice.blend
        ]
        return np.average(rows, axis=0, weights=list(voice.blend.values())).astype(np.float32)
