"""The 256-bit keys that decide the cards."""

import operator
import secrets
from hashlib import blake2b
from random import Random
from struct import Struct

Key = tuple[int, ...]
"""Four signed 64-bit words."""

_WORDS = Struct("<4q")


def key_from(seed: int | None) -> Key:
    if seed is None:
        return _WORDS.unpack(secrets.token_bytes(32))
    try:
        seed = operator.index(seed)
    except TypeError:
        raise TypeError(f"a seed is a whole number or None, not {seed!r}") from None
    return (seed, 0, 0, 0) if 0 <= seed < 1 << 63 else derive((0, 0, 0, 0), "seed", hex(seed))


def derive(key: Key, *purpose: object) -> Key:
    """A key from which nothing can be learnt of `key`, or of those derived for other purposes."""
    return _WORDS.unpack(blake2b(repr(purpose).encode(), key=_WORDS.pack(*key), digest_size=32).digest())


def random_for(key: Key, *purpose: object) -> Random:
    return Random(key_to_text(derive(key, *purpose)))


def key_to_text(key: Key) -> str:
    return _WORDS.pack(*key).hex()


def key_from_text(text: str) -> Key:
    if len(text) != 2 * _WORDS.size:
        raise ValueError("the key is not 64 hexadecimal digits")
    return _WORDS.unpack(bytes.fromhex(text))
