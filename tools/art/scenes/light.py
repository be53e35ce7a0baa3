"""Light, shadow and texture, and the developing of a drawing into a picture."""

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from tools.art import easel
from tools.art.markup import Part, define, filtered, join, radial, render
from tools.art.scenes import brush as b

GOLD = b.down("#ffefb0 #e3ae45@.35 #a2681c@.7 #d9a441")
BRASS = b.across("#5c3810 #d9a441@.2 #fff0b8@.36 #c58c2c@.58 #4d2d0c")
IRON = b.across("#14161c #4d5563@.22 #8b94a0@.34 #363c48@.6 #0d0e13")
MARBLE = b.across("#7a6258 #e6d2b4@.2 #fff4dc@.38 #c9ad90@.68 #5f4a48")
ROUNDING = b.across("#000a #0001@.2 #fff3@.35 #0000@.55 #000b")
Lamp = tuple[float, float, float, str]
"""Where it is, how far it reaches, and its colour."""


def _noise(frequency: str) -> str:
    return f'<feTurbulence type="fractalNoise" baseFrequency="{frequency}" numOctaves="3" seed="4"/>'


def blurred(by: float, *parts: Part) -> str:
    return filtered(f'<feGaussianBlur stdDeviation="{by}"/>', *parts, margin=0.5)


def shadowed(by: float, *parts: Part) -> str:
    return filtered(
        f'<feDropShadow dx="0" dy="{by}" stdDeviation="{by}" flood-opacity=".7"/>', *parts, margin=0.25
    )


def _rim(dx: float, dy: float, colour: str, under: str) -> str:
    return (
        f'<feOffset in="SourceAlpha" dx="{dx}" dy="{dy}"/>'
        f'<feGaussianBlur stdDeviation="{(abs(dx) + abs(dy)) / 3}" result="moved"/>'
        f'<feFlood flood-color="{colour}"/><feComposite in2="moved" operator="out"/>'
        f'<feComposite in2="{under}" operator="atop" result="rimmed"/>'
    )


def rim_lit(dx: float, dy: float, colour: str, *parts: Part) -> str:
    """Catches light that travels in the direction given."""
    return filtered(_rim(dx, dy, colour, "SourceGraphic"), *parts)


def embossed(*parts: Part) -> str:
    steps = _rim(-1, -2, "#2a1204c0", "SourceGraphic") + _rim(0.8, 1.4, "#fff6d0d0", "rimmed")
    return filtered(steps + '<feDropShadow dx="1" dy="3" stdDeviation="2" flood-opacity=".65"/>', *parts)


def textured(frequency: str, strength: float, *parts: Part) -> str:
    """Mottled; two unlike frequencies make a grain."""
    grey = '<feColorMatrix values="1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 0 0 0 0 1"/>'
    shade = (
        f'<feComposite in2="SourceGraphic" operator="arithmetic" k1="{2 * strength}" k3="{1 - strength}"/>'
    )
    return filtered(
        _noise(frequency) + grey + shade + '<feComposite in2="SourceAlpha" operator="in"/>', *parts, margin=0
    )


def ruffled(frequency: str, by: float, *parts: Part, soft: float = 0.6) -> str:
    # resvg squares the scale of a displacement.
    push = (
        f'<feDisplacementMap in="SourceGraphic" scale="{by**0.5}" xChannelSelector="R" yChannelSelector="G"/>'
    )
    return filtered(_noise(frequency) + push + f'<feGaussianBlur stdDeviation="{soft}"/>', *parts, margin=0.2)


def reflected(level: float, *parts: Part) -> str:
    return b.put(0, 2 * level, -1, *parts, wide=-1)


def haze(x: float, y: float, rx: float, ry: float, colour: str, strength: float = 1) -> str:
    falling = ((0, 1), (0.2, 0.68), (0.45, 0.3), (0.72, 0.08), (1, 0))
    stops = " ".join(f"{colour}{round(255 * strength * share):02x}@{at}" for at, share in falling)
    return b.oval(x, y, rx, ry, radial(stops))


def glow(x: float, y: float, r: float, colour: str, strength: float = 1) -> str:
    return b.blended("screen", haze(x, y, r, r, colour, strength))


def shade(x: float, y: float, rx: float, ry: float) -> str:
    return b.oval(x, y, rx, ry, radial("#05020ad0 #05020a90@.55 #05020a00"))


def lit(ambient: str, lamps: list[Lamp], *parts: Part) -> str:
    """The parts as they look by these lamps alone."""
    drawing = join(*parts)
    pools = (b.disc(x, y, r, radial(f"{c} {c}c0@.3 {c}40@.68 {c}00")) for x, y, r, c in lamps)
    outline = define("mask", 'mask-type="alpha"', drawing)
    lighting = b.blended("multiply", b.box(*easel.WHOLE, ambient), pools)
    # Multiplying can only darken, so the whole is then brightened by a third.
    gain = '<feComposite in2="SourceGraphic" operator="arithmetic" k2="1.35"/>'
    return (
        f'<g mask="{outline}">{filtered(gain, b.box(*easel.WHOLE, "#000"), drawing, lighting, margin=0)}</g>'
    )


def develop(*parts: Part, bloom: float = 0.45) -> Image.Image:
    image = render(join(b.box(*easel.WHOLE, "#08040c"), *parts)).convert("RGB")
    bright = image.reduce(4).point(lambda value: max(0, value - 150) * 2.4 * bloom)
    for radius in (3, 16):
        halo = bright.filter(ImageFilter.GaussianBlur(radius)).resize(image.size, Image.Resampling.BICUBIC)
        image = ImageChops.screen(image, halo)
    y, x = np.ogrid[-1 : 1 : image.height * 1j, -1 : 1 : image.width * 1j]
    corners = 1 - 0.5 * ((x * x + y * y) / 2) ** 1.4
    return Image.fromarray((np.asarray(image) * corners[..., None]).astype(np.uint8))
