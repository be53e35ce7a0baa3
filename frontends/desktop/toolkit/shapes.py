"""What can be drawn. Lengths are in units of which a window has at least 1280 by 800, and y runs down."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> Rect:
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def centre(self) -> Point:
        return self.cx, self.cy

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, x: float, y: float | None = None) -> Rect:
        return Rect.around(*self.centre, self.w - 2 * x, self.h - 2 * (x if y is None else y))

    def cut_top(self, h: float, gap: float = 0) -> tuple[Rect, Rect]:
        """A strip, and what is left."""
        return self._replace(h=h), self._replace(y=self.y + h + gap, h=self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple[Rect, Rect]:
        return self._replace(y=self.bottom - h, h=h), self._replace(h=self.h - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> tuple[Rect, Rect]:
        return self._replace(w=w), self._replace(x=self.x + w + gap, w=self.w - w - gap)

    def cut_right(self, w: float, gap: float = 0) -> tuple[Rect, Rect]:
        return self._replace(x=self.right - w, w=w), self._replace(w=self.w - w - gap)

    def columns(self, count: int, gap: float = 0) -> list[Rect]:
        w = (self.w + gap) / max(1, count)
        return [self._replace(x=self.x + i * w, w=w - gap) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list[Rect]:
        h = (self.h + gap) / max(1, count)
        return [self._replace(y=self.y + i * h, h=h - gap) for i in range(count)]

    def tiles(self, columns: int, rows: int, gap: float = 0) -> list[Rect]:
        return [tile for row in self.rows(rows, gap) for tile in row.columns(columns, gap)]


class Box(NamedTuple):
    """A rounded rectangle. Colours are `#rrggbb` or `#rrggbbaa`."""

    rect: Rect
    colour: str
    radius: float = 0
    shade: str = ""
    """The colour at the bottom, or at the rim of cloth."""
    edge: str = ""
    border: float = 1
    blur: float = 0
    cloth: bool = False


class Picture(NamedTuple):
    rect: Rect
    svg: str
    tint: str = "#ffffff"


class Words(NamedTuple):
    """One line, whose middle is at `y`."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    face: str = "regular"
    align: float = 0
    """How much of it lies to the left of `x`."""
    deck: str = ""
    """If given, the names of cards are drawn as little cards of this deck."""


Part = Box | Picture | Words


class Figure(NamedTuple):
    """Parts that move as one. A figure with a key glides from where the last with that key was."""

    parts: tuple[Part, ...]
    x: float = 0
    y: float = 0
    key: Hashable = None
    size: float = 1
    """When this changes, the figure grows or shrinks to it."""
    angle: float = 0
    opacity: float = 1
    origin: Point | None = None
    """Where it comes from when it is new."""
    side: Hashable = None
    """When this changes, the figure turns over."""
