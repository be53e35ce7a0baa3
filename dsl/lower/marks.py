"""Makes a script report each statement as it comes to it, for a trace. Nothing else ever plays such a script."""

from typing import Literal, NamedTuple

from pokerdsl.dsl.check import types as ty
from pokerdsl.dsl.check.checked import Block, Expr, Procedure, Script, Stmt
from pokerdsl.dsl.diagnostics import Pos
from pokerdsl.dsl.ir import instructions as ir
from pokerdsl.dsl.lower.frame import Frame, lowers


class Mark(NamedTuple):
    """`enter` and `leave` go round the body of a step, and `value` follows a statement that sets one."""

    kind: Literal["statement", "value", "enter", "leave"]
    pos: Pos
    type: ty.Type = ty.NONE


def mark(script: Script) -> list[Mark]:
    """Changes the script's steps. The traced build then calls `on_mark` with a place in the list."""
    marker = _Marker()
    for step in (*script.on_start, script.game, *script.on_finish):
        # What the library does unasked, such as the showdown, has no line of the author's to stand beside.
        step.body = marker.block(step.body, marked=True, leaving=())
    for reaction in script.reactions:
        marker.step(reaction.step)
    return marker.marks


class _Marker:
    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self._seen: set[Procedure] = set()

    def step(self, step: Procedure) -> None:
        if step in self._seen:
            return
        self._seen.add(step)
        if step.pos.source.library:
            self.block(step.body, marked=False, leaving=())
        else:
            leaving = (self._note(Mark("leave", step.pos)),)
            step.body = (self._note(Mark("enter", step.pos)), *self.block(step.body, True, leaving), *leaving)
        if step.replacement:
            self.step(step.replacement)

    def block(self, block: Block, marked: bool, leaving: Block) -> Block:
        result: list[Stmt] = []
        for statement in block:
            if marked:
                result.append(self._note(Mark("statement", statement.pos)))
            if statement.op == "call":
                self.step(statement.ref)
            elif statement.op == "return":
                result += leaving
            elif statement.op in ("choose", "choose_each"):
                local, moves, secret = statement.ref
                moves = tuple(move._replace(body=self.block(move.body, marked, leaving)) for move in moves)
                statement = statement._replace(ref=(local, moves, secret))
            blocks = tuple(self.block(each, marked, leaving) for each in statement.blocks)
            result.append(statement._replace(blocks=blocks))
            if marked and (value := _value_set(statement)):
                result.append(self._note(Mark("value", statement.pos, ty.plain(value.type)), value))
        return tuple(result)

    def _note(self, mark: Mark, *values: Expr) -> Stmt:
        self.marks.append(mark)
        return Stmt("mark", mark.pos, values, ref=len(self.marks) - 1)


def _value_set(statement: Stmt) -> Expr | None:
    if statement.op == "let" and ty.scalar(statement.ref.type):
        return Expr("local", statement.ref.type, statement.pos, ref=statement.ref)
    return statement.args[0] if statement.op == "assign" else None


@lowers(Stmt, "mark")
def _mark(frame: Frame, statement: Stmt) -> None:
    frame.code.emit(ir.Note(statement.pos, "mark", (statement.ref, *map(frame.value, statement.args))), 0)
