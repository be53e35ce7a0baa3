"""Asks the person at the keyboard for moves."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from rich.console import Console
from rich.text import Text

from pokerdsl.frontends.terminal.phrasebook import Phrasebook
from pokerdsl.frontends.terminal.style import Painter, amount
from pokerdsl.runtime.engine.actions import Action, Argument, IllegalAction
from pokerdsl.runtime.engine.notation import face, words_of

_MOST_LISTED = 14
_HELP = """\
Type a move as it is listed. Its first letters will do, and so will just the card, cell or amount:
  raise 10    r 10    10    pot    all in    discard 2c 3d    7h
ask gets the tutor's advice, odds shows the odds, table shows the table again, and quit leaves."""


class Prompt:
    def __init__(self, console: Console, painter: Painter) -> None:
        self.console = console
        self.paint = painter
        self._ahead: list[Argument] = []
        """The rest of a line that repeats a move, like `discard 2c 3d`."""
        with suppress(ImportError):
            import readline  # noqa: F401  (it gives input() line editing)

    def line(self, prompt: str) -> list[Argument]:
        """Raises EOFError when the person leaves."""
        if self.console.stderr:
            self.console.print(prompt, end="")
        words = words_of(input("" if self.console.stderr else prompt))
        if words in (["quit"], ["exit"]):
            raise EOFError
        return words

    def move(
        self, phrasebook: Phrasebook, pages: Mapping[str, Callable[[], None]], apply: Callable[[Action], None]
    ) -> None:
        """Asks until `apply` takes a move. `pages` shows something for each of its words, which include `table`."""
        menu, words = phrasebook.menu, self._ahead
        if len(menu) == 1 and menu[0].role in ("done", "pass"):
            words = [menu[0].name, *menu[0].args]
        if not words or all(offer.name != words[0] for offer in menu):
            words = []
            pages["table"]()
        self._ahead = []
        while True:
            if not words:
                self.console.print(Text("   ").join(self._choices(menu, phrasebook.owed)))
                words = self.line("> ")
            if words in (["help"], ["?"]):
                self.console.print(_HELP, style="dim")
            elif len(words) == 1 and words[0] in pages and Action(str(words[0])) not in menu:
                # Ctrl-C withdraws the question, and does not end the game.
                with suppress(KeyboardInterrupt):
                    pages[str(words[0])]()
            elif words or (len(menu) == 1 and menu[0].min == menu[0].max):
                try:
                    action, ahead = phrasebook.read(words or [menu[0].name, *menu[0].args])
                    apply(action)
                except IllegalAction as problem:
                    reason = str(problem)
                    self.console.print(self.paint.words(reason[0].upper() + reason[1:], "red"))
                else:
                    self._ahead = ahead
                    return
            words = []

    def _choices(self, menu: Sequence[Action], owed: int | None) -> Iterator[Text]:
        for name, group in groupby(menu, key=lambda action: action.name):
            offers = list(group)
            options = list(dict.fromkeys(map(self._arguments, offers)))
            if len(options) > _MOST_LISTED * (1 if len(offers[0].args) > 1 else 2):
                options = [*options[: _MOST_LISTED - 1], "..."]
            joint = " " if len(offers[0].args) == 1 and offers[0].min is None else " | "
            detail = f"({amount(owed)})" if offers[0].role == "call" and owed else joint.join(options)
            yield Text.assemble((name, "bold cyan"), self.paint.words(f" {detail}".rstrip()))

    @staticmethod
    def _arguments(offer: Action) -> str:
        words = " ".join(map(face, offer.args))
        return words if offer.min == offer.max else f"{words}..{offer.max}"
