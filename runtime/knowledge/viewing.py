"""Builds a View from what an observer has seen."""

from contextlib import suppress
from typing import Any

from pokerdsl.dsl.check import types as ty
from pokerdsl.dsl.ir import slots
from pokerdsl.dsl.ir.program import Region
from pokerdsl.runtime.backend.tape import contents
from pokerdsl.runtime.kernels.faults import Fault
from pokerdsl.runtime.knowledge.events import faces, viewer_bit
from pokerdsl.runtime.knowledge.observer import Observer
from pokerdsl.runtime.knowledge.view import View


def view_of(observer: Observer, seat: int | None) -> View:
    setup, naming, s = observer.setup, observer.naming, observer.tape
    values: list[tuple[str, Any]] = [("stock", (None,) * s[slots.STOCK])]
    unseen: list[tuple[int, Region]] = []
    for region in naming.program.regions:
        copies: list[Any] = [None] * (naming.program.seats if region.per_seat else 1)
        for owner, address in naming.copies(region):
            if _is_hidden(observer, region, owner, address, seat):
                unseen.append((address, region))
            else:
                copies[owner or 0] = _read(observer, region, address, seat)
        if region.keyword != "var" or region.visibility != "hidden":
            values.append((region.name, tuple(copies) if region.per_seat else copies[0]))
    acting = seat is not None and seat == observer.actor
    return View(
        seat=seat,
        actor=observer.actor,
        payoffs=tuple(setup.payoffs(s)),
        events=observer.events(seat),
        values=tuple(values),
        readouts=_readouts(observer, seat, unseen)
        if seat is not None and seat in naming.order and naming.program.readouts
        else (),
        offers=observer.offers if acting else (),
        actions=tuple(observer.menu) if acting else (),
        start=setup.start,
        rules=setup.rules,
    )


def _is_hidden(observer: Observer, region: Region, owner: int | None, address: int, seat: int | None) -> bool:
    if region.keyword == "grid":
        return not observer.sight(address) & viewer_bit(seat)
    return (
        region.keyword == "var"
        and region.visibility != "public"
        and (region.visibility, owner) != ("private", seat)
    )


def _read(observer: Observer, region: Region, address: int, seat: int | None) -> Any:
    s, naming = observer.tape, observer.naming
    if region.keyword == "account":
        return s[address]
    if region.keyword == "zone":
        if not s[address]:
            return ()
        bit, cards = viewer_bit(seat), list(contents(s, address))
        return faces(
            naming.cards, cards, [observer.known[c] & bit for c in cards], bool(observer.sight(address) & bit)
        )
    if region.keyword == "var" and not region.is_row:
        return naming.show(region.kind, s[address])
    kind = ty.CARD if region.keyword == "grid" else region.kind
    return tuple([naming.show(kind, value) for value in s[address : address + region.width]])


def _readouts(observer: Observer, seat: int, unseen: list[tuple[int, Region]]) -> tuple[tuple[str, Any], ...]:
    """Runs each def that has a role on a copy of the state that holds nothing but what the seat knows."""
    machine, naming = observer.setup.rules.machine, observer.naming
    s, table = list(observer.tape), list(observer.setup.table)
    s[slots.FUEL] = slots.BUDGET
    for address, region in unseen:
        s[address : address + region.width] = machine.state[address : address + region.width]
    blanks = _replace_unknown_cards(observer, viewer_bit(seat), s)
    for card in blanks:
        machine.blank(table, card)
    results = []
    for role, (function, kind) in naming.program.readouts.items():
        if role == "appraise":
            continue
        shown = None
        with suppress(Fault):
            value = machine.plain.functions[function](s, table, machine.lookup, naming.order.index(seat))
            shown = None if kind is ty.CARD and value in blanks else naming.show(kind, value)
        results.append((role, shown))
    return tuple(results)


def _replace_unknown_cards(observer: Observer, bit: int, s: list[int]) -> list[int]:
    """Refills each zone that the viewer cannot see with the cards known to be there, then stand-ins. Gives those."""
    known, written = observer.known, {s[cell] for cell in observer.naming.cells}
    unknown = [card for card, viewers in enumerate(known) if not viewers & bit]
    unknown.sort(key=written.__contains__)
    for card in unknown:
        s[slots.NEXT + card] = -slots.STOCK
    used = 0
    for zone, region in observer.naming.regions.items():
        if region.keyword == "zone" and s[zone] and not observer.sight(zone) & bit:
            cards = sorted(card for card in contents(observer.tape, zone) if known[card] & bit)
            missing = s[zone] - len(cards)
            cards += unknown[used : used + missing]
            used += missing
            s[zone + slots.HEAD], s[zone + slots.TOP] = cards[0], cards[-1]
            for card, following in zip(cards, [*cards[1:], -zone], strict=True):
                s[slots.NEXT + card] = following
    return [card for card in unknown[:used] if card not in written]
