"""The commands for writing scripts: check, compile, test and games."""

from typing import Annotated

import typer

from pokerdsl.dsl import compiler, sources
from pokerdsl.dsl.diagnostics import ScriptError
from pokerdsl.dsl.listing import listings
from pokerdsl.frontends.cli.checking import check_files
from pokerdsl.frontends.cli.common import (
    AsJson,
    GameName,
    Seats,
    Settings,
    options_from,
    print_json,
    reporting,
)


def check(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Scripts, or names from the catalogue.")
    ],
    seats: Seats = None,
    settings: Settings = None,
) -> None:
    """Report what is wrong with scripts, without playing them."""
    raise typer.Exit(not check_files(files, seats, options_from(settings)))


def compile_(game: GameName, seats: Seats = None, settings: Settings = None) -> None:
    """List the instructions that a script compiles to."""
    from pokerdsl.dsl.ir.listing import listing

    with reporting():
        script = compiler.read_script(sources.locate(game))
        typer.echo(listing(compiler.compile_script(script, seats, options_from(settings))))


def test(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="GAME...", help="Without any, the whole catalogue.")
    ] = None,
) -> None:
    """Play the example blocks of scripts."""
    from pokerdsl.runtime.analysis.examples import run_example

    passed = failed = 0
    for game in games or sources.catalogue():
        try:
            script = compiler.read_script(sources.locate(game))
            if not script.examples:
                compiler.compile_script(script, None, {})
                typer.echo(f"{game}: there are no examples")
        except ScriptError as problem:
            typer.echo(problem, err=True)
            failed += 1
            continue
        for example in script.examples:
            try:
                run_example(script, example)
            except ScriptError as problem:
                typer.echo(f"FAIL  {game}: {example.name}")
                typer.echo(problem, err=True)
                failed += 1
            else:
                typer.echo(f"ok    {game}: {example.name}")
                passed += 1
    typer.echo(f"{passed} passed, {failed} failed")
    raise typer.Exit(failed > 0)


def games(as_json: AsJson = False) -> None:
    """List the games that come with pokerdsl."""
    with reporting():
        listed = listings()
    if as_json:
        print_json([each._asdict() for each in listed])
        return
    for family in sorted({each.family for each in listed}):
        typer.secho(family, bold=True)
        for each in listed:
            if each.family == family:
                seats = "-".join(map(str, dict.fromkeys(each.seats)))
                typer.echo(f"  {each.name:26}{seats:7}{each.title}")
