"""Five-card stud, with the last card up or down."""

from pokerdsl.runtime.bots.house.cards import ACE, FULL_HOUSE, PAIR, QUADS, QUEEN, TEN, TRIPS, ranks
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
    hand = spot.hand
    if spot.last_round and not spot.ahead:
        return FOLD
    if hand.at_least(QUADS):
        return reraises(MAXIMUM)
    if hand.at_least(FULL_HOUSE):
        return reraises(MIDDLE)
    if hand.at_least(TRIPS):
        return raises(MIDDLE)
    if hand.at_least(PAIR, ACE):
        return raises(MAXIMUM)
    if hand.at_least(PAIR, QUEEN):
        return raises(MIDDLE)
    if spot.raised:
        return _facing_a_raise(spot, me)
    if hand.category == PAIR:
        return CALL
    if _has_the_best_card(spot):
        return _best_high_card(spot, me)
    if me.bold and spot.round <= 2 and hand.top >= QUEEN:
        return opens(MINIMUM)
    return call_if(me.bold and spot.round == 1)


def _has_the_best_card(spot: Spot) -> bool:
    return not spot.showing.at_least(PAIR) and spot.hand.top >= spot.showing.top


def _best_high_card(spot: Spot, me: Temper) -> Play:
    top, first_round = spot.hand.top, spot.round == 1
    size = MAXIMUM if me.bold and not first_round else MIDDLE
    if top >= (QUEEN if me.bold else ACE):
        return raises(size)
    opens_with = (TEN if me.bold else ACE) if first_round else QUEEN
    return opens(size) if top >= opens_with else CALL


def _facing_a_raise(spot: Spot, me: Temper) -> Play:
    """With less than a pair of queens."""
    if spot.hand.category != PAIR and not _has_the_best_card(spot):
        return FOLD
    if me.skill == "strong":
        shows_the_best_card = all(ranks(spot.up)[0] >= ranks(cards)[0] for cards in spot.upcards)
        return call_if(spot.round == 1 or shows_the_best_card)
    return call_if(me.bold)
