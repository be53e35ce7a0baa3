"""One hand in play on the numba tier. Importing this imports numba."""

from __future__ import annotations

import threading
from array import array
from ctypes import addressof, create_string_buffer
from types import FunctionType
from typing import Any, cast

from pokerdsl.dsl.ir.slots import CHOSEN, KEY
from pokerdsl.runtime.backend.native import compile_driver, direct
from pokerdsl.runtime.engine.actions import Action
from pokerdsl.runtime.engine.keys import Key
from pokerdsl.runtime.engine.rules import Rules
from pokerdsl.runtime.engine.setup import Setup
from pokerdsl.runtime.engine.state import State, begin
from pokerdsl.runtime.kernels import Cells, drivers
from pokerdsl.runtime.kernels.faults import Fault

_MOST_BYTES = 300_000
"""Of the offers whose actions are remembered."""


class Code(threading.local):
    """A game's machine code, with a buffer for its offers in each thread."""

    def __init__(self, rules: Rules) -> None:
        emission = rules.machine.plain.emission
        offers: Any = create_string_buffer(8 * emission.offers_size)
        step = direct(compile_driver(emission.source, cast(FunctionType, drivers.step)))
        self.parts = step, offers, addressof(offers)


class Table(dict[bytes, list[Action]]):
    """A setup as machine code needs it. It maps the bytes of some offers to their actions."""

    __slots__ = ("code", "constants", "constants_at", "first", "lookup_at", "remembered", "setup")

    def __init__(self, setup: Setup, code: Code) -> None:
        self.setup, self.code, self.remembered = setup, code, 0
        self.first, self.constants = array("q", setup.first), array("q", setup.table)
        self.constants_at = self.constants.buffer_info()[0]
        self.lookup_at = setup.lookup.buffer_info()[0]

    def __missing__(self, offers: bytes) -> list[Action]:
        self.remembered += len(offers)
        if self.remembered > _MOST_BYTES:
            self.clear()
            self.remembered = len(offers)
        menu = self[offers] = self.setup.menus[tuple(array("q", offers))]
        return menu

    def begin(self, key: Key) -> State:
        state = NativeState()
        s = state._s = self.first[:]
        s[KEY], s[KEY + 1], s[KEY + 2], s[KEY + 3] = key
        state._setup, state._table, state._shared = self.setup, self, False
        state._moves = state._observer = None
        state._at = at = s.buffer_info()[0]
        step, offers, offers_at = self.code.parts
        try:
            state._menu = self[offers[: step(at, self.constants_at, self.lookup_at, offers_at, s[CHOSEN], 0)]]
        except Fault:
            # CPython can say where and why.
            begin(self.setup, key)
            raise
        return state

    def adopt(self, plain: State) -> State:
        state = NativeState()
        state._setup, state._table, state._menu = self.setup, self, plain._menu
        state._moves, state._observer = plain._moves, plain._observer
        state._hold(plain._s)
        return state


class NativeState(State):
    __slots__ = ("_at", "_table")
    _at: int
    """The address of `_s`."""
    _table: Table

    def apply(self, action: Action) -> None:
        if type(action) is not Action or action._menu is not self._menu:
            action = self._resolve(action)
        if self._shared:
            s = self._s = cast("array[int]", self._s)[:]
            self._at, self._shared = s.buffer_info()[0], False
        table = self._table
        step, offers, offers_at = table.code.parts
        try:
            size = step(
                self._at, table.constants_at, table.lookup_at, offers_at, action._code, action._amount
            )
        except BaseException as problem:
            self._undo(problem, action)
        self._moves = (action, self._moves)
        self._menu = table[offers[:size]]

    def clone(self) -> State:
        twin = cast(NativeState, State.clone(self))
        twin._at, twin._table = self._at, self._table
        return twin

    def _hold(self, values: Cells) -> None:
        super()._hold(values)
        s = self._s = array("q", self._s)
        self._at = s.buffer_info()[0]
