"""The controls for a move: buttons, and for an amount the chips, the slider and the digits."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import ceil

from pokerdsl.frontends.desktop.art import chips
from pokerdsl.frontends.desktop.table.picker import Picker
from pokerdsl.frontends.desktop.toolkit import lettering, theme, widgets
from pokerdsl.frontends.desktop.toolkit.canvas import Canvas, Control
from pokerdsl.frontends.desktop.toolkit.shapes import Box, Rect
from pokerdsl.frontends.model.snapshot import Offer
from pokerdsl.frontends.model.wording import amount, capital

_STYLES = {"fold": "red", "take": "red", "check": "green", "call": "green", "raise": "gold"}
_ROLE_KEYS = {"fold": "f", "check": "c", "call": "c", "raise": "r"}
_TAKEN = "tolm"
"""The letters of the tutor, the odds, the log and the menu. A lone letter may take one, as a function key remains."""
_MOST_LARGE = 5
_PRESETS = {"half pot": "½ pot", "pot": "Pot"}


def paint_move(canvas: Canvas, picker: Picker, room: Rect, page: int, turn_page: Control) -> None:
    offers = picker.buttons
    upper, lower = room.cut_top(42, 8)
    if len(offers) > _MOST_LARGE:
        upper, lower = room.cut_top(42 if picker.wants_amount else 22, 4)
    if picker.wants_amount:
        _paint_amount(canvas, picker, upper)
        if picker.typed:
            canvas.default = next(_name(each) for each in offers if each.action.min != each.action.max)
    else:
        canvas.write(upper, _prompt(picker, offers), 17, theme.GOLD, "medium", 1, cards=True)
    if len(offers) > _MOST_LARGE:
        _paint_many(canvas, picker, offers, lower, page, turn_page)
        return
    count = len(offers) + bool(picker.batch)
    cells = lower.cut_right(min(lower.w, 230 * count))[0].columns(count, 10)
    taken = set(_TAKEN)
    for offer, cell in zip(offers, cells, strict=False):
        action, label = offer.action, picker.label(offer)
        wishes = [_ROLE_KEYS.get(action.role or "", ""), *action.name.lower(), *"xzqwjv"]
        taken.add(key := next(each for each in wishes if each.isalpha() and each not in taken))
        style = _STYLES.get(action.role or "", "plain")
        widgets.button(canvas, _name(offer), cell, label, picker.presser(offer), style, [key], 20)
    if picker.batch:
        label, press = picker.confirmation()
        widgets.button(
            canvas, "confirm", cells[-1], label, press, "gold", ["d"] if "d" not in taken else [], 20
        )
        canvas.default = "confirm" if picker.picked else None


def _name(offer: Offer) -> str:
    return ":".join(["move", offer.action.name, *map(str, offer.action.args)])


def _prompt(picker: Picker, offers: Sequence[Offer]) -> str:
    name, count = next(iter(Counter(offer.action.name for offer in offers).most_common(1)), ("", 0))
    label = next((offer.label for offer in offers if offer.action.name == name), "")
    return (
        f"Choose what to {label.partition('{')[0].strip() or name}" if count > _MOST_LARGE else picker.prompt
    )


def _paint_many(
    canvas: Canvas, picker: Picker, offers: Sequence[Offer], room: Rect, page: int, turn_page: Control
) -> None:
    """The commonest move is named in the prompt, so its buttons need only its arguments."""
    name, count = Counter(offer.action.name for offer in offers).most_common(1)[0]
    brief = count > _MOST_LARGE and not picker.wants_amount
    labels = [
        capital(" ".join(picker.words(offer))) if brief and offer.action.name == name else picker.label(offer)
        for offer in offers
    ]
    widest = max(lettering.width(label, 17, "medium", True) for label in labels) + 30
    columns, rows = max(3, int(room.w / widest)), 1 if picker.wants_amount else 2
    columns = min(columns, max(ceil(len(offers) / rows), 3))
    cells = room.tiles(columns, rows, 5)
    each = len(cells) - (len(offers) > len(cells))
    first = page % ceil(len(offers) / each) * each
    for offer, label, cell in zip(offers[first : first + each], labels[first:], cells, strict=False):
        keys = [label.lower()] if len(label) == 1 and not picker.wants_amount else []
        widgets.button(canvas, _name(offer), cell, label, picker.presser(offer), keys=keys)
    if each < len(cells):
        widgets.button(canvas, turn_page.name, cells[-1], "More", turn_page.press, "gold", turn_page.keys)


def _paint_amount(canvas: Canvas, picker: Picker, room: Rect) -> None:
    least, most, usual = picker.least, picker.most, picker.snapshot.amounts
    presets = {
        "Min": least,
        **{label: usual[name] for name, label in _PRESETS.items() if least < usual.get(name, 0) < most},
    }
    presets["All in" if usual.get("all in") == most else "Max"] = most
    for label, value in presets.items():
        cell, room = room.cut_left(60, 5)
        widgets.button(
            canvas, f"preset:{label}", cell.inset(0, 4), label, partial(picker.set_amount, value), size=15
        )
    useful = [value for value in chips.COLOURS if value <= max(1, most - least)]
    room = room.cut_left(6)[1]
    for value in [each for each in useful if each * 25 > least][:4] or useful[-1:]:
        cell, room = room.cut_left(room.h, 4)
        canvas.add(*chips.chip(value, cell.inset(0 if canvas.pointed == f"chip:{value}" else 2)))
        canvas.controls.append(
            Control(f"chip:{value}", cell, partial(picker.set_amount, picker.amount + value))
        )
    field, room = room.cut_right(116, 6)
    fine = least <= picker.amount <= most
    canvas.add(Box(field.inset(0, 3), "#0b0e13", 7, edge=theme.GOLD if picker.typed else theme.LINE))
    canvas.write(field.inset(10, 0), amount(picker.amount), 20, theme.TEXT if fine else theme.BAD, "bold", 1)
    # The scale is a curve, which gives the small amounts more room.
    share, step = (max(0, picker.amount - least) / (most - least)) ** 0.5, max(1, least // 2)
    widgets.slider(
        canvas,
        "amount",
        room,
        share,
        lambda part: picker.set_amount(least + part**2 * (most - least)),
        lambda way: picker.set_amount(picker.amount + way * step),
    )
