"""What the number that a `share` rule gives may stand for."""

from collections.abc import Container

from pokerdsl.dsl.ir.program import Program, Region
from pokerdsl.dsl.lower.rules import ZERO_SCORE

LEAST_LOW = 1 << 28
_LEAST_HAND = 1 << 24
_ABOVE_ALL_HANDS = 10**10


def score_in(claim: int) -> int:
    """A rule's numbers are moved up, to leave room for those below zero."""
    return claim - ZERO_SCORE if claim > ZERO_SCORE // 2 else claim


def hand_in(claim: int) -> int:
    """A rule may put some hands above others by adding multiples of what no hand's strength reaches."""
    return claim if claim < 0 else score_in(claim) % _ABOVE_ALL_HANDS


def is_hand(claim: int, lookup: Container[int]) -> bool:
    return hand_in(claim) >= _LEAST_HAND and hand_in(claim) in lookup


def way_titles(program: Program) -> Region:
    """Where the library notes what each way of winning is called."""
    return next(r for r in program.regions if r.internal and r.name.partition("#")[0] == "way_name")
