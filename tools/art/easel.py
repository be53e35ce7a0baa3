"""Renders SVG to the pictures of a place, and writes the place.toml that docs/extending.md describes."""

import io
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

import font_caladea
import font_roboto
import resvg_py
from PIL import Image

ASSETS = Path(__file__).parents[2] / "frontends/desktop/assets"
WIDTH, HEIGHT = 1600, 900
PIXELS = 1.2
"""For each unit of a place."""
Frame = tuple[float, float, float, float]
"""Left, top, width and height."""
WHOLE: Frame = (0, 0, WIDTH, HEIGHT)
_FONTS = [
    *(font_caladea.font_files[name] for name in ("Caladea", "CaladeaBold", "CaladeaItalic")),
    *(font_roboto.font_files[name] for name in ("Roboto", "RobotoBold", "RobotoBlack")),
]


def render(body: str, frame: Frame = WHOLE, pixels: float = PIXELS) -> Image.Image:
    """`body` is what goes inside an svg element. Its text may be in Caladea or Roboto."""
    x, y, w, h = frame
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {w} {h}" preserveAspectRatio="none" '
        f'width="{round(w * pixels)}" height="{round(h * pixels)}">{body}</svg>'
    )
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=_FONTS)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def save(image: Image.Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, quality=80, alpha_quality=90, method=4)


class Easel:
    """One place. Sprites are drawn in the place's coordinates, and cut to their frame."""

    def __init__(self, name: str, picture: str | Image.Image) -> None:
        self.folder = ASSETS / "places" / name
        shutil.rmtree(self.folder, ignore_errors=True)
        image = render(picture) if isinstance(picture, str) else picture
        save(image.convert("RGB"), self.folder / "picture.webp")
        self._tables: list[str] = ['picture = "picture.webp"']
        self._spots: list[str] = []

    def sprite(self, name: str, drawing: str | Image.Image, frame: Frame) -> str:
        """Gives the name of its file."""
        save(render(drawing, frame) if isinstance(drawing, str) else drawing, self.folder / f"{name}.webp")
        return f"{name}.webp"

    def door(self, name: str, rect: Frame, lit: str | Image.Image, glow: Frame) -> None:
        """A click in `rect` opens it. Under the mouse `lit` fades in, and fills `glow`."""
        self._table(f"[doors.{name}]", rect=rect, lit=self.sprite(f"{name}_lit", lit, glow), glow=glow)

    def flip_book(self, files: Sequence[str], rect: Frame, period: float, phase: float = 0) -> None:
        """Shows the files in turn, once in `period` seconds. `phase` is how far through it starts, from 0 to 1."""
        self._table("[[life]]", frames=files, rect=rect, period=period, phase=phase)

    def pulse(self, file: str, rect: Frame, period: float, least: float, phase: float = 0) -> None:
        """Fades, a little unevenly, between `least` and 1."""
        self._table("[[life]]", frames=[file], rect=rect, period=period, phase=phase, least=least)

    def front(self, name: str, drawing: str | Image.Image, rect: Frame) -> None:
        """Stands before the people and things that the game puts in the place."""
        self._table("[[front]]", picture=self.sprite(name, drawing, rect), rect=rect)

    def spot(self, name: str, rect: Frame) -> None:
        """Where the game puts something."""
        self._spots.append(f"{name} = {_value(rect)}")

    def finish(self) -> None:
        spots = ["\n".join(["[spots]", *self._spots])] if self._spots else []
        (self.folder / "place.toml").write_text("\n\n".join([*self._tables, *spots]) + "\n", encoding="utf-8")

    def _table(self, heading: str, **values: object) -> None:
        self._tables.append(
            "\n".join([heading, *(f"{key} = {_value(each)}" for key, each in values.items())])
        )


def _value(value: object) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(round(value, 2) if isinstance(value, float) else value)
