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
        if seat in naming.order and naming.program.readouts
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


def _readouts(
    observer: Observer, seat: int | None, unseen: list[tuple[int, Region]]
) -> tuple[tuple[str, Any], ...]:
    """Runs each def that has a role on a copy of the state in which all that the seat cannot see is blank."""
    machine, naming, bit = observer.setup.rules.machine, observer.naming, viewer_bit(seat)
    s, table = list(observer.tape), list(machine.table)
    s[slots.FUEL] = slots.BUDGET
    for address, region in unseen:
        s[address : address + region.width] = machine.state[address : address + region.width]
    written = {s[cell] for cell in naming.cells}
    for card in set(observer.deals):
        if not observer.known[card] & bit and card not in written and s[slots.NEXT + card] != -slots.STOCK:
            machine.blank(table, card)
    results = []
    for role, (function, kind) in naming.program.readouts.items():
        shown = None
        with suppress(Fault):
            shown = naming.show(
                kind, machine.plain.functions[function](s, table, machine.lookup, naming.order.index(seat))
            )
        results.append((role, shown))
    return tuple(results)
