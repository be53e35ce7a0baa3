"""The replay command."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pokerdsl.frontends.cli.common import AsJson, print_json

if TYPE_CHECKING:
    from pokerdsl.runtime.histories.replay import Outcome


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="PHH files, or folders of them.")],
    as_json: AsJson = False,
) -> None:
    """Check recorded hands against the rules, and work out their payoffs."""
    tally: Counter[str] = Counter()
    for file in (each for given in files for each in _files_in(given)):
        for index, (status, payoffs, error) in enumerate(_outcomes(Path(file))):
            tally[status] += 1
            if as_json:
                print_json(
                    {"file": file, "index": index, "status": status, "payoffs": payoffs, "error": error}
                )
            else:
                detail = error or " ".join(f"{each:+}" if each else "0" for each in payoffs or ())
                typer.echo(f"{file}[{index}]: {status}: {detail}")
    if not as_json:
        typer.echo(", ".join(f"{count:,} {status}" for status, count in tally.most_common()))
    raise typer.Exit(bool(tally.keys() - {"ok", "incomplete"}))


def _files_in(given: str) -> list[str]:
    inside = sorted(Path(given).rglob("*")) if Path(given).is_dir() else []
    return [str(path) for path in inside if path.suffix.lower() in (".phh", ".phhs")] or [given]


def _outcomes(path: Path) -> Iterator["Outcome"]:
    from pokerdsl.dsl.text import Unreadable, read_text
    from pokerdsl.runtime.histories.phh import read_hands
    from pokerdsl.runtime.histories.replay import Outcome, replay

    try:
        text = read_text(path)
    except Unreadable as problem:
        yield Outcome("unreadable", None, str(problem))
        return
    for hand in read_hands(text):
        yield Outcome("unreadable", None, str(hand)) if isinstance(hand, Unreadable) else replay(hand)
