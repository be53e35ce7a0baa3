"""Prizes for the kitchen and the table. Like every prize, each is drawn in a square of about 640."""

from tools.art.markup import join, radial
from tools.art.rooms.ornament import (
    BLACK_ROD,
    CHROME,
    CHROME_RAIL,
    CHROME_ROD,
    GILT,
    GOLD,
    GOLD_BALL,
    GOLD_ROD,
    fan,
    sparkle,
    suit,
)
from tools.art.rooms.pen import (
    ITALIC,
    across,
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
    fade,
    line,
    oval,
    path,
    plump,
    polar,
    poly,
    rect,
    shine,
    slant,
    text,
)

COPPER = across("#5a1c0a #d0682e@.1 #ffe2c4@.26 #ec8a4a@.38 #8a3210@.66 #d87438@.86 #4a1606")
CHINA = across("#c9c2bc #ffffff@.28 #efe9e2@.6 #9a928e")


def steam(x: float, y: float, s: float = 1) -> str:
    wisps = (
        line(f"M{dx} 0c-20 -24 20 -40 0 -64s6 -30 4 -{36 - abs(dx)}", down("#ffffff10 #ffffffb0"), 8)
        for dx in (-22, 0, 22)
    )
    return at(x, y, blur(3, wisps), s=s)


def _pot(x: float, y: float, r: float, h: float) -> str:
    ry = r * 0.22
    dome = f"M{-r + 6} -4C{-r * 0.6} {-r * 0.5} {r * 0.6} {-r * 0.5} {r - 6} -4A{r - 6} {ry - 4} 0 0 1 {-r + 6} -4Z"
    return at(
        x,
        y,
        drum(0, h - 12, r - 2, ry, 12, CHROME_ROD),
        drum(0, 0, r, ry, h - 10, COPPER),
        fade(0.6, drum(0, 8, r, ry, 14, "#2a0a02")),
        (
            disc(dx, dy * 0.22 + level, 4, GOLD_BALL)
            for level in (36, 52)
            for dx, dy in (polar(0, 0, r, 24), polar(0, 0, r, 156))
        ),
        drum(0, -2, r + 6, ry + 2, 9, CHROME_ROD, CHROME),
        path(dome, radial("#fff0dc #f09858@.25 #a8441a@.7 #5a1c0a", 0.34, 0.3, 0.75)),
        line(loop := f"M-30 {-r * 0.2}c-6 -56 66 -56 60 0", "#5a3408", 14),
        line(loop, GOLD, 10),
        shine(f"M{-r * 0.5} {ry + 28}V{h}", 7, 0.6),
    )


def cookware() -> str:
    handle = plump(
        4, path("M0 -12L170 -18Q200 -18 200 0T170 18L0 12ZM166 0a9 7 0 0 0 18 0a9 7 0 0 0 -18 0Z", GOLD)
    )
    pan = join(
        at(0, -135, handle, turn=-90),
        disc(0, 0, 150, COPPER),
        disc(0, 0, 142, CHROME),
        disc(0, 0, 134, slant("#4a1606 #d0682e #ffd8b0")),
        disc(0, 0, 108, slant("#f09858 #ffe2c4@.3 #c05a24@.55 #7a2a0c")),
        (disc(0, 0, r, "none", "#5a1c0a38", 1.5) for r in range(18, 108, 15)),
    )
    grips = both(240, line(grip := "M84 322C20 306 20 366 84 356", "#5a3408", 17), line(grip, GOLD, 12))
    return join(
        at(450, 330, pan, turn=14),
        steam(150, 210, 1.2),
        cast(8, grips, _pot(240, 290, 165, 250)),
        cast(8, at(500, 512, handle, turn=-32, s=0.8), _pot(400, 480, 115, 115)),
        cast(6, _pot(130, 535, 78, 70)),
        sparkle(160, 262, 34),
    )


def _cup(x: float, y: float, s: float) -> str:
    return at(
        x,
        y,
        oval(0, 4, 84, 17, "#8a827e"),
        oval(0, 0, 88, 16, CHINA, GILT, 3),
        line("M52 -62C100 -74 92 -18 38 -22", "#e4ddd6", 11),
        path("M-60 -76C-60 -24 -36 2 0 2S60 -24 60 -76Z", CHINA),
        oval(0, -76, 60, 16, "#fff", GILT, 3),
        oval(0, -75, 53, 12, radial("#d8a066@.5 #7a3c14")),
        at(0, -75, suit("heart", 0, 0, 60, "#fff6e6"), tall=0.28),
        suit("spade", 0, -34, 26, GILT),
        s=s,
    )


def cappuccino_machine() -> str:
    enamel = across("#5a0612 #e8303c@.1 #ff8a80@.16 #d01828@.26 #a00c20@.8 #4a0410")
    gauge = join(
        disc(0, 0, 42, CHROME, "#222"),
        disc(0, 0, 33, "#fffaea", "#555"),
        around(12, rect(-1, -31, 2, 7, "#222")),
        line("M12 -21A24 24 0 0 1 24 0", "#d01828", 5),
        line("M0 0L15 -18", "#111", 3),
        disc(0, 0, 5, GOLD_BALL),
    )
    return join(
        path("M230 170C230 40 410 40 410 170Z", GOLD_BALL),
        fan(320, 56, 52),
        rect(300, 54, 40, 24, GOLD_ROD, 6),
        rect(222, 146, 196, 14, GOLD_ROD, 5),
        _cup(160, 168, 0.58),
        _cup(480, 168, 0.58),
        both(
            320,
            rect(110, 600, 50, 30, BLACK_ROD, 8),
            rect(56, 226, 40, 22, CHROME_RAIL),
            rect(34, 208, 30, 58, BLACK_ROD, 10),
        ),
        rect(108, 300, 424, 260, CHROME_ROD),
        rect(108, 320, 424, 220, down("#000000d0 #00000020")),
        both(320, rect(92, 300, 44, 260, enamel)),
        poly([(120, 515), (520, 515), (566, 566), (74, 566)], CHROME),
        (line(f"M{320 + 19 * i} 522L{320 + 22 * i} 560", "#2a303c", 5) for i in range(-10, 11)),
        plump(5, rect(70, 562, 500, 52, enamel, 14)),
        rect(68, 560, 504, 10, CHROME_RAIL, 5),
        cast(8, plump(7, rect(84, 172, 472, 160, enamel, 34))),
        rect(82, 300, 476, 11, CHROME_RAIL, 5),
        rect(104, 166, 432, 11, CHROME_RAIL, 5),
        both(320, at(190, 240, gauge)),
        text("Crema", 320, 240, 54, "#fff0d0", ITALIC),
        (
            disc(284 + 36 * i, 272, 10, ball(f"#fff {c}"), CHROME, 4)
            for i, c in enumerate(("#20c060", "#f0a020", "#e8e8e8"))
        ),
        at(
            286,
            378,
            rect(-170, -12, 130, 24, down("#b06c30 #3a1806"), 12),
            rect(-50, -6, 50, 12, CHROME_RAIL),
            turn=-10,
        ),
        drum(320, 332, 56, 6, 22, CHROME_ROD),
        drum(320, 356, 46, 8, 30, GOLD_ROD),
        line("M306 396V460M334 396V460", "#8a4a1c", 4),
        both(320, rect(300, 388, 12, 20, CHROME_ROD, 4)),
        line(wand := "M500 336V372L584 440V510", "#4a5362", 13),
        line(wand, "#e4eaf2", 7),
        _cup(320, 540, 1.05),
        steam(404, 460, 0.8),
        sparkle(272, 100, 30),
    )


def vase() -> str:
    body = (
        "M246 30H394Q356 70 364 140C372 190 496 196 496 320C496 430 410 510 398 590L412 620Q320 "
        "644 228 620L242 590C230 510 144 430 144 320C144 196 268 190 276 140Q284 70 246 30Z"
    )
    blue = "#173c9c"
    blossom = join(
        around(8, path("M0 0C-26 -22 -16 -50 0 -44C16 -50 26 -22 0 0Z", down(f"{blue} #9cbcf0"), blue, 1.5)),
        at(0, 0, around(6, oval(0, -15, 8, 12, "#f4f8ff", blue)), turn=15),
        disc(0, 0, 7, GILT),
    )
    sprig = path("M0 0Q14 -16 38 0Q14 16 0 0Z", "#3a66c4", blue, 1.5)
    vines = both(
        320,
        line(
            (
                "M320 380C300 480 200 470 214 400S180 300 170 330M320 380C290 290 240 290 236 320s30 26 "
                "26 6M320 420Q316 490 272 492"
            ),
            blue,
            3.5,
        ),
        (
            at(x, y, sprig, turn=turn)
            for x, y, turn in (
                (284, 440, 80),
                (250, 456, 120),
                (208, 350, -60),
                (286, 320, -70),
                (214, 420, 10),
                (318, 460, 100),
                (236, 318, 220),
                (190, 326, 110),
            )
        ),
        at(204, 392, blossom, s=0.55, tall=1.4),
    )
    bands = (
        line(d := f"M130 {y}Q320 {y + 60} 510 {y}", GILT, w + 8)
        + line(d, blue, w)
        + line(d, "#f4f8ff", 7, "0.1 15")
        for y, w in ((36, 14), (124, 18), (236, 24), (492, 18), (578, 20))
    )
    lappets = (
        at(
            320 + 30 * i,
            178 - abs(i) ** 1.5 * 2,
            path("M0 -14Q-20 30 0 62Q20 30 0 -14Z", "#7a9ee0", blue, 2.5),
            turn=-17 * i,
        )
        + path(f"M{320 + 28 * i} 596q-22 -36 {3 * i} -58q{22 - 3 * i} 22 {-3 * i} 58Z", "#7a9ee0", blue)
        for i in range(-3, 4)
    )
    return join(
        both(320, path("M196 630q-12 22 -22 26h50l14 -20Z", "#3a140a")),
        drum(320, 618, 128, 22, 16, across("#2a0c04 #9a4420@.3 #2a0c04"), "#5a2210"),
        plump(
            20,
            path(body, "#f6faff"),
            clip(
                path(body, "#000"),
                vines,
                at(320, 376, blossom, s=1.4),
                lappets,
                bands,
                at(320, 108, blossom, s=0.5),
            ),
            dark=0.5,
        ),
        oval(320, 30, 76, 14, across("#56648a #dfe6f4"), GOLD, 7),
        shine("M178 330Q176 264 232 228", 11, 0.9),
        shine("M292 84V128", 5),
        sparkle(220, 236, 30),
    )
