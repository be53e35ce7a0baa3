"""Reads and draws the sketches in wardrobe/.

`[name]` starts a sketch, and `@layer` says where the lines after it go. A line is a verb, a colour, sizes, flags
and points, and may run on over indented lines. `x,y` is a point on a smooth curve, and `x,y!` a corner. A line
that starts with `>` is drawn inside the last `solid`, `cloud` or `fur`. A colour is `#rrggbb` or a name in the
wearer's palette, with `+` or `-` for each step lighter or darker and `/40` for 40% opacity. The flags are `sym`
(the points are the right half), `both` (on each side), `cast` (a shadow) and `stage` (shadows fall on this).
`use NAME` brings in another sketch, and `put NAME size angle x,y` places one.
"""

import random
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path

from tools.art.people import curves, ink
from tools.art.people.curves import Corner, Points, Warp


@dataclass
class Mark:
    verb: str
    colour: str
    sizes: list[float]
    flags: set[str]
    points: list[complex]
    inside: list["Mark"] = field(default_factory=list)


def _mark(text: str) -> Mark:
    verb, colour, *words = text.split()
    points = [
        (Corner if word.endswith("!") else complex)(*map(float, word.rstrip("!").split(",")))
        for word in words
        if "," in word
    ]
    sizes = [float(word) for word in words if "," not in word and not word.isalpha()]
    return Mark(verb, colour, sizes, {word for word in words if word.isalpha()}, points)


@cache
def wardrobe() -> dict[str, dict[str, list[Mark]]]:
    sketches: dict[str, dict[str, list[Mark]]] = {}
    for file in sorted(Path(__file__).with_name("wardrobe").glob("*.sketch")):
        for text in re.sub(r"\n +", " ", file.read_text("utf-8")).splitlines():
            if text.startswith("["):
                layers = sketches[text.strip("[]")] = defaultdict(list)
                layer = "main"
            elif text.startswith("@"):
                layer = text[1:]
            elif text.startswith(">"):
                layers[layer][-1].inside.append(_mark(text[1:]))
            elif text and not text.startswith("#"):
                layers[layer].append(_mark(text))
    return sketches


@dataclass
class Pen:
    sheet: ink.Sheet
    palette: Mapping[str, str]
    warp: Warp = complex

    def draw(self, *names: str, layer: str = "main") -> str:
        return "".join(self._marks(wardrobe()[name].get(layer, []), layer) for name in names)

    def colour(self, text: str) -> str:
        name, _, opacity = text.partition("/")
        base = name.rstrip("+-")
        colour = base if base.startswith("#") else self.palette[base]
        colour = ink.darker(colour, name.count("-")) if "-" in name else ink.lighter(colour, name.count("+"))
        return colour + (f"{round(int(opacity) * 2.55):02x}" if opacity else "")

    def _marks(self, marks: list[Mark], layer: str) -> str:
        drawing = ""
        for mark in marks:
            points = curves.symmetric(mark.points) if "sym" in mark.flags else mark.points
            for side in (1, -1) if "both" in mark.flags else (1,):
                own = curves.moved(points if side > 0 else curves.mirrored(points), self.warp)
                if mark.verb == "use":
                    drawing += self.draw(mark.colour, layer=layer)
                elif mark.verb == "put":
                    thing = self.sheet.shared(Pen(self.sheet, self.palette).draw(mark.colour))
                    size, angle = mark.sizes
                    drawing += "".join(ink.placed(thing, p, angle * side, size, side) for p in own)
                else:
                    drawing += self._paint(mark, own, self._marks(mark.inside, layer))
        return drawing

    def _paint(self, mark: Mark, points: Points, inside: str) -> str:
        sheet, colour = self.sheet, self.colour(mark.colour)
        size, last = (mark.sizes[0], mark.sizes[-1]) if mark.sizes else (0, 0)
        dice = random.Random(str(mark.points))
        match mark.verb:
            case "flat":
                return ink.flat(points, colour)
            case "brush":
                return ink.brush(points, colour, size)
            case "line":
                return ink.line(points, colour, size)
            case "tube":
                return sheet.shared(tube(points, colour, size))
            case "dot":
                return "".join(ink.oval(p, size, last, colour) for p in points)
            case "ring":
                rim = f' stroke="{colour}" stroke-width="{last}"'
                return "".join(ink.oval(p, size, mark.sizes[1], "none", rim) for p in points)
            case "glow":
                return "".join(sheet.glow(p, size, last, colour) for p in points)
            case "ball":
                return "".join(sheet.ball(p, size, last, colour) for p in points)
            case "beads":
                return _stamped(
                    sheet.shared(sheet.ball(0, size, size, colour)), curves.along(points, 2 * last)
                )
            case "specks":
                spots = (curves.numbers(p.real, p.imag) for p in _strewn(points, int(last), dice))
                return f'<path d="M{"h.1M".join(spots)}h.1" stroke="{colour}" stroke-width="{size}"/>'
            case "lock":
                gleam = ink.brush(
                    curves.moved(points, lambda p: p - 1 - 1j), ink.lighter(colour, 2) + "90", size / 5
                )
                return sheet.piece(curves.tapered(points, size), colour) + gleam
            case "cloud" | "fur":
                inside = self._curls(points, colour, size, mark.verb == "fur", dice) + inside
                points = _ruffled(points, size, mark.verb == "fur", dice)
        shadow = sheet.cast(points) if "cast" in mark.flags else ""
        if "stage" in mark.flags:
            sheet.receiver = sheet.shape(points)
        return shadow + (
            sheet.piece(points, colour)
            if mark.verb == "piece"
            else sheet.solid(points, colour, inside, _spills(mark))
        )

    def _curls(self, edge: Points, colour: str, size: float, straight: bool, dice: random.Random) -> str:
        low, high = curves.extent(edge)
        count = min(60, int((high - low).real * (high - low).imag / size**2 / 1.3))
        strokes = ["", ""]
        for i, p in enumerate(_strewn(edge, count, dice)):
            heading = curves.turn(dice.uniform(50, 130) if straight else dice.uniform(-60, 60) + i % 2 * 180)
            bend, end = heading * size * (0.4 - (0.2j if straight else 0.6j)), heading * size * 0.8
            start = curves.numbers(round(p.real), round(p.imag))
            strokes[i % 2] += (
                f"M{start}q{curves.numbers(*map(round, (bend.real, bend.imag, end.real, end.imag)))}"
            )
        return "".join(
            f'<path d="{d}" fill="none" stroke="{tone}90" stroke-width="2.2"/>'
            for d, tone in zip(strokes, (ink.lighter(colour, 2), ink.darker(colour, 1.4)), strict=True)
        )


def tube(points: Points, colour: str, width: float) -> str:
    core = curves.moved(points, lambda p: p - width * (0.1 + 0.1j))
    edges = ink.line(points, ink.outline(colour), width + 2.6) + ink.line(
        points, ink.darker(colour, 0.6), width
    )
    return edges + ink.line(core, ink.lighter(colour, 0.2), width * 0.66)


def _spills(mark: Mark) -> bool:
    edge = curves.symmetric(mark.points) if "sym" in mark.flags else mark.points
    return mark.verb != "solid" or any(
        each.verb != "brush" or not curves.encloses(edge, each.points) for each in mark.inside
    )


def _stamped(use: str, spots: Points) -> str:
    return "".join(f'{use[:-2]} x="{curves.numbers(p.real)}" y="{curves.numbers(p.imag)}"/>' for p in spots)


def _strewn(points: Points, count: int, dice: random.Random) -> list[complex]:
    """Spread over the points' bounding box, without clumps."""
    low, high = curves.extent(points)
    span, start = high - low, dice.random()
    return [
        low + complex((start + i * 0.7549 + dice.random() * 0.06) % 1 * span.real, i * 0.5698 % 1 * span.imag)
        for i in range(count)
    ]


def _ruffled(edge: Points, size: float, spiky: bool, dice: random.Random) -> list[complex]:
    spots = curves.along(edge, size * 1.5, closed=True)
    sides = list(pairwise([*spots, spots[0]]))
    outwards = -1j if sum((a.conjugate() * b).imag for a, b in sides) > 0 else 1j
    ruffled: list[complex] = []
    for a, b in sides:
        bump = (b - a) * outwards * dice.uniform(0.2, 0.38)
        ruffled += (
            [Corner(a), (a + b) / 2 + bump * 0.8, Corner(b + bump * 1.1)]
            if spiky
            else [Corner(a), (a + b) / 2 + bump]
        )
    return ruffled
