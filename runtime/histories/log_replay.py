"""Plays a hand of a log again, by the rules that it was logged with."""

from pokerdsl.dsl.diagnostics import ScriptError
from pokerdsl.runtime.engine.setup import Setup
from pokerdsl.runtime.histories.log import Logged
from pokerdsl.runtime.histories.outcome import Outcome
from pokerdsl.runtime.histories.trail import Onlooker, Trail


def replay_logged(hand: Logged, trail: Trail | None = None) -> Outcome:
    place = f"line {hand.line}"
    numbers = {name: card for card, name in enumerate(hand.rules.program.deck.names)}
    deals = iter(hand.deals)

    def deal(zone: int, drawn: int) -> int:
        name = next(deals, None)
        if name not in numbers:
            raise ValueError("the deals run out" if name is None else f"{name} is not in this game's deck")
        return numbers[name]

    try:
        setup = Setup(hand.rules, hand.start)
    except (ValueError, TypeError, OverflowError) as problem:
        return Outcome("unreadable", None, f"{place}: what is carried into the hand is damaged: {problem}")
    observer, at = Onlooker(setup, deal, trail), place
    try:
        observer.begin()
        for number, move in enumerate(hand.moves, 1):
            at = f"{place}, move {number}, '{move}'"
            observer.play(observer.legal(move))
    except ScriptError as problem:
        return Outcome("illegal", None, f"{at}: {problem.diagnostics[0].message}")
    except ValueError as problem:
        return Outcome("illegal", None, f"{at}: {problem}")
    if observer.actor is not None:
        return Outcome(
            "incomplete", None, f"{place}: the moves stop at the turn of {hand.players[observer.actor]}"
        )
    if (extra := next(deals, None)) is not None:
        return Outcome("illegal", None, f"{place}: {extra} is dealt when the hand is over")
    payoffs = setup.payoffs(observer.tape)
    if payoffs != hand.payoffs:
        return Outcome(
            "mismatch", payoffs, f"{place}: the rules give {payoffs}, and the file records {hand.payoffs}"
        )
    return Outcome("ok", payoffs)
