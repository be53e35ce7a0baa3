"""The prize vault, drawn empty."""

from tools.art.easel import Easel
from tools.art.markup import join, radial, tiles
from tools.art.rooms.lettering import brass
from tools.art.rooms.ornament import (
    BLACK_ROD,
    CHROME_RAIL,
    GILT,
    GOLD,
    GOLD_BALL,
    GOLD_RAIL,
    GOLD_ROD,
    ROUNDING,
    fan,
    frieze,
    pilaster,
    rays,
    sconce,
    stepped,
)
from tools.art.rooms.pen import (
    around,
    at,
    blur,
    both,
    cast,
    clip,
    disc,
    down,
    drum,
    fade,
    glow,
    line,
    oval,
    path,
    polar,
    poly,
    rect,
    slant,
    veined,
)
from tools.art.rooms.staging import Eye, breathe, develop, glint

EYE = Eye(800, 330)
FLOOR = 575
# The middle of the bottom edge of each prize's square, and its side.
NICHES = {
    "cookware": (190, 300, 124),
    "cappuccino_machine": (355, 300, 124),
    "dvd_player": (190, 515, 124),
    "aquarium": (355, 515, 124),
    "guitar": (1100, 300, 128),
    "vase": (1260, 300, 128),
    "sculpture": (1420, 300, 128),
    "computer": (1100, 515, 124),
    "television": (1260, 515, 124),
    "holiday": (1420, 515, 124),
}
PLINTHS = {
    "fur_coat": (205, 745, 200),
    "slot_machine": (1410, 730, 180),
    "water_craft": (470, 775, 220),
    "hot_tub": (1090, 755, 200),
    "stock_car": (800, 795, 260),
}
OTHERS = {"trophy": (800, 440, 190), "cake": (1258, 800, 104), "birthday_chip": (1335, 803, 50)}
STEEL = slant("#dfe6ee #7b8798@.25 #b9c4d2@.45 #3a4455@.75 #7b8798")


def _niche(x: float, y: float) -> str:
    arch = "M-70 8V-112L-58 -112V-134L-40 -134V-152H40V-134H58V-112H70V8Z"
    return at(
        x,
        y,
        at(3, 6, line(arch, "#00000070", 16)),
        path(arch, radial("#58c2c0 #1c6c7e@.4 #08243a", 0.5, 0.3, 0.8)),
        clip(
            path(arch, "#000"),
            rays(0, -158, 220, 22, "#ffffff10"),
            poly([(-70, 8), (-56, -14), (56, -14), (70, 8)], down("#6d8a8c #efe3c2")),
            at((EYE.x - x) / 70, 3, line(arch, "#02101ca0", 18)),
            glow(0, -146, 100, "#fff0c0", 0.8),
        ),
        line(arch, GOLD, 6),
        oval(0, -148, 20, 4, "#fffbe8"),
        rect(-78, 5, 156, 10, GOLD_RAIL, 2),
        path("M-60 15H60L48 24H22L0 36 -22 24H-48Z", GOLD, "#2a1604", 1),
    )


def _wall() -> str:
    return join(
        veined("#7fa4d030", rect(0, 0, 1600, FLOOR, radial("#233c66 #0a1228", 0.5, 0.5, 0.7))),
        clip(rect(440, 90, 580, FLOOR - 90, "#000"), rays(800, 345, 420, 36, "#e9b64c26")),
        frieze(0, 62, 1600, 26),
        rect(0, FLOOR - 18, 1600, 18, "#080a14"),
        rect(0, FLOOR - 21, 1600, 5, GOLD_RAIL),
        both(800, pilaster(56, 94, FLOOR, 64), sconce(56, 330, 0.8)),
        (_niche(x, y) for x, y, _ in NICHES.values()),
        (fan(x, 142, 38) for x, y, _ in NICHES.values() if y < 400),
    )


def _portal() -> str:
    boxes = tiles(34, 24, rect(1, 1, 32, 22, slant("#d9a23a #6b3f0c"), 2), disc(17, 13, 2, "#2a1406"))
    pedestal = join(
        drum(0, 150, 84, 14, 40, BLACK_ROD, GOLD),
        drum(0, 104, 56, 10, 44, GOLD_ROD),
        drum(0, 92, 76, 13, 12, GOLD_ROD, radial("#c8263c #6a0a1c")),
    )
    return at(
        800,
        345,
        cast(10, disc(0, 0, 216, STEEL, "#0a0e18", 3)),
        disc(0, 0, 209, "none", GOLD, 5),
        around(28, disc(0, -194, 6, GOLD_BALL, "#141a26", 1.5)),
        disc(0, 0, 179, slant("#141a26 #566274 #cfd8e4"), GOLD, 5),
        disc(0, 0, 167, slant("#080c14 #3a4455 #96a2b4"), "#0a0e18"),
        clip(
            disc(0, 0, 156, "#000"),
            disc(0, 0, 160, "#2a1406"),
            disc(0, 0, 160, boxes),
            disc(0, 0, 160, radial("#00000000@.5 #140400c0")),
            disc(0, -8, 116, radial("#e0483c #8a1024@.55 #400616"), GOLD, 5),
            rays(0, -8, 114, 20, "#ffd08030"),
            glow(0, -140, 130, "#fff0c0", 0.8),
            pedestal,
        ),
    )


def _door() -> str:
    wheel = join(
        around(8, rect(-6, -112, 12, 112, GOLD_ROD, 5), disc(0, -114, 12, GOLD_BALL)),
        disc(0, 0, 76, "none", "#4a2a08", 18),
        disc(0, 0, 76, "none", GOLD, 13),
        disc(0, 0, 28, GOLD_BALL, "#4a2a08"),
    )
    face = join(
        disc(0, 0, 200, STEEL, GOLD, 8),
        around(24, disc(0, -180, 7, GOLD_BALL, "#141a26")),
        disc(0, 0, 158, slant("#4a586e #141c2c"), GOLD, 6),
        rays(0, 0, 152, 24, "#e9b64c70"),
        disc(0, 0, 104, STEEL, "#141a26", 3),
    )

    def turned(x: float, *parts: str) -> str:
        return at(x, 350, *parts, s=0.42, tall=2.5)

    bolts = (
        at(550 + dx * 0.42, 350 + dy * 1.05, rect(-12, -8, 34, 16, GOLD_RAIL, 5, "#2a1604", 1))
        for dx, dy in (polar(0, 0, 196, a) for a in range(-60, 61, 20))
    )
    return join(
        glow(520, 390, 150, "#000000", 0.8, 1.7),
        (
            turned(x, disc(0, 0, 200, GOLD_RAIL if x in (566, 548) else CHROME_RAIL))
            for x in range(569, 526, -3)
        ),
        bolts,
        turned(526, face),
        fade(0.5, turned(523, disc(0, 0, 84, "none", "#000", 22))),
        turned(513, wheel),
    )


def _floor(reflection: str) -> str:
    depths = [1 - 0.055 * i for i in range(12)]
    squares = (
        poly(
            EYE.strip((x, FLOOR), (x + 80, FLOOR), depths[j + 1], depths[j]),
            "#22304c" if (i + j) % 2 else "#0a1020",
            "#d9a23a50",
            1,
        )
        for i, x in enumerate(range(0, 1600, 80))
        for j in range(11)
    )
    return join(
        veined("#a8c4e828", squares, frequency=".006 .03"),
        reflection,
        rect(0, FLOOR, 1600, 325, down("#060a1800 #060a18b0")),
        poly(EYE.strip((700, FLOOR), (900, FLOOR), 0.4, 1), down("#b01c30 #5a0818")),
        both(800, poly(EYE.strip((706, FLOOR), (710, FLOOR), 0.4, 1), GILT)),
        glow(800, 610, 260, "#ffb454", 0.45, 0.3),
        rect(0, FLOOR, 1600, 30, down("#000000a0 #00000000")),
    )


def _plinth(x: float, y: float, side: float) -> str:
    r = side * (0.58 if side > 200 or y > 750 else 0.42)
    return at(
        x,
        y - 10,
        glow(0, 46, r * 1.5, "#000000", 1, 0.3),
        glow(0, 46, r * 1.4, "#ffc060", 0.5, 0.3),
        drum(0, 32, r + 7, r * 0.22, 7, GOLD_ROD, "#ffe9a8"),
        drum(0, 0, r, r * 0.2, 32, BLACK_ROD),
        (
            line(f"M{dx} {dy * 0.2 + 8}v22", "#d9a23a90", 1.5)
            for dx, dy in (polar(0, 0, r, a) for a in range(10, 171, 8))
        ),
        drum(0, 0, r + 2, r * 0.2, 7, GOLD_ROD, radial("#fff3d6 #cdb78e@.6 #8c7452")),
        oval(0, 0, r * 0.88, r * 0.17, "none", "#9c6a1c", 1.5),
        blur(7, path(f"M-14 -260H14L{r} 0A{r} {r * 0.2} 0 0 1 {-r} 0Z", down("#ffe9b000 #ffd89038"))),
    )


def _table() -> str:
    return at(
        1285,
        797,
        glow(0, 88, 110, "#000000", 0.9, 0.22),
        drum(0, 80, 44, 9, 6, GOLD_ROD, GOLD),
        rect(-7, 10, 14, 70, GOLD_ROD),
        drum(0, 0, 88, 18, 24, "#a3162c"),
        drum(0, 0, 88, 18, 24, ROUNDING, radial("#fffaf0 #d9c9ac")),
        line("M-87 26A88 18 0 0 0 87 26", GILT, 5, "0.1 6"),
    )


def draw() -> None:
    sign = cast(6, path(stepped(640, 64, 320, 62, 10), "#0b0d18", GOLD, 5)) + brass(
        "Prize Vault", 800, 95, 32
    )
    back = _wall() + _portal() + _door()
    mirrored = clip(rect(0, FLOOR, 1600, 325, "#000"), fade(0.2, at(0, FLOOR * 1.6, back, tall=-0.6)))
    easel = Easel(
        "vault",
        develop(
            join(_floor(mirrored), back, sign, (_plinth(*each) for each in PLINTHS.values()), _table()), 0.35
        ),
    )
    breathe(
        easel,
        "lamp",
        "#ffe0a0",
        [
            (800, 230, 130),
            (56, 285, 100),
            (1544, 285, 100),
            *((x, y - 140, 48) for x, y, _ in NICHES.values()),
        ],
    )
    glint(easel, [(950, 200), (500, 262), (668, 480), (905, 800), (1180, 308)])
    for name, (x, y, side) in (NICHES | PLINTHS | OTHERS).items():
        easel.spot(name, (x - side // 2, y - side, side, side))
    easel.finish()
