"""Shows that `replay` streams: `python -m benchmarks.histories [HANDS]`.

For each format the command replays a history and one ten times as long. The longer may take eleven times the
CPU time, and a tenth more memory at its peak.
"""

import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import pokerdsl
from benchmarks.commands import median_costs
from pokerdsl.runtime.histories.recorder import record_to

_HANDS, _ROUNDS, _DIFFERENT_HANDS = 2000, 3, 200
_MOST_TIME, _MOST_MEMORY = 11, 1.1
_POKERSTARS = Path(__file__).parents[1] / "tests/runtime/histories/samples/pokerstars.txt"
_FORMATS = {"PHH": "hands.phhs", "log": "hands.jsonl", "PokerStars": "hands.txt"}


def main() -> int:
    hands = int(sys.argv[1]) if len(sys.argv) > 1 else _HANDS
    print(f"{'':12}{f'{hands:,} hands':>20}{f'{10 * hands:,} hands':>20}{'time':>8}{'memory':>8}")
    with tempfile.TemporaryDirectory() as folder:
        met = [_compare(title, Path(folder) / name, hands) for title, name in _FORMATS.items()]
    return int(not all(met))


def _compare(title: str, path: Path, hands: int) -> bool:
    top, samples = _samples(path)
    files = [path.with_stem(str(count)) for count in (hands, 10 * hands)]
    for file in files:
        with file.open("w", encoding="utf-8") as out:
            out.write(top)
            out.writelines(_numbered(islice(cycle(samples), int(file.stem)), path.suffix))
    short, long = median_costs(_ROUNDS, *(("replay", file) for file in files))
    time, memory = long.cpu / short.cpu, long.megabytes / short.megabytes
    met = time <= _MOST_TIME and memory <= _MOST_MEMORY
    costs = "".join(f"{f'{each.cpu:.1f} s, {each.megabytes:.1f} MB':>20}" for each in (short, long))
    print(f"{title:12}{costs}{time:8.1f}{memory:8.2f}" + "  MISSED" * (not met), flush=True)
    return met


def _samples(path: Path) -> tuple[str, list[str]]:
    """What a file starts with, and hands to repeat after it."""
    if path.suffix == ".txt":
        return "", [f"{hand}\n\n" for hand in _POKERSTARS.read_text(encoding="utf-8").split("\n\n\n")]
    players = [pokerdsl.Player(f"Bot {seat}", "random", reserve=None) for seat in range(6)]
    session = pokerdsl.Session(pokerdsl.load("holdem", 6), players, seed=1)
    record_to(path, session)
    session.play(_DIFFERENT_HANDS)
    if path.suffix == ".phhs":
        return "", [hand.partition("\n")[2] + "\n" for hand in path.read_text().split("\n\n")]
    header, *lines = path.read_text().splitlines(keepends=True)
    return header, lines


def _numbered(hands: Iterator[str], suffix: str) -> Iterator[str]:
    return (f"[{number}]\n" * (suffix == ".phhs") + hand for number, hand in enumerate(hands, 1))


if __name__ == "__main__":
    sys.exit(main())
