"""A game in the terminal that shows each step of its script beside what came of it."""

from pathlib import Path

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from pokerdsl.frontends.model.narrator import Narrator
from pokerdsl.frontends.model.sitting import Sitting
from pokerdsl.frontends.model.wording import printable
from pokerdsl.frontends.terminal.play import TerminalGame
from pokerdsl.runtime.analysis.tracing import Step, Tracer

_PLACE, _STATEMENT = 20, 26
_OF_THE_SESSION = ("hand", "rebuy", "level", "result", "finish")


class TracedGame(TerminalGame):
    def __init__(self, sitting: Sitting, console: Console, tracer: Tracer) -> None:
        super().__init__(sitting, console)
        self._tracer = tracer

    def _hand(self) -> None:
        try:
            super()._hand()
        except ValueError:
            self._narrate()
            raise

    def _step(self) -> None:
        self._narrate()
        super()._step()

    def _narrate(self) -> None:
        news = [event for event in self._events if event.kind in _OF_THE_SESSION]
        self._events[:] = [event for event in news if event.kind not in ("result", "finish")]
        super()._narrate()
        for step in self._tracer.news():
            self._show_step(step)
        self._events[:] = [event for event in news if event.kind in ("result", "finish")]
        super()._narrate()

    def _show_step(self, step: Step) -> None:
        if step.mark is None:
            self.say("... and too many more steps to show", "dim")
            return
        pos = step.mark.pos
        lines = [*Narrator(self.sitting.names).tell(step.events)]
        if step.value:
            lines.insert(0, f"= {step.value.format(*self.sitting.names)}")
        if not lines and (step.resumed or pos.source.library):
            return
        place = f"{Path(pos.source.path).name}:{pos.written.line}"
        margin = Text.assemble(
            (_padded(place, _PLACE), "dim"),
            (_padded("  " * step.depth + printable(step.mark.text), _STATEMENT), "cyan"),
        )
        if lines and margin.cell_len <= _PLACE + _STATEMENT:
            margin.append(self.paint.words(lines.pop(0)))
        margin.rstrip()
        self.console.print(margin, soft_wrap=True)
        for line in lines:
            self.console.print(Text(" " * (_PLACE + _STATEMENT)) + self.paint.words(line), soft_wrap=True)


def _padded(text: str, width: int) -> str:
    return set_cell_size(text, max(width, cell_len(text) + 1))
