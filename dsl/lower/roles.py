"""What bots take for granted of a store with a role. Their kernels index by these, and check nothing."""

from pokerdsl.dsl.check import types as ty
from pokerdsl.dsl.check.checked import Store
from pokerdsl.dsl.ir.instructions import Value
from pokerdsl.dsl.lower.fold import op
from pokerdsl.dsl.lower.frame import Frame

_FORMS = {
    "hole": (ty.ZONE, True, "zone {} per seat"),
    "up": (ty.ZONE, True, "zone {} per seat"),
    "live": (ty.BOOL, True, "var {} per seat = yes"),
    "stake": (ty.INT, True, "var {} per seat = 0"),
    "claims": (ty.INT, True, "var {}[6] per seat = 0"),
    "ways": (ty.INT, False, "var {} = 0"),
    "round": (ty.INT, False, "var {} = 0"),
    "highest_bet": (ty.INT, False, "var {} = 0"),
    "big_blind": (ty.SEAT, False, "var {}: seat = none"),
}
_COUNTERS = ("ways", "round")


def check_form(frame: Frame, store: Store, value: int = 0) -> None:
    """`value` is what a var starts as."""
    if store.role not in _FORMS:
        return
    kind, per_seat, form = _FORMS[store.role]
    fits = (store.type, store.per_seat, store.length is not None) == (kind, per_seat, store.role == "claims")
    if not fits or (store.role in _COUNTERS and (value != 0 or "kept" in store.modifiers)):
        written = f"{form.format(store.name)} as {store.role}"
        raise frame.error(
            store.pos, f"a {store.keyword} with the role {store.role} is declared like this: {written}"
        )


def in_bounds(frame: Frame, store: Store, value: Value) -> Value:
    """A new value for a var."""
    if store.role not in _COUNTERS:
        return value
    value = frame.code.hold(value)
    frame.fault_if(op(value, "<", 0), f"a var with the role {store.role} cannot be {{}}", (ty.INT, value))
    return value
