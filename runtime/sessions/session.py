"""Many hands at one table."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from random import Random

from pokerdsl.dsl.diagnostics import error
from pokerdsl.dsl.ir.slots import NEXT_BUTTON
from pokerdsl.runtime.bots.builtin import bot_for
from pokerdsl.runtime.engine.actions import Action, IllegalAction
from pokerdsl.runtime.engine.game import Game
from pokerdsl.runtime.engine.keys import derive, key_from, key_from_text, key_to_text
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.engine.setup import Carried, make_start
from pokerdsl.runtime.engine.state import State, begin, resume
from pokerdsl.runtime.engine.storage import hand_from_json, hand_to_json, opened, stamped
from pokerdsl.runtime.knowledge.events import Event
from pokerdsl.runtime.knowledge.view import View
from pokerdsl.runtime.sessions.players import Player, house_players
from pokerdsl.runtime.sessions.seats import Seat

BotFunction = Callable[[View], Action]


class Session:
    """Moves the button, keeps the stacks, refills them from reserves, and carries what a script keeps.

    ``players`` has a Player, a bot's name or a function for each seat. Without it, the script's own sit down.
    """

    def __init__(
        self, game: Game, players: Iterable[Player | str | BotFunction] | None = None, seed: int | None = None
    ) -> None:
        given = house_players(game._rules) if players is None else list(players)
        if len(given) != game.seats:
            game = Game(Rules(game._rules.script, len(given), game._rules.options), game._run is not None)
        self._game = game
        self._seats = [
            Seat.take(
                each if isinstance(each, Player) else Player(f"Seat {seat + 1}", each), game._rules.buy_in
            )
            for seat, each in enumerate(given)
        ]
        for seat in self._seats:
            if isinstance(seat.player.bot, str):
                bot_for(seat.player.bot, game._rules)
        self._key = key_from(seed)
        self._hands = 0
        self._button = len(given) - 1
        """Where the button goes next, or the first seat in play after it."""
        self._big_blind: int | None = None
        self._carried: Carried = ()
        self._state: State | None = None
        self._listeners: list[tuple[Callable[[Event], object], int | None]] = []
        self._told = 0

    # What can be read

    @property
    def game(self) -> Game:
        return self._game

    @property
    def players(self) -> tuple[Player, ...]:
        """The players as they now stand, with what is left of each stack and reserve after the last hand."""
        return tuple(seat.player for seat in self._seats)

    @property
    def payoffs(self) -> list[float]:
        """Each seat's net chips or points over the finished hands."""
        return [seat.payoff for seat in self._seats]

    @property
    def hands(self) -> int:
        """How many hands are finished."""
        return self._hands

    @property
    def actor(self) -> int | None:
        """The seat that must choose, or None between hands."""
        return self._state.actor if self._state else None

    @property
    def over(self) -> bool:
        """Whether too few players are sitting in, with chips or a reserve, for another hand."""
        return self.actor is None and sum(seat.can_play for seat in self._seats) < min(
            2, self._game._rules.script.seats[0]
        )

    def view(self, seat: int | None) -> View:
        """What a seat knows of the hand in play, or of the last one."""
        if self._state is None:
            raise ValueError("no hand has been dealt yet")
        return self._state.view(seat)

    def listen(self, listener: Callable[[Event], object], seat: int | None = None) -> None:
        """Calls the listener with each event from now on, as that seat or a spectator sees it."""
        if seat is not None:
            self._seat(seat)
        self._tell()
        self._told = len(self._state._observed().log) if self._state else 0
        self._listeners.append((listener, seat))

    # Playing

    def play(self, hands: int = 1) -> None:
        """Plays until so many more hands are finished, the session is over, or a player with no bot must move."""
        goal = self._hands + hands
        while self._hands < goal and not self.over:
            if self.actor is None:
                self._deal()
            elif (action := self._bots_move(self.actor)) is not None:
                self.apply(action)
            else:
                return

    def apply(self, action: Action) -> None:
        """Makes the actor's move."""
        if self._state is None:
            raise IllegalAction("no hand has been dealt yet; call play() first")
        self._state.apply(action)
        self._after_move(self._state)

    def sit_out(self, seat: int, out: bool = True) -> None:
        """Takes effect from the next hand. ``sit_out(seat, False)`` sits back in."""
        self._seat(seat).change(sitting_out=out)

    def add_chips(self, seat: int, chips: int) -> None:
        """Adds to a stack between hands."""
        stack = self._seat(seat).player.stack
        if stack is None or self.actor is not None or chips < 0:
            raise ValueError(
                "chips can be added only between the hands of a game that has stacks, and not removed"
            )
        self._seat(seat).change(stack=stack + chips)

    def _seat(self, seat: int) -> Seat:
        if seat not in range(len(self._seats)):
            raise ValueError(f"there is no seat {seat!r}; the seats are 0 to {len(self._seats) - 1}")
        return self._seats[seat]

    def _bots_move(self, seat: int) -> Action | None:
        bot = self._seats[seat].player.bot
        if bot is None:
            return None
        view = self.view(seat)
        if not isinstance(bot, str):
            return bot(view)
        rng = Random(key_to_text(derive(self._key, "bot", self._hands, len(view.events))))
        return bot_for(bot, self._game._rules).act(view, rng)

    def _deal(self) -> None:
        for number, seat in enumerate(self._seats):
            if chips := seat.rebuy():
                self._announce(
                    Event("rebuy", number, amount=chips, text=f"{{{number}}} buys {chips} more chips")
                )
        rules, count = self._game._rules, len(self._seats)
        absent = [number for number, seat in enumerate(self._seats) if not seat.can_play]
        stacks = [seat.player.stack or 0 for seat in self._seats]
        turns = [
            seat % count for seat in range(self._button, self._button + count) if seat % count not in absent
        ]
        # When the table shrinks, the button skips a seat rather than have anyone post the big blind twice.
        for button in turns[: 2 if rules.script.button_moves == 1 else 1]:
            start = make_start(rules, stacks, button, absent)._replace(carried=self._carried)
            state = begin(self._game._setup(start), derive(self._key, "hand", self._hands))
            if self._big_blind is None or _big_blind(state) != self._big_blind:
                break
        self._state, self._told = state, 0
        self._announce(Event("hand", button, amount=self._hands + 1, text=self._game.title))
        self._after_move(state)

    def _after_move(self, state: State) -> None:
        if state.done:
            self._settle(state)
        self._tell()
        if state.done:
            self._announce(Event("result", args=tuple(state.payoffs)))

    def _settle(self, state: State) -> None:
        setup, s = state._setup, state._s
        rules, order = setup.rules, setup.start.order
        for region in rules.program.regions:
            if region.keyword == "account" and not (
                region.kept or region.unlimited or region is rules.stacks
            ):
                for _, address in setup.naming.copies(region):
                    if s[address] != setup.first[address]:
                        advice = "pay them out, or make it a kept account"
                        raise error(
                            rules.script.pos,
                            f"the hand ends with {s[address]} chips in '{region.name}'; {advice}",
                        )
        for position, number in enumerate(order):
            self._seats[number].payoff += state.payoffs[number]
            if rules.stacks:
                self._seats[number].change(stack=s[rules.stacks.address + position])
        self._hands += 1
        self._carried, self._big_blind = setup.carried(s), _big_blind(state)
        moves = rules.script.button_moves
        if s[NEXT_BUTTON] >= 0:
            self._button = order[s[NEXT_BUTTON]]
        else:
            self._button = order[-1] if not moves else order[(moves - 2) % len(order)] + 1

    def _tell(self) -> None:
        if self._listeners and self._state:
            observer, told = self._state._observed(), self._told
            self._told = len(observer.log)
            for listener, seat in self._listeners:
                for event in observer.events(seat)[told:]:
                    listener(event)

    def _announce(self, event: Event) -> None:
        for listener, _ in self._listeners:
            listener(event)

    # Saving

    def dumps(self) -> str:
        """JSON text for ``Session.restore``, at any moment. It holds the script and every secret."""
        data = {
            "rules": self._game._rules.to_json(),
            "seats": [seat.to_json() for seat in self._seats],
            "key": key_to_text(self._key),
            "hands": self._hands,
            "button": self._button,
            "big_blind": self._big_blind,
            "carried": self._carried,
            "hand": self._state and hand_to_json(self._state._observed()),
        }
        return json.dumps(stamped("session", data))

    @classmethod
    def restore(cls, data: str | bytes, bots: Mapping[int, BotFunction] | None = None) -> Session:
        """Functions are not saved. Give them again by seat in ``bots``, or those seats have no bot."""
        with opened("session", data) as stored:
            game = Game(Rules.from_json(stored["rules"]))
            seats = [Seat.from_json(each, (bots or {}).get(i)) for i, each in enumerate(stored["seats"])]
            session = cls(game, [seat.player for seat in seats])
            session._seats = seats
            session._key = key_from_text(stored["key"])
            session._hands, session._button = int(stored["hands"]), int(stored["button"])
            session._big_blind = stored["big_blind"]
            session._carried = tuple((name, seat, value) for name, seat, value in stored["carried"])
            if stored["hand"]:
                session._state = resume(hand_from_json(game._rules, game._setup, stored["hand"]))
            return session


def _big_blind(state: State) -> int | None:
    region = state._setup.rules.roles.get("big_blind")
    position = state._s[region.address] if region else -1
    return state._setup.start.order[position] if position >= 0 else None
