"""Plays a script's `example` blocks."""

from collections import deque
from math import isclose
from zlib import crc32

from pokerdsl.dsl.check.checked import Example, ExampleStep, Script
from pokerdsl.dsl.diagnostics import Pos, error, suggest
from pokerdsl.dsl.ir.slots import STOCK
from pokerdsl.runtime.bots.builtin import quietest
from pokerdsl.runtime.engine.actions import IllegalAction
from pokerdsl.runtime.engine.keys import key_from
from pokerdsl.runtime.engine.menus import find
from pokerdsl.runtime.engine.naming import Place
from pokerdsl.runtime.engine.notation import exact_move, words_of
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.engine.setup import Setup, make_start
from pokerdsl.runtime.kernels.cards import zone_of
from pokerdsl.runtime.knowledge.observer import Observer
from pokerdsl.runtime.rankings.spelling import split_cards


def run_example(script: Script, example: Example) -> None:
    """Raises ScriptError at the first word that does not hold."""
    seats = example.seats or (len(example.stacks) if example.stacks else None)
    rules = Rules(script, seats, {}, example.settings)
    try:
        start = make_start(rules, example.stacks, None, ())
    except ValueError as problem:
        raise error(example.pos, str(problem)) from None
    observer = _StackedDeck(Setup(rules, start), example).observer.begin()
    for step in example.steps:
        try:
            failure = _STEPS[step.word](observer, step)
        except IllegalAction as problem:
            failure = f"seat {observer.actor + 1} {problem}" if observer.actor is not None else str(problem)
        if failure:
            raise error(step.pos, failure)


class _StackedDeck:
    """Deals each zone the cards that the example names for it, and after those, cards that it never names."""

    def __init__(self, setup: Setup, example: Example) -> None:
        self.observer = Observer(setup, key_from(0), self._deal)
        names = setup.naming.cards
        self._queues: dict[Place, deque[tuple[Pos, int]]] = {}
        for pos, zone, texts in example.cards:
            owners = [seat for name, seat in setup.naming.places.values() if name == zone]
            if len(texts) > len(owners):
                raise error(
                    pos, f"this gives cards for {len(texts)} of '{zone}', and the game deals to {len(owners)}"
                )
            for owner, text in zip(owners, texts, strict=False):
                queue = self._queues.setdefault((zone, owner), deque())
                for name in split_cards(text):
                    if name not in names:
                        raise error(pos, f"'{name}' is not a card of this game{suggest(name, names)}")
                    queue.append((pos, names.index(name)))
        named = {card for queue in self._queues.values() for _, card in queue}
        # A fixed order, so that an example does not depend on how chance is drawn.
        self._spares = sorted(
            range(len(names)), key=lambda card: (card in named, crc32(names[card].encode()))
        )

    def _deal(self, zone: int, drawn: int) -> int:
        def in_stock(card: int) -> bool:
            return card == drawn or zone_of(self.observer.tape, card) == STOCK

        queue = self._queues.get(self.observer.naming.places[zone])
        if not queue:
            return next(filter(in_stock, self._spares))
        pos, card = queue.popleft()
        if not in_stock(card):
            raise error(pos, f"{self.observer.naming.cards[card]} has already been dealt")
        return card


def _moves(observer: Observer, step: ExampleStep) -> list[list[str | int]]:
    moves = [words for text in step.text.split(",") if (words := words_of(text))]
    names = {move.name for move in observer.naming.program.moves}
    for name, *_ in moves:
        if name not in names:
            raise error(step.pos, f"this game has no move called '{name}'{suggest(str(name), names)}")
    return moves


def _play(observer: Observer, step: ExampleStep) -> None:
    for words in _moves(observer, step):
        while words:
            action, words = exact_move(words, observer.menu)
            observer.play(observer.legal(action))


def _refuse(observer: Observer, step: ExampleStep) -> str | None:
    if not observer.menu:
        return "the hand is already over"
    for words in _moves(observer, step):
        action, _ = exact_move(words, observer.menu)
        begun = (
            each for each in observer.menu if each.name == action.name and len(each.args) > len(action.args)
        )
        if find(action, observer.menu) or any(each.args[: len(action.args)] == action.args for each in begun):
            return f"'{action}' is allowed"
    return None


def _turn(observer: Observer, step: ExampleStep) -> str | None:
    if observer.actor is None:
        return "the hand is already over"
    return None if observer.actor + 1 == step.numbers[0] else f"it is the turn of seat {observer.actor + 1}"


def _check_down(observer: Observer, step: ExampleStep) -> None:
    while observer.menu:
        observer.play(quietest(observer.menu))


def _payoffs(observer: Observer, step: ExampleStep) -> str | None:
    if observer.actor is not None:
        return f"the hand is not over: it is the turn of seat {observer.actor + 1}"
    payoffs = observer.setup.payoffs(observer.tape)
    if len(payoffs) == len(step.numbers) and all(map(isclose, payoffs, step.numbers)):
        return None
    return f"the payoffs are {', '.join(f'{each:.10g}' for each in payoffs)}"


_STEPS = {"play": _play, "refuse": _refuse, "turn": _turn, "check_down": _check_down, "payoffs": _payoffs}
