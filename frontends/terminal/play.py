"""Runs a session in the terminal."""

from itertools import count

from rich.console import Console
from rich.table import Table
from rich.text import Text

from pokerdsl.frontends.terminal.narrator import Narrator
from pokerdsl.frontends.terminal.prompt import Prompt
from pokerdsl.frontends.terminal.style import Painter, amount
from pokerdsl.frontends.terminal.table import TablePicture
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
                self.console.print("Type help for how to move, or quit to leave.", style="dim")
            for hand in range(hands) if hands is not None else count():
                if self.session.over or self._is_broke():
                    self.console.print(
                        "You are out of chips." if self._is_broke() else "Too few players are left."
                    )
                    break
                if hand and self.prompt:
                    self.prompt.line("Enter for the next hand, or quit: ")
                self._hand()
        except (EOFError, KeyboardInterrupt):
            self.console.print()
        self._standings()

    def _is_broke(self) -> bool:
        player = self.session.players[self.seat] if self.seat is not None else None
        return player is not None and player.stack == player.reserve == 0

    def _hand(self) -> None:
        session, number = self.session, self.session.hands
        session.play()
        while session.hands == number:
            assert self.prompt
            moves = {move["name"] for move in session.game.describe()["moves"]}
            self.prompt.move(session.view(self.seat), moves, self._show_table, session.apply)
            if session.hands == number:
                session.play()
        if session.game.describe()["grids"]:
            self._show_table()
        self._narrate()

    def _show_table(self) -> None:
        self._narrate()
        picture = TablePicture(self.session.game.describe(), self.names, self.paint)
        self.console.print(picture.draw(self.session.view(self.seat)))

    def _narrate(self) -> None:
        events, self._events[:] = self._events[:], []
        for event in events:
            if event.kind == "hand":
                self.console.rule(
                    self.paint.words(f"{event.text}, hand {event.amount}", "bold"), style="green4"
                )
        for line in Narrator(self.names).tell(events):
            self.console.print(self.paint.words(line))
        for event in events:
            if event.kind == "result":
                changes = [
                    (name, n)
                    for name, n in zip(self.names, event.args, strict=True)
                    if isinstance(n, int | float) and n
                ]
                self.console.print(Text("   ").join(self._signed(n, f"{name} ") for name, n in changes))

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
        for name, payoff in sorted(
            zip(self.names, self.session.payoffs, strict=True), key=lambda row: -row[1]
        ):
            table.add_row(self.paint.words(name), self._signed(payoff))
        self.console.print(table)
