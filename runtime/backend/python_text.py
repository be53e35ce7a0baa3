"""Spells IR values as Python expressions. Nothing that a script wrote appears in them but numbers."""

from pokerdsl.dsl.ir.instructions import Op, Slot, Value
from pokerdsl.dsl.lower.fold import op


def text(value: Value) -> str:
    if isinstance(value, Slot):
        return f"{value.space}[{text(op(value.offset, '+', value.base))}]"
    if not isinstance(value, Op):
        return value if isinstance(value, str) else str(int(value))
    if value.name == "if":
        return "{1} if {0} else {2}".format(*map(operand, value.args))
    if value.name == "not":
        return f"not {operand(value.args[0])}"
    if _is_call(value):
        return f"{value.name}({texts(value.args)})"
    return f" {value.name} ".join(map(operand, value.args))


def operand(value: Value) -> str:
    return f"({text(value)})" if isinstance(value, Op) and not _is_call(value) else text(value)


def texts(values: tuple[Value, ...]) -> str:
    return ", ".join(map(text, values))


def assignment(target: str | Slot, value: Value) -> str:
    if isinstance(value, Op) and value.name in ("+", "-") and value.args[0] == target:
        return f"{text(target)} {value.name}= {text(value.args[1])}"
    return f"{text(target)} = {text(value)}"


def _is_call(value: Op) -> bool:
    return value.name.isidentifier() and value.name not in ("if", "not", "and", "or")
