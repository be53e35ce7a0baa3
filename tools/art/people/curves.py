"""Smooth curves through points. A point is a complex number, and y runs down."""

import cmath
import math
import re
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

Points = Sequence[complex]
Warp = Callable[[complex], complex]


class Corner(complex):
    """A point at which a curve may turn sharply."""


def moved(points: Points, warp: Warp) -> list[complex]:
    return [Corner(warp(p)) if isinstance(p, Corner) else warp(p) for p in points]


def mirrored(points: Points) -> list[complex]:
    return moved(points, lambda p: -p.conjugate())


def symmetric(half: Points) -> list[complex]:
    return [*half, *mirrored([p for p in reversed(half) if p.real])]


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def turn(degrees: float) -> complex:
    """Multiply by it to turn clockwise."""
    return cmath.rect(1, math.radians(degrees))


def numbers(*values: float) -> str:
    text = " ".join(f"{round(value, 1) + 0:g}" for value in values)
    return re.sub(r"\b0\.", ".", text).replace(" -", "-")


def extent(points: Points) -> tuple[complex, complex]:
    xs, ys = [p.real for p in points], [p.imag for p in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _arcs(points: Points, closed: bool) -> list[tuple[complex, complex, complex, complex]]:
    count = len(points)
    headings = [
        0j
        if isinstance(p, Corner) or (not closed and i in (0, count - 1))
        else unit(unit(p - points[i - 1]) + unit(points[(i + 1) % count] - p))
        for i, p in enumerate(points)
    ]
    arcs = []
    for i in range(count if closed else count - 1):
        start, end, out, into = points[i], points[(i + 1) % count], headings[i], headings[(i + 1) % count]
        chord, reach = unit(end - start), abs(end - start) * 0.35
        # A corner takes the mirror image of the other end's heading, which makes a circular arc.
        out, into = out or chord**2 * into.conjugate(), into or chord**2 * out.conjugate()
        arcs.append((start, start + out * reach, end - into * reach, end))
    return arcs


def path(points: Points, closed: bool = True) -> str:
    low, high = extent(points)
    digits = 0 if abs(high - low) > 110 else 1

    def snap(p: complex) -> complex:
        return complex(round(p.real, digits), round(p.imag, digits))

    text = "M" + numbers(snap(points[0]).real, snap(points[0]).imag)
    for start, *rest in _arcs(points, closed):
        steps = [snap(p) - snap(start) for p in rest]
        verb, steps = ("l", steps[2:]) if rest[0] == start else ("c", steps)
        text += verb + numbers(*(value for p in steps for value in (p.real, p.imag)))
    return text + "z" * closed


def along(points: Points, gap: float, closed: bool = False) -> list[complex]:
    """Points on the curve, evenly about `gap` apart."""
    fine = [
        (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
        for a, b, c, d in _arcs(points, closed)
        for t in (i / 60 for i in range(61))
    ]
    length = sum(abs(b - a) for a, b in pairwise(fine))
    step, found, gone = length / max(1, round(length / gap)), [fine[0]], 0.0
    for a, b in pairwise(fine):
        gone += abs(b - a)
        if gone >= step * len(found) - 1e-6:
            found.append(b)
    return found[:-1] if closed else found


def ribbon(spine: Points, widths: Sequence[float]) -> list[complex]:
    """The outline of a stroke, which is pointed where its width is 0."""
    left, right = [], []
    for i, (p, width) in enumerate(zip(spine, widths, strict=True)):
        across = unit(unit(spine[min(i + 1, len(spine) - 1)] - p) + unit(p - spine[max(i - 1, 0)])) * 0.5j
        left.append(p + across * width if width else Corner(p))
        right += [p - across * width] if width else []
    return [*left, *reversed(right)]


def tapered(spine: Points, width: float) -> list[complex]:
    spine = spine if len(spine) > 2 else [spine[0], sum(spine) / 2, spine[1]]
    return ribbon(spine, [0, *[width] * (len(spine) - 2), 0])


def encloses(edge: Points, points: Points) -> bool:
    """Whether every point is within the closed curve, give or take the width of its outline."""
    fine = np.array(along(edge, 2, closed=True)) - np.array(points)[:, None] + 1e-6j
    windings = np.angle(np.roll(fine, 1, axis=1) / fine).sum(axis=1)
    return bool(np.all((abs(windings) > math.pi) | (abs(fine).min(axis=1) < 1.6)))
