"""Reading the plain arguments of words: `seats<4>`, `name<Sally>`."""

from collections.abc import Iterable
from typing import TypeVar

from pokerdsl.dsl.diagnostics import error
from pokerdsl.dsl.syntax import tree

_Named = TypeVar("_Named", tree.Name, tree.Word, tree.Parameter)


def each_once(items: Iterable[_Named]) -> dict[str, _Named]:
    seen: dict[str, _Named] = {}
    for item in items:
        if item.name in seen:
            raise error(item.pos, f"'{item.name}' is given twice")
        seen[item.name] = item
    return seen


def only_argument(word: tree.Word) -> tree.Expr:
    if word.arguments is None or len(word.arguments) != 1:
        raise error(word.pos, f"'{word.name}' takes one value, like {word.name}<...>")
    return word.arguments[0]


def whole_number(node: tree.Expr, what: str, least: int, most: int) -> int:
    match node:
        case tree.Number(value=value):
            number = value
        case tree.Operation(operator="-", operands=(tree.Number(value=value),)):
            number = -value
        case _:
            raise error(node.pos, f"{what} must be a plain number")
    if not least <= number <= most:
        raise error(node.pos, f"{what} must be from {least:,} to {most:,}, not {number:,}")
    return number


def plain_text(node: tree.Expr, what: str) -> str:
    if isinstance(node, tree.Name):
        return node.name
    if not isinstance(node, tree.String):
        raise error(node.pos, f"{what} must be text in double quotes")
    return node.text
