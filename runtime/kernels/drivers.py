"""Kernels that call a game's `run`. They are given the one that was emitted for the game."""

from pokerdsl.dsl.ir.slots import AMOUNT, CHOSEN
from pokerdsl.runtime.kernels import Cells, Lookup


def run(s: Cells, T: Cells, R: Lookup, out: Cells) -> int:
    raise NotImplementedError("a driver runs only in a game's namespace")


def step(s: Cells, T: Cells, R: Lookup, out: Cells, code: int, amount: int) -> int:
    """Makes a move. Gives the size of the next offers in bytes."""
    s[CHOSEN], s[AMOUNT] = code, amount
    return 8 * run(s, T, R, out)
