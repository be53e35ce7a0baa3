"""Writes a file in one step, so that nobody ever reads half of it."""

import os
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_for_user(path: Path, data: bytes) -> None:
    """A file that somebody asked for by name. If it cannot be written, what was there stays."""
    try:
        write_atomically(path, data)
    except OSError as problem:
        raise ValueError(f"cannot write {path}: {problem.strerror}") from None
