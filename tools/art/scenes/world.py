"""The ending: the globe at dawn, from a palace balcony."""

import math
from random import Random

from tools.art.easel import Easel
from tools.art.markup import Point, join, radial
from tools.art.scenes import brush as b
from tools.art.scenes import earth, life, light, nature
from tools.art.scenes import ornament as o
from tools.art.scenes.light import BRASS, GOLD, MARBLE

X, Y, RADIUS = 800, 350, 226
FACING, TILT = -12, math.radians(18)
RAIL, FLOOR = 640, 780
MIDNIGHT = "#04061c #101c58 #2c48a0"


def _project(longitude: float, latitude: float) -> Point:
    """The far side is pressed against the rim."""
    east, north = math.radians(longitude - FACING), math.radians(latitude)
    x, depth = math.cos(north) * math.sin(east), math.cos(north) * math.cos(east)
    y = math.cos(TILT) * math.sin(north) - math.sin(TILT) * depth
    hidden = math.sin(TILT) * math.sin(north) + math.cos(TILT) * depth < 0
    scale = RADIUS / math.hypot(x, y) if hidden else RADIUS
    return X + x * scale, Y - y * scale


def _globe() -> str:
    shores = join(earth.coasts(_project).values())
    climates = (
        light.haze(*_project(lon, lat), rx, ry, colour)
        for lon, lat, rx, ry, colour in (
            (10, 22, 170, 70, "#f8d078"),
            (42, 26, 70, 70, "#f8d078"),
            (-40, 76, 110, 50, "#ffffff"),
            (-60, -4, 70, 70, "#186830"),
            (22, -2, 80, 44, "#186830"),
        )
    )
    weather = (
        light.haze(*_project(lon + i * 6, lat + 3 * math.sin(i)), 34, 7 + i % 3 * 5, "#ffffff", 0.6)
        for lon, lat in ((-58, 42), (-50, 14), (-30, -26), (20, 58))
        for i in range(6)
    )
    surface = join(
        b.disc(X, Y, RADIUS, radial("#48c0e0 #1868b8@.5 #0c2c78", 0.68, 0.28, 0.8)),
        b.line(shores, "#80f0e850", 9),
        light.embossed(b.shape(shores, "#68a848")),
        b.within(shores, climates),
        b.line(earth.graticule(_project), "#ffe8a840", 0.9),
        light.ruffled("0.05", 30, weather),
        b.disc(X, Y, RADIUS, radial("#fff0c050 #fff0c000@.35 #10083800@.55 #100838d0", 0.7, 0.28, 0.88)),
        b.disc(X, Y, RADIUS, radial("#a0e0ff00@.88 #c8f0ffb0")),
    )
    return light.glow(X, Y, 420, "#ffe0a0") + b.within(b.ring(X, Y, RADIUS), surface)


def _laurels() -> str:
    leaves = (
        nature.leaf(
            *b.polar(X, Y, RADIUS + 36, angle),
            40 + angle / 7,
            angle - 90 + splay,
            b.across("#fff0b0 #d09830"),
        )
        for angle in range(42, 180, 9)
        for splay in (-30, 34, 2)
    )
    berries = (b.disc(*b.polar(X, Y, RADIUS + 58, angle), 5, "#c82030") for angle in range(55, 170, 18))
    ribbon = b.shape(
        "M800 608Q860 560 880 596T800 612Q850 640 910 628L896 646 912 664Q836 670 800 612Z",
        b.down("#e84040 #780c1c"),
        "#f0c050",
        2,
    )
    crown = join(
        b.shape(
            "M-52 0-68 -50-38 -28-30 -62-13 -32 0 -72 13 -32 30 -62 38 -28 68 -50 52 0Q0 -12-52 0Z", GOLD
        ),
        (b.disc(x, y, 6, "#fff4dc") for x, y in b.pairs("-68 -52 -30 -64 0 -74 30 -64 68 -52")),
        b.line("M-52 0Q0 -12 52 0", "#c88c2c", 13),
        b.dots("M-40 -2Q0 -11 44 -2", "#c82030", 8, 20),
    )
    return light.embossed(
        b.both_sides(X, leaves, berries, ribbon),
        b.disc(X, 610, 13, GOLD),
        b.put(X, Y - RADIUS + 8, 0.9, crown),
    )


def _banner(x: float, length: float, name: str, cloth: str) -> str:
    outline = f"M-58 40H58V{length}L0 {length + 50}-58 {length}Z"
    return b.put(
        x,
        0,
        1,
        light.shadowed(
            7,
            b.within(outline, o.drape("-60 30 -60 600", "60 30 60 600", cloth, 3)),
            o.fringe(f"M-58 {length}L0 {length + 50} 58 {length}", 13),
        ),
        b.line(f"M-47 60V{length - 12}L0 {length + 28} 47 {length - 12}V60", "#e8b84c", 2.5),
        b.dots(f"M0 90V{length - 120}", "#e8b84c", 7, 20),
        light.embossed(o.suit(name, 0, length - 56, 35, GOLD)),
    )


def _dawn() -> str:
    chance = Random(3)
    city = []
    for colours, level in (("#c87888 #e89888", 630), ("#583868 #382450", 690)):
        for x in range(0, 1600, 46):
            top = level - chance.uniform(0, 60)
            roof = chance.choice(("1 -44 3 -28 16 -16 20 0", "0 -56 5 -22 14 0", "19 -5 20 0"))
            city += [
                b.put(x, top, 1, b.turned(roof, b.mix(colours, 0))),
                b.box(x - 23, top, 47, 180, b.down(colours)),
                b.line(f"M{x - 12} {top + 16}h28", "#ffe0a0", 9, "4 6", "butt"),
            ]
    return join(
        b.box(0, 0, 1600, FLOOR, b.down("#141850 #483080@.3 #c85880@.58 #ffb068@.78 #ffe0a0")),
        nature.stars(300),
        b.around(X, Y, 28, b.shape("M0 0-44 -900H44Z", b.down("#ffe0a000 #ffe0a058"))),
        nature.clouds("200 520 480 560 1120 556 1400 510", 240, "#ffd0b0 #b05888"),
        light.glow(X, 620, 520, "#ffc870", 0.8),
        city,
    )


def _balcony() -> str:
    balusters = (
        b.put(x, RAIL + 16, 1, b.turned("15 0 9 12 12 20 8 30 19 76 10 98 16 110", MARBLE))
        for x in range(25, 1600, 50)
    )
    garland = (
        nature.bush(
            x,
            RAIL + 16 + 34 * abs(math.sin((x - 200) * math.pi / 300)),
            16,
            11,
            "#0c2c18 #2f7a38 #a8c860",
            15,
        )
        for x in range(200, 1410, 15)
    )
    chance = Random(1)
    petals = (
        b.oval(
            chance.uniform(0, 1600), chance.uniform(790, 900), 6, 2.6, chance.choice(("#e83848", "#ffd0c8"))
        )
        for _ in range(90)
    )
    side = join(
        o.column(56, 40, 810, 96),
        b.box(156, RAIL - 10, 88, 160, MARBLE),
        b.box(172, RAIL + 24, 56, 96, "none", "#a87838", 3),
        b.box(148, RAIL - 18, 104, 16, MARBLE),
        b.put(200, RAIL - 18, 1, b.turned("42 -66 30 -56 36 -38 10 -18 8 -8 24 0", BRASS)),
        nature.bouquet(200, RAIL - 108, 52),
    )
    return join(
        o.paving(520, FLOOR, 100, 0.06, ("#e8c8a8 #f8e0c0", "#884848 #a86058")),
        b.box(0, FLOOR, 1600, 70, b.down("#281030b0 #28103000")),
        b.shape("M640 780H960L1040 900H560Z", b.down("#680c1c #c02030"), "#e0b050", 5),
        petals,
        light.rim_lit(
            0,
            3,
            "#fff0c0",
            balusters,
            b.box(0, RAIL, 1600, 20, b.down("#f0d8b8 #987068")),
            b.box(0, FLOOR - 16, 1600, 18, b.down("#d8b898 #785058")),
        ),
        garland,
        b.both_sides(X, side),
    )


def draw() -> None:
    banners = zip(
        (176, 316, 1284, 1424), (370, 280, 280, 370), o.SUITS, (MIDNIGHT, o.RED_VELVET) * 2, strict=True
    )
    lamps = [(X, 560, 900, "#e8c8a8"), (150, 520, 380, "#e0b8a0"), (1450, 520, 380, "#e0b8a0")]
    picture = light.develop(
        _dawn(),
        _globe(),
        light.lit("#705880", lamps, _balcony()),
        _laurels(),
        (_banner(*each) for each in banners),
        o.moulding(0, 0, 1600, 52, "#e8c080 #6a4024"),
        light.glow(*b.polar(X, Y, RADIUS, 32), 120, "#fff0c0"),
        bloom=0.22,
    )
    easel = Easel("world", picture)
    bursts = {
        "#ffd060": ((480, 170, 120), (1250, 450, 90)),
        "#ff88b0": ((1110, 160, 115), (350, 440, 85)),
        "#90f0ff": ((450, 340, 75), (1160, 320, 80)),
    }
    for i, (colour, places) in enumerate(bursts.items()):
        files = life.loop(easel, f"firework{i}_", life.firework(colour), life.SQUARE, 1.8, 12)
        life.play(easel, files, [(x - r, y - r, 2 * r, 2 * r) for x, y, r in places], 1.5 + i * 0.2)
    life.twinkle(easel, [(*b.polar(X, Y, RADIUS, 32), 40), (X, 66, 16), (560, 470, 18), (1050, 440, 18)])
    easel.finish()
