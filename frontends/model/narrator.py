"""Tells a viewer's events as sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from pokerdsl.frontends.model.wording import IN_CHIPS, Money, amount, spoken
from pokerdsl.runtime.knowledge.events import Event
from pokerdsl.runtime.sessions.players import PERSON

_IRREGULAR = {"is": "are", "has": "have", "was": "were", "does": "do", "chooses": "choose", "goes": "go"}
_NUMBER = re.compile(r"(?<= )\d+(?= |$)")


class Narrator:
    def __init__(self, names: Sequence[str], money: Money = IN_CHIPS) -> None:
        self.names = names
        self.money = money

    def tell(self, events: Sequence[Event]) -> Iterator[str]:
        return (line for _, line in self.numbered(events))

    def numbered(self, events: Sequence[Event]) -> Iterator[tuple[int, str]]:
        """Each sentence, after the index of the event that it tells."""
        sentences = ((i, self._sentence(events[i], events[i + 1 : i + 2])) for i in _news(events))
        for line, group in groupby(((i, line) for i, line in sentences if line), key=itemgetter(1)):
            repeats = list(group)
            if len(repeats) > 1 and line.endswith(" a card"):
                yield repeats[0][0], f"{line.removesuffix('a card')}{len(repeats)} cards"
            else:
                yield from repeats

    def _sentence(self, event: Event, following: Sequence[Event]) -> str | None:
        paid = [self.money(each.amount or 0) for each in following if each.kind == "pay"]
        if paid and self.money.chip != 1:
            # What is said just before chips move gives their number.
            event = event._replace(text=_NUMBER.sub(lambda chips: self.money(int(chips[0])), event.text))
        if event.kind in ("choose", "reveal") and event.seat is not None:
            verb, space, rest = event.text.partition(" ")
            cost = ""
            if paid and event.role in ("call", "post"):
                cost = f" ({paid[0]})" if rest else f" {paid[0]}"
            return self._says(f"{{{event.seat}}} {_third_person(verb)}{space}{rest}{cost}")
        if event.kind in ("deal", "move", "show"):
            return self._cards(event)
        if event.kind == "score":
            return self._says(f"{{{event.seat}}} scores {amount(event.amount or 0)}")
        return self._says(event.text) if event.kind in ("say", "rebuy", "level", "finish") else None

    def _cards(self, event: Event) -> str | None:
        assert event.source
        seen = " ".join(card for card in event.cards if card)
        zone, owner = event.target or event.source
        if event.kind == "show" and seen:
            who = spoken(zone).capitalize() if owner is None else f"{{{owner}}}"
            return self._says(f"{who} shows {seen}")
        if event.kind == "deal" and seen:
            return (
                f"{spoken(zone).capitalize()}: {seen}"
                if owner is None
                else self._says(f"{{{owner}}} is dealt {seen}")
            )
        if event.kind == "move" and owner is not None and owner != event.source[1]:
            count = len(event.cards)
            return self._says(f"{{{owner}}} gets {seen or ('a card' if count == 1 else f'{count} cards')}")
        if event.kind == "move" and owner is not None and seen:
            return self._says(f"{{{owner}}} moves {seen} from {spoken(event.source[0])} to {spoken(zone)}")
        return None

    def _says(self, text: str) -> str:
        """Scripts speak in the third person, so the verb after "You" is mended."""

        def mend(found: re.Match[str]) -> str:
            return (
                f"{{{found[1]}}} {_second_person(found[2])}"
                if self.names[int(found[1])] == PERSON
                else found[0]
            )

        text = re.sub(r"(?<![\w.,#-])[1-9]\d{3,17}\b", lambda number: f"{int(number[0]):,}", text)
        return re.sub(r"\{(\d+)\} (\w+)", mend, text).format(*self.names)


def _news(events: Sequence[Event]) -> Iterator[int]:
    """The indexes of the events, without those that only say something again."""
    chosen: dict[int | None, Event] = {}
    for i, event in enumerate(events):
        if event.kind in ("choose", "reveal"):
            earlier, chosen[event.seat] = chosen.get(event.seat), event
            if event.kind == "reveal" and (_same_move(earlier, event) or _fills_a_grid(events[i:])):
                continue
        elif event.kind == "move" and event.source and event.target and event.source[1] == event.target[1]:
            choice = chosen.get(event.source[1])
            if choice and all(card in choice.args for card in event.cards):
                continue
        yield i


def _same_move(earlier: Event | None, reveal: Event) -> bool:
    """Players are told their own secret choices as they make them."""
    return earlier is not None and (earlier.kind, earlier.text) == ("choose", reveal.text)


def _fills_a_grid(events: Sequence[Event]) -> bool:
    """Showing a grid first reveals each move that filled it, which its picture tells better."""
    after = next((event for event in events if event.kind != "reveal"), None)
    return after is not None and after.kind == "show" and not after.cards


def _third_person(verb: str) -> str:
    for third, second in _IRREGULAR.items():
        if verb == second:
            return third
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x")) else "s")


def _second_person(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("sses", "shes", "ches", "xes")) else verb.removesuffix("s")
