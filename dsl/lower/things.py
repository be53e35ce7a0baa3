"""What an expression stands for when it is more than one integer. None of these exists during play."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pokerdsl.dsl.check.checked import Expr, Local, Store, Symbol
from pokerdsl.dsl.diagnostics import Pos
from pokerdsl.dsl.ir.instructions import Value

if TYPE_CHECKING:
    from pokerdsl.dsl.lower.frame import Frame


class Singly(int):
    """A number written like `2r`."""


@dataclass(frozen=True)
class Place:
    """A zone, grid or account. With no store, it is the stock."""

    store: Store | None
    seat: Value = 0


@dataclass(frozen=True)
class Shape:
    """How many cards a hand takes from each zone. No zone means any."""

    pos: Pos
    parts: tuple[tuple[int, Store | None], ...]


@dataclass(frozen=True)
class Amounts:
    values: tuple[int, ...]
    address: int | None = None
    """Where the count and the values lie in the game's table. Without it, they may be folded."""


@dataclass(frozen=True)
class Either:
    """A choice between things that is made during play."""

    condition: Value
    branches: tuple[Expr, ...]
    frame: Frame


@dataclass(frozen=True)
class Seats:
    first: Value | None = None
    without: int = 0
    """How many seats to stop short of a full circle."""


@dataclass(frozen=True)
class Span:
    low: Value
    high: Value


@dataclass(frozen=True)
class Listed:
    values: tuple[Value, ...]


@dataclass(frozen=True)
class Stored:
    """A list in the game's table: its length is at `pointer`, and the items follow."""

    pointer: Value


@dataclass(frozen=True)
class Faces:
    """The cards written in some cells."""

    cells: Thing


@dataclass(frozen=True)
class Chain:
    parts: tuple[Thing, ...]


@dataclass(frozen=True)
class Filtered:
    source: Thing
    local: Local
    condition: Expr
    frame: Frame


@dataclass(frozen=True)
class Slice:
    source: Thing
    places: Span


@dataclass(frozen=True)
class Words:
    """A word list. Only a name that comes from outside the script may be a path."""

    pos: Pos
    name: str
    from_outside: bool


Items = Slice | Seats | Span | Listed | Stored | Faces | Chain | Filtered
Thing = Value | Symbol | Place | Shape | Amounts | Words | Either | Items
