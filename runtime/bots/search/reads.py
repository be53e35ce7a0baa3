"""What a poker bot has learnt of an opponent, and what it assumes of a stranger."""

from contextlib import suppress
from itertools import cycle
from math import isfinite

from pokerdsl.runtime.bots.search.kernels import habits
from pokerdsl.runtime.bots.search.kernels.habits import FEATURES, HEADS

Read = dict[str, list[float]]
"""The `habits` and the `doubts` of `kernels.habits`, for one seat."""

# For each feature, its weight in the log odds of a fold, of a raise and of its size, and how far players differ in it.
_ASSUMED = {
    habits.HAND: (-2.2, 2.2, 0.2, 0.5),
    habits.BLUFFING: (0.0, -2.6, 0.0, 1.0),
    habits.ALWAYS: (-1.8, -1.6, -0.8, 2.0),
    habits.FACING: (0.0, -3.0, 0.0, 1.3),
    habits.PRICE: (1.6, -0.2, 0.0, 0.8),
    habits.INVESTED: (0.0, -0.7, 0.0, 0.9),
    habits.CROWD: (1.2, -1.2, 0.0, 1.0),
    habits.HEAT: (0.5, -0.6, 0.0, 0.7),
    habits.FIRST: (0.0, -0.2, 0.0, 1.0),
    habits.SECOND: (0.0, 0.0, 0.0, 0.6),
    habits.LAST: (-0.2, 0.0, 0.0, 0.9),
    habits.CROWD_FACING: (0.0, 0.3, 0.0, 0.6),
    habits.FIRST_FACING: (-0.3, 0.5, 0.0, 0.8),
    habits.LAST_FACING: (0.0, -0.3, 0.0, 0.8),
}
_SHARPNESS = 0.4
"""How far players differ in all the weights at once, as a share of each."""
_SCATTER, _WHIM = 0.1, 0.2


def _doubt(head: int, i: int, j: int) -> float:
    together = 0 if habits.BLUFFING in (i, j) else _SHARPNESS**2 * _ASSUMED[i][head] * _ASSUMED[j][head]
    return _ASSUMED[i][-1] ** 2 * (i == j) + together


STRANGER: Read = {
    "habits": [
        *(_ASSUMED[feature][head] for head in range(HEADS) for feature in range(FEATURES)),
        _SCATTER,
        _WHIM,
    ],
    "doubts": [_doubt(head, i, j) for head in range(HEADS) for i in range(FEATURES) for j in range(FEATURES)],
}


def recalled(read: Read | None, name: str) -> list[float]:
    """The kernels check no bounds, so what a damaged save gives is forgotten."""
    with suppress(TypeError, KeyError, OverflowError):
        if read and len(read[name]) == len(STRANGER[name]) and isfinite(sum(read[name])):
            return read[name]
    return STRANGER[name]


_SHARPER = [
    1.0 if at >= habits.SIZING or at % FEATURES == habits.BLUFFING else 2.0 for at in range(habits.HABITS)
]


def sharpened(rows: list[float]) -> list[float]:
    """Habits to play against. Much of what looks like chance in a rival has reasons that the model lacks.

    Taken for chance, it would be counted on as so many mistakes.
    """
    return [weight * factor for weight, factor in zip(rows, cycle(_SHARPER))]
