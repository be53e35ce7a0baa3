"""The cashier's cage."""

import random

from tools.art.easel import Easel
from tools.art.markup import cut_out, join, radial
from tools.art.rooms.lettering import brass, neon
from tools.art.rooms.ornament import (
    BLACK_ROD,
    CHIP_COLOURS,
    GILT,
    GOLD,
    GOLD_BALL,
    GOLD_RAIL,
    GOLD_ROD,
    chip_stack,
    crest,
    fan,
    frieze,
    pilaster,
    rays,
    row,
    scallops,
    sconce,
    sockets,
    stepped,
    suit,
    wreath,
)
from tools.art.rooms.pen import (
    across,
    at,
    both,
    cast,
    clip,
    disc,
    down,
    drum,
    fade,
    glow,
    line,
    oval,
    path,
    poly,
    rect,
    slant,
    veined,
)
from tools.art.rooms.staging import Eye, breathe, chase, develop, glint

EYE = Eye(640, 400)
WINDOW = "M280 665V350Q280 205 480 205T680 350V665Z"
BULBS = [
    *row((270, 76), (690, 76), 19),
    *row((712, 98), (712, 146), 3),
    *row((690, 168), (270, 168), 19),
    *row((248, 146), (248, 98), 3),
]
LAMPS = ((180, 262), (735, 262))


def _rack(x: float, columns: int) -> str:
    chance = random.Random(x)
    w = columns * 36 + 16
    parts = [rect(x, 300, w, 370, down("#2a1208 #140804"), 4, "#8a5620", 6)]
    for y in (385, 470, 555, 640):
        parts += [glow(x + w / 2, y - 60, w * 0.7, "#ffb454", 0.45, 0.5), rect(x, y - 6, w, 10, "#6b3a16")]
        parts += [
            chip_stack(x + 26 + 36 * i, y - 2, chance.randint(9, 16), chance.choice(CHIP_COLOURS), 16)
            for i in range(columns)
        ]
        parts.append(rect(x - 3, y + 3, w + 6, 7, GOLD_RAIL))
    return join(parts)


def _back_room() -> str:
    boxes = (
        rect(x, y, 46, 32, slant("#b98436 #5d3812"), 2, "#2a1406")
        + disc(x + 23, y + 19, 3, "#2a1406")
        + rect(x + 14, y + 6, 18, 5, "#e9d7a8")
        for x in range(330, 620, 50)
        for y in range(520, 670, 36)
    )
    return join(
        rect(60, 150, 760, 520, radial("#b8452a #6a1620@.45 #24060e", 0.55, 0.45, 0.6)),
        clip(rect(60, 150, 760, 360, "#000"), rays(480, 500, 520, 26, "#ffc06a22")),
        (disc(480, 400, r, "none", "#f0b95a80", w) for r, w in ((128, 5), (140, 1.5))),
        glow(480, 390, 210, "#ffc878", 0.6),
        rect(320, 508, 320, 170, "#2a1406"),
        boxes,
        rect(320, 504, 320, 9, GOLD_RAIL),
        rect(320, 504, 320, 170, down("#00000020 #000000a0")),
        _rack(96, 6),
        _rack(632, 4),
        rect(60, 150, 760, 520, across("#0e0204b0 #0e020460@.3 #0e020400@.45 #0e020400@.65 #0e0204a0")),
    )


def _grille() -> str:
    bars = (rect(x - 3.5, 150, 7, 520, GOLD_ROD) + disc(x, 596, 6.5, GOLD_BALL) for x in range(102, 800, 36))
    rings = (
        disc(x, 213, 12, "none", GILT, 3) + path(f"M{x} 618l12 20 -12 20 -12 -20Z", "none", GILT, 3)
        for x in range(120, 800, 36)
    )
    rails = (rect(70, y, 740, 8, GOLD_RAIL) for y in (192, 226, 610, 657))
    outside = f'<path clip-rule="evenodd" d="M60 150H820V670H60Z{WINDOW}"/>'
    return cast(
        5,
        clip(outside, bars, rings, rails),
        line(WINDOW, "#4a2a08", 26),
        line(WINDOW, GOLD, 21),
        line(WINDOW, "#141010", 7),
        line(WINDOW, "#ffe9a8", 3, "0.1 11"),
        both(
            480,
            (rect(262 + 3 * i, 652 - 14 * i, 36 - 6 * i, 13, GOLD_ROD, 2) for i in range(3)),
            rect(263, 345, 34, 12, GOLD_ROD, 3),
        ),
    )


def _pendant(x: float, y: float) -> str:
    tiers = (
        drum(0, -34 + 19 * i, 34 - 9 * i, 5, 19, across("#f2a845 #fffbe8@.45 #f2a845"))
        + drum(0, -35 + 19 * i, 35 - 9 * i, 5, 3, GOLD_ROD)
        for i in (2, 1, 0)
    )
    return at(
        x,
        y,
        glow(0, 0, 150, "#ffb454", 0.35),
        oval(0, -4, 52, 62, radial("#1a0602c0@.5 #1a060200")),
        rect(-2, -130, 4, 90, GOLD_ROD),
        path("M-35 -34Q-8 -42 0 -62Q8 -42 35 -34Z", GOLD_ROD),
        tiers,
        disc(0, 31, 5, GOLD_BALL),
    )


def _wall() -> str:
    return join(
        rect(800, 0, 800, 680, radial("#12523f #06231c", 0.4, 0.3, 0.8)),
        rect(800, 0, 800, 680, scallops(72, "#d9b0561c")),
        line(stepped(858, 112, 596, 520, 20), "#d9b05660", 3),
        line(stepped(868, 122, 576, 500, 20), "#d9b05638", 1),
        fade(0.4, crest(1156, 330, 96), brass("Poker Palace", 1156, 490, 38)),
        veined(
            "#6fc9a240",
            rect(0, 0, 810, 186, down("#04150f #0d3c2e")),
            rect(0, 0, 80, 680, "#0a3025"),
            rect(0, 0, 1600, 40, "#061c15"),
        ),
        rect(810, 70, 790, 110, down("#000000a0 #00000000")),
        frieze(0, 34, 1600, 30),
        rect(60, 178, 750, 12, GOLD_RAIL),
        both(480, at(226, 122, fan(0, 0, 58), turn=-90)),
        pilaster(50, 70, 668, 72),
        pilaster(803, 70, 668, 40),
        pilaster(1530, 70, 668, 84),
        sconce(1530, 330),
        sconce(50, 330, 0.85),
        cast(8, path(stepped(232, 62, 496, 120, 12), GOLD, "#3a2206")),
        rect(266, 90, 428, 64, radial("#6a1020 #22040c", r=0.7), 6, "#3a2206"),
        neon("Cashier", 480, 122, 44, "#ffb43c"),
        both(480, suit("diamond", 300, 122, 28, GOLD)),
        sockets(BULBS, 5.5),
    )


def _counter() -> str:
    panels = (
        path(stepped(x, 768, 216, 160, 12), "#00000050", GILT, 2.5)
        + fade(0.9 if x < 800 else 0.3, fan(x + 108, 880, 88))
        for x in range(-148, 1600, 260)
    )
    return join(
        veined("#8fd8b450", rect(0, 720, 1600, 180, down("#03130e #0f4433@.4 #051a14"))),
        panels,
        (rect(x + 6 * i, 730, 4, 170, GOLD_ROD) for x in range(82, 1600, 260) for i in range(3)),
        rect(0, 735, 1600, 60, down("#000000d0 #00000000")),
        veined("#5a3a24a0", rect(0, 660, 1600, 58, down("#a88458 #f6e4c0")), frequency=".004 .035"),
        veined("#4a302080", rect(0, 716, 1600, 22, down("#fff4dc #bfa47c@.25 #6f573c"))),
        (
            poly(EYE.strip((x, 716), (x + 7, 716), 1, 1.21), "#7a4a1030")
            for x in (*range(-10, 240, 33), *range(700, 830, 33))
        ),
        (glow(x, 690, 130, "#fff0c0", 0.7, 0.2) for x, _ in LAMPS),
        rect(0, 737, 1600, 6, GOLD_RAIL),
        rect(0, 658, 1600, 4, GOLD_RAIL),
        rect(720, 658, 880, 242, across("#03100c00 #03100c90@.2 #03100c90@.8 #03100c30")),
        poly(EYE.strip((372, 708), (570, 708), 1, 1.14), down("#0a3a2a #17694a"), GILT, 3),
        at(482, 689, wreath(0, 0, 44), suit("spade", 0, 0, 40, GOLD), tall=0.3),
    )


def _on_the_counter() -> str:
    bell = join(
        glow(4, 3, 56, "#000000", 0.8, 0.25),
        drum(0, -8, 35, 8, 7, BLACK_ROD, "#222"),
        rect(-2.5, -54, 5, 14, GOLD_ROD),
        path("M-30 -10C-30 -54 30 -54 30 -10Q0 0 -30 -10Z", GOLD_BALL),
        oval(0, -55, 8, 3.5, GOLD_BALL),
    )
    notes = join(
        at(
            i * 5 % 8,
            -11 * i,
            path("M0 0H74V-10H0Z", "#8fa583", "#44573f", 1),
            path("M0 -10H74L86 -24H14Z", "#c5d6b0", "#44573f", 1),
            path("M28 0V-10L42 -24H58L46 -10V0Z", "#e9c464"),
        )
        for i in range(3)
    )
    stacks = ((216, 684, 13, 3), (262, 690, 9, 0), (178, 694, 8, 1), (228, 704, 5, 2), (312, 704, 2, 4))
    return join(
        (chip_stack(x, y, count, CHIP_COLOURS[c]) for x, y, count, c in stacks),
        at(640, 700, bell),
        glow(746, 700, 70, "#000000", 0.7, 0.2),
        at(700, 702, notes),
    )


def draw() -> None:
    counter = _counter() + _on_the_counter()
    picture = develop(
        join(
            rect(0, 0, 1600, 900, "#04150f"),
            _back_room(),
            _grille(),
            _wall(),
            (_pendant(*lamp) for lamp in LAMPS),
            counter,
        )
    )
    easel = Easel("cage", picture)
    chase(easel, "bulbs", BULBS, 5.5, 1.2)
    breathe(easel, "lamp", "#ffd080", [*((x, y, 70) for x, y in LAMPS), (1530, 275, 120), (50, 280, 100)])
    glint(easel, [(280, 352), (668, 290), (803, 88)])
    frame = (260, 620, 440, 140)
    easel.front("counter", cut_out(picture, counter, frame), frame)
    easel.spot("cashier", (304, 230, 352, 440))
    easel.spot("desk", (830, 90, 640, 730))
    easel.finish()
