"""The compiler from end to end: text to a checked Script, and a Script to a Program."""

from pokerdsl.dsl.check.checked import Expr, Option, Ranking, Script
from pokerdsl.dsl.check.options import outside_settings
from pokerdsl.dsl.check.table import check
from pokerdsl.dsl.diagnostics import Diagnostic, Pos, ScriptError, Source, error
from pokerdsl.dsl.ir.program import Program, RankingSpec
from pokerdsl.dsl.lower.frame import Frame
from pokerdsl.dsl.lower.hands import ranking_spec
from pokerdsl.dsl.lower.program import lower
from pokerdsl.dsl.lower.unit import Unit
from pokerdsl.dsl.sources import LIBRARY, Finder, gather, locate, read

_USUAL_SEATS = 6


def read_script(source: Source, find: Finder | None = None) -> Script:
    try:
        return check(gather(source, find))
    except RecursionError:
        raise error(Pos(source, 1, 1), "the steps and defs of this game call each other too deeply") from None


def usual_seats(script: Script) -> int:
    least, most = script.seats
    return max(least, min(most, len(script.players) or script.usual_seats or _USUAL_SEATS))


def compile_script(script: Script, seats: int | None, settings: dict[Option, Expr]) -> Program:
    if not hasattr(script, "game"):
        raise error(script.pos, "this file has no table with a game block, so there is nothing to play")
    least, most = script.seats
    if seats is not None and not least <= seats <= most:
        allowed = f"{least} to {most} seats" if least < most else f"{least} seat{'s' * (least > 1)}"
        pos = script.pos if script.seats_pos.source.library else script.seats_pos
        raise error(pos, f"this game is for {allowed}, not {seats}")
    return lower(script, usual_seats(script) if seats is None else seats, settings)


def diagnose(game: str, seats: int | None, options: dict[str, str]) -> list[Diagnostic]:
    """All that can be found wrong without playing, by default with the most seats that the script declares."""
    try:
        script = read_script(locate(game))
        if not hasattr(script, "game") and any(unit.file.items for unit in script.bundle.values()):
            return []
        if seats is None and not script.seats_pos.source.library:
            seats = script.seats[1]
        return list(compile_script(script, seats, outside_settings(script, options)).warnings)
    except ScriptError as problem:
        return list(problem.diagnostics)


def library_rankings() -> dict[str, RankingSpec]:
    script = read_script(read(LIBRARY / "rankings.poker"))
    frame = Frame(Unit(script, 1, {}, None))
    return {
        name: ranking_spec(frame, each) for name, each in script.names.items() if isinstance(each, Ranking)
    }
