"""Cloth, stone and gilding that several places share."""

import math
from random import Random

from tools.art.markup import Point, join, through
from tools.art.scenes import brush as b
from tools.art.scenes import light
from tools.art.scenes.light import BRASS, GOLD, MARBLE

SUITS = {
    "spade": "M0 -10C3 -5 9 -3 9 2C9 7 3 7 1 4Q1 8 4 10H-4Q-1 8 -1 4C-3 7 -9 7 -9 2C-9 -3 -3 -5 0 -10Z",
    "heart": "M0 10C-3 5 -9.5 1 -9.5 -4C-9.5 -10 -2 -11 0 -5C2 -11 9.5 -10 9.5 -4C9.5 1 3 5 0 10Z",
    "club": "M-2.5 -2A4.5 4.5 0 1 1 2.5 -2A4.5 4.5 0 1 1 1 4Q1 8 4 10H-4Q-1 8 -1 4A4.5 4.5 0 1 1 -2.5 -2Z",
    "diamond": "M0 -10.5Q3 -4.5 8 0Q3 4.5 0 10.5Q-3 4.5 -8 0Q-3 -4.5 0 -10.5Z",
}
RED_VELVET = "#22040a #6e0c1c #b81e2c #ec5a4a"


def suit(name: str, x: float, y: float, r: float, fill: str) -> str:
    return b.put(x, y, r / 10, b.shape(SUITS[name], fill))


def drape(first: str, last: str, colours: str, folds: float, stripe: str = "") -> str:
    """Cloth whose folds run between two edges of equally many points. `stripe` colours alternate bands."""
    one, other = b.smooth(b.pairs(first)), b.smooth(b.pairs(last))
    count = round(folds * 16)

    def thread(share: float) -> list[Point]:
        return [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in zip(one, other, strict=True)]

    strips = []
    for i in range(count):
        angle = i / 16 * math.pi + 0.7 * math.sin(i / 13)
        height = (
            abs(math.sin(angle)) ** 1.3 * 0.62 + 0.17 * math.sin(2 * angle) + 0.1 * math.sin(i / 21) + 0.12
        )
        colour = b.mix(stripe if stripe and i // 7 % 3 == 0 else colours, height)
        strips.append(b.shape(through(thread(i / count) + thread((i + 1) / count)[::-1]), colour, colour))
    return join(strips)


def fringe(course: str, depth: float = 16) -> str:
    return (
        b.line(course, "#6a4210", depth, cap="butt")
        + b.line(course, "#eebd55", depth, "2 2", "butt")
        + b.put(0, -depth / 2, 1, b.line(course, "#f6d070", 4))
    )


def swag(left: float, right: float, top: float, depth: float, colours: str) -> str:
    def hem(drop: float, end: float) -> str:
        return " ".join(
            f"{left + (right - left) * i / 6} {top + end + drop * (1 - (i / 3 - 1) ** 2)}" for i in range(7)
        )

    edge = through(b.smooth(b.pairs(hem(depth * 0.7, depth * 0.3 + 6))))
    return drape(hem(0, 0), hem(depth * 0.7, depth * 0.3), colours, 5) + fringe(edge, 14)


def tassel(x: float, y: float, drop: float) -> str:
    skirt = b.turned("3 -4 8 2 7 9 4 13 9 22 12 48", BRASS) + b.line(
        "M-5 22-7 47M0 22V47M5 22 7 47", "#4d2d0c90"
    )
    return b.line(f"M{x} {y}v{drop}", "#d9a441", 3) + b.put(x, y + drop, 1, skirt)


def column(x: float, top: float, foot: float, width: float, stone: str = MARBLE) -> str:
    tall = (foot - top) * 40 / width
    flutes = (
        b.line(f"M{at * 0.88} 26L{at} {tall - 18}", "#2a140c38", 1.8) for at in (-17, -12, -4.5, 4.5, 12, 17)
    )
    return b.put(
        x,
        top,
        width / 40,
        b.shape(f"M-17 10H17L20 {tall}H-20Z", stone),
        flutes,
        b.turned("27 5 21 13 18 22 20 24", BRASS),
        b.box(-29, 0, 58, 6, BRASS),
        (b.disc(side, 11, 6, GOLD, "#5c3810") + b.disc(side, 11, 2.2, "#5c3810") for side in (-22, 22)),
        b.box(-23, tall - 16, 46, 5, BRASS, r=2.5),
        b.box(-26, tall - 11, 52, 5, stone, r=2.5),
        b.box(-28, tall - 6, 56, 6, stone),
    )


def moulding(x: float, y: float, width: float, height: float, colours: str) -> str:
    """A cornice with a row of dentils."""
    teeth = b.line(
        f"M{x} {y + height * 0.62}h{width}", "#1c0c0880", height * 0.24, f"{height / 7} {height / 4}", "butt"
    )
    ledge = b.box(x - height / 5, y, width + height * 0.4, height * 0.3, b.down(colours))
    return (
        b.box(x, y + height, width, height * 0.7, b.down("#0009 #0000"))
        + b.box(x, y, width, height, b.down(colours))
        + teeth
        + b.box(x, y + height * 0.3, width, height * 0.2, b.down("#0008 #0000"))
        + ledge
    )


def bulbs(course: str, size: float, gap: float) -> str:
    return light.blurred(size * 0.6, b.dots(course, "#ffa83c", size * 2, gap)) + b.dots(
        course, "#fff6d4", size, gap
    )


def shell(x: float, y: float, r: float, fill: str, edge: str = "#5c3810") -> str:
    return b.put(
        x,
        y,
        r / 50,
        b.around(0, 0, 7, b.shape("M0 0L-9.5 -41Q0 -58 9.5 -41Z", fill, edge, 1.2), -76, 76),
        b.shape(b.arch(0, 2, 22, 13), GOLD, edge),
    )


def paving(
    horizon: float, top: float, width: float, depth: float, colours: tuple[str, str], planks: bool = False
) -> str:
    """A floor seen from x 800. Its pieces are `width` across at the far edge, and `depth` of the way to it."""
    chance = Random(6)
    pieces = []
    for i in range(-round(800 / width) - 1, round(800 / width) + 1):
        far, row = 1 + (chance.random() * depth if planks else 0), i
        while far > (last := (top - horizon) / (910 - horizon)):
            back, near = min(far, 1), max(far - depth, last)
            corners = ((i, back), (i + 1, back), (i + 1, near), (i, near))
            outline = through((800 + n * width / z, horizon + (top - horizon) / z) for n, z in corners)
            pieces.append(b.shape(outline + "Z", b.mix(colours[row % 2], chance.random()), "#12080880", 1.4))
            far, row = far - depth, row + 1
    return join(pieces)


def bricks(x: float, y: float, width: float, height: float, size: float, colours: str) -> str:
    chance = Random(round(x + y))
    course = size * 0.42
    laid = (
        b.box(
            x + (i - row % 2 / 2) * size,
            y + row * course,
            size * 0.96,
            course * 0.9,
            b.mix(colours, chance.uniform(0.25, 1)),
            r=size / 30,
        )
        for row in range(math.ceil(height / course))
        for i in range(math.ceil(width / size) + 1)
    )
    return b.within(
        f"M{x} {y}h{width}v{height}h{-width}Z", b.box(x, y, width, height, b.mix(colours, 0)), laid
    )


def beam(x: float, y: float, degrees: float, length: float, width: float, colour: str) -> str:
    cones = (
        b.shape(
            f"M-6 0H6L{width * s / 2} {-length}H{-width * s / 2}Z",
            b.down(f"{colour}00 {colour}22@.5 {colour}60"),
        )
        for s in (1, 0.6)
    )
    return b.put(x, y, 1, light.blurred(4, cones), turn=degrees)
