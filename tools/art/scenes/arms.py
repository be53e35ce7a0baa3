"""What the commanders have left lying about."""

from tools.art.markup import join, radial
from tools.art.scenes import brush as b
from tools.art.scenes import light
from tools.art.scenes import ornament as o
from tools.art.scenes.light import GOLD, IRON

WOOD = b.across("#28140a #94582c@.35 #582c14@.7 #1c0c06")
BRONZE = b.across("#180c06 #6c4418@.2 #d8a050@.36 #58340f@.58 #140a04")
RIGGING = "#1c1014"


def _barrel(metal: str) -> str:
    return join(
        b.turned("19 -170 20 -162 14 -150 17 -70 22 20 24 50 14 66 5 72 9 80 1 88", metal),
        (b.box(-r, y, 2 * r, 7, metal, r=3) for r, y in ((22, -172), (18, -140), (21, -60), (26, 34))),
    )


def ship_gun() -> str:
    trucks = (b.disc(x, -20, 20, "#48240f", "#180c08", 4) + b.disc(x, -20, 6, GOLD) for x in (-70, 36))
    carriage = b.shape("M-104 -18V-42H-80V-56H-54V-70H-28V-86H58V-18Z", "#8c281c")
    return join(
        light.shade(-10, 0, 170, 20),
        b.put(-26, -90, 1, _barrel(IRON), turn=80),
        light.embossed(carriage),
        light.embossed(trucks, b.disc(14, -86, 10, GOLD)),
    )


def cannon(metal: str = BRONZE) -> str:
    """Stands at the origin, with its muzzle near 138, -150."""
    spokes = b.around(0, -60, 12, b.line("M0 0V-54", "#8c542c", 6))
    wheel = join(
        spokes,
        b.disc(0, -60, 53, "none", "#7c4824", 11),
        b.disc(0, -60, 59, "none", "#2c2c34", 4),
        b.dots(b.ring(0, -60, 53), "#d9a441", 3.5, 27.7),
        b.disc(0, -60, 14, GOLD),
    )
    return join(
        light.shade(-20, 0, 190, 20),
        b.put(
            30,
            -6,
            0.96,
            b.disc(0, -60, 54, "none", "#28140c", 12),
            b.around(0, -60, 12, b.line("M0 0V-54", "#28140c", 6)),
        ),
        b.put(-20, -98, 1, _barrel(metal), turn=72),
        light.embossed(b.shape("M30 -98-40 -90Q-90 -40-170 -20V0Q-70 -10 30 -60Z", "#603418")),
        light.embossed(wheel),
    )


def round_shot() -> str:
    ball = radial("#a8a4a8 #34343c@.4 #08080c", 0.35, 0.3, 0.7)
    return light.shade(0, 0, 76, 12) + join(
        b.disc((i - (3 - row) / 2) * 28, -14 - row * 24, 14, ball) for row in range(4) for i in range(4 - row)
    )


def cask() -> str:
    outline = "M-40 -110Q-58 -55-40 0Q0 14 40 0Q58 -55 40 -110Z"
    staves = (b.line(f"M{x} -110Q{x * 1.45} -55 {x} 8", "#1c0c0690", 1.4) for x in range(-30, 31, 12))
    hoops = (b.line(f"M-60 {y}Q0 {y + 20} 60 {y}", IRON, 7) for y in (-104, -84, -42, -20))
    return join(
        light.shade(0, 4, 80, 18),
        b.shape(outline, WOOD),
        b.within(outline, staves, hoops),
        b.oval(0, -110, 40, 9, "#94643c", "#38200e", 3),
    )


def cards(x: float, y: float, scale: float, squash: float = 1) -> str:
    fan = (
        b.put(
            i * 9 - 14,
            0,
            1,
            b.box(-16, -52, 32, 46, "#fff4dc", "#78583c", 0.8, 3),
            o.suit(name, -4, -36, 8, "#c01828" if i % 2 else "#181020"),
            turn=i * 22 - 33,
        )
        for i, name in enumerate(o.SUITS)
    )
    return b.put(x, y, scale * squash, fan, wide=1 / squash)


def lantern(x: float, y: float, scale: float) -> str:
    """Centred on its flame."""
    glass = "M-34 -40H34L24 40H-24Z"
    return b.put(
        x,
        y,
        scale,
        light.glow(0, 0, 190, "#ff8c28", 0.45),
        b.shape(glass, radial("#fff4c0 #ffb848@.5 #c85814", r=0.7)),
        b.line(glass + "M-15 -40-11 40M15 -40 11 40", "#200e04", 5),
        b.box(-4, 14, 8, 26, "#fff4dc"),
        b.disc(0, -86, 7, "none", "#a87428", 3),
        b.turned("3 -80 9 -74 8 -68 24 -58 31 -46 40 -39", BRONZE),
        b.turned("29 39 27 46 12 54 6 62 9 66 2 72", BRONZE),
    )


def pennant(x: float, y: float, length: float, colour: str) -> str:
    return b.put(x, y, length / 60, b.shape("M0 0Q15 -6 30 1T60 2Q44 12 28 7T0 10Z", colour))


def _sail(x: float, top: float, half: float, height: float, canvas: str) -> str:
    outline = (
        f"M{x - half * 0.8} {top + 3}L{x + half * 0.8} {top - 3}q{half * 0.45} {height / 2} {half * 0.2} {height}"
        f"Q{x + 8} {top + height * 0.72} {x - half} {top + height + 3}"
        f"Q{x - half * 0.62} {top + height / 2} {x - half * 0.8} {top + 3}Z"
    )
    seams = (
        b.line(f"M{x + half * i / 4} {top}q12 {height / 2} 0 {height}", "#40201830", 0.8)
        for i in range(-3, 4)
    )
    return join(
        b.shape(outline, b.across(canvas)),
        b.within(outline, seams, b.box(x - 60, top - 4, 130, height * 0.6, b.down("#30102060 #30102000"))),
        b.line(f"M{x - half * 0.92} {top + 3}L{x + half * 0.92} {top - 3}", RIGGING, 2),
    )


def ship(canvas: str, band: str, ports: str, castle: float = 0) -> str:
    """A three-master, 300 long and 260 tall, afloat at the origin. A galleon has a high `castle` astern."""
    hull = (
        f"M-108 2-122 -30-128 {-60 - castle}L-84 {-54 - castle * 0.8}V{-48 - castle * 0.4}H-54"
        f"V-44Q10 -36 66 -46V{-52 - castle * 0.4}H104L108 -44 134 -46Q108 -28 98 2Z"
    )
    parts = [
        b.line("M100 -46 176 -80", RIGGING, 3),
        b.line("M176 -80 66 -216-4 -252-76 -196-128 -60M140 -64 66 -150-4 -180-76 -140", RIGGING, 0.8),
    ]
    parts.append(b.shape("M170 -80 78 -196Q112 -130 104 -78Q136 -92 170 -80Z", b.across(canvas)))
    for x, size in ((-76, 0.78), (-4, 1), (66, 0.86)):
        sails = (
            _sail(0, top, half, height, canvas)
            for top, half, height in ((-124, 46, 58), (-186, 38, 60), (-228, 25, 40))
        )
        shrouds = (b.line(f"M0 -130 {dx} -44", RIGGING, 0.8) for dx in (-30, -23, -16, -9))
        parts.append(
            b.put(
                x, 0, size, b.line("M0 -30V-260", RIGGING, 3), shrouds, sails, pennant(0, -262, 40, "#c82828")
            )
        )
    decks = (
        b.line(f"M-130 {y - 8}Q0 {y + 10} 130 {y - 8}", colour, width, dashes, "butt")
        for y in (-30, -15)
        for colour, width, dashes in ((band, 8, "none"), (ports, 4.5, "5 9"))
    )
    return join(
        parts,
        b.shape(hull, b.down("#48241c #120a10")),
        b.within(hull, decks),
        b.line(f"M-120 {-49 - castle * 0.8}l30 4", "#ffc860", 5, "4 3", "butt"),
    )
