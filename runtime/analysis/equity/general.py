"""The path that suits any script: each deal is a whole hand, played and paid by the game's own code."""

from collections.abc import Iterator, MutableSequence
from math import perm

import numpy as np

from pokerdsl.dsl.ir import slots
from pokerdsl.runtime.analysis.equity import playouts
from pokerdsl.runtime.analysis.equity.batch import Batch
from pokerdsl.runtime.analysis.equity.spot import Spot
from pokerdsl.runtime.analysis.equity.tiers import Ints, Tier
from pokerdsl.runtime.backend.rehosting import rebound, rehosted
from pokerdsl.runtime.engine.keys import Key
from pokerdsl.runtime.kernels.faults import EMPTY_STOCK, Fault

_ROOM = 1 << 14


class TooMany(Exception):
    """The deals cannot be enumerated after all."""


class GeneralPath:
    most_interpreted = 5_000
    most_enumerated = 3_000_000
    usual_trials = 1_000_000

    def __init__(self, spot: Spot, key: Key) -> None:
        self.spot, self.table = spot, spot.table
        left = max(1, len(spot.free) - spot.width)
        self.completions = perm(left, spot.unknown) or left**spot.unknown
        """About how many deals each matchup has. A script may care in what order they come."""
        self._dealer = len(self.table.first)
        self._first, self._columns = _laid_out(spot)
        self._first[slots.KEY : slots.KEY + 4] = key
        self._played = 0

    def prepare(self, tier: Tier, exact: bool) -> None:
        machine = self.table.rules.machine
        self._tier = tier
        self._build = rehosted(machine, {"deal": rebound(playouts.deal, {"DEALER": self._dealer})})
        self._interpreted = rebound(playouts.play_deals, {"DEALER": self._dealer, "run": self._build.run})
        source = f"{machine.plain.emission.source}DEALER = {self._dealer}\n"
        self._kernel = tier.kernel(playouts.play_deals, source) if tier.native else self._interpreted
        offers = tier.cells([0] * machine.plain.emission.offers_size)
        self._inputs = (
            tier.cells(machine.table),
            machine.lookup,
            offers,
            tier.cells([*self.table.liking, 0]),
        )

    def sample(self, matchups: Ints) -> Iterator[Batch]:
        for won in self._play(matchups, one_in=0):
            yield _batch(won[:, 1:], self.table.chips, np.ones(len(won), np.int64))

    def enumerate(self, matchups: Ints) -> Iterator[Batch]:
        for won in self._play(matchups, one_in=1):
            if not won[:, 0].all() or self._played > 4 * self.most_enumerated:
                raise TooMany
            yield _batch(won[:, 1:], self.table.chips, won[:, 0])

    def _play(self, matchups: Ints, one_in: int) -> Iterator[Ints]:
        cells, players = self._tier.cells, self.table.players
        s, first, rows = cells(self._first), cells(self._first), cells(matchups)
        first[self._dealer + playouts.ONE_IN] = one_in
        room = min(_ROOM, len(matchups) * (self.completions if one_in else 1))
        job = cells(
            [
                0,
                len(matchups),
                self.spot.width,
                self._played,
                room,
                players,
                self.table.stacks,
                *self._columns,
            ]
        )
        won = cells(np.zeros(room * (players + 1), np.int64))
        while job[playouts.MATCHUP] < len(matchups):
            try:
                hands = self._kernel(s, *self._inputs, first, job, rows, won)
            except Fault as fault:
                raise self._explained(fault, s, first, job, rows, won) from None
            self._played = job[playouts.PLAYED]
            yield np.asarray(won, np.int64).reshape(room, -1)[:hands]

    def _explained(self, fault: Fault, *arrays: MutableSequence[int]) -> ValueError:
        """Plays the hand that faulted again, on CPython, which can say where and why."""
        s, *rest = ([int(value) for value in each] for each in arrays)
        try:
            self._interpreted(s, *self._inputs, *rest)
        except Fault as again:
            fault = again
        if fault.args[0] == EMPTY_STOCK and self.spot.dead:
            return self.spot.too_few()
        return self.table.setup.explain(fault, self._build, s)


def _laid_out(spot: Spot) -> tuple[list[int], list[int]]:
    """The first state with all that `playouts.deal` needs, and where in it each column of a matchup goes."""
    s, dealer = [*spot.table.first, *[0] * playouts.HEADER], len(spot.table.first)
    routes, columns = [0] * dealer, list[int]()
    routes[spot.table.burns] = playouts.UNREAD
    for part in (*spot.ranges, *spot.fixed):
        for zone in part.zones:
            routes[zone] = len(s)
        columns += range(len(s) + 1, len(s) + 1 + part.size)
        s += [len(s) + 1, *next(iter(part.combos)), slots.NONE]
    for card in set(range(s[slots.CARDS])) - set(spot.free):
        s[slots.NEXT + card] = playouts.SET_ASIDE
    s[slots.STOCK] -= len(spot.dead)
    s[dealer + playouts.WAITING] = len(columns)
    s[dealer + playouts.ROUTES] = len(s)
    s[dealer + playouts.PICKS] = len(s) + len(routes)
    return [*s, *routes, *[0] * 2 * playouts.MOST_PICKS], columns[: spot.width]


def _batch(stacks: Ints, chips: int, one_in: Ints) -> Batch:
    """A hand that pays nobody a part of the pot is void, and does not count."""
    won = np.where(stacks > chips * stacks.shape[1], stacks - chips, 0)
    paid = won.sum(axis=1)
    valid = paid > 0
    return Batch(int(valid.sum()), won[valid] / paid[valid, None], 1 / one_in[valid])
