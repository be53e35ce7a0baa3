"""Skies, hills, water and plants."""

import math
from random import Random

from tools.art.markup import join, radial, through
from tools.art.scenes import brush as b
from tools.art.scenes import light


def stars(depth: float, count: int = 260) -> str:
    chance = Random(1)
    places = ((chance.uniform(0, 1600), chance.random()) for _ in range(count))
    return join(
        b.disc(x, y * depth, 0.5 + chance.random() ** 4 * 1.4, f"#fff6e8{round(230 * (1 - y)):02x}")
        for x, y in places
    )


def crescent(x: float, y: float, r: float) -> str:
    moon = b.shape("M0 -10A10 10 0 1 0 0 10A13 13 0 0 1 0 -10", "#fff6dc")
    return light.glow(x, y, r * 5, "#8f9cff", 0.4) + b.put(x, y, r / 10, moon, turn=-28)


def clouds(banks: str, width: float, colours: str, seed: int = 0) -> str:
    """A bank at each pair of numbers, coloured from its top to its underside."""
    chance = Random(seed)
    puffs = []
    for x, y in b.pairs(banks):
        for _ in range(11):
            off = chance.uniform(-1, 1)
            tall = width * chance.uniform(0.03, 0.1) * (1.15 - abs(off))
            middle = y - tall * 0.6 + chance.uniform(-0.05, 0.05) * width
            puffs.append(
                b.oval(x + off * width * 0.7, middle, width * chance.uniform(0.2, 0.5), tall, b.down(colours))
            )
    return light.ruffled("0.012 0.04", 26, puffs, soft=1.6)


def hills(crest: str, foot: float, colours: str) -> str:
    chance = Random(len(crest))
    edge = [(x, y + chance.uniform(-2.5, 2.5)) for x, y in b.smooth(b.pairs(crest))]
    return b.shape(through([(edge[0][0], foot), *edge, (edge[-1][0], foot)]), b.down(colours))


def ripples(x: float, spread: float, top: float, foot: float, colour: str, count: int = 120) -> str:
    """Slivers of light on water, which grow as they come nearer."""
    chance = Random(round(x + count))
    slivers = []
    for _ in range(count):
        near = chance.random() ** 1.6
        w = chance.uniform(8, 26) * (0.4 + near * 2)
        start = f"M{x + chance.gauss(0, spread) * (0.35 + near) - w:.1f} {top + (foot - top) * near:.1f}"
        slivers.append(b.shape(f"{start}q{w} {-1.5 - near * 7} {2 * w} 0q{-w} {near * 2} {-2 * w} 0", colour))
    return join(slivers)


def wash(x: float, y: float, scale: float, colour: str) -> str:
    """Foam along a ship's waterline."""
    return b.put(x, y, scale, b.line("M-130 3" + "q8 -4 16 0" * 15, colour, 2, "34 5 14 8"))


def frond(length: float, degrees: float, colour: str, droop: float = 0.5) -> str:
    dx, dy = b.polar(0, 0, length, degrees)
    spine = [(dx * t, dy * t + droop * length * t * t) for t in (i / 24 for i in range(25))]
    leaves = []
    for i in range(2, 24):
        (x, y), (nx, ny) = spine[i], spine[i + 1]
        heading = math.degrees(math.atan2(nx - x, y - ny))
        for side in (-52, 52):
            tx, ty = b.polar(x, y, length * 0.24 * math.sin(0.45 + i / 10), heading + side)
            leaves.append(
                b.shape(
                    f"M{x} {y}Q{(x + tx) / 2} {(y + ty) / 2 - length * 0.03} {tx} {ty + length * 0.07}L{nx} {ny}",
                    colour,
                )
            )
    return join(leaves, b.line(through(spine), colour, length / 60))


def palm(x: float, y: float, height: float, lean: float, greens: str, bark: str = "#2c1a18") -> str:
    chance = Random(round(x))
    trunk = f"M0 0Q{lean * 0.1} -55 {lean} -100"
    crown = (
        frond(chance.uniform(34, 44), angle + chance.uniform(-9, 9), b.mix(greens, chance.random()))
        for angle in (-135, 130, -100, 100, -72, 70, -45, 42, -16, 14)
    )
    rings = b.line(trunk, "#0005", 4.2, "0.7 2", "butt")
    return b.put(x, y, height / 100, b.line(trunk, bark, 4), rings, b.put(lean, -100, 1, crown))


def leaf(x: float, y: float, length: float, degrees: float, fill: str) -> str:
    blade = b.shape("M0 0C-3 -2 -2.6 -7 0 -10C2.6 -7 3 -2 0 0", fill) + b.shape(
        "M0 0V-10C2.6 -7 3 -2 0 0", "#0003"
    )
    return b.put(x, y, length / 10, blade, turn=degrees)


def bush(x: float, y: float, rx: float, ry: float, greens: str, size: float = 14) -> str:
    chance = Random(round(x * 7 + y))
    leaves = [b.oval(x, y, rx * 0.9, ry * 0.85, b.mix(greens, 0))]
    for _ in range(round(rx * ry * 14 / size**2)):
        angle = chance.uniform(0, 360)
        dx, dy = b.polar(0, 0, chance.random() ** 0.5 * 0.9, angle)
        leaves.append(
            leaf(
                x + dx * rx,
                y + dy * ry,
                size,
                angle + chance.uniform(-50, 50),
                b.mix(greens, chance.uniform(0.2, 0.7) - dy * 0.4),
            )
        )
    return join(leaves)


def blossom(x: float, y: float, r: float, colour: str) -> str:
    petal = b.oval(0, -5.5, 3.8, 4.8, colour, "#40081850", 0.5)
    return b.put(
        x,
        y,
        r / 10,
        b.around(0, 0, 6, petal),
        b.disc(0, 0, 6, radial("#500a1ea0 #500a1e00")),
        b.disc(0, 0, 2.2, "#ffd65a"),
        turn=x * 7,
    )


def bouquet(x: float, y: float, r: float, size: float = 13) -> str:
    chance = Random(round(x + r))
    colours = ("#e8323c", "#fff0dc", "#ff8fa8", "#d81e3c", "#ffc23c", "#8fa0ff")
    heads = (
        blossom(
            *b.polar(x, y, r * (i / 17) ** 0.5 * 0.85, i * 137.5),
            size * chance.uniform(0.75, 1.2),
            colours[i % 6],
        )
        for i in range(17, -1, -1)
    )
    return bush(x, y, r * 1.05, r, "#0c2c18 #2f7a38 #8cc060", size * 2) + join(heads)
