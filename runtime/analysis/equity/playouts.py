"""Kernels that play a game's own code to the end, with some cards dictated and the rest drawn or enumerated.

They are compiled in the game's namespace, where this `deal` takes the place of the usual one. It is given
only the state, so what it needs lies past the state's end:

    the header below | a queue for each part: the address of its next card, its cards, NONE | routes | picks
"""

from pokerdsl.dsl.ir.slots import AMOUNT, CARDS, CHOSEN, COUNTER, MOVE_MASK, NEXT, STOCK, TOP
from pokerdsl.runtime.kernels import Cells, Lookup
from pokerdsl.runtime.kernels.cards import deal as deal_by_chance
from pokerdsl.runtime.kernels.cards import move
from pokerdsl.runtime.kernels.drivers import run
from pokerdsl.runtime.kernels.faults import EMPTY_STOCK, Fault
from pokerdsl.runtime.kernels.offers import after, least_amount

DEALER = 0
"""The address of the header. Each game's namespace has its own."""

WAITING = 0
"""How many dictated cards are yet to be dealt. The stock counts them, but chance cannot draw them."""
ONE_IN = 1
"""How unlikely the picks so far are. With 0 there are none, and chance draws."""
PICKED = 2
REPEATED = 3
"""How many of the picks are those of the last hand."""
ROUTES = 4
"""The address of a table that gives, by a zone's address, its queue, 0 or `UNREAD`."""
PICKS = 5
"""The address of a pair for each pick: which card of the stock it is, and out of how many."""
HEADER = 6

UNREAD = -1
SET_ASIDE = -1
"""In place of a card's zone."""
MOST_PICKS = 64
RAREST = 10**14

# The job of `play_deals`. After it comes the address in the queues of each column of a matchup.
MATCHUP = 0
MATCHUPS = 1
COLUMNS = 2
PLAYED = 3
ROOM = 4
PLAYERS = 5
STACKS = 6
JOB = 7


def deal(s: Cells, zone: int, cards: int) -> int:
    if cards > s[STOCK]:
        raise Fault(EMPTY_STOCK)
    queue = s[s[DEALER + ROUTES] + zone]
    for _ in range(cards):
        if queue > 0 and s[s[queue]] >= 0:
            s[NEXT + s[s[queue]]] = -STOCK
            move(s, s[s[queue]], zone)
            s[queue] += 1
            s[DEALER + WAITING] -= 1
        elif s[STOCK] <= s[DEALER + WAITING]:
            raise Fault(EMPTY_STOCK)
        elif queue == UNREAD:
            # A card that nothing will look at may as well stay among those to come.
            s[STOCK] -= 1
            s[zone] += 1
        elif s[DEALER + ONE_IN]:
            move(s, pick_card(s), zone)
        else:
            deal_by_chance(s, zone, 1)
    return s[zone + TOP]


def pick_card(s: Cells) -> int:
    at = s[DEALER + PICKS] + 2 * s[DEALER + PICKED]
    if s[DEALER + PICKED] >= s[DEALER + REPEATED]:
        s[at] = 0
    found = stock = 0
    for card in range(s[CARDS]):
        if s[NEXT + card] == -STOCK:
            found = card if stock == s[at] else found
            stock += 1
    s[at + 1] = stock
    s[DEALER + PICKED] += 1
    s[DEALER + ONE_IN] *= stock
    if s[DEALER + PICKED] == MOST_PICKS or s[DEALER + ONE_IN] > RAREST:
        s[DEALER + ONE_IN] = 0
    return found


def play_out(s: Cells, T: Cells, R: Lookup, out: Cells, liking: Cells) -> int:
    """Makes the best-liked move each time. Where it takes a card, that is the last on offer: the latest dealt."""
    offered = run(s, T, R, out)
    while offered:
        at = best = 0
        while at < offered:
            code, chosen = out[at] & MOVE_MASK, out[best] & MOVE_MASK
            if liking[code] > liking[chosen] or code == chosen:
                best = at
            at = after(out, at)
        s[CHOSEN] = out[best]
        s[AMOUNT] = least_amount(out, best)
        offered = run(s, T, R, out)
    return 0


def play_deals(
    s: Cells,
    T: Cells,
    R: Lookup,
    out: Cells,
    liking: Cells,
    first: Cells,
    job: Cells,
    rows: Cells,
    won: Cells,
) -> int:
    """Plays each matchup once, or if `first` has a `ONE_IN`, with every card that chance could deal.

    Each hand adds its `ONE_IN` and the players' chips to `won`. Gives how many did, and can be called again.
    """
    hands, columns, players = 0, job[COLUMNS], job[PLAYERS]
    while job[MATCHUP] < job[MATCHUPS] and hands < job[ROOM]:
        for at in range(first[DEALER + ROUTES]):
            s[at] = first[at]
        s[COUNTER] = job[PLAYED] << 24
        for column in range(columns):
            card = s[job[JOB + column]] = rows[job[MATCHUP] * columns + column]
            s[NEXT + card] = SET_ASIDE
        play_out(s, T, R, out, liking)
        at = hands * (players + 1)
        won[at] = s[DEALER + ONE_IN]
        for seat in range(players):
            # A hand in which a dictated card never came is not the one that was asked about.
            won[at + 1 + seat] = 0 if s[DEALER + WAITING] else s[job[STACKS] + seat]
        hands += 1
        job[PLAYED] += 1
        first[DEALER + REPEATED] = next_picks(s)
        if not first[DEALER + REPEATED]:
            job[MATCHUP] += 1
    return hands


def next_picks(s: Cells) -> int:
    """Advances the picks like an odometer. Gives how many of them stand, which is 0 after the last."""
    picks = s[DEALER + PICKED]
    while picks:
        at = s[DEALER + PICKS] + 2 * (picks - 1)
        s[at] += 1
        if s[at] < s[at + 1]:
            break
        picks -= 1
    return picks
