"""A person's moves as they think of them: several cards at once, and bets by the size of the pot."""

from collections.abc import Iterator, Sequence
from typing import Any

from pokerdsl.frontends.model.snapshot import Batch, Offer
from pokerdsl.frontends.model.wording import counted
from pokerdsl.runtime.engine.actions import Action, IllegalAction
from pokerdsl.runtime.engine.state import State
from pokerdsl.runtime.knowledge.view import View

_BATCHED = ("discard", "give")


def forced(menu: Sequence[Action]) -> Action | None:
    """A move that is not worth asking for, as it only says that the player has finished."""
    return menu[0] if len(menu) == 1 and menu[0].role in ("done", "pass") else None


def openings(state: State, view: View) -> dict[str, Any]:
    """The fields of a snapshot that say what the viewer can do."""
    menu, naming = view.legal_actions(), state._setup.naming
    return {
        "owed": view.role("owed"),
        "score": view.role("score"),
        "offers": [
            Offer(each, each._label, tuple(kind.name for kind in naming.decode(each._code)[0].kinds))
            for each in menu
        ],
        "batch": batch_in(state) if menu else None,
        "amounts": usual_amounts(view),
    }


def batch_in(state: State) -> Batch | None:
    """Found by rehearsing the discards or passes, which stops short of any new card."""
    offers = [each for each in state.legal_actions() if each.role in _BATCHED]
    if len({each.name for each in offers}) != 1 or not all(_is_a_card(state, each) for each in offers):
        return None
    name, rehearsal, least, count = offers[0].name, state.clone(), None, 0
    while _goes_on(state, rehearsal):
        menu = rehearsal.legal_actions()
        if least is None and any(each.role == "done" for each in menu):
            least = count
        if not (again := [each for each in menu if each.name == name]):
            break
        rehearsal.apply(again[0])
        count += 1
    return Batch(name, count if least is None else least, count) if count > 1 or least is not None else None


def batch_moves(state: State, name: str, cards: Sequence[str]) -> Iterator[Action]:
    """The move for each card, and the one that ends them. Raises IllegalAction if any is refused."""
    rehearsal, batch = state.clone(), batch_in(state)
    # Rehearsing any further would tell, by what is refused, which cards are to come.
    if not (batch and batch.move == name):
        raise IllegalAction(f"cannot {name} several cards now")
    if not batch.least <= len(cards) <= batch.most:
        span = f"{batch.least} to {batch.most}" if batch.least < batch.most else batch.most
        raise IllegalAction(f"cannot {name} {counted(len(cards), 'card')}: it must be {span}")
    for card in cards:
        if not _goes_on(state, rehearsal):
            raise IllegalAction(f"cannot {name} {card} as well")
        rehearsal.apply(Action(name, [card]))
        yield Action(name, [card])
    if _goes_on(state, rehearsal):
        yield from [each for each in rehearsal.legal_actions() if each.role == "done"][:1]


def _is_a_card(state: State, action: Action) -> bool:
    return len(action.args) == 1 and action.args[0] in state._setup.naming.cards


def _goes_on(start: State, now: State) -> bool:
    since = now.view(start.actor).events[len(start.view(start.actor).events) :]
    return now.actor == start.actor and all(each.kind in ("choose", "move") for each in since)


def usual_amounts(view: View) -> dict[str, int]:
    """What a raise comes to for `all in`, `pot` and `half pot`, in a game that has those."""
    stacks, wagers, pot, highest = map(view.role, ("stack", "wager", "pot", "highest_bet"))
    if stacks is None or wagers is None or not any(each.role == "raise" for each in view.legal_actions()):
        return {}
    amounts = {"all in": stacks[view.seat] + wagers[view.seat]}
    if pot is not None and highest is not None:
        called = highest + pot + sum(filter(None, wagers)) - wagers[view.seat]
        amounts |= {"pot": highest + called, "half pot": highest + called // 2}
    return amounts
