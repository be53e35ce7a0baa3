"""Whether a stored strategy belongs to a game."""

from random import Random

from pokerdsl.runtime.analysis.solver import situations
from pokerdsl.runtime.analysis.solver.strategy import Strategy
from pokerdsl.runtime.engine.amounts import each_amount, width
from pokerdsl.runtime.engine.game import Game

_TRIAL_HANDS = 40


def check_fit(strategy: Strategy, game: Game) -> None:
    """Raises ValueError if the strategy is for another game.

    It goes by how the game plays, not by its text, so that a strategy outlives a new comment or a new release.
    """
    if strategy.title != game.title:
        raise ValueError(f"the strategy is for {strategy.title}, not {game.title}")
    if game.seats != 2:
        raise ValueError(f"the strategy is for two seats, and this table has {game.seats}")
    for name, value in game.options.items():
        if name != "buy_in" and strategy.options.get(name, value) != value:
            raise ValueError(
                f"the strategy is for {name}={strategy.options[name]}, and this game has {name}={value}"
            )
    rng = Random(0)
    for seed in range(_TRIAL_HANDS):
        state = game.start(seed, None if strategy.stack is None else [strategy.stack] * 2)
        while not state.done:
            view, menu = state.view(state.actor), state.legal_actions()
            entry, history = strategy.nearest(view), situations.history(view)
            if (
                entry is None
                or entry.history != history
                or sum(map(width, menu)) != len(entry.moves)
                or any(
                    situations.move(view, each.name, each.args) not in entry.moves
                    for each in each_amount(menu)
                )
            ):
                raise ValueError(
                    f"the strategy is for another version of {game.title}: it does not have the moves that follow "
                    f"'{', '.join(map(str, history)) or 'the start'}'. Solve the game again"
                )
            state.apply(rng.choice(each_amount(menu)))
