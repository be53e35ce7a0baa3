"""The simulate command."""

from contextlib import suppress
from typing import Annotated

import typer

from pokerdsl.frontends.cli.common import (
    AsJson,
    Bots,
    GameName,
    Seats,
    Seed,
    Settings,
    Strict,
    load_game,
    names_from,
    print_json,
    reporting,
)


def simulate(
    game: GameName,
    bots: Bots = None,
    hands: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**11, help="How many hands to play.")
    ] = None,
    duplicate: Annotated[
        bool,
        typer.Option(
            "--duplicate", help="Play each deal again with the bots moved round, which cancels luck."
        ),
    ] = False,
    seats: Seats = None,
    settings: Settings = None,
    seed: Seed = None,
    strict: Strict = False,
    as_json: AsJson = False,
) -> None:
    """Play many hands between bots, and report how each does."""
    from rich.console import Console

    from pokerdsl.runtime.analysis.simulate import Simulation, Summary
    from pokerdsl.runtime.engine.keys import key_from

    summary = Summary(0, 0.0, [])
    with (
        reporting(as_json),
        Console(stderr=True, markup=False).status("Compiling") as status,
        suppress(KeyboardInterrupt),
    ):
        rules = load_game(game, seats, settings)._rules
        simulation = Simulation(
            rules, names_from(bots) or ["random"], key_from(seed), duplicate, strict, status.update
        )
        hands = hands or simulation.usual_hands
        for summary in simulation.run(hands):
            status.update(f"{summary.hands:,} of {hands:,} hands")
    if as_json:
        print_json({**summary._asdict(), "bots": [score._asdict() for score in summary.bots]})
        return
    typer.echo(
        f"{summary.hands:,} hands in {summary.seconds:.3g} s. Mean payoff per seat per hand, with its 95% interval:"
    )
    width = max([10, *(len(score.name) for score in summary.bots)])
    for name, mean, ci95 in summary.bots:
        typer.echo(f"  {name:{width}}{mean:+12.4f} +/- {ci95:.4f}")
