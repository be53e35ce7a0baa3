"""Works out the notes of every part from a score's tunes, chords and patterns.

A pattern is one bar or more, divided by ``|``, and its signs share a bar equally:

    .        a rest                      -        the note before goes on
    X x o    the chord or the drum: hard, plain, or barely touched
    1 3 5 7  those notes of the chord    8 t w f  its octave, tenth, twelfth and fifteenth
    l        the fifth below             v        the top of the chord, which makes a smooth inner line
    a        a step towards the next root

In the last bar of a piece every pattern strikes once, and holds.
"""

from collections.abc import Iterator
from dataclasses import replace

from tools.music.score import Chord, Note, Part, Passage, Score

_FORCES = {"X": 1.15, "o": 0.68}
_DEGREES = {"1": (0, 0), "3": (1, 0), "5": (2, 0), "7": (-1, 0), "l": (2, -12)}
_DEGREES |= {"8": (0, 12), "t": (1, 12), "w": (2, 12), "f": (0, 24)}
"""Which note of the chord, and how far it is moved."""
_BASS = 41
"""A part that starts below this is the bass, and marks each new chord with its root."""


def _above(low: int, tone: int) -> int:
    return low + (tone - low) % 12


def _keys(sign: str, part: Part, chord: Chord, following: Chord) -> list[int]:
    if part.compass[0] == part.compass[1]:
        return [part.compass[0]]
    if sign in _DEGREES:
        degree, move = _DEGREES[sign]
        return [_above(part.low, chord.root) + chord.intervals[degree] + move]
    if sign == "a":
        goal = _above(part.low, following.root)
        return [next((key for key in (goal - 1, goal + 2, goal - 2) if key % 12 in chord.scale), goal - 1)]
    # The bass has the root, which would only thicken a rich chord.
    tones = chord.tones - {chord.root} if len(chord.tones) > 3 else chord.tones
    voicing = sorted(_above(part.low, tone) for tone in tones)
    return voicing[-1:] if sign == "v" else voicing


def _strokes(score: Score, passage: Passage, part: Part) -> Iterator[tuple[float, float, str]]:
    """When, for how long, and which sign."""
    pattern = part.plays.replace(" ", "").split("|")
    for bar in range(passage.bars):
        signs, last = pattern[bar % len(pattern)], bar == passage.bars - 1
        if last and passage is score.passages[-1]:
            signs = "1" if part.low < _BASS else "x"
        elif last and part.fill:
            signs = part.fill.replace(" ", "")
        step = score.beats / len(signs)
        for place, sign in enumerate(signs):
            if sign not in ".-":
                rest = signs[place + 1 :]
                steps = 1 + len(rest) - len(rest.lstrip("-"))
                yield passage.start + bar * score.beats + place * step, steps * step, sign


def _accompaniment(score: Score, passage: Passage, part: Part) -> Iterator[Note]:
    for start, length, sign in _strokes(score, passage, part):
        end = start + length
        while True:
            chord = score.chord_at(start)
            new = part.low < _BASS and start == chord.start and start % score.beats
            force = _FORCES.get(sign, 0.95) * (1 if start % 1 == 0 else 0.92)
            # A note may ring on under its own chord, but not far into the next.
            ringing = min((end - start) * part.hold, chord.end - start + 0.05)
            for key in _keys("1" if new else sign, part, chord, score.chord_at(chord.end)):
                yield Note(start, ringing, key, force)
            start = chord.end
            if end - start < 1:
                break


def _second_voice(score: Score, note: Note) -> int:
    """A third or a sixth below where the chord has one; a passing note is shadowed in the scale."""
    chord = score.chord_under(note)
    choices = [note.key - drop for drop in (3, 4, 8, 9, 5, 7)]
    pool = chord.tones if note.key % 12 in chord.tones or note.length >= 1 else chord.scale
    return next((key for key in choices if key % 12 in pool), note.key - 12)


def _melody(score: Score, passage: Passage, part: Part) -> Iterator[Note]:
    line = passage.lines["answer" if part.plays == "answer" else "tune"]
    middle = sum(note.key for note in line) / len(line)
    for note in line:
        # Players lean on high notes, long notes and the first of a bar.
        force = 0.96 + 0.012 * (note.key - middle) + 0.05 * (note.length >= 1)
        force += 0.04 * (note.start % score.beats == 0)
        if part.plays == "harmony":
            note = replace(note, key=_second_voice(score, note), ornament="")
        yield replace(note, key=note.key + 12 * part.octave, length=note.length * part.hold, force=force)


def arrange(score: Score) -> dict[str, list[Note]]:
    notes: dict[str, list[Note]] = {name: [] for name in score.parts}
    for passage in score.passages:
        for name in passage.parts:
            part = score.parts[name]
            play = _melody if part.plays in ("tune", "answer", "harmony") else _accompaniment
            notes[name] += play(score, passage, part)
    return notes
