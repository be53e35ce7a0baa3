"""Turns what a hand's text says into a record, with the seats counted from the button's left."""

from collections import Counter

from pokerdsl.dsl.text import Unreadable
from pokerdsl.runtime.histories.pokerstars.sheet import Sheet
from pokerdsl.runtime.histories.record import Entry, Record, Stakes
from pokerdsl.runtime.histories.variants import VARIANTS


def to_record(sheet: Sheet) -> Record:
    dealt_in = [seat for seat, stack in sheet.stacks.items() if stack and seat not in sheet.away]
    order = sorted(dealt_in, key=lambda seat: (seat <= sheet.button, seat))
    if len(order) < 2:
        raise Unreadable(f"line {sheet.line}: the hand does not list two players who have chips")
    places: dict[int | None, int | None] = {seat: place for place, seat in enumerate(order)}
    places[None] = None
    for entry in sheet.entries:
        if entry.seat not in places:
            raise Unreadable(f"line {entry.line}: '{entry.text}': the player has no chips")
    variant = sheet.game.variants.get(sheet.limit)
    options = {} if variant else {"limit": sheet.limit}
    results = tuple(sheet.collected[seat] - sheet.put_in[seat] for seat in order)
    return Record(
        VARIANTS[variant].game if variant else sheet.game.script,
        None if sheet.run_twice else variant,
        _stakes(sheet, order),
        # A table's cap is the most that a player can lose in a hand, just as a stack is.
        stacks=tuple(min(sheet.stacks[seat], sheet.cap or sheet.stacks[seat]) for seat in order),
        entries=(
            *_deals(sheet, order),
            *(entry._replace(seat=places[entry.seat]) for entry in sheet.entries),
        ),
        results=results if sheet.payout else None,
        chip=sheet.chip,
        payout=sheet.payout,
        options={**options, "run_it": "2"} if sheet.run_twice else options,
        title=sheet.title + ", run twice," * sheet.run_twice,
        players=tuple(sheet.names[seat] for seat in order),
        details={**sheet.details, "seats": order},
        line=sheet.line,
    )


def _deals(sheet: Sheet, order: list[int]) -> list[Entry]:
    if sheet.dealt_at is None:
        return []
    deals = []
    for place, seat in enumerate(order):
        known = sheet.known.get(seat, ())
        cards = (*known, *[None] * (sheet.game.hole_cards - len(known)))
        deals.append(
            Entry(f"the hole cards of {sheet.names[seat]}", "deal", place, cards, line=sheet.dealt_at)
        )
    return deals


def _stakes(sheet: Sheet, order: list[int]) -> Stakes:
    antes, blinds = Counter[int](), Counter[int]()
    big_blind = _big_blind(sheet)
    for seat, kind, chips in sheet.posts:
        if kind in ("the ante", "dead"):
            antes[seat] += chips
        else:
            blinds[seat] = {"big blind": big_blind, "live": -chips}.get(kind, chips)
    listed = order[::-1] if len(order) == 2 else order
    return Stakes(
        antes=tuple(antes[seat] for seat in listed),
        blinds=tuple(blinds[seat] for seat in listed),
        sizes={"small_bet": big_blind, "big_bet": 2 * big_blind}
        if sheet.limit == "fixed"
        else {"min_bet": big_blind},
        # Nobody matches a dead blind, and it must not come back to its poster as a side pot.
        trimmed=all(post.kind != "dead" for post in sheet.posts),
    )


def _big_blind(sheet: Sheet) -> int:
    """What was posted, unless that was all that the player had."""
    for seat, kind, chips in sheet.posts:
        if (
            kind == "big blind"
            and sum(each.chips for each in sheet.posts if each.seat == seat) < sheet.stacks[seat]
        ):
            return chips
    small_blind = next((post.chips for post in sheet.posts if post.kind == "small blind"), 0)
    lower, upper = sheet.stakes
    return lower if sheet.limit == "fixed" and small_blind < lower else upper
