"""Lowers the call of a `rule`, which gives a number from 0 up that orders the seats, or none.

In the machine none is -1, and a rule may score -1 too. So a rule's numbers are moved up at the place
where each is worked out, while it is still known whether it is a number or none.
"""

from collections.abc import Iterator

from pokerdsl.dsl.check import types as ty
from pokerdsl.dsl.check.checked import Block, Expr, Procedure, Stmt, Symbol
from pokerdsl.dsl.ir.instructions import Op, Value
from pokerdsl.dsl.ir.slots import NONE
from pokerdsl.dsl.lower.calls import call, call_arguments
from pokerdsl.dsl.lower.fold import op, select
from pokerdsl.dsl.lower.frame import Frame, lowers

ZERO_SCORE = 10**15
"""What a score of 0 becomes."""


@lowers(Expr, "apply")
def _apply(frame: Frame, expr: Expr) -> Value:
    seat = frame.code.hold(frame.value(expr.args[1]))

    def score(rule: Procedure) -> Value:
        result = call(frame, expr.pos, rule, [seat], scoring=ty.plain(rule.type) is ty.INT)
        assert isinstance(result, Value)
        return result

    result = frame.pick(frame.thing(expr.args[0]), score)
    # A script can feed a rule its own score, which is moved up each time.
    return result if isinstance(result, int) or frame.unit.trusts(expr.pos) else Op("in_range", (result,))


@lowers(Expr, "rule_score")
def _rule_score(frame: Frame, expr: Expr) -> Value:
    (score,) = expr.args
    if score.op == "call":
        result = call(frame, score.pos, score.ref, call_arguments(frame, score), scoring=True)
        assert isinstance(result, Value)
        return result
    # These give one of their last operands unchanged, or none.
    passed_on = {"conditional": 1, "extreme": 0, "comprehension": 2}.get(score.op)
    if passed_on is not None and (score.op != "comprehension" or score.ref in ("min", "max")):
        scores = (expr._replace(args=(each,)) for each in score.args[passed_on:])
        return frame.value(score._replace(args=(*score.args[:passed_on], *scores)))
    value = frame.code.hold(frame.value(score))
    frame.fault_if(op(value, "<", -ZERO_SCORE), f"a rule cannot score less than {-ZERO_SCORE:,}")
    is_none = op(value, "==", NONE) if _may_be_none(score, frame.calls[-1].body) else 0
    return select(is_none, NONE, op(value, "+", ZERO_SCORE))


def _may_be_none(score: Expr, body: Block) -> bool:
    """`body` is that of the def in which the score stands."""
    waiting, seen = [(score, body)], set[Symbol]()
    for expr, around in waiting:
        match expr.op:
            case "conditional" | "extreme":
                waiting += [(each, around) for each in expr.args[expr.op == "conditional" :]]
            case "call" | "local" if expr.ref in seen:
                pass
            case "call":
                seen.add(called := expr.ref)
                returned = [each.args[0] for each in _statements(called.body) if each.op == "return"]
                waiting += [(each, called.body) for each in returned or [called.value]]
            case "local":
                seen.add(expr.ref)
                waiting += [(each.args[-1], around) for each in _statements(around) if _sets(each, expr)]
            case _ if _gives_none(expr):
                return True
    return False


def _gives_none(expr: Expr) -> bool:
    match expr.op:
        case "comprehension":
            return expr.ref not in ("count", "sum")
        case "store":
            return expr.ref.value.type is ty.NONE
        case "option":
            return bool(expr.ref.nullable)
    return expr.type is ty.NONE or expr.op in ("attribute", "nth", "apply")


def _sets(statement: Stmt, local: Expr) -> bool:
    target = statement.args[0] if statement.op == "assign" else statement
    return statement.op in ("let", "assign") and target.ref is local.ref


def _statements(block: Block) -> Iterator[Stmt]:
    for statement in block:
        yield statement
        for inner in statement.blocks:
            yield from _statements(inner)
