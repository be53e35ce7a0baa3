"""The shapes and paints of the scenes."""

import math
from collections.abc import Sequence
from itertools import pairwise

from tools.art.markup import Part, Point, define, join, painted, stops, through


def down(colours: str) -> str:
    return define("linearGradient", 'x2="0" y2="1"', stops(colours))


def across(colours: str) -> str:
    return define("linearGradient", "", stops(colours))


def mix(colours: str, share: float) -> str:
    """The colour `share` of the way along a run of six-digit colours."""
    run = [bytes.fromhex(each[1:]) for each in colours.split()]
    index, rest = divmod(min(max(share, 0), 0.9999) * (len(run) - 1), 1)
    pairs = zip(run[int(index)], run[int(index) + 1], strict=True)
    return "#" + bytes(round(a + (b - a) * rest) for a, b in pairs).hex()


def shape(outline: str, fill: str, edge: str = "none", width: float = 1) -> str:
    return f'<path d="{outline}" fill-rule="evenodd" {painted(fill, edge, width)}/>'


def line(course: str, colour: str, width: float = 1, dashes: str = "none", cap: str = "round") -> str:
    style = f'stroke-linecap="{cap}" stroke-dasharray="{dashes}"'
    return f'<path d="{course}" {painted("none", colour, width)} {style}/>'


def dots(course: str, colour: str, size: float, gap: float) -> str:
    return line(course, colour, size, f"0.01 {gap}")


def box(
    x: float, y: float, w: float, h: float, fill: str, edge: str = "none", width: float = 1, r: float = 0
) -> str:
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{r}" {painted(fill, edge, width)}/>'


def oval(x: float, y: float, rx: float, ry: float, fill: str, edge: str = "none", width: float = 1) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" {painted(fill, edge, width)}/>'


def disc(x: float, y: float, r: float, fill: str, edge: str = "none", width: float = 1) -> str:
    return oval(x, y, r, r, fill, edge, width)


def words(
    x: float, y: float, text: str, size: float, fill: str, spacing: float = 0, italic: bool = False
) -> str:
    face = 'font-style="italic"' if italic else 'font-weight="bold"'
    font = f'font-family="Caladea" font-size="{size}" letter-spacing="{spacing}" {face}'
    return f'<text x="{x}" y="{y}" text-anchor="middle" fill="{fill}" {font}>{text}</text>'


def put(x: float, y: float, scale: float, *parts: Part, turn: float = 0, wide: float = 1) -> str:
    """A negative `wide` faces the other way."""
    return (
        f'<g transform="translate({x} {y}) rotate({turn}) scale({scale * wide} {scale})">{join(*parts)}</g>'
    )


def both_sides(x: float, *parts: Part) -> str:
    half = join(*parts)
    return half + put(2 * x, 0, 1, half, wide=-1)


def around(x: float, y: float, count: int, part: str, start: float = 0, end: float | None = None) -> str:
    """Copies turned about a point: all the way round, or from one angle to another."""
    step = 360 / count if end is None else (end - start) / (count - 1)
    return join(put(x, y, 1, part, turn=start + i * step) for i in range(count))


def faded(opacity: float, *parts: Part) -> str:
    return f'<g opacity="{opacity:.3f}">{join(*parts)}</g>'


def blended(mode: str, *parts: Part) -> str:
    return f'<g style="mix-blend-mode:{mode}">{join(*parts)}</g>'


def within(outline: str, *parts: Part) -> str:
    clip = define("clipPath", "", f'<path d="{outline}" clip-rule="evenodd"/>')
    return f'<g clip-path="{clip}">{join(*parts)}</g>'


def polar(x: float, y: float, r: float, degrees: float) -> Point:
    """Clockwise from straight up."""
    return x + r * math.sin(math.radians(degrees)), y - r * math.cos(math.radians(degrees))


def ring(x: float, y: float, r: float) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 1 {2 * r} 0a{r} {r} 0 1 1 {-2 * r} 0Z"


def arch(x: float, foot: float, width: float, height: float) -> str:
    r = width / 2
    return f"M{x - r} {foot}v{r - height}a{r} {r} 0 0 1 {width} 0V{foot}Z"


def pairs(numbers: str) -> list[Point]:
    values = [float(each) for each in numbers.replace(",", " ").split()]
    return list(zip(values[::2], values[1::2], strict=True))


def smooth(points: Sequence[Point], steps: int = 8) -> list[Point]:
    """A Catmull-Rom curve through the points."""
    padded = [complex(*point) for point in (points[0], *points, points[-1])]
    curve = []
    for i, (b, c) in enumerate(pairwise(padded[1:-1])):
        a, d = padded[i], padded[i + 3]
        for t in (step / steps for step in range(steps)):
            z = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
            curve.append((z.real, z.imag))
    return [*curve, points[-1]]


def turned(profile: str, fill: str) -> str:
    """Something made on a lathe, from pairs of radius and height."""
    side = smooth(pairs(profile), 4)
    return shape(through([*side, *((-x, y) for x, y in reversed(side))]) + "Z", fill)
