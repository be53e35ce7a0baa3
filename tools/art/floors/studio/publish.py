"""Writes the files of a place: its picture, lit doors, front piece, spots and life."""

from itertools import combinations

import numpy as np
from PIL import Image

from tools.art.easel import HEIGHT, PIXELS, WHOLE, WIDTH, Easel, Frame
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
    alpha = np.clip(np.round(needed * 1.5 * 48) / 48, 0, 1)[..., None]
    colour = shut + change / np.maximum(alpha, 0.02)
    return Image.fromarray(np.dstack([colour, alpha * 255]).clip(0, 255).round().astype(np.uint8))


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
        spill = h * 0.75 if y + h > stage.camera.horizon else 60
        frame = _snapped(x - 95, y - 60, x + w + 95, y + h + spill)
        window = _window(frame)
        opened = photograph(stage, world, frame, PIXELS, rays, cue).light
        glow = halo[window] + bloom(opened, PIXELS) - bloom(negative.light[window], PIXELS)
        after = np.asarray(develop(opened + glow, frame, stage.mood), float)
        lit[door] = _overlay(np.asarray(picture, float)[window], after), frame
    easel = Easel(name, picture)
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
