"""Prizes that plug in."""

from tools.art.markup import join, radial
from tools.art.rooms import cabinets
from tools.art.rooms.lettering import brass
from tools.art.rooms.ornament import (
    CHIP_COLOURS,
    CHROME,
    CHROME_RAIL,
    CHROME_ROD,
    GILT,
    GLARE,
    GOLD,
    GOLD_ROD,
    RUBY,
    bulb,
    chip_stack,
    fan,
    plate,
    playing_card,
    rays,
    sparkle,
    suit,
)
from tools.art.rooms.pen import (
    HEAVY,
    around,
    at,
    ball,
    blur,
    both,
    cast,
    clip,
    disc,
    down,
    drum,
    glow,
    grained,
    line,
    oval,
    path,
    plump,
    polar,
    poly,
    rect,
    slant,
    text,
)


def television() -> str:
    screen = rect(22, 112, 596, 330, "#000")
    ridges = (
        (
            "M0 330L90 230 140 270 230 170 320 290 380 250 450 320 540 220 640 300V350H0Z",
            down("#a05ab0 #e8707a"),
        ),
        ("M0 290L70 310 150 285 270 350H400L520 300 640 270V352H0Z", down("#3a2470 #5a2a78")),
    )
    sky = join(
        rect(0, 100, 640, 252, down("#1c2a8c #b0489c@.45 #ff9a4a@.8 #ffe08a")),
        glow(380, 250, 190, "#ffe8a0"),
        disc(380, 250, 40, "#fff8d8"),
        (path(*ridge) for ridge in ridges),
        path("M230 170L196 208 220 200 232 220 246 202 262 212Z", "#ffe4ec"),
    )
    balloon = join(
        oval(0, 0, 26, 29, "#ffd24a"),
        oval(0, 0, 16, 29, "#e8303c"),
        oval(0, 0, 6, 29, "#fff4d8"),
        path("M-20 18L-6 38H6L20 18Q0 30 -20 18Z", "#b81c34"),
        rect(-5, 43, 10, 8, "#3a1806"),
    )
    picture = clip(
        screen,
        sky,
        at(0, 526, sky, tall=-0.5),
        rect(0, 351, 640, 100, down("#14208040 #101a70c0")),
        (line(f"M{356 - i * 13 % 34} {360 + 10 * i}h{44 + i * 29 % 60}", "#ffe8a0b0", 2.5) for i in range(8)),
        at(520, 180, balloon),
        at(110, 170, balloon, s=0.55),
    )
    speaker = join(
        rect(40, 520, 130, 74, "#17120e", 5),
        (disc(x, 557, 25, radial("#666 #111@.4 #333"), GOLD, 3) for x in (75, 135)),
    )
    return join(
        both(320, path("M70 600H96L66 650H56Z", GOLD_ROD)),
        poly([(50, 482), (590, 482), (616, 508), (24, 508)], "#a8622c"),
        grained("#2a100490", rect(24, 506, 592, 102, down("#8a4820 #4a200a"), 6), frequency=".004 .15"),
        both(320, speaker),
        rect(186, 520, 268, 74, "none", 3, GILT),
        fan(320, 586, 56),
        oval(320, 494, 120, 9, CHROME),
        rect(290, 450, 60, 44, CHROME_ROD),
        rect(8, 98, 624, 366, slant("#444858 #08080c"), 10, CHROME, 4),
        picture,
        rect(22, 112, 596, 330, GLARE),
        disc(320, 453, 3.5, "#5ae0ff"),
    )


def dvd_player() -> str:
    hues = ("#ff7ad0", "#ffd86a", "#7af0a0", "#6ad0ff", "#a88aff")
    sheen = around(
        2,
        (
            poly([(0, 0), polar(0, 0, 220, 15 + 14 * i), polar(0, 0, 220, 30 + 14 * i)], hue)
            for i, hue in enumerate(hues)
        ),
    )
    platter = join(
        disc(0, 0, 170, CHROME),
        clip(disc(0, 0, 166, "#000"), blur(9, sheen)),
        disc(0, 0, 168, "none", "#ffffffc0", 4),
        disc(0, 0, 54, "#dfe6f0", "#7b8798", 4),
        disc(0, 0, 36, "none", "#fff"),
        disc(0, 0, 20, "#222a38"),
    )
    sleeve = join(
        rect(-12, 0, 200, 270, "#101018", 8),
        rect(0, 8, 180, 254, radial("#e8483c #4a0618", r=0.7)),
        clip(rect(0, 8, 180, 254, "#000"), rays(90, 150, 200, 16, "#ffd08030")),
        playing_card(70, 160, "A", "spade", 1, -14),
        playing_card(112, 160, "A", "heart", 1, 12),
        text("ALL IN", 90, 68, 44, "#ffe9a8", HEAVY),
        rect(0, 8, 180, 254, GLARE),
    )
    remote = join(
        rect(0, 6, 250, 58, "#050508", 22),
        rect(0, 0, 250, 54, down("#4a4e60 #1a1c26"), 22),
        disc(28, 27, 9, RUBY),
        disc(196, 27, 19, "#111", CHROME, 7),
        (rect(54 + 28 * i, 11 + 18 * j, 19, 12, "#c5cedb", 4) for i in range(4) for j in range(2)),
    )
    return join(
        both(320, drum(90, 520, 36, 6, 16, GOLD_ROD)),
        poly([(80, 350), (560, 350), (630, 420), (10, 420)], slant("#6a748a #dfe6f0@.4 #7b8798")),
        cast(6, at(78, 126, sleeve, turn=-3)),
        cast(6, at(426, 236, platter, s=0.94)),
        plump(
            3, grained("#ffffff50", rect(10, 418, 620, 106, down("#b9c4d2 #6a748a"), 8), frequency=".003 .6")
        ),
        plate(330, 440, 190, 44, "#04141c", 2),
        text("12:00", 444, 473, 30, "#5af0ff", HEAVY, 2),
        path("M346 450v24l22 -12Z", "#5af0ff"),
        (rect(332 + 39 * i, 497, 31, 12, CHROME_RAIL, 5, "#39414f", 1) for i in range(5)),
        disc(574, 470, 31, CHROME, "#39414f", 3),
        disc(574, 470, 21, "none", "#5af0ff", 3),
        text("DVD", 52, 458, 24, "#232a38", HEAVY),
        disc(50, 488, 10, ball("#fff #20c060"), "#39414f"),
        rect(92, 456, 218, 30, "#07070b", 3),
        poly([(98, 472), (304, 472), (290, 548), (40, 548)], "#242632"),
        at(182, 508, platter, s=0.58, tall=0.3),
        rect(36, 546, 258, 22, CHROME_RAIL, 4),
        at(350, 574, remote, tall=0.7, turn=-7),
        sparkle(520, 110, 44),
    )


def computer() -> str:
    shell = slant("#ffffff #c5cedb@.6 #8a95a6")
    blower = join(
        glow(0, 0, 70, "#30d0ff", 0.6),
        disc(0, 0, 44, "#080a14", slant("#30e0ff #c050ff"), 7),
        around(7, path("M0 0Q26 -8 22 -32L6 -38Q12 -18 0 0Z", "#5a7ac0")),
        disc(0, 0, 10, CHROME),
    )
    keys = (
        poly(
            [
                (x + (x - 250) * j * 0.045, 548 + 14 * j),
                (x + 19 + (x - 231) * j * 0.045, 548 + 14 * j),
                (x + 19 + (x - 231) * (j + 0.75) * 0.045, 558 + 14 * j),
                (x + (x - 250) * (j + 0.75) * 0.045, 558 + 14 * j),
            ],
            "#fff",
            "#6a748a",
            1,
        )
        for j in range(4)
        for x in range(80, 410, 24)
    )
    game = join(
        rect(26, 136, 428, 270, radial("#22b070 #074028", r=0.7)),
        rect(26, 136, 428, 18, "#0a1c2c"),
        (disc(40 + 14 * i, 145, 4, c) for i, c in enumerate(("#ff5a4a", "#ffd24a", "#4ae08a"))),
        oval(240, 290, 190, 96, "none", "#ffffff40", 3),
        (
            cast(3, playing_card(240 + 54 * i, 256 + 5 * i * i, rank, "spade", 1.1, 9 * i))
            for i, rank in enumerate(("10", "J", "Q", "K", "A"), -2)
        ),
        (chip_stack(190 + 50 * i, 380, 4 + i * 2 % 3 * 2, CHIP_COLOURS[i * 4 % 7], 20) for i in range(3)),
    )
    return join(
        poly([(440, 100), (494, 76), (494, 550), (440, 516)], "#2a2e3e"),
        plump(4, rect(490, 72, 146, 480, slant("#3a3e52 #0a0a12"), 12)),
        (at(563, 190 + 116 * i, blower) for i in range(3)),
        disc(563, 106, 9, "none", "#5af0ff", 3),
        rect(490, 72, 146, 480, GLARE, 12),
        oval(240, 516, 110, 14, shell),
        path("M206 440H274L286 514H194Z", down("#4a5362 #dfe6f0")),
        cast(6, rect(10, 120, 460, 330, shell, 16)),
        rect(18, 128, 444, 286, "#0a0a12", 9),
        game,
        rect(26, 136, 428, 270, GLARE),
        suit("spade", 240, 432, 20, "#6a748a"),
        path("M26 612H470V622H26Z", "#6a748a", "#6a748a", 6),
        poly([(72, 540), (426, 540), (470, 612), (26, 612)], shell, "#c5cedb", 6),
        keys,
        plump(5, path("M500 604C494 556 580 550 596 600C600 628 506 632 500 604Z", "#f0f4fa")),
        line("M536 568l8 18", "#4a5362", 5),
    )


def slot_machine() -> str:
    coins = (
        at(x, -8 * i, drum(i * 5 % 4, 0, 30, 9, 7, GOLD_ROD, GOLD))
        for x, count in ((-250, 13), (250, 8), (-290, 5), (298, 3), (-205, 3))
        for i in range(count)
    )
    return at(
        320,
        660,
        cabinets.three_reel(shown=("seven",) * 3),
        brass("Jackpot", 0, -200, 25),
        (bulb(*point, 6, 0.8) for point in cabinets.ARCH_BULBS),
        at(0, -10, coins),
        s=0.95,
    )
