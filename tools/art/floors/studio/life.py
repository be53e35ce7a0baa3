"""The things that move: flames, their glow, glints and stars."""

import math
import random

import numpy as np
from PIL import Image

from tools.art.easel import WIDTH, Easel, Frame, render
from tools.art.floors.studio.darkroom import Negative
from tools.art.floors.studio.stage import Spark

_FRAMES = 12
_SHEET: Frame = (-50, -130, 100, 150)
"""A flame stands at the origin, and is 100 tall."""
_HEATS = (("#e2400e", 1.0), ("#ff8c1a", 0.8), ("#ffd24d", 0.5), ("#fffbe0", 0.22))
_TONGUES = {
    # Each has a foot, a height, a girth, a sway, a number of waves and a phase.
    "flame": ((-9, 66, 13, 7, 1.0, 0.35), (9, 74, 13, 7, 1.0, 0.7), (0, 100, 19, 8, 1.1, 0)),
    "coil": (
        *((-13, 42, 11, 5, 0.8, 0.2), (13, 46, 11, 5, 0.8, 0.65), (0, 52, 15, 4, 1, 0.4)),
        *((0, 96, 12, 16, 1.4, 0.42), (0, 116, 14, 17, 1.6, 0)),
    ),
}
_PERIODS = {"flame": 0.9, "coil": 1.4}
_SOFT = "".join(
    f'<filter id="{name}" filterUnits="userSpaceOnUse" x="-50" y="-130" width="100" height="150">'
    f'<feGaussianBlur stdDeviation="{spread}"/></filter>'
    for name, spread in (("soft", 0.9), ("haze", 5))
)
_STAR = (
    '<radialGradient id="g"><stop stop-color="{0}" stop-opacity=".8"/><stop offset="1" stop-color="{0}" '
    'stop-opacity="0"/></radialGradient><circle r="9" fill="url(#g)"/>'
    '<path d="M0-19L1.4-1.4L15 0L1.4 1.4L0 19L-1.4 1.4L-15 0L-1.4-1.4Z" fill="#fff"/>'
)


def _tongue(shape: tuple[float, ...], heat: float, time: float) -> str:
    foot, height, girth, sway, waves, phase = shape
    up = np.linspace(0, 1, 30)
    tall = height * (0.45 + 0.55 * heat) * (1 + 0.08 * math.sin(math.tau * (2 * time + phase)))
    wave = math.tau * (waves * up * tall / height - time + phase)
    middle = foot * (1 + 0.5 * up) + sway * np.sin(wave) * np.sin(up * tall / height * 2.3)
    half = girth * heat * np.sin(np.pi * up**0.5) * (1 - 0.3 * up) * (1 + 0.2 * np.cos(wave))
    edge = zip(np.r_[middle - half, (middle + half)[::-1]], 4 - tall * np.r_[up, up[::-1]], strict=True)
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in edge) + "Z"


def _flame(kind: str, time: float) -> str:
    layers = [
        f'<g fill="{colour}">'
        + "".join(f'<path d="{_tongue(shape, heat, time)}"/>' for shape in _TONGUES[kind])
        + "</g>"
        for colour, heat in _HEATS
    ]
    embers = "".join(
        f'<circle cx="{22 * math.sin(k * 2.4 + rise * 4):.1f}" cy="{-40 - 85 * rise:.1f}" r="{1.6 * (1 - rise):.2f}"/>'
        for k, rise in enumerate((time + k / 5) % 1 for k in range(5))
    )
    return (
        f'{_SOFT}<g filter="url(#haze)" opacity=".7">{layers[1]}</g>'
        f'<g filter="url(#soft)">{"".join(layers)}</g><g fill="#ffd980">{embers}</g>'
    )


def _halo() -> Image.Image:
    reach = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, 96)] * 2))
    image = Image.new("RGBA", reach.shape, "#ffb04a")
    image.putalpha(Image.fromarray((np.clip(1 - reach, 0, 1) ** 2.2 * 120).astype(np.uint8)))
    return image


def _square(x: float, y: float, side: float) -> Frame:
    return round(x - side / 2), round(y - side / 2), round(side), round(side)


def _in_sight(spark: Spark, negative: Negative) -> bool:
    h, w = negative.depth.shape
    x, y = (round(each * w / WIDTH) for each in (spark.x, spark.y - spark.size * 0.3))
    return 0 <= x < w and 0 <= y < h and negative.depth[y, x] > spark.depth - 0.7


def _stars(negative: Negative) -> list[Spark]:
    """Well apart, and clear of the glazing bars."""
    h, w = negative.sky.shape
    dice, unit = random.Random(3), WIDTH / w
    stars: list[Spark] = []
    for _ in range(3000):
        x, y = dice.randrange(8, w - 8), dice.randrange(h // 16, h // 3)
        clear = negative.sky[y - 5 : y + 6, x - 5 : x + 6].min() > 0.9
        if clear and all(math.hypot(x * unit - s.x, y * unit - s.y) > 75 for s in stars):
            stars.append(Spark("star", x * unit, y * unit, dice.uniform(13, 23), 0))
    return stars[:16]


def animate(easel: Easel, sparks: list[Spark], negative: Negative) -> None:
    sparks = [spark for spark in sparks if _in_sight(spark, negative)] + _stars(negative)
    dice = random.Random(1)
    for kind in sorted({spark.kind for spark in sparks}):
        group = [spark for spark in sparks if spark.kind == kind]
        if kind in ("star", "glint"):
            drawing = _STAR.format("#bcd4ff" if kind == "star" else "#ffe2a0")
            file = easel.sprite(kind, drawing, (-20, -20, 40, 40))
            for s in group:
                easel.pulse(file, _square(s.x, s.y, s.size), dice.uniform(1.8, 4), 0.05, dice.random())
            continue
        halo = easel.sprite("halo", _halo(), _SHEET)
        for s in group:
            if s.size > 28:
                rect = _square(s.x, s.y - s.size * 0.3, min(s.size * 3.4, 340))
                easel.pulse(halo, rect, dice.uniform(1.1, 2.2), 0.5, dice.random())
        if kind in _TONGUES:
            pixels = max(spark.size for spark in group) * 0.011
            frames = (render(_flame(kind, n / _FRAMES), _SHEET, pixels) for n in range(_FRAMES))
            files = [easel.sprite(f"{kind}_{n}", image, _SHEET) for n, image in enumerate(frames)]
            for n, s in enumerate(group):
                left, top, w, h = (each * s.size / 100 for each in _SHEET)
                period = _PERIODS[kind] * dice.uniform(0.88, 1.12)
                easel.flip_book(files, (s.x + left, s.y + top, w, h), period, n * 0.41 % 1)
