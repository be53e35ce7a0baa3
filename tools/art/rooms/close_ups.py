"""The two machines as the player sees them from the stool."""

import math

from tools.art.easel import Easel
from tools.art.markup import Point, filtered, join, radial, render, tiles
from tools.art.rooms.cabinets import BLUE, DRUM, RED
from tools.art.rooms.lettering import brass, neon, neon_line
from tools.art.rooms.ornament import (
    CHROME,
    CHROME_ROD,
    GILT,
    GLARE,
    GOLD,
    GOLD_RAIL,
    GOLD_ROD,
    RUBY,
    SUITS,
    crest,
    fan,
    plate,
    rays,
    row,
    scallops,
    sockets,
    stepped,
)
from tools.art.rooms.pen import (
    across,
    at,
    blur,
    both,
    cast,
    clip,
    disc,
    down,
    fade,
    glow,
    line,
    oval,
    path,
    rect,
    shine,
)
from tools.art.rooms.slot_room import backdrop
from tools.art.rooms.staging import breathe, chase, develop, glint
from tools.art.rooms.symbols import SYMBOLS

REELS = [(640 + 185 * i, 315, 170, 260) for i in range(3)]
PAY_TABLE, METER, SCREEN = (150, 215, 350, 500), (710, 640, 400, 56), (260, 90, 1080, 650)
MARQUEE = "M570 280V200C570 20 1250 20 1250 200V280Z"


def _room() -> str:
    return filtered(
        '<feGaussianBlur stdDeviation="7"/>', clip(rect(0, 0, 1600, 900, "#000"), backdrop()), margin=0
    ) + rect(0, 0, 1600, 900, "#10041c48")


def _deck(left: float, right: float) -> str:
    """The dark ledge on which the game lays its controls."""
    top = path(
        f"M{left} 757H{right}L{right + 110} 900H{left - 110}Z", down("#07050c #2a2234@.5 #120e1a"), GOLD, 6
    )
    inlay = line(f"M{left - 78} 900L{left + 14} 774H{right - 14}L{right + 78} 900", "#d9a23a50", 1.5)
    return join(
        top,
        rect(left, 774, right - left, 126, scallops(48, "#d9a23a12")),
        inlay,
        rect(left - 6, 748, right - left + 12, 12, GOLD_RAIL, 5),
    )


def _marquee_bulbs() -> list[Point]:
    def curve(t: float) -> Point:
        a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        return 588 * (a + b) + 1232 * (c + d), 202 * (a + d) + 43 * (b + c)

    points = [curve(0)]
    for point in (curve(i / 2000) for i in range(2001)):
        if math.dist(point, points[-1]) >= 28.1:
            points.append(point)
    return [(588, 258), (588, 230), *points, (1232, 230), (1232, 258)]


def _lever() -> str:
    return join(
        rect(1250, 470, 44, 150, GOLD_RAIL, 12, "#3a2206"),
        at(1312, 545, rect(-9, -300, 18, 300, CHROME_ROD, 8), rect(-14, -272, 28, 22, GOLD_ROD, 4), turn=9),
        rect(1288, 495, 50, 100, GOLD_RAIL, 20, "#3a2206"),
        line("M1302 500V590M1324 500V590", "#5a340880", 2),
        disc(1361, 236, 45, RUBY),
        shine("M1334 228Q1338 208 1356 204", 7),
        line("M1366 272Q1390 266 1397 244", "#ff8a7a90", 4),
    )


def _slot_cabinet() -> str:
    return join(
        cast(14, path("M116 760V170H150V138H200V116H450V138H500V170H580V760Z", RED, GOLD, 7)),
        fan(325, 114, 52),
        brass("Pays", 325, 168, 40),
        both(325, at(205, 168, SYMBOLS["laurel"](), s=0.25)),
        (rect(x, 190, 4, 560, GOLD_ROD) for x in (522, 531)),
        plate(*PAY_TABLE, radial("#1c1024 #08050c", 0.5, 0.2, 0.9), 11),
        cast(14, rect(560, 240, 700, 520, RED, 10)),
        rect(560, 240, 700, 520, scallops(56, "#ffc86030")),
        rect(560, 240, 700, 520, down("#00000000@.5 #00000080")),
        both(
            910,
            rect(546, 270, 40, 490, GOLD_ROD, 8),
            (rect(540, y + 13 * i, 52, 10, GOLD_ROD, 4, "#3a2206", 1) for y in (280, 700) for i in range(3)),
            neon_line("M603 305V730", "#ffb43c", 7),
        ),
        cast(9, path(MARQUEE, GOLD, "#3a2206", 3)),
        path(
            inner := "M608 264V204C608 66 1212 66 1212 204V264Z",
            radial("#0a6440 #021810", 0.5, 0.9, 0.85),
            "#3a2206",
            4,
        ),
        clip(path(inner, "#000"), rays(910, 280, 400, 34, "#ffe9a014")),
        crest(910, 146, 38),
        both(910, line("M760 152H858M790 140H858M790 164H858", GILT, 3)),
        neon("Lucky Laurels", 910, 222, 55, "#ffb43c"),
        sockets(_marquee_bulbs(), 8),
        cast(8, plate(632, 308, 556, 274, rim=14)),
        (
            rect(*reel, DRUM, 3) + rect(*reel, across("#4a341860 #4a341800@.1 #4a341800@.9 #4a341860"))
            for reel in REELS
        ),
        (rect(x - 12, 308, 9, 274, GOLD_ROD) for x, *_ in REELS[1:]),
        both(910, at(700, 668, fan(0, 0, 62), turn=-90)),
        cast(6, plate(*METER, down("#030204 #1c0c10"), 9)),
        rect(790, 720, 240, 30, "#0a0406", 10, GOLD, 5),
        (oval(815 + i * 43 % 192, 744 - i * 5 % 11, 17, 6, GOLD, "#5a3408", 1) for i in range(18)),
    )


def slot_machine() -> None:
    easel = Easel("slot_machine", develop(join(_room(), _lever(), _slot_cabinet(), _deck(100, 1500)), 0.25))
    chase(easel, "bulbs", _marquee_bulbs(), 8)
    glint(easel, [(566, 420), (1254, 330), (142, 208), (1345, 212)])
    frame = (1230, 130, 240, 520)
    halo = glow(1361, 236, 105, "#ffd060") + blur(12, line("M1361 236L1312 545V590", "#ffd060", 44))
    easel.door(
        "lever",
        (1270, 180, 150, 440),
        render(
            halo + clip(rect(1262, 130, 220, 520, "#000"), _lever()) + glow(1355, 230, 56, "#ffe0b0", 0.6),
            frame,
        ),
        frame,
    )
    window = (632, 308, 556, 274)
    glass = join(
        rect(*window, down("#140a04d8 #140a0440@.14 #140a0400@.28 #140a0400@.72 #140a0440@.86 #140a04d8")),
        fade(0.6, rect(*window, GLARE)),
        line("M632 445H1188", "#e0142ca0", 3),
        both(910, path("M620 428L650 445 620 462Z", RUBY, GILT, 3)),
    )
    frame = (615, 305, 590, 280)
    easel.front("glass", render(glass, frame), frame)
    for name, spot in (
        *((f"reel{i}", reel) for i, reel in enumerate(REELS, 1)),
        ("pay_table", PAY_TABLE),
        ("meter", METER),
    ):
        easel.spot(name, spot)
    easel.finish()


def _wing(x: float, words: str, colour: str, suits: tuple[str, str]) -> str:
    top = 415 - 31 * (len(words) - 1)
    return join(
        path(stepped(x - 42, 100, 84, 630, 12), across("#0c0630 #30126a #0c0630"), GOLD, 4),
        (neon(letter, x, top + 62 * i, 42, colour) for i, letter in enumerate(words)),
        (
            at(x, y, neon_line(SUITS[name], "#ffb43c", 10), s=0.48)
            for name, y in zip(suits, (160, 670), strict=True)
        ),
    )


def video_poker() -> None:
    bulbs = [row((x, 116), (x, 724), 22) for x in (116, 1484)]
    cabinet = join(
        cast(14, path("M96 760V90H130V58H200V24H1400V58H1470V90H1504V760Z", BLUE, GOLD, 7)),
        rect(200, 28, 1200, 60, scallops(40, "#ffc86050")),
        both(800, rect(99, 94, 34, 664, GOLD_ROD)),
        (sockets(each, 8) for each in bulbs),
        _wing(190, "Jacks", "#ff4a9a", ("spade", "heart")),
        _wing(1410, "Better", "#3ad8ff", ("diamond", "club")),
        rect(242, 72, 1116, 686, CHROME, 22, "#0a0c18"),
        rect(250, 80, 1100, 670, "#05061a", 16),
        rect(*SCREEN, radial("#12269a #070e4e", r=0.75), 10),
        rect(*SCREEN, tiles(4, 4, rect(0, 0, 4, 1.4, "#00000020")), 10),
        path(stepped(660, 57, 280, 30, 5), "#0c0630", GOLD, 3),
        brass("Jacks or Better", 800, 72, 17),
    )
    easel = Easel(
        "video_poker",
        develop(join(_room(), cabinet, _deck(90, 1510), glow(800, 770, 620, "#2a50ff", 0.25, 0.1))),
    )
    for side, points in zip(("left", "right"), bulbs, strict=True):
        chase(easel, side, points, 8)
    breathe(easel, "neon", "#ffb43c", [(x, y, 58) for x in (190, 1410) for y in (160, 670)])
    easel.spot("screen", SCREEN)
    easel.finish()
