"""Seven-card stud. Round 1 is third street."""

from pokerdsl.runtime.bots.house.cards import (
    KING,
    PAIR,
    QUEEN,
    STRAIGHT,
    TEN,
    TRIPS,
    TWO_PAIR,
    drawing,
    ranks,
)
from pokerdsl.runtime.bots.house.plays import (
    CALL,
    FOLD,
    MAXIMUM,
    MIDDLE,
    Play,
    Temper,
    call_if,
    opens,
    raises,
    reraises,
)
from pokerdsl.runtime.bots.house.spot import Spot


def play(spot: Spot, me: Temper) -> Play:
    if spot.last_round and not spot.ahead:
        return FOLD
    return max(_made_hand(spot, me), _draw(spot))


def _made_hand(spot: Spot, me: Temper) -> Play:
    hand = spot.hand
    if not hand.at_least(PAIR):
        return call_if(spot.round <= 2 and not spot.raised)
    if not spot.ahead:
        return _behind(spot, me)
    if hand.at_least(STRAIGHT):
        waiting = spot.round < (3 if me.bold else 5)
        return opens(MIDDLE) if waiting or not spot.bettors else reraises(MAXIMUM)
    if hand.at_least(TRIPS):
        return reraises(MAXIMUM)
    if hand.at_least(PAIR, 8 if me.bold else QUEEN):
        return raises(MAXIMUM)
    if _medium_pair(spot, me) and ranks(spot.cards)[0] >= KING:
        return CALL if spot.last_round else raises(MAXIMUM) if spot.bettors else opens(MIDDLE)
    return raises(MIDDLE) if spot.round <= (4 if me.bold else 2) else CALL


def _medium_pair(spot: Spot, me: Temper) -> bool:
    return spot.hand.at_least(PAIR, 6 if me.bold else TEN)


def _behind(spot: Spot, me: Temper) -> Play:
    """With a pair or better, and a better hand showing."""
    if not _medium_pair(spot, me):
        return call_if(me.lucky)
    return call_if(spot.round <= 2 or spot.hand.at_least(TWO_PAIR))


def _draw(spot: Spot) -> Play:
    """Four to a flush or an open straight, or three on third street."""
    if spot.last_round or not drawing(spot.cards, 3 if spot.round == 1 else 4):
        return FOLD
    return opens(MIDDLE) if spot.round == 2 else CALL
