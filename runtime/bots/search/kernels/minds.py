"""How the players of a guessed deal behave: the searcher by its chances, and the others by their habits.

A habit is how often a player folds and raises in a kind of spot. They are taken to raise with the top of
their range and to fold the bottom, apart from a share of their moves that ignores the cards.
"""

from typing import NamedTuple

from pokerdsl.dsl.ir.slots import ACTOR, SEATS, STOCK
from pokerdsl.runtime.backend.calling import Reals
from pokerdsl.runtime.bots.search.kernels.net import (
    BETTING,
    KEEPING,
    ROUNDS,
    SHOWING,
    Net,
    output,
    rate,
    rate_without,
)
from pokerdsl.runtime.bots.search.kernels.table import (
    DECLARE,
    DONE,
    FOLD,
    KIND,
    RAISE,
    SHED,
    SHOW,
    STAY,
    Table,
    about,
    after,
    any_offer,
    argument,
    chance,
    first_of,
    least_amount,
    play,
    sigmoid,
)
from pokerdsl.runtime.kernels import Cells

PRICES = (0.0, 0.14, 0.24, 0.37)
"""A spot is free, or costs more than one of these shares of the pot after calling."""
SPOTS = 3 * 2 * (len(PRICES) + 1)
"""By round (first, middle, last), then by whether there are several rivals, then by price."""
# A seat's row of `Minds.habits` has the two frequencies for each spot, and then these.
NOISE, SIZE, HABITS = range(2 * SPOTS, 2 * SPOTS + 3)

_UNKNOWN_PRICE = 0.25
_NARROWING = 2.0
"""How far a rare raise moves a range, in log odds."""
_FADING = 0.6
"""How much of that is left after new cards."""
_OWN_SIZE = 0.7


class Minds(NamedTuple):
    habits: Reals
    ranges: Reals
    """For each seat, how far above a random hand its moves put it, in log odds of rank. Then the round."""
    ratings: Reals
    stamps: Cells
    """For each seat's two ratings, when they were made."""
    me: int


def forget(minds: Minds, seats: int) -> None:
    for at in range(2 * seats):
        minds.stamps[at] = -1


def _rating(t: Table, net: Net, minds: Minds, s: Cells, seat: int, when: int) -> float:
    at, stamp = 2 * seat + (when == SHOWING), s[t.round] * 1024 + s[STOCK]
    if minds.stamps[at] != stamp:
        minds.stamps[at], minds.ratings[at] = stamp, rate(t, net, s, seat, when)
    return minds.ratings[at]


def standing(t: Table, net: Net, minds: Minds, s: Cells, seat: int) -> float:
    """The log odds of beating the rival whose upcards are the best."""
    threat = -99.0
    for rival in range(s[SEATS] if net.upcards else 0):
        if rival != seat and s[t.live + rival]:
            threat = max(threat, _rating(t, net, minds, s, rival, SHOWING))
    return _rating(t, net, minds, s, seat, BETTING) - (threat if threat > -99.0 else 0.0)


def placing(norms: Reals, round_: int, rating: float) -> float:
    """The log odds that a random hand would be rated lower."""
    at = 2 * min(round_, ROUNDS - 1)
    return (rating - norms[at]) / norms[at + 1]


def winning_chance(t: Table, net: Net, minds: Minds, s: Cells, seat: int) -> float:
    """Against all the rivals and their ranges."""
    rating, spread = standing(t, net, minds, s, seat), net.norms[2 * min(s[t.round], ROUNDS - 1) + 1]
    against = 0.0
    for rival in range(s[SEATS]):
        if rival != seat and s[t.live + rival]:
            against += 1.0 / sigmoid(rating - spread * minds.ranges[rival]) - 1.0
    return 1.0 / (1.0 + against)


def pot_of(t: Table, s: Cells) -> int:
    chips = s[t.pot]
    for seat in range(s[SEATS]):
        chips += s[t.wager + seat]
    return chips


def owed_by(t: Table, s: Cells, seat: int) -> int:
    due = max(0, s[t.highest] - s[t.wager + seat])
    return min(due, s[t.stack + seat]) if s[t.stack + seat] > 0 else due


def rivals_in(live: int, s: Cells) -> int:
    count = -1
    for seat in range(s[SEATS]):
        count += s[live + seat]
    return count


def price_for(t: Table, s: Cells, seat: int, may_fold: bool) -> float:
    owed = owed_by(t, s, seat)
    return owed / (pot_of(t, s) + owed) if owed else _UNKNOWN_PRICE * may_fold


def spot_of(round_: int, last_round: int, rivals: int, price: float) -> int:
    spot = (2 * (2 if round_ >= last_round else 1 if round_ > 1 else 0) + (rivals > 1)) * (len(PRICES) + 1)
    for bound in PRICES:
        spot += price > bound
    return spot


def likelihood(habits: Reals, seat: int, spot: int, kind: int, rank: float) -> float:
    """The chance of a fold or of a raise with a hand that is above `rank` of the player's range."""
    often, noise = habits[seat * HABITS + 2 * spot + (kind == RAISE)], habits[seat * HABITS + NOISE]
    margin = rank - 1.0 + often if kind == RAISE else often - rank
    blur = min(0.4, 2.0 * often, 2.0 - 2.0 * often) + 1e-6
    return noise * often + (1.0 - noise) * min(1.0, max(0.0, 0.5 + margin / blur))


def fade(minds: Minds, seats: int, round_: int) -> None:
    if minds.ranges[seats] != round_:
        minds.ranges[seats] = round_
        for seat in range(seats):
            minds.ranges[seat] *= _FADING


def narrow(minds: Minds, seat: int, spot: int, kind: int) -> None:
    row = seat * HABITS
    folds, raises = minds.habits[row + 2 * spot], minds.habits[row + 2 * spot + 1]
    news = (
        _NARROWING * (1.0 - minds.habits[row + NOISE]) * (1.0 - raises if kind == RAISE else folds - raises)
    )
    minds.ranges[seat] += news / (1.0 + 0.3 * max(0.0, minds.ranges[seat]))


def card_choice(t: Table, net: Net, s: Cells, offered: int, loose: Cells, now: int) -> int:
    """Keeps the cards that rate best. It lets a card go only if `loose` says that it is free by `now`."""
    seat, best, at = s[ACTOR], first_of(t.moves, t.out, offered, DONE), 0
    most = rate(t, net, s, seat, KEEPING) if best >= 0 else -99.0
    while at < offered:
        card = argument(t.out[at], 0)
        if about(t.moves, t.out[at], KIND) == SHED and (now < 0 or loose[card] <= now):
            rating = rate_without(t, net, s, seat, card)
            if rating > most:
                best, most = at, rating
        at = after(t.out, at)
    return best


def quiet_choice(t: Table, net: Net, s: Cells, offered: int) -> int:
    """Stays in as cheaply as can be, and makes the most of the cards."""
    at = first_of(t.moves, t.out, offered, STAY)
    if at < 0:
        at = first_of(t.moves, t.out, offered, SHOW)
    if at >= 0:
        return at
    if first_of(t.moves, t.out, offered, SHED) >= 0:
        return max(0, card_choice(t, net, s, offered, t.out, -1))
    at = first_of(t.moves, t.out, offered, DECLARE)
    if at < 0 or not net.trained:
        return any_offer(t.counters, t.out, offered)
    # Declarations come in the order of the ways to win.
    rate(t, net, s, s[ACTOR], BETTING)
    second = output(net.weights, net.hidden, 0, 2) > output(net.weights, net.hidden, 0, 1)
    return after(t.out, at) if second and after(t.out, at) < offered else at


def own_kind(t: Table, net: Net, minds: Minds, s: Cells, price: float) -> int:
    """What the searcher does when it has no time to search."""
    wins, rivals = winning_chance(t, net, minds, s, minds.me), rivals_in(t.live, s)
    if wins > (1.35 if price else 1.1) / (rivals + 1) + 0.05 * (rivals > 1):
        return RAISE
    return STAY if wins >= price else FOLD


def act(t: Table, net: Net, minds: Minds, s: Cells, offered: int, quietly: int) -> int:
    """Makes the actor's move. Gives the number of values offered next."""
    seat, out = s[ACTOR], t.out
    if quietly or first_of(t.moves, out, offered, STAY) < 0:
        at = quiet_choice(t, net, s, offered)
        if about(t.moves, out[at], KIND) != STAY:
            forget(minds, s[SEATS])
        return play(t, s, out[at], least_amount(out, at))
    fade(minds, s[SEATS], s[t.round])
    may_fold = first_of(t.moves, out, offered, FOLD) >= 0
    price = price_for(t, s, seat, may_fold)
    if seat == minds.me:
        kind, size = own_kind(t, net, minds, s, price), _OWN_SIZE
    else:
        spot = spot_of(s[t.round], net.last_round, rivals_in(t.live, s), price)
        rank = sigmoid(placing(net.norms, s[t.round], standing(t, net, minds, s, seat)) - minds.ranges[seat])
        luck, size = chance(t.counters), minds.habits[seat * HABITS + SIZE]
        kind = RAISE if luck < likelihood(minds.habits, seat, spot, RAISE, rank) else STAY
        if may_fold and 1.0 - luck < likelihood(minds.habits, seat, spot, FOLD, rank):
            kind = FOLD
        narrow(minds, seat, spot, kind)
    at = first_of(t.moves, out, offered, kind)
    if at < 0:
        at = first_of(t.moves, out, offered, STAY)
    wanted = s[t.highest] + int(size * (pot_of(t, s) + owed_by(t, s, seat)))
    return play(t, s, out[at], max(out[at + 1], min(out[at + 2], wanted)) if out[at] & 1 else 0)
