"""Samples of all that users store, which every later release must open."""

from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "tests" / "stored" / "samples"
BY_HAND = SAMPLES / "by_hand"
"""The kinds of file that a person writes. The numbered folders have those that the program writes."""
