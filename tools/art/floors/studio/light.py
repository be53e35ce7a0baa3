"""Lights each pixel. It casts one shadow ray, and borrows the rest from its neighbours on the same surface."""

import numpy as np

from tools.art.floors.studio.paint import Array
from tools.art.floors.studio.rays import (
    Vector,
    World,
    blend,
    cast,
    dot,
    inner,
    kernel,
    row,
    step,
    texel,
    unit,
)

DIRECT, AMBIENT, OWN, NORMAL, DEPTH, LAYER, LIT, OPEN = 0, 3, 6, 9, 12, 13, 14, 15
"""Where each quantity starts in a pixel's record."""
_BLACK = (0.0, 0.0, 0.0)
_DICE = np.array(
    [(0.7548777, 0.5698403), (0.4142136, 0.7320508), (0.236068, 0.381966), (0.618034, 0.1622777)]
)


@inner
def _times(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@inner
def _shade(
    world: World,
    lamps: Array,
    weights: Array,
    hit: tuple[int, float, float, float],
    point: Vector,
    way: Vector,
) -> tuple[Vector, Vector, Vector, Vector]:
    """Direct, ambient and emitted light, and the normal. Leaves the lamps' running total in `weights`."""
    i, _, u, v = hit
    c, paint = world.corners, world.labels[i, 0]
    normal = unit((blend(c, i, 3, u, v), blend(c, i, 4, u, v), blend(c, i, 5, u, v)))
    if dot(normal, way) > 0:
        normal = step(_BLACK, normal, -1.0)
    colour = texel(world, i, u, v)[0]
    shine, metal, glow = world.finishes[paint, 0], world.finishes[paint, 1], world.finishes[paint, 3]
    bounce = step(way, normal, -2 * dot(way, normal))
    matt, gloss, total = _BLACK, _BLACK, 0.0
    for k in range(len(lamps)):
        to = step(row(lamps, k, 0), point, -1.0)
        square = dot(to, to)
        near = 1 / np.sqrt(square)
        facing = dot(to, normal) * near
        if facing > 0:
            fall = 1 / (square + 1)
            matt = step(matt, row(lamps, k, 3), facing * fall)
            gloss = step(gloss, row(lamps, k, 3), max(dot(to, bounce) * near, 0.0) ** 24 * fall)
            total += facing * fall * (lamps[k, 3] + lamps[k, 4])
        weights[k] = total
    taken = max(1 - glow, 0.0)
    direct = step(_BLACK, _times(matt, colour), taken * (1 - 0.4 * metal))
    direct = step(step(direct, gloss, shine * (1 - metal)), _times(gloss, colour), 2.5 * metal)
    # Bands, as an illustrator paints them on metal, read better than a true reflection of a dark room.
    bands = (0.5 + 0.5 * np.sin(bounce[0] * 4.5 + bounce[1] * 3.5 + 2.6)) ** 3
    air = step(_BLACK, row(world.air, 0, 0), taken * (1 + 0.25 * normal[1]))
    ambient = _times(step(air, (0.8, 0.7, 0.5), metal * bands), colour)
    return direct, ambient, step(_BLACK, colour, glow), normal


@kernel
def expose(world: World, lamps: Array, eye: Vector, xs: Array, ys: Array, cue: int) -> Array:
    """`xs` and `ys` hold, for each column and row, the slope of its rays and its number in the whole picture."""
    film, weights = np.zeros((len(ys), len(xs), 16), np.float32), np.zeros(len(lamps))
    dice = np.zeros(4)
    for y in range(len(ys)):
        for x in range(len(xs)):
            way = unit((xs[x, 0], ys[y, 0], 1.0))
            hit = cast(world, eye, way, 500.0, cue, cue < 0)
            if hit[0] < 0:
                continue
            point = step(eye, way, hit[1])
            direct, ambient, own, normal = _shade(world, lamps, weights, hit, point, way)
            start = step(point, normal, 0.015)
            for k in range(4):
                dice[k] = (xs[x, 1] * _DICE[k, 0] + ys[y, 1] * _DICE[k, 1]) % 1
            pick = 0
            while pick < len(lamps) - 1 and weights[pick] < dice[0] * weights[-1]:
                pick += 1
            jitter = dice[1] - 0.5, dice[2] - 0.5, dice[3] - 0.5
            to = step(step(row(lamps, pick, 0), jitter, lamps[pick, 6]), start, -1.0)
            film[y, x, LIT] = cast(world, start, unit(to), np.sqrt(dot(to, to)) - 0.3, cue, cue >= 0)[0] < 0
            around = unit(step(normal, unit(jitter), 0.97))
            film[y, x, OPEN] = cast(world, start, around, 0.8, cue, cue >= 0)[0] < 0
            mirror = world.finishes[world.labels[hit[0], 0], 2]
            if mirror > 0:
                mirror *= 1 + (1 + dot(way, normal)) ** 4
                bounce = unit(step(step(way, normal, -2 * dot(way, normal)), jitter, 0.012))
                seen = cast(world, start, bounce, 500.0, cue, cue < 0)
                if seen[0] >= 0:
                    a, b, c, _ = _shade(world, lamps, weights, seen, step(start, bounce, seen[1]), bounce)
                    own = step(own, step(step(c, a, 0.65), b, 0.7), mirror)
            own = step(own, row(world.air, 1, 0), min(hit[1], 30.0) / 20)
            for k in range(3):
                film[y, x, DIRECT + k], film[y, x, AMBIENT + k] = direct[k], ambient[k]
                film[y, x, OWN + k], film[y, x, NORMAL + k] = own[k], normal[k]
            film[y, x, DEPTH], film[y, x, LAYER] = point[2], world.labels[hit[0], 2]
    return film


@inner
def _alike(line: Array, a: int, b: int) -> bool:
    close = abs(line[a, DEPTH] - line[b, DEPTH]) < 0.02 * line[a, DEPTH]
    return close and dot(row(line, a, NORMAL), row(line, b, NORMAL)) > 0.8


@kernel
def smooth(film: Array, reach: int) -> None:
    """Averages the shadows along each row."""
    means = np.zeros((film.shape[1], 2))
    for y in range(len(film)):
        line = film[y]
        for x in range(len(line)):
            lit, clear, total = 0.0, 0.0, 1e-9
            for other in range(max(x - reach, 0), min(x + reach + 1, len(line))):
                if _alike(line, x, other):
                    share = reach + 1 - abs(other - x)
                    lit, clear = lit + share * line[other, LIT], clear + share * line[other, OPEN]
                    total += share
            means[x, 0], means[x, 1] = lit / total, clear / total
        for x in range(len(line)):
            line[x, LIT], line[x, OPEN] = means[x, 0], means[x, 1]


@kernel
def combine(film: Array, pen: int) -> Array:
    """Adds up the light, and inks the outline of whatever stands before something else."""
    h, w = film.shape[:2]
    picture = np.zeros((h, w, 3), np.float32)
    for y in range(h):
        for x in range(w):
            here = film[y, x, DEPTH]
            across = film[y, max(x - pen, 0), DEPTH] + film[y, min(x + pen, w - 1), DEPTH]
            down = film[max(y - pen, 0), x, DEPTH] + film[min(y + pen, h - 1), x, DEPTH]
            ink = 1 - min(max(2 * here - min(across, down) - 0.04, 0.0) * 4, 0.6)
            lit, clear = 0.1 + 0.9 * film[y, x, LIT], film[y, x, OPEN]
            for k in range(3):
                direct = film[y, x, DIRECT + k] * lit * (0.55 + 0.45 * clear)
                picture[y, x, k] = (direct + film[y, x, AMBIENT + k] * clear + film[y, x, OWN + k]) * ink
    return picture
