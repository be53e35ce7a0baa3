"""A disk cache for things that can always be built again. It may be missing, damaged or read-only."""

import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b

from pokerdsl.dsl import __version__
from pokerdsl.dsl.folders import cache_folder
from pokerdsl.dsl.writing import write_atomically


def digest(*contents: str) -> str:
    """A file name for something that is determined by `contents` and the versions in use."""
    text = "\0".join((__version__, sys.version, *contents))
    return blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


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
