"""Cuts a PHH file into the TOML tables of its hands, so that each is parsed alone."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from pokerdsl.dsl.text import Unreadable
from pokerdsl.runtime import toml

_HEADING = re.compile(r"\s*\[([^\[\],\n]+)\]\s*(?:#.*)?$")


def tables(lines: Iterable[str]) -> Iterator[Mapping[str, Any] | Unreadable]:
    alone = False
    for above, text, more in _pieces(lines):
        try:
            data = toml.parse(text, Decimal, above)
        except Unreadable as problem:
            yield problem
            continue
        inner = [value for value in data.values() if isinstance(value, dict)]
        if _is_a_hand(data) or (data and not inner and not more):
            alone = True
            yield data
        else:
            # The tables that follow a lone hand are its own notes.
            yield from filter(_is_a_hand, inner) if alone else inner


def _is_a_hand(table: Mapping[str, Any]) -> bool:
    return "variant" in table or "actions" in table


def _pieces(lines: Iterable[str]) -> Iterator[tuple[int, str, bool]]:
    """Cuts the text before each table. Gives the lines above a piece, its text, and whether more follow."""
    piece: list[str] = []
    above, name, in_a_string = 0, "", False
    for line in lines:
        if heading := _HEADING.match(line):
            key = heading[1].strip()
            if key.isdigit() or not (in_a_string or key.startswith(f"{name}.")):
                yield above, "".join(piece), True
                above, piece, name, in_a_string = above + len(piece), [], key, False
        in_a_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
        piece.append(line)
    yield above, "".join(piece), False
