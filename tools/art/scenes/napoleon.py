"""A campaign tent, open on a snowy field of bivouac fires at dusk."""

from random import Random

from tools.art.easel import Easel
from tools.art.markup import join, through
from tools.art.scenes import arms, life, light, nature
from tools.art.scenes import brush as b
from tools.art.scenes import ornament as o
from tools.art.scenes.light import BRASS, GOLD

HORIZON = 268
CANVAS, STRIPE = "#20141c #685448 #a88c68 #d8c098", "#080c28 #182858 #2c4890 #5078c0"
FIRES = [
    (520, 308, 0.3),
    (640, 292, 0.2),
    (985, 300, 0.26),
    (1130, 312, 0.34),
    (800, 330, 0.4),
    (700, 410, 0.7),
    (1190, 400, 0.66),
    (400, 380, 0.56),
    (960, 520, 1.25),
]
LANTERNS = ((250, 200), (1350, 200))


def _fir(x: float, y: float, height: float) -> str:
    bough = "M0 -20Q-8 0-26 12L-15 11-12 16-4 12 2 17 8 12 16 15 17 10 26 12Q8 0 0 -20Z"
    snow = "M0 -20Q-6 -4-19 7L-8 3-5 8 1 1 8 6 9 1 17 5Q6 -5 0 -20Z"
    return b.put(
        x,
        y,
        height / 100,
        (
            b.put(
                0,
                -14 - i * 15,
                1.15 - i * 0.16,
                b.shape(bough, "#141c3c"),
                b.shape(snow, b.across("#7078b8 #e0b8d0")),
            )
            for i in range(6)
        ),
    )


def _city() -> str:
    def tower(x: float, height: float, r: float) -> str:
        dome = b.turned("0.3 -34 1 -24 9 -14 11 -6 7 0", b.across("#58386c #f8b870"))
        return (
            b.box(x - r * 0.7, HORIZON - height, r * 1.4, height, "#54386c")
            + b.put(x, HORIZON - height, r / 10, dome)
            + b.box(x - 1.5, HORIZON - height + 7, 3, 7, "#ffc870")
        )

    towers = (
        (960, 24, 8),
        (995, 44, 11),
        (1030, 66, 17),
        (1064, 46, 11),
        (1098, 30, 9),
        (1136, 62, 8),
        (1170, 22, 8),
    )
    return join(
        (tower(*each) for each in towers),
        b.box(930, HORIZON - 14, 270, 16, "#4c3468"),
        b.line(f"M930 {HORIZON - 16}h270", "#4c3468", 5, "5 4", "butt"),
    )


def _bivouac(x: float, y: float, scale: float) -> str:
    tent = join(
        light.shade(20, 0, 100, 10),
        b.shape("M0 -70 66 -66 112 -8 48 0Z", b.down("#f0dce8 #58406c@.35 #30244c")),
        b.shape("M-48 0Q-18 -30 0 -70Q18 -30 48 0Z", b.across("#ffc888 #a07880")),
        b.shape("M-16 0Q-3 -22 0 -50Q3 -22 16 0Z", "#40202c"),
        b.line("M0 -68V-90M0 -68-70 2", "#38284c", 1.5),
        arms.pennant(0, -92, 24, "#c82838"),
    )
    logs = b.line("M-22 2 20 -6M-20 -6 22 3", "#38180c", 7) + b.line("M-32 4 0 -70 32 4", "#281820", 2.5)
    return b.put(
        x,
        y,
        scale,
        light.haze(0, 0, 190, 46, "#ff9c40", 0.95),
        b.put(104, -12, 1, tent),
        b.put(-130, -34, 0.75, tent, wide=-1),
        light.glow(0, -20, 90, "#ff8828", 0.8),
        logs,
    )


def _field() -> str:
    chance = Random(3)
    drifts = (
        nature.hills(
            f"0 {y} 400 {y - 14 * s} 800 {y + 10 * s} 1200 {y - 12 * s} 1600 {y}",
            y + 160,
            "#a898cc #50509c@.5 #383c80",
        )
        for y, s in ((292, 0.6), (345, -1), (440, 1.6), (560, -2))
    )
    return join(
        b.box(0, 0, 1600, 290, b.down("#181850 #583878@.4 #e06870@.75 #ffc880")),
        nature.stars(170),
        light.glow(1040, 260, 330, "#ffa860", 0.8),
        nature.clouds("450 170 760 130 1200 150 620 215", 170, "#483070 #f88c80"),
        nature.hills("0 240 380 226 600 250 800 240 960 266 1300 250 1600 230", 300, "#705090 #a878a0"),
        _city(),
        b.box(0, HORIZON, 1600, 200, b.down("#e0a8b8 #6860a8@.3")),
        b.faded(
            0.6,
            (
                _fir(x, HORIZON + 8, chance.uniform(16, 46))
                for x in (*range(280, 700, 11), *range(1210, 1340, 11))
            ),
        ),
        light.textured("0.012 0.11", 0.16, drifts),
        (
            light.blurred(
                5,
                b.line(
                    f"M{x} {y - 30 * s}q{-20 * s} {-60 * s} {10 * s} {-120 * s}t{50 * s} {-130 * s}",
                    b.down("#d8c8e800 #d8c8e860"),
                    18 * s,
                ),
            )
            for x, y, s in FIRES
        ),
        (_bivouac(chance.uniform(440, 1240), HORIZON + 6 + i * 0.7, 0.07 + i * 0.003) for i in range(26)),
        (_fir(*each) for each in ((400, 330, 150), (340, 350, 200), (1260, 340, 160))),
        (_bivouac(*each) for each in FIRES),
        light.rim_lit(-1, 3, "#d8d0ff", b.put(560, 540, 0.72, arms.cannon(light.IRON))),
        light.rim_lit(
            0,
            3,
            "#e0d8ff",
            (b.put(x, y, s, arms.cask()) for x, y, s in ((1240, 580, 0.5), (1290, 596, 0.56))),
            b.put(660, 560, 0.5, arms.round_shot()),
        ),
        (
            b.oval(790 + i * 4 + i % 2 * (26 - i), 660 - i * 13, 10 - i * 0.5, 3.4 - i * 0.15, "#282860a0")
            for i in range(10)
        ),
    )


def _tent() -> str:
    edge = "640 10 470 120 300 330 170 500"
    flap = join(
        o.drape("-20 480 -20 600 -20 740", "170 490 215 600 240 716", CANVAS, 5, STRIPE),
        o.drape("-60 -20 -60 150 -50 330 -20 520", edge, CANVAS, 10, STRIPE),
        o.fringe(through(b.smooth(b.pairs(edge))), 13),
        b.line("M-10 506Q90 530 176 496", "#d9a441", 10),
        o.tassel(170, 500, 30),
    )
    valance = (
        b.shape(f"M{x} 0V62q50 46 100 0V0Z", b.down("#0c1438 #284890"), "#e0b050", 4)
        + nature.blossom(x + 50, 56, 10, "#e8bc58")
        for x in range(0, 1600, 100)
    )
    rug = "M300 730H1300L1560 900H40Z"
    return join(
        o.paving(HORIZON, 676, 70, 0.3, ("#583420 #845430",) * 2, planks=True),
        nature.hills("200 680 500 660 800 672 1100 656 1400 680", 700, "#9890c8 #c8b8d800"),
        b.shape(rug, "#701420", "#c89440", 8),
        b.line("M320 748H1280L1490 900M320 748 110 900", "#182858", 18),
        b.dots("M110 900 320 748H1280L1490 900", "#d9a441", 8, 22),
        b.put(
            800,
            850,
            0.3,
            b.around(0, 0, 16, b.shape("M0 -40Q50 -140 0 -240Q-50 -140 0 -40", "#c08838", "#182858", 8)),
            wide=4,
        ),
        light.shadowed(14, b.both_sides(800, flap)),
        light.shadowed(7, valance),
    )


def _furniture() -> str:
    wing = b.around(6, -34, 7, b.shape("M-5 0Q-8 -34 0 -58Q8 -34 5 0Z", GOLD, "#6a4010"), 40, 125)
    eagle = join(
        b.both_sides(0, wing),
        b.shape("M-10 0Q-18 -34-7 -54Q-8 -72 6 -70L18 -62 8 -58Q18 -30 10 0Z", GOLD, "#6a4010"),
        b.box(-26, 0, 52, 20, GOLD),
        b.words(0, 17, "N", 19, "#4d2d0c"),
    )
    colours = join(
        o.drape(
            f"{1476 - i * 6} {350 + i * 20} {1476 - i * 22} 480 {1476 - i * 30} {620 - i * 14}",
            f"{1470 - i * 6} {370 + i * 20} {1454 - i * 22} 490 {1446 - i * 30} {606 - i * 14}",
            cloth,
            2,
        )
        for i, cloth in enumerate((STRIPE, CANVAS, o.RED_VELVET))
    )
    drum = join(
        light.shade(0, 8, 110, 24),
        b.shape("M-70 -110V0Q0 30 70 0V-110Z", b.across("#0c1438 #3860b8@.35 #0a1030")),
        b.line("M-66 -100-50 4-32 -92-12 12 8 -90 30 10 48 -96 66 0", "#f0e0c0", 3),
        b.line("M-70 -2Q0 28 70 -2M-70 -104Q0 -74 70 -104", "#b82028", 12),
        b.oval(0, -112, 70, 16, "#ecd8b0", "#b82028", 5),
        arms.cards(0, -100, 1.2, 0.45),
    )
    return join(
        light.shadowed(6, b.box(1474, 340, 10, 470, BRASS), colours),
        light.embossed(b.put(1479, 326, 1, eagle)),
        b.put(110, 820, 1.1, drum),
        b.put(1540, 850, 1.3, arms.cask()),
    )


def draw() -> None:
    lamps = [(x, y, 480, "#ffd8a0") for x, y in LANTERNS] + [
        (800, 700, 620, "#b8a0b0"),
        (110, 720, 260, "#d0a880"),
        (1480, 420, 300, "#e0c098"),
    ]
    lanterns = (
        b.line(f"M{x} 80V{y - 76}", "#28180c", 4, "7 3") + arms.lantern(x, y, 0.85) for x, y in LANTERNS
    )
    easel = Easel(
        "napoleon",
        light.develop(_field(), light.lit("#302c50", lamps, _tent(), _furniture()), lanterns, bloom=0.25),
    )
    life.flames(
        easel, [(x, y, 62 * s, 84 * s) for x, y, s in FIRES] + [(x, y + 13, 16, 34) for x, y in LANTERNS]
    )
    life.flicker(easel, [(x, y, 150) for x, y in (*LANTERNS, FIRES[-1][:2])])
    strip = (0, 0, 260, 520)
    snow = life.loop(
        easel,
        "snow",
        life.falling(strip, 65, 3, lambda number, _: b.disc(0, 0, 1.5 + number * 0.5, "#f4f0ffd0")),
        strip,
        0.9,
        12,
    )
    life.play(
        easel, snow, [(x, top, 260, 520) for x, top in ((400, 150), (590, 96), (780, 104), (950, 150))], 1.2
    )
    easel.finish()
