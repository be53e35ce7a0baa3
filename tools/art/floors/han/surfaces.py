"""Lacquer, timber, tile and silk."""

from tools.art.floors import furniture
from tools.art.floors import ornament as o
from tools.art.floors.doors import H, Joinery, W
from tools.art.floors.han import paintings
from tools.art.floors.ornament import (
    GOLD,
    around,
    block,
    disc,
    line,
    paired,
    put,
    relief,
    repeat,
    ring,
    shape,
    tint,
)
from tools.art.floors.studio.paint import Paint

RED, BLACK, JADE, TEAL = "#a01e16", "#1c1012", "#1f6a58", "#12383e"
CLOUD = paired(put(line(o.spiral(8), 2.2), -10, 0) + line("M18 3Q26 8 34 2M0 12Q8 12 14 8", 2)) + line(
    "M-9-8Q0-21 9-8", 2.2
)
_FRET = line("M0 0H40V40H0ZM10 10H30V30H10ZM20 0V10M20 30V40M0 20H10M30 20H40", 3.2)
LACQUER = Paint(RED, size=(60, 60), mottle=0.04, shine=0.6)
EBONY = Paint(BLACK, size=(60, 60), shine=0.6)
STONE = Paint("#6d7672", size=(100, 100), tiled=True, mottle=0.1)
_GRAIN = tint(
    "".join(line(f"M0 {y}q40 {y % 5 - 2} 80 0t80 0", 0.5 + y % 3 * 0.4) for y in range(2, 40, 5)),
    "#24100a",
    0.5,
)
TIMBER = Paint("#74401e", _GRAIN + block(0, 0, 160, 1.5, BLACK), (160, 40), tiled=True, shine=0.25)
WALL = Paint(
    "#3a1812",
    o.sunk(7, 7, 56, 116, 3, "#4e1c14") + put(tint(CLOUD, "#8a5624"), 35, 65, 0.62),
    (70, 130),
    tiled=True,
)
BEAM = Paint(
    JADE,
    put(
        paired(
            shape("M46 0L60 20L46 40H84L98 20L84 0Z", "#173a70")
            + line("M46 0L60 20L46 40M84 0L98 20L84 40", 2, GOLD)
            + put(tint(o.rosette(11), "#f0dcb0"), 76, 20)
        )
        + block(-42, 7, 84, 26, RED, 13)
        + put(relief(CLOUD), 0, 22, 0.8),
        100,
    )
    + line("M0 1H200M0 39H200", 3, GOLD),
    (200, 40),
    tiled=True,
    detail=2.5,
)
COFFER = Paint(
    "#6a3818",
    o.sunk(10, 10, 80, 80, 6, TEAL) + put(disc(27, RED) + relief(ring(28, 2.5) + o.rosette(20)), 50, 50),
    tiled=True,
)
SCREEN = Paint("#e8963e", tint(_FRET, "#3a0e08"), (40, 40), tiled=True, detail=3, glow=0.62)
DARK_SCREEN = Paint("#0e3438", tint(_FRET, "#b0802e"), (40, 40), tiled=True, detail=3, glow=0.2)
RAILING = Paint(drawing=tint(_FRET, "#b8301c"), size=(40, 40), tiled=True, detail=3)
TILES = Paint(
    "#0d302c",
    block(4, 0, 12, 30, JADE) + block(7, 0, 4, 30, "#4fa888") + line("M4 28q6-5 12 0", 1.2, "#0a2420"),
    (20, 30),
    tiled=True,
    detail=3,
    shine=0.6,
    glow=0.15,
)
FLOOR = Paint(
    "#182628",
    o.border(120, 120, 0, 2.4, "#9a7430")
    + o.border(120, 120, 12, 1, "#38504c")
    + put(tint(around(put(CLOUD, 0, -17, 0.6), 4), "#2c4642"), 60, 60),
    (120, 120),
    tiled=True,
    detail=2.5,
    veins=0.2,
    mirror=0.26,
    shine=0.25,
)
URN = Paint(
    "#7a5a2a",
    block(0, 30, 320, 34, "#1f4a42")
    + relief(
        put(o.meander(32), 0, 16, 0.5)
        + repeat(put(CLOUD, 20, 49, 0.62), 8, 40)
        + repeat(shape("M2 68H18L10 92Z"), 16, 20),
        depth=0.7,
    ),
    (320, 100),
    detail=2.5,
    metal=0.7,
)
CELADON = Paint("#7fb8a0", repeat(put(tint(CLOUD, "#245a4c"), 20, 44, 0.6), 5, 40), (200, 100), shine=0.8)
LANTERN = Paint(
    drawing=o.wash(120, 60, "#a01008", "#f03c14", "#ff9a3c", "#f03c14", "#a01008")
    + repeat(block(0, 0, 0.8, 60, "#80100890"), 16, 7.5),
    size=(120, 60),
    detail=3,
    mottle=0,
    glow=1.7,
)
ROUNDEL = ring(44, 2.5) + around(put(CLOUD, 0, -27, 0.55), 5) + o.rosette(12)
PLAQUE = furniture.plaque(BLACK, RED, relief(put(ROUNDEL, scale=0.62) + paired(put(CLOUD, 42, 0, 0.4, 90))))
CARPET = furniture.carpet(
    "#34101a",
    "#200a10",
    disc(31, "#14303a") + tint(put(ROUNDEL, scale=0.64), "#c08f40"),
    tint(put(CLOUD, scale=0.7), "#a0522a"),
)


MOON_WINDOW = Paint(
    drawing=f'<clipPath id="c">{disc(100, x=100, y=100)}</clipPath><g clip-path="url(#c)">'
    + o.wash(200, 200, "#0c1c38", "#1c4858")
    + put(paintings.GROVE, -30)
    + put(paintings.GROVE, 110, -30)
    + "</g>",
    size=(200, 200),
    glow=0.6,
    shine=0,
)


def runner(length: int) -> Paint:
    medallion = put(disc(48, TEAL) + tint(ROUNDEL, GOLD), scale=2)
    return furniture.rug(
        (420, length), ("#8c1814", TEAL), o.meander(40), tint(put(CLOUD, scale=0.55), "#c8782c"), medallion
    )


def mounted(painting: str) -> Paint:
    picture = put(f'<svg width="200" height="260">{painting}</svg>', 12, 20)
    return Paint(TEAL, picture + line("M12 20H212V280H12Z", 2.5, GOLD), (224, 300), glow=0.35, shine=0)


def banner(emblem: str, colour: str) -> Paint:
    tails = repeat(shape("M0 228H24V266L12 280L0 266Z", GOLD), 4, 25.3)
    device = (
        put(ring(34, 3) + emblem, 50, 112)
        + repeat(put(CLOUD, 50, 48), 2, 0, 138)
        + o.border(100, 230, 6, 2.5)
    )
    return Paint(
        drawing=tails + block(0, 0, 100, 230, colour) + relief(device),
        size=(100, 280),
        detail=2.5,
        shine=0,
        glow=0.2,
    )


def _board(w: float, h: float, lit: bool) -> str:
    inner = block(4.5, 4.5, w - 9, h - 9, "#4a0c04" if lit else "#140c10", 10)
    return block(0, 0, w, h, GOLD, 14) + block(2, 2, w - 4, h - 4, "#d03018", 12) + inner


_LEAF = (
    put(
        block(0, 0, 60, 150, "#d8862e")
        + repeat(repeat(put(tint(_FRET, "#4a0e08"), scale=0.75), 2, 30), 5, 0, 30),
        10,
        14,
    )
    + relief(line("M10 14H70V164H10Z", 3), "#c89038")
    + relief(repeat(repeat(disc(3.6, x=14, y=208), 4, 16), 4, 0, 18))
    + relief(put(disc(6) + put(ring(8, 2.4), 0, 9), 66, 178))
)
JOINERY = Joinery(block(0, 0, W, H, RED) + put(paired(put(_LEAF, -80)), 80), _board, capitals=False)
