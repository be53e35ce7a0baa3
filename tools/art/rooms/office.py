"""The manager's office. The game covers its middle, so the interest is at the edges."""

import random

from tools.art.easel import Easel
from tools.art.markup import join, radial
from tools.art.rooms.ornament import (
    CHIP_COLOURS,
    GILT,
    GOLD,
    GOLD_BALL,
    GOLD_RAIL,
    GOLD_ROD,
    ROUNDING,
    chip_stack,
    frieze,
    playing_card,
    rays,
    sconce,
    stepped,
)
from tools.art.rooms.pen import (
    across,
    around,
    at,
    blur,
    both,
    cast,
    disc,
    down,
    drum,
    glow,
    grained,
    line,
    oval,
    path,
    plump,
    poly,
    rect,
    shine,
    slant,
    text,
)
from tools.art.rooms.staging import Eye, breathe, develop, glint

EYE = Eye(800, 380)
BINDINGS = ("#7a1420", "#14503a", "#1c2c5a", "#6a3c14", "#2a1a14")


def _panelling() -> str:
    panels = (
        rect(x, y, 150, h, slant("#00000050 #ffb06018 #00000040"), 2, slant("#140602 #a8622c"), 6)
        + line(stepped(x + 16, y + 16, 118, h - 32, 8), "#d9a23a60", 1.5)
        for x in range(185, 1300, 180)
        for y, h in ((120, 400), (570, 200))
    )
    clock = join(
        rays(0, 0, 128, 24, GOLD),
        disc(0, 0, 72, radial("#f6e9c8 #c4a874"), GOLD, 10),
        around(12, rect(-2, -61, 4, 13, "#2a1406")),
        line("M-26 -22L0 0 26 -46", "#2a1406", 5),
        disc(0, 0, 6, GOLD_BALL),
    )
    return join(
        grained("#1a080290", rect(0, 0, 1600, 800, radial("#7a3c18 #301206", 0.35, 0.6, 0.7))),
        panels,
        rect(0, 538, 1600, 14, down("#b06c30 #2a1004")),
        frieze(0, 52, 1600, 26),
        cast(8, at(800, 290, clock)),
        both(800, sconce(440, 330, 0.8)),
    )


def _bookcase() -> str:
    chance = random.Random(4)
    parts = [poly(EYE.strip((225, 86), (225, 800), 1, 1.06), "#200c04"), rect(0, 86, 225, 714, "#0e0502")]
    for y in (225, 360, 495, 630):
        x = 2
        while x < 190:
            w, h = chance.randint(19, 28), chance.randint(88, 114)
            parts += [
                rect(x, y - h, w, h, chance.choice(BINDINGS), 3),
                rect(x + 4, y - h + 26, w - 8, 18, "#d9c79c"),
            ]
            parts += [
                *(rect(x, y - dy, w, 2.5, GILT) for dy in (12, 18, h - 12)),
                rect(x, y - h, w, h, ROUNDING, 3),
            ]
            x += w + 1
        parts += [
            rect(0, y - 122, 215, 50, down("#000000c0 #00000000")),
            rect(0, y, 225, 14, down("#b06c30 #3a1806")),
        ]
    return join(
        parts,
        rect(208, 86, 20, 714, across("#3a1806 #9a5624 #2a1004")),
        rect(0, 84, 238, 20, down("#b06c30 #2a1004")),
    )


def _window() -> str:
    chance = random.Random(9)
    parts = [
        rect(1370, 110, 230, 500, down("#080c30 #2a2a78@.55 #b04a80")),
        glow(1490, 200, 90, "#c8d8ff", 0.6),
        disc(1490, 200, 25, "#f4f2e0"),
    ]
    for x, top, w in (
        (1372, 380, 56),
        (1500, 350, 60),
        (1432, 310, 54),
        (1556, 420, 50),
        (1400, 480, 64),
        (1488, 470, 70),
    ):
        parts.append(
            path(
                f"M{x} 610V{top}h8v-16h{w / 2 - 10}l2 -36 2 36h{w / 2 - 10}v16h8V610Z",
                down("#181844 #0a0820"),
            )
        )
        parts += [
            rect(wx, wy, 4, 7, "#ffd27a")
            for wx in range(x + 7, x + w - 6, 10)
            for wy in range(top + 8, 600, 15)
            if chance.random() < 0.45
        ]
    velvet = across("#2a040c #8a1426 #3a0610 #a01c30 #3a0610 #7a1020 #2a040c")
    return join(
        parts,
        line("M1450 110V610M1540 110V610M1370 260H1600M1370 440H1600", "#1c0c04", 6),
        rect(1366, 106, 250, 508, "none", 0, "#5a2c10", 12),
        rect(1340, 610, 260, 18, down("#c47c38 #3a1806")),
        cast(8, path("M1320 96H1440Q1430 340 1368 480Q1400 620 1396 790H1320Z", velvet)),
        line("M1322 470Q1346 494 1372 480", GILT, 8),
        rect(1304, 88, 300, 11, GOLD_RAIL, 5),
    )


def _lamp() -> str:
    return at(
        135,
        800,
        glow(10, 8, 330, "#ffc860", 0.7, 0.3),
        blur(9, path("M-88 -176H88L190 10H-190Z", down("#ffd07080 #ffd07000"))),
        glow(6, 10, 100, "#000000", 0.8, 0.22),
        drum(0, -8, 62, 14, 12, GOLD_ROD, GOLD),
        drum(0, -20, 38, 9, 12, GOLD_ROD, GOLD),
        rect(-7, -150, 14, 132, GOLD_ROD),
        oval(0, -70, 13, 9, GOLD_BALL),
        line("M-100 -200V-164Q-100 -146 -70 -146H70Q100 -146 100 -164V-200", GILT, 6),
        glow(0, -200, 190, "#30e088", 0.4),
        oval(0, -178, 92, 11, "#fff6d0"),
        path(
            "M-96 -180Q-96 -248 -58 -248H58Q96 -248 96 -180Z",
            radial("#7af0a0 #12a058@.45 #044026", 0.5, 0.85, 0.8),
        ),
        shine("M-72 -220Q-66 -236 -48 -236H44", 5),
        rect(-98, -183, 196, 6, GOLD_RAIL, 3),
        line("M46 -172V-112", GILT, 3.5, "0.1 5"),
        disc(46, -106, 5, GOLD_BALL),
    )


def _ledger(x: float, y: float, colour: str, year: str) -> str:
    return at(
        x,
        y,
        path("M0 -34L-26 -66H136L180 -34Z", colour, "#00000080"),
        path("M0 0L-26 -36V-64L0 -32Z", "#cdb88c"),
        rect(0, -34, 180, 34, colour, 6),
        rect(0, -34, 180, 34, down("#ffffff38 #00000000@.4 #00000090"), 6),
        (rect(dx, -34, 3, 34, GILT) for dx in (14, 22, 155, 163)),
        text(year, 90, -11, 17, GILT, spacing=2),
    )


def _desk() -> str:
    page = path("M0 0Q-70 -16 -170 4L-134 -62Q-60 -78 0 -62Z", across("#e9dab4 #f6ecd0@.7 #a89468")) + join(
        line(
            f"M-14 {-10 - 9 * i}Q-70 {-24 - 9 * i} {-150 + 5 * i} {-8 - 9 * i}", "#4a3a5a80", 1.4, "22 5 9 4"
        )
        for i in range(6)
    )
    telephone = join(
        glow(0, 0, 110, "#000000", 0.9, 0.2),
        plump(
            5,
            path("M-64 0Q-60 -50 -30 -74H30Q60 -50 64 0Z", "#16141a"),
            path("M-82 -68Q-88 -108 0 -108T82 -68H44V-84H-44V-68Z", "#16141a"),
        ),
        disc(0, -36, 28, GOLD),
        at(0, -36, around(10, disc(0, -20, 4.5, "#16141a"))),
        disc(0, -36, 10, "#f6ecd0"),
    )
    return join(
        rect(0, 690, 1600, 50, down("#00000000 #000000b0")),
        grained("#14040090", rect(0, 738, 1600, 162, down("#4a1a0a #7a3012")), frequency=".003 .16"),
        line("M0 739H1600", "#c47c38", 2),
        poly(EYE.strip((330, 890), (1270, 890), 1, 1.33), down("#0a2c20 #14523a"), GILT, 3),
        glow(800, 862, 260, "#000000", 0.8, 0.15),
        at(
            800,
            858,
            path("M-182 12L-142 -60H142L182 12Z", BINDINGS[0]),
            both(0, page),
            line("M0 -60V0L8 26", "#c8203a", 4),
        ),
        _lamp(),
        glow(1480, 800, 170, "#000000", 0.9, 0.2),
        (
            _ledger(1400 + i * 13 % 20, 800 - 34 * i, BINDINGS[i], words)
            for i, words in enumerate(("CREDIT", "LOSSES", "WINNINGS"))
        ),
        at(1478, 682, telephone, s=0.85),
        chip_stack(1440, 862, 7, CHIP_COLOURS[3], 26),
        chip_stack(1494, 872, 4, CHIP_COLOURS[0], 26),
        at(
            150,
            858,
            playing_card(0, 0, "A", "spade", 1.2, -20),
            playing_card(70, 4, "A", "heart", 1.2, 12),
            tall=0.42,
        ),
    )


def draw() -> None:
    easel = Easel("office", develop(join(_panelling(), _bookcase(), _window(), _desk())))
    breathe(easel, "lamp", "#ffe0a0", [(135, 650, 150), (440, 280, 100), (1160, 280, 100)])
    glint(easel, [(1482, 140), (1565, 150), (100, 790)])
    easel.finish()
