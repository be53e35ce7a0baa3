"""Reading text files as people save them."""

import codecs
import re
import stat
from itertools import takewhile
from pathlib import Path

from pokerdsl.dsl.characters import fold, legible
from pokerdsl.dsl.limits import MOST_SETTINGS_BYTES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {
    b"{\\rtf": "rich text (RTF)",
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"%PDF-": "a PDF",
}


class Unreadable(Exception):
    """A file is missing, or makes no sense. The message gives the cause without the path."""


def read_text(path: Path, most_bytes: int = MOST_SETTINGS_BYTES) -> str:
    data = _read_bytes(path, most_bytes + 1)
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise Unreadable(f"this is {kind}; save it as plain text")
    if len(data) > most_bytes:
        raise Unreadable(f"this file is too large; the most is {most_bytes:,} bytes")
    try:
        text = data.decode(encoding_of(data))
    except UnicodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise Unreadable("this is not a text file")
    return tidy(text)


def _read_bytes(path: Path, most: int) -> bytes:
    try:
        # Asked first, because opening a pipe waits for a writer.
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise Unreadable(
                f"this is a {'folder' if stat.S_ISDIR(mode) else 'device or a pipe'}, not a file"
            )
        with path.open("rb") as file:
            return file.read(most)
    except (OSError, ValueError) as problem:
        reason = getattr(problem, "strerror", None) or str(problem)
        raise Unreadable(f"cannot read the file: {reason.lower()}") from None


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
    lines = (legible(line).strip() for line in text.lstrip().splitlines())
    comment = takewhile(lambda line: line.startswith("//"), lines)
    return " ".join(word for line in comment for word in line.lstrip("/").split())


def listed_words(text: str) -> list[str]:
    """The words of a word list, spelt as the cards are named: in lower case, and with one sigma."""
    letters = fold(re.sub(r"(//|#).*", "", text)).replace("\u03c2", "\u03c3")
    return re.findall(r'[^\s,;"\u201c-\u201e]+', letters)
