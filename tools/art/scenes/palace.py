"""The Poker Palace from the street at night."""

from random import Random

from PIL import ImageChops

from tools.art.easel import Easel
from tools.art.markup import join, radial, render, tiles
from tools.art.scenes import brush as b
from tools.art.scenes import life, light, nature
from tools.art.scenes import ornament as o
from tools.art.scenes.light import GOLD

MIDDLE, GROUND = 520, 752
WINDOW = b.down("#e8701c #ffc860@.6 #fff0b8")
STONE = "#fbe6c0 #b88c68"
GREENS = "#060c1c #0a2430 #16443c"
SIGN = "M-330 232A520 520 0 0 1 330 232L398 150A626 626 0 0 0 -398 150Z"


def _skyline() -> str:
    chance = Random(4)
    towers = []
    for colours, tallest in (("#2c2058 #70386c", 300), ("#141236 #34204e", 200)):
        for x in range(-20, 1600, 58):
            w, h = chance.uniform(44, 70), chance.uniform(0.35, 1) * tallest
            top = GROUND - h
            spire = chance.choice((0, 0, 40))
            roof = f"h8v-12h{w / 2 - 10}l2 {-spire} 2 {spire}H{x + w - 8}v12h8"
            towers.append(b.shape(f"M{x} {GROUND}V{top}{roof}V{GROUND}", b.down(colours)))
            towers += (
                b.box(x + 8 + i * 9, top + 10 + j * 13, 4, 6, "#ffc06058")
                for i in range(4)
                for j in range(int(h / 14))
                if chance.random() < 0.26
            )
    return join(towers)


def _rome() -> str:
    bays = (
        b.shape(b.arch(x, 722, 40, 92), WINDOW, "#f2d6a8", 5)
        + b.line(f"M{x} 632V722M{x - 19} 654h38M{x - 19} 688h38", "#70300c", 2)
        for x in (178, 244, 310, 376)
    )
    wing = join(
        o.bricks(0, 596, 420, 130, 34, "#50302c #a87454 #c89468"),
        b.box(0, 596, 420, 130, b.down("#200c28b0 #ffb04030")),
        bays,
        (o.column(x, 612, 724, 17) for x in (211, 277, 343, 409)),
        b.dots("M150 580H424", "#d9b88c", 7, 11),
        b.box(140, 571, 286, 5, "#f2d6a8"),
        o.moulding(0, 586, 426, 26, STONE),
        (b.put(x, 572, 1, b.turned("11 -24 10 -15 3 -8 3 -4 8 0", light.BRASS)) for x in (343, 412)),
    )
    return join(
        b.both_sides(0, wing),
        b.box(-150, 612, 300, 114, b.down("#50180c #e8902c")),
        (
            b.shape(b.arch(x, 724, w, h), WINDOW, "#70300c", 3)
            for x, w, h in ((0, 56, 98), (-76, 30, 76), (76, 30, 76))
        ),
        b.line("M0 628V724M-28 656h56", "#70300c", 2),
        b.both_sides(0, (o.column(x, 616, 726, 22) for x in (48, 102, 146))),
        light.shadowed(4, b.shape("M-176 596 0 536 176 596Z", b.down("#5c1420 #a83428"), "#f6dcb0", 8)),
        o.moulding(-168, 594, 336, 24, STONE),
        (o.suit(name, x, 576, 11, GOLD) for name, x in zip(o.SUITS, (-42, -14, 14, 42), strict=True)),
        b.both_sides(0, (nature.leaf(60 + i * 12, 587, 17 - i * 1.6, 55, "#f0c050") for i in range(6))),
        (b.box(-430 - i * 9, 724 + i * 7, 860 + i * 18, 7, b.down("#f0cc98 #6c4440")) for i in range(4)),
        b.shape("M-30 724H30L52 752H-52Z", b.down("#f04434 #8c1020")),
    )


def _roof(y: float, half: float, rise: float) -> str:
    inner = half - 92
    eave = f"M{-half} {y - 24}Q{30 - half} {y} {-inner} {y}H{inner}Q{half - 30} {y} {half} {y - 24}"
    outline = (
        f"{eave}Q{inner + 26} {y - 18} {inner} {y - rise}H{-inner}Q{-inner - 26} {y - 18} {-half} {y - 24}Z"
    )
    ribs = (
        b.line(f"M{i * inner / 24} {y - rise}q0 {rise * 0.6} {i * 3.4} {rise}", "#03201e90", 3)
        for i in range(-28, 29)
    )
    hip = b.line(f"M0 {y - rise}H{inner}Q{inner + 26} {y - 18} {half} {y - 24}q9 -8 2 -15", "#e9b648", 4)
    lanterns = (
        b.line(f"M{x} {y - 12}v50", "#e9b648", 1.5)
        + light.haze(x, y + 16, 34, 34, "#ff5028", 0.7)
        + b.oval(x, y + 16, 11, 10, radial("#ffe090 #f03018"))
        for x in (half - 26,)
    )
    return join(
        b.box(-inner - 22, y, 2 * inner + 44, 20, b.down("#200408e0 #20040800")),
        b.both_sides(0, lanterns),
        b.shape(outline, b.down("#0a3440 #1c8c74 #58c890")),
        b.within(outline, ribs),
        b.both_sides(0, hip),
        b.line(eave, "#8a4814", 7),
        o.bulbs(eave, 3.4, 11),
    )


def _storey(top: float, foot: float, bays: int) -> str:
    half = bays * 25
    lattice = tiles(10, 10, b.line("M0 0H10M0 0V10M3 3h4v4h-4Z", "#8c1810", 1.2))
    return join(
        (b.box(-half, top, 2 * half, foot - top, fill) for fill in (WINDOW, lattice)),
        (
            b.box(i * 50 - half - 7, top, 14, foot - top, b.across("#580810 #f04028@.4 #700c14"))
            for i in range(bays + 1)
        ),
        b.box(-half - 10, foot - 12, 2 * half + 20, 12, "#981418", "#e9b648", 1.5),
    )


def _egypt() -> str:
    glyphs = tiles(
        26, 22, b.line("M3 4h8M7 4v13M4 9h6M15 5l2 -2 2 2 2 -2 2 2M15 17a4 4 0 1 1 8 0Z", "#6a3410a0", 1.3)
    )
    tower = "M44 404 52 316H140L154 404Z"
    half = join(
        b.shape(tower, b.down("#b06c34 #ffd888")),
        b.shape(tower, glyphs),
        b.shape("M52 318Q52 308 45 302H147Q140 308 140 318Z", "#1c5cb0", "#f0c050", 2),
        b.line("M54 310H140", "#f0c050", 12, "3 6", "butt"),
        b.shape("M88 396 90 342H104L107 396Z", WINDOW, "#6a3410", 2),
        b.shape("M172 404 177 292 184 278V404Z", b.down("#f6c878 #ffe4a0")),
        b.shape("M196 404 191 292 184 278V404Z", "#a86430"),
        b.dots("M181 304V392", "#6a3410", 3, 8),
    )
    wings = b.both_sides(
        0, b.around(0, 338, 4, b.shape("M0 -4 46 -3 40 3 0 4Z", "#2c84d0", "#f6d070", 1), -8, 16)
    )
    pyramid = "M-140 330 0 186 140 330Z"
    return join(
        b.shape(pyramid, b.down("#fff0b0 #e8a034@.4 #8c4418")),
        b.shape("M0 186 140 330H46Z", "#4c1c2090"),
        b.within(pyramid, (b.line(f"M-140 {y}h280", "#5c280c70", 1.4) for y in range(222, 330, 11))),
        b.shape("M-29 216 0 186 29 216 9 219Z", "#fffbe0"),
        b.line(
            "M-40 270Q-16 248 12 268Q-14 284 -40 270M-42 256Q-16 238 16 256M-16 278v14M-8 277q10 20 20 10",
            "#123c84",
            3.5,
        ),
        b.disc(-14, 267, 6, "#123c84"),
        b.box(-52, 324, 104, 80, b.down("#8c4c24 #f0b868")),
        b.box(-22, 356, 44, 48, WINDOW, "#6a3410", 3),
        b.both_sides(0, half),
        wings,
        b.disc(0, 338, 10, radial("#ffb060 #e02818"), "#f6d070", 2),
    )


def _letters(fill: str, dy: float = 0) -> str:
    return join(
        b.put(
            *b.polar(0, 634 + dy, 546, angle),
            1,
            b.words(0, 0, letter, 100 if letter == "P" else 92, fill),
            turn=angle,
        )
        for letter, angle in zip(
            "POKERPALACE", (-30.9, -24.8, -18.5, -12.6, -6.7, 3, 8.6, 14.2, 19.8, 25.8, 31.3), strict=True
        )
    )


def _sign() -> str:
    spokes = b.around(0, 420, 19, b.shape("M-1 -100-5 -330H5L1 -100Z", b.down("#f0b040 #c0406000")), -58, 58)
    return join(
        b.within("M-330 232A520 520 0 0 1 330 232L0 520Z", b.put(0, -170, 1.4, spokes)),
        b.shape(SIGN, b.down("#8c0c28 #3c0418"), "#b87820", 13),
        o.bulbs(SIGN, 5, 16),
        light.blurred(9, _letters("#ff7020"), _letters("#ff9030")),
        _letters("#5c1404", 4),
        _letters(b.down("#ffffff #fff4c0@.6 #ffc848")),
        (
            b.disc(x, 200, 37, radial("#fffbe8 #f0d8a8"), "#b87820", 8) + o.suit(name, x, 200, 22, ink)
            for x, name, ink in ((-380, "spade", "#181028"), (380, "heart", "#d01428"))
        ),
    )


def _fountain(time: float) -> str:
    jets = []
    for i, (reach, rise) in enumerate(
        ((0, 92), (12, 74), (-12, 74), (28, 54), (-28, 54), (44, 32), (-44, 32))
    ):
        course = f"M50 96q{reach * 0.45} {-rise * 2} {reach + 0.5} 0"
        jets.append(b.line(course, "#a8e4ff50", 2.2))
        for drop in range(20):
            t = (drop + time * 2 + i * 0.3) % 20 / 20
            jets.append(
                b.oval(
                    50 + reach * t + (drop % 2 - 0.5) * t * 3,
                    96 - rise * 4 * t * (1 - t),
                    0.7,
                    1.6,
                    "#f0fcffd0",
                )
            )
    return light.haze(50, 92, 48, 8, "#d0f4ff") + join(jets)


def _limousine() -> str:
    body = "M0 -12Q-2 -32 22 -35L70 -38 94 -60H232Q252 -56 264 -38L298 -33Q306 -24 304 -12Z"
    wheels = (b.disc(x, -11, 15, "#06040c") + b.disc(x, -11, 8, "#786c78", "#e8dcd0", 2.5) for x in (48, 250))
    return join(
        light.shade(150, 2, 190, 12),
        light.rim_lit(2, 2.5, "#ffc888", b.shape(body, b.down("#5c1830 #180818"))),
        b.shape("M84 -39 100 -55H228Q242 -52 250 -39Z", b.down("#f0a850 #703838")),
        b.line("M128 -56v18M170 -56v18M212 -56v18", "#280c1c", 5),
        b.line("M8 -27H296", "#d8b080", 1.2),
        wheels,
        light.glow(3, -24, 40, "#fff0c0"),
        light.glow(303, -24, 18, "#ff3020"),
    )


def draw() -> None:
    han = join(_storey(516, 588, 11), _roof(518, 345, 40), _storey(434, 482, 8), _roof(438, 290, 36))
    building = b.put(MIDDLE, 0, 1, b.put(0, 42, 0.96, _sign()), _egypt(), han, _rome())
    palms = light.rim_lit(
        0,
        -2,
        "#f0a05080",
        (
            nature.palm(x, GROUND + 6, h, lean, GREENS)
            for x, h, lean in ((60, 300, -8), (1030, 250, 12), (1120, 185, 14), (1560, 400, -12))
        ),
    )
    lamps = join(
        b.line(f"M{x} {GROUND}v-76m-13 0q13 18 26 0", "#0c0818", 3.5)
        + o.bulbs(f"M{x - 13} {GROUND - 82}l13 -9 14 9.7", 8, 15.8)
        for x in (970, 1160, 1350, 1540)
    )
    street = join(building, palms, lamps, b.put(1170, GROUND + 16, 0.85, _limousine()))
    beams = [(250, -24), (800, 27), (330, -8), (720, 46)]
    kerb = "M-20 800Q520 764 1060 800Q1330 830 1380 910"
    picture = light.develop(
        b.box(0, 0, 1600, GROUND, b.down("#05061e #14124a@.45 #4a2068@.8 #a8446c")),
        nature.stars(560, 380),
        nature.crescent(1500, 130, 30),
        nature.clouds("60 400 1150 400 1500 300 1000 250", 260, "#1c185040 #7c408870"),
        light.glow(MIDDLE, 400, 640, "#d84870", 0.7),
        _skyline(),
        b.box(0, GROUND, 1600, 150, b.down("#3c2038 #0a0820")),
        b.within(
            f"M0 {GROUND}H1600V900H0Z",
            b.faded(0.8, light.ruffled("0.01 0.2", 22, light.reflected(GROUND, street), soft=1.6)),
        ),
        b.shape(kerb + "H-20Z", b.down("#0870a038 #06184c90")),
        nature.ripples(MIDDLE, 260, 796, 900, "#ffd89080", 70),
        light.rim_lit(0, 3, "#ffd8a0", b.line(kerb, "#583c48", 13)),
        street,
        (
            nature.bush(x, GROUND - 8, 34, 13, "#06201c #2c6a34 #c0c050", 9)
            for x in (110, 200, 290, 750, 840, 930)
        ),
        light.glow(MIDDLE, 228, 90, "#fff0c0", 0.7),
        bloom=0.4,
    )
    easel = Easel("palace", picture)
    sky = (0, 0, 1400, 600)
    cover = render(building, sky, 0.4).getchannel("A").point(lambda a: 255 - a)
    for i, (x, angle) in enumerate(beams):
        ray = render(o.beam(x, 600, angle, 820, 190, "#c8dcff"), sky, 0.4)
        ray.putalpha(ImageChops.multiply(ray.getchannel("A"), cover))
        easel.pulse(easel.sprite(f"searchlight{i}", ray, sky), sky, 6, 0.1, i // 2 / 2 + i % 2 * 0.12)
    marquee = (100, 30, 840, 260)
    for i in range(2):
        chase = b.line(SIGN, "#fffbe8", 9, f"0 {16.01 * i} 0.01 {32.01 - 16.01 * i}")
        lights = b.put(MIDDLE, 42, 0.96, b.within("M-350 0H350V300H-350Z", light.blurred(1.5, chase)))
        easel.pulse(life.still(easel, f"bulbs{i}", lights, marquee, 0.8), marquee, 0.9, 0, i / 2)
    jets = [
        (x - w / 2, y - w * 1.1, w, w * 1.15)
        for x, y, w in ((150, 850, 170), (340, 822, 115), (700, 822, 115), (890, 850, 170))
    ]
    life.play(easel, life.loop(easel, "fountain", _fountain, life.SQUARE, 1.8, 8), jets, 0.6)
    life.twinkle(
        easel,
        [(MIDDLE, 192, 30), (1010, 110, 11), (1240, 200, 9), (1390, 90, 12), (110, 100, 10), (1530, 250, 9)],
    )
    easel.finish()
