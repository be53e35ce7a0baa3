"""What cast.toml says of each person."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Eyes:
    gap: float = 29
    width: float = 17
    height: float = 14
    lid: float = 0.12
    """How far the upper lid hangs, from 0 to 1."""
    slant: float = 1
    lashes: bool = False
    brow: float = 7
    arch: float = 5
    scowl: float = 0
    quirk: float = 0
    """How much higher one brow is than the other."""
    winks: bool = False


@dataclass(frozen=True)
class Mouth:
    y: float = 57
    width: float = 24
    lips: float = 0
    """Their fullness, if they are painted."""
    curve: float = 4
    smirk: float = 0


@dataclass(frozen=True)
class Person:
    wears: list[str]
    colours: dict[str, str]
    eyes: Eyes
    mouth: Mouth
    poses: dict[str, str]
    """For each pose, the gestures on our left and our right. `hold:cards` is a gesture with a prop."""
    head: list[float] = field(default_factory=lambda: [1, 1, 1])
    """Its width at the crown and at the jaw, and its height."""
    build: list[float] = field(default_factory=lambda: [1, 1, 1, 1])
    """The widths of neck, chest, waist and arms."""
    sleeves: str = "long"
    tilt: float = 0
    turn: float = 0
    """How far the nose is to our right."""
    drop: float = 0
    stony: bool = False


def table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def everyone() -> dict[str, Person]:
    rig, people = table("rig"), {}
    for name, own in (table("cast") | table("guests")).items():
        own = rig["kinds"][own.pop("kind")] | own
        colours = rig["colours"] | own["colours"]
        colours |= {key: colours[like] for key, like in rig["alike"].items() if key not in colours}
        eyes, mouth = Eyes(**own.get("eyes", {})), Mouth(**own.get("mouth", {}))
        poses = rig["usual"] | own.get("poses", {})
        people[name] = Person(**own | {"colours": colours, "eyes": eyes, "mouth": mouth, "poses": poses})
    return people
