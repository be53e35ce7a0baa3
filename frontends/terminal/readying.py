"""What the terminal does while the bots get ready for a game that they have not met."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from rich.console import Console
from rich.text import Text

from pokerdsl.runtime.bots import warm_up
from pokerdsl.runtime.bots.thinkers import Thinker
from pokerdsl.runtime.sessions.session import Session


@contextmanager
def waiting(console: Console) -> Iterator[Callable[[str], None]]:
    with console.status("Getting ready") as status:
        yield lambda text: status.update(Text(f"{text} (only the first time is slow)"))


@contextmanager
def readying(session: Session, console: Console, patient: bool) -> Iterator[None]:
    """If `patient`, play waits for the bots, so that a seed repeats it. Otherwise it starts at once."""
    company, rules = session._company, session._ledger.rules
    company.waiting = lambda: waiting(console)
    thinking = any(isinstance(each.bot, Thinker) for each in company.bots.values())
    # A person who plays alone may still ask the tutor.
    hurried = (thinking or not company.bots) and not patient and not warm_up.is_warm(rules)
    if hurried and thinking:
        console.print("The bots are studying the rules, and will play better once they have.", style="dim")
    with warm_up.in_background(rules) if hurried else nullcontext():
        yield
