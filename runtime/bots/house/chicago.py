"""Seven-card stud in which a spade in the hole takes half the pot."""

from pokerdsl.runtime.bots.house import stud
from pokerdsl.runtime.bots.house.cards import spade_places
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
    """Plays the spade, unless the poker hand is worth more."""
    return max(spade_play(spot), stud.play(spot, me))


def spade_play(spot: Spot) -> Play:
    low, ace_low = spot.shape.spade == "low", spot.shape.ace_low
    held = spade_places(spot.hole, low, ace_low)
    if not held:
        return FOLD
    # The upcards of those who folded are remembered too.
    seen = (card for event in spot.view.events for card in event.cards if card and card not in spot.hole)
    gone = set(spade_places(seen, low, ace_low))
    better = [place for place in range(held[0]) if place not in gone]
    if not better:
        return reraises(MAXIMUM)
    if len(better) == 1:
        return raises(MIDDLE)
    ranks_short = held[0] - better[0]
    if ranks_short <= 3:
        return CALL
    if spot.raised:
        return FOLD
    if ranks_short == 4:
        return opens(MINIMUM)
    return call_if(ranks_short <= 9 and not low and not spot.last_round)
