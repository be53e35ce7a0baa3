"""Prizes for the road and the water."""

import math
import random

from tools.art.markup import Point, join, radial, tiles
from tools.art.rooms.ornament import CHROME, GOLD, GOLD_BALL, GOLD_ROD, sparkle
from tools.art.rooms.pen import (
    HEAVY,
    ITALIC,
    across,
    around,
    at,
    ball,
    both,
    clip,
    disc,
    down,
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


def _wheel(x: float, y: float, r: float, narrow: float) -> str:
    rim = join(
        disc(0, 0, 100, ball("#3c3e48 #0a0a0e")),
        disc(0, 0, 82, "none", "#ffd24a", 5),
        disc(0, 0, 64, "#14141a", CHROME, 9),
        around(10, path("M-5 -10L-7 -60H7L5 -10Z", GOLD)),
        disc(0, 0, 17, CHROME, "#222"),
    )
    tread = (oval(x - i, y, r * narrow, r, "#101014") for i in range(0, 36, 4))
    return join(tread, at(x, y, rim, s=r * narrow / 100, tall=1 / narrow))


def _flag() -> str:
    def cloth(u: float, v: float) -> Point:
        return 22 * u, -250 + 22 * v + 11 * math.sin(u * 0.85) + 2 * u

    checks = (
        poly(
            [cloth(i, j), cloth(i + 1, j), cloth(i + 1, j + 1), cloth(i, j + 1)],
            "#fffaf0" if (i + j) % 2 else "#17141c",
        )
        for i in range(7)
        for j in range(5)
    )
    folds = poly(
        [*(cloth(i, 0) for i in range(8)), *(cloth(7 - i, 5) for i in range(8))],
        across("#00000000 #00000060 #00000000 #ffffff20 #00000050"),
        "#fffaf0",
        1.5,
    )
    return join(checks, folds, rect(-5, -256, 8, 300, GOLD_ROD), disc(-1, -260, 10, GOLD_BALL))


def stock_car() -> str:
    """Seen from the front quarter, nose to the left."""
    side = (
        "M232 522Q226 456 262 428L372 388 566 356 628 350Q642 390 632 446L606 456C606 376 530 "
        "384 530 476L386 512C392 410 280 412 282 540L236 548Z"
    )
    bonnet = "M22 436Q60 392 176 366L372 388 262 432Q236 446 230 470Q100 470 14 452Z"
    nose = "M14 450Q110 462 232 464L240 550Q110 552 10 516Q2 480 14 450Z"
    cabin = "M172 368L250 292Q340 268 470 280Q520 292 574 358L372 392Z"
    return join(
        both(370, at(400, 330, _flag(), turn=24)),
        oval(330, 536, 320, 30, radial("#000000c0 #00000000")),
        _wheel(96, 494, 52, 0.7),
        path("M240 440L620 380 622 456 384 520 250 540Z", "#08080c"),
        path("M560 356L574 312H584L582 356ZM610 352L620 308H630L626 352Z", "#1a1a22"),
        path("M470 296L610 292 644 304 640 316 540 318Z", down("#4a4e60 #101016")),
        _wheel(336, 502, 66, 0.72),
        _wheel(570, 452, 54, 0.64),
        path(cabin, down("#ff6a58 #c8102a")),
        path("M190 366L256 302Q330 296 398 306L364 382Z", slant("#b8e8ff #2a5a94@.4 #0a1430"), "#14141a", 4),
        path(
            "M390 378L416 308 470 298 482 362ZM496 360L484 300Q516 312 546 352Z",
            slant("#3a6aa4 #080e22"),
            "#14141a",
            4,
        ),
        path("M256 302Q330 296 398 306L391 322Q320 311 243 315Z", "#ffd24a"),
        path("M276 320L296 320 250 372 228 369Z", "#ffffff38"),
        line("M412 326H472M404 344H476M398 362H478M430 308L418 372M452 304L450 366", "#000000a0", 2),
        path("M306 281L330 278 302 299 280 300ZM342 277L366 276 340 300 316 299Z", "#fff6e0"),
        plump(
            5,
            path(side, slant("#ff4a44 #d0122c@.45 #6a0418", 0.15, 1)),
            clip(
                path(side, "#000"),
                path("M380 486L640 414V436L380 510Z", "#ffd24a"),
                path("M380 478L640 408V412L380 483Z", "#fff"),
            ),
        ),
        path(bonnet, slant("#ff9a80 #f02c38@.45 #c00e28", 0.5, 1)),
        path(
            (
                "M226 371L254 374Q140 408 100 464L68 460Q110 404 226 371ZM268 376L296 379Q186 414 150 "
                "468L116 465Q154 410 268 376Z"
            ),
            "#fff6e0",
        ),
        plump(4, path(nose, down("#e01c32 #80061c"))),
        path("M68 458L100 461 98 484 66 480ZM116 462L150 464 148 488 114 485Z", "#e4d8c4"),
        path("M52 492L178 504 186 534Q110 532 46 514Z", "#0a0a10", CHROME, 3),
        path("M52 492L178 504 186 534Q110 532 46 514Z", tiles(7, 7, disc(3, 3, 1.6, "#5a6274"))),
        path(
            "M166 470L226 470 240 452 232 488 174 488ZM16 454L50 461 52 477 13 467Z",
            down("#ffffff #ffe9a0"),
            "#4a0410",
            2,
        ),
        path("M2 516Q110 552 242 546L282 538V548L240 560Q100 562 0 526Z", "#1a1a22"),
        at(
            452,
            432,
            oval(0, 0, 38, 42, "#fff6e0", "#14141a", 3),
            text("21", 0, 19, 52, "#14141a", HEAVY),
            rise=-12,
        ),
        at(574, 376, text("PALACE", 0, 4, 19, "#fff6e0", HEAVY), rise=-9),
        shine("M244 452Q250 436 272 426L374 390 620 354", 3),
        shine("M262 290Q350 272 462 282", 3),
        path("M378 384q6 -20 28 -14q6 14 -10 18Z", "#14141a"),
        sparkle(204, 478, 36),
    )


def _spray(x: float, y: float, w: float, h: float, count: int) -> str:
    chance = random.Random(x)
    return join(
        disc(
            x + chance.gauss(0, w),
            y + chance.gauss(0, h),
            2 + 9 * chance.random() ** 3,
            ball("#ffffff@.5 #c8f0fc"),
        )
        for _ in range(count)
    )


def water_craft() -> str:
    hull = "M30 392Q250 420 580 440L574 496Q360 536 200 506Q90 472 30 392Z"
    deck = "M30 390C90 320 170 290 246 268L300 280Q320 350 380 366L540 372 584 440Q250 424 30 390Z"
    craft = join(
        line("M268 278L290 226", "#20222c", 24),
        line("M256 212L290 224 338 220", "#aab5c4", 9),
        line("M312 222L350 219M244 208L262 214", "#101016", 16),
        plump(
            7,
            path(
                "M300 300Q340 330 400 322Q430 296 470 304L530 312Q552 330 546 378L370 380Q310 360 300 300Z",
                "#242632",
            ),
            light=0.4,
        ),
        line("M330 338Q380 352 420 336T530 336", "#ffd24a", 2, "5 6"),
        plump(
            9,
            path(hull, down("#ffffff #b4c4d8")),
            clip(
                path(hull, "#000"),
                path("M80 440Q300 490 590 470V540H80Z", "#12306a"),
                line("M80 430Q300 478 590 460", "#18b8d8", 7),
            ),
        ),
        plump(
            9,
            path(deck, down("#fff070 #ffb810@.6 #e88408")),
            clip(
                path(deck, "#000"),
                path("M110 384Q200 330 290 330L330 380 560 396 580 440 330 420Z", "#12306a"),
                path("M150 384Q220 346 284 344L292 356Q220 358 150 384Z", "#18b8d8"),
            ),
        ),
        path("M180 292Q210 240 262 232L276 276Z", slant("#b8e8ff #12306a"), "#101016", 3),
        line("M30 392Q250 422 582 441", "#14161e", 11),
        shine("M74 360Q120 318 190 296", 6),
        at(420, 411, text("Wave Dancer", 0, 0, 30, "#fff", ITALIC), turn=5),
    )
    sea = (
        "M20 560Q80 500 180 528T400 520Q500 510 540 440Q570 380 624 392Q590 420 622 480Q650 560 "
        "600 590Q320 650 50 596Q10 584 20 560Z"
    )
    return join(
        path("M380 540Q520 440 530 340Q548 290 600 296Q560 340 610 440L600 560Z", down("#e8fcff #38b8e8")),
        _spray(580, 310, 17, 26, 90),
        at(62, -40, craft, turn=8, s=0.97),
        plump(8, path(sea, down("#8aecf8 #18a0dc@.6 #0c4aa0")), dark=0.3),
        line("M40 548Q90 506 180 530T400 522Q500 512 540 442Q570 384 616 392", "#fff", 11),
        line("M110 574q50 -20 100 -4M270 590q70 6 130 -18M450 570q70 -20 110 -80", "#d8f8ffa0", 5),
        _spray(230, 524, 80, 7, 220),
        _spray(490, 490, 34, 16, 150),
    )
