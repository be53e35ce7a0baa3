"""Runs a kernel on CPython, which starts at once, or under numba, which goes on faster."""

from array import array
from collections.abc import Callable, Iterable, MutableSequence
from types import FunctionType
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from pokerdsl.runtime.engine.keys import Key, derive

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


class Tier(NamedTuple):
    native: bool

    def cells(self, values: Iterable[int] | Ints) -> MutableSequence[int]:
        if isinstance(values, np.ndarray):
            flat = np.ascontiguousarray(values, np.int64).reshape(-1)
            return cast(MutableSequence[int], flat if self.native else flat.tolist())
        return array("q", values) if self.native else list(values)

    def kernel(self, function: Callable[..., int], source: str = "") -> Callable[..., int]:
        """It takes what `cells` gives. `source` is that of the game whose code it calls, under numba."""
        if not self.native:
            return function
        from pokerdsl.runtime.backend.native import compile_driver

        entry = compile_driver(source, cast(FunctionType, function))
        return lambda *arrays: entry(*map(_address, arrays))


def _address(cells: Any) -> int:
    return int(cells.ctypes.data if isinstance(cells, np.ndarray) else cells.buffer_info()[0])


def luck_from(key: Key) -> int:
    """A first state for `next_luck`."""
    return (derive(key, "luck")[0] & (1 << 60) - 1) + 1
