"""The finest prizes, and the VIP card."""

import math

from tools.art.markup import filtered, join, radial, through, tiles
from tools.art.rooms.lettering import brass
from tools.art.rooms.ornament import (
    BLACK_ROD,
    CHROME_RAIL,
    GILT,
    GLARE,
    GOLD,
    GOLD_BALL,
    GOLD_RAIL,
    GOLD_ROD,
    RUBY,
    crest,
    fan,
    rays,
    scallops,
    sparkle,
    stepped,
    suit,
)
from tools.art.rooms.pen import (
    ITALIC,
    across,
    at,
    ball,
    blur,
    both,
    cast,
    clip,
    disc,
    down,
    drum,
    fade,
    glow,
    grained,
    line,
    oval,
    path,
    plump,
    polar,
    rect,
    shine,
    slant,
    text,
    veined,
)


def guitar() -> str:
    body = (
        "M0 -104C30 -100 40 -140 62 -150C92 -150 92 -100 74 -62C60 -26 122 6 122 76C122 190 -122 "
        "190 -122 76C-122 6 -62 -22 -74 -62C-96 -120 -88 -176 -60 -182C-44 -150 -34 -104 0 -104Z"
    )
    frets = (
        line(f"M-17 {y:.1f}H17", "#c5cedb", 1.8)
        for y in (-420 + 500 * (1 - 2 ** (-i / 12)) for i in range(1, 22))
    )
    instrument = join(
        at(9, 5, path(body, "#2a0a04")),
        plump(
            6,
            grained(
                "#5a140440",
                path(body, radial("#ffd850 #f08a1c@.45 #b01c10@.78 #380806", 0.5, 0.62, 0.62)),
                frequency=".01 .14",
            ),
        ),
        line(body, "#fff0d0", 3.5),
        path("M18 -76Q50 -84 56 -60Q44 -20 74 30Q60 60 30 46Z", "#fff6e0", "#3a1806", 1.5),
        path("M-15 -420H15L19 -66H-19Z", across("#2a1208 #54280e #2a1208"), "#fff0d0", 1.5),
        frets,
        (suit("diamond", 0, y, 13, "#fff") for y in (-352, -306, -266, -230, -178, -137)),
        both(
            0,
            (
                rect(-40, y - 2, 20, 4, CHROME_RAIL) + oval(-43, y, 7, 9, GOLD_BALL)
                for y in (-492, -468, -444)
            ),
        ),
        path(
            "M-15 -418L-28 -436 -26 -512Q-10 -510 0 -520Q10 -510 26 -512L28 -436 15 -418Z",
            BLACK_ROD,
            "#fff0d0",
        ),
        both(0, (disc(-15, y, 4.5, GOLD_BALL) for y in (-492, -468, -444))),
        (rect(-29, y, 58, 28, "#111", 4) + rect(-24, y + 3, 48, 22, GOLD_RAIL, 3) for y in (-58, 14)),
        rect(-30, 60, 60, 10, CHROME_RAIL, 4),
        rect(-36, 86, 72, 13, GOLD_RAIL, 6),
        (line(f"M{i * 7} 90L{i * 5} -420", "#fffbe8d0", 1.1) for i in (-2.5, -1.5, -0.5, 0.5, 1.5, 2.5)),
        (disc(x, y, 11, GOLD_BALL, "#3a1806") for x, y in ((66, 84), (92, 66), (60, 120))),
        shine("M-102 80Q-100 36 -76 6", 6),
    )
    amplifier = join(
        line("M90 -8Q150 -44 210 -8", "#17120e", 13),
        path("M0 8L26 -12H316V250L296 276Z", "#1a0e0a"),
        plump(5, rect(0, 0, 300, 276, "#4a1c14", 18), light=0.3),
        rect(20, 20, 260, 44, GOLD_RAIL, 5),
        (disc(x, 42, 11, BLACK_ROD) + line(f"M{x} 42l4 -8", "#fff") for x in range(110, 270, 36)),
        disc(76, 42, 6, RUBY),
        rect(20, 78, 260, 176, "#b89868", 8),
        rect(20, 78, 260, 176, tiles(8, 8, line("M0 0L8 8M8 0L0 8", "#4a3018", 1.3)), 8, "#fff0d0", 3),
        disc(160, 168, 76, radial("#00000070 #00000020@.35 #00000070")),
        text("Bravura", 212, 116, 38, "#fffbe8", ITALIC),
    )
    return join(
        at(290, 356, amplifier),
        line("M290 590C330 670 420 630 370 540S330 420 336 398", "#0c0c10", 6),
        cast(8, at(190, 474, instrument, turn=17, s=0.96)),
        sparkle(104, 500, 28),
    )


def sculpture() -> str:
    """A bronze gazelle, leaping through a ring."""
    bronze = slant("#ffe6a0 #d8963a@.35 #8a4e16@.7 #c8842e", 0.4, 1)
    far = path(
        (
            "M380 270L462 292Q474 298 468 310L432 366 412 376 416 356 444 312 366 304ZM220 330Q200 "
            "390 124 418L72 470 46 480 56 458 106 400Q150 380 166 320Z"
        ),
        slant("#d8963a #6a3a10"),
    )
    beast = path(
        (
            "M536 158L496 122Q482 112 466 118L426 96Q430 124 452 134C440 170 416 196 376 206C320 222 "
            "280 250 220 256Q186 260 168 284L136 268Q138 296 160 306C152 340 176 366 188 384L158 "
            "430Q154 440 162 452L162 510 156 528H182L174 508 180 444Q236 400 256 346C300 330 350 334 "
            "398 304L426 276 500 252 492 322 506 324 522 238Q516 228 500 230L450 234Q478 200 486 "
            "164L526 174Q540 170 536 158Z"
        ),
        bronze,
    )
    polish = line(
        "M196 300Q230 266 290 262T400 222Q440 200 462 146M196 310Q190 350 210 372M410 250L500 238",
        "#fff4c8",
        15,
    ) + line("M236 390Q270 330 330 326T420 280Q470 220 486 170M262 286Q270 320 256 346", "#3a1a04", 20)
    horns = path(
        "M484 120C480 60 430 28 372 40C424 42 462 70 468 120ZM470 122C456 78 410 56 356 72C404 68 440 88 456 126Z",
        GOLD,
    )
    return join(
        disc(320, 290, 226, "none", "#5a3408", 18),
        disc(320, 290, 226, "none", GOLD, 13),
        disc(320, 290, 206, "none", GILT, 3),
        fan(340, 530, 120),
        cast(
            6,
            plump(4, far),
            plump(2, horns),
            plump(9, beast, clip(beast, blur(7, polish)), light=0.8, dark=0.7),
        ),
        line("M200 290Q246 296 248 340M404 226Q380 260 402 290", "#5a300c80", 3),
        shine("M226 266Q290 256 370 216Q424 200 452 152", 4),
        path("M488 136q10 -4 16 6q-10 2 -16 -6Z", "#2a1404"),
        veined(
            "#8fd8b470",
            rect(130, 526, 380, 40, across("#04201a #1c7a5a@.3 #04201a"), 4),
            rect(90, 572, 460, 60, across("#04201a #1c7a5a@.3 #04201a"), 4),
            frequency=".012 .02",
        ),
        rect(110, 564, 420, 10, GOLD_RAIL, 3),
        rect(250, 586, 140, 32, GOLD, 3),
        text("Regret", 320, 610, 24, "#3a2206", ITALIC),
        sparkle(166, 126, 34),
    )


def _fur(d: str, paint: str, depth: float = 12) -> str:
    ruffle = (
        '<feTurbulence type="fractalNoise" baseFrequency=".34 .14" numOctaves="2"/>'
        '<feDisplacementMap in="SourceGraphic" scale="3.2" xChannelSelector="R" yChannelSelector="G"/>'
    )
    # resvg applies the scale twice.
    return filtered(
        ruffle, plump(depth, grained("#6a401830", path(d, paint), frequency=".32 .035"), light=0.35, dark=0.5)
    )


def fur_coat() -> str:
    mink = across("#3a1a0c #a8683a #54280e #c08048 #5a2c12 #a86434 #3a1a0c")
    fox = radial("#ffffff #f6ead6@.6 #cdb48e", 0.4, 0.35, 0.8)
    skirt = (
        "M320 250L270 110 226 130Q222 250 250 310Q196 430 168 560Q320 600 472 560Q444 430 390 "
        "310Q418 250 414 130L370 110Z"
    )
    sleeve = "M240 120Q186 124 174 190Q144 290 140 380L212 396Q236 300 250 220Z"
    return join(
        drum(320, 648, 86, 14, 7, GOLD_ROD, GOLD),
        rect(313, 560, 14, 90, GOLD_ROD),
        disc(320, 26, 15, GOLD_BALL),
        drum(320, 44, 25, 6, 10, GOLD_ROD, GOLD),
        path(
            "M297 54H343Q344 96 390 112L320 280 250 112Q296 96 297 54Z", across("#3a0612 #b01c38@.35 #3a0612")
        ),
        (
            disc(320 + dx * 0.5, 96 + dy, 5, ball("#fff #cfc4b8"))
            for dx, dy in (polar(0, 0, 58, a) for a in range(10, 171, 13))
        ),
        _fur(skirt, mink),
        blur(4, both(320, line("M290 336Q270 450 262 560M262 336Q226 450 210 550", "#200c04a0", 7))),
        line("M322 290Q312 440 324 570", "#200c04", 4),
        cast(4, _fur("M166 536Q320 580 474 536Q496 570 478 592Q320 632 162 592Q144 570 166 536Z", fox, 9)),
        path("M246 298Q320 314 394 298L398 322Q320 340 242 322Z", down("#c8203a #5a0614")),
        rect(298, 300, 44, 36, RUBY, 8, GOLD, 7),
        both(
            320,
            cast(5, _fur(sleeve, across("#3a1a0c #b87840 #4a220c"))),
            cast(
                4, _fur("M136 356Q180 356 222 376Q230 410 210 430Q160 432 124 410Q118 376 136 356Z", fox, 8)
            ),
        ),
        both(
            320,
            cast(
                6,
                _fur(
                    "M292 76C240 66 196 110 210 160C226 220 280 260 326 292C330 230 276 160 292 76Z", fox, 10
                ),
            ),
        ),
        sparkle(338, 304, 24),
    )


def trophy() -> str:
    handle = "M190 150C120 70 40 130 76 220C100 280 170 290 222 340q14 26 -14 30"
    bowl = "M164 130H476C478 280 430 366 348 396H292C210 366 162 280 164 130Z"
    return join(
        both(
            320,
            line(handle, "#5a3408", 27),
            line(handle, GOLD, 21),
            shine("M150 124C96 108 66 160 82 212", 4),
        ),
        path("M292 390H348Q330 420 340 450Q350 484 410 498H230Q290 484 300 450Q310 420 292 390Z", GOLD_ROD),
        oval(320, 430, 40, 14, GOLD_BALL),
        plump(
            8,
            path(bowl, GOLD_ROD),
            clip(
                path(bowl, "#000"),
                (
                    line(
                        f"M{320 + 8 * i} 400Q{320 + 24 * i} 372 {320 + 28 * i} {340 - i * i * 1.2}",
                        "#6b3f0c90",
                        3,
                    )
                    for i in range(-5, 6)
                ),
            ),
        ),
        drum(320, 392, 42, 6, 9, GOLD_ROD),
        path("M152 122Q220 84 296 72H344Q420 84 488 122Q320 160 152 122Z", GOLD_BALL),
        drum(320, 121, 169, 16, 22, "#5a3408"),
        drum(320, 122, 168, 16, 18, GOLD_ROD),
        (
            disc(320 + dx, 132 + dy * 0.1, 6, RUBY)
            for dx, dy in (polar(0, 0, 162, a) for a in range(18, 170, 18))
        ),
        oval(320, 72, 32, 9, GOLD_BALL),
        plump(4, suit("spade", 320, 32, 78, GOLD)),
        disc(320, 246, 74, radial("#b01c34 #4a0414"), GOLD, 7),
        crest(320, 250, 60),
        shine("M200 172Q204 260 240 314", 9),
        drum(320, 594, 168, 22, 26, BLACK_ROD, "#2a2c38"),
        drum(320, 586, 146, 19, 9, GOLD_ROD),
        drum(320, 508, 136, 18, 80, BLACK_ROD, "#30323e"),
        drum(320, 494, 104, 13, 13, GOLD_ROD, GOLD),
        path("M228 536Q320 548 412 536V584Q320 596 228 584Z", GOLD, "#5a3408"),
        text("CHAMPION", 320, 576, 29, "#3a2206", spacing=1),
        sparkle(208, 128, 50),
        sparkle(440, 290, 28),
    )


def vip_card() -> str:
    blank = rect(0, 0, 1020, 642, slant("#2c2a34 #0c0b10@.45 #17151c@.7 #050507"), 44)
    guilloche = (
        line(
            through((x, 352 + 13 * math.sin(x / 26 + i * math.pi / 3)) for x in range(44, 980, 4)),
            "#d9a23a90",
            1,
        )
        for i in range(6)
    )
    return join(
        blank,
        clip(rect(30, 30, 960, 304, "#000"), fade(0.5, rays(224, 186, 900, 48, "#d9a23a22"))),
        rect(0, 0, 1020, 642, scallops(60, "#d9b0560c"), 44),
        glow(224, 186, 190, "#d9a23a", 0.3),
        guilloche,
        rect(3, 3, 1014, 636, "none", 42, GOLD, 6),
        line(stepped(28, 28, 964, 586, 18), GOLD, 3),
        cast(5, crest(224, 190, 122)),
        brass("Poker Palace", 668, 110, 54),
        cast(
            5, plump(2, text("VIP", 676, 304, 176, down("#fff3c0 #e9b64c@.5 #a96c18@.6 #f4cd6c"), spacing=18))
        ),
        both(668, line("M410 246H486M440 230H486M440 262H486", GILT, 3)),
        fade(0.4, rect(0, 0, 1020, 642, GLARE, 44)),
    )
