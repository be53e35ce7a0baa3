"""Records each line that has no recording, and deletes the recordings of lines that are gone.

    pip install onnx onnxruntime huggingface_hub phonemizer-fork espeakng-loader scipy soundfile
    npm pack kokoro-js && tar xzf kokoro-js-*.tgz
    python -m tools.voices --voices package/voices

Install these beside pokerdsl in an environment of their own: eSpeak and phonemizer are GPL, and the game needs
none of them. The model, Kokoro-82M (Apache-2.0), is fetched from Hugging Face, and its voices come from its
maker's npm package. After a change to cast.toml, name the speakers to record again: `--again sven lou`.
"""

import argparse
import json
from pathlib import Path

from pokerdsl.frontends.desktop.art.voices import FOLDER, INDEX
from tools.voices.cast import Line, lines

COMPRESSION = 0.88
"""From 0 to 1. This keeps all the recordings under 5 MB."""
Index = dict[str, tuple[float, str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--voices", type=Path, default=Path("package/voices"), help="the folder of Kokoro's voices"
    )
    parser.add_argument("--again", nargs="+", default=[], metavar="SPEAKER", help="record these afresh")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    wanted = lines()
    index = _pruned({name for name, line in wanted.items() if line.speaker not in args.again})
    if missing := {name: line for name, line in wanted.items() if name not in index}:
        if not args.voices.is_dir():
            parser.error(f"{len(missing)} lines need recording, but there are no voices in {args.voices}")
        _record(missing, index, args.voices, args.threads)


def _pruned(keep: set[str]) -> Index:
    FOLDER.mkdir(parents=True, exist_ok=True)
    old = json.loads((FOLDER / INDEX).read_text(encoding="utf-8")) if (FOLDER / INDEX).exists() else {}
    index = {}
    for file in FOLDER.glob("*.ogg"):
        if file.stem in keep and file.stem in old:
            index[file.stem] = old[file.stem]
        else:
            file.unlink()
    _save(index)
    return index


def _record(missing: dict[str, Line], index: Index, voices: Path, threads: int) -> None:
    # Imported here, so that deleting needs none of the generator's packages.
    import soundfile

    from tools.voices.kokoro import Kokoro
    from tools.voices.takes import RATE

    kokoro = Kokoro(voices, threads)
    for name, line in missing.items():
        take = kokoro.say(line.respelt, line.voice).levelled()
        soundfile.write(FOLDER / f"{name}.ogg", take.samples, RATE, "VORBIS", compression_level=COMPRESSION)
        index[name] = (round(take.seconds, 2), take.lip_track())
        _save(index)
        print(f"{line.speaker}: {line.text}", flush=True)


def _save(index: Index) -> None:
    rows = ",\n".join(f'"{name}": {json.dumps(entry)}' for name, entry in sorted(index.items()))
    draft = FOLDER / f"{INDEX}.new"
    draft.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")
    draft.replace(FOLDER / INDEX)


if __name__ == "__main__":
    main()
