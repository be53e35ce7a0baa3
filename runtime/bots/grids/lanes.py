"""A numba type for a row of 32 floats that lives in vector registers.

numba cannot keep an array's row in registers through a loop, and the network is made of such loops.
LLVM splits the vectors to suit any processor.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

WIDTH = 32

Lanes = Any
"""Has `+`, `-`, `*` and `/`, lane by lane. A number on the right stands for that number in every lane."""

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, WIDTH)
_ZERO = ir.Constant(_VECTOR, None)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(result: Any, arity: int, emit: Callable[..., Any]) -> Any:
    """`emit` is given a builder and the arguments: a row as a pointer, and anything else as a vector."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = [_operand(context, builder, *each) for each in zip(signature.args, args, strict=True)]
        value = emit(builder, *operands)
        return context.get_dummy_value() if result is types.none else value

    typings = (
        lambda context, a: (result(a), generate),
        lambda context, a, b: (result(a, b), generate),
        lambda context, a, b, c: (result(a, b, c), generate),
    )
    return intrinsic(typings[arity - 1])


def _operand(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Array):
        return builder.bitcast(context.make_array(kind)(context, builder, value).data, _VECTOR.as_pointer())
    if kind == _LANES:
        return value
    first = builder.insert_element(_ZERO, context.cast(builder, value, kind, types.float32), _INDEX(0))
    return builder.shuffle_vector(first, _ZERO, ir.Constant(ir.VectorType(_INDEX, WIDTH), None))


def _total(builder: Any, vector: Any) -> Any:
    reduce = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(_FLOAT, [_FLOAT, _VECTOR]), f"llvm.vector.reduce.fadd.v{WIDTH}f32"
    )
    return builder.call(reduce, [_FLOAT(0), vector], fastmath=("reassoc",))


def _accumulate(builder: Any, row: Any, vector: Any) -> None:
    builder.store(builder.fadd(builder.load(row, align=4), vector, flags=("contract",)), row, align=4)


def _overload(operation: Callable[..., Any], name: str) -> None:
    apply = _instruction(_LANES, 2, lambda builder, a, b: getattr(builder, name)(a, b, flags=("contract",)))
    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if a == _LANES else None)


splat = _instruction(_LANES, 1, lambda builder, number: number)
load = _instruction(_LANES, 1, lambda builder, row: builder.load(row, align=4))
store = _instruction(types.none, 2, lambda builder, row, vector: builder.store(vector, row, align=4))
accumulate = _instruction(types.none, 2, _accumulate)
total = _instruction(types.float32, 1, _total)
if_positive = _instruction(
    _LANES, 3, lambda builder, test, yes, no: builder.select(builder.fcmp_ordered(">", test, _ZERO), yes, no)
)

for _name, _operations in {
    "fadd": (operator.add, operator.iadd),
    "fsub": (operator.sub,),
    "fmul": (operator.mul,),
    "fdiv": (operator.truediv,),
}.items():
    for _operation in _operations:
        _overload(_operation, _name)
