"""Plays numbered hands of one game between bots. The button moves with the number, and stacks are reset."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from types import FunctionType
from typing import cast

import numpy as np
from numpy.typing import NDArray

from pokerdsl.dsl.ir.slots import KEY
from pokerdsl.runtime.bots.builtin import Caller, caller_liking
from pokerdsl.runtime.engine.game import game_of
from pokerdsl.runtime.engine.keys import Key, derive, key_to_text
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.engine.setup import Setup, make_start
from pokerdsl.runtime.kernels import drivers
from pokerdsl.runtime.kernels.faults import Fault
from pokerdsl.runtime.knowledge.observer import Observer
from pokerdsl.runtime.knowledge.viewing import view_of
from pokerdsl.runtime.plugins.seated import Seated

Payoffs = NDArray[np.float64]
"""A row for each hand. What a hand leaves for the next pot is shared out equally, as no next hand gets it."""

SITTING = 500
"""After this many deals the bots are made anew, so a stretch of hands depends on no earlier one."""


class Compiled:
    """Hands between `random` and `caller`, wholly in machine code."""

    batch = 8192

    def __init__(self, rules: Rules, bots: Sequence[Seated], key: Key, repeats: int) -> None:
        """`bots` has one for each seat, and `repeats` is how many hands in a row get the same cards."""
        from pokerdsl.runtime.backend.native import compile_driver

        self.rules = rules
        self.setup = Setup(rules, make_start(rules, None, None, ()))
        self.first = array("q", self.setup.first)
        self.first[KEY : KEY + 4] = array("q", key)
        self.job = _job(rules, bots, repeats)
        self._entry = compile_driver(
            rules.machine.plain.emission.source, cast(FunctionType, drivers.play_hands)
        )

    def payoffs(self, start: int, stop: int) -> Payoffs:
        machine, rows = self.rules.machine, array("q", bytes(8 * (stop - start) * (self.rules.seats + 1)))
        self.job[drivers.HAND], self.job[drivers.STOP] = start, stop
        offers = array("q", bytes(8 * machine.plain.emission.offers_size))
        arrays = (
            self.first[:],
            array("q", machine.table),
            machine.lookup,
            offers,
            self.first,
            self.job,
            rows,
        )
        try:
            self._entry(*(each.buffer_info()[0] for each in arrays))
        except Fault:
            # The same hand on CPython can say where and why.
            self.interpreted_payoffs(self.job[drivers.HAND], self.job[drivers.HAND] + 1)
            raise
        return self._shared_out(rows)

    def interpreted_payoffs(self, start: int, stop: int) -> Payoffs:
        """The same, from the same driver on CPython."""
        machine, s, rows = self.rules.machine, list(self.first), [0] * (stop - start) * (self.rules.seats + 1)
        self.job[drivers.HAND], self.job[drivers.STOP] = start, stop
        play_hands = FunctionType(drivers.play_hands.__code__, {**vars(drivers), "run": machine.plain.run})
        try:
            play_hands(s, machine.table, machine.lookup, {}, self.first, self.job, rows)
        except Fault as fault:
            raise self.setup.explain(fault, machine.plain, s) from None
        return self._shared_out(array("q", rows))

    def _shared_out(self, cells: "array[int]") -> Payoffs:
        rows = np.frombuffer(cells, np.int64).reshape(-1, self.rules.seats + 1)
        payoffs = rows[:, :-1] / self.rules.program.scale
        if rows[:, -1].any():
            payoffs += rows[:, -1:] / (self.rules.seats * self.rules.program.scale)
        return payoffs


def _job(rules: Rules, bots: Sequence[Seated], repeats: int) -> "array[int]":
    program = rules.program
    job = array("q", [0] * (drivers.POLICIES + len(bots)))
    job[drivers.STATE_SIZE] = len(rules.machine.state)
    for at, purse in zip((drivers.STACKS, drivers.DEBTS), rules.purses, strict=False):
        job[at] = purse.address
    job[drivers.POINTS] = program.points or 0
    job[drivers.CARRY] = rules.roles["carry"].address if "carry" in rules.roles else 0
    job[drivers.SCALE], job[drivers.SET] = program.scale, repeats
    for seat, seated in enumerate(bots):
        if isinstance(seated.bot, Caller):
            job[drivers.POLICIES + seat] = len(job)
            job.extend(caller_liking(move.role) for move in program.moves for _ in range(2))
    return job


class Viewed:
    """Hands between any bots, who are given views.

    Each repeat of a deal has its own bots, so that none can remember the cards.
    """

    batch = 10

    def __init__(self, rules: Rules, seat_bots: Callable[[], list[Seated]], key: Key, repeats: int) -> None:
        self.rules = rules
        self.key = key
        self.repeats = repeats
        self.setups = [
            Setup(rules, make_start(rules, None, (shift - 1) % rules.seats, ()))
            for shift in range(rules.seats)
        ]
        self._seat_bots = seat_bots
        self._bots = lru_cache(maxsize=repeats)(self._ready_bots)

    def _ready_bots(self, sitting: int, repeat: int) -> list[Seated]:
        bots = self._seat_bots()
        for bot in bots:
            bot.prepare(game_of(self.rules), lambda text: None)
        return bots

    def payoffs(self, start: int, stop: int) -> Payoffs:
        return np.array([self._hand(number) for number in range(start, stop)])

    def _hand(self, number: int) -> list[float]:
        deal, repeat = divmod(number, self.repeats)
        bots, setup = self._bots(deal // SITTING, repeat), self.setups[number % self.rules.seats]
        rngs = [
            Random(int(key_to_text(derive(self.key, "bot", deal, setup.start.order.index(seat))), 16))
            for seat in range(len(bots))
        ]
        observer = Observer(setup, derive(self.key, "deal", deal)).begin()
        while (seat := observer.actor) is not None:
            observer.play(bots[seat].move(view_of(observer, seat), rngs[seat]))
        for seat, bot in enumerate(bots):
            if bot.finishes:
                bot.finish(view_of(observer, seat))
        carry = self.rules.roles.get("carry")
        left = observer.tape[carry.address] / len(bots) if carry else 0
        return [payoff + left for payoff in setup.payoffs(observer.tape)]
