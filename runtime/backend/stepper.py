"""Steps one state on the numba tier."""

import threading
from array import array
from collections.abc import Sequence
from types import FunctionType
from typing import cast

from pokerdsl.runtime.backend.machine import Machine
from pokerdsl.runtime.backend.native import compile_driver
from pokerdsl.runtime.kernels.drivers import step


class Stepper(threading.local):
    """Stands in for a machine's `run`. The state must be an `array("q")`. Each thread has its own buffer."""

    def __init__(self, machine: Machine) -> None:
        self._entry = compile_driver(machine.plain.emission.source, cast(FunctionType, step))
        self._offers = array("q", bytes(8 * machine.plain.emission.offers_size))
        self._arrays = (array("q", machine.table), machine.lookup, self._offers)
        self._addresses = [each.buffer_info()[0] for each in self._arrays]

    def __call__(
        self, s: "array[int]", table: Sequence[int], lookup: Sequence[int], out: dict[int, int]
    ) -> int:
        offered = self._entry(s.buffer_info()[0], *self._addresses)
        out.update(enumerate(self._offers[:offered]))
        return offered
