"""A move with its reason, which is what the tutor gives."""

from typing import NamedTuple

from pokerdsl.runtime.engine.actions import Action


class Advice(NamedTuple):
    action: Action
    reason: str
    """A sentence or two, with the numbers behind the move."""
