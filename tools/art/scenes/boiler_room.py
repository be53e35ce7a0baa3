"""The boiler room, where the world championship is played."""

from random import Random

from tools.art.easel import Easel
from tools.art.markup import join, radial, through
from tools.art.scenes import brush as b
from tools.art.scenes import life, light
from tools.art.scenes import ornament as o
from tools.art.scenes.light import BRASS, GOLD, IRON

FLOOR = 620
FURNACE = (330, 262)
LAMP = (1020, 128)
COPPER, STEEL, GREEN = "#2c1008 #9c4c24 #ffc090", "#10141c #4c5868 #c0ccd8", "#08201c #2c6458 #a0d0b8"


def _pipe(course: str, width: float, colours: str, joints: float = 210) -> str:
    tube = (
        b.put(
            -i * width / 50,
            -i * width / 50,
            1,
            b.line(course, b.mix(colours, i / 9), width * (1 - i / 8.6), cap="butt"),
        )
        for i in range(9)
    )
    flanges = (
        b.line(
            course,
            b.mix(colours, tone),
            width + extra,
            f"0 {60 + inset} {14 - 2 * inset} {joints + inset}",
            "butt",
        )
        for tone, extra, inset in ((0.05, 14, 0), (0.55, 10, 3))
    )
    return b.put(8, 14, 1, b.line(course, "#0005", width + 6)) + join(tube, flanges)


def _rivets(course: str) -> str:
    gap = 24
    return (
        b.put(1, 2, 1, b.dots(course, "#000a", 9, gap))
        + b.dots(course, "#77716c", 7, gap)
        + b.put(-1, -1, 1, b.dots(course, "#e8d0b0", 2.5, gap))
    )


def _gauge(x: float, y: float, r: float, reading: float) -> str:
    return b.put(
        x,
        y,
        r / 40,
        b.box(-5, 30, 10, 30, BRASS),
        light.shadowed(4, b.disc(0, 0, 40, GOLD)),
        b.disc(0, 0, 33, radial("#fff6dc #e8d4a4@.8 #94784c"), "#3c2408", 2),
        b.line("M17 -19A26 26 0 0 1 22 13", "#d02818", 6, cap="butt"),
        b.around(0, 0, 13, b.line("M0 -30v7", "#281808", 1.5), -120, 120),
        b.put(0, 0, 1, b.shape("M-2.5 8 0 -28 2.5 8Z", "#181010"), turn=reading),
        b.disc(0, 0, 4, GOLD),
    )


def _valve(x: float, y: float, r: float, colour: str = "#c8301e") -> str:
    return light.embossed(
        b.disc(x, y, r, "none", colour, r / 4),
        b.around(x, y, 5, b.line(f"M0 0Q{r / 4} {-r / 2} 0 {-r}", colour, r / 7)),
        b.disc(x, y, r / 5, GOLD),
    )


def _furnace() -> str:
    x, y = FURNACE
    body = b.arch(x, 690, 440, 640)
    hatch = join(
        b.oval(168, y, 46, 106, b.across("#181418 #84482c"), "#0c0808", 5),
        b.oval(166, y, 27, 72, "none", "#0008", 4),
        b.box(190, y - 58, 44, 16, IRON),
        b.box(190, y + 42, 44, 16, IRON),
    )
    return join(
        light.shade(x, 700, 340, 50),
        light.shadowed(
            14,
            light.textured("0.02", 0.55, b.shape(body, b.across("#1c1c24 #5c5c64@.3 #44424a@.65 #16141c"))),
        ),
        _rivets(b.arch(x, 674, 408, 608)),
        light.embossed(b.disc(x, y, 160, "none", "#48444a", 22)),
        _rivets(b.ring(x, y, 160)),
        (b.box(110, top, 440, 24, IRON) + _rivets(f"M126 {top + 12}H540") for top in (452, 640)),
        light.embossed(b.disc(x, y, 116, "#100604", BRASS, 16), b.box(x - 96, 410, 192, 32, GOLD, r=6)),
        b.words(x, 433, "OLD FAITHLESS", 20, "#38200a", 1),
        light.shadowed(5, hatch),
        light.embossed(b.box(x - 120, 506, 240, 108, "#201c20", "#504a4c", 9, 8)),
    )


def _firebox(time: float) -> str:
    x, y = FURNACE
    chance = Random(1)
    coals = (
        b.disc(
            x + chance.uniform(-90, 90),
            y + chance.uniform(72, 108),
            chance.uniform(7, 14),
            b.down("#301008 #c83808"),
            "#ff9828",
            1.5,
        )
        for _ in range(44)
    )
    return b.within(
        b.ring(x, y, 107),
        b.disc(x, y, 108, radial("#ff9020 #901c06@.45 #200402", 0.5, 0.8, 0.8)),
        b.put(x - 160, y - 205, 3.2, life.fire(time)),
        coals,
        (b.line(f"M{x + dx} {y + 108}V{y + 40}", "#180806", 7) for dx in range(-84, 85, 28)),
        b.line(f"M{x - 108} {y + 58}h216", "#180806", 7),
    )


def _tank() -> str:
    copper = b.across("#30120a #e89058@.2 #a85028@.45 #5c2412@.75 #1c0a08")
    return join(
        light.shade(1350, 690, 230, 40),
        (b.box(x, 620, 26, 72, IRON) for x in (1230, 1444)),
        light.shadowed(
            12,
            light.textured(
                "0.03 0.008",
                0.45,
                b.shape("M1200 630V190C1200 80 1500 80 1500 190V630Q1350 680 1200 630Z", copper),
            ),
        ),
        (
            b.line(f"M1200 {y}q150 {bow} 300 0", "#2c1c18", 20, cap="butt")
            + _rivets(f"M1210 {y}q140 {bow} 284 0")
            for y, bow in ((186, -22), (400, 10), (596, 40))
        ),
        light.embossed(b.box(1430, 232, 22, 136, "#10282c", GOLD, 5, 10)),
        b.box(1436, 284, 10, 78, "#68d8d0", r=4),
        _gauge(1330, 262, 58, 66),
        _valve(1350, 504, 48),
    )


def _doorway() -> str:
    stones = b.around(
        800, 250, 17, b.shape("M-15 -168-19 -214H19L15 -168Z", "#8c5c44", "#20100c", 2), -90, 90
    )
    return join(
        light.shadowed(6, stones),
        b.shape(b.arch(800, FLOOR, 336, 538), "#080a10"),
        light.textured("0.03 0.01", 0.6, b.shape(b.arch(800, FLOOR, 296, 518), b.down("#3c6468 #203840"))),
        _rivets(b.arch(800, FLOOR - 14, 266, 490)),
        light.embossed(
            b.disc(800, 226, 54, radial("#4c98b0 #0c2430"), GOLD, 11),
            (b.box(644, y, 130, 20, "#343840", r=8) for y in (320, 530)),
        ),
        b.line("M770 236 806 196M786 248 826 204", "#fff3", 7),
        _valve(800, 430, 52, "#7c8088"),
    )


def _clutter() -> str:
    chance = Random(7)
    lumps = []
    for i in range(230):
        x, y = 110 + chance.uniform(-1, 1) * (24 + i * 1.15), 640 + i * 0.85
        corners = [b.polar(x, y, chance.uniform(12, 22), a + i) for a in range(0, 360, 60)]
        lumps.append(
            b.shape(through(corners), b.mix("#08080c #2c2830", chance.random()))
            + b.shape(through([(x, y), *corners[:2]]), "#c8845850")
        )
    shovel = b.put(
        380,
        810,
        1,
        b.box(-5, -250, 10, 190, b.across("#40200c #c08848 #40200c")),
        b.line("M0 -250-17 -284H17Z", "#50545c", 6),
        b.shape("M-32 -74H32V-20Q0 22 -32 -20Z", IRON),
        turn=24,
    )
    crate = join(
        light.shade(1440, 838, 190, 30),
        light.textured(
            "0.006 0.2",
            0.7,
            b.box(1330, 710, 220, 126, "#845830"),
            b.shape("M1330 710 1280 680H1480L1550 710Z", "#b88850"),
            b.shape("M1330 710 1280 680V790L1330 836Z", "#58341c"),
        ),
        b.line("M1330 752h220M1330 794h220M1348 710v126M1532 710v126", "#28140a", 2.5),
        o.suit("spade", 1440, 773, 36, "#1c100cc0"),
        (
            b.oval(x, 698 - i * 5, 17, 6, colour, "#f0e4d0", 1.2)
            for x, count, colour in ((1380, 7, "#b82020"), (1420, 11, "#181820"), (1460, 4, "#2050a8"))
            for i in range(count)
        ),
    )
    drain = b.oval(800, 780, 130, 30, "#0a0a0e", "#605c5c", 6) + b.line(
        "M704 768h192M680 780h240M704 792h192", "#504c4c", 5
    )
    return join(light.shade(130, 830, 340, 60), lumps, shovel, crate, drain)


def draw() -> None:
    x, y = LAMP
    room = join(
        light.textured("0.015", 0.7, o.bricks(0, 0, 1600, FLOOR, 62, "#1c1210 #6c3424 #9c5838")),
        light.textured("0.012 0.04", 0.6, o.paving(260, FLOOR, 130, 0.085, ("#504848 #6c6058",) * 2)),
        b.box(0, FLOOR - 70, 1600, 140, b.down("#0000 #000a #0000")),
        _doorway(),
        _pipe("M1096 640V330q0 -36 36 -36H1220", 30, GREEN),
        _pipe("M1156 640V60", 18, COPPER),
        _pipe("M500 200H560q34 0 34 -34V-20", 36, COPPER),
        _pipe("M520 380H560q30 0 30 30V640", 24, GREEN),
        _pipe("M-20 24H1620", 54, STEEL),
        _pipe("M1620 84H1180q-30 0 -30 -30V-20", 26, GREEN),
        _pipe("M1350 130V-20", 50, COPPER),
        _pipe("M52 -20V700", 56, STEEL),
        _pipe("M1560 -20V680", 44, STEEL),
        _pipe("M1096 300V226H990", 12, COPPER, 400),
        _furnace(),
        _tank(),
        _gauge(1000, 236, 30, -30),
        _gauge(1096, 226, 38, 20),
        _valve(594, 110, 30),
        _valve(1096, 400, 30),
        _valve(52, 330, 38),
        _valve(1560, 250, 34),
        _gauge(186, 112, 36, 84),
        _gauge(474, 112, 36, 48),
        _clutter(),
    )
    lamps = [
        (*FURNACE, 520, "#ffa860"),
        (x, y + 130, 520, "#fff0cc"),
        (900, 740, 420, "#e0c8a0"),
        (330, 700, 330, "#ff8838"),
        (1400, 280, 330, "#c8c0b8"),
        (1400, 740, 260, "#a09890"),
    ]
    pendant = join(
        o.beam(x, y - 20, 180, 680, 720, "#ffe8b0"),
        b.line(f"M{x} 0V{y - 50}", "#08080a", 5),
        light.glow(x, y + 10, 150, "#ffe0a0", 0.8),
        b.put(x, y, 1, b.turned("10 -62 13 -44 40 -32 66 -12 76 0", b.across("#04140e #38906c@.35 #061c14"))),
        b.oval(x, y, 76, 11, "#ffe8b0", "#b89040", 2),
        b.disc(x, y + 3, 15, "#fff"),
    )
    embers = (b.box(226 + i * 31, 522, 20, 76, b.down("#a82404 #ffb838"), r=9) for i in range(7))
    picture = light.develop(
        light.lit("#384058", lamps, room),
        embers,
        light.glow(330, 570, 200, "#ff6018", 0.45),
        light.glow(*FURNACE, 330, "#ff6018", 0.6),
        _firebox(0),
        pendant,
    )
    easel = Easel("boiler_room", picture)
    mouth = (FURNACE[0] - 110, FURNACE[1] - 110, 220, 220)
    easel.flip_book(life.loop(easel, "fire", _firebox, mouth, 0.9), mouth, 0.85)
    life.flicker(easel, [(*FURNACE, 280), (330, 580, 170)], "#ff8428")
    life.play(
        easel,
        life.loop(easel, "steam", life.steam, life.SQUARE, 0.8, 12),
        [(1120, 30, 190, 170), (490, 20, 150, 180), (1440, 230, 170, 220)],
        1.5,
    )
    easel.finish()
