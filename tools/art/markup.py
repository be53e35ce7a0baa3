"""Drawings as strings of SVG. A paint or an effect is defined when it is asked for, and referred to by its hash."""

import hashlib
import re
from collections.abc import Iterable

from PIL import Image

from tools.art import easel

Point = tuple[float, float]
Part = str | Iterable[str]

_DEFINITIONS: dict[str, str] = {}


def join(*parts: Part) -> str:
    return "".join("".join(part) for part in parts)


def through(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def painted(fill: str, edge: str, width: float) -> str:
    return f'fill="{fill}" stroke="{edge}" stroke-width="{width}" stroke-linejoin="round"'


def define(tag: str, attributes: str, body: str) -> str:
    name = "d" + hashlib.sha256((tag + attributes + body).encode()).hexdigest()[:12]
    _DEFINITIONS[name] = f'<{tag} id="{name}" {attributes}>{body}</{tag}>'
    return f"url(#{name})"


def stops(colours: str) -> str:
    """Colours are spread evenly, unless one gives its place as in `#fff@.3`."""
    each = [colour.partition("@") for colour in colours.split()]
    return "".join(
        f'<stop offset="{place or i / (len(each) - 1)}" stop-color="{colour}"/>'
        for i, (colour, _, place) in enumerate(each)
    )


def radial(colours: str, x: float = 0.5, y: float = 0.5, r: float = 0.5) -> str:
    return define("radialGradient", f'cx="{x}" cy="{y}" r="{r}"', stops(colours))


def tiles(w: float, h: float, *parts: Part) -> str:
    return define("pattern", f'width="{w}" height="{h}" patternUnits="userSpaceOnUse"', join(*parts))


def filtered(steps: str, *parts: Part, margin: float = 0.1) -> str:
    region = f'x="{-margin}" y="{-margin}" width="{1 + 2 * margin}" height="{1 + 2 * margin}"'
    effect = define("filter", f'{region} color-interpolation-filters="sRGB"', steps)
    return f'<g filter="{effect}">{join(*parts)}</g>'


def render(drawing: str, frame: easel.Frame = easel.WHOLE, pixels: float = easel.PIXELS) -> Image.Image:
    """With the definitions that it needs."""
    used: dict[str, str] = {}
    unread = [drawing]
    while unread:
        for name in re.findall(r"url\(#(\w+)\)", unread.pop()):
            if name not in used:
                used[name] = _DEFINITIONS[name]
                unread.append(used[name])
    return easel.render(f"<defs>{''.join(used.values())}</defs>{drawing}", frame, pixels)


def cut_out(picture: Image.Image, drawing: str, frame: easel.Frame) -> Image.Image:
    """The part of a finished picture that a drawing covers, so that a front piece matches it exactly."""
    outline = render(drawing, frame).getchannel("A")
    left, top = (round(each * easel.PIXELS) for each in frame[:2])
    piece = picture.crop((left, top, left + outline.width, top + outline.height))
    piece.putalpha(outline)
    return piece
