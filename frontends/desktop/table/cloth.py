"""The bare table."""

from pokerdsl.frontends.desktop.toolkit import theme
from pokerdsl.frontends.desktop.toolkit.canvas import Canvas
from pokerdsl.frontends.desktop.toolkit.shapes import Box, Rect


def paint_cloth(canvas: Canvas, cloth: Rect, radius: float, upright: bool = False) -> None:
    """An `upright` one is a board with a narrow rim, on which each player builds something."""
    felt, rail, width = theme.CLOTHS[canvas.cloth], theme.RAILS[canvas.cloth], 12 if upright else 20
    rim = cloth.inset(-width)
    canvas.add(
        Box(rim._replace(y=rim.y + 8), "#000000b0", radius + 20, blur=22),
        Box(rim, rail.top, radius + width, rail.bottom, "#ffffff20", 1.5),
        Box(cloth.inset(-3), "#c9a24d", radius + 3, "#7a5c20"),
        Box(cloth, felt.top, radius, felt.bottom, "#00000060", 2, cloth=True),
        Box(
            cloth.inset(30), theme.CLEAR, radius - 30, edge=theme.CLEAR if upright else "#ffffff14", border=2
        ),
    )
