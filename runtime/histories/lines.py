"""Reads a text file a line at a time, in the encodings that `read_text` takes."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pokerdsl.dsl.text import Unreadable, encoding_of, tidy

LONGEST_LINE = 32_000_000
"""The header of a log holds the game's scripts and word lists."""


def read_lines(path: Path) -> Iterator[str]:
    """Each line with its end, which only the last can lack."""
    try:
        with path.open("rb") as file:
            encoding = encoding_of(file.peek(4)[:4])
            errors = "surrogateescape" if encoding == "utf-8" else "replace"
            read = partial(io.TextIOWrapper(file, encoding, errors).readline, LONGEST_LINE + 1)
            for number, line in enumerate(iter(read, ""), 1):
                if len(line) > LONGEST_LINE:
                    raise Unreadable(f"line {number} is too long; the most is {LONGEST_LINE:,} characters")
                yield line if line.isascii() else tidy(_mended(line))
    except OSError as problem:
        raise Unreadable(f"cannot read the file: {(problem.strerror or str(problem)).lower()}") from None


def _mended(line: str) -> str:
    try:
        line.encode()
    except UnicodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line
