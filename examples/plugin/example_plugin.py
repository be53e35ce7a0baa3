"""Two bots and an observer. `pip install examples/plugin` puts them beside pokerdsl's own.

Without installing, `--bots examples/plugin/example_plugin.py:Raiser` plays one.
"""

import os
from random import Random
from typing import Any

import pokerdsl
from pokerdsl import Action, Game, Session, View

_CALM = ("check", "call", "post", "done", "show")


def _calmest(actions: list[Action]) -> Action:
    return next((action for action in actions if action.role in _CALM), actions[0])


class Raiser:
    """Bets or raises whenever it may, and otherwise calls."""

    @staticmethod
    def plays(game: Game) -> bool:
        return any(move["role"] == "call" for move in game.describe()["moves"])

    def act(self, view: View) -> Action:
        actions = view.legal_actions()
        return next((action for action in actions if action.role == "raise"), _calmest(actions))


class Sampler:
    """Plays each move out in guessed deals, with everyone calm afterwards, and takes the best."""

    def __init__(self, samples: int = 10) -> None:
        self.samples = samples

    def act(self, view: View, rng: Random) -> Action:
        deals = [view.sample(rng.getrandbits(60)) for _ in range(self.samples)]
        return max(view.legal_actions(), key=lambda action: sum(self._payoff(each, action) for each in deals))

    @staticmethod
    def _payoff(deal: pokerdsl.State, action: Action) -> float:
        state, seat = deal.clone(), deal.actor or 0
        state.apply(action)
        while not state.done:
            state.apply(_calmest(state.legal_actions()))
        return state.payoffs[seat]


@pokerdsl.hookimpl
def pokerdsl_bots() -> dict[str, type]:
    return {"raiser": Raiser, "sampler": Sampler}


@pokerdsl.hookimpl
def pokerdsl_event(session: Session, event: Any) -> None:
    """Adds each hand's payoffs to the file that `POKERDSL_RESULTS` names."""
    if event.kind == "result" and (path := os.environ.get("POKERDSL_RESULTS")):
        with open(path, "a", encoding="utf-8") as file:
            print(session.hands, *event.args, sep=",", file=file)
