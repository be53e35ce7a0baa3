"""Keeps Ctrl-C working while numba compiles."""

import signal
import threading
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

_RETRY = 0.02
_CALLBACKS = "llvmlite.binding.executionengine"


@contextmanager
def interruptible() -> Iterator[None]:
    """Puts off a Ctrl-C that lands in one of LLVM's callbacks, where it would be printed and then lost."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        if not any(each.f_globals.get("__name__") == _CALLBACKS for each, _ in walk_stack(frame)):
            raise KeyboardInterrupt
        threading.Timer(_RETRY, interrupt_main).start()

    usual = signal.getsignal(signal.SIGINT)
    if usual is not signal.default_int_handler or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
