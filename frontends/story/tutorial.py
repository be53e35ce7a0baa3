"""A game of Durak whose opening is dealt and played to a script, with a lesson for each of the player's moves."""

from collections.abc import Sequence

import attrs

from pokerdsl.dsl.ir.slots import KEY
from pokerdsl.frontends.model.sitting import Sitting
from pokerdsl.frontends.model.snapshot import Snapshot
from pokerdsl.frontends.story.battle import duel
from pokerdsl.frontends.story.course import COURSE
from pokerdsl.runtime.bots import shedding
from pokerdsl.runtime.engine.actions import Action, IllegalAction
from pokerdsl.runtime.engine.state import resume
from pokerdsl.runtime.knowledge.observer import Observer
from pokerdsl.runtime.knowledge.view import View


class Tutorial(Sitting):
    def __init__(self, seed: int | None) -> None:
        self._steps = list(COURSE.moves)
        super().__init__(duel(COURSE.teacher, self._teach, seed), patient=seed is not None, hands=1)

    def move(self, *actions: Action) -> None:
        if self._steps and self.phase == "move":
            if actions != (self._steps[0].action,):
                raise IllegalAction(f"the lesson goes on with {self._steps[0].move}")
            del self._steps[0]
        super().move(*actions)

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        if self._steps:
            taught = [each for each in snapshot.offers if each.action == self._steps[0].action]
            return attrs.evolve(snapshot, offers=taught, lesson=self._steps[0].lesson * bool(taught))
        if snapshot.phase == "over":
            payoff = snapshot.payoffs[0]
            return attrs.evolve(
                snapshot, lesson=COURSE.won if payoff > 0 else COURSE.lost if payoff else COURSE.drawn
            )
        return attrs.evolve(snapshot, lesson=COURSE.onward if self.view().role("trump") else COURSE.endgame)

    def _teach(self, view: View) -> Action:
        if self._steps and len(view.legal_actions()) > 1:
            return self._steps.pop(0).action
        return shedding.greedy(view)

    def _foresee(self) -> None:
        """The teacher needs no study, but the hints do."""
        if self._study:
            self._study.ask(self.session.game._rules)

    def _moved(self, by_a_bot: bool = False) -> None:
        self._stack(self._state._observed().moves)
        super()._moved(by_a_bot)

    def _stack(self, moves: Sequence[Action]) -> None:
        """Plays the game again so far, with the course's cards on top of the stock."""
        setup = self._state._setup
        cards = iter([setup.naming.cards.index(name) for name in COURSE.deck.split()])
        key = tuple(self._state._s[KEY : KEY + 4])
        observer = Observer(setup, key, lambda zone, drawn: next(cards, drawn)).begin()
        for action in moves:
            observer.play(observer.legal(action))
        self.session._state = resume(observer)
