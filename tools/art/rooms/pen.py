"""The shapes, paints and effects of the rooms and the prizes."""

import math
from collections.abc import Iterable

from tools.art.markup import Part, Point, define, filtered, join, painted, radial, stops, through

SERIF = 'font-family="Caladea" font-weight="700"'
ITALIC = 'font-family="Caladea" font-style="italic"'
HEAVY = 'font-family="Roboto" font-weight="900"'


def slant(colours: str, x: float = 1, y: float = 1) -> str:
    return define("linearGradient", f'x2="{x}" y2="{y}"', stops(colours))


def across(colours: str) -> str:
    return slant(colours, 1, 0)


def down(colours: str) -> str:
    return slant(colours, 0, 1)


def ball(colours: str) -> str:
    """Lit from the upper left."""
    return radial(colours, 0.36, 0.3, 0.78)


def path(d: str, fill: str, edge: str = "none", width: float = 2) -> str:
    return f'<path d="{d}" fill-rule="evenodd" {painted(fill, edge, width)}/>'


def line(d: str, colour: str, width: float = 2, dashes: str = "none") -> str:
    return (
        f'<path d="{d}" {painted("none", colour, width)} stroke-linecap="round" stroke-dasharray="{dashes}"/>'
    )


def poly(points: Iterable[Point], fill: str, edge: str = "none", width: float = 2) -> str:
    return path(through(points) + "Z", fill, edge, width)


def rect(
    x: float, y: float, w: float, h: float, fill: str, r: float = 0, edge: str = "none", width: float = 2
) -> str:
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{r}" {painted(fill, edge, width)}/>'


def oval(x: float, y: float, rx: float, ry: float, fill: str, edge: str = "none", width: float = 2) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" {painted(fill, edge, width)}/>'


def disc(x: float, y: float, r: float, fill: str, edge: str = "none", width: float = 2) -> str:
    return oval(x, y, r, r, fill, edge, width)


def drum(x: float, y: float, rx: float, ry: float, h: float, side: str, top: str = "none") -> str:
    """An upright cylinder, whose top is centred on x, y."""
    wall = f"M{x - rx} {y}v{h}a{rx} {ry} 0 0 0 {2 * rx} 0v{-h}a{rx} {ry} 0 0 1 {-2 * rx} 0Z"
    return path(wall, side) + oval(x, y, rx, ry, top)


def text(
    words: str, x: float, y: float, size: float, fill: str, font: str = SERIF, spacing: float = 0
) -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" {font} text-anchor="middle" '
        f'letter-spacing="{spacing}">{words}</text>'
    )


def group(attributes: str, *parts: Part) -> str:
    return f"<g {attributes}>{join(*parts)}</g>"


def at(
    x: float, y: float, *parts: Part, s: float = 1, turn: float = 0, tall: float = 1, rise: float = 0
) -> str:
    """`tall` squashes, as for a disc lying flat. `rise` shears, in degrees, as for a face turned aside."""
    return group(f'transform="translate({x} {y}) skewY({rise}) scale({s} {s * tall}) rotate({turn})"', *parts)


def both(x: float, *parts: Part) -> str:
    """The parts, and their mirror image about x."""
    body = join(*parts)
    return body + group(f'transform="matrix(-1 0 0 1 {2 * x} 0)"', body)


def around(count: int, *parts: Part) -> str:
    body = join(*parts)
    return join(at(0, 0, body, turn=360 * i / count) for i in range(count))


def polar(x: float, y: float, r: float, degrees: float) -> Point:
    return x + r * math.cos(math.radians(degrees)), y + r * math.sin(math.radians(degrees))


def fade(opacity: float, *parts: Part) -> str:
    return group(f'opacity="{opacity}"', *parts)


def clip(shape: str, *parts: Part) -> str:
    return group(f'clip-path="{define("clipPath", "", shape)}"', *parts)


def blur(radius: float, *parts: Part) -> str:
    return filtered(f'<feGaussianBlur stdDeviation="{radius}"/>', *parts, margin=0.6)


def cast(depth: float, *parts: Part) -> str:
    """With a soft shadow below."""
    shadow = (
        f'<feDropShadow dx="{depth * 0.3}" dy="{depth}" stdDeviation="{depth * 0.7}" flood-opacity=".6"/>'
    )
    return filtered(shadow, *parts, margin=0.3)


def plump(depth: float, *parts: Part, light: float = 0.55, dark: float = 0.55) -> str:
    """Rounds the edges of a flat shape, as if lit from the upper left."""
    steps = ""
    for shift, colour, opacity, under, result in (
        (-depth, "#12040a", dark, "SourceGraphic", "shaded"),
        (depth * 0.45, "#fff8e6", light, "shaded", "lit"),
    ):
        steps += (
            f'<feGaussianBlur in="SourceAlpha" stdDeviation="{abs(shift) * 0.8}"/>'
            f'<feOffset dx="{shift * 0.7}" dy="{shift}" result="moved"/>'
            f'<feFlood flood-color="{colour}" flood-opacity="{opacity}"/>'
            '<feComposite in2="moved" operator="out"/>'
            f'<feComposite in2="{under}" operator="atop" result="{result}"/>'
        )
    return filtered(steps, *parts, margin=0.2)


def _noise(kind: str, frequency: str, alpha: str, colour: str, *parts: Part) -> str:
    return filtered(
        f'<feTurbulence type="{kind}" baseFrequency="{frequency}" numOctaves="4" seed="7"/>'
        f'<feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 {alpha}" result="noise"/>'
        f'<feFlood flood-color="{colour}"/><feComposite in2="noise" operator="in"/>'
        '<feComposite in2="SourceGraphic" operator="atop"/>',
        *parts,
        margin=0.01,
    )


def veined(colour: str, *parts: Part, frequency: str = ".005 .011") -> str:
    return _noise("turbulence", frequency, "-7 0 0 0 1", colour, *parts)


def grained(colour: str, *parts: Part, frequency: str = ".11 .004") -> str:
    return _noise("fractalNoise", frequency, "2.6 0 0 0 -.9", colour, *parts)


def glow(x: float, y: float, r: float, colour: str, strength: float = 1, tall: float = 1) -> str:
    """`colour` has six digits."""
    colours = " ".join(f"{colour}{round(255 * strength * part):02x}" for part in (1, 0.58, 0.25, 0.07, 0))
    return oval(x, y, r, r * tall, radial(colours))


def shine(d: str, width: float = 6, strength: float = 0.7) -> str:
    """A soft streak of reflected light."""
    return join(
        fade(strength * part, line(d, "#fff", width * wide))
        for wide, part in ((2, 0.14), (1.4, 0.25), (0.8, 0.8))
    )
