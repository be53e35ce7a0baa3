"""Eyes and mouths, in the head's coordinates: the origin is between the eyes, and the chin near y = 95."""

from tools.art.people import ink
from tools.art.people.cast import Person, table
from tools.art.people.curves import Corner, Points, moved, ribbon

_LASH, _THROAT, _TONGUE, _TEETH = "#24101a", "#4a0f1e", "#e0626e", "#fffaf0"
_RIG = table("rig")


def eyes(sheet: ink.Sheet, who: Person, mood: str) -> str:
    mood = "stony" if who.stony and mood == "smiling" else mood
    winking = who.eyes.winks and mood == "smiling"
    return _eye(sheet, who, "open" if winking else mood, -1) + _eye(sheet, who, mood, 1)


def _eye(sheet: ink.Sheet, who: Person, mood: str, side: int) -> str:
    eye, look, colours = who.eyes, _RIG["eyes"][mood], who.colours
    w, h, skin = eye.width, eye.height * look.get("size", 1), colours["skin"]

    def at(*points: complex) -> list[complex]:
        return moved(points, lambda p: complex(side * (eye.gap + p.real), p.imag - eye.slant * p.real / w))

    inner, outer = Corner(-w, 3), Corner(w, 1)
    lid = eye.lid * look.get("droop", 1)
    near, far = (min(0.85, lid + more) for more in look.get("lids", (0, 0)))
    top = [inner, complex(-w * 0.55, -h * (0.82 - near)), complex(w * 0.42, -h * (0.92 - far)), outer]
    bottom = [complex(w * 0.5, h * look.get("lower", 0.76)), complex(-w * 0.45, h * look.get("lower", 0.8))]
    crease = [inner - 1j, complex(-w * 0.55, -h * 0.9 - 3), complex(w * 0.48, -h - 3), outer + 1 - 2j]
    if "shut" in look:
        top = [inner + 1j, *(complex(w * x, h * look["shut"]) for x in (-0.42, 0.42)), outer + 2j]
    drawing = ""
    if look.get("shut", 1) > 0:
        shade = colours.get("lids", ink.darker(skin, 0.55))
        drawing = ink.flat(at(inner, *crease[1:3], outer, *top[2:0:-1]), shade)
        drawing += sheet.shared(ink.brush(at(*crease), ink.darker(skin, 2) + "b0", 1.4))
    else:
        drawing = ink.brush(at(-w * 0.8 + 12j, 7j, w + 11j), ink.darker(skin, 1.3), 2)
    if "shut" not in look:
        white = sheet.shape(at(*top, *bottom))
        radius = min(w * 0.6, eye.height * 0.8) * look.get("iris", 1)
        ball = f'<use href="#{white}" fill="#fdf8f4"/>'
        ball += ink.placed(_iris(sheet, colours["iris"]), at(-1.5 + 0.3j)[0], size=radius / 10)
        drawing += sheet.within(white, ball + ink.line(at(*top), "#3a184040", 8))
        drawing += ink.brush(at(outer, *bottom, inner), ink.darker(skin, 2.6), 1.5)
    weight = 4.4 if eye.lashes else 3.2 + ("shut" in look)
    drawing += ink.flat(ribbon(at(*top), [0, weight * 0.8, weight, weight * 0.55]), _LASH)
    if eye.lashes:
        middle = (top[2] + top[3]) / 2 + (2j if look.get("shut", 0) > 0 else -1j)
        for root in (top[3] - 1, middle + 1):
            drawing += ink.brush(at(root - 4, root + 3 - 1j, root + 8 - 6j), _LASH, 3.2)
    return drawing + _brow(who, look["brow"], side)


def _iris(sheet: ink.Sheet, colour: str) -> str:
    stops = (0, ink.lighter(colour, 2.5)), (0.55, colour), (1, ink.darker(colour, 3))
    return sheet.shared(
        ink.oval(0, 10, 10, sheet.gradient('cy=".8" r=".8"', *stops), ink.edged(colour, 1.2))
        + ink.oval(0, 5.2, 5.2, "#140a12")
        + ink.oval(-3.6 - 2.6j, 2.7, 2.7, "#fff")
        + ink.oval(4 + 4j, 1.2, 1.2, "#fffb")
    )


def _brow(who: Person, shifts: list[float], side: int) -> str:
    eye = who.eyes
    y = -eye.height - 11 - eye.brow / 3 - (eye.quirk if side > 0 else 0)
    rises = (eye.scowl, eye.scowl / 2 - eye.arch * 0.6, -eye.arch, 3 - eye.scowl / 3)
    spine = [
        complex(side * (eye.gap + eye.width * x), y + rise + shift)
        for x, rise, shift in zip((-1.05, -0.4, 0.5, 1.35), rises, shifts, strict=True)
    ]
    shape = ribbon(spine, [eye.brow * 0.85, eye.brow, eye.brow * 0.9, 0])
    colour = who.colours.get("brows", ink.darker(who.colours["hair"], 1.2))
    return ink.flat(shape, colour)[:-2] + ink.edged(ink.lighter(colour, 2), 1) + "/>"


def mouth(sheet: ink.Sheet, who: Person, sound: str) -> str:
    own, colours = who.mouth, who.colours
    shape = _RIG["mouths"]["stony" if who.stony and sound == "smile" else sound]
    w, gape = own.width * shape["width"], shape.get("gape", 0)
    lift = shape.get("lift", 0) + own.curve * shape.get("habit", 0.5)
    lift = min(lift, -7 if sound == "ee" else -1) if who.stony else lift

    def at(*points: complex) -> list[complex]:
        def bend(p: complex) -> complex:
            across = p.real / own.width
            return p + 1j * (own.y - lift * ((p.real / w) ** 2 - 0.4) - own.smirk * across * (1 + across / 2))

        return moved(points, bend)

    blunt = shape.get("round", 0)
    left, right = (complex(x, gape * blunt) if blunt else Corner(x) for x in (-w, w))
    upper = [left, -w * 0.5 - 1j * bool(gape), w * 0.5 - 1j * bool(gape), right]
    lower = [complex(w * 0.58, gape * 0.88), complex(0, gape), complex(-w * 0.58, gape * 0.88)]
    lips = colours.get("lips", ink.mix(ink.darker(colours["skin"], 0.6), "#c8504e", 0.25))
    full, crease = (own.lips or 4.6) * shape.get("pout", 1), ink.darker(colours["skin"], 1.6)
    bow = full * (0.85 if own.lips else 0.5)
    rim = [
        left - 1 - 3 * blunt * 2 if blunt else left,
        *(-w * 0.3 - (bow + 1) * 1j, Corner(0, -bow * 0.65), w * 0.3 - (bow + 1) * 1j),
        right + 1 + 3 * blunt * 2 if blunt else right,
        *(p + 1j * full * depth for p, depth in zip(lower, (1, 1.3, 1), strict=True)),
    ]
    under = (gape + full * 1.3 + 3) * 1j
    drawing = ink.brush(at(under - w * 0.42, under + 1j, under + w * 0.42), crease + "70", 4)
    drawing += ink.flat(at(*rim), lips)
    gleam = (gape + full * 0.65) * 1j
    drawing += ink.brush(at(gleam - w * 0.4, gleam + w * 0.15), "#ffffff80" if own.lips else "#ffffff40", 2.2)
    if gape:
        drawing += _inside(
            sheet, at(*upper, *lower), at(*upper), own.y + gape + lift * 0.4, shape["teeth"], lips
        )
    else:
        drawing += ink.brush(
            at(left - 1, -w * 0.5 - 0.5j, 0.8j, w * 0.5 - 0.5j, right + 1), ink.outline(lips), 2.8
        )
    if not blunt:
        lean = 2 if lift > 0 else -2
        for x in (-1, 1):
            corner = at(complex(x * w))[0]
            drawing += ink.brush(
                [corner - 4j + x * (1 - lean), corner + x * 2, corner + 4j + x * (1 + lean)], crease, 1.8
            )
    return drawing


def _inside(sheet: ink.Sheet, edge: Points, upper: Points, floor: float, teeth: float, lips: str) -> str:
    hole = sheet.shape(edge)
    inside = f'<use href="#{hole}" fill="{_THROAT}"/>' + ink.oval(1 + floor * 1j, 13, 7, _TONGUE)
    inside += ink.line(upper, _TEETH, teeth * 2) + ink.line(upper, "#5a203030", 4) if teeth else ""
    return sheet.within(hole, inside) + f'<use href="#{hole}" fill="none"{ink.edged(lips)}/>'
