"""Runs the search's kernels on one game, in machine code or on CPython."""

from array import array
from collections.abc import Callable, Iterable
from functools import cached_property
from importlib import import_module
from typing import Any, cast

from pokerdsl.runtime.backend.calling import Code, Reals, interpreted
from pokerdsl.runtime.backend.machine import Machine
from pokerdsl.runtime.kernels import Cells


class Tier:
    """CPython, which starts at once and is some hundred times as slow."""

    compiled = False

    def code(self, machine: Machine) -> Code:
        return interpreted(machine)

    def cells(self, values: Iterable[int]) -> Cells:
        return list(values)

    def reals(self, values: Iterable[float]) -> Reals:
        return list(values)

    def blank_cells(self, count: int) -> Cells:
        return cast(Cells, cast(Any, self.cells([0])) * count)

    def blank_reals(self, count: int) -> Reals:
        return cast(Reals, cast(Any, self.reals([0.0])) * count)

    def kernel(self, function: Callable[..., int]) -> Callable[..., int]:
        return function

    def packed(self, args: tuple[Any, ...]) -> tuple[Any, ...]:
        """Stands for arguments that several calls share."""
        return args


class _Native(Tier):
    compiled = True

    def code(self, machine: Machine) -> Code:
        return cast(Code, self._linker.game_address(machine))

    def cells(self, values: Iterable[int]) -> Cells:
        return array("q", values)

    def reals(self, values: Iterable[float]) -> Reals:
        return array("f", values)

    def kernel(self, function: Callable[..., int]) -> Callable[..., int]:
        kernel: Callable[..., int] = self._linker.linked(function)
        return kernel

    def packed(self, args: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self._linker.flattened(args),)

    @cached_property
    def _linker(self) -> Any:
        return import_module("pokerdsl.runtime.backend.linker")


CPYTHON, NATIVE = Tier(), _Native()
