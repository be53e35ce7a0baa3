"""Runs a session in the terminal."""

from itertools import count, groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from pokerdsl.frontends.terminal.narrator import Narrator
from pokerdsl.frontends.terminal.odds_page import odds_page
from pokerdsl.frontends.terminal.phrasebook import Phrasebook
from pokerdsl.frontends.terminal.prompt import Prompt
from pokerdsl.frontends.terminal.readying import waiting
from pokerdsl.frontends.terminal.style import Painter, amount
from pokerdsl.frontends.terminal.table import TablePicture
from pokerdsl.runtime.bots import warm_up
from pokerdsl.runtime.bots.tutor import tutor
from pokerdsl.runtime.knowledge.events import Event
from pokerdsl.runtime.sessions.session import Session


class TerminalGame:
    def __init__(self, session: Session, console: Console) -> None:
        self.session = session
        self.console = console
        self.paint = Painter(console.encoding)
        self.names = [player.name for player in session.players]
        self.seat = next((i for i, player in enumerate(session.players) if player.bot is None), None)
        self.prompt = Prompt(console, self.paint) if self.seat is not None else None
        self._events: list[Event] = []
        session.listen(self._events.append, self.seat)

    def play(self, hands: int | None) -> None:
        """Until the hands are played or the person leaves. A hand left unfinished counts for nothing."""
        try:
            if self.prompt:
                self.console.print(self.paint.words(self.session.game._rules.script.about))
                self.console.print(
                    "Type help for how to move, ask for advice, or quit to leave.", style="dim"
                )
            for hand in range(hands) if hands is not None else count():
                if self.session.over or self._is_broke():
                    self.console.print("You are out of chips." if self._is_broke() else "The game is over.")
                    break
                if hand and self.prompt:
                    self.prompt.line("Enter for the next hand, or quit: ")
                self._hand()
        except (EOFError, KeyboardInterrupt):
            self.console.print()
        self._standings()

    def _is_broke(self) -> bool:
        player = self.session.players[self.seat] if self.seat is not None else None
        if player is None or player.stack is None or player.reserve is None:
            return False
        on_credit = self.session.game.options.get("credit") == "yes" and self.seat not in self.session.places
        return player.stack + player.reserve <= 0 and not on_credit

    def _hand(self) -> None:
        session, number = self.session, self.session.hands
        session.play()
        while session.hands == number:
            assert self.prompt
            phrasebook = Phrasebook(session.view(self.seat), session.game.describe()["moves"], self.names)
            pages = {"table": self._show_table, "ask": self._show_advice, "odds": self._show_odds}
            self.prompt.move(phrasebook, pages, session.apply)
            if session.hands == number:
                session.play()
        if session.game.describe()["grids"]:
            self._show_table()
        self._narrate()

    def _show_table(self) -> None:
        self._narrate()
        picture = TablePicture(self.session.game.describe(), self.names, self.paint)
        self.console.print(picture.draw(self.session.view(self.seat)))

    def _show_advice(self) -> None:
        view = self.session.view(self.seat)
        with waiting(self.console) as progress:
            warm_up.warm(view._rules, progress)
            advice = tutor(view)
        self.console.print(self.paint.words(f"The tutor would {advice.action}.", "bold"))
        self.console.print(self.paint.words(advice.reason))

    def _show_odds(self) -> None:
        try:
            self.console.print(odds_page(self.session.view(self.seat), self.paint))
        except ValueError as problem:
            self.console.print(f"There are no odds to show: {problem}", style="red")

    def _narrate(self) -> None:
        events, self._events[:] = self._events[:], []
        for heading, group in groupby(events, key=lambda event: event.kind in ("hand", "result")):
            if heading:
                for event in group:
                    self._headline(event)
            else:
                for line in Narrator(self.names).tell(list(group)):
                    self.console.print(self.paint.words(line))

    def _headline(self, event: Event) -> None:
        if event.kind == "hand":
            self.console.rule(self.paint.words(f"{event.text}, hand {event.amount}", "bold"), style="green4")
            return
        changes = [
            (name, n) for name, n in zip(self.names, event.args, strict=True) if isinstance(n, int | float)
        ]
        self.console.print(Text("   ").join(self._signed(n, f"{name} ") for name, n in changes if n))

    def _signed(self, value: float, label: str = "") -> Text:
        return self.paint.words(
            label + amount(value, signed=True), "green" if value > 0 else "red" if value < 0 else ""
        )

    def _standings(self) -> None:
        hands = self.session.hands
        self.console.rule(f"After {hands} hand{'s' * (hands != 1)}", style="green4")
        table = Table(box=None, show_header=False)
        table.add_column()
        table.add_column(justify="right")
        payoffs, places = self.session.payoffs, self.session.places
        for seat in sorted(range(len(payoffs)), key=lambda seat: (places.get(seat, (0,))[0], -payoffs[seat])):
            finish = (
                [f"place {places[seat][0]}", f"prize {amount(places[seat][1])}"] if seat in places else []
            )
            table.add_row(self.paint.words(self.names[seat]), self._signed(payoffs[seat]), *finish)
        self.console.print(table)
