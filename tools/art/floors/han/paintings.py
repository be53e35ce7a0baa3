"""Paintings on silk, 200 wide and 260 tall."""

import random

from tools.art.floors import ornament as o
from tools.art.floors.ornament import block, disc, line, put, shape, tint

_INK = "#241c18"
_SILK = o.wash(200, 260, "#d9b574", "#ecd6a0", "#cfa868")
_SEAL = block(170, 228, 13, 13, "#b02418", 2) + line("M173 232h7M176 232v6M173 238h7", 1, "#f0d8a8")
CRANE = (
    line("M-8 4L-44 16M-8 2L-45 10", 1.2, _INK)
    + shape("M4 0Q2-22-20-40L-19-31L-27-33L-22-24L-30-24L-22-16L-27-13L-12 2Z", _INK)
    + shape("M6 0Q4-22-17-37Q-22-16-10 2ZM-20 4Q0-10 16-2Q4 12-20 4M4 3Q8 20-4 34Q-14 18-8 4Z", "#fffaf0")
    + line("M14-2Q24-4 34-11", 3, _INK)
    + line("M34-11l11-2", 1.3, "#8a6a20")
    + disc(2, "#d02818", 34, -12)
)


def _peaks(dice: random.Random, foot: float, tall: float, colours: tuple[str, str]) -> str:
    definition, fill = o.fade(*colours, "#e2c88c00")
    crags = []
    for x in dice.sample(range(-10, 220, 30), 6):
        h, w = tall * dice.uniform(0.45, 1), dice.uniform(24, 36)
        ridge = f"M{x - w} {foot}q{w * 0.3} {-h * 0.2} {w * 0.35} {-h * 0.55}"
        ridge += f"q{w * 0.2} {-h * 0.1} {w * 0.25} {-h * 0.3}"
        ridge += f"q{w * 0.35} {-h * 0.32} {w * 0.7} 0q{w * 0.1} {h * 0.5} {w * 0.7} {h * 0.85}"
        crags.append(shape(ridge, fill) + tint(line(f"M{x} {foot - h * 0.9}q-6 14-2 24t-7 22", 1), _INK, 0.4))
    return definition + "".join(crags)


def _mountains() -> str:
    dice = random.Random(2)
    far = _peaks(dice, 150, 110, ("#6f8f9a", "#9fb0a0")) + _peaks(dice, 205, 125, ("#174a78", "#3f8f78"))
    boat = shape("M-16 0Q0 8 18-2L12 6H-10ZM0-1V-24Q13-14 11-2Z", _INK)
    return (
        disc(19, "#cc3a22", 146, 44)
        + far
        + _peaks(dice, 275, 70, ("#123c44", "#2a6a50"))
        + put(boat, 120, 212)
    )


def _cranes() -> str:
    waves = o.repeat(
        o.repeat(
            put(
                disc(17, "#1d5670") + tint(o.ring(16, 1.2) + o.ring(11, 1) + o.ring(6, 1), "#e8dcb0"), 0, 222
            ),
            8,
            30,
        ),
        5,
        -15,
        12,
    )
    return (
        disc(52, "#c8321e", 100, 92) + put(CRANE, 78, 90, 1.35, -12) + put(CRANE, 140, 160, 0.95, -18) + waves
    )


def _plum() -> str:
    dice = random.Random(5)
    boughs = (
        ("M-5 235L48 190L62 140L110 108", 9),
        ("M110 108L128 62L172 36M62 140L40 92L56 44M48 190L118 176L176 132", 4),
    )
    buds = (
        (110, 108),
        (128, 62),
        (168, 40),
        (42, 92),
        (56, 48),
        (118, 176),
        (170, 136),
        (84, 124),
        (146, 156),
    )
    blossom = "".join(
        put(
            tint(o.around(disc(3.4, y=-4), 5), dice.choice(("#c8283c", "#e8707c"))) + disc(1.8, "#ffe080"),
            x + dice.gauss(0, 9),
            y + dice.gauss(0, 9),
        )
        for x, y in buds * 5
    )
    return disc(44, "#fbf0d0", 128, 84) + "".join(line(path, w, _INK) for path, w in boughs) + blossom


def _bamboo() -> str:
    dice = random.Random(8)
    spray = "".join(put(shape("M0 0Q6 16 0 40Q-4 16 0 0"), turn=a) for a in (-55, -20, 18, 60))
    return "".join(
        tint(
            put(o.repeat(block(-4, -38, 8, 37, corner=3), 8, 0, -39), x, 270, turn=lean)
            + "".join(
                put(spray, x + (270 - y) * lean / 57, y, 0.9, dice.uniform(-70, 70))
                for y in dice.sample(range(10, 190, 25), 3)
            ),
            colour,
        )
        for x, lean, colour in (
            (110, 9, "#9aa878"),
            (40, -3, "#7a9468"),
            (70, 7, "#1e4430"),
            (150, -5, "#2e5c3c"),
        )
    )


GROVE = tint(_bamboo(), _INK, 0.4)
MOUNTAINS, CRANES, PLUM, BAMBOO = (_SILK + draw() + _SEAL for draw in (_mountains, _cranes, _plum, _bamboo))
