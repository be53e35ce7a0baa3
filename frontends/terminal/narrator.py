"""Tells a viewer's events as sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from pokerdsl.frontends.terminal.style import amount, spoken
from pokerdsl.runtime.knowledge.events import Event
from pokerdsl.runtime.sessions.players import PERSON

_IRREGULAR = {"is": "are", "has": "have", "was": "were", "does": "do", "chooses": "choose", "goes": "go"}


class Narrator:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def tell(self, events: Sequence[Event]) -> Iterator[str]:
        sentences = (self._sentence(event, events[i + 1 : i + 2]) for i, event in enumerate(events))
        for line, repeats in groupby(filter(None, sentences)):
            times = len(list(repeats))
            if times > 1 and line.endswith(" a card"):
                yield f"{line.removesuffix('a card')}{times} cards"
            else:
                yield from [line] * times

    def _sentence(self, event: Event, following: Sequence[Event]) -> str | None:
        if event.kind in ("choose", "reveal") and event.seat is not None:
            paid = [f" {amount(each.amount or 0)}" for each in following if each.kind == "pay"]
            verb, space, rest = event.text.partition(" ")
            cost = "".join(paid) if event.role in ("call", "post") else ""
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
        if event.kind == "show":
            return self._says(f"{{{owner}}} shows {seen}") if seen and owner is not None else seen or None
        if event.kind == "deal" and seen:
            return (
                f"{spoken(zone).capitalize()}: {seen}"
                if owner is None
                else self._says(f"{{{owner}}} is dealt {seen}")
            )
        if event.kind == "move" and owner is not None and owner != event.source[1]:
            count = len(event.cards)
            return self._says(f"{{{owner}}} gets {seen or ('a card' if count == 1 else f'{count} cards')}")
        return None

    def _says(self, text: str) -> str:
        """Scripts speak in the third person, so the verb after "You" is mended."""

        def mend(found: re.Match[str]) -> str:
            return (
                f"{{{found[1]}}} {_second_person(found[2])}"
                if self.names[int(found[1])] == PERSON
                else found[0]
            )

        return re.sub(r"\{(\d+)\} (\w+)", mend, text).format(*self.names)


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
