"""Formats scripts as they are saved: finds them, and puts each back in its own encoding."""

import codecs
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from pokerdsl.dsl.acpc_definition import is_definition
from pokerdsl.dsl.diagnostics import Source
from pokerdsl.dsl.formatting.formatter import formatted, refusal
from pokerdsl.dsl.limits import MOST_SCRIPT_BYTES
from pokerdsl.dsl.sources import read
from pokerdsl.dsl.text import encoding_of, tidy


def scripts_in(folder: Path) -> list[Path]:
    """At any depth, but not in hidden folders, where a virtual environment may hold the whole catalogue."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if name.lower().endswith(".poker") and name[0] != "."]
    return sorted(found)


def format_file(path: Path, write: bool) -> bool:
    """Gives whether the file needed it. Raises ScriptError, and then the file is as it was."""
    # For the compiler's own words on a file that is missing, too large or no text.
    read(path)
    try:
        data = path.read_bytes()
        result = format_bytes(str(path), data)
        if write and result != data:
            _replace(path.resolve(), result)
    except OSError as problem:
        raise refusal(str(path), f"cannot write the file: {str(problem.strerror).lower()}") from None
    return result != data


def format_bytes(path: str, data: bytes) -> bytes:
    """An ACPC definition is in another language, and comes back as it is."""
    if len(data) > MOST_SCRIPT_BYTES:
        raise refusal(path, f"this script is too large; the most is {MOST_SCRIPT_BYTES:,} bytes")
    text, encoding = _decoded(path, data)
    if is_definition(Source(path, tidy(text))):
        return data
    result = formatted(path, text).encode(encoding)
    if len(result) > MOST_SCRIPT_BYTES:
        raise refusal(path, f"laid out, this script would be over the limit of {MOST_SCRIPT_BYTES:,} bytes")
    return result


def _decoded(path: str, data: bytes) -> tuple[str, str]:
    """Windows-1252 is only a guess, so the file is never converted: a wrong guess then does no harm."""
    encoding = encoding_of(data)
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    unmarked = encoding == "utf-8" and not data.startswith(codecs.BOM_UTF8)
    for each in (encoding, "cp1252") if unmarked else (encoding,):
        with suppress(UnicodeError):
            return data.decode(each), each
    raise refusal(path, "some bytes of this file are no characters, and would be lost; save it as UTF-8")


def _replace(path: Path, data: bytes) -> None:
    status = path.stat()
    # Renaming asks only the folder's leave.
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(0, "it is read-only")
    handle, name = tempfile.mkstemp(prefix=".fmt-", dir=path.parent)
    draft = Path(name)
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        with suppress(OSError, AttributeError):
            os.chown(draft, status.st_uid, status.st_gid)
        shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
