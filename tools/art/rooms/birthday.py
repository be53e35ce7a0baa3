"""What the vault holds near a birthday."""

import random

from tools.art.markup import join, radial
from tools.art.rooms.ornament import (
    GILT,
    GLARE,
    GOLD,
    GOLD_ROD,
    ROUNDING,
    RUBY,
    SUITS,
    crest,
    rays,
    sparkle,
    suit,
)
from tools.art.rooms.pen import (
    across,
    around,
    at,
    ball,
    clip,
    disc,
    drum,
    glow,
    line,
    path,
    plump,
    polar,
    rect,
    text,
)


def _tier(y: float, r: float, h: float) -> str:
    chance, ry = random.Random(r), r * 0.22
    drips = (
        line(f"M{320 + dx} {y + dy * 0.22}v{chance.uniform(12, 46)}", "#4a2010", 19)
        for dx, dy in (polar(0, 0, r - 8, a) for a in range(4, 180, 8))
    )
    pearls = (
        disc(320 + dx, y + h + dy * 0.22 - 4, 12, ball("#ffffff #f6e2c8@.5 #b89878"))
        for dx, dy in (polar(0, 0, r, a) for a in range(0, 181, round(1150 / r)))
    )
    suits = (
        suit(name, 320 + dx, y + h * 0.64 + dy * 0.22, 30, GOLD)
        for name, (dx, dy) in zip(
            [*SUITS, "spade"], (polar(0, 0, r, a) for a in range(38, 143, 26)), strict=True
        )
    )
    icing = join(drips, drum(320, y, r + 2, ry, 12, "#4a2010", radial("#8a4824 #4a2010", 0.35, 0.5, 0.7)))
    return join(
        drum(320, y, r, ry, h, across("#d0708c #ffd6de@.28 #f6a0b6@.6 #a8486a")),
        suits,
        plump(3, icing, light=0.4),
        pearls,
    )


def _berries(y: float, r: float, degrees: range) -> str:
    berry = join(
        plump(3, path("M-22 4Q-26 -14 0 -22Q26 -14 22 4Q0 14 -22 4Z", "#fff6e6"), dark=0.3),
        disc(0, -24, 15, RUBY),
        line("M0 -37q2 -14 11 -18", "#4a7a20", 3),
    )
    return join(
        at(320 + dx, y + dy * 0.22, berry)
        for dx, dy in sorted((polar(0, 0, r, a) for a in degrees), key=lambda point: point[1])
    )


def cake() -> str:
    candle = join(
        rect(-7, -100, 14, 100, "#fff", 3),
        (path(f"M-7 {-10 - 20 * i}l14 -9v-9l-14 9Z", "#2aa0d0") for i in range(5)),
        rect(-7, -100, 14, 100, ROUNDING, 3),
        line("M0 -100v-12", "#222", 2.5),
        glow(0, -128, 36, "#ffc040", 0.7),
        path(
            "M0 -106C-22 -114 -6 -140 2 -160C8 -138 22 -114 0 -106Z",
            radial("#ffffff #ffe060@.5 #ff7a1c", 0.5, 0.75, 0.7),
        ),
    )
    return join(
        drum(320, 616, 130, 20, 8, GOLD_ROD, GOLD),
        path("M270 560Q300 600 250 618Q320 636 390 618Q340 600 370 560Z", GOLD_ROD),
        drum(320, 512, 285, 62, 10, GOLD_ROD, GOLD),
        _tier(378, 232, 128),
        _berries(378, 200, range(-20, 201, 220)),
        _tier(238, 152, 122),
        _berries(384, 206, range(10, 171, 32)),
        (at(320 + 54 * i, 240 + (12 if i % 2 else -4), candle) for i in range(-2, 3)),
    )


def birthday_chip() -> str:
    face = join(
        disc(0, 0, 300, ball("#4a4a5c #15151c@.6 #08080c")),
        around(
            8,
            path("M-46 -296Q0 -304 46 -296L37 -232Q0 -238 -37 -232Z", "#f6eedb"),
            rect(-11, -299, 22, 63, "#d8306a"),
        ),
        (at(0, 0, suit(name, 0, -264, 40, GILT), turn=22.5 + 45 * i) for i, name in enumerate([*SUITS] * 2)),
    )
    return at(
        310,
        320,
        disc(18, 8, 300, "#0a0a10"),
        clip(disc(18, 8, 300, "#000"), at(18, 8, around(8, rect(-44, -304, 88, 44, "#a8a08c")))),
        plump(7, face),
        disc(
            0,
            0,
            216,
            "none",
            GILT,
            6,
        ),
        disc(0, 0, 194, radial("#fffdf4 #eadbb6"), GOLD, 18),
        rays(0, 0, 184, 28, "#d9a23a26"),
        crest(0, -108, 52),
        text("$100", 0, 58, 142, "#17141c"),
        text("HAPPY BIRTHDAY", 0, 108, 29, "#b81c54", spacing=2),
        suit("diamond", 0, 146, 30, GILT),
        disc(0, 0, 300, GLARE),
        sparkle(-150, -128, 54),
    )
