"""Reads the offers that `run` leaves in `out`. An odd code takes an amount, and its least and its most follow it.

A driver's namespace has only what its own file names, so one that imports from here imports `after` too.
"""

from pokerdsl.runtime.kernels import Cells


def after(out: Cells, at: int) -> int:
    """Where the next offer begins."""
    return at + 1 + 2 * (out[at] & 1)


def least_amount(out: Cells, at: int) -> int:
    return out[at + 1] if out[at] & 1 else 0


def count_offers(out: Cells, offered: int) -> int:
    at = count = 0
    while at < offered:
        at = after(out, at)
        count += 1
    return count


def nth_offer(out: Cells, number: int) -> int:
    """Where it begins."""
    at = 0
    for _ in range(number):
        at = after(out, at)
    return at


def same_offer(out: Cells, a: int, b: int) -> bool:
    return out[a] == out[b] and (out[a] & 1 == 0 or (out[a + 1] == out[b + 1] and out[a + 2] == out[b + 2]))
