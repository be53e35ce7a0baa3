"""The dials that every poker bot takes."""

import attrs

MIDDLE = 5


def lean(setting: int) -> float:
    """A dial's setting, from -1 to 1."""
    return (setting - MIDDLE) / MIDDLE


def dial(style: object, field: "attrs.Attribute[int]", value: int) -> None:
    if not (isinstance(value, int) and 0 <= value <= 10):
        raise ValueError(f"{field.name} is a whole number from 0 to 10, not {value!r}")


@attrs.define(kw_only=True, slots=False)
class Styled:
    honest: int = attrs.field(default=MIDDLE, validator=dial)
    """10 never bluffs."""
    passive: int = attrs.field(default=MIDDLE, validator=dial)
    """10 calls where 0 raises."""
    tight: int = attrs.field(default=MIDDLE, validator=dial)
    """10 plays few hands."""
