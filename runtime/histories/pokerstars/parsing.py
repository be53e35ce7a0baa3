"""Reads the lines of one hand."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import partial

from pokerdsl.dsl.characters import legible
from pokerdsl.dsl.diagnostics import listing, suggest
from pokerdsl.dsl.limits import MOST_CHIPS
from pokerdsl.dsl.text import Unreadable
from pokerdsl.runtime.histories.cards import cards_in
from pokerdsl.runtime.histories.pokerstars.sheet import GAMES, LIMITS, Post, Sheet
from pokerdsl.runtime.histories.record import MOST_ENTRIES, Cards, Entry, Payout, Verb

Lines = list[tuple[int, str]]
_pattern = partial(re.compile, flags=re.IGNORECASE | re.ASCII)

HEADER = _pattern(r"PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #(\d{1,18}):")
TABLE = _pattern(r"Table '(.*)' (?:(\d\d?)-max )?.*Seat #(\d\d?) is the button")

_TITLES = {title.lower(): title for title in GAMES}
_SIGNS = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR"}
_MONEY = rf"[{''.join(_SIGNS)}]?(?:\d{{1,3}}(?:,\d{{3}}){{1,6}}|\d{{1,20}})(?:\.\d\d?)?"
_GAME = _pattern(
    rf"(?:[:}}]|Tournament #\d+, \S+(?: [A-Z]{{2,3}})?) +(?:\S+ \()?({'|'.join(GAMES)}) ({'|'.join(LIMITS)})\b"
)
_STAKES = _pattern(rf"[(,] ?({_MONEY})/({_MONEY})(?: - ({_MONEY}) Cap)?(?: [^()]*)?\)")
_DATE = _pattern(r" - (\d{4}/\d\d/\d\d \d\d?:\d\d:\d\d) (\w+)")
_SEAT = _pattern(rf"Seat (\d\d?): (.+) \(({_MONEY}) in chips(?:, [^()]*)?\)(.*)")
_STREET = _pattern(r"\*\*\* (FIRST |SECOND )?(?:FLOP|TURN|RIVER) \*\*\* .*\[([^\[\]]*)\]")
_POST = _pattern(rf"posts (small blind|big blind|small & big blinds|the ante) ({_MONEY})(?: and .*)?")
_BET = _pattern(rf"(calls|bets|raises {_MONEY} to) ({_MONEY})(?: and .*)?")
_SHOWN = _pattern(r"(folds|shows) \[([^\[\]]*)\].*")
_DEALT = _pattern(r"Dealt to (.+) \[([^\[\]]*)\]")
_RETURNED = _pattern(rf"Uncalled bet \(({_MONEY})\) returned to (.+)")
_COLLECTED = _pattern(rf"(.+) collected ({_MONEY}) from (?:main |side )?pot(?:-\d+)?")
_TOTAL = _pattern(rf"Total pot ({_MONEY}) [^|]*\| Rake ({_MONEY})(?: .*)?")
_FATE = _pattern(
    r"Seat (\d\d?): (.+?) (?:\((?:button|small blind|big blind)\) )*"
    r"(?:folded (?:before|on) .*|collected \(.*|showed \[.*|mucked(?: \[([^\[\]]*)\])?)"
)
_AN_ACTION = _pattern(r"(.+): (?:(?:posts|calls|bets|raises|shows) .*|folds|checks|mucks hand)")
_PLAIN_MOVES: dict[str, Verb] = {"folds": "fold", "checks": "call", "mucks hand": "muck"}
_ASIDES = (
    "doesn't show hand",
    "sits out",
    "is sitting out",
    "is disconnected",
    "is connected",
    "has timed out",
)


def parse(lines: Lines) -> Sheet:
    return _Parser(lines).sheet


class _Parser:
    def __init__(self, lines: Lines) -> None:
        self._line = 0
        self._seats: dict[str, int] = {}
        self._wagers = Counter[int]()
        self._at_showdown = self._cashed_out = False
        end = next(
            (at for at, (_, text) in enumerate(lines) if text.upper() == "*** SUMMARY ***"), len(lines)
        )
        if end > MOST_ENTRIES:
            raise Unreadable(f"line {lines[0][0]}: the hand is too long; the most is {MOST_ENTRIES:,} lines")
        self._read(lines[:1], self._header)
        self._read(lines[1:2], self._table)
        self._read(lines[2:end], self._seat)
        self._read(lines[end:], self._fate)
        self._read(lines[2:end], self._happening)
        self._end_round()
        self._read(lines[end:], self._total)

    def _read(self, lines: Lines, reader: Callable[[str], None]) -> None:
        for self._line, text in lines:
            try:
                reader(text)
            except Unreadable as problem:
                raise Unreadable(f"line {self._line}: {problem}") from None

    # The table

    def _header(self, text: str) -> None:
        if not (header := HEADER.match(text)):
            raise Unreadable("the header of this hand is missing; it looks like 'PokerStars Hand #123: ...'")
        if not (game := _GAME.search(text)):
            raise Unreadable(f"the game is not {listing(GAMES)}")
        if not (stakes := _STAKES.search(text, game.end())):
            raise Unreadable("the header gives no stakes, like ($0.05/$0.10 USD)")
        sign = stakes[1][0]
        chip = Decimal("0.01") if sign in _SIGNS or "." in stakes[0] else Decimal(1)
        title, limit = _TITLES[game[1].lower()], game[2].title()
        sheet = self.sheet = Sheet(self._line, f"{title} {limit}", GAMES[title], LIMITS[limit], chip)
        sheet.stakes = self._chips(stakes[1]), self._chips(stakes[2])
        sheet.cap = self._chips(stakes[3]) if stakes[3] else None
        sheet.details = {"venue": "PokerStars", "hand": int(header[1]), **_when(text)}
        if sign in _SIGNS:
            named = re.search(r"\b([A-Z]{3})\)", stakes[0])
            sheet.details |= {"currency": named[1] if named else _SIGNS[sign], "currency_symbol": sign}

    def _table(self, text: str) -> None:
        if not (table := TABLE.fullmatch(text)):
            raise Unreadable(
                "this should name the table and the button: Table 'Name' 6-max Seat #1 is the button"
            )
        self.sheet.button = int(table[3])
        self.sheet.details |= {"table": table[1], **({"seat_count": int(table[2])} if table[2] else {})}

    def _seat(self, text: str) -> None:
        if not (listed := _SEAT.fullmatch(text)):
            if re.match(r"seat \d+: ", text.lower()):
                raise Unreadable(f"'{text}' is not a seat like 'Seat 1: Name ($10.50 in chips)'")
            return
        sheet, seat, name = self.sheet, int(listed[1]), listed[2]
        if seat in sheet.names or name in self._seats:
            raise Unreadable(f"{f'seat {seat}' if seat in sheet.names else name} is listed twice")
        sheet.names[seat], sheet.stacks[seat], self._seats[name] = legible(name), self._chips(listed[3]), seat
        if re.search("sitting out|out of hand", listed[4].lower()):
            sheet.away.add(seat)

    # The play

    def _happening(self, text: str) -> None:
        """Players come, go and time out in many wordings, so a line that is no part of the play is passed over."""
        sheet = self.sheet
        if name := max((name for name in self._seats if text.startswith(f"{name}: ")), key=len, default=""):
            self._action(self._seats[name], text, text[len(name) + 2 :].lower())
        elif text.startswith("***"):
            self._heading(text)
        elif dealt := _DEALT.fullmatch(text):
            sheet.known[self._seat_of(dealt[1])] = _cards(dealt[2])
        elif returned := _RETURNED.fullmatch(text):
            self._wagers[self._seat_of(returned[2])] -= self._chips(returned[1])
        elif collected := _COLLECTED.fullmatch(text):
            sheet.collected[self._seat_of(collected[1])] += self._chips(collected[2])
        elif stranger := _AN_ACTION.fullmatch(text):
            self._seat_of(stranger[1])
        elif " cashed out the hand " in text.lower():
            self._cashed_out = True

    def _heading(self, text: str) -> None:
        if street := _STREET.fullmatch(text):
            self._end_round()
            self.sheet.run_twice |= bool(street[1])
            self._enter(text, "board", None, _cards(street[2]))
        elif text.upper() == "*** HOLE CARDS ***":
            self.sheet.dealt_at = self._line
        elif text.upper().endswith(" SHOW DOWN ***"):
            self._at_showdown = True
        else:
            raise Unreadable(f"'{text}' is not a street like '*** FLOP *** [As Kd 2c]'")

    def _action(self, seat: int, text: str, action: str) -> None:
        if action.startswith(_ASIDES):
            return
        self.sheet.away.discard(seat)
        if action in _PLAIN_MOVES:
            self._enter(text, _PLAIN_MOVES[action], seat)
        elif bet := _BET.fullmatch(action):
            chips = self._chips(bet[2])
            self._wagers[seat] = chips if bet[1].startswith("raises") else self._wagers[seat] + chips
            self._enter(text, "call" if bet[1] == "calls" else "raise", seat, amount=self._wagers[seat])
        elif post := _POST.fullmatch(action):
            self._post(Post(seat, post[1], self._chips(post[2])))
        elif shown := _SHOWN.fullmatch(action):
            self._show(seat, text, _cards(shown[2]), folding=shown[1] == "folds")
        else:
            raise Unreadable(f"'{text}' is not an action; they look like 'calls $2' or 'raises $4 to $6'")

    def _post(self, post: Post) -> None:
        """Besides the table's two blinds, a player who comes back posts a dead small one, a live big one or both."""
        sheet = self.sheet
        kinds = {each.kind for each in sheet.posts}
        live = post.chips
        if post.kind == "the ante" or (post.kind == "small blind" and kinds & {"small blind", "big blind"}):
            live = 0
        elif post.kind == "small & big blinds":
            live = min(post.chips, sheet.stakes[sheet.limit != "fixed"])
        if live:
            again = post.kind in kinds or post.kind == "small & big blinds"
            sheet.posts.append(Post(post.seat, "live" if again else post.kind, live))
        if dead := post.chips - live:
            sheet.posts.append(Post(post.seat, "the ante" if post.kind == "the ante" else "dead", dead))
        self._wagers[post.seat] += live
        sheet.put_in[post.seat] += dead

    def _show(self, seat: int, text: str, cards: Cards, folding: bool) -> None:
        """A player may turn up some or all of a hand without claiming the pot with it."""
        sheet = self.sheet
        out = folding or any(entry.seat == seat and entry.verb in ("fold", "muck") for entry in sheet.entries)
        if len(cards) >= sheet.game.hole_cards and not out:
            self._enter(text, "show", seat, cards)
            return
        sheet.known[seat] = max(cards, sheet.known.get(seat, ()), key=len)
        if folding or (self._at_showdown and not out):
            self._enter(text, "fold" if folding else "muck", seat)

    def _enter(self, text: str, verb: Verb, seat: int | None, cards: Cards = (), amount: int = 0) -> None:
        self.sheet.entries.append(Entry(text, verb, seat, cards, amount, self._line))

    def _end_round(self) -> None:
        """Older files do not say that an uncalled bet goes back."""
        *_, called, _ = 0, 0, *sorted(self._wagers.values())
        self.sheet.put_in.update({seat: min(chips, called) for seat, chips in self._wagers.items()})
        self._wagers.clear()

    # The summary

    def _fate(self, text: str) -> None:
        if (fate := _FATE.fullmatch(text)) and (seat := int(fate[1])) in self.sheet.names:
            # The seat's number settles who is meant where the list of seats spells a name differently.
            self._seats.setdefault(fate[2], seat)
            if fate[3]:
                self.sheet.known[seat] = max(_cards(fate[3]), self.sheet.known.get(seat, ()), key=len)

    def _total(self, text: str) -> None:
        if not text.lower().startswith("total pot"):
            return
        if not (total := _TOTAL.fullmatch(text)):
            raise Unreadable(f"'{text}' is not a total like 'Total pot $10 | Rake $0.45'")
        sheet, pot, rake = self.sheet, self._chips(total[1]), self._chips(total[2])
        if sheet.put_in.total() == sheet.collected.total() + rake != pot:
            raise Unreadable(
                f"the total pot is {total[1]}, but the bets come to {sheet.put_in.total() * sheet.chip}"
            )
        # The room pays a player who cashes out from its own pocket, and keeps what the cards win.
        sheet.payout = None if self._cashed_out else Payout(self._line, rake)

    # Words

    def _seat_of(self, name: str) -> int:
        if name not in self._seats:
            raise Unreadable(f"{name} has no seat in this hand{suggest(name, self._seats)}")
        return self._seats[name]

    def _chips(self, money: str) -> int:
        chips = Decimal(re.sub(r"[^\d.]", "", money)) / self.sheet.chip
        if chips != int(chips) or chips >= MOST_CHIPS:
            raise Unreadable(
                f"{money} is {'too large' if chips >= MOST_CHIPS else 'not a whole number of chips'}"
            )
        return int(chips)


def _cards(text: str) -> Cards:
    with suppress(Unreadable):
        if (cards := cards_in(text)) and None not in cards:
            return cards
    raise Unreadable(f"[{text}] is not a list of cards like [As Kd]")


def _when(header: str) -> dict[str, object]:
    with suppress(ValueError):
        if found := _DATE.search(header):
            at = datetime.strptime(found[1], "%Y/%m/%d %H:%M:%S")
            day = {"year": at.year, "month": at.month, "day": at.day}
            return {**day, "time": at.time(), "time_zone_abbreviation": found[2]}
    return {}
