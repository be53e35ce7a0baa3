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
    as_json: AsJson = False,
) -> None:
    """Play a game in the terminal, against bots."""
    from rich.console import Console

    from pokerdsl.frontends.terminal.play import TerminalGame
    from pokerdsl.runtime.bots.builtin import bot_for
    from pokerdsl.runtime.sessions.players import house_players
    from pokerdsl.runtime.sessions.session import Session

    with reporting():
        loaded = load_game(game, seats, settings)
        for name in names_from(bots):
            bot_for(name, loaded._rules)
        at_keyboard = not watch and sys.stdin is not None and sys.stdin.isatty()
        session = Session(loaded, house_players(loaded._rules, names_from(bots), at_keyboard), seed)
        only_bots = all(player.bot for player in session.players)
        hands = hands or (_WATCHED_HANDS if only_bots else None)
        if as_json and only_bots:
            with suppress(KeyboardInterrupt):
                session.play(hands or 0)
        else:
            TerminalGame(session, Console(stderr=as_json, markup=False, highlight=False, emoji=False)).play(
                hands
            )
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
        int, typer.Option(metavar="N", min=1, max=10**11, help="How many hands to play.")
    ] = 100_000,
    seats: Seats = None,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play many hands between bots, compiled to machine code, and report how each does."""
    from rich.console import Console

    from pokerdsl.runtime.analysis.simulate import Simulation, Summary
    from pokerdsl.runtime.engine.keys import key_from

    summary = Summary(0, 0.0, [])
    with (
        reporting(),
        Console(stderr=True).status("Compiling; the next run of this game will start at once") as status,
    ):
        simulator = Simulation(
            load_game(game, seats, settings)._rules, names_from(bots) or ["random"], key_from(seed)
        )
        with suppress(KeyboardInterrupt):
            for summary in simulator.run(hands):
                status.update(f"{summary.hands:,} of {hands:,} hands")
    if as_json:
        print_json({**summary._asdict(), "bots": [score._asdict() for score in summary.bots]})
        return
    typer.echo(
        f"{summary.hands:,} hands in {summary.seconds:.3g} s. Mean payoff per seat per hand, with its 95% interval:"
    )
    for name, mean, ci95 in summary.bots:
        typer.echo(f"  {name:10}{mean:+12.4f} +/- {ci95:.4f}")
