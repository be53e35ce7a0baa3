"""A set under construction. Lengths are metres: x to the right, y up, z away. Pieces face the camera."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from tools.art.easel import WIDTH, Frame
from tools.art.floors.studio.paint import Array, Paint, linear

Point = tuple[float, float, float]
Profile = Sequence[tuple[float, float]]
"""Pairs of radius and height, from the bottom up."""
FRONT, SKY = 1, 2
"""Layers whose outline in the picture is needed afterwards."""


@dataclass(frozen=True)
class Camera:
    """It looks straight along z, so that uprights stay upright."""

    height: float
    horizon: float
    focal: float = 1000


@dataclass(frozen=True)
class Mood:
    ambient: str
    haze: str
    exposure: float = 1
    softness: float = 0


@dataclass(frozen=True)
class Spark:
    """Something that moves: its kind, its foot in the picture, its height there, and its distance."""

    kind: str
    x: float
    y: float
    size: float
    depth: float


@dataclass
class Stage:
    camera: Camera
    mood: Mood
    paints: dict[Paint, int] = field(default_factory=dict)
    corners: list[Array] = field(default_factory=list)
    """For each triangle, three of position, normal and texture position."""
    labels: list[Array] = field(default_factory=list)
    """For each triangle, its paint, cue and layer."""
    lamps: list[list[float]] = field(default_factory=list)
    sparks: list[Spark] = field(default_factory=list)
    doors: dict[str, Frame] = field(default_factory=dict)
    spots: dict[str, Frame] = field(default_factory=dict)
    cue: int = 0
    """What is built under cue n shows only while the nth door is open, and under -n only while it is shut."""
    layer: int = 0
    _pose: Array = field(default_factory=lambda: np.eye(4))

    @contextmanager
    def at(
        self, x: float = 0, y: float = 0, z: float = 0, *, turn: float = 0, tip: float = 0, scale: float = 1
    ) -> Iterator[None]:
        """A turn of 90 degrees suits the right-hand wall. A tip of 90 lays a piece on its back."""
        (c, s), (ct, st) = ((math.cos(a), math.sin(a)) for a in map(math.radians, (turn, tip)))
        step = np.eye(4)
        step[:3, :3] = np.array([[c, 0, s], [0, 1, 0], [-s, 0, c]]) @ [[1, 0, 0], [0, ct, -st], [0, st, ct]]
        step[:3, :3] *= scale
        step[:3, 3] = x, y, z
        before, self._pose = self._pose, self._pose @ step
        yield
        self._pose = before

    @contextmanager
    def marked(self, cue: int = 0, layer: int = 0) -> Iterator[None]:
        self.cue, self.layer = cue, layer
        yield
        self.cue = self.layer = 0

    def across(self, x: float, z: float) -> float:
        """Where something at distance `z` must stand to be seen at `x` in the picture."""
        return (x - WIDTH / 2) * z / self.camera.focal

    def seen(self, point: Point) -> Point:
        """Its place in the picture, and its distance."""
        x, y, z, _ = map(float, self._pose @ (*point, 1))
        zoom = self.camera.focal / z
        return WIDTH / 2 + x * zoom, self.camera.horizon - (y - self.camera.height) * zoom, z

    def outline(self, w: float, h: float, z: float) -> Frame:
        """The frame in the picture that holds an upright panel."""
        xs, ys, _ = zip(*(self.seen((a, b, z)) for a in (-w / 2, w / 2) for b in (0, h)), strict=True)
        return round(min(xs)), round(min(ys)), round(max(xs) - min(xs)), round(max(ys) - min(ys))

    def lamp(self, point: Point, colour: str, power: float, size: float = 0.3) -> None:
        self.lamps.append([*(self._pose @ (*point, 1))[:3], *linear(colour) * power, size, self.cue])

    def spark(self, kind: str, point: Point, height: float) -> None:
        x, y, z = self.seen(point)
        size = height * float(np.linalg.norm(self._pose[:3, 0])) * self.camera.focal / z
        self.sparks.append(Spark(kind, x, y, size, z))

    def sheet(self, paint: Paint, grid: Array, normals: Array | None = None) -> None:
        """A surface through rows of points, the top row first."""
        if normals is None:
            normals = np.cross(np.gradient(grid, axis=0), np.gradient(grid, axis=1))
        along = np.linalg.norm(np.diff(grid, axis=1, prepend=grid[:, :1]), axis=2).cumsum(axis=1)
        spine = grid.mean(axis=1) if grid.shape[1] == 2 else grid[:, grid.shape[1] // 2]
        down = np.linalg.norm(np.diff(spine, axis=0, prepend=spine[:1]), axis=1).cumsum()[:, None]
        if paint.tiled:
            # Rows are centred on one another, so that a pattern stays upright on a tapering face.
            along += (along.max() - along[:, -1:]) / 2
            u, v = along * 100 / paint.size[0], down * 100 / paint.size[1]
        else:
            u, v = along / (along[:, -1:] + 1e-9), down / down[-1]
        turned = self._pose[:3, :3].T
        points = np.dstack([grid @ turned + self._pose[:3, 3], normals @ turned, *np.broadcast_arrays(u, v)])
        a, b, c, d = points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]
        triangles = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 8)
        label = self.paints.setdefault(paint, len(self.paints)), self.cue, self.layer
        self.corners.append(triangles)
        self.labels.append(np.tile(label, (len(triangles), 1)))

    def quad(self, paint: Paint, *corners: Point) -> None:
        """Top left, top right, bottom left, bottom right."""
        grid = np.array(corners, float)
        normal = np.cross(grid[3] - grid[0], grid[2] - grid[1])
        self.sheet(paint, grid.reshape(2, 2, 3), np.broadcast_to(normal, (2, 2, 3)))

    def panel(self, paint: Paint, w: float, h: float, base: Point = (0, 0, 0)) -> None:
        x, y, z = base
        self.quad(paint, *((x + a, y + b, z) for b in (h, 0) for a in (-w / 2, w / 2)))

    def level(self, paint: Paint, w: float, near: float, far: float, y: float = 0) -> None:
        self.quad(paint, *((x, y, z) for z in (far, near) for x in (-w / 2, w / 2)))

    def box(
        self, paint: Paint, size: Point, base: Point = (0, 0, 0), flare: float = 0, lid: Paint | None = None
    ) -> None:
        """`base` is the middle of its underside. Its top is wider all round by `flare`."""
        w, h, d = size
        x, y, z = base
        ring = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        low = [(x + a * w / 2, y, z + b * d / 2) for a, b in ring]
        top = [(x + a * (w / 2 + flare), y + h, z + b * (d / 2 + flare)) for a, b in ring]
        for i in range(4):
            self.quad(paint, top[i - 1], top[i], low[i - 1], low[i])
        for face in (low, top):
            self.quad(lid or paint, face[3], face[2], face[0], face[1])

    def lathe(
        self, paint: Paint, profile: Profile, base: Point = (0, 0, 0), sides: int = 18, arc: float = 360
    ) -> None:
        """Turns a profile about the upright. Less than a full arc leaves the near side open."""
        radius, height = np.array(profile, float)[::-1].T[:, :, None]
        angle = np.radians(np.linspace(-arc / 2, arc / 2, sides + 1))
        grid = np.dstack(np.broadcast_arrays(radius * np.sin(angle), height, radius * np.cos(angle)))
        out, up = -np.gradient(height, axis=0), np.gradient(radius, axis=0)
        normals = np.dstack(np.broadcast_arrays(out * np.sin(angle), up, out * np.cos(angle)))
        self.sheet(paint, grid + base, normals)

    def ball(self, paint: Paint, radius: float, centre: Point, squash: float = 1) -> None:
        angles = np.linspace(0, np.pi, 8)
        self.lathe(paint, [(radius * np.sin(a), -radius * squash * np.cos(a)) for a in angles], centre, 12)

    def tube(self, paint: Paint, path: Sequence[Point] | Array, radius: float) -> None:
        line = np.array(path, float)
        along = np.gradient(line, axis=0)
        side = np.cross(along, (0.13, 0.07, 1))
        axes = [a / np.linalg.norm(a, axis=1, keepdims=True) for a in (side, np.cross(along, side))]
        angle = np.linspace(0, 2 * np.pi, 7)[None, :, None]
        normals = axes[0][:, None] * np.cos(angle) + axes[1][:, None] * np.sin(angle)
        self.sheet(paint, line[:, None] + normals * radius, normals)
