"""The loop that is compiled together with a game's emitted code to score many grids."""

from pokerdsl.dsl.ir.slots import FUEL
from pokerdsl.dsl.limits import BUDGET
from pokerdsl.runtime.kernels import Cells, Lookup

# The job of `score_rows`.
ROW = 0
STOP = 1
WIDTH = 2
ADDRESSES = 3
"""From here, the address of the cell that each column of a row fills."""


def score(s: Cells, T: Cells, R: Lookup) -> int:
    raise NotImplementedError("a driver runs only in a game's namespace")


def score_rows(s: Cells, T: Cells, R: Lookup, job: Cells, cards: Cells, rows: Lookup, scores: Cells) -> int:
    """`cards` starts with what an empty cell holds. After a fault, `job[ROW]` is the row that caused it."""
    width = job[WIDTH]
    while job[ROW] < job[STOP]:
        for column in range(width):
            s[job[ADDRESSES + column]] = cards[rows[job[ROW] * width + column] + 1]
        s[FUEL] = BUDGET
        scores[job[ROW]] = score(s, T, R)
        job[ROW] += 1
    return 0
