"""Moves as the API shows them."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

Argument = str | int


def _arguments(args: Iterable[Argument]) -> tuple[Argument, ...]:
    return tuple(args)


class IllegalAction(ValueError):
    """A move is not allowed now. The message says why, and the state is as it was."""


@attrs.frozen(repr=False)
class Action:
    """A move. Two are equal when their ``name`` and ``args`` are.

    A move that takes an amount has it as its last argument. That starts at ``min``; ``to`` changes it.
    """

    name: str
    args: tuple[Argument, ...] = attrs.field(default=(), converter=_arguments)
    role: str | None = attrs.field(default=None, eq=False, kw_only=True)
    min: int | None = attrs.field(default=None, eq=False, kw_only=True)
    max: int | None = attrs.field(default=None, eq=False, kw_only=True)
    _label: str = attrs.field(default="", eq=False, kw_only=True)
    _code: int = attrs.field(default=-1, eq=False, kw_only=True)
    _amount: int = attrs.field(default=0, eq=False, kw_only=True)
    _menu: object = attrs.field(default=None, eq=False, kw_only=True)
    """The very list of offers that this is known to be legal in, which spares `apply` a search."""

    def to(self, amount: int) -> "Action":
        """The same move for another amount."""
        if self.min is None or self.max is None:
            raise IllegalAction(f"'{self.name}' takes no amount")
        legal = type(amount) is int and self.min <= amount <= self.max
        return Action(
            self.name,
            (*self.args[:-1], amount),
            role=self.role,
            min=self.min,
            max=self.max,
            label=self._label,
            code=self._code,
            amount=amount,
            menu=self._menu if legal else None,
        )

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"name": self.name, "args": list(self.args), "role": self.role}
        return data if self.min is None else {**data, "min": self.min, "max": self.max}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Action":
        match data:
            case {"name": str(name), **rest} if isinstance(args := rest.get("args", []), list):
                if all(isinstance(each, str | int) for each in args):
                    return cls(name, args, role=data.get("role"), min=data.get("min"), max=data.get("max"))
        raise ValueError(f'an action is written {{"name": "raise", "args": [10]}}, not {data!r}')

    def __str__(self) -> str:
        return self._label.format(*self.args) if self._label else " ".join(map(str, (self.name, *self.args)))

    def __repr__(self) -> str:
        return f"Action({self.name!r}{f', {self.args!r}' if self.args else ''})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Action.from_json, (self.to_json(),)
