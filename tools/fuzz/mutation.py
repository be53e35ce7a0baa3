"""Changes to an input by its lines, words and numbers, which get past a parser where changed bytes would not."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from types import ModuleType

NUMBERS = (
    "0",
    "1",
    "2",
    "-1",
    "7",
    "53",
    "255",
    "0.5",
    "0.001",
    "1e9",
    "1e999",
    str(2**31),
    str(2**63),
    "9" * 5000,
)
_ODDITIES = (
    "",
    " ",
    "\t",
    "\n",
    "\r",
    "\0",
    '"',
    "'",
    "\\",
    "\ufeff",
    "\u00a0",
    "\u2028",
    "²",
    "٣",
    "İ",
    "ß",
    "♥",
)
_TOKEN = re.compile(rb"\w+|\s+|.", re.DOTALL)


class Mutator:
    def __init__(self, target: ModuleType) -> None:
        self.seeds: list[bytes] = list(target.seeds())
        self._words = [word.encode() for word in (*getattr(target, "WORDS", ()), *_ODDITIES)]
        self._own = getattr(target, "mutate", None)

    def __call__(self, data: bytes, rng: Random) -> bytes:
        for _ in range(rng.choice((1, 1, 1, 2, 3))):
            changed = self._own(data, rng) if self._own and rng.random() < 0.8 else None
            data = changed or rng.choice((self._line, self._token, self._token, self._number))(data, rng)
        return data

    def _line(self, data: bytes, rng: Random) -> bytes:
        spare = rng.choice(self.seeds).splitlines(keepends=True)
        return b"".join(rearranged(data.splitlines(keepends=True), spare, rng))

    def _token(self, data: bytes, rng: Random) -> bytes:
        spare = self._words if rng.random() < 0.5 else _TOKEN.findall(rng.choice(self.seeds))
        return b"".join(rearranged(_TOKEN.findall(data), spare, rng))

    def _number(self, data: bytes, rng: Random) -> bytes:
        numbers = list(re.finditer(rb"\d+", data))
        if not numbers:
            return data
        number = rng.choice(numbers)
        new = rng.choice(NUMBERS) if rng.random() < 0.5 else str(rng.randrange(10 ** rng.randint(1, 4)))
        return data[: number.start()] + new.encode() + data[number.end() :]


def rearranged(items: list, spare: Sequence, rng: Random) -> list:
    """The items with one dropped, repeated, moved, replaced by a spare or joined by one, or with their end cut off."""
    if not items:
        return list(spare[:1])
    at = rng.randrange(len(items))
    before, item, after = items[:at], items[at], items[at + 1 :]
    new = rng.choice(spare or items)
    match rng.choice(("drop", "drop", "repeat", "move", "replace", "replace", "add", "add", "cut")):
        case "drop":
            return before + after
        case "repeat":
            return before + [item] * rng.choice((2, 2, 3, 40)) + after
        case "move":
            rest = before + after
            rest.insert(rng.randint(0, len(rest)), item)
            return rest
        case "replace":
            return [*before, new, *after]
        case "add":
            return [*before, new, item, *after]
    return before


def cases(target: ModuleType, count: int, seed: int = 0) -> Iterator[bytes]:
    """Changed copies of a target's seeds."""
    mutator, rng = Mutator(target), Random(seed)
    for _ in range(count):
        yield mutator(rng.choice(mutator.seeds), rng)
