"""Hold'em and Omaha."""

from pokerdsl.runtime.bots.house.cards import (
    ACE,
    JACK,
    NO_PAIR,
    PAIR,
    QUEEN,
    TEN,
    TRIPS,
    TWO_PAIR,
    in_a_row,
    made,
    ranks,
    suited,
)
from pokerdsl.runtime.bots.house.plays import (
    CALL,
    FOLD,
    MAXIMUM,
    MIDDLE,
    MINIMUM,
    Play,
    Temper,
    call_if,
    opens,
    raises,
    reraises,
)
from pokerdsl.runtime.bots.house.spot import Spot


def play(spot: Spot, me: Temper) -> Play:
    return _after_the_flop(spot, me) if spot.board else _before_the_flop(spot, me)


def _before_the_flop(spot: Spot, me: Temper) -> Play:
    held = ranks(spot.hole)
    pair = next((rank for rank in held if held.count(rank) > 1), 0)
    if pair >= (TEN if me.bold else ACE):
        return reraises(MAXIMUM)
    if pair >= (6 if me.bold else QUEEN):
        return raises(MIDDLE)
    if spot.steep:
        return call_if(pair >= TEN or (held[0] == ACE and held[1] >= QUEEN))
    if pair:
        return raises(MINIMUM)
    return call_if(not (spot.raised and spot.entering and _rags(spot.hole)))


def _rags(hole: tuple[str, ...]) -> bool:
    """Cards with no pair, that are not high and do not work together."""
    if len(hole) > 2:
        return ranks(hole)[1] < QUEEN and not in_a_row(hole, 3)
    return ranks(hole)[0] <= JACK and not suited(hole, 2) and not in_a_row(hole, 2)


def _after_the_flop(spot: Spot, me: Temper) -> Play:
    # A weak player is as pleased with the board's pair as with one of their own.
    category = spot.hand.category if me.skill == "weak" else spot.own_category
    early = spot.position < 3 and spot.seats_to_button > 0
    if category == NO_PAIR:
        return call_if(me.bold and not spot.last_round and not spot.steep)
    if category == PAIR:
        if spot.raised and not me.bold and me.wins < 2:
            return FOLD
        return call_if(not spot.last_round or me.bold or _top_pair(spot))
    if category == TWO_PAIR:
        if spot.bets > 1 and early:
            return FOLD
        return opens(MIDDLE) if me.bold else CALL
    if category == TRIPS and spot.bets > 1:
        return CALL if early else reraises(MIDDLE)
    plays_the_board = spot.shape.kind == "holdem" and spot.hand == made(spot.board)
    return CALL if plays_the_board else reraises(MAXIMUM)


def _top_pair(spot: Spot) -> bool:
    """Or a pair in the hole that is higher still."""
    every = ranks(spot.cards)
    return any(rank >= ranks(spot.board)[0] and every.count(rank) > 1 for rank in ranks(spot.hole))
