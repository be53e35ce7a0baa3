"""The words for one choice at the keyboard: players by name, and `pot` and `all in` for amounts."""

import re
from collections.abc import Mapping, Sequence

from pokerdsl.frontends.model.snapshot import Snapshot
from pokerdsl.runtime.engine.actions import Action, Argument
from pokerdsl.runtime.engine.notation import typed_move

_ALL_IN = ("all", "allin", "all-in", "shove")


class Phrasebook:
    def __init__(self, snapshot: Snapshot) -> None:
        self.owed = snapshot.owed
        self._kinds = {move["name"]: move["args"] for move in snapshot.game["moves"]}
        words = [re.sub(r"\W+", "_", name.lower()) for name in snapshot.names]
        self._players = [
            word if words.count(word) == 1 and word.isidentifier() else f"seat_{i + 1}"
            for i, word in enumerate(words)
        ]
        self._amounts = _amounts(snapshot.amounts)
        self.menu = [self._with_names(offer.action) for offer in snapshot.offers]

    def _with_names(self, action: Action) -> Action:
        kinds = self._kinds[action.name]
        if "seat" not in kinds:
            return action
        pairs = zip(kinds, action.args, strict=False)
        args = [self._players[arg] if kind == "seat" and isinstance(arg, int) else arg for kind, arg in pairs]
        return Action(action.name, args, role=action.role, min=action.min, max=action.max)

    def read(self, words: Sequence[Argument]) -> tuple[Action, list[Argument]]:
        """A move, which may be illegal, and the rest of the line. No words stand for the first move."""
        words = words or [self.menu[0].name, *self.menu[0].args]
        if self._amounts and list(words[-2:]) == ["all", "in"]:
            words = words[:-1]
        action, rest = typed_move([self._amounts.get(word, word) for word in words], self.menu, self._kinds)
        kinds = self._kinds.get(action.name, ())
        seats = {name: seat for seat, name in enumerate(self._players)}
        args = [
            seats.get(str(arg), arg) if "seat" in kinds[i : i + 1] else arg
            for i, arg in enumerate(action.args)
        ]
        return Action(action.name, args), rest


def _amounts(usual: Mapping[str, int]) -> dict[Argument, int]:
    words = {"pot": "pot", "half": "half pot", **dict.fromkeys(_ALL_IN, "all in")}
    return {word: usual[meaning] for word, meaning in words.items() if meaning in usual}
