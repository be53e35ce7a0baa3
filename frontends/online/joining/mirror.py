"""Keeps a picture of the table from the host's messages."""

import time
from collections.abc import Mapping
from typing import Any

from pokerdsl.frontends.model.narrator import Narrator
from pokerdsl.frontends.model.pages import Page, Paragraph, Rows
from pokerdsl.frontends.model.reference import standings_page
from pokerdsl.frontends.model.snapshot import Batch, Offer
from pokerdsl.frontends.online.joining.audit import Audit
from pokerdsl.frontends.online.joining.news import Answer, Farewell, News, Refused, Remote, Said, Welcome
from pokerdsl.frontends.online.protocol import plain
from pokerdsl.runtime.analysis.commentary import Award, Holding
from pokerdsl.runtime.engine.actions import Action
from pokerdsl.runtime.knowledge.events import Event
from pokerdsl.runtime.sessions.players import PERSON

Message = Mapping[str, Any]
_NOBODY = "Empty seat"


class Mirror:
    def __init__(self) -> None:
        self._latest: dict[str, Message] = {}
        """By type."""
        self._events: list[Event] = []
        self._deadline: float | None = None
        self._deals, self._hash = 0, ""
        self._audit = Audit()

    def take(self, message: Message) -> News | None:
        """Messages of a type that this version does not know are passed over."""
        kind = message["type"]
        match kind:
            case "welcome":
                self._latest = {kind: message}
                return Welcome(
                    plain(message["name"]), message["seat"], plain(message["title"]), int(message["price"])
                )
            case "chat" | "notice":
                return Said(plain(message.get("name", "")), plain(message["text"]))
            case "refused":
                return (Farewell if message["final"] else Refused)(message["code"], plain(message["reason"]))
            case "answer":
                return Answer(message["about"], Page(message["title"], [*map(_block, message["blocks"])]))
            case "bye":
                return Farewell(kind, plain(message["reason"]), int(message["chips"]), self._audit.verdict)
            case "keys":
                self._audit.check(message["hands"])
            case "game":
                self._latest[kind] = message
            case "seats" | "deal" | "wait" | "state":
                self._note(kind, message)
                whole = "state" in self._latest or "wait" in self._latest
                return self._snapshot() if whole and not message.get("more") else None
        return None

    def _note(self, kind: str, message: Message) -> None:
        if kind in ("deal", "wait"):
            self._latest = {
                key: each for key, each in self._latest.items() if key not in ("deal", "wait", "state")
            }
            self._deals += message.get("hash", "") != self._hash
            self._hash, self._events, self._deadline = message.get("hash", ""), [], None
        elif kind == "state":
            self._events += map(_event, message["events"])
            self._deadline = None if message["seconds"] is None else time.monotonic() + message["seconds"]
            self._audit.see(self._hash, self._latest["game"]["game"]["cards"], self._events)
        self._latest[kind] = message

    def _snapshot(self) -> Remote:
        welcome, table, state = self._latest["welcome"], self._latest["seats"], self._latest.get("state")
        game, seats, own = self._latest["game"]["game"], table["seats"], welcome["seat"]
        status = (
            "watching"
            if own is None
            else "waiting"
            if welcome["name"] in table["waiting"]
            else seats[own]["status"]
        )
        seat = None if status in ("watching", "waiting") else own
        given = [PERSON if number == seat else plain(each["name"]) for number, each in enumerate(seats)]
        names, totals = [name or _NOBODY for name in given], [each["total"] for each in seats]
        places = {number: tuple(each["finish"]) for number, each in enumerate(seats) if each["finish"]}
        hand = _hand(state, self._events, names) if state else {}
        live = next(
            (hand["values"][each["name"]] for each in game["variables"] if hand and each["role"] == "live"),
            None,
        )
        stack = next((each["name"] for each in game["accounts"] if each["role"] == "stack"), None)
        dealt_in = seat in hand.get("order", ())
        return Remote(
            game=game,
            names=names,
            seat=seat,
            phase="move" if hand.get("offers") else "others",
            in_hand=dealt_in and (not live or bool(live[seat])),
            deal=self._deals,
            hand=self._latest["deal"]["hand"] if state else table["hands"] + 1,
            totals=totals,
            stacks=[each["stack"] or 0 for each in seats],
            commands=(),
            pages=[*welcome["pages"], "standings"],
            notice=plain(self._latest["wait"]["reason"]) if state is None else "",
            turn=state["turn"] if state else "",
            deadline=self._deadline,
            hash=self._hash,
            statuses=[each["status"] for each in seats],
            status=status,
            chips=None
            if seat is None
            else hand["values"][stack][seat]
            if dealt_in and stack
            else seats[seat]["stack"],
            standings=standings_page(given, totals, places, table["hands"]),
            **hand,
        )


def _hand(state: Message, events: list[Event], names: list[str]) -> dict[str, Any]:
    return {
        **{key: _tuples(state[key]) for key in ("order", "actor", "payoffs", "owed", "score", "side_pots")},
        **{key: {int(seat): each for seat, each in state[key].items()} for key in ("hands", "lines")},
        "values": {name: _tuples(value) for name, value in state["values"].items()},
        "events": tuple(events),
        "story": list(Narrator(names).numbered(events)),
        "offers": [
            Offer(Action.from_json(each), each["label"], tuple(each["kinds"])) for each in state["offers"]
        ],
        "batch": state["batch"] and Batch(**_known(Batch, state["batch"])),
        "amounts": state["amounts"],
        "awards": [
            Award(**_known(Award, each))._replace(holding=Holding(**_known(Holding, each["holding"])))
            for each in state["awards"]
        ],
    }


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _known(kind: Any, data: Message) -> dict[str, Any]:
    return {key: _tuples(value) for key, value in data.items() if key in kind._fields}


def _event(data: Message) -> Event:
    return Event(**_known(Event, data))


def _block(data: Message) -> Paragraph | Rows:
    kind = Rows if data["kind"] == "rows" else Paragraph
    return kind(**_known(kind, data))
