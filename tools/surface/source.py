"""Finds the names that stand in no table, only where they are used."""

import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]


def found_in(
    pattern: re.Pattern[str], folders: tuple[str, ...] = ("dsl", "runtime", "frontends")
) -> Iterator[str]:
    for folder in folders:
        for path in (ROOT / folder).rglob("*.py"):
            yield from pattern.findall(path.read_text(encoding="utf-8"))
