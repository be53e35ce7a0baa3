"""The cells, lines and neighbours of square and hexagonal grids."""

from collections.abc import Callable
from string import ascii_lowercase

from pokerdsl.dsl.ir.program import Geometry

_Point = tuple[int, int]


def square(columns: int, rows: int) -> Geometry:
    points = [(x, y) for y in range(rows) for x in range(columns)]
    return _geometry("square", points, [lambda x, y: y, lambda x, y: x], [(0, -1), (-1, 0), (1, 0), (0, 1)])


def hexagon(side: int) -> Geometry:
    """In axial coordinates. The directions are across, down to the right and down to the left."""
    reach = range(1 - side, side)
    points = [(x, y) for y in reach for x in reach if abs(x + y) < side]
    steps = [(0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)]
    return _geometry("hex", points, [lambda x, y: y, lambda x, y: x, lambda x, y: x + y], steps)


def _geometry(
    shape: str, points: list[_Point], directions: list[Callable[[int, int], int]], steps: list[_Point]
) -> Geometry:
    number = {point: i for i, point in enumerate(points)}
    lines = tuple(
        tuple(
            tuple(number[point] for point in points if along(*point) == key)
            for key in sorted({along(*point) for point in points})
        )
        for along in directions
    )
    names = tuple(f"{ascii_lowercase[x]}{y + 1}" for y, row in enumerate(lines[0]) for x in range(len(row)))
    neighbours = tuple(
        tuple(number[x + dx, y + dy] for dx, dy in steps if (x + dx, y + dy) in number) for x, y in points
    )
    return Geometry(shape, names, lines, neighbours)
