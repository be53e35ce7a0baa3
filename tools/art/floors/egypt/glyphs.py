"""Hieroglyphs, each about 20 square, and the winged sun. The inscriptions spell nothing."""

import random

from tools.art.floors import ornament as o
from tools.art.floors.ornament import GOLD, block, disc, line, paired, put, ring, shape, tint

LAPIS, TURQUOISE, CARNELIAN, SAND = "#1a3480", "#1f9a94", "#b03a1e", "#c99c5e"
ANKH = line("M0-1C-8-10 8-10 0-1C-7-13 7-13 0-1V10M-6 0H6", 2)
EYE = line("M-9-2Q-1-8 7-2Q-1 3-9-2M7-2h3M-9-7Q0-11 9-6M-3 1V8M-1 1Q5 10 9 6q1-3-2-2", 1.4) + disc(
    2.2, x=-1, y=-2.5
)
SCARAB = (
    disc(2.6, y=-6)
    + block(-4.5, -4, 9, 12, corner=4.5)
    + paired(line("M3-3L8-6L5-10M4 1L9 2M4 5L7 7L6 10", 1.2))
)
FALCON = shape("M-8-7Q-5-12-1-8Q0-4 4 0L10 9L1 5V9H2V10H-5V9H-1V4Q-7 0-5-6Z")
_SIGNS = (
    ANKH,
    EYE,
    SCARAB,
    FALCON,
    line("M-9-3l3-3l3 3l3-3l3 3l3-3l3 3M-9 5l3-3l3 3l3-3l3 3l3-3l3 3", 1.6),
    ring(7, 1.7) + disc(2.2),
    paired(put(shape("M0 10V-10Q8-7 5 4L1.4 6V10Z"), 1.5)),
    line("M-9-6q4-3 4 2T-1 2T4 3T9 7", 2.2),
    shape("M-9 1H9A9 8 0 0 1-9 1M-5-2A5 6 0 0 1 5-2Z"),
    line("M0-9V10M-5-8H5M-5-4.5H5M-5-1H5M-4 10H4", 2),
    o.around(line("M0 0V-9", 1.8), 5),
    shape("M-5-3Q3-5 10 4Q-2 6-5-3") + line("M-4-2Q-1-10-6-9Q-9-8-10-3M0 4L-1 10h-3M3 4L4 10h-3", 1.3),
    line("M-9 0Q0-8 9 0Q0 7-9 0M-7 8H7", 1.7),
)
LOTUS = "".join(
    put(tint(o.LEAF, (TURQUOISE, LAPIS)[k % 2]), turn=a) for k, a in enumerate((-50, 50, -25, 25, 0))
) + disc(2.5, GOLD)


def inscription(columns: int, rows: int, seed: int, colours: tuple[str, ...]) -> str:
    """Ruled columns of signs, 26 apart both ways."""
    dice = random.Random(seed)
    rules = o.repeat(block(-0.6, 0, 1.2, rows * 26, "#4a2a1080"), columns + 1, 26)
    return rules + "".join(
        put(o.relief(sign, dice.choice(colours), -0.6), 13 + 26 * x, 13 + 26 * y)
        for x in range(columns)
        for y, sign in enumerate(dice.sample(_SIGNS, rows))
    )


def wings(heart: str) -> str:
    """Two hundred across."""
    feathers = "".join(
        put(
            line(f"M0 0H{length * (0.42 + k * 0.047):.1f}", 4.6, GOLD)
            + line(f"M0 0H{length * (0.42 + k * 0.047):.1f}", 3, colour),
            8 + k * 3.4 * length / 50,
            -6,
            turn=74 - k * 6.2,
        )
        for length, colour in ((50, "#3c64d0"), (35, TURQUOISE), (19, CARNELIAN))
        for k in range(13)
    )
    cobra = line("M4-13Q17-10 14 4Q13 12 19 10Q22 6 19 0", 2.6, GOLD)
    return paired(feathers + line("M8-8Q50-12 96-7", 3, GOLD) + cobra) + heart


WINGED_SUN = wings(disc(13, GOLD) + disc(10.5, "#d8401c"))
