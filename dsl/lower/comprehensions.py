"""Lowers `count`, `any`, `all`, `first`, `sum`, `min`, `max`, `highest` and `lowest`."""

from collections.abc import Callable

from pokerdsl.dsl.check.checked import Expr
from pokerdsl.dsl.ir.instructions import Value
from pokerdsl.dsl.ir.slots import NONE
from pokerdsl.dsl.lower import items
from pokerdsl.dsl.lower.arithmetic import bounded
from pokerdsl.dsl.lower.fold import logic, negation, op
from pokerdsl.dsl.lower.frame import Frame, lowers
from pokerdsl.dsl.lower.things import Thing

_EMPTY = {"any": 0, "all": 1, "count": 0, "sum": 0}


@lowers(Expr, "comprehension")
def _comprehension(frame: Frame, expr: Expr) -> Thing:
    code, name = frame.code, expr.ref
    source, item, measure = expr.args
    empty, reached = _EMPTY.get(name, NONE), False
    with code.aside() as work:
        result = code.variable(empty)
        with code.block() as finished:
            take = _taker(frame, expr, result, finished)

            def visit(each: Value) -> None:
                nonlocal reached
                value = frame.bind(item.ref, items.item_thing(item.type, each)).value(measure)
                if name not in ("any", "all", "count", "first", "sum") or value != (name == "all"):
                    reached = True
                    take(each, value)

            items.each(frame, frame.thing(source), visit)
    if reached:
        code.instructions += work
    value = result if reached else empty
    if expr.type.name == "line":
        return items.item_thing(expr.type, frame.sure(value, "line"))
    return value


def _taker(frame: Frame, expr: Expr, result: str, finished: int) -> Callable[[Value, Value], None]:
    """Emits any setting up, and gives the code that takes one item and its value into the result."""
    code, name = frame.code, expr.ref

    def search(item: Value, value: Value) -> None:
        with code.when(negation(value) if name == "all" else value):
            code.set(result, item if name == "first" else int(name == "any"))
            code.leave(finished)

    def tally(item: Value, value: Value) -> None:
        with code.when(value):
            code.set(result, op(result, "+", 1))

    def add(item: Value, value: Value) -> None:
        trusted = frame.unit.trusts(expr.pos)
        code.set(result, op(result, "+", value) if trusted else bounded(frame, result, "+", value))

    if name in ("any", "all", "first", "count", "sum"):
        return {"count": tally, "sum": add}.get(name, search)
    best = result if name in ("min", "max") else code.variable(0)
    waiting = code.variable(1)

    def compare(item: Value, value: Value) -> None:
        value = code.hold(value)
        with code.when(logic(waiting, "or", op(value, "<" if name in ("min", "lowest") else ">", best))):
            code.set(waiting, 0)
            code.set(best, value)
            if best != result:
                code.set(result, item)

    return compare
