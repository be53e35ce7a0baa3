"""The error for a game that deals more cards than it has."""

from bisect import bisect_left
from collections.abc import Callable

from pokerdsl.dsl.diagnostics import ScriptError, error
from pokerdsl.dsl.lower.tally import Tallier
from pokerdsl.dsl.lower.unit import Unit


def deck_too_small(unit: Unit, tallier: Tallier, fits: Callable[[int], bool]) -> ScriptError:
    """`fits` says whether the deck would do for a number of seats."""
    script, cards = unit.script, len(unit.deck.names)
    smaller = range(2 if any(each.role == "stack" for each in script.stores) else 1, unit.seats)
    advice = "deal fewer cards, or use a larger deck"
    if fitting := smaller[: bisect_left(smaller, True, key=lambda seats: not fits(seats))]:
        advice = f"there are enough for {_seats(fitting[-1])}, so seat no more, or deal fewer cards"
    pos, own, where = tallier.running_out(cards), script.pos.source.path, " here"
    if pos.source.path != own:
        # The deals are in a game that this one extends, and the author's part is the size of the table.
        pos, where = script.seats_pos if script.seats_pos.source.path == own else script.pos, ""
    return error(
        pos,
        f"the deck runs out{where}: with {_seats(unit.seats)} the game deals {tallier.certain():,} cards, "
        f"and the deck has {cards}; {advice}",
    )


def _seats(count: int) -> str:
    return f"{count} seat{'s' * (count > 1)}"
