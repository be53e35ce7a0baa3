"""Reads a place: its picture, what moves in it, its doors, and the spots where things stand."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from pokerdsl.dsl.text import Unreadable, read_text
from pokerdsl.frontends.desktop.art import assets
from pokerdsl.frontends.desktop.toolkit.shapes import Photo, Rect

WHOLE = Rect(0, 0, 1600, 900)


class Life(NamedTuple):
    frames: tuple[str, ...]
    rect: Rect
    period: float
    phase: float
    least: float


class Door(NamedTuple):
    rect: Rect
    lit: Photo | None


class Place(NamedTuple):
    picture: str
    life: tuple[Life, ...]
    doors: Mapping[str, Door]
    front: tuple[Photo, ...]
    spots: Mapping[str, Rect]


@cache
def place(name: str) -> Place:
    """A folder with a place.toml, or else a lone picture. Raises ValueError with the file and the cause."""
    path = assets.place(name)
    if path.is_file():
        return Place(picture(path), (), {}, (), {})
    try:
        return _read(path, tomllib.loads(read_text(path / "place.toml")))
    except KeyError as problem:
        raise ValueError(f"{path / 'place.toml'}: {problem} is missing") from None
    except (Unreadable, ValueError, TypeError, AttributeError, RecursionError) as problem:
        raise ValueError(f"{path / 'place.toml'}: {problem}") from None


@cache
def picture(path: Path) -> str:
    try:
        Image.open(path).close()
    except (OSError, Image.DecompressionBombError) as problem:
        raise ValueError(
            f"{path} is not a picture: {getattr(problem, 'strerror', None) or 'its format is unknown'}"
        ) from None
    return str(path)


def _read(folder: Path, data: Mapping[str, Any]) -> Place:
    def life(each: Mapping[str, Any]) -> Life:
        frames, period = tuple(picture(folder / file) for file in each["frames"]), float(each["period"])
        if not (frames and period > 0):
            raise ValueError("life needs frames, and a period above 0")
        return Life(
            frames, _rect(each["rect"]), period, float(each.get("phase", 0)), float(each.get("least", 1))
        )

    def door(each: Mapping[str, Any]) -> Door:
        lit = Photo(_rect(each["glow"]), picture(folder / each["lit"])) if "lit" in each else None
        return Door(_rect(each["rect"]), lit)

    return Place(
        picture(folder / data["picture"]),
        tuple(map(life, data.get("life", ()))),
        {name: door(each) for name, each in data.get("doors", {}).items()},
        tuple(
            Photo(_rect(each["rect"]), picture(folder / each["picture"])) for each in data.get("front", ())
        ),
        {name: _rect(each) for name, each in data.get("spots", {}).items()},
    )


def _rect(given: Iterable[Any]) -> Rect:
    if not (
        isinstance(given, list)
        and len(given) == 4
        and all(type(n) in (int, float) and abs(n) < 1e4 for n in given)
    ):
        raise ValueError(f"{given!r} is not a rectangle, which is [left, top, width, height]")
    return Rect(*given)
