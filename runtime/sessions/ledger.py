"""What a table keeps between hands: the stacks, the button, what is carried, and whose game is next."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pokerdsl.dsl.ir.slots import NEXT_BUTTON
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.engine.setup import Carried, Setup, Start, make_start
from pokerdsl.runtime.kernels.faults import Fault
from pokerdsl.runtime.knowledge.events import Event
from pokerdsl.runtime.sessions.players import Player
from pokerdsl.runtime.sessions.schedule import Schedule
from pokerdsl.runtime.sessions.seats import Seat
from pokerdsl.runtime.sessions.tournament import places, stakes_after


class Ledger:
    def __init__(self, rules: Rules, players: Sequence[Player]) -> None:
        self.rules = rules
        self.tournament = rules.script.tournament
        self.schedule = Schedule(rules)
        self.seats = [Seat.take(player, rules.buy_in) for player in players]
        self.hands = 0
        self.button = len(players) - 1
        """Where the button goes next, or the first seat in play after it."""
        self.big_blind: int | None = None
        self.carried: Carried = ()

    def change_game(self, rules: Rules, button: int) -> None:
        self.rules, self.schedule = rules, Schedule(rules)
        self.button, self.big_blind = button, None

    def playing(self) -> list[int]:
        """The seats for the next hand. A tournament deals in even those who are sitting out."""
        on_credit, out = self.rules.credit and not self.tournament, self._marked("out")
        return [
            number
            for number, seat in enumerate(self.seats)
            if (seat.has_chips or on_credit)
            and (self.tournament or not seat.player.sitting_out)
            and number not in out
        ]

    @property
    def finished(self) -> bool:
        """Whether the game has been won, so that no newcomer could make it go on."""
        return bool(self._marked("over")) or any(seat.finish and seat.finish[0] == 1 for seat in self.seats)

    @property
    def over(self) -> bool:
        players = len(self.playing())
        if self._marked("over") or (self.tournament and players < 2):
            return True
        return any(
            players < game.fewest_players or players in game.program.refused_turnouts
            for game in self.schedule.games
        )

    def _marked(self, role: str) -> set[int | None]:
        """The owners of the kept vars with this role that say yes."""
        names = {game.roles[role].name for game in self.schedule.games if role in game.roles}
        return {seat for name, seat, value in self.carried if name in names and value}

    def next_hand(self) -> tuple[Rules, Start, list[Event]]:
        """Refills empty stacks, and gives the next hand's inputs with the news that comes before it."""
        playing, count = self.playing(), len(self.seats)
        news = [
            Event("rebuy", seat, amount=chips, text=f"{{{seat}}} buys {chips} more chips")
            for seat in playing
            if (chips := self.seats[seat].rebuy())
        ]
        stakes = stakes_after(self.tournament, self.hands) if self.tournament else 1
        if self.tournament and self.hands and stakes != stakes_after(self.tournament, self.hands - 1):
            news.append(Event("level", amount=stakes, text=f"The stakes go up to {stakes} times the first"))
        rules = self.schedule.next_game(len(playing))
        stacks = [
            (seat.player.stack or 0) if number in playing else 0 for number, seat in enumerate(self.seats)
        ]
        absent = set(range(count)) - set(playing)
        turns = sorted(playing, key=lambda seat: (seat - self.button) % count)
        # When the table shrinks, the button skips a seat rather than have anyone post the big blind twice.
        for button in turns[: 2 if rules.game.button_moves == 1 else 1]:
            start = make_start(rules, stacks, button, absent)._replace(carried=self.carried, stakes=stakes)
            if self.big_blind is None or _big_blind_to_come(Setup(rules, start)) != self.big_blind:
                break
        return rules, start, [*news, Event("hand", button, amount=self.hands + 1, text=rules.game.title)]

    def settle(self, setup: Setup, s: Sequence[int]) -> list[Event]:
        """Takes in a finished hand, and gives the news that follows it."""
        rules, order = setup.rules, setup.start.order
        if not self.schedule.finished(rules, s):
            self.button = order[-1]
            return []
        payoffs = setup.payoffs(s)
        for position, number in enumerate(order):
            self.seats[number].payoff += payoffs[number]
            if rules.stacks:
                self.seats[number].change(stack=sum(s[purse.address + position] for purse in rules.purses))
        self.hands += 1
        self.carried, self.big_blind = setup.carried(s), _big_blind(setup, s)
        if s[NEXT_BUTTON] >= 0:
            self.button = order[s[NEXT_BUTTON]]
        elif rules.game.button_moves:
            self.button = order[(rules.game.button_moves - 2) % len(order)] + 1
        else:
            self.button = order[-1]
        return [Event("result", args=tuple(payoffs)), *self._eliminations(setup.start)]

    def _eliminations(self, start: Start) -> Iterator[Event]:
        survivors, stacks = self.playing(), start.stacks
        if self.tournament and stacks:
            fallen = {seat: stacks[seat] for seat in start.order if seat not in survivors}
            for seat, place, prize in sorted(
                places(self.tournament, fallen, survivors), key=lambda row: -row[1]
            ):
                self.seats[seat].finish = (place, prize)
                feat = "wins the tournament" if place == 1 else f"finishes in place {place}"
                yield Event("finish", seat, amount=prize, args=(place,), text=f"{{{seat}}} {feat}")

    def to_json(self) -> dict[str, Any]:
        return {
            "seats": [seat.to_json() for seat in self.seats],
            "hands": self.hands,
            "button": self.button,
            "big_blind": self.big_blind,
            "carried": self.carried,
            "game": self.schedule.current,
            "hands_left": self.schedule.hands_left,
        }

    def load(self, data: Mapping[str, Any], seats: list[Seat]) -> None:
        self.seats = seats
        self.hands, self.button, self.big_blind = int(data["hands"]), int(data["button"]), data["big_blind"]
        self.carried = tuple((name, seat, value) for name, seat, value in data["carried"])
        self.schedule.current = range(len(self.schedule.games))[data["game"]]
        self.schedule.hands_left = max(0, data["hands_left"])


def _big_blind(setup: Setup, s: Sequence[int]) -> int | None:
    region = setup.rules.roles.get("big_blind")
    return setup.start.order[s[region.address]] if region and s[region.address] >= 0 else None


def _big_blind_to_come(setup: Setup) -> int | None:
    """Only the script knows who posts it, so this plays up to the first choice, with any cards."""
    s = setup.first[:]
    with suppress(Fault):
        setup.run(s, setup.table, setup.lookup, {})
    return _big_blind(setup, s)
