"""What a surface looks like: a drawing in centimetres, and how it takes the light."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from tools.art.easel import render

Array = NDArray[Any]


@dataclass(frozen=True)
class Paint:
    ground: str = "none"
    """The colour under the drawing. Where there is neither, the surface is cut away."""
    drawing: str = ""
    size: tuple[float, float] = (100, 100)
    tiled: bool = False
    """Repeats at its own size. Otherwise it is stretched to fit."""
    detail: float = 1.5
    """Pixels for each centimetre."""
    mottle: float = 0.05
    veins: float = 0
    shine: float = 0.1
    metal: float = 0
    mirror: float = 0
    glow: float = 0


def linear(colour: str) -> Array:
    return (np.array(ImageColor.getrgb(colour)[:3], np.float32) / 255) ** 2


def clouds(shape: tuple[int, ...], roughness: float, seed: int) -> Array:
    """Noise of unit spread that tiles."""
    spectrum = np.fft.rfft2(np.random.default_rng(seed).standard_normal(shape).astype(np.float32))
    pitch = np.hypot(np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1]))
    pitch[0, 0] = np.inf
    noise = np.fft.irfft2(spectrum / (pitch + 0.003) ** roughness, shape)
    return noise / noise.std()


@cache
def texels(paint: Paint) -> Array:
    w, h = paint.size
    body = f'<rect x="-2" y="-2" width="{w + 4}" height="{h + 4}" fill="{paint.ground}"/>{paint.drawing}'
    image = np.array(render(body, (0, 0, w, h), paint.detail), np.float32)
    shape = image.shape[:2]
    tone = 1 + paint.mottle * clouds(shape, 0.9, 1) if paint.mottle else np.ones(shape)
    image[..., :3] *= tone[..., None]
    if paint.veins:
        vein = np.exp(-np.abs(clouds(shape, 2.0, 2)) * 14) * np.clip(0.6 + 0.4 * clouds(shape, 2, 3), 0, 1)
        image[..., :3] += (vein * paint.veins)[..., None] * (np.array([150, 135, 118]) - image[..., :3])
    return image.clip(0, 255).astype(np.uint8)
