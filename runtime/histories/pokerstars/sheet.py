"""What the text of one hand says. Seats have the table's own numbers, and amounts are in its smallest chip."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from pokerdsl.runtime.histories.record import Cards, Entry, Payout


class Game(NamedTuple):
    script: str
    hole_cards: int
    variants: dict[str, str]
    """The code in PHH, for each limit that has one."""


GAMES = {
    "Hold'em": Game("holdem", 2, {"none": "NT", "fixed": "FT"}),
    "Omaha": Game("omaha", 4, {"pot": "PO"}),
    "Omaha Hi/Lo": Game("omaha_hilo", 4, {"fixed": "FO/8"}),
    "5 Card Omaha": Game("five_card_omaha", 5, {}),
}
LIMITS = {"No Limit": "none", "Pot Limit": "pot", "Limit": "fixed"}


class Post(NamedTuple):
    seat: int
    kind: str
    """As the text has it, like `small blind`."""
    chips: int


@dataclass
class Sheet:
    line: int
    title: str
    game: Game
    limit: str
    chip: Decimal
    stakes: tuple[int, int] = (0, 0)
    """The header's: the blinds, or in a cash game with a fixed limit the bets."""
    cap: int | None = None
    button: int = 0
    details: dict[str, object] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    stacks: dict[int, int] = field(default_factory=dict)
    away: set[int] = field(default_factory=set)
    """Those who are listed as sitting out, and take no part."""
    posts: list[Post] = field(default_factory=list)
    dealt_at: int | None = None
    """The line that deals the hole cards."""
    known: dict[int, Cards] = field(default_factory=dict)
    """Hole cards that are seen without being shown down."""
    entries: list[Entry] = field(default_factory=list)
    run_twice: bool = False
    put_in: Counter[int] = field(default_factory=Counter)
    collected: Counter[int] = field(default_factory=Counter)
    payout: Payout | None = None
    """None if the text does not say how the pot was paid."""
