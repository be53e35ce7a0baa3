"""Cuts a file into hands."""

import unicodedata
from collections.abc import Iterable, Iterator

from pokerdsl.dsl.characters import DASHES
from pokerdsl.dsl.text import Unreadable
from pokerdsl.runtime.histories.pokerstars.conversion import to_record
from pokerdsl.runtime.histories.pokerstars.parsing import HEADER, TABLE, Lines, parse
from pokerdsl.runtime.histories.record import Record

_CHAT = ' said, "'
_PLAIN = str.maketrans(f"\u2018\u2019\u201c\u201d{DASHES}", "''\"\"" + "-" * len(DASHES), "\u200b\ufeff")
_LONGEST_LINE = 500
"""No more is read, as matching a line takes a time that grows with the square of its length."""


def is_telling(line: str) -> bool:
    return not line.startswith("#") and bool(HEADER.search(_as_saved(line)))


def read_hands(lines: Iterable[str]) -> Iterator[Record | Unreadable]:
    """Each hand in turn. One that is broken does not stop the rest."""
    for hand in _hands(lines):
        try:
            yield to_record(parse(hand))
        except Unreadable as problem:
            yield problem


def _hands(lines: Iterable[str]) -> Iterator[Lines]:
    """A hand starts at its header or, if that is lost, at the line that names its table."""
    hand: Lines = []
    for number, line in enumerate(map(_as_saved, lines), 1):
        if not line or _CHAT in line.lower():
            continue
        header = HEADER.search(line)
        start = header.start() if header else 0
        # Files that are joined without a line end leave a header in the middle of a line.
        if start and hand:
            hand.append((number, line[:start][:_LONGEST_LINE].rstrip()))
        line = line[start : start + _LONGEST_LINE]
        if header or (len(hand) != 1 and TABLE.fullmatch(line)):
            if hand:
                yield hand
            hand = [(number, line)]
        elif hand:
            hand.append((number, line))
    if hand:
        yield hand


def _as_saved(line: str) -> str:
    """As it was before a word processor or a forum had it."""
    words = " ".join(line.split())
    return words if words.isascii() else unicodedata.normalize("NFC", words.translate(_PLAIN))
