"""Reads lines while other things are being printed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from types import ModuleType

_PROMPT = "> "


class Lines:
    """`hear` is called in another thread with each line, and at the end of the input with None."""

    def __init__(self, hear: Callable[[str | None], object]) -> None:
        self._hear, self._reading = hear, False
        self._editor: ModuleType | None = None
        self._modes: list[object] | None = None
        self.at_a_terminal = bool(sys.stdin and sys.stdin.isatty())
        if self.at_a_terminal and sys.stdout.isatty():
            with suppress(ImportError):
                import readline
                import termios

                self._editor, self._modes = readline, termios.tcgetattr(sys.stdin)

    def __enter__(self) -> "Lines":
        Thread(target=self._read, daemon=True).start()
        return self

    def __exit__(self, *problem: object) -> None:
        """The thread is left in the middle of a line, so the terminal is put back as it was."""
        if self._modes:
            import termios

            self._reading = False
            sys.stdout.write("\r\x1b[K\x1b[?2004l")
            termios.tcsetattr(sys.stdin, termios.TCSANOW, self._modes)  # type: ignore[arg-type]

    @contextmanager
    def above(self) -> Iterator[None]:
        """What is printed in this goes above the line that is being typed."""
        editor = self._editor if self._reading else None
        if editor:
            print("\r\x1b[K", end="", flush=True)
        yield
        if editor and self._reading:
            typed = editor.get_line_buffer()
            print(_PROMPT + ("" if typed.endswith("\n") else typed), end="", flush=True)

    def _read(self) -> None:
        with suppress(EOFError, OSError, RuntimeError):
            for line in self._typed() if self._editor else _piped():
                self._hear(line)
        self._reading = False
        self._hear(None)

    def _typed(self) -> Iterator[str]:
        while True:
            self._reading = True
            yield input(_PROMPT)


def _piped() -> Iterator[str]:
    """Unbuffered, since Python cannot exit while a thread holds the lock of `sys.stdin`."""
    with open(0, "rb", buffering=0, closefd=False) as raw:
        for line in raw:
            yield line.decode(errors="replace").rstrip("\r\n")
