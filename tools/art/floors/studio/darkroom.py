"""Photographs a set, and develops the light into a picture."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from tools.art.easel import HEIGHT, WIDTH, Frame
from tools.art.floors.studio import light
from tools.art.floors.studio.paint import Array
from tools.art.floors.studio.rays import World
from tools.art.floors.studio.stage import FRONT, SKY, Mood, Stage


class Negative(NamedTuple):
    light: Array
    depth: Array
    front: Array
    sky: Array


def resized(values: Array, size: tuple[int, int], how: Image.Resampling = Image.Resampling.BILINEAR) -> Array:
    if values.ndim == 3:
        return np.dstack([resized(values[..., k], size, how) for k in range(values.shape[2])])
    return np.asarray(Image.fromarray(values.astype(np.float32)).resize(size, how))


def photograph(stage: Stage, world: World, frame: Frame, pixels: float, rays: int, cue: int = 0) -> Negative:
    """Each pixel is the mean of a square of `rays` by `rays`."""
    left, top, w, h = (round(each * pixels) * rays for each in frame)
    fine, camera = pixels * rays, stage.camera
    columns, rows = np.arange(left, left + w), np.arange(top, top + h)
    xs = np.c_[((columns + 0.5) / fine - WIDTH / 2) / camera.focal, columns]
    ys = np.c_[(camera.horizon - (rows + 0.5) / fine) / camera.focal, rows]
    lamps = np.array([lamp for lamp in stage.lamps if lamp[-1] in (0, cue)], float)
    film = light.expose(world, lamps, (0.0, float(camera.height), 0.0), xs, ys, cue)
    for view in (film, film.swapaxes(0, 1)):
        light.smooth(view, max(5, round(3.4 * fine)))
    picture = np.minimum(light.combine(film, max(1, round(fine * 0.9))), 4)
    layer = film[..., light.LAYER]
    parts = picture, film[..., light.DEPTH], layer == FRONT, layer == SKY
    return Negative(*(resized(part, (w // rays, h // rays), Image.Resampling.BOX) for part in parts))


def bloom(values: Array, pixels: float) -> Array:
    """The halo that bright things throw."""
    h, w = values.shape[:2]
    bright, halo = np.maximum(values - 0.7, 0), np.zeros_like(values)
    for reach, share in ((5, 0.16), (16, 0.2), (48, 0.3)):
        small = resized(bright, (max(2, round(w / reach / pixels)), max(2, round(h / reach / pixels))))
        for axis in (0, 1):
            edged = np.moveaxis(
                np.pad(small, [(k == axis,) * 2 for k in range(3)] * np.array(1), "edge"), axis, 0
            )
            small = np.moveaxis((edged[:-2] + 2 * edged[1:-1] + edged[2:]) / 4, 0, axis)
        halo += share * resized(small, (w, h), Image.Resampling.BICUBIC)
    return halo


def develop(values: Array, frame: Frame, mood: Mood) -> Image.Image:
    left, top, w, h = frame
    x = np.linspace(left, left + w, values.shape[1], dtype=np.float32) / WIDTH - 0.5
    y = np.linspace(top, top + h, values.shape[0], dtype=np.float32)[:, None] / HEIGHT - 0.45
    vignette = 1 / (1 + 2.2 * (x * x + 1.2 * y * y) ** 1.5) ** 2
    shown = np.sqrt(1 - np.exp(-np.maximum(values, 0) * (1.3 * mood.exposure * vignette)[..., None]))
    shown += 0.35 * (shown * shown * (3 - 2 * shown) - shown)
    image = Image.fromarray((shown * 255 + 0.5).astype(np.uint8))
    return image.filter(ImageFilter.GaussianBlur(mood.softness)) if mood.softness else image
