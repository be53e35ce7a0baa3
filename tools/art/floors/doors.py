"""The eight ways out of a lobby, shut and ajar. Each floor supplies the joinery and the sign."""

from collections.abc import Callable
from dataclasses import dataclass

from tools.art.floors import ornament as o
from tools.art.floors.ornament import GOLD, block, disc, line, put, relief, repeat, ring, shape
from tools.art.floors.studio.paint import Paint
from tools.art.floors.studio.stage import Stage

LABELS = {
    "cashier": "Cashier",
    "poker": "Poker Room",
    "tournaments": "Tournaments",
    "slots": "Slots",
    "vault": "Prize Vault",
    "online": "Online Tables",
    "lift": "Lift",
    "exit": "Exit",
}
W, H = 160, 280
"""The size in which a pair of leaves is drawn."""


def _medal(emblem: str, ground: str) -> str:
    return put(relief(disc(43), GOLD, 2) + disc(38, ground) + relief(put(emblem, scale=1.35)), 80, 112)


def _window(*colours: str) -> str:
    return put(o.wash(128, 140, *colours), 16, 20)


_BARS = relief(repeat(line("M16 20V160", 2.6), 9, 16) + line("M16 20H144V160H16ZM16 52H144", 4), o.OLD_GOLD)
_CHIPS = "".join(
    repeat(block(x, 153, 22, 5, colour, 2) + block(x + 8, 153, 5, 5, "#fff"), n, 0, -6)
    for x, n, colour in ((22, 6, "#b3202a"), (46, 9, "#1c4f9c"), (92, 7, "#1d7040"), (116, 4, "#221a20"))
)
_REEL = block(0, 0, 36, 54, "#fff3d6", 5) + shape("M7 10H30V16Q19 28 18 46H10Q12 28 21 17H7Z", "#c81e28")
_WHEEL = o.around(line("M0 0V-40", 5) + disc(5, y=-42), 6) + ring(28, 6) + disc(10)
_GLOBE = ring(19, 2.4) + line("M0-19C-14-9-14 9 0 19C14 9 14-9 0-19V19M-18-6H18M-18 6H18", 1.8)
_SUNBURST = put(o.around(shape("M-2-48L0-150L2-48Z"), 36), 80, 112)
_FITTINGS = {
    "cashier": _window("#8a4a18", "#ffd98a", "#fff0c0")
    + _CHIPS
    + _BARS
    + relief(block(6, 160, 148, 11), GOLD, 3),
    "poker": _medal(o.SPADE, "#0f4a30"),
    "tournaments": _medal(o.CUP, "#6e0f1a"),
    "slots": relief(block(16, 78, 128, 68, corner=9), GOLD, 2)
    + repeat(put(_REEL, 22, 85), 3, 40)
    + repeat(repeat(disc(3.6, "#fff6d0", 24, 69), 8, 16), 2, 0, 86),
    "vault": put(
        relief(disc(70), "#8d96a3", 3)
        + relief(o.around(disc(3.4, y=-62), 16), "#dfe4ea")
        + relief(disc(54), "#39414f", -2)
        + relief(_WHEEL, GOLD, 2.5),
        80,
        130,
    ),
    "online": _medal(_GLOBE, "#12386e"),
    "lift": o.wash(W, H, "#b9822e", "#f3cd72", "#c08a34", "#7c5018")
    + relief(_SUNBURST + o.border(W, H, 8, 3) + repeat(line("M14 225l66 18l66-18", 3), 3, 0, 12), "#8a5a1c")
    + _medal(shape("M0-22L14-4H-14ZM0 22L14 4H-14Z"), "#2a1a14"),
    "exit": _window("#101c4a", "#2c4f9a", "#e09a78")
    + disc(11, "#fff4d0", 112, 48)
    + shape("M16 160V128h14v-20h12v28h14v-42h14v34h22v-16h16v22h12v-30h14v24h10v32Z", "#141430")
    + relief(line("M16 20H144V160H16ZM80 20V160M16 88H144", 4.5)),
}
_INSIDE = Paint(
    drawing=o.wash(W, H, "#b85414", "#ffb850", "#ffe8a8", "#ffb850")
    + o.tint(line("M28 230V90a52 52 0 0 1 104 0V230M0 280L28 230H132L160 280M80 0V60", 5), "#c8681a", 0.6),
    size=(W, H),
    mottle=0,
    glow=1.35,
)


@dataclass(frozen=True)
class Joinery:
    leaves: str
    """The drawing of a pair."""
    board: Callable[[float, float, bool], str]
    """Draws the board of a sign from its width, its height and whether it is lit."""
    capitals: bool = True
    margin: float = 13


def _sign(joinery: Joinery, name: str, size: tuple[float, float], lit: bool) -> Paint:
    w, h = (each * 100 for each in size)
    label = LABELS[name].upper() if joinery.capitals else LABELS[name]
    text = o.lettering(label.split() if w < 3 * h else [label], w - 2 * joinery.margin, h - 18)
    letters = put(o.tint(text, "#100404", 0.8), 0.8, 1.4) + o.tint(text, "#ffeeb0" if lit else o.PALE_GOLD)
    drawing = joinery.board(w, h, lit) + put(letters, w / 2, h / 2)
    return Paint(drawing=drawing, size=(w, h), detail=2.2, mottle=0, shine=0, glow=3 if lit else 0.92)


def _leaves(stage: Stage, drawing: str, size: tuple[float, float], swing: float, slide: float) -> None:
    w, h = size
    shown = (1 - slide) * W / 2
    for side, start in ((-1, W / 2 - shown), (1, W / 2)):
        paint = Paint(drawing=put(drawing, -start), size=(shown, H), detail=2, shine=0.2, glow=0.2)
        with stage.at(side * w / 2, 0, -0.1, turn=-side * swing):
            stage.panel(paint, w * shown / W, h, (-side * w * shown / W / 2, 0, 0))


def doorway(
    stage: Stage, joinery: Joinery, name: str, w: float, sign: tuple[float, float], gap: float, out: float
) -> float:
    """Builds leaves of width `w`, and the sign `gap` above and `out` before them. Gives their height."""
    cue, h = len(stage.doors) + 1, w * H / W
    stage.doors[name] = stage.outline(max(w + 0.16, sign[0] * 0.96), h + gap + sign[1], z=-0.2)
    drawing = joinery.leaves + _FITTINGS[name] + line(f"M{W / 2} 0V{H}", 1.2, "#00000090")
    for lit in (False, True):
        with stage.marked(cue if lit else -cue):
            stage.panel(_sign(joinery, name, sign, lit), *sign, (0, h + gap, -out))
            slides = name == "lift"
            _leaves(stage, drawing, (w, h), 52 * (lit and not slides), 0.62 * (lit and slides))
            if lit:
                stage.panel(_INSIDE, w, h, (0, 0, -0.04))
                stage.lamp((0, h * 0.6, -0.3), "#ffd490", 4.5 * w, 0.2)
                stage.lamp((0, 0.9, -1.7), "#ffc070", 3.2 * w)
    return h
