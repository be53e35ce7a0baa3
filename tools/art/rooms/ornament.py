"""The metals, motifs and small props that the rooms and the prizes share."""

import math
import random

from tools.art.markup import Point, join, radial, tiles
from tools.art.rooms.pen import (
    across,
    around,
    at,
    ball,
    both,
    disc,
    down,
    drum,
    glow,
    line,
    path,
    polar,
    poly,
    rect,
    slant,
    text,
)

_GOLD = "#6b3f0c #d9a23a@.14 #fff3c0@.3 #e9b64c@.45 #94590f@.72 #dba743@.88 #5c350a"
_CHROME = "#39414f #b9c4d2@.12 #ffffff@.28 #c5cedb@.42 #4a5362@.62 #9aa6b7@.8 #e4eaf2@.9 #39414f"
GOLD_ROD, GOLD_RAIL = across(_GOLD), down(_GOLD)
CHROME_ROD, CHROME_RAIL = across(_CHROME), down(_CHROME)
GOLD = slant("#fff0b4 #e8b34a@.25 #a96c18@.5 #f4cd6c@.7 #87520f")
GOLD_BALL = ball("#fffbe0 #f3c659@.3 #a5691a@.75 #5a3408")
CHROME = slant("#ffffff #aab5c4@.3 #eef2f8@.5 #667183@.75 #c4cdd9")
BLACK_ROD = across("#07070b #454857@.25 #17181f@.5 #050508")
RUBY = ball("#ffb6a8 #f0243a@.25 #9c0620@.7 #4c0212")
GILT = "#dfae4e"
GLARE = slant("#ffffff38 #ffffff0c@.42 #ffffff00@.425 #ffffff00", 1, 0.8)
ROUNDING = across("#00000080 #ffffff30@.26 #00000000@.5 #000000a0")
"""Laid over a flat colour, makes it a cylinder."""
CHIP_COLOURS = ("#c8202f", "#1c56b8", "#15854c", "#20202a", "#7636a8", "#e59a1c")
SUITS = {
    "spade": (
        "M0 -50C20 -22 46 -10 46 12C46 36 16 40 5 22Q7 42 18 50H-18Q-7 42 -5 22C-16 40 -46 36 "
        "-46 12C-46 -10 -20 -22 0 -50Z"
    ),
    "heart": "M0 48C-18 20 -48 4 -48 -20C-48 -50 -10 -54 0 -24C10 -54 48 -50 48 -20C48 4 18 20 0 48Z",
    "club": "M-12 -8A23 23 0 1 1 12 -8A23 23 0 1 1 4 20Q6 42 18 50H-18Q-6 42 -4 20A23 23 0 1 1 -12 -8Z",
    "diamond": "M0 -52Q16 -22 40 0Q16 22 0 52Q-16 22 -40 0Q-16 -22 0 -52Z",
}


def suit(name: str, x: float, y: float, size: float, fill: str) -> str:
    return at(x, y, path(SUITS[name], fill), s=size / 100)


def rays(x: float, y: float, r: float, count: int, fill: str) -> str:
    return at(
        x,
        y,
        around(
            count, poly([(0, 0), polar(0, 0, r, -90 - 90 / count), polar(0, 0, r, -90 + 90 / count)], fill)
        ),
    )


def fan(x: float, y: float, r: float) -> str:
    """A half sunburst standing on x, y."""
    edge = "#3a2206"
    blade = path("M0 0L-13 -82 0 -100 13 -82Z", GOLD, edge, 1.5) + path("M0 0V-100L13 -82Z", "#00000030")
    blades = (at(0, 0, blade, turn=20 * i, s=1 - 0.13 * (i % 2)) for i in (-3, 3, -1, 1, -4, 4, -2, 2, 0))
    return at(x, y, blades, path("M-22 0A22 22 0 0 1 22 0Z", GOLD_BALL, edge, 1.5), s=r / 100)


def scallops(size: float, ink: str) -> str:
    """Wallpaper."""
    ribs = join(
        line(f"M0 50Q{dx * 0.2} 0 {dx} {-math.sqrt(2500 - dx * dx):.1f}", ink, 1)
        for dx in (-32, -16, 0, 16, 32)
    )
    shell = line("M-50 0A50 50 0 0 1 50 0", ink, 2.4) + ribs
    shells = (at(x, y, shell) for x, y in ((50, 50), (0, 0), (100, 0), (0, 100), (100, 100)))
    return tiles(size, size, at(0, 0, shells, s=size / 100))


def frieze(x: float, y: float, w: float, h: float) -> str:
    teeth = (
        path(
            (
                f"M{x + i * h} {y + h}l{h / 2} {-h * 0.85} {h / 2} {h * 0.85}h{-h * 0.2}l{-h * 0.3} "
                f"{-h / 2} {-h * 0.3} {h / 2}Z"
            ),
            GOLD,
        )
        for i in range(int(w / h))
    )
    return join(
        rect(x, y, w, h, "#120c0a"), teeth, rect(x, y - 5, w, 6, GOLD_RAIL), rect(x, y + h, w, 6, GOLD_RAIL)
    )


def stepped(x: float, y: float, w: float, h: float, step: float) -> str:
    """The outline of a panel with notched corners."""
    a, b, s = w - 2 * step, h - 2 * step, step
    return f"M{x + s} {y}h{a}v{s}h{s}v{b}h{-s}v{s}h{-a}v{-s}h{-s}v{-b}h{s}Z"


def pilaster(x: float, top: float, bottom: float, w: float) -> str:
    left, h = x - w / 2, bottom - top
    return join(
        rect(left - 26, top, w + 52, h, across("#00000000 #000000b0 #000000b0 #00000000")),
        rect(left, top, w, h, BLACK_ROD),
        (rect(left + w * part - 2, top, 4, h, GOLD_ROD) for part in (0.04, 0.32, 0.5, 0.68, 0.96)),
        (rect(left - 10 + 4 * i, top + 13 * i, w + 20 - 8 * i, 12, GOLD_ROD, 2) for i in range(3)),
        (rect(left - 8 + 4 * i, bottom - 12 - 13 * i, w + 16 - 8 * i, 12, GOLD_ROD, 2) for i in range(2)),
    )


def sconce(x: float, y: float, s: float = 1) -> str:
    petal = path("M0 0L-15 -78Q0 -104 15 -78Z", down("#ffd283 #fffbe6@.6 #ffe9b0"), "#a06a1c", 2)
    return at(
        x,
        y,
        glow(0, -70, 190, "#ffb454", 0.6, 1.3),
        (at(0, 0, petal, turn=17 * i, s=1 - 0.13 * abs(i)) for i in (-2, 2, -1, 1, 0)),
        path("M-24 -14H24V-4H16V8H9V22L0 48 -9 22V8H-16V-4H-24Z", GOLD_ROD, "#3a2206", 1),
        s=s,
    )


def sparkle(x: float, y: float, r: float) -> str:
    star = path("M0 -100Q5 -5 100 0Q5 5 0 100Q-5 5 -100 0Q-5 -5 0 -100Z", "#fffdf0")
    return at(x, y, glow(0, 0, 60, "#ffefc0", 0.8), star, at(0, 0, star, s=0.42, turn=45), s=r / 100)


def sockets(points: list[Point], r: float) -> str:
    """Bulbs at their dimmest."""
    glass = ball("#ffe9b0 #d98f2e@.5 #7a4210")
    return join(disc(x, y, r * 1.35, "#2c1706") + disc(x, y, r, glass) for x, y in points)


def bulb(x: float, y: float, r: float, strength: float = 1) -> str:
    core = radial(f"#ffffff{round(255 * strength):02x}@.5 #ffe9a0{round(220 * strength):02x}")
    return glow(x, y, r * 4, "#ffc860", strength * 0.9) + disc(x, y, r * 1.1, core)


def row(start: Point, end: Point, count: int) -> list[Point]:
    return [
        (start[0] + (end[0] - start[0]) * i / (count - 1), start[1] + (end[1] - start[1]) * i / (count - 1))
        for i in range(count)
    ]


def chip_face(colour: str) -> str:
    """100 in radius."""
    return join(
        disc(0, 0, 100, colour),
        around(8, path("M-15 -98.8Q0 -101 15 -98.8L12 -76H-12Z", "#f6eedb")),
        disc(0, 0, 60, "#f6eedb", GILT, 6),
    )


def chip_stack(x: float, y: float, count: int, colour: str, r: float = 22) -> str:
    """Stands on x, y."""
    chance, thick = random.Random(f"{x} {y}"), r * 0.24
    parts = [glow(x + r * 0.2, y + 2, r * 1.8, "#000000", 0.8, 0.35)]
    for i in range(count):
        cx, top, spin = x + chance.uniform(-r, r) / 22, y - thick * (i + 1), chance.uniform(0, 50)
        parts.append(drum(cx, top, r, r * 0.3, thick, colour, "#000000a0"))
        for degrees in (spin + 15, spin + 65, spin + 115):
            dx, dy = polar(0, 0, r, degrees)
            parts.append(rect(cx + dx * 0.95 - dy * 0.14, top + dy * 0.3, dy * 0.28, thick * 0.85, "#f6eedb"))
        parts.append(drum(cx, top, r, r * 0.3, thick, ROUNDING))
    return join(parts, at(x, y - thick * count, chip_face(colour), s=r / 100, tall=0.3))


def wreath(x: float, y: float, r: float) -> str:
    leaf = path("M0 0Q-17 -20 0 -46Q17 -20 0 0Z", GOLD, "#5a3408", 1.6) + path(
        "M0 0V-46Q17 -20 0 0Z", "#7a440850"
    )
    sprigs = []
    for i in reversed(range(8)):
        degrees = 103 + i * 18.5
        pair = at(0, 0, leaf, turn=-34) + at(0, 0, leaf, turn=36, s=0.85) if i < 7 else at(0, 0, leaf, turn=8)
        sprigs.append(at(*polar(0, 0, 78, degrees), pair, turn=degrees + 186, s=1 - i * 0.03))
    stem = line("M18 96Q0 78 -20 75A78 78 0 0 1 -50 -60", "#b9801f", 5)
    return at(x, y, both(0, stem, sprigs), s=r / 100)


def crest(x: float, y: float, r: float) -> str:
    crown = path("M-26 -52L-33 -84 -15 -69 0 -94 15 -69 33 -84 26 -52Z", GOLD, "#5a3408", 1.5)
    pearls = (disc(*point, 4.5, GOLD_BALL) for point in ((-33, -86), (0, -96), (33, -86)))
    return wreath(x, y, r) + at(x, y, suit("spade", 0, 4, 84, GOLD), crown, pearls, s=r / 100)


def plate(x: float, y: float, w: float, h: float, fill: str = "#0c0810", rim: float = 6) -> str:
    """Dark glass of this size, in a brass rim."""
    outer = rect(x - rim, y - rim, w + 2 * rim, h + 2 * rim, GOLD, rim + 4, "#2a1604", 1.5)
    return outer + rect(x, y, w, h, fill, 5, "#2a1604", 2)


def playing_card(x: float, y: float, rank: str, name: str, s: float, turn: float = 0) -> str:
    ink = "#c8142c" if name in ("heart", "diamond") else "#16141c"
    face = rect(-35, -50, 70, 100, slant("#fffdf6 #e6dcc6"), 6, "#00000060", 1)
    return at(x, y, face, text(rank, -18, -22, 30, ink), suit(name, 6, 17, 44, ink), s=s, turn=turn)
