"""Scores bots against each other over many hands."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from pokerdsl.runtime.analysis.bulk import Compiled, Viewed
from pokerdsl.runtime.bots.builtin import AtRandom, Caller
from pokerdsl.runtime.engine.game import game_of
from pokerdsl.runtime.engine.keys import Key
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.plugins.seated import Seated, Umpire

_Z95 = 1.959964


class Score(NamedTuple):
    name: str
    mean: float
    ci95: float


class Summary(NamedTuple):
    hands: int
    seconds: float
    bots: list[Score]


class Simulation:
    """Bots fill the seats in turn. The games of a mix get equal shares of the hands.

    In `duplicate` play a deal is repeated until each bot has had each position's cards. Such a set counts as one
    trial in the intervals.
    """

    def __init__(
        self,
        rules: Rules,
        bots: Sequence[str],
        key: Key,
        duplicate: bool = False,
        strict: bool = False,
        progress: Callable[[str], None] = lambda text: None,
    ) -> None:
        if not 1 <= len(bots) <= rules.seats:
            raise ValueError(f"there are {len(bots)} bots for {rules.seats} seats")
        self.names, umpire = list(bots), Umpire(strict)
        self.repeats = (rules.seats if rules.seats % len(bots) else len(bots)) if duplicate else 1

        def seat_bots() -> list[Seated]:
            return [Seated(bots[seat % len(bots)], umpire) for seat in range(rules.seats)]

        seated, members = seat_bots(), rules.members()
        compiled = all(type(each.bot) in (AtRandom, Caller) for each in seated)
        self.usual_hands = 100_000 if compiled else 1000
        self.games: list[Compiled | Viewed] = []
        for member in members:
            for bot in seated:
                bot.check_plays(game_of(member))
        for member in members:
            progress(f"Compiling {member.game.title}")
            for bot in seated:
                bot.prepare(game_of(member), progress)
            self.games.append(
                Compiled(member, seated, key, self.repeats)
                if compiled
                else Viewed(member, seat_bots, key, self.repeats)
            )
        progress("Playing")

    def run(self, hands: int) -> Iterator[Summary]:
        """Gives the result so far after each batch. The hands are rounded up to whole sets."""
        bots, games, sets = len(self.names), len(self.games), ceil(hands / self.repeats)
        seats = np.arange(self.games[0].rules.seats) % bots == np.arange(bots)[:, None]
        total, squares, seconds = np.zeros(bots), np.zeros(bots), 0.0
        batch = ceil(sets / games / ceil(sets / games / self.games[0].batch))
        for start, game in zip(range(0, sets, batch), cycle(self.games)):
            began, played = time.perf_counter(), min(sets, start + batch)
            rows = game.payoffs(start * self.repeats, played * self.repeats)
            for i, own in enumerate(seats):
                means = np.einsum("hs,s->h", rows, own) / own.sum()
                means = means.reshape(-1, self.repeats).mean(axis=1) if self.repeats > 1 else means
                total[i] += means.sum()
                squares[i] += np.square(means).sum()
            seconds += time.perf_counter() - began
            spread = np.maximum(0, squares - total**2 / played) / max(1, played - 1)
            scores = zip(self.names, total.tolist(), spread.tolist(), strict=True)
            yield Summary(
                played * self.repeats,
                seconds,
                [Score(n, t / played, _Z95 * sqrt(v / played)) for n, t, v in scores],
            )
