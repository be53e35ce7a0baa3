"""Poker by simulation: each move is played out against guessed hands, and the one that wins most is made."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from pokerdsl.runtime.bots.search.guesser import Guesser
from pokerdsl.runtime.bots.search.kernels import table
from pokerdsl.runtime.bots.search.kernels.poker import try_moves
from pokerdsl.runtime.bots.search.sizing_up import Glance, Spot
from pokerdsl.runtime.bots.temper import Mood
from pokerdsl.runtime.engine.actions import Action

BLUFF_RANK = 0.45
"""A raise with a hand that ranks below this is a bluff."""

_EFFORT = 120
"""What a sample may cost on average, in moves played and hands rated, so that a slow game gets fewer."""
_FIRST_BATCH = 32
_CLEARLY = 2.3
"""A move that trails by this many standard errors is given up."""
_SIZES = (0.0, 0.55, 1.0)
_MOST_MOVES = 16


class Verdict(NamedTuple):
    action: Action
    values: dict[Action, float]
    """What each move wins on average, in chips, from now on."""
    samples: int


def choose(
    guesser: Guesser, menu: Sequence[Action], spot: Spot, seen: Glance, mood: Mood, rng: Random, budget: int
) -> Verdict:
    if not spot.stays:
        # The network has seen far more draws than can be tried now, so it takes clear evidence to overrule it.
        shedding = any(each.role in ("discard", "give", "flip") and each.args for each in menu)
        others = [each for each in menu if each != seen.quiet]
        moves = [seen.quiet, *rng.sample(others, min(len(others), _MOST_MOVES))]
        return _race(guesser, moves, [0.0] * len(moves), 1.8 if shedding else 0.3, budget, shedding)
    raises = list(dict.fromkeys(map(spot.raise_by, _SIZES))) if spot.raises else []
    if seen.rank < BLUFF_RANK and mood.honest == 1:
        raises = []
    moves = [*spot.stays, *filter(None, [spot.fold]), *raises]
    moves += [each for each in menu if each.role not in ("fold", "check", "call", "post", "raise")][
        :_MOST_MOVES
    ]
    instinct = (
        spot.fold
        if seen.instinct == table.FOLD
        else raises[len(raises) // 2]
        if seen.instinct == table.RAISE and raises
        else None
    )
    moves.sort(key=lambda each: each != instinct)
    whim = rng.random()
    return _race(
        guesser, moves, [_leaning(each, spot, seen, mood, whim) for each in moves], 0.5, budget, False
    )


def _leaning(move: Action, spot: Spot, seen: Glance, mood: Mood, whim: float) -> float:
    """What the player's style adds to a move's value."""
    pot, cost = spot.pot + spot.owed, max(spot.owed, move._amount - spot.highest + spot.owed)
    leaning = 0.5 * mood.careless * cost
    if move.role == "fold" or (move.role != "raise" and not spot.fold):
        return 0.0
    leaning -= (0.2 if spot.first_round else 0.05) * mood.tight * pot
    if move.role == "raise":
        leaning -= 0.15 * mood.passive * pot
        if seen.rank < BLUFF_RANK:
            # A bluff that is nearly as good as giving up is made some of the time, so that a bet cannot be read.
            leaning += (0.04 * whim - 0.2 * mood.honest * whim) * pot
    return leaning


def _race(
    guesser: Guesser,
    moves: Sequence[Action],
    leanings: Sequence[float],
    doubt: float,
    budget: int,
    quietly: bool,
) -> Verdict:
    """The first move is made unless another leads it by `doubt` standard errors."""
    running, gaps = list(range(len(moves))), dict[int, tuple[int, float]]()
    results, ranges = np.zeros((0, len(moves))), guesser.world.ranges[:]
    limit = guesser.table.counters[table.EFFORT] + budget * _EFFORT
    while True:
        wanted = min(max(_FIRST_BATCH, len(results) // 2), budget - len(results))
        batch = _sample(guesser, [moves[i] for i in running], ranges, wanted, limit, quietly)
        results = np.vstack([results, batch[:, :-1]])
        means = results.mean(axis=0)
        scores = means + [leanings[i] for i in running]
        if running[0] == 0:
            scores[1:] -= doubt * _errors(results, 0)[1:]
        best = int(scores.argmax())
        kept = scores[best] - scores < _CLEARLY * _errors(results, best)
        kept[best] = True
        finished = kept.sum() == 1 or len(batch) < wanted or len(results) >= budget
        for at in range(len(running)):
            if at != best and (finished or not kept[at]):
                gaps[running[at]] = running[best], float(means[at] - means[best])
        if finished:
            values = {running[best]: float(means[best])}
            for move, (leader, gap) in reversed(gaps.items()):
                values[move] = values[leader] + gap
            return Verdict(moves[running[best]], {moves[i]: values[i] for i in sorted(values)}, len(results))
        running, results = [i for i, keep in zip(running, kept, strict=True) if keep], results[:, kept]


def _errors(results: np.ndarray, against: int) -> np.ndarray:
    """The standard error of each move's lead over one. A rare big pot may not have come up yet, so none is tiny."""
    spread = (results - results[:, against : against + 1]).std(axis=0)
    return np.asarray((spread + results.std(axis=0).max() / len(results) ** 0.5) / len(results) ** 0.5)


def _sample(
    guesser: Guesser, moves: Sequence[Action], ranges: object, samples: int, limit: int, quietly: bool
) -> np.ndarray:
    tier, width = guesser.tier, len(moves) + 1
    listed = tier.cells([len(moves), *(value for each in moves for value in (each._code, each._amount))])
    results = tier.blank_reals(samples * width)
    done = guesser.run(try_moves, ranges, listed, results, samples, limit, quietly)
    return np.array(results, dtype=np.float64).reshape(samples, width)[:done]


def share_of_pot(guesser: Guesser, quiet: Action, budget: int) -> float:
    """What the hand would take on average against the rivals' likely hands, if nobody bet again."""
    limit = guesser.table.counters[table.EFFORT] + budget * _EFFORT
    return float(_sample(guesser, [quiet], guesser.world.ranges[:], budget, limit, True)[:, -1].mean())
