"""Marble, fresco and weave."""

import random

from tools.art.floors import furniture
from tools.art.floors import ornament as o
from tools.art.floors.doors import H, Joinery, W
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

CRIMSON, WINE, NIGHT, IVORY = "#8e1822", "#4c0c16", "#16203f", "#e9dcc2"
PALMETTE = "".join(put(o.LEAF, scale=1.7 - abs(a) / 110, turn=a) for a in range(-72, 73, 24)) + paired(
    put(line(o.spiral(6), 1.6), -8, 6)
)
MARBLE = Paint(IVORY, size=(200, 200), tiled=True, veins=0.6, mottle=0.025, shine=0.25)
PORPHYRY = Paint("#4a1218", size=(150, 150), tiled=True, veins=0.4, mottle=0.12, shine=0.5)
_FLUTE = (
    shape("M0 0h3v400h-3z", "#8d7c66")
    + shape("M3 0h3v400h-3z", "#c5b69c")
    + shape("M8 0h2v400h-2z", "#fff8e8")
)
FLUTES = Paint(IVORY, repeat(_FLUTE, 20, 10), (200, 400), detail=2, veins=0.35, mottle=0.02, shine=0.2)
FRIEZE = Paint(
    IVORY,
    o.sunk(34, 9, 52, 44, 2, CRIMSON)
    + put(relief(o.rosette(17, 10)), 60, 31)
    + relief(repeat(block(4, 8, 6, 46), 3, 10), "#d8c8a8", 2)
    + relief(repeat(block(2, 0, 6, 5), 9, 10), "#fff4dc")
    + relief(block(0, 55, 90, 3) + repeat(disc(1.8, x=5, y=61), 5, 6))
    + put(block(0, 0, 90, 20, WINE) + put(tint(o.meander(5), GOLD), 0, 1, 0.9), 0, 68),
    (90, 90),
    tiled=True,
    detail=2.5,
)
KEY = Paint(WINE, relief(put(o.meander(3), -20), depth=0.6), (20, 20), tiled=True, detail=4, shine=0.3)
FLOOR = Paint(
    "#cdbb9c",
    shape("M70 0L140 70L70 140L0 70Z", "#25302e")
    + line("M70 0L140 70L70 140L0 70Z", 2, GOLD)
    + shape("M70 48L92 70L70 92L48 70Z", "#8a3a2a"),
    (140, 140),
    tiled=True,
    detail=2.5,
    veins=0.55,
    mirror=0.24,
    shine=0.3,
)
MIRROR = Paint(
    "#22384a",
    shape("M10 100L50 0H68L28 100ZM36 100L76 0H81L41 100Z", "#48647c"),
    mirror=0.85,
    mottle=0,
    glow=0.45,
)
_SWAG = "".join(
    put(o.LEAF, 30 + k * 10, 34 + 26 * (1 - (k / 7 - 1) ** 2), 1.2, 130 - k * 6 + s)
    for k in range(15)
    for s in (-25, 25)
)
FRESCO = Paint(
    CRIMSON,
    o.wash(200, 520, "#5c1018", "#9a2020", "#7a141c")
    + block(0, 420, 200, 100, "#1c2422")
    + o.sunk(20, 438, 160, 64, 4, "#2d4038")
    + relief(
        block(0, 414, 200, 7)
        + line("M16 14H184V400H16Z", 2)
        + _SWAG
        + put(o.wreath(24) + o.rosette(11), 100, 104)
    )
    + repeat(put(relief(o.rosette(10)), 28, 30), 2, 144),
    (200, 520),
    mottle=0.07,
)
TYMPANUM = Paint(
    drawing=shape("M0 60L120 0L240 60Z", NIGHT)
    + put(relief(put(o.wreath(15) + put(o.SPADE, scale=0.42), 0, 0)), 120, 36)
    + put(
        relief(
            paired("".join(put(line(o.spiral(r), 2), x, 54 - r) for x, r in ((34, 11), (56, 8), (72, 5))))
        ),
        120,
    ),
    size=(240, 60),
    detail=3,
    glow=0.25,
)
VASE = Paint(
    "#1a1414",
    block(0, 28, 200, 34, "#c06a2c")
    + repeat(put(tint(PALMETTE, "#1a1414"), 12, 54, 0.7), 8, 25)
    + put(tint(o.meander(20), GOLD), 0, 14, 0.5),
    (200, 100),
    shine=0.7,
)
SEATS = Paint(
    "#b8a688",
    o.sunk(6, 10, 58, 30, 3, WINE) + put(relief(o.rosette(9)), 35, 25),
    (70, 90),
    tiled=True,
    detail=2,
)
PLAQUE = furniture.plaque(IVORY, WINE, relief(o.wreath(22) + put(o.SPADE, scale=0.65)))
_SPRIG = tint(o.rosette(15), "#c9853a") + disc(4, NIGHT)
CARPET = furniture.carpet(
    "#6a111c",
    WINE,
    tint(o.wreath(21), "#c08f40") + tint(o.rosette(11), "#d9c08a"),
    disc(22, NIGHT) + tint(around(put(PALMETTE, 0, -6, 0.55), 4), "#c08f40"),
)
RUG = Paint(
    drawing=put(
        tint(around(line("M0-385V-399", 2), 300), IVORY)
        + disc(388, NIGHT)
        + tint(ring(382, 5) + ring(328, 5) + around(put(o.meander(1), -19.5, -375, 2), 56), GOLD)
        + disc(322, CRIMSON)
        + tint(around(put(PALMETTE, 0, -262, 1.9), 18), GOLD)
        + tint(put(around(put(o.rosette(13), 0, -298), 18), turn=10), IVORY)
        + disc(236, GOLD)
        + disc(231, "#17443c")
        + tint(around(put(put(o.LEAF, turn=60) + put(o.LEAF, turn=120), 0, -212, 1.6), 56), "#d8b060")
        + disc(192, GOLD)
        + disc(187, "#6a111c")
        + tint(o.rosette(180, 16), "#92202a")
        + tint(around(put(_SPRIG, 0, -135), 16) + ring(78, 4), GOLD)
        + disc(72, NIGHT)
        + tint(o.rosette(62, 12), GOLD),
        400,
        400,
    ),
    size=(800, 800),
    detail=1.8,
    mottle=0.07,
    shine=0,
)


def banner(emblem: str, colour: str) -> Paint:
    cloth = shape("M0 0H100V250L50 280L0 250Z", colour) + line("M7 7H93V246L50 271L7 246Z", 2.5, GOLD)
    bands = repeat(put(o.meander(5), 10, 18, 0.8), 2, 0, 200)
    device = put(o.wreath(32) + put(emblem, scale=0.95), 50, 105) + put(PALMETTE, 50, 196, 1.1)
    return Paint(
        drawing=cloth + relief(bands + device, depth=0.8), size=(100, 280), detail=2.5, shine=0, glow=0.15
    )


def _cypress(x: float, y: float, size: float) -> str:
    return put(shape("M0-100C9-70 15-25 8 0H-8C-15-25-9-70 0-100", "#141a2c"), x, y, size)


def _dusk() -> str:
    dice = random.Random(4)
    wisps = "".join(
        block(
            dice.uniform(-50, 1500),
            dice.uniform(90, 270),
            dice.uniform(90, 260),
            dice.uniform(4, 9),
            "#ffb89038",
            5,
        )
        for _ in range(46)
    )
    arch = shape("M0 0H44V80H36V34a14 14 0 0 0-28 0V80H0Z", "#3a2a52") + block(0, -7, 44.5, 8, "#4c3560")
    temple = shape("M-52-50L0-70L52-50V-44H-52ZM-56 0H56V8H-56Z") + repeat(block(-47, -45, 6, 46), 7, 14.7)
    return (
        o.wash(1600, 380, "#111a48", "#2c2c6a", "#7a3f78", "#e07a5c", "#ffc27a")
        + wisps
        + shape("M0 330Q150 260 330 320T700 305T1100 320T1600 290V600H0Z", "#6a4070")
        + repeat(put(arch, 0, 300), 14, 43.8)
        + shape("M0 380Q300 340 640 372Q900 380 1130 322Q1300 300 1600 370V600H0Z", "#28203f")
        + put(tint(temple, "#3a2a52"), 1210, 312)
        + "".join(
            _cypress(dice.uniform(0, 1600), dice.uniform(385, 410), dice.uniform(0.6, 1.3)) for _ in range(34)
        )
    )


DUSK = Paint(NIGHT, _dusk(), (1600, 600), detail=1.2, mottle=0.015, glow=1, shine=0)


def _tablet(w: float, h: float, lit: bool) -> str:
    studs = repeat(repeat(disc(2, GOLD, 9, 9), 2, w - 18), 2, 0, h - 18)
    return (
        o.wash(w, h, *(("#5c1408", "#380804") if lit else ("#4c0e18", "#26060c")))
        + o.border(w, h, 2.5, 5, GOLD)
        + studs
    )


_LEAF = (
    o.sunk(8, 10, 64, 46, 4, "#3c1e10")
    + o.sunk(8, 64, 64, 112, 4, "#3c1e10")
    + o.sunk(8, 196, 64, 74, 4, "#3c1e10")
    + relief(
        put(o.rosette(15, 10), 40, 33) + put(PALMETTE, 40, 243, 1.1) + put(o.meander(5), 0, 178, 0.8),
        "#c8903c",
    )
    + relief(repeat(put(line(o.spiral(11), 2.4), 28, 84), 4, 0, 24), "#96602c")
)
JOINERY = Joinery(block(0, 0, W, H, "#683a1c") + put(paired(put(_LEAF, -80)), 80), _tablet)
