"""Finds wrong notes by rule, before anything is rendered."""

from collections.abc import Iterator, Sequence

from tools.music.score import Note, Score

_LEAST_IN_CHORD = 0.65
"""The share of a line's time that must be spent on notes of the chord."""


def _clashes(score: Score, line: Sequence[Note]) -> Iterator[str]:
    in_chord = 0.0
    for note, following in zip(line, [*line[1:], line[-1]], strict=True):
        chord, tone = score.chord_under(note), note.key % 12
        where = f"at beat {note.start % score.beats + 1:g} of bar {note.start // score.beats + 1:g}"
        if tone in chord.tones:
            in_chord += note.length
        elif tone not in chord.scale and (note.length > 1 or not 0 < abs(following.key - note.key) <= 2):
            yield f"the note {where} is outside the scale, and does not resolve"
        elif note.length >= 1 and (tone - 1) % 12 in chord.tones:
            yield f"the note {where} is held a semitone above the chord"
        last = score.chord_at(note.start + note.length - 0.75)
        if last.start > chord.start and tone not in last.tones and (tone - 1) % 12 in last.tones:
            yield f"the note {where} is held into a chord that it clashes with"
    if in_chord < _LEAST_IN_CHORD * sum(note.length for note in line):
        yield "too little of it is in the chords"


def faults(score: Score, notes: dict[str, list[Note]]) -> list[str]:
    found = [
        f"the {kind} of {passage.name}: {clash}"
        for passage in score.passages
        for kind, line in passage.lines.items()
        for clash in _clashes(score, line)
    ]
    for name, played in notes.items():
        lowest, highest = score.parts[name].compass
        if not played:
            found.append(f"{name} never plays")
        if outside := sorted({note.key for note in played if not lowest <= note.key <= highest}):
            found.append(f"{name} cannot reach {outside}")
    return found
