"""What a poker bot has learnt of an opponent, and what it assumes of a stranger."""

from pokerdsl.runtime.bots.search.kernels import habits
from pokerdsl.runtime.bots.search.kernels.habits import FEATURES

Read = dict[str, list[float]]
"""The `habits` and the `doubts` of `kernels.habits`, for one seat."""

# For each feature, its weight in the log odds of a fold and of a raise, and how far players differ in it.
_ASSUMED = {
    habits.HAND: (-1.5, 1.4, 0.7),
    habits.ALWAYS: (-1.2, -1.0, 1.5),
    habits.FACING: (0.0, -2.4, 1.0),
    habits.PRICE: (0.9, -0.1, 0.5),
    habits.INVESTED: (0.0, -0.5, 0.7),
    habits.CROWD: (0.5, -0.8, 0.8),
    habits.FIRST: (0.0, -0.2, 0.8),
    habits.SECOND: (0.0, 0.0, 0.5),
    habits.LAST: (0.3, 0.0, 0.7),
    habits.CROWD_FACING: (0.0, 0.3, 0.5),
    habits.FIRST_FACING: (-0.3, 0.5, 0.6),
    habits.LAST_FACING: (0.3, -0.3, 0.6),
}
_SIZE, _WHIM = 0.6, 0.2

STRANGER: Read = {
    "habits": [*(_ASSUMED[feature][head] for head in range(2) for feature in range(FEATURES)), _SIZE, _WHIM],
    "doubts": [_ASSUMED[i][2] ** 2 * (i == j) for i in range(FEATURES) for j in range(FEATURES)] * 2,
}
