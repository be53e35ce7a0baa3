"""The hall with the map of the world."""

import math

from tools.art.easel import Easel
from tools.art.markup import Point, join, radial, tiles
from tools.art.scenes import arms, earth, life, light, nature
from tools.art.scenes import brush as b
from tools.art.scenes import ornament as o
from tools.art.scenes.light import BRASS, GOLD

MAP = (156, 136, 878, 538)
FLOOR = 756
INK = "#4c2c14"
TINTS = {
    "north_america": "#dcb45c",
    "south_america": "#9cb064",
    "africa": "#e0a058",
    "eurasia": "#d8c078",
    "australia": "#d88c68",
}
WINS = ((-98, 42), (-56, -12), (20, 6), (92, 48), (134, -25))
CANDLES = [(x + dx, 520 + abs(dx) * 0.7) for x in (92, 1096) for dx in (-48, -25, 0, 25, 48)]


def _project(longitude: float, latitude: float) -> Point:
    """Miller's projection, drawn a little tall."""
    return 582 + longitude * 2.38, 470 - 205 * math.log(math.tan(math.pi / 4 + 0.4 * math.radians(latitude)))


def _compass(x: float, y: float) -> str:
    point = b.shape("M0 0-7 -9 0 -52Z", "#f8ecc8", INK, 0.8) + b.shape(
        "M0 0 7 -9 0 -52Z", "#a42c1c", INK, 0.8
    )
    rhumbs = b.around(x, y, 16, b.line("M0 -50V-900", "#7c3c1c38", 0.9))
    return join(
        rhumbs,
        b.disc(x, y, 38, "#e8d4a0", INK, 1.5),
        b.dots(b.ring(x, y, 33), INK, 2, 5),
        b.put(x, y, 0.7, b.around(0, 0, 4, point, 45)),
        b.around(x, y, 4, point),
        b.disc(x, y, 4, GOLD, INK),
    )


def _map() -> str:
    x, y, w, h = MAP
    coasts = earth.coasts(_project)
    shores = join(coasts.values())
    edge = f"M{x} {y}h{w}v{h}h{-w}Z"
    serpent = b.line("M0 0q8 -26 18 0m8 0q9 -30 20 0m8 0q0 -34 14 -26l7 4", "#2c5c4c", 5.5) + b.line(
        "M-10 3q6 -4 12 0t12 0 12 0 12 0 12 0 12 0", INK
    )
    seas = (
        b.words(*_project(lon, lat), name, 15, "#2c4038", 2, italic=True)
        for name, lon, lat in (
            ("Mare Pacificum", -135, 6),
            ("Atlanticum", -42, 27),
            ("Mare Indicum", 80, -14),
        )
    )
    chart = join(
        b.box(*MAP, "#80b0ac"),
        b.line(earth.graticule(_project), "#3c402c40", 0.8),
        _compass(262, 566),
        (b.line(shores, "#e0e4c044", width) for width in (22, 13, 6)),
        (b.shape(outline, TINTS.get(name, "#dccc98")) for name, outline in coasts.items()),
        b.within(shores, b.line(shores, "#8c441c40", 8)),
        b.line(shores, INK, 1.3),
        earth.mountains(_project, 0.95),
        seas,
        b.put(722, 582, 1, serpent),
        (
            b.put(*at, 0.15, arms.ship("#fff4d8 #e8d0a0", "#c89038", INK))
            for at in ((545, 570), (222, 420), (978, 424))
        ),
        b.box(580, 618, 250, 36, "#f0dcac", INK, 2, 18),
        b.words(705, 643, "ORBIS TERRARVM", 20, "#7c1c14", 3),
        b.line(edge, "#f0dcac", 18),
        b.line(edge, INK, 13, "22 22", "butt"),
        b.box(x + 9, y + 9, w - 18, h - 18, "none", INK, 1.2),
        b.box(*MAP, radial("#6c380c00@.55 #6c380c90", r=0.72)),
    )
    frame = f"M{x - 13} {y - 13}h{w + 26}v{h + 26}h{-w - 26}Z"
    rosettes = (
        b.around(u, v, 8, b.oval(0, -13, 7, 12, GOLD, INK)) + b.disc(u, v, 7, "#b81e2c")
        for u in (x - 11, x + w + 11)
        for v in (y - 11, y + h + 11)
    )
    return join(
        light.shadowed(12, b.line(frame, "#8a5a1c", 28)),
        light.textured("0.035", 0.16, b.within(edge, chart)),
        light.embossed(
            b.line(edge, "#d9a441", 5),
            b.dots(frame, "#e8bc58", 12, 14),
            b.box(x - 25, y - 25, w + 50, h + 50, "none", "#d9a441", 5),
        ),
        light.embossed(rosettes, o.shell(x + w / 2, y - 16, 50, GOLD)),
    )


def _candelabrum(x: float) -> str:
    branches = (
        b.line(f"M{x - r} {566 + r * 0.7}q0 {r * 0.9} {r} {r * 0.9}t{r} {-r * 0.9}", "#d9a441", 5)
        for r in (25, 48)
    )
    stem = b.put(x, 560, 1, b.turned("5 0 4 50 11 70 4 90 5 150 13 176 5 200 10 222 36 240", BRASS))
    candles = (
        b.box(u - 5, v, 10, 44, b.down("#fff8e0 #e0c090"), r=2)
        + b.put(u, v + 42, 1, b.turned("11 0 7 5 3 10", BRASS))
        for u, v in CANDLES
        if abs(u - x) < 60
    )
    return light.shade(x, 800, 70, 12) + light.embossed(branches, stem) + join(candles)


def _window() -> str:
    opening = b.arch(1340, 640, 250, 520)
    bars = "M1298 120V640M1382 120V640" + join(f"M1215 {y}h250" for y in range(246, 640, 78))
    view = join(
        b.box(1200, 100, 300, 560, b.down("#0c1440 #3858a0")),
        nature.stars(600, 700),
        nature.crescent(1345, 286, 24),
        nature.hills("1200 580 1300 540 1400 570 1480 530", 660, "#142050 #0c1430"),
    )
    return join(
        b.within(opening, view, b.line(bars, "#1c120c", 6)),
        light.embossed(b.shape(opening, "none", "#8c6c48", 16)),
    )


def draw() -> None:
    damask = tiles(
        64,
        84,
        (o.suit(name, x, y, 11, "#f0a05020") for name, x, y in (("spade", 16, 21), ("club", 48, 63))),
        b.line("M-16 21 16 -21 48 21 16 63ZM48 21 80 63 48 105 16 63", "#f0a05018", 1.5),
    )
    panels = (light.embossed(b.box(x, 664, 130, 72, "#502814", "#7c4820", 5)) for x in range(15, 1600, 160))
    gun = join(
        arms.cannon(),
        nature.bouquet(160, -162, 40, 12),
        (nature.blossom(*at, 8, "#ff8fa8") for at in ((150, -4), (186, 6), (96, 10))),
    )
    room = join(
        light.textured("0.01", 0.4, b.box(0, 0, 1600, FLOOR, "#64141c")),
        b.box(0, 0, 1600, FLOOR, damask),
        b.box(0, 640, 1600, 120, "#3c1c0e"),
        panels,
        b.box(0, 636, 1600, 10, GOLD),
        o.paving(430, FLOOR, 110, 0.07, ("#241818 #382824", "#b89c74 #dcc49c")),
        b.box(0, FLOOR, 1600, 60, b.down("#000b #0000")),
        (
            o.column(x, 66, FLOOR + 14, 66, b.across("#06140f #2c6450@.35 #143428@.6 #040c0a"))
            for x in (66, 1122, 1560)
        ),
        o.moulding(0, 20, 1600, 48, "#e8c070 #6a4014"),
        _map(),
        map(_candelabrum, (92, 1096)),
        b.put(180, 866, 1, gun),
        b.put(1010, 866, 1, gun, wide=-1),
        b.put(1300, 850, 1, arms.round_shot(), nature.bouquet(0, -104, 20, 9)),
    )
    curtains = b.both_sides(
        1340,
        o.drape("1166 90 1166 300 1170 500 1164 750", "1320 90 1270 320 1200 500 1226 750", o.RED_VELVET, 5),
        o.tassel(1202, 496, 20),
    ) + o.swag(1166, 1514, 70, 90, o.RED_VELVET)
    lamps = [
        (595, 400, 760, "#d8ccb8"),
        (92, 530, 260, "#f0b880"),
        (1096, 530, 300, "#f0b880"),
        (595, 860, 520, "#c0a080"),
        (1320, 800, 260, "#8898c8"),
    ]
    picture = light.develop(
        light.lit("#403850", lamps, room),
        _window(),
        light.lit("#605070", lamps, curtains),
        b.faded(0.5, o.beam(1345, 286, 186, 640, 420, "#6888d8")),
        (light.glow(x, y - 10, 56, "#ffb048", 0.6) for x, y in CANDLES),
        bloom=0.12,
    )
    easel = Easel("war_room", picture)
    life.flicker(easel, [(92, 520, 170), (1096, 520, 170)])
    life.flames(easel, [(x, y, 15, 32) for x, y in CANDLES], 0.4)
    for number, place in enumerate(WINS, 1):
        x, y = _project(*place)
        easel.spot(f"win{number}", (round(x - 35), round(y - 62), 70, 70))
    easel.finish()
