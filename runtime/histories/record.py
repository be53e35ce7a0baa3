"""A recorded poker hand, whatever file it came from. Amounts are whole numbers of its smallest chip."""

from decimal import Decimal
from typing import Literal, NamedTuple

Cards = tuple[str | None, ...]
"""None is a card that the record does not know."""


class Entry(NamedTuple):
    """One thing that happened. Seats count from 0, on the button's left."""

    text: str
    """As the file has it, for messages."""
    verb: Literal["deal", "board", "post", "raise", "call", "fold", "discard", "show", "muck"]
    seat: int | None = None
    cards: Cards = ()
    amount: int = 0


class Record(NamedTuple):
    game: str
    """A script of the catalogue."""
    options: dict[str, str]
    stacks: tuple[int, ...]
    entries: tuple[Entry, ...]
    chip: Decimal
    """What the smallest chip is worth in the file's currency."""
    results: tuple[int | None, ...] | None
    """Each seat's profit, if the file says."""
