"""How `simulate` grows with the number of hands, and what a second process gains. It needs two idle cores.

    python -m benchmarks.scaling [BOTS HANDS]

Each figure is the median of five runs of the whole command, taken in turn. It exits with 1 if a target is missed.
"""

import sys

from benchmarks.commands import median_costs

ROUNDS = 5


def measure(bots: str, hands: int) -> bool:
    def command(hands: int, jobs: int) -> tuple[object, ...]:
        return "simulate", "holdem", "--seats", 6, "--bots", bots, "--hands", hands, "--jobs", jobs

    median_costs(1, command(1, 1))
    few, many, shared = median_costs(ROUNDS, command(hands // 10, 1), command(hands, 1), command(hands, 2))
    longer, larger, gain = (
        many.wall / few.wall,
        many.megabytes / few.megabytes,
        many.wall / shared.wall,
    )
    met = longer <= 11 and larger <= 1.1 and gain >= 1.7
    print(f"{hands:,} hands of {bots}: {many.wall:.1f} s, {many.megabytes:.0f} MB{'' if met else '  MISSED'}")
    print(
        f"  against a tenth as many: {longer:.1f} times the time (at most 11), {larger:.2f} the memory (1.1)"
    )
    print(f"  two jobs: {shared.wall:.1f} s, {gain:.2f} times as fast (at least 1.7)", flush=True)
    return met


if __name__ == "__main__":
    sys.exit(not measure(*(sys.argv[1], int(sys.argv[2])) if sys.argv[2:] else ("random", 30_000_000)))
