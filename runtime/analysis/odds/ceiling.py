"""The best hand that a player can still end with, in each way of winning."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pokerdsl.runtime.analysis.odds.felt import Cells
from pokerdsl.runtime.analysis.odds.finish import Finish
from pokerdsl.runtime.analysis.odds.situation import Situation

_COUNTING_WORK = 130_000
_SEARCHING_WORK = 60_000
_CLIMBS = 2
"""From each family of starting points."""

Filling = tuple[int, ...]


class Peak(NamedTuple):
    claim: int
    state: Cells
    """One in which the player has it."""


def ceilings(situation: Situation, ways: int) -> tuple[list[Peak], bool]:
    """Also gives whether every finish was tried."""
    finish = Finish(situation)
    search = _Search(situation, finish, ways)
    if exact := not finish.loose and finish.outline.work_to_try_all() <= _COUNTING_WORK:
        for filling in finish.outline.every_filling():
            search.claim(filling, 0)
    else:
        search.climb_from_kits()
    peaks = [Peak(claim, finish.outline.filled(filling)[:]) for claim, filling in search.best]
    return peaks, exact and finish.steady


class _Search:
    """Swapping one card at a time never gets from trips to a straight flush, so it starts from likely hands."""

    def __init__(self, situation: Situation, finish: Finish, ways: int) -> None:
        self._situation, self._finish = situation, finish
        self._pool = [*finish.loose, *situation.unseen]
        self._claims: dict[Filling, tuple[int, ...]] = {}
        self.best: list[tuple[int, Filling]] = [(-1, tuple(self._pool[: len(finish.outline.gaps)]))] * ways

    def claim(self, filling: Filling, way: int) -> int:
        if filling not in self._claims:
            claims = self._finish.outline.claims(filling) if self._finish.allows(filling) else ()
            self._claims[filling] = claims
            for at, claim in enumerate(claims[: len(self.best)]):
                if claim > self.best[at][0]:
                    self.best[at] = claim, filling
        return self._claims[filling][way] if way < len(self._claims[filling]) else -2

    def climb_from_kits(self) -> None:
        felt, ways = self._situation.felt, range(len(self.best))
        families = [
            list(dict.fromkeys(start for kit in kits for start in self._starts(kit))) for kits in self._kits()
        ]
        ranked = [
            (way, sorted(starts, key=lambda start: -self.claim(start, way)))
            for starts in families
            for way in ways
        ]
        stop = felt.work + _SEARCHING_WORK
        for way in ways:
            self._climb(self.best[way][1], way)
        for place in range(_CLIMBS):
            for way, starts in ranked:
                if place < len(starts) and felt.work < stop:
                    self._climb(starts[place], way)

    def _kits(self) -> list[list[list[int]]]:
        """Three families: runs in one suit, cards of one rank, and runs in any suits."""
        attributes = self._situation.felt.program.deck.attributes
        blank = [-1] * len(self._situation.names)
        ranks, suits = attributes.get("rank", blank), attributes.get("suit", blank)
        by_rank = defaultdict[int, list[int]](list)
        for card in self._pool:
            by_rank[ranks[card]].append(card)
        known = {ranks[card] for card in self._situation.held.difference(self._finish.loose)}
        order = sorted({rank for rank in ranks if rank >= 0})
        # The highest rank comes first too, as an ace does in the lowest run.
        ladder = order[-1:] + order
        runs = [ladder[at : at + 5] for at in range(max(1, len(ladder) - 4))]
        return [
            [
                [card for rank in run for card in [c for c in by_rank[rank] if suits[c] == suit][:1]]
                for run in runs
                for suit in sorted(set(suits))
            ],
            [by_rank[rank] for rank in order],
            [[card for rank in run if rank not in known for card in by_rank[rank][:1]] for run in runs],
        ]

    def _starts(self, kit: Sequence[int]) -> Iterator[Filling]:
        """The kit in the gaps, beginning at each zone in turn. Cards that the player holds stay in their hand."""
        gaps, loose = self._finish.outline.gaps, self._finish.loose
        own = [at for at, zone in enumerate(gaps) if zone in self._situation.own_zones]
        new = [card for card in kit if card not in loose]
        others = [card for card in self._situation.unseen if card not in kit]
        for kept in self._finish.keepings([card for card in kit if card in loose]):
            placed = dict(zip(own, kept, strict=False))
            free = [at for at in range(len(gaps)) if at not in placed]
            for first in [i for i, at in enumerate(free) if i == 0 or gaps[at] != gaps[free[i - 1]]] or [0]:
                filled = placed | dict(zip(free[first:] + free[:first], new + others, strict=False))
                if len(filled) == len(gaps):
                    yield tuple(filled[at] for at in range(len(gaps)))

    def _climb(self, filling: Filling, way: int) -> None:
        height, stuck, at = self.claim(filling, way), 0, 0
        while stuck < len(filling):
            filling = max([filling, *self._swaps(filling, at)], key=lambda each: self.claim(each, way))
            stuck = stuck + 1 if self.claim(filling, way) == height else 1
            height, at = self.claim(filling, way), (at + 1) % len(filling)

    def _swaps(self, filling: Filling, at: int) -> Iterator[Filling]:
        for card in self._pool:
            yield tuple(card if i == at else filling[at] if c == card else c for i, c in enumerate(filling))
