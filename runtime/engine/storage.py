"""The stored form of a hand: its inputs and its history. Restoring replays it, so no layout is ever stored."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pokerdsl.dsl.diagnostics import ScriptError
from pokerdsl.dsl.ir.slots import KEY
from pokerdsl.runtime.engine.actions import Action
from pokerdsl.runtime.engine.keys import key_from_text, key_to_text
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.engine.setup import Setup, Start
from pokerdsl.runtime.knowledge.observer import Observer

VERSIONS = {"state": 1, "session": 1, "strategy": 1, "night": 1, "profile": 1, "story": 1, "table": 1}


def stamped(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    return {"format": f"pokerdsl-{kind}", "version": VERSIONS[kind], **data}


@contextmanager
def opened(kind: str, text: str | bytes) -> Iterator[dict[str, Any]]:
    """Gives the stored data, and turns whatever is wrong with it into a ValueError that says so."""
    try:
        data = json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as problem:
        raise ValueError(f"this is not a saved {kind}: it is not JSON ({problem})") from None
    if not isinstance(data, dict) or data.get("format") != f"pokerdsl-{kind}":
        raise ValueError(f"this is not a saved {kind}: it does not have the format 'pokerdsl-{kind}'")
    if data.get("version") != VERSIONS[kind]:
        raise ValueError(
            f"this {kind} is saved in version {data.get('version')!r}; it needs a newer pokerdsl"
        )
    try:
        yield data
    except ScriptError:
        raise
    except KeyError as problem:
        raise ValueError(f"the saved {kind} is damaged: {problem} is missing") from None
    except (ValueError, TypeError, IndexError, AttributeError) as problem:
        raise ValueError(f"the saved {kind} is damaged: {problem}") from None


def hand_to_json(observer: Observer) -> dict[str, Any]:
    names = observer.setup.naming.cards
    return {
        "start": observer.setup.start._asdict(),
        "key": key_to_text(tuple(observer.tape[KEY : KEY + 4])),
        "deals": [names[card] for card in observer.deals],
        "moves": [[action.name, *action.args] for action in observer.moves],
    }


def hand_from_json(rules: Rules, setup_for: Callable[[Start], Setup], data: Mapping[str, Any]) -> Observer:
    numbers = {name: card for card, name in enumerate(rules.program.deck.names)}
    deals = iter(data["deals"])

    def dealer(zone: int, drawn: int) -> int:
        name = next(deals, None)
        if name not in numbers:
            raise ValueError("a deal is missing" if name is None else f"{name!r} is not a card of this game")
        return numbers[name]

    observer = Observer(
        setup_for(Start.from_json(rules, data["start"])), key_from_text(data["key"]), dealer
    ).begin()
    for name, *args in data["moves"]:
        observer.play(observer.legal(Action(name, args)))
    if next(deals, None) is not None:
        raise ValueError("it has more deals than its moves lead to")
    return observer
