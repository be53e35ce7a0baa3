"""Draws the table from a view and the game's description."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from pokerdsl.frontends.model.showing import (
    is_on_the_table,
    named_hands,
    sorted_hand,
    sorted_upcards,
    worth_showing,
)
from pokerdsl.frontends.model.wording import IN_CHIPS, Money, spoken
from pokerdsl.frontends.terminal.style import Painter
from pokerdsl.runtime.engine.notation import face
from pokerdsl.runtime.knowledge.view import View

_MOST_BACKS = 8

Spec = Mapping[str, Any]


class TablePicture:
    def __init__(
        self,
        description: Spec,
        names: Sequence[str],
        painter: Painter,
        money: Money = IN_CHIPS,
        holds: str = "shows",
    ) -> None:
        """`holds` is the verb for another player whose hand can be seen."""
        self.game = description
        self.names = names
        self.paint = painter
        self.money = money
        self.holds = holds

    def draw(self, view: View) -> RenderableType:
        parts: list[RenderableType] = [*self._middle(view), *self._seats(view), *self._grids(view)]
        parts += self._legend()
        for seat, hands in named_hands(view).items():
            who = "You have" if seat == view.seat else f"{self.names[seat]} {self.holds}"
            parts.append(self.paint.words(f"{who} {', and '.join(hands)}", "italic"))
        parts += (
            [Text(f"Your score so far: {score}", "italic")]
            if (score := view.role("score")) is not None
            else []
        )
        return Panel(Group(*parts), box=box.ROUNDED, border_style=self.paint.cloth, expand=False)

    def _middle(self, view: View) -> Iterator[Text]:
        facts = [
            (each["name"], Text(self.money(view[each["name"]]), "yellow"))
            for each in self._shared("accounts")
            if view[each["name"]] and each["role"] != "house"
        ]
        facts += [
            (each["name"], self._value(each, view[each["name"]]))
            for each in self._shared("variables")
            if worth_showing(each, view[each["name"]])
        ]
        if view["stock"] and not self.game["accounts"]:
            facts.append(("stock", Text(str(len(view["stock"])))))
        if facts:
            yield Text("   ").join(self._labelled(*fact) for fact in facts)
        for zone in self._shared("zones"):
            cards = view[zone["name"]]
            if cards and is_on_the_table(zone, cards, view.events):
                yield self._labelled(
                    zone["name"], self._zone(zone, cards[-1:] if zone["role"] == "current" else cards)
                )

    def _legend(self) -> Iterator[Text]:
        """What each part of a name like 9-2-3 stands for."""
        name, attributes = next(iter(self.game["cards"].items()), ("", {}))
        parts = [key for key, value in attributes.items() if value is not False]
        if 1 < len(parts) == len(name.split("-")):
            yield self.paint.words(f"A card reads: {' - '.join(map(spoken, parts))}", "dim")

    def _shared(self, kind: str) -> list[Spec]:
        return [each for each in self.game[kind] if not each["per_seat"]]

    def _labelled(self, name: str, value: Text) -> Text:
        return Text.assemble(self.paint.words(spoken(name).capitalize() + " ", "dim"), value)

    def _value(self, variable: Spec, value: Any) -> Text:
        if isinstance(value, tuple):
            return Text(" ").join(self._value(variable, each) for each in value)
        if value is None or isinstance(value, bool):
            return Text("yes" if value else "")
        return self.paint.words(self.names[value] if variable["type"] == "seat" else spoken(str(value)))

    def _zone(self, zone: Spec, cards: Sequence[str | None], own: bool = False) -> Text:
        known = [card for card in cards if card]
        if zone["role"] == "hand":
            known = sorted_hand(known, self.game["cards"])
        elif zone["role"] == "up":
            known = sorted_upcards(known, self.game["cards"], self.paint.sorting, own)
        backs = len(cards) - len(known)
        if backs <= _MOST_BACKS:
            return self.paint.cards([*known, *[None] * backs])
        return Text.assemble(self.paint.cards([*known, None]), (f" x{backs}", "dim"))

    def _seats(self, view: View) -> Iterator[Table]:
        columns: dict[str, list[Text]] = {}
        for kind in ("accounts", "zones", "variables"):
            for each in self.game[kind]:
                values = [view[each["name"]][seat] for seat in sorted(view.order)] if each["per_seat"] else []
                if kind == "accounts" and (any(values) or each["role"] == "stack"):
                    columns[each["name"]] = [
                        Text(self.money(v) if v or each["role"] == "stack" else "", "yellow") for v in values
                    ]
                elif kind == "zones" and any(values):
                    columns[each["name"]] = [
                        self._zone(each, view[each["name"]][seat], seat == view.seat)
                        for seat in sorted(view.order)
                    ]
                elif kind == "variables" and any(worth_showing(each, value) for value in values):
                    columns[each["name"]] = [self._value(each, value) for value in values]
        if not columns:
            return
        table = Table(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
        for title in ("", *columns):
            table.add_column(self.paint.words(spoken(title)), overflow="fold")
        live = view.role("live")
        for row, seat in enumerate(sorted(view.order)):
            mark = ">" if seat == view.actor else " "
            button = " (D)" if seat == view.order[-1] else ""
            name = self.paint.words(f"{mark} {self.names[seat]}{button}", "bold" if seat == view.seat else "")
            table.add_row(
                name,
                *(cells[row] for cells in columns.values()),
                style="dim" if live and not live[seat] else "",
            )
        yield table

    def _grids(self, view: View) -> Iterator[Text]:
        for grid in self.game["grids"]:
            copies = enumerate(view[grid["name"]]) if grid["per_seat"] else [(None, view[grid["name"]])]
            for seat, cells in copies:
                if cells is not None:
                    owner = "" if seat is None else f" ({self.names[seat]})"
                    yield self.paint.words(spoken(grid["name"]).capitalize() + owner, "dim")
                    yield from self._rows(grid["rows"], cells)

    def _rows(self, rows: Sequence[Sequence[str]], cells: Sequence[str | None]) -> Iterator[Text]:
        """An empty cell shows its name, which is what to type."""
        width = 2 + 2 * ((max(3, *(len(face(card)) for card in self.game["cards"])) + 1) // 2)
        faces = iter(cells)
        for row in rows:
            line = Text(" " * (width // 2 * (max(map(len, rows)) - len(row))))
            for name, card in zip(row, faces, strict=False):
                cell = self.paint.cards([card]) if card else Text(name, "dim")
                cell.align("center", width)
                line += cell
            line.rstrip()
            yield line
