"""The file of promises, and what counts as breaking one.

An entry has any of three keys. What it `has` may grow, and a range in it widen. The parameters that it `takes` may
change only so that every old call means the same. What it `is` never changes.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

FILE = Path(__file__).parents[2] / "docs" / "surface.jsonl"
Entry = dict[str, Any]
Entries = Iterator[tuple[str, Entry]]


def has(things: Iterable[str]) -> Entry:
    return {"has": sorted(set(things))}


def read() -> dict[str, Entry]:
    entries = map(json.loads, FILE.read_text(encoding="utf-8").splitlines())
    return {entry.pop("name"): entry for entry in entries}


def write(entries: Mapping[str, Entry]) -> None:
    lines = (json.dumps({"name": name, **entries[name]}, ensure_ascii=False) for name in sorted(entries))
    FILE.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def added(promised: Mapping[str, Entry], found: Mapping[str, Entry]) -> list[str]:
    """Taking that nothing is broken."""
    news = []
    for name, entry in found.items():
        if name not in promised:
            news.append(f"{name} is new")
        elif entry != promised[name]:
            more = set(entry.get("has", ())) - set(promised[name].get("has", ()))
            news.append(f"{name} now has {', '.join(sorted(more))}" if more else f"{name} is now {entry}")
    return news


def broken(promised: Mapping[str, Entry], found: Mapping[str, Entry]) -> list[str]:
    return [
        f"{name} {fault}"
        for name, entry in promised.items()
        for fault in (_faults(entry, found[name]) if name in found else ["is gone"])
    ]


def _faults(old: Entry, new: Entry) -> Iterator[str]:
    for thing in old.get("has", ()):
        if not any(_covers(each, thing) for each in new.get("has", ())):
            yield f"no longer has {thing}"
    if "is" in old and old["is"] != new.get("is"):
        yield f"was {old['is']}, and is {new.get('is')}"
    if "takes" in old and not ("takes" in new and _takes_as_much(old["takes"], new["takes"])):
        yield f"took {old['takes']}, and takes {new.get('takes')}"


def _covers(new: str, old: str) -> bool:
    wide, narrow = (re.fullmatch(r"(.*?)(\d+)\.\.(\d+)", each) for each in (new, old))
    if wide and narrow and wide[1] == narrow[1]:
        return int(wide[2]) <= int(narrow[2]) and int(narrow[3]) <= int(wide[3])
    return new == old


def _takes_as_much(old: Sequence[str], new: Sequence[str]) -> bool:
    """A parameter is `name` or `name=default`. Those after a `*` are given only by name."""
    (old_order, old_defaults), (new_order, new_defaults) = _parameters(old), _parameters(new)
    return (
        new_order[: len(old_order)] == old_order
        and all(
            name in new_defaults and each in (None, new_defaults[name]) for name, each in old_defaults.items()
        )
        and all(each is not None for name, each in new_defaults.items() if name not in old_defaults)
    )


def _parameters(written: Sequence[str]) -> tuple[list[str], dict[str, str | None]]:
    parts = [each.partition("=") for each in written]
    names = [*(name for name, _, _ in parts), "*"]
    defaults = {name: default if equals else None for name, equals, default in parts if name != "*"}
    return names[: names.index("*")], defaults
