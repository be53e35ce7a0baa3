"""Trained values on disk: JSON that holds the weights as 16-bit floats in base 64."""

import base64
import json
import os
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pokerdsl.dsl.cache import write_for_user
from pokerdsl.runtime.bots.grids.bulk import Array
from pokerdsl.runtime.folders import data_folder

FORMAT = "pokerdsl-values"
VERSION = 1
SHIPPED = Path(__file__).parent / "shipped"

_FIELDS = {"title": str, "fingerprint": str, "games": int, "seed": int, "crc32": int, "weights": str}


class Trained(NamedTuple):
    title: str
    fingerprint: str
    games: int
    seed: int
    weights: Array


def own_folder() -> Path:
    """Where the user's values are kept. Unlike a cache, they may have taken an hour to make."""
    return data_folder() / "values"


def write(trained: Trained, path: Path) -> None:
    packed = trained.weights.astype("<f2").tobytes()
    data = {"format": FORMAT, "version": VERSION, **trained._asdict(), "crc32": zlib.crc32(packed)}
    data["weights"] = base64.b64encode(packed).decode()
    write_for_user(path, f"{json.dumps(data, indent=1)}\n".encode())


def read(path: Path) -> Trained:
    try:
        data = json.loads(path.read_bytes())
    except OSError as problem:
        raise ValueError(f"cannot read {path}: {problem.strerror}") from None
    except (ValueError, RecursionError) as problem:
        raise damaged(path, f"it is not JSON ({problem})") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise damaged(path, f"it does not have the format '{FORMAT}'")
    if data.get("version") != VERSION:
        raise ValueError(
            f"{path} holds values in version {data.get('version')!r}, and this pokerdsl reads version {VERSION}"
        )
    for name, kind in _FIELDS.items():
        if not isinstance(data.get(name), kind):
            raise damaged(
                path, f"its '{name}' is missing or is not {'text' if kind is str else 'a whole number'}"
            )
    try:
        packed = base64.b64decode(data["weights"])
        weights = np.frombuffer(packed, "<f2")
    except ValueError:
        raise damaged(path, "its weights cannot be decoded") from None
    if zlib.crc32(packed) != data["crc32"]:
        raise damaged(path, "its weights do not match their checksum")
    if not np.isfinite(weights).all():
        raise damaged(path, "some of its weights are not numbers")
    return Trained(data["title"], data["fingerprint"], data["games"], data["seed"], weights)


def damaged(path: Path, why: str) -> ValueError:
    return ValueError(f"the values in {path} are damaged: {why}. Delete the file, and train again")


def longest_trained(fingerprint: str) -> tuple[Path, Trained] | None:
    """Of the values for a game, those from the most games; the newest of the user's own on a tie."""
    paths = [
        *sorted(own_folder().glob("*.json"), key=os.path.getmtime, reverse=True),
        *SHIPPED.glob("*.json"),
    ]
    found = [(path, trained) for path in paths if (trained := read(path)).fingerprint == fingerprint]
    return max(found, key=lambda each: each[1].games, default=None)
