"""Reading text files as people save them."""

import codecs
import re
from itertools import takewhile
from pathlib import Path

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Unreadable(Exception):
    """A file is missing, or makes no sense. The message gives the cause without the path."""


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as problem:
        raise Unreadable(f"cannot read the file: {(problem.strerror or str(problem)).lower()}") from None
    try:
        text = data.decode(encoding_of(data))
    except UnicodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise Unreadable("this is not a text file")
    return tidy(text)


def tidy(text: str) -> str:
    """The text with plain line ends and spaces, and no byte-order mark."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:4:2] == b"\0\0" and data[0]:
        return "utf-16-le"
    if data[0:4:2] == b"\0\0" and any(data[1:2]):
        return "utf-16-be"
    return "utf-8"


def opening_comment(text: str) -> str:
    """The comment that a script starts with, as one paragraph."""
    lines = takewhile(lambda line: line.startswith("//"), map(str.strip, text.lstrip().splitlines()))
    return " ".join(word for line in lines for word in line.lstrip("/").split())


def listed_words(text: str) -> list[str]:
    """The words of a word list, in lower case."""
    return re.findall(r'[^\s,;"]+', re.sub(r"(//|#).*", "", text).lower())
