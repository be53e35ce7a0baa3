"""Finds what a ray meets, through a tree of boxes."""

from typing import NamedTuple

import numpy as np
from numba import njit

from tools.art.floors.studio.paint import Array, linear, texels
from tools.art.floors.studio.stage import Stage

kernel = njit(cache=True, fastmath=True, error_model="numpy")
# Counting references to the arrays would cost more than the tracing does.
inner = njit(cache=True, fastmath=True, error_model="numpy", _nrt=False)
Vector = tuple[float, float, float]


class World(NamedTuple):
    boxes: Array
    links: Array
    """The first child and 0, or the first triangle and their number."""
    edges: Array
    corners: Array
    labels: Array
    atlas: Array
    pages: Array
    """For each paint: its start in the atlas, width, height, whether it has holes, and whether it is tiled."""
    finishes: Array
    air: Array
    stack: Array


def assemble(stage: Stage) -> World:
    corners, labels = np.concatenate(stage.corners).astype(np.float32), np.concatenate(stage.labels)
    points = corners[:, :, :3]
    boxes, links, order = _grow(np.hstack([points.min(axis=1) - 1e-4, points.max(axis=1) + 1e-4]))
    points = points[order]
    images = [texels(paint) for paint in stage.paints]
    starts = np.cumsum([0, *(image.size // 4 for image in images)])
    pages = [
        (start, image.shape[1], image.shape[0], image[..., 3].min() < 128, paint.tiled)
        for start, image, paint in zip(starts, images, stage.paints, strict=False)
    ]
    return World(
        boxes,
        links,
        np.hstack([points[:, 0], points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]]),
        corners[order],
        labels[order],
        np.concatenate([image.reshape(-1, 4) for image in images]),
        np.array(pages, np.int64),
        np.array([(p.shine, p.metal, p.mirror, p.glow) for p in stage.paints], float),
        np.array([linear(stage.mood.ambient), linear(stage.mood.haze)], float),
        np.zeros(256, np.int64),
    )


@kernel
def _sweep(bounds: Array, members: Array) -> Array:
    """The cost of a box round the first one, two, three... of `members`."""
    costs, box = np.empty(len(members)), bounds[members[0]].copy()
    for i in range(len(members)):
        for k in range(3):
            box[k] = min(box[k], bounds[members[i], k])
            box[k + 3] = max(box[k + 3], bounds[members[i], k + 3])
        w, h, d = box[3] - box[0], box[4] - box[1], box[5] - box[2]
        costs[i] = (w * h + h * d + d * w) * (i + 1)
    return costs


@kernel
def _grow(bounds: Array) -> tuple[Array, Array, Array]:
    n = len(bounds)
    order, boxes, links = np.arange(n), np.empty((2 * n, 6), np.float32), np.zeros((2 * n, 2), np.int32)
    links[0, 1], node, used = n, 0, 1
    while node < used:
        first, count = links[node, 0], links[node, 1]
        members = order[first : first + count].copy()
        for k in range(3):
            boxes[node, k], boxes[node, k + 3] = bounds[members, k].min(), bounds[members, k + 3].max()
        if count > 4:
            best, cut = 1e30, 1
            for k in range(3):
                ranked = members[np.argsort(bounds[members, k] + bounds[members, k + 3])]
                left, right = _sweep(bounds, ranked), _sweep(bounds, ranked[::-1].copy())
                before = best
                for i in range(1, count):
                    if left[i - 1] + right[count - i - 1] < best:
                        best, cut = left[i - 1] + right[count - i - 1], i
                if best < before:
                    for i in range(count):
                        order[first + i] = ranked[i]
            links[used, 0], links[used, 1] = first, cut
            links[used + 1, 0], links[used + 1, 1] = first + cut, count - cut
            links[node, 0], links[node, 1] = used, 0
            used += 2
        node += 1
    return boxes[:used], links[:used], order


@inner
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inner
def step(a: Vector, b: Vector, t: float) -> Vector:
    return a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t


@inner
def unit(a: Vector) -> Vector:
    return step((0.0, 0.0, 0.0), a, 1 / np.sqrt(dot(a, a) + 1e-20))


@inner
def row(table: Array, i: int, k: int) -> Vector:
    return np.float64(table[i, k]), np.float64(table[i, k + 1]), np.float64(table[i, k + 2])


@inner
def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inner
def blend(corners: Array, i: int, k: int, u: float, v: float) -> float:
    return corners[i, 0, k] * (1 - u - v) + corners[i, 1, k] * u + corners[i, 2, k] * v


@inner
def texel(world: World, i: int, u: float, v: float) -> tuple[Vector, float]:
    """The colour in linear light, and the opacity."""
    paint = world.labels[i, 0]
    start, w, h = world.pages[paint, 0], world.pages[paint, 1], world.pages[paint, 2]
    s, t = blend(world.corners, i, 6, u, v), blend(world.corners, i, 7, u, v)
    if world.pages[paint, 4]:
        s, t = s - np.floor(s), t - np.floor(t)
    x, y = min(max(s, 0.0), 0.9999) * (w - 1), min(max(t, 0.0), 0.9999) * (h - 1)
    colour, alpha = (0.0, 0.0, 0.0), 0.0
    for down in range(2):
        for right in range(2):
            at = start + (int(y) + down) * w + int(x) + right
            share = abs(1 - right - x + int(x)) * abs(1 - down - y + int(y)) * world.atlas[at, 3] / 255
            colour, alpha = step(colour, row(world.atlas, at, 0), share / 255), alpha + share
    norm = 1 / (alpha * alpha + 1e-9)
    return (colour[0] ** 2 * norm, colour[1] ** 2 * norm, colour[2] ** 2 * norm), alpha


@inner
def _entry(boxes: Array, node: int, origin: Vector, inverse: Vector, far: float) -> float:
    near = 0.0
    for k in range(3):
        a, b = (boxes[node, k] - origin[k]) * inverse[k], (boxes[node, k + 3] - origin[k]) * inverse[k]
        near, far = max(near, min(a, b)), min(far, max(a, b))
    return near if near <= far else -1.0


@inner
def cast(
    world: World, origin: Vector, way: Vector, far: float, cue: int, shadow: bool
) -> tuple[int, float, float, float]:
    """The triangle met (or -1), its distance, and the place on it. What glows brightly casts no shadow."""
    inverse = 1 / (way[0] + 1e-12), 1 / (way[1] + 1e-12), 1 / (way[2] + 1e-12)
    found, at_u, at_v, top = -1, 0.0, 0.0, 1
    world.stack[0] = 0
    while top:
        top -= 1
        first, count = world.links[world.stack[top], 0], world.links[world.stack[top], 1]
        if count == 0:
            a = _entry(world.boxes, first, origin, inverse, far)
            b = _entry(world.boxes, first + 1, origin, inverse, far)
            if max(a, b) >= 0:
                world.stack[top], top = first + (b > a), top + 1
            if min(a, b) >= 0:
                world.stack[top], top = first + (b <= a), top + 1
        for i in range(first, first + count):
            e1, e2 = row(world.edges, i, 3), row(world.edges, i, 6)
            p, offset = _cross(way, e2), step(origin, row(world.edges, i, 0), -1.0)
            det = dot(e1, p)
            if abs(det) < 1e-12:
                continue
            q = _cross(offset, e1)
            u, v, t = dot(offset, p) / det, dot(way, q) / det, dot(e2, q) / det
            if u < -1e-5 or v < -1e-5 or u + v > 1.00001 or t < 1e-3 or t >= far:
                continue
            paint, when = world.labels[i, 0], world.labels[i, 1]
            if (when > 0 and when != cue) or (when < 0 and when == -cue):
                continue
            if shadow and world.finishes[paint, 3] >= 1:
                continue
            if world.pages[paint, 3] and texel(world, i, u, v)[1] < 0.5:
                continue
            found, far, at_u, at_v = i, t, u, v
            if shadow:
                return found, far, at_u, at_v
    return found, far, at_u, at_v
