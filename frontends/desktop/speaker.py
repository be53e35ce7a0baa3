"""Plays sound effects, or stays silent where that cannot be done."""

import io
from typing import Any

from pokerdsl.frontends.desktop.art import sounds


class Speaker:
    def __init__(self) -> None:
        self._sources: dict[str, Any] = {}
        self._silent = False

    def play(self, name: str) -> None:
        if self._silent:
            return
        try:
            from pyglet import media

            driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
            if driver is None or type(driver).__name__ == "SilentDriver":
                self._silent = True
                return
            if name not in self._sources:
                self._sources[name] = media.load(
                    f"{name}.wav", io.BytesIO(sounds.effect(name)), streaming=False
                )
            self._sources[name].play()
        # Each system's driver has errors of its own, and none is worth stopping a game for.
        except Exception:
            self._silent = True
