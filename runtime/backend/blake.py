"""BLAKE2b for numba, which cannot call hashlib. It is the twin of `kernels.chance`, for one short block."""

from typing import Any

from numba import int64, njit, uint64

from pokerdsl.dsl.ir.slots import COUNTER, KEY, POOL
from pokerdsl.runtime.kernels import Cells

_IV = tuple(
    uint64(word)
    for word in (
        0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
        0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
    )
)  # fmt: skip
_SCHEDULE = tuple(
    uint64(int(order[::-1], 16))
    for order in (
        "0123456789abcdef", "ea489fd61c02b753", "b8c052fdae367194", "7931dcbe265a40f8",
        "905724afe1bc683d", "2c6a0b834d75fe19", "c51fed4a0763928b", "db7ec13950f4862a",
        "6fe9b308c2d714a5", "a2847615fb9e3cd0", "0123456789abcdef", "ea489fd61c02b753",
    )
)  # fmt: skip
_WORDS = COUNTER + 1 - KEY
_PARAMETERS = 0x01010040

_helper: Any = njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)


def _turn(word: Any, bits: Any) -> Any:
    return word >> bits | word << uint64(64) - bits


def _word(s: Cells, order: Any) -> Any:
    at = int64(order & uint64(15))
    return uint64(s[KEY + at] if at < _WORDS else 0)


def _mix(s: Cells, order: Any, a: Any, b: Any, c: Any, d: Any) -> tuple[Any, Any, Any, Any]:
    a += b + _word(s, order)
    d = _turn(d ^ a, uint64(32))
    c += d
    b = _turn(b ^ c, uint64(24))
    a += b + _word(s, order >> uint64(4))
    d = _turn(d ^ a, uint64(16))
    c += d
    return a, _turn(b ^ c, uint64(63)), c, d


_turn, _word, _mix = map(_helper, (_turn, _word, _mix))


def refill(s: Cells) -> int:
    first = _IV[0] ^ uint64(_PARAMETERS)
    _, b, c, d, e, f, g, h = _IV
    i, j, k, m, n, o, p, q = _IV
    a, n, p = first, n ^ uint64(8 * _WORDS), ~p
    for order in _SCHEDULE:
        a, e, i, n = _mix(s, order, a, e, i, n)
        b, f, j, o = _mix(s, order >> uint64(8), b, f, j, o)
        c, g, k, p = _mix(s, order >> uint64(16), c, g, k, p)
        d, h, m, q = _mix(s, order >> uint64(24), d, h, m, q)
        a, f, k, q = _mix(s, order >> uint64(32), a, f, k, q)
        b, g, m, n = _mix(s, order >> uint64(40), b, g, m, n)
        c, h, i, o = _mix(s, order >> uint64(48), c, h, i, o)
        d, e, j, p = _mix(s, order >> uint64(56), d, e, j, p)
    mixed = (a ^ i ^ uint64(_PARAMETERS), b ^ j, c ^ k, d ^ m, e ^ n, f ^ o, g ^ p, h ^ q)
    for at in range(32):
        s[POOL + at] = int64((mixed[at >> 2] ^ _IV[at >> 2]) >> uint64(16 * (at & 3)) & uint64(0xFFFF))
    s[COUNTER] += 1
    return POOL
