"""What a poker bot asks of its guesses: how the hand stands, and what each move would win."""

from pokerdsl.dsl.ir.slots import SEATS
from pokerdsl.runtime.backend.calling import Reals
from pokerdsl.runtime.bots.search.kernels.minds import (
    Minds,
    act,
    forget,
    owed_by,
    own_kind,
    placing,
    price_for,
    quiet_choice,
    standing,
    winning_chance,
)
from pokerdsl.runtime.bots.search.kernels.net import BETTING, ROUNDS, Net, rate
from pokerdsl.runtime.bots.search.kernels.table import (
    EFFORT,
    FOLD,
    LUCK,
    Table,
    below,
    copy_cells,
    copy_reals,
    first_of,
    play,
    shuffle_stock,
    sigmoid,
    worth,
)
from pokerdsl.runtime.bots.search.kernels.worlds import Story, World, recall_offers, wander
from pokerdsl.runtime.kernels import Cells

# What `size_up` reports.
RANK, OWN_RANK, CHANCE, PRICE, INSTINCT, REPORT = range(6)

_CALIBRATION = 0.03


def size_up(t: Table, net: Net, minds: Minds, story: Story, world: World, report: Reals) -> int:
    """Gives the code of the quiet move."""
    s, me, offered = world.s, minds.me, recall_offers(story.facts, t.out)
    forget(minds, s[SEATS])
    copy_reals(world.ranges, minds.ranges, s[SEATS] + 1)
    price = report[PRICE] = price_for(t, s, me, first_of(t.moves, t.out, offered, FOLD) >= 0)
    report[RANK] = sigmoid(placing(net.norms, s[t.round], standing(t, net, minds, s, me)))
    alone = rate(t, net, s, me, BETTING)
    report[OWN_RANK] = sigmoid(
        placing(net.norms, s[t.round], alone - net.norms[2 * ROUNDS + min(s[t.round], ROUNDS - 1)])
    )
    report[INSTINCT] = own_kind(t, net, minds, s, price)
    for seat in range(s[SEATS]):
        minds.ranges[seat] = 0.0
    report[CHANCE] = winning_chance(t, net, minds, s, me)
    return t.out[quiet_choice(t, net, s, offered)]


def try_moves(
    t: Table,
    net: Net,
    minds: Minds,
    story: Story,
    world: World,
    ranges: Reals,
    moves: Cells,
    results: Reals,
    samples: int,
    effort: int,
    quietly: int,
) -> int:
    """Plays each move out in the same guesses, with the same luck. Gives how many guesses the effort allowed.

    `moves` has a count, and then codes with amounts. `results` gets a row for each guess: what each move won,
    and last the share of the pot that the first took. `ranges` follows what the guesses say that each rival has.
    """
    s, me, seats = world.trial, minds.me, world.s[SEATS]
    for sample in range(samples):
        if sample and t.counters[EFFORT] > effort:
            return sample
        wander(t, net, minds, story, world, 1, 0)
        forget(minds, seats)
        for seat in range(seats):
            if story.watched >> seat & 1:
                placed = placing(net.norms, world.s[t.round], standing(t, net, minds, world.s, seat))
                ranges[seat] += _CALIBRATION * (placed - ranges[seat])
        key, luck, row = below(t.counters, 1 << 30), t.counters[LUCK], sample * (moves[0] + 1)
        for move in range(moves[0] - 1, -1, -1):
            copy_cells(world.s, s, t.size)
            copy_reals(ranges, minds.ranges, seats + 1)
            shuffle_stock(s, key)
            forget(minds, seats)
            t.counters[LUCK] = luck
            offered = play(t, s, moves[1 + 2 * move], moves[2 + 2 * move])
            while offered > 0 and s[t.live + me]:
                offered = act(t, net, minds, s, offered, quietly)
            results[row + move] = worth(t, s, me) - worth(t, world.s, me)
        results[row + moves[0]] = _share(t, world.s, s, me)
        t.counters[LUCK] = luck + key
    return samples


def _share(t: Table, before: Cells, s: Cells, me: int) -> float:
    """It is right only if everyone called what they owed and then checked."""
    mine = everyones = 0.0
    for seat in range(s[SEATS]):
        if before[t.live + seat]:
            won = max(0.0, worth(t, s, seat) - worth(t, before, seat) + owed_by(t, before, seat))
            mine += won * (seat == me)
            everyones += won
    return mine / everyones if everyones > 0 else 0.0
