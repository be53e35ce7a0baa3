"""Pieces that stand on every floor, in that floor's materials."""

import numpy as np

from tools.art.floors.ornament import GOLD, block, border, edging, line, put, repeat, sunk, tint
from tools.art.floors.studio.paint import Paint
from tools.art.floors.studio.stage import FRONT, Point, Stage

GILT = Paint(GOLD, size=(8, 8), mottle=0, metal=1)
BRONZE = Paint("#8a5a26", size=(8, 8), mottle=0, metal=1)
EMBERS = Paint("#ff9a30", size=(8, 8), mottle=0, glow=3)
VELVET = Paint("#96121f", size=(30, 30), shine=0.03)
FIRELIGHT, LAMPLIGHT = "#ffbd78", "#ffe2b8"
_FROND = Paint(
    drawing=line("M20 0V100", 1.2, "#6f8f35")
    + "".join(
        line(f"M{20 - w:.0f} {y + 9}L20 {y}l{w:.0f} 9", 2.3, ("#2f7038", "#4b8f3e")[y % 2])
        for y in range(18, 92, 5)
        for w in [19 * np.sin(y / 33) ** 0.7]
    ),
    size=(40, 100),
    detail=3,
)


def fire(stage: Stage, foot: Point, height: float, power: float, kind: str = "flame") -> None:
    """The flame itself is animated. The set holds only its heart, for the floor to reflect."""
    x, y, z = foot
    stage.lathe(EMBERS, [(height * 0.1, 0), (height * 0.08, height * 0.15), (0, height * 0.35)], foot, 8)
    stage.spark(kind, foot, height)
    if power:
        stage.lamp((x, y + height * 0.6, z - 0.15), FIRELIGHT, power)


def swag(start: Point, end: Point, sag: float) -> np.ndarray:
    t = np.linspace(0, 1, 13)[:, None]
    return (1 - t) * start + t * end - 4 * t * (1 - t) * (0, sag, 0)


def podium(stage: Stage, x: float, z: float, face: Paint, top: Paint, rope: float) -> None:
    """With its rope, and the bouncer's spot behind it. `x` is in the picture; the rope ends at `rope`."""
    with stage.at(stage.across(x, z), 0, z, scale=z / 8.2), stage.marked(layer=FRONT):
        stage.box(top, (1.46, 0.12, 0.56))
        stage.box(face, (1.3, 0.84, 0.42), (0, 0.12, 0))
        stage.box(GILT, (1.3, 0.07, 0.44), (0, 0.96, 0), 0.05)
        stage.box(top, (1.46, 0.05, 0.6), (0, 1.03, 0))
        middle, cut, _ = stage.seen((0, 1.08, 0.1))
        stage.spots["bouncer"] = round(middle - 76), round(cut + 3 - 190), 152, 190
        post = [
            (0.17, 0),
            (0.16, 0.04),
            (0.04, 0.08),
            (0.027, 0.14),
            (0.027, 0.72),
            (0.05, 0.75),
            (0.02, 0.79),
        ]
        inward = -1 if rope > 0 else 1
        posts = [0.8 * inward, -0.8 * inward, rope]
        for k, along in enumerate(posts):
            stage.lathe(GILT, post, (along, 0, -0.6))
            stage.ball(GILT, 0.06, (along, 0.84, -0.6))
            if k:
                stage.tube(VELVET, swag((posts[k - 1], 0.72, -0.6), (along, 0.72, -0.6), 0.33), 0.036)
        stage.lamp((inward * 0.8, 2.2, -2), LAMPLIGHT, 2.5)


def palm(stage: Stage, pot: Paint, height: float = 1.5) -> None:
    jar = [
        (0.24, 0),
        (0.24, 0.05),
        (0.13, 0.12),
        (0.3, 0.3),
        (0.36, 0.5),
        (0.3, 0.66),
        (0.38, 0.74),
        (0, 0.7),
    ]
    stage.lathe(pot, jar)
    t = np.linspace(0, 1, 8)
    for k in range(17):
        reach, rise = 0.25 + 0.045 * k, 1.25 - 0.04 * k
        spine = np.c_[0 * t, 0.7 + height * rise * np.sin(t * (1.5 + k * 0.055)), height * reach * t**1.5]
        with stage.at(turn=k * 137.5):
            stage.sheet(
                _FROND, spine[:, None] + np.array([(-0.2, -0.12, 0), (0, 0, 0), (0.2, -0.12, 0)]) * height
            )


def curtain(stage: Stage, cloth: Paint, w: float, h: float, tie: float = 0.35) -> None:
    """Hangs from x = 0 to `w`, which may be negative, and is tied back to x = 0."""
    u, v = np.meshgrid(np.linspace(0, 1, 43), np.linspace(1, 0, 21))
    spread = 0.3 + 0.7 * np.clip((v - tie) / (1 - tie), 0, 1) ** 0.55 + 0.3 * np.clip(tie - v, 0, 1)
    stage.sheet(cloth, np.dstack([u * w * spread, v * h, 0.07 * np.sin(u * 37)]))
    cord = [(w * k * 0.08, h * tie + 0.02 * k, -0.11 * np.sin(k * 0.7 + 0.3) ** 0.3) for k in range(5)]
    stage.tube(GILT, cord, 0.03)


def banner(stage: Stage, cloth: Paint, w: float, h: float) -> None:
    """Hangs from the origin."""
    u, v = np.meshgrid(np.linspace(-0.5, 0.5, 15), np.linspace(0, 1, 8))
    stage.sheet(cloth, np.dstack([u * w, -v * h, w * 0.045 * np.sin(u * 13 + v * 2) * (0.2 + v)]))
    stage.tube(GILT, [(-w * 0.6, 0, -0.03), (w * 0.6, 0, -0.03)], 0.035)
    for side in (-1, 1):
        stage.ball(GILT, 0.07, (side * w * 0.6, 0, -0.03))
        stage.tube(GILT, [(side * w * 0.5, 0, 0), (0, w * 0.3, 0)], 0.012)
    stage.tube(GILT, [(0, w * 0.3, 0), (0, 5, 0)], 0.012)


def trophy(stage: Stage, plinth: Paint) -> None:
    """A metre tall."""
    stage.box(plinth, (0.42, 0.16, 0.42))
    foot = [(0.17, 0.16), (0.15, 0.2), (0.04, 0.26), (0.035, 0.33), (0.07, 0.36), (0.04, 0.4)]
    stage.lathe(
        GILT, [*foot, (0.15, 0.47), (0.22, 0.6), (0.23, 0.8), (0.25, 0.92), (0.31, 1), (0.2, 0.93)], sides=24
    )
    t = np.linspace(-1.9, 2.1, 12)
    for side in (-1, 1):
        stage.tube(
            GILT, np.c_[side * (0.27 + 0.15 * np.cos(t) + 0.025 * t), 0.71 + 0.18 * np.sin(t), 0 * t], 0.022
        )
    stage.spark("glint", (-0.14, 0.86, -0.2), 0.3)


def steps(stage: Stage, riser: Paint, tread: Paint, size: Point, n: int, taper: float = 0) -> None:
    """They climb away from the origin. Each is narrower than the last by `taper`."""
    w, h, d = size
    for k in range(n):
        deep = d * (1 - k / n)
        stage.box(riser, (w - taper * k, h / n, deep), (0, k * h / n, d - deep / 2), lid=tread)


def pedestal(stage: Stage, face: Paint, stone: Paint, w: float, h: float) -> None:
    stage.box(stone, (w + 0.2, 0.16, w + 0.2))
    stage.box(face, (w, h - 0.32, w), (0, 0.16, 0))
    stage.box(GILT, (w, 0.08, w), (0, h - 0.16, 0), 0.07)
    stage.box(stone, (w + 0.2, 0.08, w + 0.2), (0, h - 0.08, 0))


def plaque(ground: str, field: str, motif: str) -> Paint:
    w = 130
    drawing = sunk(9, 9, w - 18, 66, 3, field) + border(w, 84, 8, 2, GOLD) + put(motif, w / 2, 42)
    return Paint(ground, drawing, (w, 84), detail=2.5, shine=0.3)


def rug(size: tuple[int, int], colours: tuple[str, str], band: str, sprig: str, medallion: str = "") -> Paint:
    """A field of sprigs, 60 apart, inside a patterned border."""
    (w, h), (field, edge) = size, colours
    sprigs = repeat(repeat(sprig + put(sprig, 30, 30, 0.5), w // 60 + 1, 60), h // 60 + 1, 0, 60)
    frame = border(w, h, 26, 54, edge) + tint(border(w, h, 4, 4) + border(w, h, 54, 4), GOLD)
    frame += put(tint(edging(band, w / 1.8, h / 1.8, 6), GOLD), scale=1.8) + border(w, h, 63, 2, "#e8d6b0")
    return Paint(field, sprigs + frame + put(medallion, w / 2, h / 2), size, mottle=0.07, shine=0)


def carpet(field: str, lattice: str, motif: str, filler: str) -> Paint:
    trellis = line("M60 0L120 60L60 120L0 60Z", 7, lattice) + line(
        "M60 0L120 60L60 120L0 60Z", 1.3, "#b88a3c"
    )
    corners = repeat(repeat(filler, 2, 120), 2, 0, 120)
    drawing = trellis + put(motif, 60, 60) + corners
    return Paint(field, drawing, (120, 120), tiled=True, detail=2.5, mottle=0.08, shine=0)


def stripes(colours: tuple[str, ...], width: float, length: float) -> str:
    """Upright stripes that fill a length, 100 tall."""
    n = int(length / width) + 1
    return "".join(block(k * width, 0, width + 0.2, 100, colours[k % len(colours)]) for k in range(n))
