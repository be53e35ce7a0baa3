"""A terrace in Babylon, before the blue gate and the hanging gardens."""

from random import Random

from tools.art.easel import Easel
from tools.art.markup import join
from tools.art.scenes import brush as b
from tools.art.scenes import life, light, nature
from tools.art.scenes import ornament as o
from tools.art.scenes.light import BRASS

GLAZE, CLAY = "#081448 #143c9c #2c70d0", "#583028 #b07048 #d89860"
GREENS = "#0a2824 #246c3c #a8c858"
PARAPET, FLOOR = 540, 650
BRAZIERS = (200, 1400)
LION = (
    "M-20 -6Q-4 -3 8 -8Q10 -17 19 -15L27 -10 26 -7 22 -6 25 -3 19 -1 16 4 23 13 27 14V16H20L11 7 7 14 10 16H3L4 5"
    "Q-4 6-11 3L-9 13-5 16H-12L-17 7-23 12-21 16H-27L-26 9-22 3Q-23 -2-22 -4Q-32 -4-31 -14L-28 -15Q-29 -7-20 -6Z"
)


def _lion(x: float, y: float, scale: float, facing: float, colour: str = "#f4c450") -> str:
    return b.put(
        x,
        y,
        scale,
        b.shape(LION, colour, "#583008", 0.5),
        b.shape("M7 -8Q9 -19 19 -16Q15 -8 19 -1L12 5Q6 0 7 -8Z", "#c87420"),
        b.disc(22, -10.5, 0.8, "#281008"),
        wide=facing,
    )


def _battlements(x: float, y: float, count: int, size: float, colour: str) -> str:
    return join(
        b.put(
            x + i * size,
            y,
            size / 20,
            b.shape("M0 1V-5H3V-10H6V-15H12V-10H15V-5H18V1Z", colour, "#f0c05080", 0.8),
        )
        for i in range(count)
    )


def _rosettes(x: float, y: float, count: int, size: float) -> str:
    band = b.box(x, y, count * size, size, "#0c2068", "#e8b040", size / 9)
    return band + join(
        nature.blossom(x + (i + 0.5) * size, y + size / 2, size * 0.36, "#fff0d0") for i in range(count)
    )


def _gate() -> str:
    tower = join(
        b.shape("M62 150 48 166V560H62Z", "#081448"),
        o.bricks(62, 150, 108, 410, 14, GLAZE),
        _battlements(57, 140, 6, 20, "#2058b8"),
        _rosettes(56, 140, 8, 15),
        _rosettes(62, 470, 8, 13.5),
        (_lion(116, y, 1.25, -1, ("#f4c450", "#f8ecd0")[i % 2]) for i, y in enumerate(range(196, 460, 60))),
        b.box(69, 162, 94, 300, "none", "#e8b040", 2),
        b.box(62, 156, 108, 404, b.down("#08083070 #08083000@.4 #ff902850")),
    )
    return join(
        o.bricks(-230, 250, 460, 310, 14, "#060c34 #102c78 #1c4898"),
        _battlements(-230, 250, 23, 20, "#143484"),
        o.bricks(-64, 196, 128, 364, 14, GLAZE),
        _battlements(-60, 196, 6, 20, "#1c48a0"),
        _rosettes(-63, 200, 9, 14),
        b.shape(b.arch(0, 560, 76, 290), b.down("#581c14 #ff9c38@.5 #ffe8a0"), "#e8b040", 13),
        (b.shape(b.arch(0, 560, w, h), "none", "#8c381870", 4) for w, h in ((48, 220), (28, 150))),
        b.dots(b.arch(0, 560, 76, 290), "#143c9c", 7, 11),
        b.both_sides(0, tower),
    )


def _gardens() -> str:
    chance = Random(2)
    tiers = []
    for half, top in ((74, 170), (134, 246), (196, 326), (262, 412)):
        tiers += [
            nature.palm(x, top, chance.uniform(54, 80), chance.uniform(-14, 14), GREENS)
            for x in (18 - half, half - 20)
        ]
        tiers += [
            o.bricks(-half, top, 2 * half, 140, 16, CLAY),
            b.box(-half, top, 2 * half, 140, b.across("#28104880 #28104800 #ffb05030")),
        ]
        tiers += [
            b.shape(b.arch(x, top + 72, 20, 46), b.down("#301018 #f09838"), "#e8b078", 2)
            for x in range(24 - half, half - 12, 34)
        ]
        tiers.append(o.moulding(-half - 4, top, 2 * half + 8, 12, "#f8d098 #a06840"))
        for x in range(6 - half, half, 30):
            tiers += [
                nature.bush(x, top - 4, 21, chance.uniform(8, 16), GREENS, 8),
                nature.bush(x + 9, top + 16, 5, chance.uniform(8, 34), GREENS, 7),
            ]
            tiers += [
                b.disc(
                    x + chance.uniform(-18, 18),
                    top + chance.uniform(-14, 8),
                    2.2,
                    chance.choice(("#ff6890", "#ffd8e0")),
                )
                for _ in range(5)
            ]
    fall = b.shape("M-8 176H8L20 550H-20Z", b.across("#58b8d8c0 #e8fcff #58b8d8c0")) + b.line(
        "M-3 180-9 550M4 190 10 550", "#3890c0", 1.5, "24 14"
    )
    return join(tiers, fall)


def _distance() -> str:
    chance = Random(5)
    ziggurat = (
        b.shape(f"M{800 - w} {y + 36}l5 -36H{795 + w}l5 36Z", b.across("#684878 #a06078@.6 #e89878"))
        + b.dots(f"M{812 - w} {y + 18}H{792 + w}", "#ffc880", 3, 13)
        for w, y in ((22, 164), (48, 200), (76, 236), (106, 272), (138, 308))
    )
    houses = []
    for row in range(6):
        for x in range(0, 1600, 30 + row * 8):
            top, size = 350 + row * 32 + chance.uniform(-14, 8), 30 + row * 8
            houses += [
                b.box(x, top, size * 0.9, 90, b.down(f"{b.mix('#c07878 #784858', row / 5)} #302050")),
                b.box(
                    x + chance.uniform(4, 20),
                    top + 9,
                    3 + row / 2,
                    6 + row,
                    chance.choice(("#ffc060", "#38203c")),
                ),
            ]
        houses += [nature.palm(chance.uniform(620, 900), 400 + row * 30, 44 + row * 9, 6, "#1c2038 #284040")]
    return join(
        b.box(0, 0, 1600, 560, b.down("#0c1848 #284888@.22 #b86888@.45 #ffb868@.62")),
        nature.stars(220),
        nature.crescent(640, 128, 20),
        light.glow(860, 330, 420, "#ffa050", 0.7),
        nature.clouds("250 200 640 236 950 190 1400 170", 170, "#50488860 #ffa888"),
        nature.hills("0 330 400 316 800 336 1200 314 1600 330", 560, "#a06880 #483058"),
        ziggurat,
        b.shape("M796 200h8l12 144H784Z", "#d89080"),
        b.line("M800 204V344", "#68487880", 14, "1.5 4", "butt"),
        houses,
    )


def _carpet() -> str:
    border = "M400 900 540 712H1060L1200 900"
    star = b.around(0, 0, 8, b.shape("M0 -30 44 -100 0 -230-44 -100Z", "#d8a040", "#142868", 12)) + b.disc(
        0, 0, 44, "#142868"
    )
    return join(
        b.shape("M350 900 520 696H1080L1250 900Z", "#581448", "#d8a040", 4),
        b.line(border, "#142868", 18),
        b.line(border, "#d8a040", 8, "12 12", "butt"),
        b.put(800, 810, 0.3, star, wide=3.6),
    )


def _planter() -> str:
    jar = b.turned("44 -104 34 -92 54 -56 40 -14 26 0", b.across("#08143c #3878d8@.35 #0a1848")) + b.dots(
        "M-48 -58Q0 -42 50 -58", "#f0c050", 8, 14
    )
    fronds = (
        nature.frond(170, angle, b.mix(GREENS, 0.2 + i % 3 * 0.15), 0.35)
        for i, angle in enumerate((-52, 50, -28, 26, -8, 9))
    )
    return b.put(130, 850, 1.1, light.shade(0, 0, 90, 16), b.put(0, -98, 1, fronds), jar)


def _terrace() -> str:
    brazier = join(
        light.shade(0, 440, 110, 20),
        light.embossed(
            b.line("M-40 40Q-70 130-26 230T-62 436M40 40Q70 130 26 230T62 436M0 50V446", "#b87c28", 9),
            b.oval(0, 232, 30, 8, "none", "#d9a441", 7),
        ),
        b.turned("76 0 70 10 64 30 40 52 12 62", BRASS),
        b.dots("M-60 20Q0 34 60 20", "#4d2d0c", 6, 13),
        b.oval(0, 0, 75, 10, "#ff7c20", "#ffd878", 3),
    )
    return join(
        o.bricks(0, PARAPET, 1600, FLOOR - PARAPET, 34, "#06303c #106878 #2094a0"),
        light.embossed(_lion(x, 606, 2.1, 1 if x < 800 else -1) for x in range(100, 1600, 200)),
        _rosettes(0, PARAPET, 67, 24),
        b.box(0, PARAPET - 14, 1600, 15, b.down("#ffd8a0 #905838")),
        light.textured(
            "0.02 0.05", 0.3, o.paving(330, FLOOR, 96, 0.07, ("#b88050 #d8a468", "#98603c #b07848"))
        ),
        b.box(0, FLOOR, 1600, 50, b.down("#100820b0 #10082000")),
        light.shadowed(3, _carpet()),
        b.both_sides(
            800,
            _planter(),
            o.column(56, 50, 720, 92),
            o.drape("90 40 90 140 84 260", "330 40 190 130 100 262", "#1c0424 #581460 #a03c98", 5),
            o.fringe("M330 40Q170 120 100 262", 10),
        ),
        o.moulding(0, 0, 1600, 36, "#e8c080 #784828"),
        _rosettes(0, 36, 54, 30),
        (b.put(x, 300, 1, brazier) for x in BRAZIERS),
    )


def draw() -> None:
    lamps = [(x, 300, 520, "#ffc888") for x in BRAZIERS] + [
        (800, 680, 640, "#c8a898"),
        (130, 740, 240, "#b89880"),
        (1470, 740, 240, "#b89880"),
    ]
    picture = light.develop(
        _distance(),
        b.put(440, 0, 1, _gardens()),
        b.put(1120, 0, 1, _gate()),
        light.glow(1120, 500, 200, "#ff9838", 0.6),
        b.box(0, 420, 1600, 120, b.down("#58307000 #58307090")),
        light.lit("#403860", lamps, _terrace()),
        (light.glow(x, 230, 220, "#ff7020", 0.5) for x in BRAZIERS),
        bloom=0.3,
    )
    easel = Easel("alexander", picture)
    life.flicker(easel, [(x, 250, 240) for x in BRAZIERS])
    life.flames(easel, [(x, 302, 150, 180) for x in BRAZIERS], 1.7)
    life.twinkle(easel, [(800, 160, 12), (560, 96, 9), (900, 110, 10), (440, 290, 11), (444, 390, 13)])
    easel.finish()
