"""Ways of arranging SVG, and the motifs that all the floors share. A motif takes the colour round it."""

import math

import font_caladea
from PIL import ImageFont

GOLD, PALE_GOLD, OLD_GOLD = "#e6b04a", "#ffe6a3", "#9c6a22"


def put(body: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:.2f} {y:.2f}) rotate({turn:.2f}) scale({scale:.3f})">{body}</g>'


def repeat(body: str, n: int, dx: float, dy: float = 0) -> str:
    return "".join(put(body, k * dx, k * dy) for k in range(n))


def around(body: str, n: int) -> str:
    return "".join(put(body, turn=360 * k / n) for k in range(n))


def paired(body: str) -> str:
    return f'{body}<g transform="scale(-1 1)">{body}</g>'


def tint(body: str, colour: str, opacity: float = 1) -> str:
    return f'<g color="{colour}" opacity="{opacity}">{body}</g>'


def shape(path: str, colour: str = "currentColor") -> str:
    return f'<path d="{path}" fill="{colour}" fill-rule="evenodd"/>'


def line(path: str, width: float, colour: str = "currentColor") -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" {ends}/>'


def block(x: float, y: float, w: float, h: float, colour: str = "currentColor", corner: float = 0) -> str:
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{corner}" fill="{colour}"/>'


def disc(r: float, colour: str = "currentColor", x: float = 0, y: float = 0) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{r:.2f}" fill="{colour}"/>'


def ring(r: float, width: float) -> str:
    return f'<circle r="{r}" fill="none" stroke="currentColor" stroke-width="{width}"/>'


def border(w: float, h: float, inset: float, width: float, colour: str = "currentColor") -> str:
    return line(f"M{inset} {inset}H{w - inset}V{h - inset}H{inset}Z", width, colour)


def fade(*colours: str) -> tuple[str, str]:
    """A gradient from top to bottom: its definition, and the fill that uses it."""
    name = "f" + "".join(colour[1:] for colour in colours)
    stops = "".join(
        f'<stop offset="{k / (len(colours) - 1)}" stop-color="{c}"/>' for k, c in enumerate(colours)
    )
    return f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>', f"url(#{name})"


def wash(w: float, h: float, *colours: str) -> str:
    definition, fill = fade(*colours)
    return definition + block(0, 0, w, h, fill)


def relief(body: str, colour: str = GOLD, depth: float = 1.2) -> str:
    """Raised, or with a negative depth, cut in."""
    shadow = put(tint(body, "#140600", 0.65), depth * 0.6, depth)
    return shadow + put(tint(body, "#fff3d0", 0.55), -depth * 0.35, -depth * 0.55) + tint(body, colour)


def sunk(x: float, y: float, w: float, h: float, bevel: float, colour: str) -> str:
    """A recessed panel."""
    dark = shape(f"M0 0H{w}l{-bevel} {bevel}H{bevel}V{h - bevel}L0 {h}Z", "#00000080")
    pale = shape(f"M{w} {h}H0l{bevel} {-bevel}H{w - bevel}V{bevel}L{w} 0Z", "#ffe8c040")
    return put(block(0, 0, w, h, colour) + dark + pale, x, y)


def lettering(lines: list[str], w: float, h: float) -> str:
    """As large as fits, centred on the origin."""
    font = ImageFont.truetype(font_caladea.font_files["CaladeaBold"], 100)
    widest = max(map(font.getlength, lines)) / 100
    size = min(h / len(lines) * 1.08, h * 0.8, w / widest * 1.2)
    texts = "".join(
        f'<text y="{(k - (len(lines) - 1) / 2) * size * 0.9 + size * 0.33:.1f}">{text}</text>'
        for k, text in enumerate(lines)
    )
    return (
        f'<g transform="scale({min(1, w / widest / size):.3f} 1)" font-family="Caladea" font-weight="bold" '
        f'font-size="{size:.1f}" text-anchor="middle" fill="currentColor">{texts}</g>'
    )


def rosette(r: float, petals: int = 8) -> str:
    return put(around(shape("M0-3C-4.2-6-2.6-9 0-10C2.6-9 4.2-6 0-3"), petals) + disc(2), scale=r / 10)


def meander(n: int) -> str:
    """Each key is 20 square."""
    return repeat(line("M0 17H16V3H4V12H10V8M16 17H20", 2.2), n, 20)


def edging(band: str, w: float, h: float, inset: float) -> str:
    """Runs a band, 20 deep and long enough, round a rectangle."""
    sides = (
        (inset, inset, 0, w),
        (w - inset, inset, 90, h),
        (w - inset, h - inset, 180, w),
        (inset, h - inset, 270, h),
    )
    return "".join(
        put(f'<svg width="{length - 2 * inset - 20}" height="20">{band}</svg>', x, y, turn=turn)
        for x, y, turn, length in sides
    )


LEAF = shape("M0 0C-4-4-3-10 0-15C3-10 4-4 0 0")


def wreath(r: float) -> str:
    sprig = put(LEAF, turn=-32) + put(LEAF, turn=22)
    half = "".join(put(put(sprig, -40, 0), turn=a) for a in range(-80, 66, 16))
    return put(paired(half + line("M-6 40L10 50", 2.5)), scale=r / 40)


def spiral(r: float) -> str:
    """The path of a curl that starts at (r, 0)."""
    steps = (k / 30 for k in range(31))
    points = ((r * (1 - 0.88 * t), math.tau * 1.7 * t) for t in steps)
    return "M" + " ".join(f"{d * math.cos(a):.1f} {-d * math.sin(a):.1f}" for d, a in points)


SPADE = shape("M0-20C6-11 18-5 18 5C18 14 7 16 2 9Q3 16 7 20H-7Q-3 16-2 9C-7 16-18 14-18 5C-18-5-6-11 0-20")
HEART = shape("M0 19C-6 10-18 3-18-8C-18-19-4-21 0-10C4-21 18-19 18-8C18 3 6 10 0 19")
DIAMOND = shape("M0-21Q7-9 16 0Q7 9 0 21Q-7 9-16 0Q-7-9 0-21")
CLUB = disc(9, y=-11) + paired(disc(9, x=10, y=4)) + shape("M-3-5H3Q2 14 7 20H-7Q-2 14-3-5")
SUITS = SPADE, HEART, CLUB, DIAMOND
CUP = shape("M-12-18H12C12-3 8 2 3 4V12L10 16V19H-10V16L-3 12V4C-8 2-12-3-12-18") + paired(
    line("M12-14C23-16 20-2 8 0", 2.6)
)
