"""What happens in a hand, and how much of each happening a viewer gets to see."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pokerdsl.dsl.check import types as ty
from pokerdsl.dsl.ir.program import MoveSpec
from pokerdsl.runtime.engine.naming import Naming, Place, Shown

EVERYONE = -1
"""A set of viewers is a mask: bit 0 is a spectator, and the bit after it seat 0."""


def viewer_bit(seat: int | None) -> int:
    return 1 if seat is None else 2 << seat


class Event(NamedTuple):
    """Something that a viewer saw. What they could not make out is None.

    In ``text`` a seat is written ``{2}``, so ``text.format(*names)`` names the players.
    """

    kind: str
    seat: int | None = None
    cards: tuple[str | None, ...] = ()
    source: Place | None = None
    target: Place | None = None
    amount: float | None = None
    move: str | None = None
    role: str | None = None
    args: tuple[Shown | float, ...] = ()
    text: str = ""
    at: int | None = None

    def to_json(self) -> dict[str, Any]:
        fields = zip(self._fields, self, strict=True)
        return {k: list(v) if isinstance(v, tuple) else v for k, v in fields if v not in (None, (), "")}


def faces(
    names: Sequence[str], cards: Sequence[int], known: Sequence[int], in_order: bool
) -> tuple[str | None, ...]:
    """The cards of which `known` is true, by name. Where their order was not seen, it is not given."""
    if in_order:
        return tuple([names[card] for card in cards])
    seen = sorted(card for card, knows in zip(cards, known, strict=True) if knows)
    return (*(names[card] for card in seen), *[None] * (len(cards) - len(seen)))


class CardsSeen(NamedTuple):
    """Cards dealt, moved or shown."""

    kind: str
    cards: Sequence[int]
    source: Place
    target: Place | None
    watchers: int
    """Those who saw the faces go by."""
    identified: Sequence[int]

    def seen_by(self, bit: int, naming: Naming) -> Event:
        cards = faces(
            naming.cards, self.cards, [mask & bit for mask in self.identified], bool(self.watchers & bit)
        )
        return Event(self.kind, None, cards, self.source, self.target)


class Written(NamedTuple):
    card: int
    cell: int
    watchers: int

    def seen_by(self, bit: int, naming: Naming) -> Event:
        name, grid = naming.cells[self.cell]
        card = naming.cards[self.card] if self.watchers & bit else None
        return Event(
            "write", cards=(card,), target=naming.places[grid], args=(name if self.watchers & bit else None,)
        )


class Chosen(NamedTuple):
    """A move made, or with `at` an earlier one revealed."""

    seat: int
    move: MoveSpec
    args: tuple[Shown, ...]
    values: Sequence[int]
    knowers: int
    arg_knowers: list[int]
    at: int | None = None

    def seen_by(self, bit: int, naming: Naming) -> Event:
        kind = "choose" if self.at is None else "reveal"
        if not self.knowers & bit:
            return Event(kind, self.seat, text="choose in secret")
        args = tuple(
            arg if mask & bit else None for arg, mask in zip(self.args, self.arg_knowers, strict=True)
        )
        kinds = (*self.move.kinds, ty.INT)
        words = (
            f"a {k.name}" if arg is None else naming.word(k, arg) for k, arg in zip(kinds, args, strict=False)
        )
        text = self.move.label.format(*words)
        return Event(
            kind, self.seat, move=self.move.name, role=self.move.role, args=args, text=text, at=self.at
        )


Happening = Event | CardsSeen | Written | Chosen
"""An Event here is one that everybody sees whole."""
