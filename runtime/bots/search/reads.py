"""What a poker bot has learnt of its opponents: how often each folds and raises, and with what."""

from collections.abc import Iterator, Sequence
from typing import Any

from pokerdsl.runtime.backend.calling import Reals
from pokerdsl.runtime.bots.search.kernels import worlds
from pokerdsl.runtime.bots.search.kernels.minds import PRICES, SPOTS
from pokerdsl.runtime.bots.search.kernels.table import FOLD, RAISE, STAY
from pokerdsl.runtime.bots.search.kernels.worlds import NOTE_ROW, STORY_ROW, Story

_STRANGER = ((0.0, 0.3), (0.18, 0.12), (0.28, 0.11), (0.38, 0.1), (0.5, 0.08))
"""How often a stranger folds and raises heads-up, at each price."""
_CROWD = 1.3
"""Against several rivals, a stranger folds this many times as often, and raises as much less."""
_PRIOR = 6.0
"""How many moves the assumptions about a stranger count for."""
_NOISE, _SIZE = 0.3, 0.6
_FORGETTING = 0.998

Read = dict[str, Any]


def stranger() -> Read:
    """`moves` has the folds, stays and raises in each spot. The others are a sum and a count."""
    return {"moves": [0.0] * 3 * SPOTS, "size": [0.0, 0.0], "noise": [0.0, 0.0]}


def _assumed(spot: int) -> tuple[float, float]:
    folds, raises = _STRANGER[spot % (len(PRICES) + 1)]
    return (folds * _CROWD, raises / _CROWD) if spot // (len(PRICES) + 1) % 2 else (folds, raises)


_ASSUMED = [_assumed(spot) for spot in range(SPOTS)]


def habits(read: Read) -> list[float]:
    """A row of `Minds.habits`. A spot that has seldom been seen follows the player's leaning in all the others."""
    moves, row = read["moves"], list[float]()
    totals = [sum(moves[at : at + 3]) for at in range(0, 3 * SPOTS, 3)]
    folding, raising = (_leaning(moves[2 * i :: 3], totals, [each[i] for each in _ASSUMED]) for i in range(2))
    for spot, (folds, raises) in enumerate(_ASSUMED):
        folds, raises = _leaned(folds, folding), _leaned(raises, raising)
        folds = (moves[3 * spot] + _PRIOR * min(folds, 1 - raises)) / (totals[spot] + _PRIOR)
        row += folds, (moves[3 * spot + 2] + _PRIOR * raises) / (totals[spot] + _PRIOR)
    noise = (read["noise"][0] + 2 * _PRIOR * _NOISE) / (read["noise"][1] + 2 * _PRIOR)
    return [*row, min(1.0, max(0.08, noise)), (read["size"][0] + _SIZE) / (read["size"][1] + 1)]


def _leaning(seen: Sequence[float], totals: Sequence[float], assumed: Sequence[float]) -> float:
    """The odds of a move, as a multiple of a stranger's in the same spots."""
    expected = sum(total * share for total, share in zip(totals, assumed, strict=True)) + _PRIOR / 4
    chances = sum(total for total, share in zip(totals, assumed, strict=True) if share) + _PRIOR
    made = sum(seen) + _PRIOR / 4
    return made / max(0.1, chances - made) * (chances - expected) / expected


def _leaned(share: float, leaning: float) -> float:
    return share * leaning / (1 - share + share * leaning)


def noted(story: Story, notes: Reals) -> Iterator[tuple[int, Sequence[float]]]:
    """The position and the note of each betting move."""
    for now in range(story.move_count):
        if notes[now * NOTE_ROW + worlds.NOTED_KIND] in (FOLD, STAY, RAISE):
            yield story.moves[now * STORY_ROW + worlds.MOVED], notes[now * NOTE_ROW : (now + 1) * NOTE_ROW]


def take_in(read: Read, note: Sequence[float], shown: bool) -> None:
    kind, at, moves = int(note[worlds.NOTED_KIND]), 3 * int(note[worlds.NOTED_SPOT]), read["moves"]
    moves[at : at + 3] = (count * _FORGETTING for count in moves[at : at + 3])
    if kind == RAISE:
        _add(read["size"], min(3.0, note[worlds.NOTED_SIZE]))
        # Someone who raised at random would have been in the lower half every other time.
        if shown:
            _add(read["noise"], 2.0 * (note[worlds.NOTED_RANK] < 0.5))
    moves[at + kind - FOLD] += 1


def _add(tally: list[float], value: float) -> None:
    tally[:] = tally[0] * _FORGETTING + value, tally[1] * _FORGETTING + 1
