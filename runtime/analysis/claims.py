"""What the number that a `share` rule gives may stand for."""

from functools import lru_cache

from pokerdsl.dsl.ir.program import Program, RankingSpec, Region
from pokerdsl.dsl.lower.rules import ZERO_SCORE
from pokerdsl.runtime.rankings.tables import tables

LEAST_LOW = 1 << 28
_LEAST_HAND = 1 << 24
_ABOVE_ALL_HANDS = 10**10


def score_in(claim: int) -> int:
    """A rule's numbers are moved up, to leave room for those below zero."""
    return claim - ZERO_SCORE if claim > ZERO_SCORE // 2 else claim


def hand_in(claim: int) -> int:
    """A rule may put some hands above others by adding multiples of what no hand's strength reaches."""
    return claim if claim < 0 else score_in(claim) % _ABOVE_ALL_HANDS


def is_hand(claim: int, program: Program) -> bool:
    return hand_in(claim) >= _LEAST_HAND and hand_in(claim) in _values_of(tuple(program.rankings))


@lru_cache(maxsize=32)
def _values_of(rankings: tuple[RankingSpec, ...]) -> frozenset[int]:
    lookup, starts = tables(rankings)
    return frozenset(lookup[min(starts.values(), default=0) :])


def way_titles(program: Program) -> Region:
    """Where the library notes what each way of winning is called."""
    return next(r for r in program.regions if r.internal and r.name.partition("#")[0] == "way_name")
