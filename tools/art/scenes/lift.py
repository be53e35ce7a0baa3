"""Inside the art-deco lift."""

from tools.art.easel import Easel
from tools.art.markup import cut_out, join, radial, through, tiles
from tools.art.scenes import brush as b
from tools.art.scenes import life, light
from tools.art.scenes import ornament as o
from tools.art.scenes.light import BRASS, GOLD

DOORS, FLOOR = 430, 806
PANEL = (880, 150, 500, 610)
SCONCES = (152, 742, 1478)
INLAY = "#dcaa4c"
SCALES = tiles(
    48,
    48,
    (
        b.shape(b.arch(x, y, 48, 24), "none", "#c89c4860", 1.3)
        + b.line(f"M{x} {y}v-20M{x} {y}l-11 -17M{x} {y}l11 -17", "#c89c4838")
        for x, y in ((24, 24), (0, 48), (48, 48))
    ),
)


def _doors() -> str:
    leaf = "M4 268H196V806H4Z"
    rays = b.around(0, 560, 11, b.shape("M0 0-20 -380H20Z", b.down("#8a5c1c #f0c868")), 7, 173)
    return b.put(
        DOORS,
        0,
        1,
        (
            light.shadowed(4, b.box(-w, top, 2 * w, FLOOR - top, fill, INLAY, 2.5))
            for w, top, fill in ((236, 262, "#0c1414"), (220, 248, "#3c2010"), (204, 258, "#050808"))
        ),
        b.both_sides(
            0,
            b.shape(leaf, b.down("#0c4440 #06201e")),
            b.within(
                leaf,
                light.embossed(rays),
                (
                    b.disc(0, 560, r, fill, INLAY, 4)
                    for r, fill in ((128, "#082c2a"), (104, "#0c4440"), (58, GOLD))
                ),
            ),
            b.within(leaf, b.dots(b.ring(0, 560, 116), INLAY, 7, 16)),
            b.shape(leaf, "none", INLAY, 5),
        ),
    )


def _dial() -> str:
    numerals = (
        b.words(*b.polar(0, 7, 92, angle), text, 27, "#3c1c0c")
        for text, angle in (("I", -62), ("II", -22), ("III", 22), ("IV", 62))
    )
    wings = b.both_sides(0, (b.box(120, -18 - i * 19, 112 - i * 26, 14, GOLD, r=7) for i in range(4)))
    return b.put(
        DOORS,
        236,
        1,
        light.embossed(
            wings,
            b.around(0, -4, 19, b.shape("M-10 -130 0 -156 10 -130Z", GOLD), -81, 81),
            b.shape(b.arch(0, 6, 274, 143), GOLD),
        ),
        b.shape(b.arch(0, -4, 244, 122), radial("#fff4d0 #f0c070@.7 #b86c28", 0.5, 1, 0.9), "#4d2d0c", 3),
        b.around(0, -4, 25, b.line("M0 -112v-6", "#4d2d0c", 2), -84, 84),
        b.put(0, -4, 1, numerals),
        o.shell(0, -6, 56, "#0f5a50", INLAY),
    )


def _pilaster(x: float) -> str:
    reeds = (
        b.box(x - 30 + i * 12, 96, 12, FLOOR - 96, b.across("#200c06 #94542a@.4 #2c1208")) for i in range(5)
    )
    bands = (b.box(x - 35, y + i * 11, 70, 7, BRASS) for y in (104, 600, 764) for i in range(3))
    return light.shadowed(7, reeds, bands)


def _sconce(x: float) -> str:
    glass = b.down("#fffbe8 #ffd078@.6 #e08028")
    petals = (
        b.put(x, 372, size, b.shape("M0 0-15 -96 0 -116 15 -96Z", glass, "#8a5418", 2), turn=angle)
        for angle, size in ((-28, 0.72), (28, 0.72), (-14, 0.9), (14, 0.9), (0, 1.05))
    )
    return join(
        light.glow(x, 290, 190, "#ffa848", 0.55),
        petals,
        light.embossed(b.put(x, 352, 1, b.turned("24 0 21 12 12 20 11 32 5 40 1 72", BRASS))),
    )


def _plate() -> str:
    x, y, w, h = PANEL
    corner = b.shape("M-32 -32H56V-23H-23V56H-32Z", GOLD) + b.shape("M-20 -20H22V-8H4V4H-8V22H-20Z", GOLD)
    corners = b.both_sides(
        x + w / 2, b.put(x, y, 1, corner), light.reflected(y + h / 2, b.put(x, y, 1, corner))
    )
    return join(
        light.shadowed(9, b.box(x - 26, y - 26, w + 52, h + 52, "#1c1008")),
        light.embossed(b.box(x - 10, y - 10, w + 20, h + 20, "none", GOLD, 18)),
        b.dots(f"M{x - 10} {y - 10}h{w + 20}v{h + 20}h{-w - 20}Z", "#6a4010", 5, 12),
        light.textured("0.004 0.6", 0.35, b.box(*PANEL, radial("#1e2a2c #090d10", 0.4, 0.2, 0.9))),
        light.embossed(corners, o.shell(x + w / 2, y - 18, 50, GOLD)),
    )


def _podium() -> str:
    body = b.box(-206, 704, 412, 200, b.across("#140804 #6a3416@.3 #48200e@.6 #100604"))
    return b.put(
        DOORS,
        0,
        1,
        light.textured("0.2 0.006", 0.6, body),
        b.both_sides(0, (b.box(132 + i * 22, 722, 8, 180 - i * 44, BRASS) for i in range(3))),
        b.shape("M-104 720H104V840L0 892-104 840Z", "#083430", INLAY, 4),
        light.embossed(
            o.shell(0, 812, 76, GOLD),
            (o.suit(name, x, 836, 11, GOLD) for name, x in zip(o.SUITS, (-45, -15, 15, 45), strict=True)),
        ),
        b.box(-206, 712, 412, 30, b.down("#000c #0000")),
        b.shape("M-204 676H204L228 696H-228Z", b.down("#0a2826 #2c7468")),
        b.box(-230, 694, 460, 20, GOLD, r=7),
        b.put(176, 686, 1, b.turned("2 -30 4 -27 2 -23 12 -18 17 -5 21 0", BRASS)),
    )


def draw() -> None:
    side = join(
        b.shape("M0 36 104 92V806L0 880Z", b.across("#1c0c06 #5a2c14")),
        b.shape("M14 110 84 140V570L14 592Z", b.down("#587068 #14282a #40544c"), INLAY, 4),
        b.line("M24 300 74 220M24 350 74 270", "#fff3", 7),
        b.line("M0 660 104 622", INLAY, 12),
        b.line("M104 92V806", INLAY, 3),
    )
    ceiling = (
        b.shape(
            through(
                [
                    (800 + i * 174 + 8, 66),
                    (800 + i * 174 + 166, 66),
                    (800 + i * 200 + 191, 0),
                    (800 + i * 200 + 9, 0),
                ]
            )
            + "Z",
            b.down("#ffeab0 #d88c38"),
            "#4d2d0c",
            5,
        )
        for i in range(-4, 4)
    )
    room = join(
        b.box(0, 0, 1600, 900, "#1c0e08"),
        light.textured("0.012", 0.5, b.box(104, 92, 1392, 520, "#12605a")),
        b.box(104, 92, 1392, 520, SCALES),
        light.textured("0.15 0.005", 0.7, b.box(104, 612, 1392, 196, "#5c2c14")),
        b.box(104, 612, 1392, 14, GOLD),
        o.paving(420, FLOOR, 116, 0.075, ("#101818 #1c2828", "#b8a078 #d8c498")),
        b.box(0, FLOOR, 1600, 50, b.down("#000b #0000")),
        b.both_sides(800, side),
        map(_pilaster, SCONCES),
        _doors(),
        o.moulding(96, 66, 1408, 32, "#f0cc70 #7a4a14"),
        light.shade(DOORS, 880, 330, 70),
        _podium(),
    )
    lamps = [(x, 310, 430, "#ffe0a8") for x in SCONCES] + [
        (DOORS, 640, 420, "#ffe8c0"),
        (1130, 40, 460, "#ffe0a8"),
    ]
    picture = light.develop(
        light.lit("#504c60", lamps, room), ceiling, _dial(), _plate(), map(_sconce, SCONCES), bloom=0.3
    )
    easel = Easel("lift", picture)
    life.flicker(easel, [(x, 300, 150) for x in SCONCES], "#ffd890")
    life.twinkle(easel, [(330, 132, 20), (852, 122, 20), (1408, 788, 16), (640, 222, 15)])
    easel.spot("bouncer", (DOORS - 188, 236, 376, 470))
    easel.spot("needle", (DOORS - 80, 148, 160, 160))
    easel.spot("panel", PANEL)
    front = (195, 650, 470, 250)
    easel.front("podium", cut_out(picture, _podium(), front), front)
    easel.finish()
