"""Trevor's dance, a jointed puppet posed by dance.toml."""

from dataclasses import dataclass, field, replace

import numpy as np

from tools.art.people import face, figure, ink
from tools.art.people.cast import Person, table
from tools.art.people.curves import Corner, turn
from tools.art.people.sketch import Pen

_WIDTH, _HEIGHT, _FLOOR = 600, 800, 764
_SIZE = 0.8
"""Small enough for the splits to fit."""
_DRESS, _PETTICOATS = "#e01830", ("#fff4ee", "#ffb4c4", "#f8e4e4")
_THIGH, _SHIN, _UPPER_ARM = 150, 150, 96


@dataclass(frozen=True)
class Step:
    waist: list[float]
    lean: float
    legs: list[list[float]]
    arms: list[list[float]]
    fan: list[float]
    hem: list[float]
    swing: float
    whoosh: list[int] = field(default_factory=list)
    back: bool = False
    spin: bool = False
    eyes: str = "stony"

    def mirrored(self) -> "Step":
        pairs = {key: getattr(self, key)[::-1] for key in ("legs", "arms", "fan", "hem")}
        waist, whoosh = [_WIDTH - self.waist[0], self.waist[1]], [-side for side in self.whoosh]
        return replace(self, **pairs, waist=waist, whoosh=whoosh, lean=-self.lean, swing=-self.swing)


def _reach(angle: float, length: float) -> complex:
    return 1j * turn(-angle) * length


def _jointed(pen: Pen, start: complex, side: int, bones: list[tuple[str, float, float]]) -> str:
    drawing = ""
    for name, angle, length in bones:
        drawing += ink.placed(pen.sheet.shared(pen.draw(name)), start, -angle * side, side=side)
        start += _reach(angle * side, length)
    return drawing


def _flounce(sheet: ink.Sheet, step: Step, lengths: list[float], colour: str, phase: float) -> str:
    """A fan of cloth about the waist, with a scalloped edge and folds."""
    angles = np.linspace(-step.fan[0], step.fan[1], 19)
    curve = np.polyfit((0, 9, 18), lengths, 2)
    hem = [
        _reach(angle, np.polyval(curve, i) * (1 + 0.04 * np.sin(i * 0.9 + phase)) + 13 * (i % 2))
        for i, angle in enumerate(angles)
    ]
    edge = [Corner(-44), *(p if i % 2 else Corner(p) for i, p in enumerate(hem)), Corner(44)]
    folds = "".join(f"M{p.real:.0f} {p.imag:.0f}L{p.real * 0.7:.0f} {p.imag * 0.66:.0f}" for p in hem[2:-1:2])
    return (
        sheet.piece(edge, colour) + f'<path d="{folds}" stroke="{ink.darker(colour, 2)}70" stroke-width="3"/>'
    )


def _skirt(sheet: ink.Sheet, step: Step, phase: float) -> tuple[str, str]:
    """What is behind the legs, and what is before them."""
    full = [max(205, length) for length in step.hem]
    full[1] = step.hem[1] + 40 if step.spin else full[1]
    behind = _flounce(sheet, step, [length + 14 for length in full], ink.darker(_DRESS), phase)
    for i, colour in enumerate(_PETTICOATS):
        behind += _flounce(sheet, step, [length * (0.96 - 0.17 * i) for length in full], colour, phase + i)
    tiers = ((1.06, "#2a2030"), (1, _DRESS), (0.74, ink.lighter(_DRESS, 0.5)), (0.48, _DRESS))
    return behind, "".join(
        _flounce(sheet, step, [length * share for length in step.hem], colour, phase)
        for share, colour in tiers
    )


def _flourishes(pen: Pen, step: Step) -> str:
    drawing = ""
    for side in step.whoosh:
        top = step.legs[side > 0][0]
        for radius in (270, 305):
            arc = [_reach(side * (top - back), radius) for back in (12, 32, 52)]
            drawing += ink.brush(arc, "#fff0d080", 6)
        drawing += ink.placed(pen.draw("twinkle"), _reach(side * (top + 20), 325), size=2.6)
    for y in (150, 185) if step.spin else ():
        drawing += ink.brush(
            [-250 + (y - 70) * 1j, -120 + y * 1j, 120 + y * 1j, 250 + (y - 70) * 1j], "#fff0d060", 5
        )
    return drawing


def _frame(pen: Pen, who: Person, step: Step, phase: float) -> str:
    sheet = pen.sheet
    legs = arms = ""
    for side, (thigh, shin, foot), (upper, fore) in zip((-1, 1), step.legs, step.arms, strict=True):
        bones = [("thigh", thigh, _THIGH), ("shin", shin, _SHIN), ("shoe", foot, 0)]
        legs += _jointed(pen, side * 18 + 30j, side, bones)
        arms += _jointed(
            pen, side * 70 - 136j, side, [("upper-arm", upper, _UPPER_ARM), ("gloved-arm", fore, 0)]
        )
    trunk = arms + sheet.shared(pen.draw("bodice-back" if step.back else "bodice"))
    trunk += "" if step.back else ink.placed(sheet.shared(pen.draw("swinging-medal")), -172j, step.swing)
    _, skull, nose = figure.head(sheet, who)
    features = sheet.shared(face.eyes(sheet, who, step.eyes))
    features += sheet.shared(face.mouth(sheet, who, "rest") + nose + pen.draw("rose-in-teeth"))
    # Whatever the rest of him does, his head stays level.
    head = ink.placed(
        sheet.shared(skull) + sheet.shared(pen.draw("plume")) + features,
        -178j * turn(step.lean) - 104j,
        size=1.06,
    )
    behind, before = _skirt(sheet, step, phase)
    whole = _flourishes(pen, step) + behind + legs + before + ink.placed(trunk, 0, step.lean) + head
    x, y = step.waist
    shadow = sheet.glow(complex(x, _FLOOR - 4), 170, 24, "#00000090")
    return shadow + ink.placed(whole, complex(x, _FLOOR + (y - 774) * _SIZE), size=_SIZE)


def drawings(who: Person) -> list[str]:
    """An SVG file for each step."""
    pen = Pen(ink.Sheet(), who.colours | {"dress": _DRESS, "hand": _DRESS})
    steps: list[Step] = []
    for each in table("dance")["steps"]:
        steps.append(steps[each["mirror"]].mirrored() if "mirror" in each else Step(**each))
    return [pen.sheet.file([_frame(pen, who, step, i * 2)], _WIDTH, _HEIGHT) for i, step in enumerate(steps)]
