"""One decision's guesses at the unseen cards."""

from collections.abc import Callable, Sequence
from random import Random

from pokerdsl.runtime.bots.search.kernels.habits import FEATURES
from pokerdsl.runtime.bots.search.kernels.minds import Minds
from pokerdsl.runtime.bots.search.kernels.worlds import NOTE_ROW, UNTRIED, World, wander
from pokerdsl.runtime.bots.search.lessons import lessons_for
from pokerdsl.runtime.bots.search.reads import STRANGER
from pokerdsl.runtime.bots.search.rig import Rig
from pokerdsl.runtime.bots.search.stories import stories
from pokerdsl.runtime.knowledge.view import View

_PATIENCE = 60_000
"""The effort that may go into finding a first guess that fits. CPython gets a small part of it."""
_STEP_EFFORT = 160


class NoGuess(Exception):
    """The moves seen rule out every deal that was tried."""


class Guesser:
    def __init__(
        self,
        rig: Rig,
        view: View,
        rng: Random,
        watched: Sequence[int] = (),
        habits: Sequence[float] = (),
        steps: int = 0,
    ) -> None:
        """The moves of the `watched` seats are weighed by their `habits`, for so many `steps` of the chain."""
        assert view.seat is not None
        tier, seats = rig.tier, len(view.order)
        self.tier = tier
        self.table = rig.table(view._start.stakes, rng.getrandbits(60))
        self.net = lessons_for(rig).net(rig)
        self.minds = Minds(
            tier.reals(habits or STRANGER["habits"] * seats),
            tier.blank_reals(seats + 1),
            tier.blank_reals(2 * seats),
            tier.blank_cells(2 * seats),
            tier.blank_reals(2 * FEATURES),
            view.order.index(view.seat),
            rig.least_bet * view._start.stakes,
        )
        for self.story in stories(rig, view, watched, rng):
            self.world = World(
                tier.blank_cells(rig.size),
                tier.blank_reals(seats + 1),
                tier.cells(range(len(rig.cards))),
                tier.reals([UNTRIED]),
                tier.blank_cells(rig.size + self.story.deal_count + 1),
                tier.blank_cells(len(rig.cards)),
                tier.blank_reals(NOTE_ROW * self.story.move_count + 1),
                tier.blank_reals(seats + 1),
            )
            self._shared = tier.packed((self.table, self.net, self.minds, self.story, self.world))
            if self.run(wander, 0, _PATIENCE // (1 if tier.compiled else 30)):
                if steps:
                    self.run(wander, steps, steps * _STEP_EFFORT)
                return
        raise NoGuess

    def run(self, kernel: Callable[..., int], *args: object) -> int:
        return self.tier.kernel(kernel)(*self._shared, *args)
