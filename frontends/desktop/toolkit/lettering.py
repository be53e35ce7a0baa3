"""Measures, fits and draws text."""

import io
from collections.abc import Iterator
from functools import lru_cache
from math import ceil

import font_caladea
import font_roboto
import resvg_py
from PIL import Image, ImageDraw, ImageFont

from pokerdsl.frontends.desktop.art.pips import pip
from pokerdsl.frontends.desktop.toolkit.theme import SUITS
from pokerdsl.frontends.model.wording import CARD

_FILES = {
    "regular": font_roboto.font_files["Roboto"],
    "medium": font_roboto.font_files["RobotoMedium"],
    "bold": font_roboto.font_files["RobotoBold"],
    "serif": font_caladea.font_files["CaladeaBold"],
}
_CARD_WIDTH = 1.9
_LINE_HEIGHT, _BASELINE = 1.4, 1.055
_MEASURED_AT = 200
_FINER = 3
"""Small text is drawn this much larger and reduced, so that hinting does not change its width."""


@lru_cache(maxsize=128)
def _font(face: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FILES[face], max(1, size), layout_engine=ImageFont.Layout.BASIC)


def _runs(text: str, cards: bool) -> Iterator[tuple[str, str]]:
    """Plain text with no suit, and each card's rank with its suit."""
    pieces = CARD.split(text) if cards else [text]
    for i in range(0, len(pieces), 3):
        yield pieces[i], ""
        if i + 2 < len(pieces):
            yield pieces[i + 1].replace("T", "10"), pieces[i + 2]


@lru_cache(maxsize=8192)
def _ems(text: str, face: str, cards: bool) -> float:
    font = _font(face, _MEASURED_AT)
    return sum(
        _CARD_WIDTH if suit else font.getlength(run) / _MEASURED_AT for run, suit in _runs(text, cards)
    )


def width(text: str, size: float, face: str = "regular", cards: bool = False) -> float:
    return _ems(text, face, cards) * size


def fitted(
    text: str, size: float, room: float, face: str = "regular", cards: bool = False
) -> tuple[str, float]:
    """The text and a size for it: a quarter smaller if need be, and failing that cut short."""
    if width(text, size, face, cards) <= room:
        return text, size
    size = max(size * 0.75, int(2 * room / _ems(text, face, cards)) / 2)
    text = text[: int(4 * room / size) + 2]
    while len(text) > 1 and width(text, size, face, cards) > room:
        text = text.rstrip("…")[:-1].rstrip() + "…"
    return text, size


@lru_cache(maxsize=2048)
def wrapped(
    text: str, size: float, room: float, face: str = "regular", cards: bool = False
) -> tuple[str, ...]:
    lines: list[str] = []
    used, space, longest = 0.0, width(" ", size, face), max(1, int(room / size * 1.5))
    for whole in text.split():
        fits = width(whole, size, face, cards) <= room
        for word in [whole] if fits else [whole[i : i + longest] for i in range(0, len(whole), longest)]:
            needed = width(word, size, face, cards)
            if lines and used + space + needed <= room:
                lines[-1], used = f"{lines[-1]} {word}", used + space + needed
            else:
                lines, used = [*lines, word], needed
    return tuple(lines)


@lru_cache(maxsize=64)
def rasterised(svg: str, w: int, h: int) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=svg, width=w, height=h, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def lettered(text: str, pixels: float, face: str, colour: str, deck: str) -> Image.Image:
    """The middle of its capitals is at the middle of the image."""
    finer = _FINER if pixels < 24 else 1
    em, x = pixels * finer, float(finer)
    size = (ceil(width(text, pixels, face, bool(deck))) + 3, 2 * ceil(pixels * _LINE_HEIGHT / 2))
    image = Image.new("RGBA", (size[0] * finer, size[1] * finer), colour[:7] + "00")
    draw, middle = ImageDraw.Draw(image), image.height / 2
    baseline = finer * round((middle + em * (_BASELINE - _LINE_HEIGHT / 2)) / finer)
    for run, suit in _runs(text, bool(deck)):
        if suit:
            ink, side = SUITS[deck][suit], max(1, round(em * 0.72))
            outline = (x + em * 0.04, middle - em * 0.6, x + em * (_CARD_WIDTH - 0.04), middle + em * 0.6)
            draw.rounded_rectangle(outline, em * 0.2, "#f7f5ef")
            font = _font("bold", em * (0.95 if len(run) == 1 else 0.82))
            draw.text((x + em * 0.58, baseline - em * 0.02), run, ink, font, anchor="ms")
            corner = (round(x + em * 1.03), round(middle - side / 2))
            image.alpha_composite(rasterised(pip(suit, ink), side, side), corner)
        else:
            draw.text((x, baseline), run, colour, _font(face, em), anchor="ls")
        x += em * _CARD_WIDTH if suit else _font(face, em).getlength(run)
    return image.reduce(finer)
