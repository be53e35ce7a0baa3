"""Writes the files of a place: its picture, lit doors, front piece, spots and life."""

from itertools import combinations

import numpy as np
from PIL import Image, ImageFilter

from tools.art.easel import HEIGHT, PIXELS, WHOLE, WIDTH, Easel, Frame, render
from tools.art.floors.studio.darkroom import bloom, develop, photograph
from tools.art.floors.studio.life import animate
from tools.art.floors.studio.paint import Array
from tools.art.floors.studio.rays import assemble
from tools.art.floors.studio.stage import Stage

_GRID = 5
"""Frames are cut at multiples of this many units, which is a whole number of pixels."""


def _snapped(left: float, top: float, right: float, bottom: float) -> Frame:
    x, y = (max(0, int(each // _GRID) * _GRID) for each in (left, top))
    return (
        x,
        y,
        min(WIDTH, -int(-right // _GRID) * _GRID) - x,
        min(HEIGHT, -int(-bottom // _GRID) * _GRID) - y,
    )


def _window(frame: Frame) -> tuple[slice, slice]:
    x, y, w, h = (round(each * PIXELS) for each in frame)
    return slice(y, y + h), slice(x, x + w)


def _feather(shape: tuple[int, ...]) -> Array:
    down, across = (np.clip(np.minimum(np.arange(n), np.arange(n)[::-1]) / 60, 0, 1) for n in shape[:2])
    edge = (down[:, None] * across)[..., None]
    return edge * edge * (3 - 2 * edge)


def _overlay(shut: Array, lit: Array) -> Image.Image:
    """The thinnest film that turns one picture into the other, so that flames under it still show."""
    change = (lit - shut) * _feather(lit.shape)
    needed = np.where(change > 0, change / (256 - shut), -change / (shut + 8)).max(axis=2)
    # A smooth film in few steps, over colour as plain as the picture's, makes a far smaller file.
    film = Image.fromarray((np.clip(needed * 1.7 - 0.02, 0, 1) * 255).astype(np.uint8))
    film = film.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.GaussianBlur(5))
    alpha = np.round(np.asarray(film)[..., None] / 255 * 24) / 24
    colour = shut + change / np.maximum(alpha, 0.04)
    image = Image.fromarray(colour.clip(0, 255).astype(np.uint8))
    image = Image.composite(image, image.filter(ImageFilter.GaussianBlur(2)), film)
    image.putalpha(Image.fromarray((alpha[..., 0] * 255).astype(np.uint8)))
    return image


class _ThriftyEasel(Easel):
    """These pictures are dense with ornament, and at the usual quality would take twice the room."""

    def __init__(self, name: str, picture: Image.Image) -> None:
        super().__init__(name, picture)
        picture.save(self.folder / "picture.webp", quality=80, method=6)

    def sprite(self, name: str, drawing: str | Image.Image, frame: Frame) -> str:
        image = render(drawing, frame) if isinstance(drawing, str) else drawing
        image.save(self.folder / f"{name}.webp", quality=70, alpha_quality=75, method=5)
        return f"{name}.webp"


def _check(doors: dict[str, Frame]) -> None:
    for (one, a), (other, b) in combinations(doors.items(), 2):
        if all(a[k] < b[k] + b[k + 2] and b[k] < a[k] + a[k + 2] for k in (0, 1)):
            raise ValueError(f"The doors {one} at {a} and {other} at {b} overlap.")


def publish(name: str, stage: Stage, rays: int) -> None:
    _check(stage.doors)
    world = assemble(stage)
    negative = photograph(stage, world, WHOLE, PIXELS, rays)
    halo = bloom(negative.light, PIXELS)
    picture = develop(negative.light + halo, WHOLE, stage.mood)
    lit = {}
    for cue, (door, (x, y, w, h)) in enumerate(stage.doors.items(), 1):
        spill = h * 0.6 if y + h > stage.camera.horizon else 60
        frame = _snapped(x - 80, y - 45, x + w + 80, y + h + spill)
        window = _window(frame)
        opened = photograph(stage, world, frame, PIXELS, rays, cue).light
        glow = halo[window] + bloom(opened, PIXELS) - bloom(negative.light[window], PIXELS)
        after = np.asarray(develop(opened + glow, frame, stage.mood), float)
        lit[door] = _overlay(np.asarray(picture, float)[window], after), frame
    easel = _ThriftyEasel(name, picture)
    for door, (image, frame) in lit.items():
        easel.door(door, stage.doors[door], image, frame)
    if negative.front.any():
        ys, xs = (each / PIXELS for each in np.nonzero(negative.front))
        frame = _snapped(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)
        cutout = np.dstack([np.asarray(picture), (negative.front * 255).astype(np.uint8)])
        easel.front("podium", Image.fromarray(cutout[_window(frame)]), frame)
    for spot, rect in stage.spots.items():
        easel.spot(spot, rect)
    animate(easel, stage.sparks, negative)
    easel.finish()
