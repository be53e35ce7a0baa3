"""A disk cache for things that can always be built again. It may be missing, damaged or read-only."""

import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from pokerdsl.dsl import __version__


def cache_folder() -> Path:
    if home := os.environ.get("POKERDSL_HOME"):
        return Path(home) / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("pokerdsl")


def digest(*contents: str) -> str:
    """A file name for something that is determined by `contents` and the versions in use."""
    text = "\0".join((__version__, sys.version, *contents))
    return blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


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


def cached(name: str, build: Callable[[], bytes]) -> bytes:
    """What `build` returns, kept on disk under `name`."""
    path = cache_folder() / name
    with suppress(OSError):
        stored = path.read_bytes()
        if len(stored) > 4 and _checksum(stored[4:]) == stored[:4]:
            return stored[4:]
    data = build()
    with suppress(OSError):
        write_atomically(path, _checksum(data) + data)
    return data


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
