"""Compiles kernels that reach a game through the address of its code, so that one compilation serves every game.

Such a kernel's parameters are annotated `int`, `float`, `Cells`, `Lookup`, `Reals`, `Flags`, `Code`, or a NamedTuple of
those.
"""

import inspect
import sys
from array import array
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy import ndarray

from pokerdsl.dsl.cache import digest
from pokerdsl.dsl.ir import slots
from pokerdsl.runtime.backend import calling
from pokerdsl.runtime.backend.calling import Code, Flags, Reals
from pokerdsl.runtime.backend.machine import Machine
from pokerdsl.runtime.backend.native import OPTIONS, cast_to, compile_driver, compile_entry, source_path
from pokerdsl.runtime.kernels import Cells, Lookup

_POINTERS: dict[Any, tuple[str, Any]] = {
    Cells: ("as_cells", types.CPointer(types.int64)),
    Lookup: ("as_lookup", types.CPointer(types.int32)),
    Reals: ("as_reals", types.CPointer(types.float32)),
    Flags: ("as_flags", types.CPointer(types.int8)),
}
_SCALARS: dict[Any, Any] = {int: types.int64, Code: types.int64, float: types.float64, bool: types.boolean}


def game_address(machine: Machine) -> int:
    """What `calling.interpreted` is on CPython. The code stays loaded for good."""
    appraise = machine.program.readouts.get("appraise")
    body = f"{appraise.function}(s, T, R, seat)" if appraise else "0"
    return _address(f"{machine.plain.emission.source}def appraise(s, T, R, seat):\n    return {body}\n")[0]


@cache
def _address(source: str) -> tuple[int, object]:
    (compiled,) = cast(Any, compile_driver(source, cast(FunctionType, calling.enter))).overloads.values()
    return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name), compiled


def _typed_invoke(typing: Any, code: Any, s: Any, T: Any, R: Any, out: Any, seat: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kinds = [types.int64] * 5
        function = context.call_conv.get_function_type(types.int64, kinds).as_pointer()
        callee = builder.inttoptr(args[0], function)
        values = [*(builder.ptrtoint(each, cgutils.intp_t) for each in args[1:5]), args[5]]
        status, result = context.call_conv.call_function(builder, callee, types.int64, kinds, values)
        return builder.select(status.is_error, context.get_constant(types.int64, calling.FAULTED), result)

    return types.int64(types.int64, s, T, R, out, types.int64), generate


def _typed_shifted(typing: Any, values: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.gep(args[0], [args[1]])

    return values(values, types.int64), generate


def _typed_prefetch(typing: Any, values: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = builder.bitcast(builder.gep(args[0], [args[1]]), cgutils.voidptr_t)
        for_writing, into_every_cache, as_data = map(cgutils.int32_t, (1, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [place.type, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [place.type], kind)
        builder.call(function, [place, for_writing, into_every_cache, as_data])
        return context.get_dummy_value()

    return types.none(values, types.int64), generate


_INTRINSICS: dict[Any, Any] = {
    calling.prefetch: intrinsic(_typed_prefetch),
    calling.invoke: intrinsic(_typed_invoke),
    calling.shifted: intrinsic(_typed_shifted),
}


@cache
def linked(kernel: FunctionType) -> Callable[..., int]:
    """The kernel in machine code. It is called as on CPython, with arrays for lists, and takes no floats.

    Arguments may be given `flattened`, so long as the arrays in them are kept alive.
    """
    namespace: dict[str, Any] = {name: cast_to(kind) for name, kind in _POINTERS.values()}
    numbers = iter(range(1 << 16))

    def unpacked(kind: Any) -> str:
        if hasattr(kind, "_fields"):
            namespace[kind.__name__] = kind
            return f"{kind.__name__}({', '.join(map(unpacked, kind.__annotations__.values()))})"
        return f"{_POINTERS[kind][0] if kind in _POINTERS else ''}(words[{next(numbers)}])"

    arguments = ", ".join(unpacked(each.annotation) for each in inspect.signature(kernel).parameters.values())
    source = f"def entry(address):\n    words = as_cells(address)\n    return kernel({arguments})\n"
    files = sorted({*_files_of(kernel), __file__, slots.__file__})
    texts = (Path(file).read_text(encoding="utf-8") for file in files)
    name = f"pokerdsl_linked_{digest(kernel.__name__, numba.__version__, *texts)}"
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(namespace)
    exec(compile(source, source_path(name), "exec"), vars(module))
    entry = compile_entry(vars(module), source, lambda: setattr(module, "kernel", _compiled(kernel)))

    def call(*args: Any) -> int:
        words = array("q", flattened(args))
        return entry(words.buffer_info()[0])

    return call


def flattened(values: Iterable[Any]) -> list[int]:
    words: list[int] = []
    for value in values:
        kind = type(value)
        if kind is int or kind is bool:
            words.append(value)
        elif kind is array:
            words.append(value.buffer_info()[0])
        elif kind is ndarray:
            words.append(value.ctypes.data)
        else:
            words += value if kind is list else flattened(value)
    return words


def _callees(function: FunctionType) -> dict[str, FunctionType]:
    named = {name: function.__globals__.get(name) for name in function.__code__.co_names}
    return {name: each for name, each in named.items() if isinstance(each, FunctionType)}


@cache
def _files_of(function: FunctionType) -> frozenset[str]:
    if function in _INTRINSICS:
        return frozenset([calling.__file__])
    return frozenset([function.__code__.co_filename]).union(*map(_files_of, _callees(function).values()))


def _numba_type(kind: Any) -> Any:
    if hasattr(kind, "_fields"):
        return types.BaseTuple.from_types([*map(_numba_type, kind.__annotations__.values())], kind)
    return _POINTERS[kind][1] if kind in _POINTERS else types.void if kind is None else _SCALARS[kind]


@cache
def _compiled(function: FunctionType) -> Any:
    if function in _INTRINSICS:
        return _INTRINSICS[function]
    namespace = {**function.__globals__, **{name: _compiled(f) for name, f in _callees(function).items()}}
    given = inspect.signature(function)
    signature = _numba_type(given.return_annotation)(
        *(_numba_type(each.annotation) for each in given.parameters.values())
    )
    twin = FunctionType(function.__code__, namespace)
    return numba.njit(signature, no_cpython_wrapper=True, **OPTIONS)(twin)
