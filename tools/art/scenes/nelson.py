"""A warship's quarterdeck, with the fleet astern at sunset."""

from tools.art.easel import Easel
from tools.art.markup import join, through
from tools.art.scenes import arms, life, light, nature
from tools.art.scenes import brush as b
from tools.art.scenes import ornament as o
from tools.art.scenes.light import GOLD

HORIZON, SUN, DECK = 296, 1010, 640
FLEET = (
    (690, 301, 0.13),
    (900, 301, 0.15),
    (1360, 303, 0.2),
    (330, 306, 0.3),
    (780, 326, 0.46),
    (520, 338, 0.8),
    (1220, 372, 0.98),
)
LANTERNS = ((196, 250), (1434, 250))
ROPE = "#24140e"


def _sea() -> str:
    ships = [
        (
            y,
            b.put(
                x,
                y,
                s,
                arms.ship(f"{b.mix('#c88080 #68486c', s)} #d89878 #ffdca0", "#d8a038", "#180c10"),
                wide=1 if x < SUN else -1,
            ),
        )
        for x, y, s in FLEET
    ]
    gulls = (
        b.put(x, y, s, b.line("M-14 -2Q-6 -8 0 0Q6 -9 15 -5", "#40203c", 2))
        for x, y, s in ((940, 150, 1), (985, 176, 0.7), (900, 190, 0.6), (690, 150, 0.8))
    )
    return join(
        b.box(0, 0, 1600, HORIZON, b.down("#242c68 #884878@.4 #f07850@.75 #ffc868")),
        light.glow(SUN, 270, 560, "#ff9838", 0.9),
        b.disc(SUN, 268, 46, "#fff8d8"),
        nature.clouds("300 150 700 110 1300 130 1500 220 100 230", 240, "#50346c #a85070@.6 #ffa868"),
        nature.clouds("780 230 1160 238 480 250", 130, "#d86860 #ffd890", 2),
        gulls,
        b.box(0, HORIZON, 1600, 360, b.down("#e08860 #704868@.12 #1c3458@.5 #0c1c38")),
        light.haze(SUN, 330, 240, 240, "#ffa040", 0.6),
        nature.ripples(800, 900, HORIZON + 6, DECK, "#10204890", 700),
        nature.ripples(800, 800, HORIZON + 2, DECK, "#f0907860", 420),
        nature.ripples(SUN, 60, HORIZON, DECK, "#ffe098e0", 240),
        b.faded(
            0.28, light.ruffled("0.01 0.2", 30, (b.put(0, y * 1.5, -0.5, each, wide=-2) for y, each in ships))
        ),
        (light.haze(x, y + 6 * s, 170 * s, 22 * s, "#100820") for x, y, s in FLEET),
        (each for _, each in ships),
        (nature.wash(x, y, s, "#f8d8c0c0") for x, y, s in FLEET),
    )


def _rail() -> str:
    def rise(x: float) -> float:
        return 470 + 34 * (x / 800 - 1) ** 2

    top = through((x, rise(x)) for x in range(-20, 1640, 40))
    balusters = (
        b.put(x, rise(x), 1, b.turned("10 0 6 14 9 22 6 30 14 66 7 86 11 100", arms.WOOD))
        for x in range(10, 1600, 44)
    )
    wall = b.put(0, 96, 1, b.shape(top + "V600H-20Z", "#7c2018"), b.line(top, "#c89038", 9))
    carving = (
        b.box(x - 64, rise(x) + 114, 128, 50, "#182440", "#c89038", 3, 8)
        + o.shell(x, rise(x) + 156, 32, GOLD)
        for x in range(80, 1600, 160)
    )
    deck = o.paving(HORIZON, DECK + 16, 40, 0.32, ("#946038 #c89058",) * 2, planks=True)
    shadows = (
        b.shape(f"M{x} 656h18l{(x - SUN) * 0.62 + 12} 250h-30Z", "#18081838") for x in range(10, 1600, 44)
    )
    return join(
        light.rim_lit(-1, 2, "#ffc070", balusters),
        wall,
        light.embossed(carving),
        light.rim_lit(0, 5, "#ffc878", b.line(top, "#582c14", 22)),
        light.textured("0.12 0.012", 0.3, deck),
        light.blurred(3, shadows),
        b.box(0, 656, 1600, 70, b.down("#100408d0 #10040800")),
    )


def _shrouds() -> str:
    feet = range(-30, 140, 38)
    ropes = (b.line(f"M{x} 520 {210 + x * 0.3} -20", ROPE, 5) for x in feet)
    ratlines = (
        b.line(f"M{-30 + 231 * t} {520 - 540 * t}q{76 - 53 * t} 7 {152 - 106 * t} 0", ROPE, 2.4)
        for t in (i / 17 for i in range(2, 17))
    )
    deadeyes = (
        b.disc(x + 10, 492, 13, "#583018", ROPE, 4) + b.dots(f"M{x + 6} 490h9l-4 7", ROPE, 4, 8) for x in feet
    )
    return join(ropes, ratlines, deadeyes)


def _signals() -> str:
    designs = (
        ("#e8c040", "M0 12H40V22H0Z", "#204898"),
        ("#f0e4d0", "M16 0h8V13H40v8H24V34H16V21H0V13H16Z", "#c02828"),
        ("#204898", "M11 9H29V25H11Z", "#f0e4d0"),
        ("#c02828", "M0 0H40L0 34Z", "#e8c040"),
    )
    flags = []
    for i in range(19):
        ground, charge, colour = designs[i % 4]
        t = (i + 0.5) / 19.6
        cloth = join(
            b.box(0, 0, 40, 34, ground),
            b.shape(charge, colour),
            b.box(0, 0, 40, 34, b.across("#20082060 #20082010 #20082070 #20082020")),
        )
        flags.append(b.put(240 + 1120 * t, 20 + 220 * t * (1 - t), 1, cloth, turn=11 - 22 * t + i % 3 * 2))
    return b.line("M240 20Q800 130 1360 20", ROPE, 2.5) + join(flags)


def _wheel() -> str:
    spoke = b.turned("3 -160 8 -148 4 -130 6 -100 4 -70 9 -50 5 -20", arms.WOOD)
    return join(
        light.shade(0, 236, 150, 24),
        b.shape("M-22 0H22L56 236H-56Z", arms.WOOD),
        light.embossed(b.around(0, 0, 10, spoke, 8), b.disc(0, 0, 108, "none", "#7c4420", 26)),
        light.embossed(
            b.disc(0, 0, 108, "none", GOLD, 6), b.disc(0, 0, 27, GOLD), b.disc(0, 0, 10, "#7c4420")
        ),
    )


def draw() -> None:
    coil = (
        b.oval(900, 800 - i * 2, 86 - i * 12, 24 - i * 3.4, "#281408", "#281408", 11)
        + b.oval(900, 798 - i * 2, 86 - i * 12, 24 - i * 3.4, "none", "#a8844c", 5)
        for i in range(6)
    )
    deck = join(
        _rail(),
        (
            b.put(x, y + 74, 1, b.turned("7 0 6 30 15 50 7 70 10 120 20 140 14 160 20 176", arms.BRONZE))
            for x, y in LANTERNS
        ),
        b.put(170, 790, 1.15, arms.ship_gun(), wide=-1),
        b.put(1440, 590, 1.05, _wheel()),
        light.shade(900, 808, 120, 30),
        coil,
        b.put(1180, 740, 1, arms.cask(), arms.cards(0, -102, 0.9, 0.4)),
        b.put(400, 740, 1, arms.round_shot()),
    )
    lamps = [(SUN, 560, 700, "#ffc898"), (196, 500, 460, "#ffc888"), (1434, 480, 400, "#ffc888")]
    sail = b.both_sides(800, o.swag(-140, 330, -30, 100, "#382030 #986860 #e8b888"))
    picture = light.develop(
        _sea(),
        _signals(),
        b.both_sides(800, _shrouds()),
        sail,
        light.lit("#484060", lamps, deck),
        (arms.lantern(x, y, 1.15) for x, y in LANTERNS),
        bloom=0.3,
    )
    easel = Easel("nelson", picture)
    life.flames(easel, [(x, y + 18, 22, 46) for x, y in LANTERNS], 0.6)
    life.flicker(easel, [(x, y, 170) for x, y in LANTERNS])
    water = (SUN - 130, HORIZON, 230, 160)
    for i in range(3):
        glitter = nature.ripples(SUN, 30, HORIZON + 4, HORIZON + 150, "#fff4c8", 30 + i)
        easel.pulse(life.still(easel, f"glitter{i}", glitter, water, 1), water, 1.9, 0, i / 3)
    life.twinkle(easel, [(SUN - 20, 312, 14), (SUN + 26, 350, 17), (SUN - 44, 410, 19)])
    easel.finish()
