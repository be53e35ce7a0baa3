"""Kernels that call a game's `run`. They are given the one that was emitted for the game."""

from pokerdsl.dsl.ir.slots import ACTOR, AMOUNT, CHOSEN, COUNTER, MOVE_MASK, POOL, POOL_AT, SEATS
from pokerdsl.runtime.kernels import Cells, Lookup
from pokerdsl.runtime.kernels.chance import refill

# The job of `play_hands`. An address of 0 means that the game has no such thing.
HAND = 0
STOP = 1
STATE_SIZE = 2
STACKS = 3
DEBTS = 4
POINTS = 5
SCALE = 6
CARRY = 7
SET = 8
"""How many hands in a row are dealt the same cards."""
POLICIES = 9
"""For each seat: 0 to play at random, or where in the job a liking for each move's code begins."""


def run(s: Cells, T: Cells, R: Lookup, out: Cells) -> int:
    raise NotImplementedError("a driver runs only in a game's namespace")


def step(s: Cells, T: Cells, R: Lookup, out: Cells, code: int, amount: int) -> int:
    """Makes a move. Gives the size of the next offers in bytes."""
    s[CHOSEN], s[AMOUNT] = code, amount
    return 8 * run(s, T, R, out)


def play_hands(s: Cells, T: Cells, R: Lookup, out: Cells, first: Cells, job: Cells, payoffs: Cells) -> int:
    """Plays from `job[HAND]` up to `job[STOP]`, each hand from the state `first`, moving the button each time.

    A hand depends only on the key and its own number. `payoffs` gets a row for each, times the scale, and
    last in it what was carried.
    """
    seats = first[SEATS]
    row = 0
    while job[HAND] < job[STOP]:
        for at in range(job[STATE_SIZE]):
            s[at] = first[at]
        s[COUNTER] = job[HAND] // job[SET] << 24
        refill(s)
        # The bots draw from a multiply-with-carry generator, which the hand's first three numbers seed.
        luck = (s[POOL] << 32 | s[POOL + 1] << 16 | s[POOL + 2]) + 1
        s[POOL_AT] = POOL + 3
        shift = job[HAND] % seats
        offered = run(s, T, R, out)
        while offered:
            seat = s[ACTOR] + shift
            liking = job[POLICIES + (seat if seat < seats else seat - seats)]
            luck = 2083801278 * (luck & 0xFFFFFFFF) + (luck >> 32)
            at = (
                favourite(out, offered, job, liking) if liking else any_offer(out, offered, luck & 0xFFFFFFFF)
            )
            s[CHOSEN] = out[at]
            s[AMOUNT] = out[at + 1] if out[at] & 1 else 0
            offered = run(s, T, R, out)
        for at in range(seats):
            chips = s[job[STACKS] + at] - first[job[STACKS] + at] if job[STACKS] else 0
            chips += s[job[DEBTS] + at] if job[DEBTS] else 0
            points = s[job[POINTS] + at] if job[POINTS] else 0
            payoffs[row + (at + shift if at + shift < seats else at + shift - seats)] = (
                chips * job[SCALE] + points
            )
        payoffs[row + seats] = s[job[CARRY]] * job[SCALE] if job[CARRY] else 0
        row += seats + 1
        job[HAND] += 1
    return 0


def any_offer(out: Cells, offered: int, luck: int) -> int:
    at = moves = 0
    while at < offered:
        at += 1 + 2 * (out[at] & 1)
        moves += 1
    at = 0
    for _ in range(luck * moves >> 32):
        at += 1 + 2 * (out[at] & 1)
    return at


def favourite(out: Cells, offered: int, job: Cells, liking: int) -> int:
    at = best = 0
    while at < offered:
        if job[liking + (out[at] & MOVE_MASK)] > job[liking + (out[best] & MOVE_MASK)]:
            best = at
        at += 1 + 2 * (out[at] & 1)
    return best
