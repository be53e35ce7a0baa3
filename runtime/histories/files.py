"""The hands in history files of any format, read one at a time."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from pokerdsl.dsl.characters import legible
from pokerdsl.dsl.text import Unreadable
from pokerdsl.runtime.histories import log, phh
from pokerdsl.runtime.histories.lines import read_lines
from pokerdsl.runtime.histories.log import Logged
from pokerdsl.runtime.histories.log_replay import replay_logged
from pokerdsl.runtime.histories.outcome import Outcome
from pokerdsl.runtime.histories.output import PHH
from pokerdsl.runtime.histories.pokerstars import reader as pokerstars
from pokerdsl.runtime.histories.record import Record
from pokerdsl.runtime.histories.replay import replay
from pokerdsl.runtime.histories.trail import Trail
from pokerdsl.runtime.histories.transcript import transcribe

Hand = Record | Logged | Unreadable
_Reader = Callable[[Iterable[str]], Iterator[Hand]]
_TELLING_LINES = 200
_LONGEST_ERROR = 600


class Found(NamedTuple):
    file: str
    number: int
    """Its place in the file, from 0."""
    hand: Hand

    @property
    def label(self) -> str:
        return f"{legible(self.file)}[{self.number}]"

    def replay(self, trail: Trail | None = None) -> Outcome:
        if isinstance(hand := self.hand, Unreadable):
            outcome = Outcome("unreadable", None, str(hand))
        else:
            outcome = replay(hand, trail) if isinstance(hand, Record) else replay_logged(hand, trail)
        return outcome._replace(error=outcome.error and _fit_to_print(outcome.error))

    def as_record(self) -> Record:
        """For a hand that has not failed its replay. Raises NoPhhForm if it is logged from any other game."""
        if isinstance(self.hand, Record):
            return self.hand
        assert isinstance(self.hand, Logged)
        self.replay(trail := Trail())
        return transcribe(trail.stops[-1], self.hand.players, self.hand.number)


class Selection(NamedTuple):
    given: Sequence[str]
    """Files and folders."""
    only: int | None = None
    """The number of the one hand that is wanted from each file."""

    def hands(self) -> Iterator[Found]:
        # Listed first, so that a file being written to the same folder is not read back.
        for file in [each for given in self.given for each in _files_in(given)]:
            hands = (Found(file, number, hand) for number, hand in enumerate(_read(Path(file))))
            yield from hands if self.only is None else [_pick(hands, self.only)]


def _fit_to_print(error: str) -> str:
    """It may quote the file. The place is at its start, and the cause at its end."""
    half = _LONGEST_ERROR // 2
    return legible(error if len(error) <= _LONGEST_ERROR else f"{error[:half]} ... {error[-half:]}")


def _pick(hands: Iterator[Found], number: int) -> Found:
    for found in hands:
        if found.number == number:
            return found
    if found.number == 0 and isinstance(found.hand, Unreadable):
        return found
    missing = Unreadable(f"there is no hand {number}; the file's are 0 to {found.number}")
    return Found(found.file, number, missing)


def _files_in(given: str) -> list[str]:
    inside = sorted(Path(given).rglob("*")) if os.path.isdir(Path(given)) else []
    return [str(path) for path in inside if os.path.isfile(path) and _is_a_history(path)] or [given]


def _is_a_history(path: Path) -> bool:
    """Many other things are kept in .txt and .jsonl files."""
    if path.suffix.lower() not in (".txt", ".jsonl"):
        return path.suffix.lower() in PHH
    try:
        return _reader_of(list(islice(read_lines(path), _TELLING_LINES))) is not None
    except Unreadable:
        return False


def _read(path: Path) -> Iterator[Hand]:
    """Gives at least one hand, or the reason why there is none."""
    lines = read_lines(path)
    by_name: dict[str, _Reader] = {".jsonl": log.read_hands, **dict.fromkeys(PHH, phh.read_hands)}
    try:
        if os.path.isdir(path):
            raise Unreadable("the folder holds no history")
        top = list(islice(lines, _TELLING_LINES))
        reader = _reader_of(top) or by_name.get(path.suffix.lower())
        if reader is None and any(map(str.strip, top)):
            raise Unreadable("this is not PHH, a pokerdsl log or a PokerStars history in English")
        hands = reader(chain(top, lines)) if reader else iter(())
        yield next(hands, Unreadable("the file holds no hand"))
        yield from hands
    except Unreadable as problem:
        yield problem


def _reader_of(top: list[str]) -> _Reader | None:
    formats = (log, phh, pokerstars)
    return next((each.read_hands for line in top for each in formats if each.is_telling(line.lstrip())), None)
