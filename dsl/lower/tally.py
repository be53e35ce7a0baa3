"""Counts the cards that the code deals, supposing that nobody folds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pokerdsl.dsl.check.expressions import UNLIMITED
from pokerdsl.dsl.diagnostics import Pos
from pokerdsl.dsl.ir import instructions as ir
from pokerdsl.dsl.ir.program import Region
from pokerdsl.dsl.ir.slots import STOCK


class Tally(NamedTuple):
    certain: int
    """The cards that are sure to leave the stock."""
    most: Counter[int]
    """By the zone's address, the most that any one seat's copy is dealt."""
    restocks: bool = False
    """Whether cards may go back to the stock. What is dealt after that is not counted as certain."""


class Tallier:
    def __init__(self, functions: Iterable[ir.Function], regions: Iterable[Region], seats: int) -> None:
        self._live = {region.address for region in regions if region.role == "live"}
        self._seats = seats
        self._functions: dict[str, Tally] = {}
        self._trees: dict[str, list[ir.Node]] = {}
        for function in functions:
            self._trees[function.name] = (
                ir.nest(function.code) if any(map(self._deals, function.code)) else []
            )
            self._functions[function.name] = self._sequence(self._trees[function.name], None)

    def _deals(self, instruction: ir.Instruction) -> bool:
        calls_a_dealer = isinstance(instruction, ir.Call) and bool(self._trees[instruction.function])
        return calls_a_dealer or isinstance(instruction, ir.Deal) or _restocks(instruction)

    def most(self) -> Counter[int]:
        return self._functions["run"].most

    def dealt_by(self, function: str) -> set[int]:
        return set(self._functions[function].most)

    def certain(self) -> int:
        return self._functions["run"].certain

    def running_out(self, cards: int) -> Pos:
        """The first deal for which a deck of this size is too small."""
        return self._running_out(self._trees["run"], cards)

    def _running_out(self, nodes: Sequence[ir.Node], cards: int) -> Pos:
        for node in nodes:
            dealt = self._node(node, None).certain
            if dealt > cards:
                break
            cards -= dealt
        return self._running_out(node.body, cards) if isinstance(node.head, ir.Block) else node.head.pos

    def _sequence(self, nodes: Sequence[ir.Node], circle: ir.Times | None) -> Tally:
        certain, most, restocks = 0, Counter[int](), False
        for node in nodes:
            tally = self._node(node, circle)
            certain += 0 if restocks else tally.certain
            most.update(tally.most)
            restocks |= tally.restocks
        return Tally(certain, most, restocks)

    def _node(self, node: ir.Node, circle: ir.Times | None) -> Tally:
        """`circle` is the enclosing loop round the table. Its turns are counted here, where the seat is seen."""
        head, turns = node.head, self._seats if circle else 1
        match head:
            case ir.Deal(_, zone, cards):
                known = max(0, cards) if isinstance(cards, int) else None
                if circle and isinstance(zone.offset, ir.Op) and zone.offset.args[0] == circle.seat:
                    turns = 1
                return Tally(known or 0, Counter({zone.base: UNLIMITED if known is None else known * turns}))
            case ir.Do():
                return Tally(0, Counter(), _restocks(head))
            case ir.Call(_, function):
                return _scaled(self._functions[function], 1, turns)
            case ir.If(_, ir.Slot(space="s", base=base)) if base in self._live and not node.otherwise:
                return self._sequence(node.body, circle)
            case ir.If():
                then, otherwise = self._sequence(node.body, circle), self._sequence(node.otherwise, circle)
                return Tally(
                    min(then.certain, otherwise.certain),
                    then.most | otherwise.most,
                    then.restocks or otherwise.restocks,
                )
            case ir.For(times=times) | ir.While(times=times):
                leaves = any(isinstance(each, ir.Leave | ir.Return) for each in ir.walk(node.body))
                body = self._sequence(node.body, times if times.seat else circle)
                most = turns if times.seat else UNLIMITED if times.most is None else times.most
                return _scaled(body, 0 if leaves else times.least, most)
        return self._sequence(node.body, circle)


def _restocks(instruction: ir.Instruction) -> bool:
    return isinstance(instruction, ir.Do) and instruction.kernel.args[-1] == STOCK


def _scaled(tally: Tally, least: int, most: int) -> Tally:
    dealt = Counter({zone: min(UNLIMITED, n * most) for zone, n in tally.most.items()})
    return Tally(tally.certain * (min(1, least) if tally.restocks else least), dealt, tally.restocks)
