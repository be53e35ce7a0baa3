"""A short list of things to do, over whatever was on the screen."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pokerdsl.frontends.desktop.toolkit import widgets
from pokerdsl.frontends.desktop.toolkit.canvas import Act, Canvas
from pokerdsl.frontends.desktop.toolkit.desk import Desk, Screen

Item = tuple[str, Act | None]
"""Its label, and what it does unless it is greyed out."""


class ListMenu(Screen):
    see_through = True

    def __init__(self, desk: Desk, title: str, items: Sequence[Item]) -> None:
        self._desk, self._title, self._items = desk, title, items

    def paint(self, canvas: Canvas) -> None:
        rows = ceil(len(self._items) / 2)
        body, footer = widgets.dialog(canvas, self._title, 580, 144 + 56 * rows)
        for (label, act), cell in zip(self._items, body.tiles(2, rows, 10), strict=False):
            widgets.button(canvas, label, cell, label, act and partial(self._choose, act))
        widgets.buttons(canvas, footer, ("back", "Back", partial(self._desk.close, self), "escape"))

    def _choose(self, act: Act) -> None:
        self._desk.close(self)
        act()
