"""Reads a score: a TOML file in ``scores/``, played on the instruments of ``orchestra.toml``.

``form`` has a line for each passage: ``"verse+2 @120: flute harp"`` is the section ``verse``, two semitones up,
at a new tempo, played by two parts. A groove of the orchestra may be named as if it were a part.

A section has ``chords``, a ``tune`` and perhaps an ``answer`` to it, in bars divided by ``|``. Chords share their
bar equally. A note is a letter (``C`` is middle C, ``c`` the octave above, ``,`` and ``'`` an octave further),
with ``#`` or ``b``, and its length in quavers if that is not 1. ``z`` is a rest and ``-`` a tie.
``~`` before a note asks for a grace note, and ``/`` for a slide.

A part ``plays`` the ``tune``, the ``answer``, a ``harmony`` under the tune, or a pattern (see ``arranger``).
"""

import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

SCORES = Path(__file__).parent / "scores"
_ORCHESTRA = tomllib.loads((Path(__file__).parent / "orchestra.toml").read_text())
_LETTERS = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11), strict=True))
_NOTE = re.compile(r"([~/]?)([A-Ga-g][#b]?[,']*|[z-])([\d.]*)")
_CHORD = re.compile(r"([A-G][#b]?)(.*)")
_PASSAGE = re.compile(r"(\w+)([+-]\d+)?(?: @(\d+))?: (.*)")


@dataclass(frozen=True)
class Note:
    """Times are in beats."""

    start: float
    length: float
    key: int
    force: float = 1.0
    ornament: str = ""


@dataclass(frozen=True)
class Chord:
    start: float
    end: float
    root: int
    intervals: tuple[int, ...]
    scale: frozenset[int]

    @property
    def tones(self) -> set[int]:
        return {(self.root + interval) % 12 for interval in self.intervals}


@dataclass(frozen=True)
class Part:
    plays: str
    bank: int
    program: int
    compass: tuple[int, int]
    touch: str
    """``struck``, ``blown`` (which swells on long notes) or ``tremolo``."""
    level: float = 0
    """Its measured loudness in the mix, in decibels above a tune's."""
    pan: float = 0
    octave: int = 0
    low: int = 53
    """The bottom of the octave in which a pattern takes its roots and chords."""
    hold: float = 0.96
    """How much of its written length a note sounds for."""
    strum: float = 0.004
    """The seconds between the notes of a chord."""
    fill: str = ""
    """The pattern for the last bar of a passage."""


@dataclass(frozen=True)
class Passage:
    name: str
    start: int
    bars: int
    tempo: int
    parts: list[str]
    lines: dict[str, list[Note]]


@dataclass(frozen=True)
class Score:
    beats: int
    swing: float
    reverb: float
    slowing: float
    """How much longer the beats have become by the last chord."""
    parts: dict[str, Part]
    passages: list[Passage]
    chords: list[Chord]

    def chord_at(self, beat: float) -> Chord:
        return next((chord for chord in self.chords if beat < chord.end), self.chords[-1])

    def chord_under(self, note: Note) -> Chord:
        """A long note that comes just before a chord belongs to it."""
        return self.chord_at(note.start + (0.5 if note.length > 1 else 0))


def _key(name: str) -> int:
    marks = name[1:]
    octave = 5 + name[0].islower() + marks.count("'") - marks.count(",")
    return 12 * octave + _LETTERS[name[0].upper()] + marks.count("#") - marks.count("b")


def _line(text: str, start: float, beats: int, bars: int, shift: int) -> list[Note]:
    notes: list[Note] = []
    if text.count("|") + 1 != bars:
        raise ValueError(f"there are not {bars} bars in {text!r}")
    for bar in text.split("|"):
        end = start + beats
        for word in bar.split():
            ornament, name, quavers = _parsed(_NOTE, word)
            length = float(quavers or 1) / 2
            if name == "-":
                notes[-1] = replace(notes[-1], length=notes[-1].length + length)
            elif name != "z":
                notes.append(Note(start, length, _key(name) + shift, ornament=ornament))
            start += length
        if start != end:
            raise ValueError(f"there are not {beats} beats in {bar!r}")
    return notes


def _parsed(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    if match := pattern.fullmatch(text):
        return match.groups("")
    raise ValueError(f"cannot read {text!r}")


def _part(instrument: str, **given: Any) -> Part:
    bank, program, lowest, highest, touch = _ORCHESTRA["instruments"][instrument]
    return Part(bank=bank, program=program, compass=(lowest, highest), **{"touch": touch, **given})


def read(path: Path) -> Score:
    data = tomllib.loads(path.read_text())
    beats, tempo, start = data.get("beats", 4), data["tempo"], 0
    parts = {name: _part(**{"instrument": name, **given}) for name, given in data["parts"].items()}
    passages, chords = [], []
    for entry in data["form"]:
        name, moved, pace, players = _parsed(_PASSAGE, entry)
        section, shift, tempo = data[name], int(moved or 0), int(pace or tempo)
        scale = frozenset((_key(note) + shift) % 12 for note in section.get("scale", data["scale"]).split())
        bars = [bar.split() for bar in section["chords"].split("|")]
        for number, symbols in enumerate(bars):
            for place, symbol in enumerate(symbols):
                root, quality = _parsed(_CHORD, symbol)
                span = (start + beats * (number + (place + i) / len(symbols)) for i in (0, 1))
                intervals = tuple(_ORCHESTRA["chords"][quality])
                chords.append(Chord(next(span), next(span), (_key(root) + shift) % 12, intervals, scale))
        playing = []
        for player in players.split():
            groove = _ORCHESTRA["grooves"].get(player, {})
            drums = {f"{player} {drum}": _part(drum, **given) for drum, given in groove.items()}
            parts |= drums
            playing += list(drums) or [player]
        lines = {
            line: _line(section[line], start, beats, len(bars), shift)
            for line in ("tune", "answer")
            if line in section
        }
        passages.append(Passage(name, start, len(bars), tempo, playing, lines))
        start += beats * len(bars)
    return Score(
        beats, data.get("swing", 0.5), data["reverb"], data.get("slowing", 0.3), parts, passages, chords
    )
