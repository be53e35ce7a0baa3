"""A tropical shore at night, with his own ships burning in the bay."""

from random import Random

from tools.art.easel import Easel
from tools.art.markup import join, radial, through
from tools.art.scenes import arms, life, light, nature
from tools.art.scenes import brush as b
from tools.art.scenes.light import GOLD

HORIZON = 280
SHIPS = ((790, 298, 0.36, 9), (490, 326, 0.78, -5), (1120, 368, 1.12, 4))
"""Where each floats, its scale and its list."""
BLAZES = (
    (-86, -62, 74, 110),
    (-30, -40, 100, 170),
    (44, -42, 84, 128),
    (-4, -166, 52, 84),
    (68, -132, 40, 62),
)
SHORE = "M-20 520Q260 500 520 560T1100 580T1620 520"
JUNGLE = "#02080c #061c1e #0f3428"


def _wreck(x: float, y: float, scale: float, list_: float) -> str:
    chance = Random(x)
    holes = join(
        through(b.polar(u, v, chance.uniform(0.5, 1.2) * r, a) for a in range(0, 360, 30)) + "Z"
        for u, v, r in (
            (-14, -84, 24),
            (12, -146, 20),
            (72, -76, 20),
            (-80, -110, 17),
            (56, -126, 13),
            (126, -104, 18),
        )
    )
    hulk = b.within(
        f"M-200 -300H200V4H-200Z{holes}", arms.ship("#180a10 #4c1c18 #b85828", "#40180e", "#ff8820", 34)
    )
    afloat = b.within(
        "M-220 -320H220V0H-220Z", b.put(0, 10, 1, light.rim_lit(0, 1.5, "#ff9838", hulk), turn=list_)
    )
    return b.put(
        x, y, scale, light.haze(-6, 6, 170, 26, "#100408"), afloat, nature.wash(6, -2, 1, "#ffb058d0")
    )


def _blazes() -> list[tuple[float, float, float, float]]:
    return [
        (x + (u - v * list_ / 57) * s, y + (v + 12 + u * list_ / 57) * s, w * s, h * s)
        for x, y, s, list_ in SHIPS
        for u, v, w, h in BLAZES
    ]


def _bay() -> str:
    chance = Random(4)
    smoke = (
        b.disc(
            x + (t * t * 300 + chance.uniform(-40, 40)) * s,
            y - (90 + t * 330) * s,
            (34 + t * 70) * s,
            radial(f"{b.mix('#e86820 #682828 #281c30', t)}b0@.5 #20142800"),
        )
        for x, y, s, _ in SHIPS
        for t in (i / 22 for i in range(22, 0, -1))
    )
    return join(
        b.box(0, 0, 1600, HORIZON, b.down("#040820 #0c2448@.55 #305068")),
        nature.stars(260, 340),
        light.glow(660, 116, 200, "#88b8e0", 0.55),
        b.disc(660, 116, 30, radial("#fffff0 #d0e0e0", 0.4, 0.4)),
        (b.disc(660 + u, 116 + v, r, "#90a8b850") for u, v, r in ((-9, -8, 7), (11, 4, 5), (-3, 14, 4))),
        nature.clouds("560 160 260 110 880 190", 150, "#587898a0 #10203c"),
        b.shape("M60 282Q220 250 286 180L304 186 322 178Q380 250 560 282Z", b.across("#08101c #142438")),
        b.shape("M286 180 304 186 322 178 346 204 326 198 314 216 298 200 276 210 262 202Z", "#7890b0"),
        nature.hills("0 220 140 240 300 268 420 282", 284, "#0a2028 #08141c"),
        nature.hills("1240 282 1400 244 1600 200", 284, "#0a2028 #08141c"),
        b.box(0, HORIZON, 1600, 340, b.down("#1c3850 #081c30@.3 #0c4450")),
        (light.glow(x, y - 90 * s, 430 * s, "#ff5010", 0.85) for x, y, s, _ in SHIPS),
        light.ruffled("0.02", 50, smoke, soft=2),
        nature.ripples(800, 800, HORIZON + 4, 600, "#04101c90", 500),
        nature.ripples(660, 30, HORIZON, 540, "#b8d8e880", 70),
        (
            light.haze(x, y + 50 * s, 190 * s, 130 * s, "#ff6818", 0.6)
            + b.put(
                x,
                y,
                s * 0.7,
                nature.ripples(0, 100, 14, 300, "#ff8020b0", 190),
                nature.ripples(0, 50, 14, 240, "#ffd060c0", 90),
            )
            for x, y, s, _ in SHIPS
        ),
        (
            b.put(x - w * 0.7, y - h * 1.15, h * 0.012, life.fire(x % 1), wide=1.17 * w / h)
            for x, y, w, h in _blazes()[1::5]
        ),
        (_wreck(*each) for each in SHIPS),
    )


def _anchor() -> str:
    iron = b.line("M0 0V-150M-70 -50Q-50 0 0 0T70 -50", "#383038", 13) + b.disc(
        0, -166, 14, "none", "#383038", 6
    )
    flukes = b.both_sides(0, b.shape("M78 -74 82 -30 50 -46Z", "#383038"))
    return light.shade(-6, 6, 120, 16) + light.embossed(
        iron, flukes, b.box(-52, -140, 104, 15, "#7c4824", r=5)
    )


def _beach() -> str:
    chance = Random(6)
    hull = "M-170 -66Q0 -30 180 -84Q160 -6 100 0H-130Q-164 -20-170 -66Z"
    boat = join(
        light.shade(-10, 4, 230, 24),
        b.shape("M-170 -66Q0 -96 180 -84Q0 -20-170 -66Z", "#28140c", "#b87840", 5),
        b.line("M-80 -76-66 -52M10 -82 26 -54M90 -84 100 -66", "#94582c", 12),
        b.shape(hull, b.down("#84482a #28120c")),
        b.within(hull, (b.line(f"M-170 {y}Q0 {y + 36} 180 {y - 18}", "#1c0c08", 2) for y in (-52, -38, -24))),
        b.line("M-170 -66Q0 -30 180 -84", "#c88848", 6),
        b.line("M-10 -76-140 22", "#a87040", 6),
        b.line("M-120 7-156 34", "#a87040", 14),
    )
    helmet = b.shape("M-30 -8Q-30 -44 0 -58Q30 -44 30 -8Z", light.IRON) + b.shape(
        "M-56 -26Q0 8 56 -26Q36 4 0 4T-56 -26Z", b.across("#303440 #e8d0b8 #404450")
    )
    chest = join(
        light.shade(0, 2, 120, 18),
        light.embossed(b.shape("M-76 0V-66Q-76 -98-50 -98H50Q76 -98 76 -66V0Z", arms.WOOD)),
        light.embossed(
            b.line("M-50 -96V-2M50 -96V-2M-74 -60H74", "#c89038", 8), b.box(-11, -68, 22, 28, GOLD, r=5)
        ),
        b.put(0, -100, 0.9, helmet),
        (b.oval(chance.gauss(-50, 40), chance.uniform(6, 30), 7, 3, GOLD) for _ in range(18)),
    )
    stones = (
        b.oval(chance.uniform(0, 1600), chance.uniform(640, 900), r, r * 0.45, b.down("#d8b088 #38282c"))
        for r in (chance.uniform(2, 9) for _ in range(70))
    )
    return join(
        light.textured(
            "0.012 0.07", 0.26, b.shape(SHORE + "V900H-20Z", b.down("#585058 #c8a070@.25 #a88058"))
        ),
        stones,
        light.ruffled(
            "0.02 0.08",
            26,
            b.line(SHORE, "#58a8b0a0", 30),
            b.put(0, 12, 1, b.line(SHORE, "#f8f0e0", 8)),
            b.put(0, -22, 1, b.line(SHORE, "#e0f0f0c0", 4, "120 30 60 40")),
        ),
        b.put(900, 620, 0.9, boat, turn=-3),
        b.put(1340, 630, 0.85, chest),
        b.put(170, 720, 1.1, arms.cask()),
        b.put(1080, 800, 1, _anchor(), turn=16),
        (
            b.oval(
                800 - i * 22 + i % 2 * 20,
                650 + i * 19 + i % 2 * 8,
                9 + i * 0.7,
                3 + i * 0.4,
                b.down("#301818a0 #30181830"),
            )
            for i in range(12)
        ),
    )


def _jungle() -> str:
    palms = (
        nature.palm(*each, JUNGLE, "#1c1010")
        for each in ((10, 700, 620, 2), (110, 600, 340, -16), (1600, 700, 620, -4), (1500, 580, 330, 14))
    )
    ferns = (
        b.put(
            x,
            920,
            1,
            (
                nature.frond(290, side * angle, b.mix(JUNGLE, angle % 7 / 7), 0.3)
                for angle in (-10, 12, 34, 58)
            ),
        )
        for x, side in ((0, 1), (1600, -1))
    )
    shrubs = (
        nature.bush(x, 570, 110, 70, JUNGLE, 46)
        + nature.blossom(x + side * 50, 560, 15, "#c82838")
        + nature.blossom(x + side * 20, 590, 12, "#c84828")
        for x, side in ((30, 1), (1570, -1))
    )
    return light.rim_lit(1.2, 1, "#f0883870", shrubs, palms, ferns)


def draw() -> None:
    lamps = [(1100, 520, 620, "#e0a070"), (460, 520, 440, "#d89068")]
    easel = Easel(
        "cortes", light.develop(_bay(), light.lit("#283858", lamps, _beach()), _jungle(), bloom=0.35)
    )
    life.flicker(easel, [(x, y - 80 * s, 260 * s) for x, y, s, _ in SHIPS], "#ff7020")
    life.flames(easel, _blazes(), 1.7)
    life.twinkle(easel, [(400, 80, 9), (770, 90, 8), (1080, 470, 14), (500, 420, 11)])
    easel.finish()
