"""The commands that play hands: run and simulate."""

import sys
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

_WATCHED_HANDS = 10


def run(
    game: GameName,
    hands: Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop after this many hands.")] = None,
    bots: Bots = None,
    watch: Annotated[bool, typer.Option("--watch", help="Let bots take every seat.")] = False,
    seats: Seats = None,
    settings: Settings = None,
    seed: Seed = None,
    strict: Strict = False,
    as_json: AsJson = False,
) -> None:
    """Play a game in the terminal, against bots."""
    from rich.console import Console

    from pokerdsl.frontends.terminal.play import TerminalGame
    from pokerdsl.frontends.terminal.readying import readying
    from pokerdsl.runtime.plugins.naming import read_name
    from pokerdsl.runtime.sessions.players import house_players
    from pokerdsl.runtime.sessions.session import Session

    with reporting(as_json):
        loaded = load_game(game, seats, settings)
        for name in names_from(bots):
            read_name(name)
        at_keyboard = not watch and sys.stdin is not None and sys.stdin.isatty()
        session = Session(
            loaded, house_players(loaded._rules, names_from(bots), at_keyboard), seed, strict=strict
        )
        only_bots = all(player.bot for player in session.players)
        hands = hands or (_WATCHED_HANDS if only_bots else None)
        console = Console(stderr=as_json, markup=False, highlight=False, emoji=False)
        with readying(
            session, console if at_keyboard else Console(stderr=True), patient=only_bots or seed is not None
        ):
            if as_json and only_bots:
                with suppress(KeyboardInterrupt):
                    session.play(hands or 0)
            else:
                TerminalGame(session, console).play(hands)
    if as_json:
        results: list[dict[str, object]] = []
        for seat, (player, payoff) in enumerate(zip(session.players, session.payoffs, strict=True)):
            finish = dict(zip(("place", "prize"), session.places.get(seat, ()), strict=False))
            results.append({"name": player.name, "payoff": payoff, **finish})
        print_json({"hands": session.hands, "seats": results})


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
