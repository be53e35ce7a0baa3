"""Puts a person together, in the file that frontends/desktop/art/people.py reads."""

import numpy as np

from pokerdsl.frontends.desktop.art.people import EYES, HEIGHT, MOUTHS, NECK, POSES, WIDTH
from tools.art.easel import render
from tools.art.people import face, ink
from tools.art.people.arms import arm
from tools.art.people.cast import Person, table
from tools.art.people.curves import numbers
from tools.art.people.sketch import Pen

_HEAD_SIZE, _EYE_LEVEL = 1.08, 174
_CARRIAGE = table("rig")["carriage"]


def head(sheet: ink.Sheet, who: Person) -> tuple[str, str, str]:
    """What is behind the body, the head itself, and what is before the eyes and mouth."""
    crown, jaw, height = who.head

    def warp(p: complex) -> complex:
        x = p.real * np.interp(p.imag, (-70, 80), (crown, jaw))
        return complex(x + who.turn * max(0, 1 - (p.real / 70) ** 2), p.imag * height)

    pen = Pen(sheet, who.colours, warp)
    sheet.receiver = ""
    back = pen.draw(*who.wears, layer="back")
    skull = pen.draw("ears", *who.wears, layer="skull")
    skull += sheet.within(sheet.receiver, pen.draw("cheeks", *who.wears, layer="skin"))
    skull += pen.draw(*who.wears, layer="hair")
    sheet.receiver = ""
    return back, skull, pen.draw(*who.wears, layer="front")


def _body(sheet: ink.Sheet, who: Person) -> tuple[str, str]:
    """What is behind the arms, and the trunk."""
    neck, chest, waist, _ = who.build

    def warp(p: complex) -> complex:
        outer = np.interp(p.imag, (350, 480), (chest, waist))
        inner = np.interp(p.imag, (310, 420), (neck, outer))
        x = np.interp(abs(p.real), (0, 30, 100, 200), (0, 30 * inner, 100 * outer, 100 * outer + 100))
        return complex(np.sign(p.real) * x, p.imag)

    pen = Pen(sheet, who.colours, warp)
    return sheet.shared(pen.draw(*who.wears, layer="cape")), sheet.shared(pen.draw(*who.wears, layer="body"))


def _box(sheet: ink.Sheet, drawing: str) -> str:
    alpha = render(sheet.file([drawing], WIDTH, HEIGHT), (0, 0, WIDTH, HEIGHT), 0.5).getchannel("A")
    left, top, right, bottom = (2 * edge for edge in alpha.getbbox())
    return f"{left - 2} {top - 2} {right - left + 4} {bottom - top + 4}"


def drawing(who: Person) -> str:
    sheet, middle = ink.Sheet(), complex(WIDTH / 2)

    def on_neck(part: str, turn: float = 0) -> str:
        return ink.placed(part, middle + turn + (_EYE_LEVEL + who.drop) * 1j, size=_HEAD_SIZE) if part else ""

    back, skull, front = map(on_neck, head(sheet, who))
    back, skull = sheet.shared(back), sheet.shared(skull)
    cape, trunk = _body(sheet, who)
    groups = []
    for pose in POSES:
        tilt, drop = _CARRIAGE[pose]
        tilt = who.tilt if pose == "rest" else tilt * (0.3 if who.stony else 1)
        carried = f'<g transform="translate(0 {drop})rotate({tilt} {NECK[0]} {NECK[1]})">'
        # The body leans against the head, which keeps a figure from looking stuffed.
        lean = f'<g transform="rotate({numbers(-tilt * 0.3)} 200 330)translate(200)">'
        orders = zip(who.poses[pose].split(), (-1, 1), strict=True)
        left, right = (arm(Pen(sheet, who.colours), who, order, side) for order, side in orders)
        layers = (
            f"{lean}{cape}</g>{carried}{back}</g>{lean}{left.behind}{right.behind}{trunk}</g>"
            f"{carried}{skull}</g>{lean}{left.before}{right.before}</g>"
        )
        groups.append(group(f"pose-{pose}", layers, pose == "rest", f'data-tilt="{tilt}" data-drop="{drop}"'))
    features = {f"eyes-{mood}": on_neck(face.eyes(sheet, who, mood), who.turn * 0.88) for mood in EYES}
    features |= {f"mouth-{sound}": on_neck(face.mouth(sheet, who, sound), who.turn) for sound in MOUTHS}
    for name, layer in (features | {"front": front}).items():
        shown = name in ("eyes-open", "mouth-rest", "front")
        groups.append(group(name, layer, shown, f'data-box="{_box(sheet, layer)}"'))
    window = " ".join(map(numbers, (60, 26 + who.drop, 280, 280)))
    groups.append(f'<g id="medallion" data-box="{window}" data-colour="{who.colours["medal"]}"/>')
    return sheet.file(groups, WIDTH, HEIGHT)


def group(name: str, layer: str, shown: bool, more: str = "") -> str:
    hidden = "" if shown else ' display="none"'
    return f'<g id="{name}" {more}{hidden}>{layer}</g>'
