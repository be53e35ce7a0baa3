"""Carved sandstone, inlay and the sky."""

import random

from tools.art.floors import furniture
from tools.art.floors import ornament as o
from tools.art.floors.doors import H, Joinery, W
from tools.art.floors.egypt import glyphs as g
from tools.art.floors.egypt.glyphs import CARNELIAN, LAPIS, SAND, TURQUOISE
from tools.art.floors.furniture import stripes
from tools.art.floors.ornament import GOLD, around, block, disc, line, put, relief, repeat, shape, tint
from tools.art.floors.studio.paint import Paint

_INKS = LAPIS, "#5a2c10", CARNELIAN, "#14625e", "#3a2010"
_CARVED = "#4a2c14", "#54341a", "#24405a", "#62301a"
_INLAY = LAPIS, GOLD, TURQUOISE, GOLD, CARNELIAN, GOLD
STONE = Paint(
    SAND,
    line("M0 0H120M0 40H120M0 80H120M30 0V40M90 40V80", 1.2, "#7a5428"),
    (120, 80),
    tiled=True,
    mottle=0.08,
)
BASALT = Paint("#181a26", size=(80, 80), veins=0.2, shine=0.6)
WALL = Paint(
    SAND, put(g.inscription(10, 8, 1, _INKS), scale=1.25), (325, 260), tiled=True, detail=2, mottle=0.08
)
JAMB = Paint("#ddb470", g.inscription(1, 10, 2, _INKS), (26, 260), detail=3, mottle=0.07)
CORNICE = Paint(GOLD, stripes(_INLAY, 7, 42), (42, 100), tiled=True, detail=3, shine=0.3)
SHAFT = Paint(
    SAND,
    put(g.inscription(8, 9, 3, _INKS), 0, 62)
    + "".join(block(0, k * 7, 208, 7.2, colour) for k, colour in enumerate(_INLAY + _INLAY[:2]))
    + block(0, 300, 208, 8, LAPIS)
    + repeat(shape("M0 380Q0 335 13 312Q26 335 26 380Z", "#14625e") + line("M13 380V325", 2, GOLD), 8, 26),
    (208, 380),
    detail=2.2,
    mottle=0.07,
)
CAPITAL = Paint(
    "#e0b868",
    repeat(
        shape("M-13 60Q-12 24 0 8Q12 24 13 60Z", LAPIS)
        + shape("M2 60Q3 34 13 18Q23 34 24 60Z", TURQUOISE)
        + disc(4, CARNELIAN, 13, 10),
        11,
        26,
    )
    + block(0, 0, 260, 4, CARNELIAN),
    (260, 60),
    detail=2,
)
FLOOR = Paint(
    "#141c3c",
    o.border(130, 130, 0, 9, "#6c4e2c")
    + o.border(130, 130, 9, 1.4, GOLD)
    + put(tint(around(shape("M-4-4L0-22L4-4L0 0Z"), 5), "#b88a3c"), 65, 65),
    (130, 130),
    tiled=True,
    detail=2.5,
    veins=0.2,
    mirror=0.25,
    shine=0.15,
)
RISER = Paint(
    "#6a4826",
    block(0, 0, 40, 5, "#f0cc88") + block(0, 9, 40, 10, LAPIS) + put(tint(o.DIAMOND, GOLD), 20, 14, 0.3, 90),
    (40, 26),
    tiled=True,
    detail=3,
)
NICHE = Paint(
    "#101a40",
    tint(put(g.inscription(7, 8, 5, ("#8a6a34",)), 19, 20), GOLD, 0.5) + o.border(220, 250, 6, 4, GOLD),
    (220, 250),
)
WINGS = Paint(drawing=put(g.WINGED_SUN, 105, 18), size=(210, 50), detail=5, mottle=0, glow=0.4)
RAYS = Paint(
    drawing=put(
        around(
            shape("M-3-30L0-98L3-30Z", "#ffc850") + put(shape("M-3-30L0-72L3-30Z", "#e07820"), turn=7.5), 24
        ),
        100,
        100,
    ),
    size=(200, 200),
    detail=3,
    mottle=0,
    glow=1.1,
)
SUN = Paint(
    drawing='<radialGradient id="s"><stop stop-color="#fff0b0"/><stop offset=".6" stop-color="#ffa030"/>'
    '<stop offset="1" stop-color="#d8401a"/></radialGradient>'
    + put(disc(49, GOLD) + disc(45, "url(#s)") + put(tint(g.EYE, "#5a1404"), 0, 1, 3), 50, 50),
    detail=3,
    mottle=0,
    glow=2.2,
)
PLAQUE = furniture.plaque(SAND, LAPIS, put(g.wings(relief(put(g.SCARAB, scale=2.2))), 0, -3, 0.52))
CARPET = furniture.carpet(
    "#2c1430",
    "#1a0c22",
    around(put(g.LOTUS, 0, -6, 1.5), 4) + disc(6, GOLD),
    tint(put(g.SCARAB, scale=1.7), "#b88a3c"),
)
RUNNER = furniture.rug(
    (340, 800),
    ("#7a2016", LAPIS),
    repeat(shape("M1 18L10 2L19 18Z"), 30, 20),
    put(g.LOTUS, 20, 20),
    put(g.WINGED_SUN, scale=1.05),
)


def _night() -> str:
    dice = random.Random(7)
    haze = '<filter id="b" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="34"/></filter>'
    galaxy = f'<g filter="url(#b)">{line("M100 420Q600 60 1500 40", 80, "#6a58c060")}</g>'
    stars = "".join(
        disc(
            0.5 + 1.2 * dice.random() ** 5,
            dice.choice(("#fff", "#b8ccff", "#ffe8c0", "#7888c8")),
            dice.uniform(0, 1600),
            dice.uniform(0, 520),
        )
        for _ in range(1700)
    )
    pyramid = shape("M-110 0L0-105L30 0Z", "#10143a") + shape("M30 0L0-105L110 0Z", "#34407e")
    desert = "".join(
        put(pyramid, x, 600, size) for x, size in ((250, 1.5), (450, 0.9), (1180, 1), (1370, 1.6))
    )
    return o.wash(1600, 600, "#050824", "#0a1444", "#16286c", "#3c4c98") + haze + galaxy + stars + desert


NIGHT = Paint("#050824", _night(), (1600, 600), detail=1.4, mottle=0.02, glow=1.25, shine=0)


def banner(emblem: str, colour: str) -> Paint:
    cloth = block(0, 0, 100, 250, colour) + put(
        f'<svg width="100" height="30">{stripes(_INLAY, 5.6, 100)}</svg>', 0, 250
    )
    oval = line("M22 90a28 28 0 0 1 56 0V190a28 28 0 0 1-56 0ZM22 224H78", 3)
    device = (
        oval
        + put(emblem, 50, 100, 0.9)
        + put(g.EYE, 50, 146, 1.8)
        + put(g.ANKH, 50, 188, 2)
        + o.border(100, 250, 4, 3)
    )
    return Paint(
        drawing=cloth + relief(device) + put(g.WINGED_SUN, 50, 30, 0.44),
        size=(100, 280),
        detail=2.5,
        shine=0,
        glow=0.2,
    )


def _cartouche(w: float, h: float, lit: bool) -> str:
    field = block(4, 4, w - 8, h - 8, "#0a2050" if lit else "#0e1a4c", h * 0.36)
    return block(0, 0, w, h, GOLD, h * 0.4) + field + block(w - 5, 2, 5, h - 4, GOLD, 2)


JOINERY = Joinery(
    o.wash(W, H, "#14444e", "#0e2c40")
    + put(g.inscription(5, 2, 4, (GOLD,)), 15, 178)
    + put(g.WINGED_SUN, 80, 34, 0.66)
    + repeat(put(g.LOTUS, 24, 266, 1.6), 5, 28)
    + relief(o.border(W, H, 6, 4) + line("M6 174H154M6 234H154", 3)),
    _cartouche,
    margin=15,
)
