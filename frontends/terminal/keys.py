"""Waiting for any key."""

import os
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def listening() -> Iterator[Callable[[float], bool]]:
    """Gives a function that waits up to so many seconds, and says whether a key was pressed."""
    if sys.platform == "win32":
        import msvcrt

        def pressed(seconds: float) -> bool:
            time.sleep(seconds)
            return bool(msvcrt.kbhit() and msvcrt.getwch())

        yield pressed
    elif not sys.stdin.isatty():
        yield lambda seconds: True
    else:
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            yield lambda seconds: bool(select.select([sys.stdin], [], [], seconds)[0] and os.read(0, 64))
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)
