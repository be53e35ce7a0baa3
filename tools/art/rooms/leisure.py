"""Prizes for idle hours."""

import random

from tools.art.markup import join, radial
from tools.art.rooms.kitchen import steam
from tools.art.rooms.ornament import (
    BLACK_ROD,
    GLARE,
    GOLD,
    GOLD_RAIL,
    GOLD_ROD,
    frieze,
    rays,
    suit,
)
from tools.art.rooms.pen import (
    HEAVY,
    across,
    at,
    ball,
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
    poly,
    rect,
    slant,
    text,
)


def hot_tub() -> str:
    chance = random.Random(5)
    staves = (
        line(f"M{320 + dx} {370 + dy * 0.34}v170", "#2a1004b0", 3)
        for dx, dy in (polar(0, 0, 284, a) for a in range(6, 180, 7))
    )
    foam = (
        oval(320 + dx, 366 + dy * 0.3, size, size * 0.6, "#ffffff70", "#ffffffd0", 1.3)
        for size, (dx, dy) in (
            (
                chance.uniform(3, 12),
                polar(0, 0, chance.choice((60, 190, 215)) + chance.uniform(-26, 26), chance.uniform(0, 360)),
            )
            for _ in range(190)
        )
    )
    duck = join(
        oval(0, 14, 46, 10, "none", "#fff", 3),
        plump(5, path("M-38 -22Q-14 -6 4 -18A21 21 0 1 1 30 -20C48 20 -44 34 -38 -22Z", "#ffd820"), dark=0.3),
        path("M36 -42l19 5 -18 8Z", "#f0600c"),
        disc(25, -42, 3, "#111"),
    )
    flute = join(
        path("M-11 -84H11Q14 -40 2 -32V-4L14 0H-14L-2 -4V-32Q-14 -40 -11 -84Z", "#ffffffb0", "#4a6a88", 2),
        path("M-10 -70H10Q11 -42 0 -35Q-11 -42 -10 -70Z", "#f4b830"),
    )
    bottle = join(
        path(
            "M-22 0V-80Q-22 -104 -8 -120V-156H8V-120Q22 -104 22 -80V0Q0 8 -22 0Z",
            across("#04200e #2a9a54@.3 #04200e"),
        ),
        path("M-14 -108L-9 -122V-162H9V-122L14 -108 0 -98Z", GOLD_ROD),
        rect(-22, -64, 44, 40, "#f6eedb"),
        suit("spade", 0, -44, 22, "#222"),
    )
    return join(
        grained("#3a140470", drum(320, 370, 284, 96, 170, across("#4a1c08 #d88a44@.28 #a85a24@.6 #3a1404"))),
        staves,
        (drum(320, y, 286, 97, 13, GOLD_ROD) for y in (416, 506)),
        drum(320, 356, 302, 102, 20, across("#9aa6b7 #ffffff@.3 #7b8798"), slant("#ffffff #d4dde8")),
        oval(320, 354, 256, 80, down("#5a9ab8 #d8f0f8")),
        clip(
            oval(320, 354, 256, 80, "#000"),
            oval(320, 376, 256, 80, radial("#b8fff8 #28c8e0@.5 #0c78c0")),
            foam,
        ),
        (
            at(x, y, plump(4, rect(-42, -14, 84, 28, "#1c3468", 14)), turn=turn)
            for x, y, turn in ((200, 280, -9), (440, 280, 9))
        ),
        at(250, 378, duck),
        fade(0.8, steam(170, 270, 1.2), steam(320, 290, 1.8), steam(470, 270, 1.2)),
        at(586, 384, bottle),
        at(536, 416, flute),
        at(500, 430, flute),
        cast(
            4,
            path("M84 400L164 424Q160 500 166 566L86 536Q80 470 84 400Z", across("#d8d0c8 #ffffff #e4dcd4")),
            line("M88 514L162 542M88 502L162 530", "#c8203a", 5),
        ),
    )


def holiday() -> str:
    leather = slant("#e0944a #a85420@.6 #6a2c0c")
    ticket = join(
        rect(0, 0, 230, 92, "#fffaf0", 8),
        path("M0 26V8Q0 0 8 0H222Q230 0 230 8V26Z", "#1c56b8"),
        text("FIRST CLASS", 88, 20, 18, "#fff", HEAVY, 1),
        text("PARADISE", 88, 66, 29, "#16244a"),
        line("M176 28V92", "#8a95a6", 2, "4 5"),
        (rect(185 + 6 * i, 38, 2 + i * 2 % 3, 42, "#222") for i in range(6)),
    )
    view = disc(340, 280, 270, "#000")
    plane = path(
        "M-44 0L-54 -18H-46L-32 -5H-6L-20 -34H-10L16 -5H36Q54 0 36 6H14L-14 32H-24L-8 6H-40Z", "#fff"
    )
    return join(
        clip(
            view,
            rect(0, 0, 640, 340, down("#1c8ce8 #8adcf8@.6 #fff0c0")),
            rays(210, 250, 460, 20, "#ffffff24"),
            glow(210, 250, 150, "#fff8d0"),
            disc(210, 250, 46, "#fffbe0"),
            rect(0, 320, 640, 240, down("#0c8cd0 #3ae8dc@.6")),
            oval(470, 404, 190, 46, "#c8fff4", "#fff", 4),
            path("M300 404Q440 320 640 390V430Q440 450 300 404Z", down("#fff0c0 #e8b868")),
            line("M110 336h70M190 350h60M100 166Q160 164 214 128", "#ffffffb0", 3),
        ),
        disc(340, 280, 270, "none", GOLD, 11),
        at(264, 102, plane, turn=-26),
        palm(480, 384, 1.1, 5),
        palm(440, 388, 0.72, -20),
        cast(
            8,
            line("M170 396V366Q170 350 190 350H270Q290 350 290 366V396", "#4a1c08", 19),
            path("M40 410L70 386H410Q430 386 430 406V596L404 624Z", "#7a3810"),
            plump(7, rect(30, 404, 378, 224, leather, 22)),
        ),
        rect(44, 418, 350, 196, "none", 14, "#ffd8a060"),
        both(
            219,
            rect(88, 404, 30, 224, across("#3a1606 #6a3010 #3a1606")),
            rect(83, 452, 40, 34, "none", 5, GOLD, 6),
            path(
                "M30 450V426Q30 404 52 404H76Q70 444 30 450ZM30 582V606Q30 628 52 628H76Q70 588 30 582Z", GOLD
            ),
        ),
        at(
            182,
            486,
            disc(0, 0, 44, "#14a098", "#fff6e0", 5),
            palm(-4, 30, 0.2, 0, "#fff6e0", "#fff6e0"),
            turn=-10,
        ),
        at(
            254,
            566,
            rect(-52, -28, 104, 56, "#c8203a", 6, "#fff6e0", 4),
            text("ROMA", 0, 10, 29, "#fff6e0"),
            turn=8,
        ),
        at(
            274,
            468,
            poly([(0, -36), (38, 28), (-38, 28)], "#ffd24a", "#fff6e0", 4),
            text("NILE", 0, 21, 18, "#6a2c0c", HEAVY),
            turn=10,
        ),
        cast(5, at(366, 486, ticket, turn=-20)),
        cast(5, at(392, 540, ticket, turn=-2)),
    )


def palm(x: float, y: float, s: float, lean: float, leaves: str = "", bark: str = "#9a6230") -> str:
    leaves = leaves or down("#7ad84a #0e6a34")
    frond = path(
        "M0 0C30 -52 110 -44 140 22L116 -2 114 16 94 -10 88 10 70 -14 62 6 46 -12 36 6 24 -6Z",
        leaves,
        "#06301880",
        1.5,
    )
    trunk = "M0 0Q30 -110 0 -230"
    crown = both(0, (at(0, 0, frond, turn=turn, s=size) for turn, size in ((-52, 0.75), (42, 0.8), (-8, 1))))
    return at(
        x,
        y,
        line(trunk, bark, 19),
        line(trunk, "#00000038", 15, "0.1 22"),
        at(0, -230, crown, disc(-9, 12, 11, bark, "#0006"), disc(10, 14, 11, bark, "#0006")),
        s=s,
        turn=lean,
    )


def _fish(x: float, y: float, s: float, paint: str, stripes: str, facing: int = 1) -> str:
    body = path("M56 2C36 -40 -26 -36 -48 0C-26 36 36 38 56 2Z", paint)
    fins = path(
        "M-42 0L-80 -28Q-68 0 -80 28ZM20 -24Q-8 -58 -34 -16ZM10 24Q-8 52 -26 18Z", paint, "#00000060", 1.5
    )
    bands = clip(
        body,
        (line(d := f"M{dx} -40q-12 40 0 80", "#141420", 14) + line(d, stripes, 9) for dx in (26, -2, -30)),
    )
    return at(
        x,
        y,
        fins,
        plump(5, body, bands, dark=0.35),
        disc(38, -6, 6.5, "#fff"),
        disc(39, -6, 4, "#111"),
        s=s * facing,
        tall=facing,
    )


def aquarium() -> str:
    chance = random.Random(3)
    weeds = (
        path(
            f"M{x} 530c-34 -{h * 0.3} 26 -{h * 0.6} {chance.randint(-24, 24)} -{h}c36 {h * 0.4} -8 {h * 0.7} 16 {h}Z",
            down(chance.choice(("#9af05a #0c6a3a", "#3ad890 #085040"))),
        )
        for x, h in ((x, chance.randint(150, 300)) for x in (50, 70, 92, 116, 138, 520, 545, 570, 590))
    )
    coral = (
        "M0 0V-50L-26 -84V-116M0 -50L24 -90 16 -130M24 -90L50 -108M0 -24L-44 -50 -58 -82M0 -20L46 -46 62 -72"
    )
    ruin = join(
        both(0, rect(-52, -96, 20, 96, across("#8fb4c0 #eef8f4@.3 #5a8498"))),
        rect(-10, -96, 20, 96, across("#8fb4c0 #eef8f4@.3 #5a8498")),
        path("M-64 -94V-108L0 -138 64 -108V-94Z", "#c4dee0", "#5a8498"),
    )
    pebbles = (
        oval(
            chance.uniform(24, 616),
            y,
            chance.uniform(8, 16),
            8,
            ball(chance.choice(("#fff4d8 #a8844c", "#f0c090 #8a5a30", "#dfe6f0 #5a6a84"))),
        )
        for y in sorted(chance.uniform(518, 560) for _ in range(190))
    )
    water = clip(
        rect(24, 170, 592, 390, "#000"),
        rect(24, 170, 592, 390, radial("#7af0f0 #14a0d8@.45 #0a3488", 0.5, 0, 1.05)),
        rays(320, 40, 620, 30, "#ffffff1c"),
        both(320, poly([(24, 170), (70, 190), (70, 510), (24, 560)], "#04205a50")),
        rect(24, 516, 592, 50, "#a8844c"),
        weeds,
        at(250, 520, ruin),
        at(440, 526, plump(3, line(coral, "#ff5a8a", 15))),
        pebbles,
        _fish(240, 300, 1.25, down("#ffa030 #f0500c"), "#fff"),
        _fish(450, 340, 0.9, down("#fff060 #f0b010"), "#2a60e0", -1),
        _fish(470, 248, 0.5, down("#ff7ad0 #8a30d0"), "#ffe060", -1),
        _fish(130, 420, 0.55, down("#ff5a4a #b81030"), "#7af0f0"),
        (
            disc(352 + chance.uniform(-18, 18), y, chance.uniform(3, 9), "#ffffff30", "#ffffffc0", 1.5)
            for y in range(220, 480, 26)
        ),
        path("M24 170H616V200" + "q-37 14 -74 0" * 8 + "Z", "#d8ffff90"),
    )
    return join(
        water,
        rect(24, 170, 592, 390, GLARE, 0, "#c8f8ffc0", 5),
        poly([(56, 116), (584, 116), (626, 140), (14, 140)], "#3a3c4c"),
        rect(14, 138, 612, 40, BLACK_ROD, 5),
        rect(12, 172, 616, 8, GOLD_RAIL, 3),
        both(320, rect(40, 596, 70, 22, GOLD_ROD, 6)),
        frieze(14, 562, 612, 34),
    )
