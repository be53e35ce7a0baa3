"""The continents, in any projection."""

import tomllib
from collections.abc import Callable
from pathlib import Path

from tools.art.markup import Point, join, through
from tools.art.scenes import brush as b

Projection = Callable[[float, float], Point]
_EARTH = tomllib.loads(Path(__file__).with_name("continents.toml").read_text(encoding="utf-8"))


def coasts(project: Projection) -> dict[str, str]:
    outlines = {name: b.pairs(numbers) for name, numbers in _EARTH["land"].items()}
    return {
        name: through(project(*p) for p in b.smooth([*each, each[0]], 3)) + "Z"
        for name, each in outlines.items()
    }


def mountains(project: Projection, size: float) -> str:
    peak = b.shape("M-7 3 0 -7 7 3", "#f4e4b8", "#5c3818", 0.8) + b.shape("M0 -7 7 3H1Z", "#7c5028")
    places = [project(*p) for numbers in _EARTH["ranges"].values() for p in b.smooth(b.pairs(numbers), 3)]
    return join(
        b.put(x + i % 3 * 3, y, size, peak) for i, (x, y) in enumerate(sorted(places, key=lambda p: p[1]))
    )


def graticule(project: Projection) -> str:
    meridians = (through(project(lon, lat) for lat in range(-90, 91, 5)) for lon in range(-180, 181, 20))
    parallels = (through(project(lon, lat) for lon in range(-180, 181, 5)) for lat in range(-80, 81, 20))
    return join(meridians, parallels)
