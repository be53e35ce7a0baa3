"""The Palace's own high-waisted capitals, as single strokes 100 tall, for brass and for neon."""

from tools.art.markup import join
from tools.art.rooms.pen import at, fade, line

_LETTERS = {
    " ": (22, ""),
    "A": (66, "M0 100L33 0 66 100M10 72H56"),
    "B": (52, "M0 0V100H19A33 33 0 0 0 19 34H0M0 0H17A17 17 0 0 1 17 34"),
    "C": (76, "M76 8A50 50 0 1 0 76 92"),
    "E": (46, "M46 0H0V100H46M0 34H38"),
    "H": (56, "M0 0V100M56 0V100M0 34H56"),
    "I": (0, "M0 0V100"),
    "J": (40, "M40 0V76A22 23 0 0 1 0 89"),
    "K": (54, "M0 0V100M48 0L2 38 54 100"),
    "L": (42, "M0 0V100H44"),
    "O": (94, "M47 0A47 50 0 0 0 47 100A47 50 0 0 0 47 0"),
    "P": (52, "M0 100V0H20A32 32 0 0 1 20 64H0"),
    "R": (54, "M0 100V0H20A31 31 0 0 1 20 62H0M22 62L54 100"),
    "S": (50, "M44 5C18 -10 -8 16 16 35L36 52C70 84 30 114 0 92"),
    "T": (58, "M0 0H58M29 0V100"),
    "U": (58, "M0 0V71A29 29 0 0 0 58 71V0"),
    "V": (66, "M0 0L33 100 66 0"),
    "Y": (62, "M0 0L31 44 62 0M31 44V100"),
    "Z": (54, "M2 0H54L0 100H54"),
}
_GAP = 28


def _strokes(words: str, x: float, y: float, size: float, *inks: tuple[str, float]) -> str:
    """Centred on x, y."""
    left, placed = 0, []
    for letter in words.upper():
        width, d = _LETTERS[letter]
        placed.append((left, d))
        left += width + _GAP
    middle = (left - _GAP) / 2
    layers = (at(start - middle, -50, line(d, *ink)) for ink in inks for start, d in placed if d)
    return at(x, y, layers, s=size / 100)


def brass(words: str, x: float, y: float, size: float) -> str:
    shadow = fade(0.7, _strokes(words, x + size / 40, y + size / 18, size, ("#000", 20)))
    return shadow + _strokes(words, x, y, size, ("#7a4a10", 18), ("#eebb52", 13), ("#fff4c8", 4))


def _tube(colour: str) -> tuple[tuple[str, float], ...]:
    return (colour + "14", 48), (colour + "22", 34), (colour + "44", 22), (colour, 13), ("#fffaf2", 5)


def neon(words: str, x: float, y: float, size: float, colour: str) -> str:
    return _strokes(words, x, y, size, *_tube(colour))


def neon_line(d: str, colour: str, width: float = 6) -> str:
    return join(line(d, ink, wide * width / 13) for ink, wide in _tube(colour))
