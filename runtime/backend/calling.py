"""How a kernel that is compiled apart from any game calls one. `linker` is the other half, for numba."""

from collections.abc import Callable, MutableSequence
from typing import Annotated, Any, TypeVar, cast

from pokerdsl.runtime.backend.machine import Machine
from pokerdsl.runtime.kernels import Cells, Lookup
from pokerdsl.runtime.kernels.drivers import run
from pokerdsl.runtime.kernels.faults import Fault

Reals = MutableSequence[float]
"""32-bit floats."""
Flags = Annotated[MutableSequence[int], "8 bits each"]
Code = Callable[[Cells, Cells, Lookup, Cells, int], int]
"""A game's code: a function on CPython, and an address under numba."""

PLAY_ON = -1
FAULTED = -1

_Array = TypeVar("_Array")


def shifted(values: _Array, start: int) -> _Array:
    """The same array, counted from a later place."""
    return cast(_Array, memoryview(cast(Any, values))[start:])


def prefetch(values: Cells, at: int) -> None:
    """Has the processor start to fetch a place that will soon be written. It may lie outside the array."""


def invoke(code: Code, s: Cells, T: Cells, R: Lookup, out: Cells, seat: int) -> int:
    """Appraises a seat's hand, or with `PLAY_ON` plays on. Gives the number of values offered, or `FAULTED`."""
    return code(s, T, R, out, seat)


def appraise(s: Cells, T: Cells, R: Lookup, seat: int) -> int:
    raise NotImplementedError("this runs only in a game's namespace")


def enter(s: Cells, T: Cells, R: Lookup, out: Cells, seat: int) -> int:
    return run(s, T, R, out) if seat == PLAY_ON else appraise(s, T, R, seat)


def interpreted(machine: Machine) -> Code:
    build, readouts = machine.plain, machine.program.readouts

    def code(s: Cells, T: Cells, R: Lookup, out: Cells, seat: int) -> int:
        try:
            if seat == PLAY_ON:
                return build.run(s, T, R, out)
            return int(build.functions[readouts["appraise"].function](s, T, R, seat))
        except Fault:
            return FAULTED

    return code
