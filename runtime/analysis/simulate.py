"""Bulk play on the numba tier."""

import time
from array import array
from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil, sqrt
from types import FunctionType
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from pokerdsl.dsl.ir.slots import KEY
from pokerdsl.runtime.backend.native import compile_driver
from pokerdsl.runtime.bots.builtin import Bot, bot_for
from pokerdsl.runtime.engine.keys import Key
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.engine.setup import Setup, make_start
from pokerdsl.runtime.kernels import drivers
from pokerdsl.runtime.kernels.faults import Fault

_BATCH = 8192
_Z95 = 1.959964


class Score(NamedTuple):
    name: str
    mean: float
    ci95: float


class Summary(NamedTuple):
    hands: int
    seconds: float
    bots: list[Score]


class Simulator:
    """Bots fill the seats in turn. Stacks are reset and the button moves after each hand."""

    def __init__(self, rules: Rules, bots: Sequence[str], key: Key) -> None:
        if not 1 <= len(bots) <= rules.seats:
            raise ValueError(f"there are {len(bots)} bots for {rules.seats} seats")
        self.rules = rules
        self.setup = Setup(rules, make_start(rules, None, None, ()))
        self.first = array("q", self.setup.first)
        self.first[KEY : KEY + 4] = array("q", key)
        self.job = _job(rules, [bot_for(bots[seat % len(bots)], rules) for seat in range(rules.seats)])
        self._entry = compile_driver(
            rules.machine.plain.emission.source, cast(FunctionType, drivers.play_hands)
        )

    def payoffs(self, start: int, stop: int) -> NDArray[np.int64]:
        """A row for each hand, times the game's scale."""
        machine, payoffs = self.rules.machine, array("q", bytes(8 * (stop - start) * self.rules.seats))
        self.job[drivers.HAND], self.job[drivers.STOP] = start, stop
        offers = array("q", bytes(8 * machine.plain.emission.offers_size))
        arrays = (
            self.first[:],
            array("q", machine.table),
            machine.lookup,
            offers,
            self.first,
            self.job,
            payoffs,
        )
        try:
            self._entry(*(each.buffer_info()[0] for each in arrays))
        except Fault:
            # The same hand on CPython can say where and why.
            self.interpreted_payoffs(self.job[drivers.HAND], self.job[drivers.HAND] + 1)
            raise
        return np.frombuffer(payoffs, np.int64).reshape(-1, self.rules.seats)

    def interpreted_payoffs(self, start: int, stop: int) -> list[int]:
        """The same, from the same driver on CPython."""
        machine, s, payoffs = self.rules.machine, list(self.first), [0] * (stop - start) * self.rules.seats
        self.job[drivers.HAND], self.job[drivers.STOP] = start, stop
        play_hands = FunctionType(drivers.play_hands.__code__, {**vars(drivers), "run": machine.plain.run})
        try:
            play_hands(s, machine.table, machine.lookup, {}, self.first, self.job, payoffs)
        except Fault as fault:
            raise self.setup.explain(fault, machine.plain, s) from None
        return payoffs


class Simulation:
    """Keeps each bot's score. The games of a mix get equal shares of the hands."""

    def __init__(self, rules: Rules, bots: Sequence[str], key: Key) -> None:
        self.names = list(bots)
        self.games = [Simulator(each, bots, key) for each in rules.members()]

    def run(self, hands: int) -> Iterator[Summary]:
        """Gives the result so far after each batch. A bot's seats are averaged hand by hand."""
        bots, games = len(self.names), len(self.games)
        seats = np.arange(self.games[0].rules.seats) % bots == np.arange(bots)[:, None]
        total, squares, seconds = np.zeros(bots), np.zeros(bots), 0.0
        batch = ceil(hands / games / ceil(hands / games / _BATCH))
        for start, game in zip(range(0, hands, batch), cycle(self.games)):
            began, played = time.perf_counter(), min(hands, start + batch)
            rows = game.payoffs(start, played).astype(np.float64)
            for i, own in enumerate(seats):
                means = np.einsum("hs,s->h", rows, own) / (own.sum() * game.rules.program.scale)
                total[i] += means.sum()
                squares[i] += np.square(means).sum()
            seconds += time.perf_counter() - began
            spread = np.maximum(0, squares - total**2 / played) / max(1, played - 1)
            scores = zip(self.names, total.tolist(), spread.tolist(), strict=True)
            yield Summary(
                played, seconds, [Score(n, t / played, _Z95 * sqrt(v / played)) for n, t, v in scores]
            )


def _job(rules: Rules, bots: Sequence[Bot]) -> "array[int]":
    program = rules.program
    job = array("q", [0] * (drivers.POLICIES + len(bots)))
    job[drivers.STATE_SIZE] = len(rules.machine.state)
    for at, purse in zip((drivers.STACKS, drivers.DEBTS), rules.purses, strict=False):
        job[at] = purse.address
    job[drivers.POINTS] = program.points or 0
    job[drivers.SCALE] = program.scale
    for seat, bot in enumerate(bots):
        if bot.liking:
            job[drivers.POLICIES + seat] = len(job)
            job.extend(bot.liking(move.role) for move in program.moves for _ in range(2))
    return job
