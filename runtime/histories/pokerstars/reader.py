"""Cuts a file into hands."""

from collections.abc import Iterable, Iterator

from pokerdsl.dsl.text import Unreadable
from pokerdsl.runtime.histories.pokerstars.conversion import to_record
from pokerdsl.runtime.histories.pokerstars.parsing import HEADER, TABLE, Lines, parse
from pokerdsl.runtime.histories.record import Record

_CHAT = ' said, "'


def read_hands(lines: Iterable[str]) -> Iterator[Record | Unreadable]:
    """Each hand in turn. One that is broken does not stop the rest."""
    hand = None
    for hand in _hands(lines):
        try:
            yield to_record(parse(hand))
        except Unreadable as problem:
            yield problem
    if hand is None:
        yield Unreadable("the file holds no hand")


def _hands(lines: Iterable[str]) -> Iterator[Lines]:
    """A hand starts at its header or, if that is lost, at the line that names its table."""
    hand: Lines = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or _CHAT in line:
            continue
        header = HEADER.search(line)
        start = header.start() if header else 0
        # Files that are joined without a line end leave a header in the middle of a line.
        if start and hand:
            hand.append((number, line[:start].rstrip(" \ufeff")))
        if header or (len(hand) != 1 and TABLE.fullmatch(line)):
            if hand:
                yield hand
            hand = [(number, line[start:])]
        elif hand:
            hand.append((number, line))
    if hand:
        yield hand
