"""The slot room: an aisle of machines under neon arches, with the two that can be played in front."""

from PIL import ImageEnhance

from tools.art.easel import Easel
from tools.art.markup import join, radial, render
from tools.art.rooms import cabinets
from tools.art.rooms.lettering import neon, neon_line
from tools.art.rooms.ornament import GILT, GOLD, GOLD_ROD, bulb, fan, rays, stepped
from tools.art.rooms.pen import (
    across,
    around,
    at,
    blur,
    both,
    cast,
    disc,
    down,
    glow,
    group,
    line,
    path,
    poly,
    rect,
)
from tools.art.rooms.staging import Eye, breathe, chase, develop

EYE = Eye(800, 430)
FLOOR, END = 830, 6
NEON = ("#ff3c9a", "#ffb43c", "#30d0ff")
PAINTS = (
    cabinets.RED,
    across("#042a20 #18a070@.25 #042a20"),
    across("#22063a #9a3cd8@.25 #22063a"),
    cabinets.BLUE,
)
SHOWN = ("bell", "plum", "seven", "lemon", "cherry", "bar", "bell", "seven")
VAULTING = "M-330 700V60H-120V-40H160V-130H480V-210H1120V-130H1440V-40H1720V60H1930V700"
DOORS = {
    "slots": (320, cabinets.three_reel, cabinets.OUTLINE, cabinets.ARCH_BULBS, "#ff9a2c"),
    "video_poker": (1280, cabinets.video_poker, cabinets.TOWER, cabinets.TOWER_BULBS, "#5ad8ff"),
}


def _carpet() -> str:
    motif = join(
        poly([(0, -98), (98, 0), (0, 98), (-98, 0)], "#2c0a34", "#d08a30", 4),
        around(8, path("M0 -12Q-19 -38 0 -64Q19 -38 0 -12Z", "#c8782c")),
        disc(0, 0, 15, "#18a0a0"),
        disc(100, 0, 10, "#18a0a0"),
    )
    parts = [rect(0, EYE.point(0, FLOOR, END)[1], 1600, 500, "#6a1034")]
    for j in reversed(range(32)):
        distance = 0.85 + 0.16 * j
        for x in range(-400, 2001, 200):
            px, py = EYE.point(x, FLOOR, distance)
            sheared = f"matrix({1 / distance} 0 {(x - EYE.x) * 0.0008 / distance**2} {0.32 / distance**2} {px} {py})"
            parts.append(group(f'transform="{sheared}"', motif))
    return join(
        parts,
        rect(0, 495, 1600, 405, down("#3a0c48e0 #1a042450@.35 #10021870")),
        glow(800, 540, 300, "#ff7ab0", 0.5, 0.4),
    )


def _hall() -> str:
    parts = [
        rect(0, 0, 1600, 900, radial("#7a1c6a #240838@.5 #0c0420", r=0.6)),
        rays(800, 480, 260, 28, "#ffb45430"),
        glow(800, 430, 200, "#ffb454", 0.8),
        fan(800, 496, 96),
        _carpet(),
    ]
    for i, distance in enumerate((5.6, 4.4, 3.5, 2.8, 2.25, 1.82, 1.48, 1.2)):
        rib = line(VAULTING, "#14061f", 84) + line(VAULTING, "#7a4a2a", 50) + line(VAULTING, "#1e0a2c", 44)
        parts.append(
            EYE.far(
                distance, line(VAULTING, NEON[i % 3] + "20", 190), rib, neon_line(VAULTING, NEON[i % 3], 13)
            )
        )
    return join(parts)


def _standing(x: float, distance: float, outline: str, machine: str) -> str:
    """A machine with its side, and the pool of its light on the carpet."""
    side = (
        EYE.far(
            distance + 0.012 * i,
            at(x, FLOOR, path(outline, down("#3a1c3c #100616"), GILT if i in (1, 11) else "#2a1230", 5)),
        )
        for i in range(11, 0, -1)
    )
    return join(
        EYE.far(distance, glow(x, FLOOR, 360, "#000000", 1, 0.2)),
        side,
        EYE.far(distance, at(x, FLOOR, machine)),
    )


def backdrop() -> str:
    parts = [_hall()]
    for i, distance in enumerate((5.6, 4.6, 3.7, 2.9, 2.2, 1.62)):
        for j, x in enumerate((-330, 1930, 330, 1270) if distance < 2 else (330, 1270)):
            paint, poker = PAINTS[(i + j) % 4], (i + j) % 2
            machine = (
                cabinets.video_poker(paint, False)
                if poker
                else cabinets.three_reel(paint, SHOWN[i : i + 3], False)
            )
            outline = cabinets.TOWER if poker else cabinets.OUTLINE
            lights = (
                bulb(*point, 7, 0.8) for point in (cabinets.TOWER_BULBS if poker else cabinets.ARCH_BULBS)
            )
            haze = path(outline, f"#1e0630{120 + 6 * (5 - i):02x}")
            parts.append(_standing(x, distance, outline, join(machine, haze, lights)))
    return join(parts)


def _sign() -> str:
    return join(
        both(800, rect(690, 0, 4, 110, GOLD_ROD)),
        fan(800, 108, 52),
        cast(10, path(stepped(636, 104, 328, 116, 16), radial("#3a0c48 #10041c", r=0.7), GOLD, 6)),
        neon("Slots", 800, 162, 62, NEON[0]),
    )


def draw() -> None:
    front = (
        glow(x, 480, 420, colour, 0.3, 1.2) + _standing(x, 1, outline, machine())
        for x, machine, outline, _, colour in DOORS.values()
    )
    easel = Easel("slot_room", develop(join(backdrop(), _sign(), front)))
    for name, (x, machine, outline, bulbs, colour) in DOORS.items():
        chase(easel, f"{name}_bulbs", [(x + dx, FLOOR + dy) for dx, dy in bulbs], 7)
        frame = (x - 280, 40, 560, 860)
        lit = at(
            x,
            FLOOR,
            blur(20, path(outline, colour, colour, 46)),
            neon_line(outline, colour, 18),
            machine(),
            (bulb(*point, 7) for point in bulbs),
        )
        easel.door(
            name, (x - 200, 130, 400, 700), ImageEnhance.Brightness(render(lit, frame)).enhance(1.15), frame
        )
        left, top, w, h = cabinets.RETURN_PLATE
        easel.spot(f"{name}_return", (x + left, FLOOR + top, w, h))
    breathe(easel, "neon", NEON[0], [(730, 162, 110), (870, 162, 110), (800, 440, 130)])
    easel.finish()
