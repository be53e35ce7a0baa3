"""The commands. Each imports what it needs when it runs, so that the others start quickly."""

from typing import Annotated

import typer

from pokerdsl import __version__
from pokerdsl.frontends.cli import (
    analysing,
    authoring,
    editing,
    menu,
    online,
    playing,
    replaying,
    roster,
    simulating,
    training,
)

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.command("play")(menu.play)
app.command("run")(playing.run)
app.command("serve")(online.serve)
app.command("join")(online.join)
app.command("games")(authoring.games)
app.command("new")(authoring.new)
app.command("check")(authoring.check)
app.command("explain")(authoring.explain)
app.command("test")(authoring.test)
app.command("fmt")(editing.fmt)
app.command("lsp")(editing.lsp)
app.command("compile")(authoring.compile_)
app.command("replay")(replaying.replay)
app.command("simulate")(simulating.simulate)
app.command("bots")(roster.bots)
app.command("equity")(analysing.equity)
app.command("solve")(analysing.solve)
app.command("train")(training.train)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"pokerdsl {__version__}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Write a card game in a short .poker file, and play it."""
