"""Paint: shapes lit warmly from the upper left, with a cool rim that lifts them off a dark room.

There are no filters, because the game rasterises these drawings while it runs."""

from string import ascii_letters

from PIL import ImageColor

from tools.art.people.curves import Points, along, encloses, extent, numbers, path, tapered

SHADOW = "#2a0c24"
_EDGE = 1.7
_PIVOTS = [(x, y) for x in (0.04, 0.15, 0.3) for y in (0.4, 0.15, 0.65, 0.9)]
"""Points in a shape's bounds, from the lit side inwards, towards which it might shrink."""


def _channels(colour: str) -> tuple[int, ...]:
    return ImageColor.getrgb(colour)[:3]


def mix(one: str, other: str, share: float) -> str:
    pairs = zip(_channels(one), _channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def darker(colour: str, steps: float = 1) -> str:
    pairs = zip(_channels(colour), (0.83, 0.72, 0.76), strict=True)
    return "#" + "".join(f"{round(value * keep**steps):02x}" for value, keep in pairs)


def lighter(colour: str, steps: float = 1) -> str:
    brighter = "#" + "".join(f"{min(255, round(v * 1.17**steps + 9 * steps)):02x}" for v in _channels(colour))
    return mix(brighter, "#fff6e4", 0.07 * steps)


def outline(colour: str) -> str:
    return mix(darker(colour, 2.6), "#200a14", 0.3)


def flat(points: Points, colour: str) -> str:
    return f'<path d="{path(points)}" fill="{colour}"/>'


def brush(points: Points, colour: str, width: float) -> str:
    return flat(tapered(points, width), colour)


def line(points: Points, colour: str, width: float) -> str:
    return f'<path d="{path(points, False)}" fill="none" stroke="{colour}" stroke-width="{numbers(width)}"/>'


def oval(centre: complex, rx: float, ry: float, fill: str, more: str = "") -> str:
    x, y, wide, tall = map(numbers, (centre.real, centre.imag, rx, ry))
    size = f'circle r="{wide}"' if wide == tall else f'ellipse rx="{wide}" ry="{tall}"'
    return f'<{size} cx="{x}" cy="{y}" fill="{fill}"{more}/>'


def edged(colour: str, width: float = _EDGE) -> str:
    return f' stroke="{outline(colour)}"' + (f' stroke-width="{width}"' if width != _EDGE else "")


def placed(drawing: str, at: complex, angle: float = 0, size: float = 1, side: int = 1) -> str:
    steps = f"translate({numbers(at.real)} {numbers(at.imag)})"
    steps += f"rotate({numbers(angle)})" if angle else ""
    steps += f"scale({size * side:.3g} {size:.3g})" if (size, side) != (1, 1) else ""
    return f'<g transform="{steps}">{drawing}</g>'


def _shrunk(pivot: complex, share: float) -> str:
    shift = pivot * (1 - share)
    return f'transform="matrix({share} 0 0 {share} {numbers(shift.real, shift.imag)})"'


def _short(number: int) -> str:
    return ascii_letters[number % 52] + str(number // 52 or "")


class Sheet:
    """One SVG file, and the definitions that its drawings share."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, str], str] = {}
        self.receiver = ""
        """The shape on which shadows now fall."""

    def define(self, tag: str, rest: str) -> str:
        return self._ids.setdefault((tag, rest), _short(len(self._ids)))

    def shared(self, drawing: str) -> str:
        return f'<use href="#{self.define("g", f">{drawing}</g>")}"/>' if drawing else ""

    def shape(self, points: Points) -> str:
        return self.define("path", f'd="{path(points)}"/>')

    def within(self, shape: str, drawing: str) -> str:
        clip = self.define("clipPath", f'><use href="#{shape}"/></clipPath>')
        return f'<g clip-path="url(#{clip})">{drawing}</g>' if drawing else ""

    def gradient(self, place: str, *stops: tuple[float, str], kind: str = "radial") -> str:
        colours = "".join(f'<stop offset="{at}" stop-color="{colour}"/>' for at, colour in stops)
        return f"url(#{self.define(f'{kind}Gradient', f'{place}>{colours}</{kind}Gradient>')})"

    def lit(self, colour: str) -> str:
        stops = (0.1, lighter(colour, 0.75)), (0.95, darker(colour, 0.6))
        return self.gradient('x2=".8" y2="1"', *stops, kind="linear")

    def glow(self, centre: complex, rx: float, ry: float, colour: str) -> str:
        return oval(centre, rx, ry, self.gradient("", (0.15, colour), (1, colour[:7] + "00")))

    def ball(self, centre: complex, rx: float, ry: float, colour: str) -> str:
        stops = (0.05, lighter(colour, 3)), (0.45, colour), (1, darker(colour, 1.6))
        return oval(centre, rx, ry, self.gradient('cx=".35" cy=".3" r=".75"', *stops), edged(colour, 0.9))

    def piece(self, points: Points, colour: str) -> str:
        return f'<path d="{path(points)}" fill="{self.lit(colour)}"{edged(colour)}/>'

    def solid(self, points: Points, colour: str, inside: str = "", spills: bool = False) -> str:
        """Three copies of the shape, each further towards the light, leave a rim and a core shadow.

        Clipping is slow, so it is only for a shape whose shrunken copies, or whose `inside`, would spill."""
        low, high = extent(points)
        span, shape = high - low, self.shape(points)
        depth = min(11, 2.5 + min(span.real, span.imag) * 0.075)
        use, rim, core = f'<use href="#{shape}"', 'x="-4" y="2"', f'x="{numbers(-depth - 2)}" y="-3"'
        edge, fits = along(points, 8, closed=True), False
        for pivot in (low + complex(span.real * x, span.imag * y) for x, y in _PIVOTS):
            share = round(1 - (depth + 2) / (high - pivot).real, 2)
            if fits := encloses(points, [pivot + (p - pivot) * share for p in edge]):
                rim, core = (_shrunk(pivot, each) for each in (round(0.72 + share * 0.28, 3), share))
                break
        paint = f'{use} {rim} fill="{darker(colour, 1.05)}"/>{use} {core} fill="{self.lit(colour)}"/>'
        if fits:
            paint += self.within(shape, inside) if spills else inside
        else:
            paint = self.within(shape, paint + inside)
        return f'{use} fill="{mix(colour, "#b9c8f0", 0.36)}"/>{paint}{use} fill="none"{edged(colour)}/>'

    def cast(self, points: Points) -> str:
        shadow = f'<use href="#{self.shape(points)}" x="2" y="7" fill="{SHADOW}38"/>'
        return self.within(self.receiver, shadow) if self.receiver else ""

    def file(self, groups: list[str], width: int, height: int) -> str:
        definitions = "\n".join(f'<{tag} id="{name}" {rest}' for (tag, rest), name in self._ids.items())
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" stroke-linecap="round" '
            f'stroke-width="{_EDGE}" stroke-linejoin="round">\n<defs>\n{definitions}\n</defs>\n'
            + "\n".join(groups)
            + "\n</svg>\n"
        )
