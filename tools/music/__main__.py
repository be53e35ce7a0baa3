"""Renders the music and the ambience: ``python -m tools.music [NAME...]``, from the project's root.

A name is a piece, a folder of pieces, a loop, or ``ambience``. With none, everything is made.

Needs, beyond the game's own: ``pip install scipy pyfluidsynth pyloudnorm``, and Debian's ``libfluidsynth3``,
``vorbis-tools`` and ``musescore-general-soundfont-small``. Set SOUNDFONT if MuseScore General is elsewhere.
"""

import sys
from pathlib import Path

from tools.music import ambience, studio
from tools.music.arranger import arrange
from tools.music.band import perform
from tools.music.proofreader import faults
from tools.music.score import SCORES, read

_ASSETS = Path(__file__).parents[2] / "frontends/desktop/assets"
_MUSIC_LUFS = -22


def main(names: set[str]) -> None:
    pieces = {path: {path.stem, path.parent.name} for path in sorted(SCORES.glob("*/*.toml"))}
    if unknown := names.difference(*pieces.values(), ambience.LOOPS, ["ambience"]):
        sys.exit(f"There is no piece, folder or loop called {', '.join(sorted(unknown))}.")
    for path, known_as in pieces.items():
        if not names or names & known_as:
            score = read(path)
            notes = arrange(score)
            if found := faults(score, notes):
                sys.exit("\n".join(f"{path.stem}: {fault}" for fault in found))
            target = _ASSETS / "music" / path.parent.name / f"{path.stem}.ogg"
            print(studio.publish(perform(score, notes), _MUSIC_LUFS, target), flush=True)
    for name, (lufs, make) in ambience.LOOPS.items():
        if not names or names & {name, "ambience"}:
            print(studio.publish(make(), lufs, _ASSETS / "ambience" / f"{name}.ogg", loop=True), flush=True)


if __name__ == "__main__":
    main(set(sys.argv[1:]))
