"""How `simulate` grows with the number of hands, and what a second process gains. It needs two idle cores.

    python -m benchmarks.scaling [BOTS HANDS]

Each figure is the median of five runs of the whole command, taken in turn. It exits with 1 if a target is missed.
"""

import sys
from statistics import median

from benchmarks.commands import Cost, cost

ROUNDS = 5


def measure(bots: str, hands: int) -> bool:
    def run(hands: int, jobs: int) -> Cost:
        return cost("simulate", "holdem", "--seats", 6, "--bots", bots, "--hands", hands, "--jobs", jobs)

    run(1, 1)
    rounds = [(run(hands // 10, 1), run(hands, 1), run(hands, 2)) for _ in range(ROUNDS)]
    few, many, shared = (Cost(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True))
    longer, larger, gain = (
        many.seconds / few.seconds,
        many.megabytes / few.megabytes,
        many.seconds / shared.seconds,
    )
    met = longer <= 11 and larger <= 1.1 and gain >= 1.7
    print(
        f"{hands:,} hands of {bots}: {many.seconds:.1f} s, {many.megabytes:.0f} MB{'' if met else '  MISSED'}"
    )
    print(
        f"  against a tenth as many: {longer:.1f} times the time (at most 11), {larger:.2f} the memory (1.1)"
    )
    print(f"  two jobs: {shared.seconds:.1f} s, {gain:.2f} times as fast (at least 1.7)", flush=True)
    return met


if __name__ == "__main__":
    sys.exit(not measure(*(sys.argv[1], int(sys.argv[2])) if sys.argv[2:] else ("random", 20_000_000)))
