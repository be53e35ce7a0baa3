"""What moves. Each drawing is a function of the time through its loop, from 0 to 1."""

import math
from collections.abc import Callable, Iterable
from random import Random

from tools.art.easel import Easel, Frame
from tools.art.markup import join, render, through
from tools.art.scenes import brush as b
from tools.art.scenes import light

Moment = Callable[[float], str]
SQUARE: Frame = (0, 0, 100, 100)


def still(easel: Easel, name: str, drawing: str, frame: Frame, pixels: float) -> str:
    image = render(drawing, frame, pixels)
    # WebP keeps alpha without loss, so fewer levels of it make a much smaller file.
    image.putalpha(image.getchannel("A").point(lambda a: a if a < 24 else min(255, (a + 2) // 4 * 4)))
    return easel.sprite(name, image, frame)


def loop(easel: Easel, name: str, moment: Moment, frame: Frame, pixels: float, count: int = 10) -> list[str]:
    return [still(easel, f"{name}{i}", moment(i / count), frame, pixels) for i in range(count)]


def play(easel: Easel, files: list[str], rects: Iterable[Frame], period: float) -> None:
    """The same flip-book in several places, out of step."""
    for i, rect in enumerate(rects):
        easel.flip_book(files, rect, period * (1 + i % 3 * 0.07), i * 0.37 % 1)


def _pulses(
    easel: Easel, file: str, places: Iterable[tuple[float, ...]], period: float, least: float
) -> None:
    for i, (x, y, r) in enumerate(places):
        easel.pulse(file, (x - r, y - r, 2 * r, 2 * r), period * (1 + i % 4 * 0.17), least, i * 0.37 % 1)


def flicker(easel: Easel, places: Iterable[tuple[float, ...]], colour: str = "#ffa63c") -> None:
    """Pools of unsteady light, each an x, a y and a radius."""
    _pulses(
        easel, still(easel, "flicker", light.haze(50, 50, 50, 50, colour, 0.35), SQUARE, 1), places, 1.1, 0.3
    )


def twinkle(easel: Easel, places: Iterable[tuple[float, ...]]) -> None:
    star = light.haze(50, 50, 34, 34, "#ffeec8", 0.8) + b.shape(
        "M50 0Q52 48 100 50Q52 52 50 100Q48 52 0 50Q48 48 50 0", "#fffbe8"
    )
    _pulses(easel, still(easel, "twinkle", star, SQUARE, 0.64), places, 2.3, 0)


def _tongue(x: float, width: float, height: float, time: float, fill: str) -> str:
    height *= 0.86 + 0.14 * math.sin(math.tau * time + x)
    left, right = [], []
    for up in (step / 16 for step in range(17)):
        middle = 50 + (x - 50) * (1 - 0.3 * up) + 7 * up * math.sin(math.tau * (up * 1.1 - time))
        half = width * min(1, 0.35 + up * 5) ** 0.5 * (1 - up) ** 0.95
        left.append((middle - half, 96 - height * up))
        right.append((middle + half, 96 - height * up))
    return b.shape(through(left + right[::-1]), fill)


def fire(time: float) -> str:
    """Fills SQUARE."""
    chance = Random(3)
    parts = []
    for size, colours in ((1, "#d8280a90 #ff6a14"), (0.76, "#ff7a18 #ffb52e"), (0.48, "#ffc93c #fff8d0")):
        for off in (-3, 3, -2, 2, -1, 1, 0):
            height = size * (90 - abs(off) * 13) * chance.uniform(0.8, 1)
            parts.append(
                _tongue(
                    50 + off * 10 * size**0.6, 13 * size**0.5, height, time + chance.random(), b.down(colours)
                )
            )
    for _ in range(8):
        up = (time + chance.random()) % 1
        parts.append(
            b.disc(chance.uniform(22, 78) + 4 * math.sin(up * 7), 55 - 53 * up, 1.1 * (1 - up), "#ffd878")
        )
    return light.blurred(0.6, parts)


def flames(easel: Easel, fires: Iterable[Frame], pixels: float = 1.2) -> None:
    """Each fire is the x and y of its foot, its width and its height."""
    rects = [(x - w / 2, y - h * 0.95, w, h) for x, y, w, h in fires]
    play(easel, loop(easel, "fire", fire, SQUARE, pixels), rects, 0.8)


def steam(time: float) -> str:
    """Rises from the bottom centre of SQUARE."""
    chance = Random(2)
    puffs = []
    for i in range(16):
        up = (time + i / 16) % 1
        x, r = 50 + chance.uniform(-20, 20) * up, 5 + 27 * up**0.7
        puffs.append(light.haze(x, 97 - 68 * up, r, r * 1.1, "#f2ece8", 0.8 * (1 - up) ** 0.6))
    return join(puffs)


def falling(frame: Frame, drop: float, count: int, piece: Callable[[int, float], str]) -> Moment:
    """In a loop each piece falls by `drop`, into the place of the next. `piece` takes a number and an angle."""
    _, _, width, height = frame

    def moment(time: float) -> str:
        chance = Random(8)
        parts = []
        for i in range(count):
            x, start, sway = chance.uniform(30, width - 30), chance.random(), chance.uniform(0, 360)
            for row in range(math.ceil(height / drop)):
                y = (row + (start + time) % 1) * drop
                size = min(1, y / 30, (height - y) / 50)
                if size > 0:
                    parts.append(b.put(x + 22 * math.sin(y / 53 + sway), y, size, piece(i, sway + y * 2.1)))
        return join(parts)

    return moment


def firework(colour: str) -> Moment:
    """Bursts and fades within SQUARE."""

    def moment(time: float) -> str:
        chance = Random(5)
        spread = 1 - (0.92 - time * 0.92) ** 3
        parts = [light.haze(50, 47, 46, 46, colour, 0.6 * (1 - time) ** 3)]
        for i in range(44):
            reach = (44, 31, 40, 19)[i % 4] * spread * chance.uniform(0.88, 1)
            trail = [
                b.polar(50, 46 + 8 * (time * s) ** 2, reach * s, i * 360 / 44)
                for s in (0.5 + 0.4 * time, 0.92, 1)
            ]
            parts += [b.line(through(trail), colour, 0.9), b.disc(*trail[-1], 0.85, "#fffbe8")]
        return b.faded(max(0, min(1, (0.9 - time) * 2.6)), parts)

    return moment
