"""Whole gaming machines, 700 tall and standing on the origin."""

from tools.art.markup import join, radial
from tools.art.rooms.lettering import neon, neon_line
from tools.art.rooms.ornament import (
    BLACK_ROD,
    GLARE,
    GOLD,
    GOLD_RAIL,
    GOLD_ROD,
    RUBY,
    SUITS,
    crest,
    fan,
    plate,
    playing_card,
    row,
    sockets,
)
from tools.art.rooms.pen import across, at, both, disc, down, drum, line, oval, path, polar, rect
from tools.art.rooms.symbols import SYMBOLS

OUTLINE = "M-185 0V-520A185 180 0 0 1 185 -520V0Z"
TOWER = "M-185 0V-640H-150V-672H-100V-700H100V-672H150V-640H185V0Z"
ARCH_BULBS = [polar(0, -516, 166, degrees) for degrees in range(180, 361, 10)]
TOWER_BULBS = [
    *row((-167, -510), (-167, -622), 6),
    (-134, -628),
    (-130, -655),
    (-104, -655),
    *row((-82, -682), (82, -682), 8),
    (104, -655),
    (130, -655),
    (134, -628),
    *row((167, -622), (167, -510), 6),
]
RETURN_PLATE = (-150, -222, 300, 44)
DRUM = down("#6f6048 #e9dfc6@.2 #fffdf4@.45 #f3ead4@.7 #6f6048")
RED = across("#4a0410 #c41830@.12 #e8404a@.25 #a80e26@.6 #4a0410")
BLUE = across("#060e3a #1a3cae@.12 #3a6ee0@.25 #142e90@.6 #060e3a")
BUTTON_COLOURS = ("#ff4a4a", "#ffd24a", "#fff4d8", "#ffd24a", "#4ae08a")


def _body(outline: str, paint: str) -> str:
    buttons = (
        drum(-116 + 58 * i, -276, 21, 8, 6, "#301808", radial(f"#ffffff {colour}"))
        for i, colour in enumerate(BUTTON_COLOURS)
    )
    return join(
        path(outline, paint, GOLD, 7),
        rect(-185, -520, 370, 520, down("#00000000@.4 #00000090")),
        both(
            0,
            rect(-188, -496, 20, 480, GOLD_ROD, 6),
            (rect(-162 + 9 * i, -160, 4, 130 - 22 * i, GOLD_ROD) for i in range(3)),
        ),
        rect(-185, -245, 370, 40, down("#000000c0 #00000000")),
        path("M-176 -298H176L202 -254H-202Z", down("#0c0a12 #3a3648"), GOLD, 3),
        buttons,
        rect(-204, -256, 408, 18, GOLD_RAIL, 7),
        plate(*RETURN_PLATE),
        fan(0, -92, 70),
        plate(-96, -86, 192, 42, down("#000000 #3a2410")),
        (oval(-72 + i * 37 % 146, -52 - i * 7 % 13, 13, 5, GOLD, "#5a3408", 1) for i in range(18)),
        rect(-106, -50, 212, 15, GOLD_RAIL, 6),
        rect(-196, -24, 392, 24, BLACK_ROD, 3),
        rect(-196, -27, 392, 6, GOLD_RAIL),
    )


def three_reel(
    paint: str = RED, shown: tuple[str, ...] = ("seven", "laurel", "cherry"), named: bool = True
) -> str:
    title = (
        neon("Lucky", 0, -588, 38, "#ffc23c") + neon("Laurels", 0, -533, 41, "#ffc23c") + crest(0, -640, 21)
    )
    return join(
        rect(185, -372, 30, 64, GOLD_RAIL, 10),
        line("M208 -345L224 -500", "#4a5362", 12),
        line("M207 -345L223 -500", "#eef2f8", 5),
        disc(225, -510, 23, RUBY),
        _body(OUTLINE, paint),
        path("M-182 -496V-516A182 182 0 0 1 182 -516V-496Z", GOLD, "#3a2206"),
        path(
            "M-150 -502V-516A150 150 0 0 1 150 -516V-502Z",
            radial("#0a6440 #021810", 0.5, 0.9, 0.9),
            "#3a2206",
            3,
        ),
        title if named else fan(0, -506, 130),
        sockets(ARCH_BULBS, 7),
        plate(-152, -472, 304, 148, rim=9),
        (
            rect(-148 + 100 * i, -468, 96, 140, DRUM, 4) + at(-100 + 100 * i, -398, SYMBOLS[name](), s=0.4)
            for i, name in enumerate(shown)
        ),
        both(0, path("M-160 -409L-143 -398 -160 -387Z", "#e8203a", "#3a2206", 1)),
        rect(-152, -472, 304, 148, GLARE),
    )


def video_poker(paint: str = BLUE, named: bool = True) -> str:
    title = neon("Jacks", 0, -602, 46, "#ff4a9a") + neon("or Better", 0, -540, 35, "#3ad8ff")
    return join(
        _body(TOWER, paint),
        path(TOWER.replace("-185 0", "-185 -496").replace("V0Z", "V-496Z"), GOLD, "#3a2206"),
        path(
            "M-150 -504V-612H-116V-642H-72V-666H72V-642H116V-612H150V-504Z",
            radial("#38147a #0c0630", r=0.7),
            "#3a2206",
            3,
        ),
        title if named else at(0, -578, neon_line(SUITS["heart"], "#ff4a9a", 9)),
        sockets(TOWER_BULBS, 6.5),
        plate(-152, -478, 304, 164, radial("#2450e8 #0a1670", r=0.7), 8),
        (
            rect(-136 + 70 * column, -466 + 11 * i, 58 - (column + i) % 3 * 9, 4, "#ffe25a", 2)
            for i in range(4)
            for column in range(4)
        ),
        (
            playing_card(-116 + 58 * i, -370, rank, "heart", 0.77)
            for i, rank in enumerate(("10", "J", "Q", "K", "A"))
        ),
        rect(-152, -478, 304, 164, GLARE),
    )
