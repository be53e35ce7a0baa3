"""Builds a move out of clicks on cards, cells and buttons, for whatever a script offers."""

from collections.abc import Callable, Collection, Sequence

from pokerdsl.frontends.model.snapshot import Offer, Snapshot
from pokerdsl.frontends.model.wording import amount, capital, counted, spoken
from pokerdsl.runtime.engine.actions import Action

_MOST_DIGITS = 13


class Picker:
    def __init__(
        self,
        snapshot: Snapshot,
        in_sight: Collection[str],
        move: Callable[[Action], None],
        move_cards: Callable[[str, Sequence[str]], None],
    ) -> None:
        """`in_sight` has the cards and cells that can be pointed at."""
        self.snapshot, self.batch = snapshot, snapshot.batch
        self._in_sight, self._move, self._move_cards = in_sight, move, move_cards
        self.picked: list[str] = []
        ranges = [(each.min, each.max) for each, _, _ in snapshot.offers if each.min != each.max]
        self.least, self.most = (
            min((low or 0 for low, _ in ranges), default=0),
            max((high or 0 for _, high in ranges), default=0),
        )
        self.amount, self.typed = self.least, ""
        if self.batch and not all(
            self._pointed(each) for each in snapshot.offers if each.action.name == self.batch.move
        ):
            self.batch = None

    # Cards and cells

    @property
    def pointable(self) -> set[str]:
        offers = self.snapshot.offers if self.batch else self._candidates
        return {*self.picked, *(each for offer in offers for each in self._pointed(offer))}

    def point(self, thing: str) -> None:
        if thing in self.picked:
            self.picked.remove(thing)
            return
        self.picked.append(thing)
        if not self.batch and len(left := self._candidates) == 1 and left[0].action.min == left[0].action.max:
            self._move(left[0].action)

    @property
    def _candidates(self) -> list[Offer]:
        return [offer for offer in self.snapshot.offers if set(self.picked) <= self._pointed(offer)]

    def _pointed(self, offer: Offer) -> set[str]:
        pairs = zip(offer.kinds, offer.action.args, strict=False)
        return {str(arg) for kind, arg in pairs if kind in ("card", "cell") and arg in self._in_sight}

    # Buttons

    @property
    def buttons(self) -> list[Offer]:
        """The moves that need nothing more pointed at."""
        if self.batch:
            return [
                each
                for each in self.snapshot.offers
                if each.action.name != self.batch.move and each.action.role != "done"
            ]
        return [offer for offer in self._candidates if self._pointed(offer) == set(self.picked)]

    def words(self, offer: Offer) -> list[str]:
        """Its arguments, as they are said."""
        action, names = offer.action, self.snapshot.names
        args = action.args if action.min == action.max else (*action.args[:-1], self.amount)
        kinds = (*offer.kinds, "int")
        return [
            (names[arg] if kind == "seat" else amount(arg)) if isinstance(arg, int) else spoken(arg)
            for kind, arg in zip(kinds, args, strict=False)
        ]

    def label(self, offer: Offer) -> str:
        text = capital(offer.label.format(*self.words(offer)))
        return f"{text} {amount(self._cost)}" if offer.action.role == "call" and self._cost else text

    @property
    def _cost(self) -> int:
        return self.snapshot.owed or 0

    def presser(self, offer: Offer) -> Callable[[], None] | None:
        """None while the amount is one that the move does not take."""
        action = offer.action
        if action.min is None or action.max is None or action.min == action.max:
            return lambda: self._move(action)
        return (
            (lambda: self._move(action.to(self.amount))) if action.min <= self.amount <= action.max else None
        )

    def confirmation(self) -> tuple[str, Callable[[], None] | None]:
        """The label and the action of the button that ends a batch."""
        assert self.batch
        (name, least, most), count = self.batch, len(self.picked)
        finishing = [each for each in self.snapshot.offers if each.action.role == "done"]
        label = (
            self.label(finishing[0])
            if finishing and not count
            else f"{capital(spoken(name))} {count or least}"
        )
        return label, (lambda: self._move_cards(name, list(self.picked))) if least <= count <= most else None

    @property
    def prompt(self) -> str:
        if self.batch:
            name, least, most = self.batch
            span = "" if least == most else f"{least} to " if least else "up to "
            return f"Choose {span}{counted(most, 'card')} to {spoken(name)}"
        waiting = [offer for offer in self._candidates if self._pointed(offer) - set(self.picked)]
        kinds = [kind for offer in waiting for kind in offer.kinds if kind in ("card", "cell")]
        if not kinds:
            return "Your move"
        if self.picked:
            return f"Now choose the {kinds[-1]} that goes with {self.picked[-1]}"
        verbs = list(dict.fromkeys(offer.label.partition("{")[0].strip() for offer in waiting))
        simple = all(offer.kinds == ("card",) and offer.label.endswith(" {0}") for offer in waiting)
        plain = verbs if simple and len(verbs) < 3 else []
        return f"Choose a {kinds[0]}" + f" to {' or '.join(plain)}" * bool(plain)

    # Amounts

    @property
    def wants_amount(self) -> bool:
        return any(offer.action.min != offer.action.max for offer in self.buttons)

    def set_amount(self, chips: float) -> None:
        self.amount, self.typed = min(self.most, max(self.least, round(chips))), ""

    def type(self, key: str) -> bool:
        if not self.wants_amount or not (key == "backspace" or (key.isascii() and key.isdecimal())):
            return False
        self.typed = self.typed[:-1] if key == "backspace" else (self.typed + key)[:_MOST_DIGITS]
        self.amount = int(self.typed) if self.typed else self.least
        return True
