"""Arms, and what the hands hold. x = 0 is the middle of the body."""

from typing import NamedTuple

from tools.art.people import ink
from tools.art.people.cast import Person, table
from tools.art.people.curves import Corner, moved, unit
from tools.art.people.sketch import Pen

_GESTURES = table("rig")["gestures"]


class Arm(NamedTuple):
    behind: str
    before: str


def limb(start: complex, end: complex, *radii: float, blunt: bool = False) -> list[complex]:
    """Its outline, from the radii at its start, belly and end."""
    first, belly, last = radii
    ahead, middle = unit(end - start), start + (end - start) * 0.45
    side = ahead * 1j
    tip = [end + side * last, end + ahead * last * (0.25 if blunt else 0.95), end - side * last]
    tip = [Corner(tip[0]), tip[1], Corner(tip[2])] if blunt else tip
    root = [start - side * first, start - ahead * first * 0.95, start + side * first]
    return [*root, middle + side * belly, *tip, middle - side * belly]


def arm(pen: Pen, who: Person, order: str, side: int) -> Arm:
    name, _, prop = order.partition(":")
    gesture, sheet, colours = _GESTURES[name], pen.sheet, who.colours
    if "wrist" not in gesture:
        return Arm("", "")
    _, chest, _, thick = who.build

    def joint(key: str, give: float) -> complex:
        x, y = gesture[key]
        return complex(side * (x + (chest - 1) * give), y)

    shoulder = complex(side * (100 * chest - 17 * thick), 306 + 25 * thick)
    elbow, wrist = joint("elbow", gesture.get("give", 70)), joint("wrist", gesture.get("reach", 0))
    if name == "chin":
        wrist += ((thick - 1) * 45 + who.drop) * 1j
    bare = who.sleeves != "long"
    belly = 33 if who.sleeves == "none" and thick > 1.2 else 26
    upper = limb(shoulder, elbow, 25 * thick, belly * thick, 21 * thick)
    behind = sheet.solid(upper, colours["skin" if bare else "sleeve"])
    if gesture.get("flexed"):
        top = (shoulder + elbow) / 2 - side * 4 - 30j
        behind += sheet.solid([top - 36, top - 34j, top + 36, top + 32j], colours["skin"])
    if who.sleeves == "short":
        cap = limb(shoulder, (shoulder + elbow) / 2, 25 * thick, 28 * thick, 28 * thick, blunt=True)
        behind += sheet.solid(cap, colours["sleeve"])
    ahead, size = unit(wrist - elbow), 0.6 + thick * 0.45
    cuff = 12 * size if bare else 16.5 * size
    girth = min(thick, 1.2)
    lower = limb(elbow, wrist, 22 * girth, 21.5 * girth, cuff, blunt=True)
    folds = "".join(
        ink.brush(moved(fold, lambda p: elbow + ahead * p * thick), ink.SHADOW + "48", 2.6)
        for fold in ([] if bare else [(8 - 22j, 16 - 8j, 14 + 6j), (26 + 22j, 30 + 10j, 40)])
    )
    cloth = colours.get("glove", colours["skin"] if bare else colours["sleeve"])
    forearm = sheet.cast(lower) + sheet.solid(lower, cloth, folds)
    if not bare:
        band = [Corner(-11, -cuff - 1), Corner(2, -cuff), 5, Corner(2, cuff), Corner(-11, cuff + 1), -8]
        forearm += sheet.piece(moved(band, lambda p: wrist + ahead * p), colours["cuff"])
    hand = ""
    if "hand" in gesture:
        held = ink.placed(pen.draw(prop), -8 - 30j, size=1 / size) if prop else ""
        hand = held + sheet.shared(pen.draw(gesture["hand"]))
        hand = ink.placed(hand, wrist, gesture["angle"] * side, size, -side if gesture.get("over") else side)
    return Arm(sheet.shared(behind), sheet.shared(forearm + hand if bare else hand + forearm))
