"""The bots that come with the package. Each has a twin in `kernels.drivers` for bulk play."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from pokerdsl.dsl.diagnostics import listing, suggest
from pokerdsl.runtime.engine.actions import Action
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.knowledge.view import View

_CALLER_LIKES = ("pass", "show", "done", "post", "call", "check")


def caller_liking(role: str | None) -> int:
    return _CALLER_LIKES.index(role) + 1 if role in _CALLER_LIKES else 0


def quietest(actions: Sequence[Action]) -> Action:
    """Checks or calls, stands pat and shows; failing all that, the first move."""
    return max(actions, key=lambda action: caller_liking(action.role))


def absent_move(actions: Sequence[Action]) -> Action:
    """Checks or folds."""
    return max(
        actions,
        key=lambda action: (action.role == "check", action.role == "fold", caller_liking(action.role)),
    )


def has_betting(rules: Rules) -> bool:
    return any(move.role in ("check", "call") for move in rules.program.moves)


class Bot(NamedTuple):
    act: Callable[[View, Random], Action]
    liking: Callable[[str | None], int] | None = None
    """For the kernel twin: how much it likes a move's role. Without this it plays at random."""
    needs_betting: bool = False


BOTS = {
    "random": Bot(lambda view, rng: rng.choice(view.legal_actions())),
    "caller": Bot(lambda view, rng: quietest(view.legal_actions()), caller_liking, needs_betting=True),
}


def bot_for(name: str, rules: Rules) -> Bot:
    if name not in BOTS:
        raise ValueError(
            f"there is no bot called '{name}'{suggest(name, BOTS) or f'; choose {listing(BOTS)}'}"
        )
    if BOTS[name].needs_betting and not has_betting(rules):
        raise ValueError(f"the bot '{name}' plays betting games, and {rules.game.title} has no betting")
    return BOTS[name]


def default_bot(rules: Rules) -> str:
    return "caller" if has_betting(rules) else "random"
