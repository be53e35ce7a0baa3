"""The cabaret stage on which the beaten champion keeps his word."""

import math
from random import Random

from tools.art.easel import Easel
from tools.art.markup import join, radial, through
from tools.art.scenes import brush as b
from tools.art.scenes import life, light, nature
from tools.art.scenes import ornament as o
from tools.art.scenes.light import GOLD

BLUE = "#04061e #0e1c64 #2048b0 #68a0f0"
BOARDS, CENTRE = 650, 560
CONFETTI = ("#ffd650", "#ff6c98", "#68e0f0", "#fff6e0", "#ffb030")
ARCHES = (400, 330, 260)


def _backdrop() -> str:
    chance = Random(2)
    sequins = (
        b.disc(chance.uniform(200, 1400), chance.uniform(80, 640), chance.uniform(0.8, 2.4), "#d8e8ffb0")
        for _ in range(420)
    )
    arches = (
        light.shadowed(
            9,
            b.shape(
                b.arch(800, BOARDS, 2 * r, r + BOARDS - CENTRE),
                radial(f"{inner} {inner}@.6 #0a1448", 0.5, 0.8, 0.8),
                GOLD,
                20,
            ),
        )
        for r, inner in zip(ARCHES, ("#182c88", "#1c58a8", "#2894c0"), strict=True)
    )
    rays = b.around(800, CENTRE + 40, 15, b.shape("M0 0-15 -290H15Z", b.down("#f8d87820 #fff0b8c0")), -98, 98)
    suits = (
        o.suit(name, *b.polar(800, CENTRE, 365, angle), 19, GOLD)
        for name, angle in zip([*o.SUITS] * 3, range(-88, 89, 16), strict=True)
    )
    return join(
        o.drape("0 0 0 660", "1600 0 1600 660", "#030418 #0a1240 #1c2c78", 26),
        sequins,
        arches,
        rays,
        light.embossed(suits),
    )


def _wing() -> str:
    edge = "410 40 372 250 280 440 176 540"
    return light.shadowed(
        14,
        o.drape("40 530 30 660 20 800", "176 530 222 660 240 790", BLUE, 5),
        o.drape("20 40 20 250 30 440 50 550", edge, BLUE, 8),
        o.fringe(through(b.smooth(b.pairs(edge))), 12),
        o.fringe("M20 802Q130 810 240 792", 20),
        b.line("M40 528Q110 570 184 534", "#e8b84c", 13),
        b.line("M40 528Q110 570 184 534", "#7a4a14", 13, "2 7", "butt"),
        o.tassel(176, 540, 44),
    )


def _apron() -> str:
    lip = "M0 800Q800 868 1600 800"
    lamps = (
        o.shell(x, 806 + 34 * (1 - (x / 800 - 1) ** 2), 36, b.down("#c88c30 #38200c"), "#ffd880")
        for x in range(170, 1500, 140)
    )
    return join(
        b.shape(lip + "V900H0Z", b.down("#101848 #04040e")),
        light.embossed(b.line(lip, "#c8943c", 12)),
        b.put(0, 30, 1, b.dots(lip, "#a87828", 6, 18)),
        lamps,
    )


def _confetti(number: int, angle: float) -> str:
    return b.put(
        0,
        0,
        1,
        b.box(-6, -3.5, 12, 7, CONFETTI[number % 5]),
        turn=angle,
        wide=0.3 + 0.7 * abs(math.sin(angle / 40)),
    )


def draw() -> None:
    bulbs = join(
        o.bulbs(f"M{800 - r} {CENTRE + 40}V{CENTRE}a{r} {r} 0 0 1 {2 * r} 0v50", 9, 34) for r in ARCHES
    )
    steps = join(
        b.box(800 - w, y, 2 * w, 18, b.down("#e8c070 #1c2460@.25 #0a0e30"))
        for w, y in ((300, 618), (380, 634), (470, 650))
    )
    chance = Random(9)
    litter = (
        b.put(chance.uniform(200, 1400), chance.uniform(680, 820), 0.6, _confetti(i, i * 47), wide=1.8)
        for i in range(130)
    )
    floor = join(
        light.textured(
            "0.1 0.01", 0.3, o.paving(280, BOARDS, 44, 0.3, ("#9c5c2c #c88848",) * 2, planks=True)
        ),
        litter,
    )
    frame = join(
        b.both_sides(800, _wing()),
        light.shadowed(10, (o.swag(x, x + 290, 30, 105, BLUE) for x in range(75, 1400, 290))),
        (o.tassel(x, 50, 46) for x in range(365, 1300, 290)),
        b.both_sides(800, o.column(44, 50, 812, 84, light.BRASS)),
        o.moulding(0, 0, 1600, 52, "#f8d880 #7a4a14"),
        light.embossed(b.put(800, 52, 1, b.put(0, 0, -1, o.shell(0, 0, 62, GOLD)))),
        b.both_sides(
            800,
            b.put(
                250,
                790,
                1,
                light.shade(0, 0, 70, 14),
                b.turned("38 -86 26 -74 34 -50 10 -22 8 -10 26 0", light.BRASS),
            ),
            nature.bouquet(250, 676, 50),
        ),
    )
    lamps = [
        (800, 520, 620, "#fff4e0"),
        (220, 640, 380, "#ffd8a0"),
        (1380, 640, 380, "#ffd8a0"),
        (800, 60, 600, "#c8c0e0"),
    ]
    footlights = [(x, 790 + 34 * (1 - (x / 800 - 1) ** 2), 90) for x in range(170, 1500, 140)]
    picture = light.develop(
        light.lit("#545080", lamps, _backdrop(), floor, steps),
        bulbs,
        b.within("M0 668H1600V900H0Z", b.faded(0.3, light.blurred(5, light.reflected(660, bulbs)))),
        b.oval(800, 756, 300, 56, radial("#fff4d0b0 #ffe8b080@.85 #ffe8b000")),
        light.lit("#686490", lamps, frame),
        (light.glow(*each, "#ffc060", 0.9) for each in footlights),
        _apron(),
        bloom=0.35,
    )
    easel = Easel("stage", picture)
    air = (100, 0, 1400, 860)
    for i, (x, angle, colour) in enumerate(((300, 146, "#ffe8c0"), (1300, 214, "#d0e4ff"))):
        easel.pulse(
            life.still(easel, f"spotlight{i}", o.beam(x, 20, angle, 1040, 520, colour), air, 0.3),
            air,
            2.6,
            0.45,
            i / 2,
        )
    life.twinkle(
        easel,
        [
            (*b.polar(800, CENTRE, ARCHES[i % 2], angle), 26)
            for i, angle in enumerate((-80, -62, -44, 40, 66, 84))
        ],
    )
    strip = (0, 0, 300, 760)
    life.play(
        easel,
        life.loop(easel, "confetti", life.falling(strip, 130, 6, _confetti), strip, 0.9, 12),
        [(x, 40 + x % 70, 300, 760) for x in range(130, 1200, 260)],
        1,
    )
    easel.spot("dancer", (575, 172, 450, 600))
    easel.finish()
