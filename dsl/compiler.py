"""The compiler from end to end: text to a checked Script, and a Script to a Program."""

from pokerdsl.dsl.check.checked import Expr, Option, Ranking, Script
from pokerdsl.dsl.check.options import outside_settings
from pokerdsl.dsl.check.table import check
from pokerdsl.dsl.diagnostics import Diagnostic, Pos, ScriptError, Source, error, in_order
from pokerdsl.dsl.ir.program import Program, RankingSpec
from pokerdsl.dsl.lower.frame import Frame
from pokerdsl.dsl.lower.hands import ranking_spec
from pokerdsl.dsl.lower.unit import Unit
from pokerdsl.dsl.lower.program import lower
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
    """All that can be found wrong without playing, by default at the usual number of seats and at the most."""
    try:
        script = read_script(locate(game))
        if not hasattr(script, "game") and any(unit.file.items for unit in script.bundle.values()):
            return []
        declared = [] if script.seats_pos.source.library else [script.seats[1]]
        counts = sorted({usual_seats(script), *declared}) if seats is None else [seats]
        programs = [compile_script(script, count, outside_settings(script, options)) for count in counts]
    except ScriptError as problem:
        return list(problem.diagnostics)
    return in_order(warning for program in programs for warning in program.warnings)


def library_rankings() -> dict[str, RankingSpec]:
    script = read_script(read(LIBRARY / "rankings.poker"))
    frame = Frame(Unit(script, 1, {}, None))
    return {
        name: ranking_spec(frame, each) for name, each in script.names.items() if isinstance(each, Ranking)
    }
