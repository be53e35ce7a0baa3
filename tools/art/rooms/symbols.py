"""The symbols on the reels, each within 100 of the origin."""

from tools.art.markup import join, radial
from tools.art.rooms.ornament import GOLD, GOLD_BALL, RUBY, rays, sparkle, wreath
from tools.art.rooms.pen import (
    HEAVY,
    across,
    at,
    ball,
    disc,
    down,
    line,
    oval,
    path,
    plump,
    polar,
    poly,
    rect,
    shine,
    text,
)


def leaf(x: float, y: float, turn: float, s: float = 1) -> str:
    blade = path("M0 0Q30 -34 76 -6Q40 28 0 0Z", down("#8fdc4a #1c7a2a"), "#0e3d16", 3.5)
    return at(x, y, blade, line("M6 0Q36 -8 64 -6", "#0e4d1a", 2), turn=turn, s=s)


def _gleam(x: float, y: float, r: float) -> str:
    return at(x, y, oval(0, 0, r, r * 0.55, down("#fffffff0 #ffffff50")), turn=-38)


def cherry() -> str:
    fruit = path("M0 -36C26 -56 52 -26 45 6C38 52 -38 52 -45 6C-52 -26 -26 -56 0 -36Z", RUBY, "#40030f", 4)
    fruit += _gleam(-21, -17, 14) + line("M8 32Q28 27 35 8", "#ff7a70a0", 4)
    stalks = "M-44 10Q-34 -46 16 -84Q44 -40 44 22"
    return join(
        at(-46, 40, fruit),
        at(44, 52, fruit),
        line(stalks, "#1e3a10", 11),
        line(stalks, "#7cb238", 5),
        leaf(16, -82, 10),
        leaf(14, -84, 172, 0.8),
    )


def lemon() -> str:
    peel = path(
        "M-98 0Q-96 -12 -82 -18C-56 -80 56 -80 82 -18Q98 -12 100 0Q98 12 82 18C56 80 -56 80 -82 18Q-96 12 -98 0Z",
        ball("#fffcc8 #ffe02a@.35 #e8a400@.8 #a86400"),
        "#6a4000",
        4,
    )
    pores = (disc(*polar(8, -4, 34 + i * 7 % 22, i * 9), 1.7, "#b8780090") for i in range(16))
    return leaf(52, -48, -135, 0.9) + at(0, 8, peel, pores, shine("M-56 -20Q-34 -48 4 -48", 8), turn=-24)


def plum() -> str:
    skin = path(
        "M4 -58C60 -88 96 -24 76 30C62 72 22 92 0 94C-30 90 -70 66 -78 16C-86 -44 -40 -80 4 -58Z",
        ball("#e6b0ff #9438d0@.3 #4c1284@.75 #26084c"),
        "#1c0536",
        4,
    )
    return join(
        skin,
        line("M6 -54Q48 10 8 86", "#2a085a90", 5),
        _gleam(-40, -24, 22),
        line("M44 62Q66 40 68 8", "#c88cff90", 4),
        line("M4 -56Q2 -80 -12 -94", "#4a2a10", 9),
        leaf(2, -72, -14),
    )


def bell() -> str:
    return join(
        disc(0, -80, 14, "none", "#5a3408", 13),
        disc(0, -80, 14, "none", GOLD, 7),
        oval(0, 60, 86, 20, "#4a2a06", "#3a2004", 4),
        disc(0, 76, 19, GOLD_BALL, "#3a2004", 4),
        path(
            "M-88 58C-56 30 -58 4 -52 -24C-44 -88 44 -88 52 -24C58 4 56 30 88 58Q0 74 -88 58Z",
            across("#b87410 #ffd84a@.18 #fffbd0@.34 #ffcc30@.52 #b87410@.85 #e8a82a"),
            "#4a2a06",
            4,
        ),
        line("M-62 30Q0 44 62 30M-72 42Q0 57 72 42", "#8a520c", 3.5),
        shine("M-34 6Q-36 -44 -12 -56", 6),
    )


def bar() -> str:
    return join(
        rect(-100, -56, 200, 112, GOLD, 16, "#3a2004", 4),
        rect(-90, -46, 180, 92, down("#3c3c50 #08080e@.55 #1a1a26"), 9, "#3a2004"),
        text("BAR", 0, 27, 78, down("#ffffff@.4 #ffd978"), HEAVY, 2),
        rect(-86, -42, 172, 36, down("#ffffff38 #ffffff08"), 7),
    )


def seven() -> str:
    d = (
        "M-70 -84H-44V-76C-10 -98 20 -60 52 -84H76V-56C38 -14 24 30 26 88H-42C-36 36 -8 -4 26 "
        "-36C-4 -28 -26 -52 -44 -36V-20H-70Z"
    )
    return join(
        at(5, 5, path(d, "#3a0610", "#3a0610", 18)),
        line(d, "#4a2a06", 19),
        line(d, GOLD, 13),
        plump(5, path(d, down("#ff5a48 #e00c28@.45 #98041c"))),
        sparkle(-62, -78, 22),
    )


def laurel() -> str:
    return join(
        disc(0, 0, 84, radial("#1fa064 #06402a"), "#4a2a06", 4),
        rays(0, 0, 80, 16, "#ffffff20"),
        wreath(0, 0, 100),
        poly((polar(0, -2, 17 if i % 2 else 40, 36 * i - 90) for i in range(10)), GOLD_BALL, "#4a2a06", 2.5),
        disc(0, 80, 11, RUBY, GOLD, 4),
        sparkle(-66, -44, 24),
    )


SYMBOLS = {each.__name__: each for each in (cherry, lemon, plum, bell, bar, seven, laurel)}
