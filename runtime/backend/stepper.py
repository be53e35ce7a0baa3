"""Steps one state on the numba tier."""

import threading
from array import array
from types import FunctionType
from typing import Any, cast

from pokerdsl.runtime.backend.machine import Machine
from pokerdsl.runtime.backend.native import compile_driver
from pokerdsl.runtime.kernels.drivers import step


class Stepper(threading.local):
    """Stands in for a machine's `run`. It takes arrays in place of lists. Each thread has its own buffer."""

    def __init__(self, machine: Machine) -> None:
        self._entry = compile_driver(machine.plain.emission.source, cast(FunctionType, step))
        self._offers = array("q", bytes(8 * machine.plain.emission.offers_size))

    def __call__(self, s: Any, table: Any, lookup: Any, out: dict[int, int]) -> int:
        offered = self._entry(*[each.buffer_info()[0] for each in (s, table, lookup, self._offers)])
        out.update(enumerate(self._offers[:offered]))
        return offered
