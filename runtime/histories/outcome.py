"""What replaying a hand finds."""

from typing import Literal, NamedTuple

Status = Literal["ok", "incomplete", "illegal", "mismatch", "unreadable"]


class Outcome(NamedTuple):
    status: Status
    payoffs: list[float] | None = None
    """In the file's currency, before any rake."""
    error: str | None = None

    @property
    def failed(self) -> bool:
        return self.status not in ("ok", "incomplete")

    def __str__(self) -> str:
        detail = self.error or " ".join(f"{each:+}" if each else "0" for each in self.payoffs or ())
        return f"{self.status}: {detail}"
