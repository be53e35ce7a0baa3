"""Perspective, the finish that every room is given, and the life that is laid over it."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from tools.art.easel import HEIGHT, WIDTH, Easel
from tools.art.markup import Part, Point, join, radial, render
from tools.art.rooms.ornament import bulb, sparkle
from tools.art.rooms.pen import at, glow, rect


@dataclass(frozen=True)
class Eye:
    """The vanishing point. A thing at distance 1 is drawn where and as large as it is given."""

    x: float
    y: float

    def point(self, x: float, y: float, distance: float) -> Point:
        return self.x + (x - self.x) / distance, self.y + (y - self.y) / distance

    def far(self, distance: float, *parts: Part) -> str:
        return at(*self.point(0, 0, distance), *parts, s=1 / distance)

    def strip(self, a: Point, b: Point, near: float, far: float) -> list[Point]:
        """The edge from a to b, swept away from the eye."""
        return [self.point(*a, near), self.point(*b, near), self.point(*b, far), self.point(*a, far)]


def develop(body: str, bloom: float = 0.45) -> Image.Image:
    """With a vignette, bloom round the lights, and enough grain to hide the banding of dark gradients."""
    vignette = rect(0, 0, WIDTH, HEIGHT, radial("#05020800@.55 #050208a8", r=0.75))
    image = render(body + vignette).convert("RGB")
    lights = image.point(lambda level: max(0, level - 165) * 255 // 90).reduce(4)
    for radius in (2, 11):
        halo = lights.filter(ImageFilter.GaussianBlur(radius)).resize(image.size, Image.Resampling.BILINEAR)
        image = ImageChops.screen(image, halo.point(lambda level: round(level * bloom)))
    grain = np.random.default_rng(1).normal(0, 1.8, (image.height, image.width, 1))
    return Image.fromarray(np.clip(np.asarray(image) + grain, 0, 255).astype(np.uint8))


def chase(easel: Easel, name: str, points: list[Point], r: float, period: float = 0.9) -> None:
    """A light with a fading tail runs along the bulbs."""
    tail = (1, 0, 0, 0.25, 0.55, 0.85)
    xs, ys = zip(*points, strict=True)
    left, top = (min(xs) - 4 * r) // 5 * 5, (min(ys) - 4 * r) // 5 * 5
    frame = (left, top, (max(xs) + 4 * r - left) // 5 * 5 + 5, (max(ys) + 4 * r - top) // 5 * 5 + 5)
    files = []
    for step in range(len(tail)):
        lit = join(bulb(x, y, r, tail[(i - step) % len(tail)]) for i, (x, y) in enumerate(points))
        files.append(easel.sprite(f"{name}{step}", render(lit, frame, 1), frame))
    easel.flip_book(files, frame, period)


def breathe(easel: Easel, name: str, colour: str, lamps: list[tuple[float, float, float]]) -> None:
    """Each lamp is an x, a y and the radius of its glow."""
    frame = (-64, -64, 128, 128)
    file = easel.sprite(name, render(glow(0, 0, 64, colour, 0.42), frame), frame)
    for i, (x, y, r) in enumerate(lamps):
        easel.pulse(file, (x - r, y - r, 2 * r, 2 * r), 2.6 + 0.45 * (i % 4), 0.3, i * 0.37 % 1)


def glint(easel: Easel, points: list[Point]) -> None:
    frame = (-30, -30, 60, 60)
    files = [
        easel.sprite(f"glint{i}", render(at(0, 0, sparkle(0, 0, r), turn=9 * i) if r else "", frame), frame)
        for i, r in enumerate((0, 9, 19, 28, 21, 11))
    ]
    for i, (x, y) in enumerate(points):
        easel.flip_book(files + files[:1] * 30, (x - 30, y - 30, 60, 60), 3.1 + 0.3 * (i % 3), i * 0.29 % 1)
