"""Holds the amounts that a file records against those that the rules give."""

from collections import defaultdict

from pokerdsl.runtime.histories.outcome import Outcome
from pokerdsl.runtime.histories.record import Record
from pokerdsl.runtime.knowledge.events import Event
from pokerdsl.runtime.knowledge.observer import Observer

_MOST_RAKE = 0.2

_Results = tuple[int | None, ...]


def compared(record: Record, hand: Observer) -> Outcome:
    """For a hand that is over."""
    chips = hand.setup.payoffs(hand.tape)
    payoffs = [_money(record, int(each)) for each in chips]
    if record.results is None or _agrees(record, hand, chips, record.results):
        return Outcome("ok", payoffs)
    return Outcome("mismatch", payoffs, _difference(record, payoffs, record.results))


def _agrees(record: Record, hand: Observer, payoffs: list[float], results: _Results) -> bool:
    """Only those who were paid from the pot may be short, by the rake or by what one could be."""
    won: dict[int | None, float] = defaultdict(int)
    pot = (hand.setup.rules.roles["pot"].name, None)
    for event in hand.log:
        if isinstance(event, Event) and event.target and event.source == pot:
            won[event.target[1]] += event.amount or 0
    short = {seat: payoffs[seat] - result for seat, result in enumerate(results) if result is not None}
    if record.payout is None:
        return all(0 <= chips <= _MOST_RAKE * won[seat] for seat, chips in short.items())
    return sum(short.values()) == record.payout.rake and all(
        0 <= chips <= won[seat] for seat, chips in short.items()
    )


def _difference(record: Record, payoffs: list[float], results: _Results) -> str:
    recorded = [None if each is None else _money(record, each) for each in results]
    difference = f"the rules give {payoffs}, and the file records {recorded}"
    if not (payout := record.payout):
        return difference
    if lost := -sum(filter(None, results)) - payout.rake:
        gap = f"{abs(lost) * record.chip} {'more' if lost > 0 else 'less'}"
        return f"line {payout.line}: the bets come to {gap} than is collected and raked; {difference}"
    return f"line {payout.line}: {difference}"


def _money(record: Record, chips: int) -> float:
    amount = chips * record.chip
    return int(amount) if amount == int(amount) else float(amount)
