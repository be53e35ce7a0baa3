"""Changes to lines of JSON that leave them JSON."""

import json
from collections.abc import Iterator
from copy import deepcopy
from random import Random
from typing import Any

from tools.fuzz.mutation import rearranged

_VALUES = (
    *(None, True, False, 0, 1, 2, -1, 7, 0.5, 2**63, 10**400, float("inf"), float("nan")),
    *("", "x", "As", "\ud800", "\x1b[2J", "{", "{9}", "{0.real}", "{0:4000000000}", "x" * 400),
    *([], [[]], [None], [0], ["x"], ["x", 0], {}, {"x": 1}),
)


def mutate(data: bytes, rng: Random) -> bytes:
    """One value of one line is dropped, rearranged, or replaced by an odd one or by another from the input."""
    lines = data.splitlines(keepends=True)
    try:
        at = rng.randrange(len(lines))
        document = json.loads(lines[at])
        holder, key = rng.choice(rng.choice(_levels(document)))
        other, name = rng.choice(rng.choice(_levels(json.loads(rng.choice(lines)))))
    except (ValueError, IndexError, RecursionError):
        return data
    value, how = holder[key], rng.random()
    if how < 0.1:
        del holder[key]
    elif how < 0.4 and isinstance(value, list):
        holder[key] = rearranged(value, (), rng)
    elif how < 0.4 and isinstance(value, int):
        holder[key] += rng.choice((-2, -1, 1, 2, 50))
    else:
        holder[key] = deepcopy(other[name] if how < 0.6 else rng.choice(_VALUES))
    lines[at] = json.dumps(document).encode() + b"\n"
    return b"".join(lines)


def _levels(document: Any) -> list[list[tuple[Any, Any]]]:
    """The places at each depth, so that a long list does not take every change."""
    levels, places = [], list(_places(document))
    while places:
        levels.append(places)
        places = [place for holder, key in places for place in _places(holder[key])]
    return levels


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return ((value, key) for key in keys)
