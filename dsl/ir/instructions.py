"""The instructions. Control flow is structured: `If`, `While`, `For` and `Block` each run to an `End`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, cast

from pokerdsl.dsl.diagnostics import Pos


class Op(NamedTuple):
    """An operator, or a call to a kernel."""

    name: str
    args: tuple[Value, ...]


class Slot(NamedTuple):
    """One integer of the state `s`, or of the game's constant table `T`."""

    space: Literal["s", "T"]
    base: int
    offset: Value
    name: str


Value = int | str | Op | Slot
"""A `str` is a local variable."""

TRACED = Op("traced", ())
"""True only in the build of a game that reports events."""
OFFERED = "offered"
"""The local that counts what `Offer` has written."""
_OPERANDS = ("value", "condition", "start", "stop", "seat", "cards")


class Set(NamedTuple):
    pos: Pos
    target: str | Slot
    value: Value


class Do(NamedTuple):
    """Runs a kernel for its effect."""

    pos: Pos
    kernel: Op


class Deal(NamedTuple):
    """The one source of chance. `target` gets the last card dealt."""

    pos: Pos
    zone: Slot
    cards: Value
    target: str | None = None


class If(NamedTuple):
    pos: Pos
    condition: Value


class Else(NamedTuple):
    pos: Pos


class Times(NamedTuple):
    """What is known of how often a loop runs."""

    least: int = 0
    most: int | None = None
    seat: str | None = None
    """The local that holds the seat, in a loop round the table."""


class While(NamedTuple):
    pos: Pos
    condition: Value
    times: Times


class For(NamedTuple):
    pos: Pos
    name: str
    start: Value
    stop: Value
    times: Times


class Block(NamedTuple):
    pos: Pos
    label: int


class Leave(NamedTuple):
    """Goes to the end of an enclosing block."""

    pos: Pos
    label: int


class End(NamedTuple):
    pos: Pos


class Call(NamedTuple):
    """A def gives its value. A step gives -1 if it ended the hand, and otherwise 0."""

    pos: Pos
    function: str
    args: tuple[Value, ...]
    target: str | None


class Return(NamedTuple):
    pos: Pos
    value: Value


class Burn(NamedTuple):
    pos: Pos
    fuel: int
    endless: bool = False
    """Whether this heads the body of a loop that may never end."""
    mark: int | None = None
    """The address at which that loop notes the fuel that it starts with, if it does."""


class Fault(NamedTuple):
    """Stops play. The message's values are in the scratch slots."""

    pos: Pos
    message: int


class Offer(NamedTuple):
    """Lists a move: its code, then the least and the most if it takes an amount."""

    pos: Pos
    values: tuple[Value, ...]


class Pause(NamedTuple):
    """Waits for the seat to choose among the offers. With none, play goes on and the chosen code is -1."""

    pos: Pos
    seat: Value


class Note(NamedTuple):
    """Reports an event, in the traced build only."""

    pos: Pos
    kind: str
    args: tuple[Value, ...]


Instruction = (
    Set | Do | Deal | If | Else | While | For | Block | Leave | End
    | Call | Return | Burn | Fault | Offer | Pause | Note
)  # fmt: skip


class Function(NamedTuple):
    pos: Pos
    name: str
    title: str
    """The name that the script gave it, which is for listings only."""
    parameters: tuple[str, ...]
    code: tuple[Instruction, ...]
    pauses: bool


class Node(NamedTuple):
    """An instruction with those that it encloses."""

    head: Instruction
    body: list[Node]
    otherwise: list[Node]


def nest(code: Iterable[Instruction]) -> list[Node]:
    top: list[Node] = []
    stack = [top]
    for instruction in code:
        if isinstance(instruction, End | Else):
            stack.pop()
            if isinstance(instruction, Else):
                stack.append(stack[-1][-1].otherwise)
            continue
        stack[-1].append(Node(instruction, [], []))
        if isinstance(instruction, If | While | For | Block):
            stack.append(stack[-1][-1].body)
    return top


def flat(nodes: Iterable[Node]) -> Iterator[Instruction]:
    """The reverse of `nest`."""
    for head, body, otherwise in nodes:
        yield head
        if isinstance(head, If | While | For | Block):
            yield from flat(body)
            if otherwise:
                yield Else(head.pos)
                yield from flat(otherwise)
            yield End(head.pos)


def endless_burn(node: Node) -> Burn | None:
    first = node.body[0].head if node.body else None
    return first if isinstance(first, Burn) and first.endless else None


def parts(instruction: Instruction) -> list[Value]:
    """Each value that an instruction works out, and each that those are made of."""
    found: list[Value] = []
    for field, value in zip(instruction._fields, instruction, strict=True):
        if field in ("args", "values"):
            found += cast(tuple[Value, ...], value)
        elif field in _OPERANDS or isinstance(value, Op | Slot):
            found.append(cast(Value, value))
    for each in found:
        if isinstance(each, Op):
            found += each.args
        elif isinstance(each, Slot):
            found.append(each.offset)
    return found


def walk(nodes: Iterable[Node]) -> Iterator[Instruction]:
    for node in nodes:
        yield node.head
        yield from walk(node.body)
        yield from walk(node.otherwise)
