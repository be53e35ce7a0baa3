"""SVG drawings, and their bitmaps."""

import io
from functools import lru_cache

import resvg_py
from PIL import Image


def svg(body: str, w: float = 100, h: float = 100) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {w} {h}" width="{w}" height="{h}">{body}</svg>'
    )


@lru_cache(maxsize=64)
def rasterised(svg: str, w: int, h: int) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=svg, width=w, height=h, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")
